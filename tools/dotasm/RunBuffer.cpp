#include "RunBuffer.h"

#include "dotasm/IO/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

#include <unistd.h>

using namespace llvm;

namespace dotasm::cli {

static bool isNpy(StringRef Path) { return Path.ends_with_insensitive(".npy"); }

static uint64_t hostMemory() {
  return uint64_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

/// Whether the elements lie otherwise than they would in C's order.
static bool isColumnMajor(const emu::NpyLayout &Layout) {
  return Layout.FortranOrder &&
         count_if(Layout.Shape, [](uint64_t Length) { return Length > 1; }) > 1;
}

Error RunBuffer::read(const RunArgument &From) {
  constexpr size_t MaxPipedBytes = 256 << 20;
  if (io::Failure Why = io::readFile(
          From.Input, Loaded,
          sys::fs::is_regular_file(From.Input) ? hostMemory() : MaxPipedBytes))
    return createStringError(*Why);

  emu::NpyLayout Layout{.Shape = {Loaded.size()}};
  if (isNpy(From.Input)) {
    Expected<emu::NpyArray> Array = emu::readNpy(arrayRefFromStringRef(Loaded));
    if (!Array)
      return createStringError("cannot use '" + From.Input +
                               "': " + toString(Array.takeError()));
    Layout = Array->Layout;
    if (isColumnMajor(Layout))
      return createStringError(
          "cannot use '" + From.Input +
          "': it is in Fortran order, so the kernel would see it transposed; "
          "save numpy.ascontiguousarray(a), or a.T for column-major data");
  }
  std::string Header = isNpy(From.Output) ? Layout.header() : "";
  HeaderBytes = Header.size();
  ElementBytes = Layout.bytes();
  Loaded.replace(0, Loaded.size() - ElementBytes, Header);
  return Error::success();
}

Error RunBuffer::allocate(const RunArgument &From) {
  std::string Header = isNpy(From.Output) ? From.Layout.header() : "";
  HeaderBytes = Header.size();
  ElementBytes = From.Layout.bytes();
  if (ElementBytes < hostMemory())
    Zeroed.reset(
        static_cast<char *>(std::calloc(HeaderBytes + ElementBytes + 1, 1)));
  if (!Zeroed)
    return createStringError("'" + From.Text + "' needs " +
                             Twine(ElementBytes) +
                             " bytes, which is more memory than there is");
  copy(Header, Zeroed.get());
  return Error::success();
}

Expected<RunBuffer> RunBuffer::create(const RunArgument &From) {
  RunBuffer Result;
  if (Error E = From.Input.empty() ? Result.allocate(From) : Result.read(From))
    return E;
  return Result;
}

MutableArrayRef<uint8_t> RunBuffer::elements() {
  return {reinterpret_cast<uint8_t *>(start()) + HeaderBytes, ElementBytes};
}

std::string_view RunBuffer::contents() {
  return {start(), HeaderBytes + ElementBytes};
}

} // namespace dotasm::cli
