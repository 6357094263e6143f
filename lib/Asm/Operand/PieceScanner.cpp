#include "Operand/PieceScanner.h"

#include "dotasm/Support/Spelling.h"

#include "llvm/ADT/StringExtras.h"

#include <bit>
#include <charconv>

using namespace llvm;

namespace dotasm::assembler {

using isa::SymbolGroup;
using isa::WrittenOperand;

bool PieceScanner::fail(StringRef Where, const Twine &Message) {
  Context.error(Where, Message);
  return false;
}

bool PieceScanner::failHere(const Twine &Message) {
  C.peek();
  return fail(Token::at(C.Ptr).Text, Message);
}

bool PieceScanner::expect(char Wanted) {
  return C.consume(Wanted) || failHere("expected '" + Twine(Wanted) + "'");
}

void PieceScanner::noteArgument(StringRef Expression) {
  if (uint32_t Argument = Context.soleArgumentIn(Expression)) {
    Result.Names.Argument = Argument;
    Result.Names.ArgumentOperand = Operand;
  }
}

bool PieceScanner::isShadowed(StringRef Name, StringRef Ours) {
  return Name != Ours &&
         (Context.isSymbol(Name) || Context.namedRegisters(Name).Count);
}

bool PieceScanner::scanInteger(int64_t &Value, Open Is) {
  bool IsName = isAlpha(C.peek());
  const char *Start = C.Ptr;
  if ((Is == Open::Always && Context.scanHole(Hole::Value, C.Ptr, Value)) ||
      takePlainInteger(C.Ptr, Value) ||
      (Is == Open::IfComputed && Context.scanHole(Hole::Value, C.Ptr, Value)))
    return true;
  if (!IsName) {
    WrittenOperand Real;
    if (Outcome O = scanReal(Real); O != Outcome::Absent)
      return O == Outcome::Found && fail(since(Start), "expected an integer");
  }
  ExprValue Expr;
  if (!Context.scanExpression(C.Ptr, false, Expr))
    return false;
  if (Expr.Real && *Expr.Real != 0)
    return fail(since(Start), "expected an integer");
  Value = Expr.Constant;
  return !Expr.Deferred ||
         fail(since(Start), "'" + since(Start) +
                                "' must be a known number here; check its "
                                "spelling, and define it before this line");
}

bool PieceScanner::scanInteger(int64_t &Value, int64_t Min, int64_t Max,
                               StringRef What, Open Is) {
  C.peek();
  const char *Start = C.Ptr;
  return scanInteger(Value, Is) &&
         ((Value >= Min && Value <= Max) ||
          fail(since(Start), What + " " + Twine(Value) +
                                 " is out of range; it must be from " +
                                 Twine(Min) + " to " + Twine(Max)));
}

Outcome PieceScanner::scanReal(WrittenOperand &W) {
  Cursor Ahead = C;
  bool Negative = Ahead.consume('-');
  Ahead.peek();
  const char *Start = Ahead.Ptr, *P = Start;
  bool Hex = P[0] == '0' && (P[1] | 0x20) == 'x';
  const char *Digits = P += Hex ? 2 : 0;
  while (Hex ? isHexDigit(*P) : isDigit(*P))
    ++P;
  if (P == Digits ? *P != '.' || !isDigit(P[1])
                  : *P != '.' && (*P | 0x20) != (Hex ? 'p' : 'e'))
    return Outcome::Absent;

  StringRef Text = Token::at(Start).Text;
  const char *After = Text.end();
  if ((Text.back() | 0x20) == (Hex ? 'p' : 'e') &&
      (*After == '-' || *After == '+') && isDigit(After[1]))
    Text = {Start, size_t(Token::at(After + 1).Text.end() - Start)};
  double Value = 0;
  auto [End, Error] = std::from_chars(
      Digits, std::max(Digits, Text.end()), Value,
      Hex ? std::chars_format::hex : std::chars_format::general);
  if (End != Text.end() && P == Digits)
    return Outcome::Absent; // A name such as .5x
  if (Error != std::errc() || End != Text.end())
    return outcome(fail(Text, "this is not a number that a double can hold"));
  C.Ptr = End;
  W.Kind = WrittenOperand::Real;
  W.Value = std::bit_cast<int64_t>(Negative ? -Value : Value);
  return Outcome::Found;
}

bool PieceScanner::scanSymbol(SymbolGroup Group, int64_t &Value) {
  StringRef Name = peekName();
  std::optional<unsigned> Found = isa::symbolValue(Group, Name, *Target.Cpu);
  if (!Found)
    Found = isa::symbolValue(Group, Name.upper(), *Target.Cpu);
  if (Found) {
    C.Ptr = Name.end();
    Value = *Found;
    return true;
  }

  NearestName Nearest(Name);
  SmallVector<StringRef> Names;
  isa::ProcessorSet Elsewhere = 0;
  for (const isa::Symbol &Known : isa::symbols(Group)) {
    if (Known.Name == Name)
      Elsewhere |= Known.Processors;
    if (Target.Cpu->isIn(Known.Processors)) {
      Nearest.consider(Known.Name);
      Names.push_back(Known.Name);
    }
  }
  if (Elsewhere)
    return fail(Name, Target.Cpu->Name + " has no " + Name + "; " +
                          isa::describe(Elsewhere) + " do");
  constexpr size_t MostListed = 12;
  return failHere(
      "expected one of " + join(ArrayRef(Names).take_front(MostListed), ", ") +
      (Names.size() > MostListed ? ", ..." : "") + Nearest.suggestion());
}

bool PieceScanner::scanSymbolOrInteger(SymbolGroup Group, int64_t &Value,
                                       int64_t Max, StringRef What) {
  StringRef Name = peekName();
  bool IsOurs = any_of(isa::symbols(Group),
                       [&](const isa::Symbol &S) { return S.Name == Name; });
  if (IsOurs ||
      (!Name.empty() && !Context.isSymbol(Name) && charAfter(Name) != '('))
    return scanSymbol(Group, Value);
  return scanInteger(Value, 0, Max, What);
}

} // namespace dotasm::assembler
