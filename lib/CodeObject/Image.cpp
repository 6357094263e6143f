// What a loader does with a code object.

#include "dotasm/CodeObject/CodeObject.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/BinaryFormat/ELF.h"

#include <cstring>

using namespace llvm;
using namespace llvm::ELF;

namespace dotasm::codeobject {

static Expected<uint64_t> valueOf(const ElfFile &Object, const Relocation &R,
                                  uint64_t Base) {
  if (R.Type == R_AMDGPU_RELATIVE64)
    return Base + R.Addend;
  if (!is_contained({R_AMDGPU_ABS64, R_AMDGPU_ABS32, R_AMDGPU_ABS32_LO,
                     R_AMDGPU_ABS32_HI},
                    R.Type))
    return createStringError("the code object asks the loader for " +
                             relocationName(R.Type) + " (" + Twine(R.Type) +
                             "), which it cannot apply");
  const Symbol &Sym = Object.Symbols[R.Symbol];
  if (R.Symbol && Sym.isUndefined() && Sym.Binding != STB_WEAK)
    return createStringError("the code object needs the symbol '" + Sym.Name +
                             "', which it does not define");
  uint64_t Value = (Object.sectionOf(Sym) ? Base : 0) + Sym.Value + R.Addend;
  return R.Type == R_AMDGPU_ABS32_HI ? Value >> 32 : Value;
}

Expected<std::vector<uint8_t>> loadImage(const ElfFile &Object, uint64_t Base,
                                         uint64_t MaxBytes) {
  if (Object.IsRelocatable)
    return createStringError("a relocatable object must be linked to be run");
  uint64_t Size = 0;
  for (uint32_t Index : Object.ByAddress)
    Size = Object.Sections[Index].Address + Object.Sections[Index].Size;
  if (Size > MaxBytes)
    return createStringError("the code object takes " + Twine(Size) +
                             " bytes of memory; the limit is " +
                             Twine(MaxBytes));

  std::vector<uint8_t> Image(Size);
  for (uint32_t Index : Object.ByAddress) {
    const Section &S = Object.Sections[Index];
    copy(S.Bytes, Image.begin() + S.Address);
    for (const Relocation &R : S.Relocations) {
      Expected<uint64_t> Value = valueOf(Object, R, Base);
      if (!Value)
        return Value.takeError();
      std::memcpy(&Image[S.Address + R.Offset], &*Value,
                  relocationSize(R.Type));
    }
  }
  return Image;
}

} // namespace dotasm::codeobject
