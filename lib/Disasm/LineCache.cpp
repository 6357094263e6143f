#include "LineCache.h"

#include "dotasm/ISA/Decoder.h"
#include "dotasm/ISA/Printer.h"

#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::support::endian;

namespace dotasm::disasm {

static constexpr size_t MaxSlots = 1 << 14, MaxText = 64 << 20;

LineCache::LineCache(size_t CodeBytes)
    : Slots(std::min<size_t>(NextPowerOf2(CodeBytes / 16), MaxSlots)) {
  Text.reserve(std::min(8 * CodeBytes, MaxText));
}

size_t LineCache::slotOf(uint64_t Words) const {
  return (Words * 0x9e3779b97f4a7c15 >> 50) & (Slots.size() - 1);
}

const LineCache::Line *LineCache::find(ArrayRef<uint8_t> Code,
                                       bool Wave64) const {
  for (unsigned Size : {4, 8}) {
    if (Code.size() < Size)
      break;
    uint64_t Words = Size == 8 ? read64le(Code.data()) : read32le(Code.data());
    const Slot &S = Slots[slotOf(Words)];
    if (S.Words == Words && S.Known.Size == Size && S.Known.Wave64 == Wave64)
      return &S.Known;
  }
  return nullptr;
}

const LineCache::Line *LineCache::add(const isa::Instruction &I,
                                      const isa::Target &Target) {
  bool MayFormAddress = I.operation() == isa::Operation::GetPc ||
                        (I.hasLiteral() && I.form().isScalarAlu());
  if (Text.size() > MaxText || MayFormAddress || I.hasBranchTarget() ||
      I.operation() == isa::Operation::Illegal || !isa::isCanonical(I, Target))
    return nullptr;
  uint32_t Start = Text.size();
  isa::print(Text, I, Target);
  uint64_t Words = I.Words[0] | uint64_t(I.Words[1]) << 32;
  Slot &S = Slots[slotOf(Words)];
  S = {
      Words,
      {Start, uint16_t(Text.size() - Start), uint8_t(I.size()), Target.Wave64}};
  return &S.Known;
}

} // namespace dotasm::disasm
