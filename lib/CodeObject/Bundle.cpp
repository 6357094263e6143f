#include "dotasm/CodeObject/Bundle.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MD5.h"

using namespace llvm;

namespace dotasm::codeobject {

static constexpr StringLiteral Magic = "__CLANG_OFFLOAD_BUNDLE__",
                               CompressedMagic = "CCOB",
                               HostId = "host-x86_64-unknown-linux-gnu-";
static constexpr uint64_t EntryAlignment = 4096, MaxExpandedSize = 1 << 30;
/// Offset, size and the length of the id.
static constexpr uint64_t EntryHeaderSize = 24;

bool isBundle(ArrayRef<uint8_t> File) {
  // The compressed form's version follows its magic, and text has no NUL.
  StringRef Start = toStringRef(File);
  return Start.starts_with(Magic) || (Start.consume_front(CompressedMagic) &&
                                      Start.size() > 1 && !Start[1]);
}

std::string bundleId(const isa::Target &Target) {
  return "hipv4-" + Target.fullId();
}

static Error damaged(const Twine &Why) {
  return createStringError("the offload bundle is truncated or damaged: " +
                           Why);
}

static Expected<std::vector<uint8_t>> decompress(ArrayRef<uint8_t> File) {
  DataExtractor Data(File, /*IsLittleEndian=*/true, 8);
  DataExtractor::Cursor At(CompressedMagic.size());
  unsigned Version = Data.getU16(At), Method = Data.getU16(At);
  unsigned SizeBytes = Version >= 3 ? 8 : 4;
  uint64_t Total = Version >= 2 ? Data.getUnsigned(At, SizeBytes) : File.size();
  uint64_t Size = Data.getUnsigned(At, SizeBytes);
  Data.skip(At, 8); // A hash, which no loader checks.
  if (errorToBool(At.takeError()))
    return damaged("its header is incomplete");
  if (Version < 1 || Version > 3 || Method > 1)
    return createStringError(
        "the offload bundle is compressed in an unknown way (version " +
        Twine(Version) + ", method " + Twine(Method) + ")");
  if (Total > File.size() || Total < At.tell())
    return damaged("it should have " + Twine(Total) + " bytes but has " +
                   Twine(File.size()));
  if (Size > MaxExpandedSize)
    return createStringError("the offload bundle expands to " + Twine(Size) +
                             " bytes; the limit is 1 GiB");

  auto Expand =
      Method ? static_cast<Error (*)(ArrayRef<uint8_t>, uint8_t *, size_t &)>(
                   compression::zstd::decompress)
             : static_cast<Error (*)(ArrayRef<uint8_t>, uint8_t *, size_t &)>(
                   compression::zlib::decompress);
  // Left untouched until written, so that a false size costs no memory.
  auto Buffer = std::make_unique_for_overwrite<uint8_t[]>(Size);
  size_t Written = Size;
  if (Error E = Expand(File.slice(At.tell(), Total - At.tell()), Buffer.get(),
                       Written))
    return damaged("it does not decompress (" + toString(std::move(E)) + ")");
  if (Written != Size)
    return damaged("it expands to " + Twine(Written) + " bytes, not " +
                   Twine(Size));
  return std::vector<uint8_t>(Buffer.get(), Buffer.get() + Size);
}

Expected<Bundle> Bundle::read(ArrayRef<uint8_t> File) {
  Bundle Result;
  if (toStringRef(File).starts_with(CompressedMagic)) {
    Expected<std::vector<uint8_t>> Plain = decompress(File);
    if (!Plain)
      return Plain.takeError();
    Result.Storage = std::make_shared<std::vector<uint8_t>>(std::move(*Plain));
    File = *Result.Storage;
  }
  if (!toStringRef(File).starts_with(Magic))
    return createStringError("not an offload bundle");

  DataExtractor Data(File, /*IsLittleEndian=*/true, 8);
  DataExtractor::Cursor At(Magic.size());
  uint64_t Count = Data.getU64(At), Total = 0;
  for (uint64_t I = 0; At && I < Count; ++I) {
    uint64_t Offset = Data.getU64(At), Size = Data.getU64(At);
    StringRef Id = Data.getBytes(At, Data.getU64(At));
    if (!At)
      break;
    if (Offset > File.size() || Size > File.size() - Offset)
      return damaged("entry '" + Id + "' does not fit in its " +
                     Twine(File.size()) + " bytes");
    Total += Size;
    if (Total > File.size())
      return damaged("its entries overlap");
    Result.Entries.push_back({Id.str(), File.slice(Offset, Size)});
  }
  if (errorToBool(At.takeError()))
    return damaged("its list of entries is incomplete");
  return Result;
}

template <typename T> static void put(std::vector<uint8_t> &Out, T Value) {
  Out.resize(Out.size() + sizeof(T));
  support::endian::write(&Out[Out.size() - sizeof(T)], Value,
                         endianness::little);
}

std::vector<uint8_t> writeBundle(ArrayRef<BundleEntry> Entries) {
  std::vector<BundleEntry> All = {{HostId.str(), {}}};
  append_range(All, Entries);
  uint64_t End = Magic.size() + 8;
  for (const BundleEntry &Entry : All)
    End += EntryHeaderSize + Entry.Id.size();

  std::vector<uint8_t> Out(Magic.begin(), Magic.end());
  put<uint64_t>(Out, All.size());
  for (const BundleEntry &Entry : All) {
    End = alignTo(End, EntryAlignment);
    put<uint64_t>(Out, End);
    put<uint64_t>(Out, Entry.Bytes.size());
    put<uint64_t>(Out, Entry.Id.size());
    append_range(Out, Entry.Id);
    End += Entry.Bytes.size();
  }
  Out.reserve(End);
  for (const BundleEntry &Entry : All) {
    Out.resize(alignTo(Out.size(), EntryAlignment));
    append_range(Out, Entry.Bytes);
  }
  return Out;
}

Expected<std::vector<uint8_t>> compressBundle(ArrayRef<uint8_t> Plain) {
  if (Plain.size() > MaxExpandedSize)
    return createStringError("a bundle above 1 GiB cannot be compressed");
  SmallVector<uint8_t, 0> Packed;
  compression::zstd::compress(Plain, Packed);

  // Version 2, since older runtimes do not know version 3.
  constexpr uint32_t HeaderSize = 24;
  std::vector<uint8_t> Out(CompressedMagic.begin(), CompressedMagic.end());
  put<uint16_t>(Out, 2);
  put<uint16_t>(Out, uint16_t(compression::Format::Zstd));
  put<uint32_t>(Out, HeaderSize + Packed.size());
  put<uint32_t>(Out, Plain.size());
  put<uint64_t>(Out, MD5::hash(Plain).low());
  append_range(Out, Packed);
  return Out;
}

} // namespace dotasm::codeobject
