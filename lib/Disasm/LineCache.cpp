#include "LineCache.h"

#include "dotasm/ISA/Decoder.h"
#include "dotasm/ISA/Printer.h"

#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::support::endian;

namespace dotasm::disasm {

/// Bounds the memory on code that never repeats.
static constexpr size_t MaxText = 16 << 20;

/// DenseMap keeps the two highest keys for itself.
static bool isUsable(uint64_t Key) { return Key < UINT64_MAX - 1; }

const LineCache::Line *LineCache::find(ArrayRef<uint8_t> Code,
                                       bool Wave64) const {
  for (unsigned Size : {8, 4}) {
    if (Code.size() < Size)
      continue;
    uint64_t Key = Size == 8 ? read64le(Code.data()) : read32le(Code.data());
    if (!isUsable(Key))
      continue;
    auto Found = Lines[Wave64].find(Key);
    if (Found != Lines[Wave64].end() && Found->second.Size == Size)
      return &Found->second;
  }
  return nullptr;
}

void LineCache::add(const isa::Instruction &I, const isa::Target &Target) {
  uint64_t Key = I.Words[0] | uint64_t(I.Words[1]) << 32;
  bool MayFormAddress = I.operation() == isa::Operation::GetPc ||
                        (I.hasLiteral() && I.form().isScalarAlu());
  if (I.size() > 8 || !isUsable(Key) || Text.size() > MaxText ||
      MayFormAddress || I.hasBranchTarget() ||
      I.operation() == isa::Operation::Illegal || !isa::isCanonical(I, Target))
    return;
  uint32_t Start = Text.size();
  isa::print(Text, I, Target);
  Lines[Target.Wave64][Key] = {Start, uint16_t(Text.size() - Start),
                               uint16_t(I.size())};
}

void LineCache::reserve(size_t CodeBytes) {
  Text.reserve(std::min(8 * CodeBytes, 2 * MaxText));
}

} // namespace dotasm::disasm
