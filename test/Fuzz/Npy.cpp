// .npy files, and the layouts of `--arg out:c.npy:f32[64,64]`.

#include "Fuzz.h"

#include "dotasm/Emu/Npy.h"

#include "llvm/ADT/StringExtras.h"

using namespace dotasm;

static void requireReadable(const emu::NpyLayout &Layout) {
  if (Layout.bytes() > 1 << 16)
    return;
  std::string Header = Layout.header();
  std::string File = Header + std::string(Layout.bytes(), '\0');
  auto Again =
      expectedToOptional(emu::readNpy(llvm::arrayRefFromStringRef(File)));
  fuzz::require(Again && Again->Layout.header() == Header,
                "what is written reads back", Header);
}

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  if (auto Array = expectedToOptional(emu::readNpy({Data, Size}))) {
    fuzz::require(Array->Elements.size() == Array->Layout.bytes() &&
                      Array->Elements.begin() >= Data &&
                      Array->Elements.end() <= Data + Size,
                  "the elements lie in the file");
    requireReadable(Array->Layout);
  }
  if (auto Layout = expectedToOptional(
          emu::NpyLayout::parse(llvm::toStringRef({Data, Size}))))
    requireReadable(*Layout);
  return 0;
}
