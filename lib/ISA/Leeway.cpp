// Each rule here answers one of FormMatcher's or Validate's.
// test/Asm/stencils.test holds them together on every form.

#include "dotasm/ISA/Leeway.h"

#include "Constants.h"
#include "OperandCodes.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace dotasm::isa {

Leeways::Leeways(const Statement &First, const Statement *Second,
                 const Instruction &I, const Target &T)
    : First(First), Second(Second), I(I), T(T),
      // A dual instruction takes three words only where two will not do.
      IsRigid(I.form().is(Trait::KeepsSourcesApart) ||
              I.form().is(Trait::WaitsForCounters) ||
              I.operation() == Operation::SetVgprBanks ||
              I.form().Kind == Format::Exp ||
              (I.isDual() && I.form().NumWords > 2)) {
  auto CountScalars = [&](const Instruction &Half) {
    for (const OperandInfo &Info : Half.form().operands()) {
      unsigned Code = operandCode(Half, Info);
      NumLiterals += Code == code::Literal;
      NumSgprSources += I.form().isVectorAlu() && Info.IsRead && isSgpr(Code);
    }
  };
  CountScalars(I);
  if (I.isDual())
    CountScalars(I.second());
  for (const Form &F : First.Name->forms(T.family()))
    HasNarrowForm |= any_of(F.operands(), hasHalfInNumber);
}

/// The field leaves out the lowest Omitted bits of the value.
static Leeway inField(Field Bits, int64_t Min, int64_t Max,
                      uint8_t StepBits = 0, unsigned Omitted = 0) {
  return {.Min = Min,
          .Steps = uint32_t(Max - Min) >> StepBits,
          .Unit = 1U << (Bits.Low % 32 + StepBits - Omitted),
          .Word = uint8_t(Bits.Low / 32),
          .StepBits = StepBits};
}

/// Crossing zero would carry out of the field.
static std::optional<Leeway> withSignOf(int64_t Value, Field Bits, int64_t Min,
                                        int64_t Max) {
  if (Bits.Width2)
    return std::nullopt;
  return Value < 0 ? inField(Bits, Min, -1)
                   : inField(Bits, std::max<int64_t>(Min, 0), Max);
}

std::optional<Leeway> Leeways::ofRegisters(const OperandInfo &Info,
                                           RegRange Regs) const {
  unsigned Min = 0, Max = 0, Step = 1, Omitted = 0;
  if (isVgpr(Regs.First) && Regs.end() <= reg::CodeEnd) {
    if (!is_contained({Coding::SourceCode, Coding::VgprNumber,
                       Coding::EnabledVgpr, Coding::OtherParity},
                      Info.Coded))
      return std::nullopt;
    constexpr unsigned Narrow = reg::NumVgprs / 2;
    unsigned Number = Regs.First - reg::Vgpr0;
    if ((Regs.Count > 1 && T.has(Feature::AlignedVgprs)) ||
        (I.isDual() && Info.IsWritten))
      Step = 2;
    Omitted = Info.Coded == Coding::OtherParity;
    Min = (HasNarrowForm ? Number & Narrow : 0) + Number % Step;
    Max = HasNarrowForm && Number < Narrow ? Narrow - 1
                                           : reg::NumVgprs - Regs.Count;
  } else if (isSgpr(Regs.First)) {
    Step = Regs.Count > 2 ? 4 : Regs.Count;
    Omitted =
        Info.Coded == Coding::SgprQuad ? 2 : Info.Coded == Coding::SgprPair;
    if ((!Omitted && Info.Coded != Coding::SourceCode) || Step < 1U << Omitted)
      return std::nullopt;
    Max = reg::NumSgprs - Regs.Count;
  } else {
    return std::nullopt;
  }
  if (Info.Bits.Width2 && Max >> Omitted >> Info.Bits.Width)
    return std::nullopt;
  return inField(Info.Bits, Min, Max, Log2_32(Step), Omitted);
}

/// A literal stays one between the values that are inline constants.
static std::optional<Leeway> ofLiteral(const Form &F, ConstantKind Kind,
                                       int64_t Value) {
  int64_t Min = code::SixtyFour - code::Zero + 1,
          Max = int64_t(UINT32_MAX) - (code::MinusSixteen - code::SixtyFour);
  if (Value < Min || Value > Max)
    return std::nullopt;
  for (unsigned Code = code::FirstFloat; Code <= code::LastFloat; ++Code) {
    int64_t Inline = inlineValue(Code, Kind);
    if (Inline == Value)
      return std::nullopt;
    if (Inline < Value)
      Min = std::max(Min, Inline + 1);
    else
      Max = std::min(Max, Inline - 1);
  }
  return inField({uint8_t(32 * F.NumWords)}, Min, Max);
}

std::optional<Leeway> Leeways::ofInteger(const Instruction &Half,
                                         const OperandInfo &Info,
                                         int64_t Value) const {
  if (Info.Coded == Coding::PlainNumber) {
    auto [Min, Max] = numberRange(Info);
    return withSignOf(Value, Info.Bits, Min, Max);
  }
  if (Info.Written == Notation::RegisterOrOffset) {
    const ModifierInfo &Offset = *Half.form().modifier(Modifier::Offset);
    return withSignOf(Value, Offset.Bits, Offset.Min, Offset.Max);
  }
  constexpr int64_t MaxInline = code::SixtyFour - code::Zero;
  unsigned Code = operandCode(Half, Info);
  if (Info.Coded == Coding::SourceCode && Value >= 0 && Value <= MaxInline &&
      Code == code::Zero + Value)
    return withSignOf(Value, Info.Bits, 0, MaxInline);
  // The forms of a narrower operand differ in the literals that they take.
  if (Code == code::Literal && NumLiterals == 1 &&
      Info.ValueType.bits() == 32 && integerWidth(Info.Constants) == 32 &&
      Info.Constants != ConstantKind::ConstF16Twice)
    return ofLiteral(Half.form(), Info.Constants, Value);
  return std::nullopt;
}

std::optional<Leeway> Leeways::ofOperand(bool InSecondHalf,
                                         unsigned Index) const {
  if (IsRigid)
    return std::nullopt;
  const Statement &S = InSecondHalf ? *Second : First;
  Instruction Half = InSecondHalf ? I.second() : I;
  const WrittenOperand &W = S.Operands[Index];
  const OperandInfo &Info = describeWritten(Half.form(), S, Index);
  if (W.Kind == WrittenOperand::Register)
    return ofRegisters(Info, W.Regs);
  if (W.Kind != WrittenOperand::Integer || W.Neg || W.Abs || W.Sext ||
      W.ForceLiteral)
    return std::nullopt;
  return ofInteger(Half, Info, W.Value);
}

std::optional<Leeway> Leeways::ofModifier(Modifier M) const {
  if (IsRigid ||
      !is_contained({Modifier::Offset, Modifier::Offset0, Modifier::Offset1},
                    M))
    return std::nullopt;
  const ModifierInfo &Info = *I.form().modifier(M);
  return withSignOf(First.Values[unsigned(M)], Info.Bits, Info.Min, Info.Max);
}

} // namespace dotasm::isa
