#include "Source/SourceFile.h"

#include "dotasm/IO/Text.h"
#include "dotasm/Support/Failures.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"

#include <bit>
#include <cstring>

#include <sys/mman.h>

using namespace llvm;

namespace dotasm::assembler {

static Error tooLarge(uint64_t MaxSize) {
  return createStringError("it is larger than the limit of " + Twine(MaxSize) +
                           " bytes");
}

static Expected<std::unique_ptr<MemoryBuffer>> readStream(sys::fs::file_t File,
                                                          uint64_t MaxSize) {
  std::string Text;
  std::vector<char> Block(1 << 16);
  while (true) {
    Expected<size_t> Size = sys::fs::readNativeFile(File, Block);
    if (!Size)
      return Size.takeError();
    if (*Size == 0)
      return allocated(MemoryBuffer::getMemBufferCopy(Text));
    if (Text.size() + *Size > MaxSize)
      return tooLarge(MaxSize);
    Text.append(Block.data(), *Size);
  }
}

Expected<std::unique_ptr<MemoryBuffer>> readWholeFile(StringRef Path,
                                                      uint64_t MaxSize) {
  // A stream has to be held in memory, and may never end.
  uint64_t MaxStreamSize = std::min<uint64_t>(MaxSize, 256 << 20);
  if (Path == "-")
    return readStream(sys::fs::getStdinHandle(), MaxStreamSize);

  Expected<sys::fs::file_t> File = sys::fs::openNativeFileForRead(Path);
  if (!File)
    return File.takeError();
  scope_exit Close([&] { std::ignore = sys::fs::closeFile(*File); });
  sys::fs::file_status Status;
  if (std::error_code Failure = sys::fs::status(*File, Status))
    return errorCodeToError(Failure);
  if (!sys::fs::is_regular_file(Status))
    return readStream(*File, MaxStreamSize);
  if (Status.getSize() > MaxSize)
    return tooLarge(MaxSize);
  // A volatile file is read and not mapped, which is quicker for a short one.
  constexpr uint64_t ShortFile = 512 << 10;
  return errorOrToExpected(MemoryBuffer::getOpenFile(
      *File, Path, Status.getSize(), /*RequiresNullTerminator=*/true,
      /*IsVolatile=*/Status.getSize() < ShortFile));
}

/// NUL, the carriage return and whatever is beyond ASCII need cleaning.
static bool needsCleaning(char C) { return (int8_t(C) <= 0) | (C == '\r'); }

static bool isPlain(StringRef Text) {
  using Block [[gnu::vector_size(16)]] = int8_t;
  constexpr size_t Stride = 4 * sizeof(Block);
  Block Found = {};
  for (; Text.size() >= Stride; Text = Text.drop_front(Stride))
#pragma GCC unroll 4
    for (size_t At = 0; At < Stride; At += sizeof(Block)) {
      Block Some;
      std::memcpy(&Some, Text.data() + At, sizeof Some);
      Found |= (Some <= 0) | (Some == '\r');
    }
  return std::bit_cast<std::array<uint64_t, 2>>(Found) ==
             std::array<uint64_t, 2>{} &&
         none_of(Text, needsCleaning);
}

static bool isUnicodeSpace(UTF32 Code) {
  return Code == 0xa0 || (Code >= 0x2000 && Code <= 0x200a) || Code == 0x202f ||
         Code == 0x205f || Code == 0x3000;
}

static bool isInvisible(UTF32 Code) {
  return Code == 0xfeff || Code == 0x200b || Code == 0x2060;
}

/// Deals with the characters that only look like a space, or like nothing.
static std::string cleaned(StringRef Text) {
  std::string Result;
  Result.reserve(Text.size());
  bool InString = false;
  while (true) {
    // Copy what is plain, and keep track of the quotes in its last line.
    StringRef Plain =
        Text.take_front(find_if(Text, needsCleaning) - Text.begin());
    Result += Plain;
    Text = Text.drop_front(Plain.size());
    if (Text.empty())
      return Result;
    for (size_t I = 0; I < Plain.size(); ++I) {
      InString = Plain[I] != '\n' && InString != (Plain[I] == '"');
      I += InString && Plain[I] == '\\';
    }

    // What is not UTF-8 is taken for Latin-1.
    const UTF8 *End = Text.bytes_begin();
    UTF32 Code;
    if (convertUTF8Sequence(&End, Text.bytes_end(), &Code, strictConversion) !=
        conversionOK) {
      Code = *Text.bytes_begin();
      End = Text.bytes_begin() + 1;
    }
    if (Code == 0 || (!InString && isUnicodeSpace(Code)))
      Result += ' ';
    else if (InString || !isInvisible(Code))
      Result.append(Text.bytes_begin(), End);
    Text = Text.drop_front(End - Text.bytes_begin());
  }
}

/// Below this, giving pages back costs more than it saves.
static constexpr size_t LargeFile = 16 << 20;

SourceFile::SourceFile(std::string Name, std::unique_ptr<MemoryBuffer> Contents)
    : Name(std::move(Name)), Buffer(std::move(Contents)) {
  StringRef Unseen = text();
  while (!Unseen.empty() && isPlain(Unseen.take_front(LargeFile / 2))) {
    Unseen = Unseen.substr(LargeFile / 2);
    releasePages();
  }
  if (Unseen.empty() && !text().ends_with('\x1a'))
    return;
  std::string Text = io::decodeText(text(), io::OtherBytes::Keep);
  if (!isPlain(Text))
    Text = cleaned(Text);
  Buffer = allocated(MemoryBuffer::getMemBufferCopy(Text));
}

void SourceFile::releasePages() const {
  // MemoryBuffer::dontNeedIfMmap does nothing with glibc.
  if (text().size() > LargeFile &&
      Buffer->getBufferKind() == MemoryBuffer::MemoryBuffer_MMap)
    madvise(const_cast<char *>(text().begin()), text().size(), MADV_DONTNEED);
}

void SourceFile::addLineMarker(uint32_t Offset, unsigned Line,
                               std::string File) {
  LineMarkers[Offset] = {Line, std::move(File)};
}

unsigned SourceFile::lineIndex(uint32_t Offset) const {
  while (LineStarts.back() <= Offset)
    LineStarts.push_back(
        std::min(text().find('\n', LineStarts.back()), text().size()) + 1);
  return upper_bound(LineStarts, Offset) - LineStarts.begin() - 1;
}

std::pair<StringRef, unsigned> SourceFile::lineAt(uint32_t Offset) const {
  unsigned Index = lineIndex(Offset);
  auto After = LineMarkers.upper_bound(Offset);
  if (After == LineMarkers.begin())
    return {Name, Index + 1};
  const auto &[MarkedOffset, Marker] = *std::prev(After);
  return {Marker.second, Marker.first + Index - lineIndex(MarkedOffset)};
}

Location SourceFile::locate(uint32_t Offset, uint32_t Length) const {
  unsigned Index = lineIndex(Offset);
  uint32_t Start = LineStarts[Index];
  auto [File, Line] = lineAt(Offset);
  return {File.str(), Line, Offset - Start + 1, std::max(Length, 1u),
          text().slice(Start, LineStarts[Index + 1]).rtrim('\n').str()};
}

} // namespace dotasm::assembler
