// Whether decoded words are the ones that the matcher would make of their text.

#include "Constants.h"
#include "ImageOperands.h"
#include "OperandCodes.h"
#include "Print/Text.h"
#include "dotasm/ISA/Decoder.h"
#include "dotasm/ISA/Syntax.h"

namespace dotasm::isa {

static bool hasCanonicalModifiers(const Instruction &I) {
  for (const ModifierInfo &Info : I.form().modifiers()) {
    if (hasDefault(I, Info) && !Info.Required)
      continue;
    int32_t Value = I.modifier(Info);
    if (Info.Sets == Modifier::Gds && Info.Required && !Value)
      return false;
    if (syntaxOf(Info.Sets).Style == ModifierStyle::AsList
            ? Value & ~Info.Max
            : Value < Info.Min || Value > Info.Max)
      return false;
  }
  return I.form().Generation == Family::GFX10 ||
         !I.form().is(Trait::UnselectedSources) ||
         (I.modifier(Modifier::OpSel) == 0 &&
          I.modifier(Modifier::OpSelHi) == 7);
}

/// The matcher leaves spare fields zero, and takes no more words than it needs.
static bool isCanonicalList(const Instruction &I, const OperandInfo &Info) {
  constexpr unsigned FieldsInWord = 4;
  unsigned Used = addressList(I, Info).size(),
           Fields = listFields(I.form(), Info);
  for (unsigned Index = Used; Index < Fields; ++Index)
    if (listField(I.form(), Info, Index).get(I.Words))
      return false;
  return I.form().Kind != Format::Mimg || Used + FieldsInWord > Fields;
}

static bool isCanonicalOperand(const Instruction &I, const OperandInfo &Info,
                               const Target &T) {
  if (Info.Coded == Coding::PlainNumber || Info.Hidden ||
      (Info.Coded == Coding::VgprNumber && Info.Size == Sizing::ByType))
    return true;
  uint32_t Bits = Info.Bits.get(I.Words);
  unsigned Code = operandCode(I, Info);
  // Only op_sel can say that a scalar's high half is meant.
  if (Code < reg::Vgpr0 && !hasHalfInNumber(Info) &&
      testBit(I.Words, Info.HighBit) &&
      !I.form().HasModifiers.has(Modifier::OpSel))
    return false;
  if (Code == code::Literal)
    return spellLiteral(I, Info) &&
           (!I.hasWideLiteral() || isWideLiteral(I, Info) ||
            !(wideLiteral(I) >> 32));
  if (Code == reg::FlatScratchBaseLo || Code == reg::FlatScratchBaseHi)
    return T.has(Feature::ScratchInFlatMemory);
  if (isList(Info))
    return isCanonicalList(I, Info);
  if (Info.Coded == Coding::RepeatedVgpr)
    return Bits == (&Info)[-1].Bits.get(I.Words);
  if (Info.Coded == Coding::EnabledVgpr)
    return Code != code::Off || !Bits;
  if (Info.Coded == Coding::SdwaMask)
    return Code != reg::VccLo || !Bits;
  if (Info.hasVariableSize() && !I.registerCount(Info))
    return !Bits;
  if (Info.Accepts.has(Accept::TheWordOff) && Info.Plays == Role::ScalarBase &&
      Bits == NoScratchAddress)
    return Code == code::Off && I.form().Space == MemorySpace::ScratchSpace &&
           T.has(Feature::Gfx103Onward);
  return true;
}

static bool isCanonicalHalf(const Instruction &I, const Target &T) {
  const Form &F = I.form();
  for (unsigned Index = 0; Index < F.NumWords; ++Index)
    if ((I.Words[Index] ^ F.Base[Index]) & ~F.Free[Index])
      return false;
  for (const OperandInfo &Info : F.operands())
    if (!isCanonicalOperand(I, Info, T))
      return false;
  return hasCanonicalModifiers(I);
}

static Statement statementOf(const Instruction &Half) {
  Statement S;
  S.Name = findMnemonic(Half.form().name());
  for (const OperandInfo &Info : Half.form().operands()) {
    if (Info.Hidden)
      continue;
    Operand Op = Half.operand(Info);
    S.Operands[S.NumOperands++] = {.Kind = Op.isRegister()
                                               ? WrittenOperand::Register
                                               : WrittenOperand::Integer,
                                   .Neg = Op.Neg,
                                   .Regs = Op.Regs,
                                   .Value = int64_t(Op.Value)};
  }
  return S;
}

/// The matcher takes three words only where two will not do.
[[gnu::cold]] static bool isCanonicalLongDual(const Instruction &I,
                                              const Target &T) {
  Statement Second = statementOf(I.second());
  std::vector<Problem> Unused;
  std::optional<Instruction> Again = match(statementOf(I), &Second, T, Unused);
  return !Again || Again->form().NumWords == I.form().NumWords;
}

bool takesSymbol(const Instruction &I) {
  return llvm::all_of(I.form().operands(), [&](const OperandInfo &Info) {
    return !Info.Accepts.has(Accept::AWideLiteral) ||
           operandCode(I, Info) != code::Literal ||
           (isWideLiteral(I, Info) &&
            wideningIn(I.form(), Info) != Widening::IfAsked);
  });
}

bool isCanonical(const Instruction &I, const Target &T) {
  return isCanonicalHalf(I, T) &&
         (!I.isDual() ||
          (isCanonicalHalf(I.second(), T) &&
           (I.form().NumWords == 2 || isCanonicalLongDual(I, T)))) &&
         validate(I, T);
}

} // namespace dotasm::isa
