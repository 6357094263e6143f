#include "Constants.h"

#include "OperandCodes.h"

#include "llvm/ADT/APFloat.h"

using namespace llvm;

namespace dotasm::isa {

static const fltSemantics &semanticsOf(ConstantKind Kind) {
  switch (Kind) {
  case ConstantKind::ConstF16:
  case ConstantKind::ConstV2F16:
  case ConstantKind::ConstF16AsI16:
  case ConstantKind::ConstF16AsI32:
  case ConstantKind::ConstF16Twice:
    return APFloat::IEEEhalf();
  case ConstantKind::ConstBF16:
  case ConstantKind::ConstV2BF16:
    return APFloat::BFloat();
  default:
    return APFloat::IEEEsingle();
  }
}

unsigned integerWidth(ConstantKind Kind) {
  if (Kind == ConstantKind::ConstI16 || Kind == ConstantKind::ConstF16AsI16)
    return 16;
  return std::min(constantWidth(Kind), 32U);
}

static uint64_t foldSigns(uint64_t Bits, const WrittenOperand &Written,
                          unsigned Width) {
  uint64_t Sign = uint64_t(1) << (Width - 1);
  return (Written.Abs ? Bits & ~Sign : Bits) ^ (Written.Neg ? Sign : 0);
}

static bool fits(int64_t Value, unsigned Width) {
  return isIntN(Width, Value) || isUIntN(Width, Value);
}

namespace {

class ConstantEncoder {
public:
  ConstantEncoder(const WrittenOperand &Written, const OperandInfo &Info,
                  bool FoldSigns, Widening Widens)
      : Written(Written), Info(Info), Kind(Info.Constants),
        Width(constantWidth(Kind)), FoldSigns(FoldSigns), Widens(Widens) {}

  EncodedConstant encode() {
    if (Written.Kind == WrittenOperand::Real)
      Width == 64 ? encodeWideReal() : encodeReal();
    else
      Width == 64 ? encodeWideInteger() : encodeInteger();
    return Result;
  }

private:
  /// Takes the inline constant for Bits if there is one, and else the literal.
  bool choose(uint64_t Bits, uint32_t Literal) {
    std::optional<unsigned> Code;
    if (!Written.ForceLiteral && Info.Accepts.has(Accept::AnInline))
      Code = inlineCode(Bits, Kind);
    Result.Code = Code.value_or(code::Literal);
    Result.Literal = Literal;
    return Code.has_value();
  }

  uint64_t folded(uint64_t Bits, unsigned InWidth) const {
    return FoldSigns ? foldSigns(Bits, Written, InWidth) : Bits;
  }

  void encodeInteger() {
    if (!fits(Written.Value, integerWidth(Kind)))
      Result.Fault = EncodedConstant::TooWide;
    uint32_t Bits =
        folded(Written.Value & maskTrailingOnes<uint64_t>(Width), Width);
    choose(Bits, Bits);
    if (Result.Code >= code::FirstFloat &&
        (Kind == ConstantKind::ConstF16AsI16 ||
         Kind == ConstantKind::ConstF16AsI32))
      Result.Code = code::Literal;
  }

  void widen(uint64_t Bits) {
    Result.Literal = Bits;
    Result.IsWide = true;
  }

  /// For the operands that accept a wide literal, once no inline constant has
  /// served. False where the rules of a one-word literal decide.
  bool encodeInTwoWords(uint64_t Bits) {
    bool IsDouble = Kind == ConstantKind::ConstF64;
    // An integer of one word is extended as the operand's type says, so only
    // those that come out alike both ways are trusted to it.
    bool FitsOneWord = IsDouble ? !uint32_t(Bits) : isUInt<31>(Bits);
    if (Written.ForceWide || Widens == Widening::Always ||
        (Written.ForceLiteral ? !IsDouble
                              : !FitsOneWord && Widens == Widening::IfNeeded))
      widen(Bits);
    else if (IsDouble && FitsOneWord)
      Result.Literal = Bits >> 32;
    else
      return false;
    return true;
  }

