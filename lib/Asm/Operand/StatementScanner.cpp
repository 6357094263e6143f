#include "Operand/StatementScanner.h"

#include "Operand/ModifierScanner.h"
#include "Operand/OperandScanner.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::assembler {

/// Reads the digit at P and up to two more. It has no branches, because the
/// length of a register's number is unpredictable.
[[gnu::always_inline]] static inline unsigned readNumber(const char *&P) {
  unsigned Number = *P++ - '0';
#pragma GCC unroll 2
  for (int Step = 0; Step < 2; ++Step) {
    unsigned Digit = *P - '0', IsDigit = Digit < 10;
    Number += (Number * 9 + Digit) & -IsDigit;
    P += IsDigit;
  }
  return Number;
}

namespace {

/// A number in brackets, and where it ends.
struct Index {
  enum : uint32_t { Unusual = 1 << 16, Failed };
  const char *End;
  uint32_t Number;
};

} // namespace

[[gnu::always_inline]] static inline Index readIndex(const char *P,
                                                     ScanContext &Context) {
  if (isDigit(*P)) {
    bool IsOctal = *P == '0' && isDigit(P[1]);
    unsigned Number = readNumber(P);
    return {P, IsOctal ? Index::Unusual : Number};
  }
  if (isNameStart(*P)) {
    // `name` and `name+3` need no expression parser.
    const char *NameEnd = skipNameChars(P + 1), *End = NameEnd;
    unsigned Added = 0;
    if (End[0] == '+' && isDigit(End[1]) && (End[1] != '0' || !isDigit(End[2])))
      Added = readNumber(++End);
    if (*End == ']' || *End == ':')
      if (const int64_t *Base = Context.knownValue({P, size_t(NameEnd - P)});
          Base && uint64_t(*Base) < isa::reg::NumVgprs)
        return {End, uint32_t(*Base) + Added};
  } else if (*P != '(') {
    return {P, Index::Unusual};
  }
  ExprValue Value;
  const char *End = P;
  if (!Context.scanExpression(End, false, Value))
    return {End, Index::Failed};
  return {End, Value.Deferred || uint64_t(Value.Constant) > Index::Unusual
                   ? Index::Unusual
                   : uint32_t(Value.Constant)};
}

/// Runs of operands like `v7`, `s[4:7]` and `v[acc+1]`, which are most of any
/// kernel, in a fraction of scanItem's time. All that is unusual or wrong is
/// left to scanItem.
[[gnu::always_inline]] inline bool StatementScanner::scanCommonRegisters() {
  const char *Next = C.Ptr;
  size_t Count = S.NumOperands;
  unsigned Vgprs = Result.VgprsUsed;
  for (; Count < isa::Statement::MaxOperands; ++Count) {
    if (*Next <= ' ')
      Next = skipSpaces(Next);
    bool IsVgpr = *Next == 'v';
    if (!IsVgpr && *Next != 's')
      break;
    const char *P = Next + 1;
    unsigned Low = 0, High = 0;
    if (isDigit(*P)) {
      Low = High = readNumber(P);
    } else if (*P == '[') {
      Index From = readIndex(P + 1, Context), To = From;
      if (From.Number < Index::Unusual && *From.End == ':')
        To = readIndex(From.End + 1, Context);
      if (To.Number == Index::Failed)
        return false;
      if (*To.End != ']' || From.Number > To.Number)
        break;
      P = To.End + 1;
      Low = From.Number;
      High = To.Number;
    } else {
      break;
    }

    char After = *P;
    if (High >= (IsVgpr ? isa::reg::NumVgprs : isa::reg::NumSgprs) ||
        (After != ',' && After != '\n' && After != ' ' && After != '\t'))
      break;
    if (IsVgpr)
      Vgprs = std::max(Vgprs, High + 1);
    else
      Result.SgprsUsed = std::max<unsigned>(Result.SgprsUsed, High + 1);
    S.Operands[Count].Regs = {isa::Reg(Low + (IsVgpr ? isa::reg::Vgpr0 : 0)),
                              uint16_t(High - Low + 1)};
    S.OperandText[Count] = {Next, P};
    if (After == ',') {
      Next = P + 1 + (P[1] == ' ');
    } else {
      Cursor Rest(P);
      Rest.consume(',');
      Next = Rest.Ptr;
    }
  }
  C.Ptr = Next;
  S.NumOperands = Count;
  Result.VgprsUsed = Vgprs;
  return true;
}

bool StatementScanner::scanItem() {
  const char *Start = C.Ptr;
  isa::WrittenOperand W;
  if (isDigit(*Start) && scanPlainInteger(W.Value)) {
    W.Kind = isa::WrittenOperand::Integer;
  } else if (*Start == '[' && S.First->Space == isa::MemorySpace::ImageSpace &&
             S.NumOperands == 1) {
    Operand = 1;
    if (!RegisterScanner(*this).scanAddressList(S, W))
      return false;
  } else {
    Outcome O = RegisterScanner(*this).scanNumberedRegister(W);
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

[[gnu::always_inline]] inline bool
StatementScanner::scanMnemonic(StringRef Name) {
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
    if (!scanCommonRegisters())
      return false;
    if (C.atEnd() || (C.Ptr[0] == ':' && C.Ptr[1] == ':'))
      break;
    if (!scanItem())
      return false;
  }
  return !S.Modifiers.has(isa::Modifier::TemporalHint) ||
         ModifierScanner(*this, S).checkBypass();
}

} // namespace dotasm::assembler
