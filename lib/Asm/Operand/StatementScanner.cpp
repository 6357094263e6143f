#include "Operand/StatementScanner.h"

#include "Operand/ModifierScanner.h"
#include "Operand/OperandScanner.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::assembler {

bool StatementScanner::scanItem() {
  const char *Start = C.Ptr;
  isa::WrittenOperand W;
  if (Context.scanHole(Hole::Operand, C.Ptr, W.Value) ||
      (isDigit(*Start) && takePlainInteger(C.Ptr, W.Value))) {
    W.Kind = isa::WrittenOperand::Integer;
  } else if (*Start == '[' && S.First->Space == isa::MemorySpace::ImageSpace &&
             S.NumOperands == 1) {
    Operand = 1;
    if (!RegisterScanner(*this).scanAddressList(S, W))
      return false;
  } else {
    bool MayBeLabel =
        isUpper(*Start) && S.First->Flows != isa::Flow::FallsThrough;
    Outcome O = MayBeLabel ? Outcome::Absent
                           : RegisterScanner(*this).scanNumberedRegister(W);
    if (O == Outcome::Absent) {
      if (O = ModifierScanner(*this, S).scanModifier(); O != Outcome::Absent)
        return O == Outcome::Found;
      Operand = OperandsBefore + S.NumOperands;
      O = outcome(
          OperandScanner(*this, *S.First).scanOperand(S.NumOperands, W));
    }
    if (O == Outcome::Failed)
      return false;
  }
  if (S.NumOperands == isa::Statement::MaxOperands)
    return fail(since(Start), "too many operands");
  S.OperandText[S.NumOperands] = {Start, C.Ptr};
  S.Operands[S.NumOperands++] = W;
  return true;
}

bool StatementScanner::scanMnemonic(StringRef Name) {
  if (Name.empty())
    return failHere("expected an instruction");
  C.Ptr = Name.end();
  S.MnemonicText = {Name.begin(), Name.end()};
  S.Name = isa::readMnemonic(Name, S.Wanted);
  if (!S.Name)
    return fail(Name, isa::explainUnknown(Name, Target.Cpu));
  S.First = isa::firstForm(*S.Name, Target);
  return S.First || fail(Name, isa::explainAbsence(*S.Name, *Target.Cpu));
}

bool StatementScanner::scan(StringRef Mnemonic) {
  if (!scanMnemonic(Mnemonic))
    return false;
  // Commas are optional, between operands and before modifiers alike.
  for (; *C.Ptr != '\n'; C.consume(',')) {
    if (C.atEnd() || (C.Ptr[0] == ':' && C.Ptr[1] == ':'))
      break;
    if (!scanItem())
      return false;
  }
  return !S.Modifiers.has(isa::Modifier::TemporalHint) ||
         ModifierScanner(*this, S).checkBypass();
}

} // namespace dotasm::assembler