  /// A literal is the high word of a double and the low word of an integer.
  void encodeWideInteger() {
    int64_t Value = Written.Value;
    if (choose(Value, Value))
      return;
    if (Info.Accepts.has(Accept::AWideLiteral)) {
      bool IsHighWord = Kind == ConstantKind::ConstF64 && fits(Value, 32) &&
                        !Written.ForceWide;
      uint64_t Bits = IsHighWord ? uint64_t(Value) << 32 : Value;
      if (choose(Bits, Value) || encodeInTwoWords(Bits))
        return;
    }
    if (!fits(Value, 32))
      Result.Fault = EncodedConstant::TooWide;
    else if (Kind == ConstantKind::ConstF64)
      choose(uint64_t(Value) << 32, Value);
    else if (Value < 0 && Info.ValueType.Kind != ElementKind::Signed)
      Result.Doubt = EncodedConstant::ZeroExtended;
  }

  void encodeWideReal() {
    uint64_t Bits = folded(Written.Value, 64);
    if (choose(Bits, Bits >> 32))
      return;
    if (Kind != ConstantKind::ConstF64)
      Result.Fault = EncodedConstant::NotAnInteger;
    else if (Info.Accepts.has(Accept::AWideLiteral) && encodeInTwoWords(Bits))
      return;
    else if (uint32_t(Bits))
      Result.Doubt = EncodedConstant::LowHalfLost;
  }

  void encodeReal() {
    APFloat Value(APFloat::IEEEdouble(), APInt(64, folded(Written.Value, 64)));
    // 1/(2 pi) rounds up to a bfloat, but the hardware's constant is cut off.
    const fltSemantics &To = semanticsOf(Kind);
    constexpr double InverseTwoPi = 0.15915494;
    bool Cut = &To == &APFloat::BFloat() && Value.isExactlyValue(InverseTwoPi);
    bool Inexact = false;
    APFloat::opStatus Status = Value.convert(
        To, Cut ? APFloat::rmTowardZero : APFloat::rmNearestTiesToEven,
        &Inexact);
    if (Inexact && Status & (APFloat::opOverflow | APFloat::opUnderflow))
      Result.Fault = EncodedConstant::OutOfRange;
    uint32_t Bits = Value.bitcastToAPInt().getZExtValue();
    if (!choose(Bits, Bits) && Kind == ConstantKind::ConstI16)
      Result.Fault = EncodedConstant::NotAnInteger;
  }

  const WrittenOperand &Written;
  const OperandInfo &Info;
  ConstantKind Kind;
  unsigned Width;
  bool FoldSigns;
  Widening Widens;
  EncodedConstant Result;
};

} // namespace

Widening wideningIn(const Form &F, const OperandInfo &Info) {
  if (!Info.Accepts.has(Accept::AWideLiteral) || F.NumWords > 1)
    return Widening::IfAsked;
  return hasWideConstant(F) ? Widening::Always : Widening::IfNeeded;
}

EncodedConstant encodeConstant(const WrittenOperand &Written,
                               const OperandInfo &Info, bool FoldSigns,
                               Widening Widens) {
  return ConstantEncoder(Written, Info, FoldSigns, Widens).encode();
}

static WrittenOperand spellWideLiteral(uint64_t Bits, const OperandInfo &Info,
                                       Widening Widens) {
  WrittenOperand Written = {.Kind = WrittenOperand::Integer};
  // As in LLVM, a value that would fit in one word always says that it has two.
  if (Bits >> 32)
    for (uint64_t Value : {Bits >> 32, Bits}) {
      Written.Value = Value;
      EncodedConstant Again = encodeConstant(Written, Info, false, Widens);
      if (!Again.Fault && Again.IsWide && Again.Literal == Bits)
        return Written;
    }
  Written.Value = Bits;
  Written.ForceLiteral = Written.ForceWide = true;
  return Written;
}

std::optional<WrittenOperand> spellLiteral(const Instruction &I,
                                           const OperandInfo &Info) {
  Widening Widens = wideningIn(I.form(), Info);
  if (isWideLiteral(I, Info))
    return spellWideLiteral(wideLiteral(I), Info, Widens);
  uint32_t Word = I.literal();
  for (int64_t Value : {int64_t(Word), int64_t(int32_t(Word))}) {
    WrittenOperand Written = {.Kind = WrittenOperand::Integer, .Value = Value};
    EncodedConstant Again = encodeConstant(Written, Info, false, Widens);
    if (Again.Code != code::Literal) {
      Written.ForceLiteral = true;
      Again = encodeConstant(Written, Info, false, Widens);
    }
    if (!Again.Fault && !Again.IsWide && Again.Literal == Word)
      return Written;
  }
  return std::nullopt;
}

} // namespace dotasm::isa
