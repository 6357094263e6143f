#include "SourceFile.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"

#include <cstring>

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
      return MemoryBuffer::getMemBufferCopy(Text);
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
  return errorOrToExpected(
      MemoryBuffer::getOpenFile(*File, Path, Status.getSize()));
}

/// Whether Text is free of NULs and of everything beyond ASCII.
static bool isPlain(StringRef Text) {
  // Blocks of a fixed size without an early exit are what compilers vectorise.
  constexpr size_t Block = 256;
  uint8_t Highest = 0;
  for (; Text.size() >= Block; Text = Text.drop_front(Block))
    for (size_t I = 0; I < Block; ++I)
      Highest = std::max<uint8_t>(Highest, Text.data()[I] - 1);
  for (char C : Text)
    Highest = std::max<uint8_t>(Highest, C - 1);
  return Highest < 0x7f;
}

namespace {
struct Encoding {
  unsigned UnitSize = 1;
  bool BigEndian = false;
};
} // namespace

/// Goes by the byte order mark, or by the NULs around a first character that is
/// ASCII.
static Encoding detectEncoding(StringRef Text) {
  if (Text.size() < 2)
    return {};
  auto IsZero = [&](size_t I) { return I < Text.size() && Text[I] == '\0'; };
  if (IsZero(0) && IsZero(1))
    return {4, true};
  if (IsZero(0) || Text.starts_with("\xfe\xff"))
    return {2, true};
  if (IsZero(1) || Text.starts_with("\xff\xfe"))
    return {IsZero(2) && IsZero(3) ? 4u : 2u, false};
  return {};
}

static std::string toUtf8(StringRef Text, Encoding From) {
  auto TakeUnit = [&] {
    uint32_t Unit = 0;
    for (unsigned I = 0; I < From.UnitSize; ++I)
      Unit =
          Unit << 8 | uint8_t(Text[From.BigEndian ? I : From.UnitSize - 1 - I]);
    Text = Text.drop_front(From.UnitSize);
    return Unit;
  };
  std::string Result;
  while (Text.size() >= From.UnitSize) {
    uint32_t Code = TakeUnit();
    if (Code >> 10 == 0xd800 >> 10 && Text.size() >= From.UnitSize)
      Code = 0x10000 + ((Code & 0x3ff) << 10) + (TakeUnit() & 0x3ff);
    char Bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT], *End = Bytes;
    if (ConvertCodePointToUTF8(Code, End))
      Result.append(Bytes, End);
    else
      Result += '?';
  }
  return Result;
}

static bool isUnicodeSpace(UTF32 Code) {
  return Code == 0xa0 || (Code >= 0x2000 && Code <= 0x200a) || Code == 0x202f ||
         Code == 0x205f || Code == 0x3000;
}

static bool isInvisible(UTF32 Code) {
  return Code == 0xfeff || Code == 0x200b || Code == 0x2060;
}

static std::string withPlainSpaces(StringRef Text) {
  std::string Result;
  Result.reserve(Text.size());
  bool InString = false, Escaped = false;
  for (const UTF8 *P = Text.bytes_begin(); P != Text.bytes_end();) {
    const UTF8 *Start = P;
    UTF32 Code = *P;
    // What is not UTF-8 is taken for Latin-1.
    if (Code < 0x80 || convertUTF8Sequence(&P, Text.bytes_end(), &Code,
                                           strictConversion) != conversionOK) {
      Code = *Start;
      P = Start + 1;
    }
    if (Code == '\n' || Code == '\r')
      InString = false;
    else if (Code == '"' && !Escaped)
      InString = !InString;
    Escaped = Code == '\\' && !Escaped;

    if (Code == 0 || (!InString && isUnicodeSpace(Code)))
      Result += ' ';
    else if (InString || !isInvisible(Code))
      Result.append(Start, P);
  }
  return Result;
}

/// Below this, giving pages back costs more than it saves.
static constexpr size_t LargeFile = 8 << 20;

SourceFile::SourceFile(std::string Name, std::unique_ptr<MemoryBuffer> Contents)
    : Name(std::move(Name)), Buffer(std::move(Contents)) {
  StringRef Unseen = text();
  while (!Unseen.empty() && isPlain(Unseen.take_front(LargeFile / 2))) {
    Unseen = Unseen.substr(LargeFile / 2);
    releasePages();
  }
  if (Unseen.empty())
    return;
  Encoding From = detectEncoding(text());
  Buffer = MemoryBuffer::getMemBufferCopy(
      From.UnitSize == 1 ? withPlainSpaces(text())
                         : withPlainSpaces(toUtf8(text(), From)));
}

void SourceFile::releasePages() const {
  if (text().size() > LargeFile)
    Buffer->dontNeedIfMmap();
}

void SourceFile::addLineMarker(uint32_t Offset, unsigned Line,
                               std::string File) {
  LineMarkers[Offset] = {Line, std::move(File)};
}

unsigned SourceFile::lineIndex(uint32_t Offset) const {
  const char *Begin = text().data();
  while (LineStarts.back() <= Offset) {
    const char *P = Begin + LineStarts.back();
    P += std::strcspn(P, "\n\r");
    P += P[0] == '\r' && P[1] == '\n';
    LineStarts.push_back(P + 1 - Begin);
  }
  return upper_bound(LineStarts, Offset) - LineStarts.begin() - 1;
}

Location SourceFile::locate(uint32_t Offset, uint32_t Length) const {
  unsigned Index = lineIndex(Offset);
  uint32_t Start = LineStarts[Index];
  Location Where{
      Name, Index + 1, Offset - Start + 1, std::max(Length, 1u),
      text().slice(Start, LineStarts[Index + 1]).rtrim("\r\n").str()};
  if (auto After = LineMarkers.upper_bound(Offset);
      After != LineMarkers.begin()) {
    const auto &[MarkedOffset, Marker] = *std::prev(After);
    Where.Line = Marker.first + Index - lineIndex(MarkedOffset);
    Where.File = Marker.second;
  }
  return Where;
}

} // namespace dotasm::assembler
