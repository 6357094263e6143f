#include "Operand/OperandScanner.h"

#include "Operand/NotationScanner.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::assembler {

using isa::WrittenOperand;

bool OperandScanner::scanOperand(unsigned Index, WrittenOperand &W) {
  if (Index < First.NumOperands) {
    const isa::OperandInfo &Info = First.operands()[Index];
    if (Info.Coded == isa::Coding::PlainNumber) {
      if (Outcome O =
              NotationScanner(*this).scanNotation(Info.Written, W.Value);
          O != Outcome::Absent) {
        W.Kind = WrittenOperand::Integer;
        return O == Outcome::Found;
      }
      if (const char *Start = C.Ptr;
          Info.Written == isa::Notation::BranchTarget && !Result.FixupValue &&
          Context.scanHole(Hole::Label, C.Ptr, W.Value)) {
        W.Kind = WrittenOperand::Deferred;
        Result.FixupText = since(Start);
        return (Result.FixupValue = Context.referToHole(Result.FixupText));
      }
      // A label may well be called V1 or Exec.
      if (Info.Written == isa::Notation::BranchTarget &&
          any_of(peekName(), isUpper))
        return scanConstant(W, false);
    }
  }

  // A minus sign negates a register or an absolute value; before anything else
  // it is a part of the number.
  const char *Start = C.Ptr;
  if (C.consume('-')) {
    W.Neg = true;
    StringRef Name = peekName();
    if (*C.Ptr == '|' ||
        (Name.equals_insensitive("abs") && charAfter(Name) == '('))
      return scanAbsolute(W);
    if (Outcome O = scanRegister(W); O != Outcome::Absent)
      return O == Outcome::Found;
    // A macro's `-\x` makes two signs. Before an integer operand they cancel.
    const isa::OperandInfo *Source = First.operand(isa::Role::Src0);
    if (*C.Ptr == '-' && First.isVectorAlu() && Source &&
        Source->ValueType.isFloat())
      return fail(since(Start), "'--' is ambiguous; write neg(-x)");
    W.Neg = false;
    C.Ptr = Start;
    return scanConstant(W, false);
  }
  return scanAbsolute(W);
}

/// `|x|`, `abs(x)`, `neg(x)`, `sext(x)`, `lit(x)`, or x alone.
bool OperandScanner::scanAbsolute(WrittenOperand &W) {
  if (!W.Abs && C.consume('|')) {
    W.Abs = true;
    return scanPlain(W, true) && expect('|');
  }
  return scanPlain(W, false);
}

bool OperandScanner::scanWrapped(const Keyword &K, WrittenOperand &W) {
  // Each may appear once, in the order that they apply.
  bool Misplaced = W.ForceLiteral ||
                   (K.Kind != Keyword::Lit && (W.Abs || W.Sext)) ||
                   (K.Kind != Keyword::Lit && K.Kind != Keyword::Abs && W.Neg);
  StringRef Name = peekName();
  if (Misplaced)
    return fail(Name,
                "'" + Name + "' cannot go inside another source modifier");
  W.Neg |= K.Kind == Keyword::Neg;
  W.Abs |= K.Kind == Keyword::Abs;
  W.Sext |= K.Kind == Keyword::Sext;
  W.ForceLiteral |= K.Kind == Keyword::Lit;
  W.ForceWide |= K.Kind == Keyword::Lit && K.Value;
  C.Ptr = Name.end();
  C.consume('(');
  return (K.Kind == Keyword::Lit ? scanConstant(W, false) : scanAbsolute(W)) &&
         expect(')');
}

bool OperandScanner::scanPlain(WrittenOperand &W, bool InBars) {
  if (Outcome O = scanRegister(W); O != Outcome::Absent)
    return O == Outcome::Found;
  StringRef Name = peekName();
  const Keyword *K = Name.empty() ? nullptr : findKeyword(Name);
  if (K && K->wraps() && charAfter(Name) == '(')
    return scanWrapped(*K, W);
  if (K && K->Kind == Keyword::Off && !isShadowed(Name, K->Name)) {
    C.Ptr = Name.end();
    W.Kind = WrittenOperand::Off;
    return true;
  }
  return scanConstant(W, InBars);
}

/// Commas are optional, so in `1.0 -2.0` and `1.0 - v1` the sign belongs to
/// the next operand.
bool OperandScanner::continuesReal() {
  Cursor Ahead = C;
  char Sign = Ahead.peek();
  if (Sign != '+' && Sign != '-')
    return !Ahead.atEnd() && StringRef("*/<>&").contains(Sign);
  bool IsSpaced = Ahead.Ptr != C.Ptr;
  const char *After = ++Ahead.Ptr;
  char Next = Ahead.peek();
  if ((IsSpaced && Ahead.Ptr == After) || Next == '|' || Next == '[')
    return false;
  StringRef Name = Ahead.identifier();
  return Name.empty() || Name == "max" ||
         (Context.isSymbol(Name) && !Context.namedRegisters(Name).Count &&
          !isReservedName(Name));
}

bool OperandScanner::scanConstant(WrittenOperand &W, bool InBars) {
  if (C.atEnd() || *C.Ptr == ',')
    return failHere("expected an operand");
  W.Kind = WrittenOperand::Integer;
  if (takePlainInteger(C.Ptr, W.Value))
    return true;
  const char *Start = C.Ptr;
  if (Outcome O = scanReal(W);
      O == Outcome::Failed ||
      (O == Outcome::Found && (InBars || !continuesReal())))
    return O == Outcome::Found;

  C.Ptr = Start;
  ExprValue Expr;
  if (!Context.scanExpression(C.Ptr, InBars, Expr))
    return false;
  // A zero suits every operand as an integer.
  bool IsReal = Expr.Real && std::bit_cast<int64_t>(*Expr.Real);
  W.Kind = IsReal ? WrittenOperand::Real : WrittenOperand::Integer;
  W.Value = Expr.Real ? std::bit_cast<int64_t>(*Expr.Real) : Expr.Constant;
  noteArgument(since(Start));
  if (*C.Ptr == '[')
    return fail(since(Start), "expected the name of registers");
  if (!Expr.Deferred)
    return true;
  W.Kind = WrittenOperand::Deferred;
  W.Value = Result.FixupValue && Result.FixupText != since(Start);
  if (!Result.FixupValue) {
    Result.FixupValue = Expr.Deferred;
    Result.FixupText = since(Start);
  }
  return true;
}

} // namespace dotasm::assembler
