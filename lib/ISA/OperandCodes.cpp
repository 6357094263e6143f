#include "OperandCodes.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace dotasm::isa {

using FloatConstants =
    std::array<uint64_t, code::LastFloat - code::FirstFloat + 1>;

/// A 16-bit integer operand gets the single-precision patterns, as hardware
/// knows only that it is no half.
static const FloatConstants &floatConstants(ConstantKind Kind) {
  static constexpr FloatConstants Half = {
      0x3800, 0xb800, 0x3c00, 0xbc00, 0x4000, 0xc000, 0x4400, 0xc400, 0x3118};
  static constexpr FloatConstants BFloat = {
      0x3f00, 0xbf00, 0x3f80, 0xbf80, 0x4000, 0xc000, 0x4080, 0xc080, 0x3e22};
  static constexpr FloatConstants Single = {0x3f000000, 0xbf000000, 0x3f800000,
                                            0xbf800000, 0x40000000, 0xc0000000,
                                            0x40800000, 0xc0800000, 0x3e22f983};
  static constexpr FloatConstants Double = {
      0x3fe0000000000000, 0xbfe0000000000000, 0x3ff0000000000000,
      0xbff0000000000000, 0x4000000000000000, 0xc000000000000000,
      0x4010000000000000, 0xc010000000000000, 0x3fc45f306dc9c882};
  switch (Kind) {
  case ConstantKind::ConstF16:
  case ConstantKind::ConstV2F16:
  case ConstantKind::ConstF16AsI16:
  case ConstantKind::ConstF16AsI32:
    return Half;
  case ConstantKind::ConstBF16:
  case ConstantKind::ConstV2BF16:
    return BFloat;
  case ConstantKind::ConstI64:
  case ConstantKind::ConstF64:
    return Double;
  default:
    return Single;
  }
}

unsigned constantWidth(ConstantKind Kind) {
  switch (Kind) {
  case ConstantKind::ConstF16:
  case ConstantKind::ConstBF16:
    return 16;
  case ConstantKind::ConstI64:
  case ConstantKind::ConstF64:
    return 64;
  default:
    return 32;
  }
}

uint64_t inlineValue(unsigned Code, ConstantKind Kind) {
  if (Kind == ConstantKind::ConstF16Twice)
    return inlineValue(Code, ConstantKind::ConstF16) * 0x10001;
  if (Code >= code::FirstFloat)
    return floatConstants(Kind)[Code - code::FirstFloat];
  int64_t Value = Code <= code::SixtyFour ? Code - code::Zero
                                          : int64_t(code::SixtyFour) - Code;
  return Value & maskTrailingOnes<uint64_t>(constantWidth(Kind));
}

std::optional<unsigned> inlineCode(uint64_t Bits, ConstantKind Kind) {
  int64_t Value = SignExtend64(Bits, constantWidth(Kind));
  if (Value >= -16 && Value <= 64)
    return Value >= 0 ? code::Zero + Value : code::SixtyFour - Value;
  if (Kind == ConstantKind::ConstF16Twice)
    return Bits >> 16 == (Bits & 0xffff)
               ? inlineCode(Bits >> 16, ConstantKind::ConstF16)
               : std::nullopt;
  const FloatConstants &Floats = floatConstants(Kind);
  for (unsigned Index = 0; Index < Floats.size(); ++Index)
    if (Floats[Index] == Bits)
      return code::FirstFloat + Index;
  return std::nullopt;
}

} // namespace dotasm::isa
