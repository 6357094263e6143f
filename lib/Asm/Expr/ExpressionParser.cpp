#include "Expr/ExpressionParser.h"

#include "Expr/RealArithmetic.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCObjectStreamer.h"
#include "llvm/MC/MCSymbol.h"

#include <cmath>

using namespace llvm;

namespace dotasm::assembler {

namespace {
struct BinaryOperator {
  MCBinaryExpr::Opcode Op = MCBinaryExpr::Add;
  uint8_t Precedence = 0; ///< 0 where there is no operator.
  uint8_t Length = 1;
};
} // namespace

/// The precedences are the GNU assembler's, not C's.
[[gnu::always_inline]] static inline BinaryOperator operatorAt(const char *P) {
  using enum MCBinaryExpr::Opcode;
  using Result = BinaryOperator;
  // clang-format off
  switch (*P) {
  case '*': return {Mul, 6};
  case '%': return {Mod, 6};
  case '/': return P[1] == '/' || P[1] == '*' ? Result{} : Result{Div, 6};
  case '^': return {Xor, 5};
  case '&': return P[1] == '&' ? Result{LAnd, 2, 2} : Result{And, 5};
  case '|': return P[1] == '|' ? Result{LOr, 1, 2}  : Result{Or, 5};
  case '!': return P[1] == '=' ? Result{NE, 3, 2}   : Result{OrNot, 5};
  case '+': return {Add, 4};
  case '-': return {Sub, 4};
  case '=': return P[1] == '=' ? Result{EQ, 3, 2}   : Result{};
  case '<': return P[1] == '<' ? Result{Shl, 6, 2}
                 : P[1] == '=' ? Result{LTE, 3, 2}
                 : P[1] == '>' ? Result{NE, 3, 2}   : Result{LT, 3};
  case '>': return P[1] == '>' ? Result{LShr, 6, 2}
                 : P[1] == '=' ? Result{GTE, 3, 2}  : Result{GT, 3};
  default:  return {};
  }
  // clang-format on
}

/// Leaves Next at the token after At.
[[gnu::always_inline]] static inline BinaryOperator peekOperator(Cursor At,
                                                                 Cursor &Next) {
  At.peek();
  Next = At;
  return operatorAt(At.Ptr);
}

ExpressionParser::ExpressionParser(InputStack &Input, Reporter &Report,
                                   Budget &Work, const Limits &Limit,
                                   SymbolTable &Symbols, Anchors &Locs,
                                   MCObjectStreamer &Streamer)
    : Input(Input), Report(Report), Work(Work), Limit(Limit), Symbols(Symbols),
      Locs(Locs), Streamer(Streamer), Context(Streamer.getContext()),
      Numbers(Input, Work) {}

const MCExpr *ExpressionParser::toTree(const ExprValue &Value) {
  return Value.Deferred ? Value.Deferred
                        : MCConstantExpr::create(Value.Constant, Context);
}

/// Reads a short number, or a symbol that is an integer.
[[gnu::always_inline]] inline bool
ExpressionParser::takeKnownInteger(const char *&P, int64_t &Value,
                                   Calculation *Steps) {
  const Meaning *Known = nullptr;
  if (isNameStart(*P)) {
    const char *Start = P;
    P = Input.top().skipName(P);
    Known = Symbols.find(StringRef(Start, P - Start));
    if (!Known || !Known->value())
      return false;
    Value = *Known->value();
  } else if (uint64_t Number; isDigit(*P) && takeShortNumber(P, Number)) {
    Value = Number;
  } else {
    return false;
  }
  if (Steps)
    Steps->push(Known, Value);
  return true;
}

/// Does takeKnown(), and notes in Steps, if given, how.
[[gnu::always_inline]] inline bool
ExpressionParser::readKnown(const char *&Start, int64_t &Result,
                            Calculation *Steps) {
  constexpr unsigned MaxOperators = Calculation::MaxDepth;
  // The operators that await their right side. The bottom, and each open
  // parenthesis, has precedence 0.
  struct Waiting {
    int64_t Left;
    MCBinaryExpr::Opcode Op;
    unsigned Precedence;
  } Stack[MaxOperators + 1], *Top = Stack;
  Top->Precedence = 0;

  const char *P = Start;
  for (unsigned Operators = 0; Operators < MaxOperators; ++Operators) {
    P = skipSpaces(P);
    if (*P == '(') {
      (++Top)->Precedence = 0;
      ++P;
      continue;
    }
    int64_t Value;
    if (!takeKnownInteger(P, Value, Steps))
      return false;
    for (;; --Top, ++P) {
      const char *End = P;
      P = skipSpaces(P);
      BinaryOperator Next = operatorAt(P);
      for (; Top->Precedence && Top->Precedence >= Next.Precedence; --Top) {
        if (!tryToApply(Top->Op, Top->Left, Value, Value))
          return false;
        if (Steps)
          Steps->combine(Top->Op);
      }
      if (Next.Precedence) {
        *++Top = {Value, Next.Op, Next.Precedence};
        P += Next.Length;
        break;
      }
      if (Top != Stack && *P == ')')
        continue;
      if (Top != Stack || Operators > Limit.ExpressionDepth ||
          (*P != ']' && *P != ':' && *P != ',' && *P != '\n' && *P != ')' &&
           !isAlpha(*P) && !Cursor(P).atEnd()))
        return false;
      Work.spend(Operators * Budget::Operator);
      Start = End;
      Result = Value;
      return true;
    }
  }
  return false;
}

bool ExpressionParser::readKnownOnce(const char *&P, int64_t &Value) {
  return readKnown(P, Value, nullptr);
}

bool ExpressionParser::readKnownToKeep(const char *&P, int64_t &Value) {
  const char *Start = P;
  Calculation Steps;
  if (!readKnown(P, Value, &Steps))
    return false;
  if (Input.top().hasBlockAt(Start))
    Calculations[Start] = {std::move(Steps), P};
  return true;
}

bool ExpressionParser::recallKnown(const char *&P, int64_t &Value) {
  const KnownExpression *Known = Calculations.find(P);
  if (!Known)
    return readKnownToKeep(P, Value);
  if (!Known->Steps.run(Value))
    return false;
  Work.spend(Known->Steps.size() * Budget::Operator);
  P = Known->End;
  return true;
}

bool ExpressionParser::scan(Cursor &At, ExprValue &Value, bool PrimaryOnly) {
  Value.Deferred = nullptr;
  Value.Real.reset();
  return (!PrimaryOnly && takeKnown(At.Ptr, Value.Constant)) ||
         scanInGeneral(At, Value, PrimaryOnly);
}

bool ExpressionParser::scanInGeneral(Cursor &At, ExprValue &Value,
                                     bool PrimaryOnly) {
  const char *Start = At.Ptr;
  if (!(PrimaryOnly ? scanPrimary(At, Value, 0) : scanWhole(At, Value, 0)))
    return false;
  if (!Value.Deferred)
    return true;
  if (!Symbols.admit(*Value.Deferred, At.since(Start).ltrim()))
    return false;
  // A symbol that was set from others may have a value by now.
  if (int64_t Known; Value.Deferred->evaluateAsAbsolute(Known))
    Value = {Known};
  return true;
}

bool ExpressionParser::scanConstant(Cursor &At, int64_t &Result) {
  const char *Start = At.Ptr;
  if (takeKnown(At.Ptr, Result))
    return true;
  ExprValue Value;
  if (!scanInGeneral(At, Value, /*PrimaryOnly=*/false))
    return false;
  Result = Value.Constant;
  return !Value.Deferred ||
         Value.Deferred->evaluateAsAbsolute(Result, Streamer.getAssembler()) ||
         reportUnknown(*Value.Deferred, At.since(Start).ltrim());
}

bool ExpressionParser::reportUnknown(const MCExpr &E, StringRef Text) {
  const MCExpr *Use = SymbolTable::findUndefined(E);
  if (!Use)
    return Input.error(Text, "the value of " + quote(Text) +
                                 " is needed here, but it depends on where "
                                 "labels end up");
  return Input.error(Text, "the value of " + quote(Text) +
                               " is needed here, so define it first: " +
                               Symbols.describeUndefined(*Use));
}

bool ExpressionParser::tooDeep(Cursor &At) {
  return Report.fatal(Input.place(At.token()),
                      "the expression is more than " +
                          Twine(Limit.ExpressionDepth) +
                          " operators deep; split it with .set, or raise "
                          "--max-expression-depth");
}

bool ExpressionParser::scanWhole(Cursor &At, ExprValue &Value, unsigned Depth) {
  if (!scanPrimary(At, Value, Depth) ||
      (*At.Ptr != ')' && !scanOperators(At, Value, 1, Depth)))
    return false;
  return Cursor(At).peek() != '@' || scanSpecifier(At, Value);
}

/// Sets Left to the result of the operator that was written as Text.
[[gnu::always_inline]] inline bool
ExpressionParser::combine(MCBinaryExpr::Opcode Op, StringRef Text,
                          ExprValue &Left, const ExprValue &Right) {
  if (Left.Deferred || Right.Deferred)
    return combineUnknown(Op, Text, Left, Right);
  if ((Left.Real || Right.Real) && isRealOperation(Op, Left, Right))
    return combineReals(Op, Text, Left, Right);
  if (isDivision(Op) && !canDivide(Left.Constant, Right.Constant))
    return Input.error(Text, Right.Constant
                                 ? "the quotient does not fit in 64 bits"
                                 : "division by zero");
  Left.Constant = apply(Op, Left.Constant, Right.Constant);
  Left.Real.reset();
  return true;
}

bool ExpressionParser::scanOperators(Cursor &At, ExprValue &Left,
                                     unsigned MinPrecedence, unsigned Depth) {
  Cursor Next = At;
  for (BinaryOperator Following = peekOperator(At, Next);; ++Depth) {
    BinaryOperator Found = Following;
    if (Found.Precedence < MinPrecedence)
      return true;
    if (!checkDepth(Next, Depth))
      return false;
    StringRef Text(Next.Ptr, Found.Length);
    At.Ptr = Text.end();
    ExprValue Right;
    if (!scanPrimary(At, Right, Depth + 1))
      return false;
    Following = peekOperator(At, Next);
    if (Following.Precedence > Found.Precedence) {
      if (!scanOperators(At, Right, Found.Precedence + 1, Depth + 1))
        return false;
      Following = peekOperator(At, Next);
    }
    if (!combine(Found.Op, Text, Left, Right))
      return false;
  }
}

/// LLVM's trees are of integers, so arithmetic on reals cannot wait for layout.
bool ExpressionParser::combineUnknown(MCBinaryExpr::Opcode Op, StringRef Text,
                                      ExprValue &Left, ExprValue Right) {
  if ((Left.Real || Right.Real) && isRealOperation(Op, Left, Right)) {
    ExprValue &Other = Left.Real ? Right : Left;
    if (!Symbols.admit(*Other.Deferred, Text))
      return false;
    if (!Other.Deferred->evaluateAsAbsolute(Other.Constant)) {
      const MCExpr *Use = SymbolTable::findUndefined(*Other.Deferred);
      return Input.error(
          Text, "arithmetic on a real number needs values that "
                "are known by this line" +
                    (Use ? ": " + Symbols.describeUndefined(*Use) : ""));
    }
    Other.Deferred = nullptr;
    return combineReals(Op, Text, Left, Right);
  }
  if (Op == MCBinaryExpr::Mul || Op == MCBinaryExpr::Div)
    for (const MCExpr *Factor : {Left.Deferred, Right.Deferred})
      if (const auto *Use = dyn_cast_if_present<MCSymbolRefExpr>(Factor))
        Symbols.requireInteger(Use->getSymbol());
  Left = {0, createBinary(Op, Left, Right)};
  return true;
}

bool ExpressionParser::combineReals(MCBinaryExpr::Opcode Op, StringRef Text,
                                    ExprValue &Left, const ExprValue &Right) {
  if (Op == MCBinaryExpr::Div && realOf(Right) == 0)
    return Input.error(Text, "division by zero");
  Left = applyToReals(Op, Left, Right);
  return std::isfinite(realOf(Left)) ||
         Input.error(Text, "the result is too large for a double");
}

const MCExpr *ExpressionParser::createBinary(MCBinaryExpr::Opcode Op,
                                             const ExprValue &Left,
                                             const ExprValue &Right) {
  Work.spend(2 * Budget::ExpressionNode);
  SMLoc Loc = (Left.Deferred ? Left : Right).Deferred->getLoc();
  if (!isDivision(Op))
    return MCBinaryExpr::create(Op, toTree(Left), toTree(Right), Context, Loc);
  return createCall(Op == MCBinaryExpr::Div ? Function::Divide
                                            : Function::Remainder,
                    {toTree(Left), toTree(Right)}, Context, Loc);
}

bool ExpressionParser::scanPrimary(Cursor &At, ExprValue &Value,
                                   unsigned Depth) {
  char First = At.peek();
  if (isDigit(First)) {
    uint64_t Number;
    if (!takeShortNumber(At.Ptr, Number))
      return scanNumber(At, Value);
    Value = {int64_t(Number)};
    return true;
  }
  if (isNameStart(First) && (First != '.' || isNameStart(At.Ptr[1]))) {
    StringRef Name = At.identifier();
    const Meaning *Known = Symbols.find(Name);
    if (!Known || !Known->value() || *At.Ptr == '@' || Cursor(At).peek() == '(')
      return scanName(At, Name, Value, Depth);
    Value = {*Known->value()};
    return true;
  }
  return scanUnusualPrimary(At, Value, Depth);
}

bool ExpressionParser::scanNumber(Cursor &At, ExprValue &Value) {
  const char *Start = At.Ptr;
  LabelReference Way = LabelReference::None;
  if (!Numbers.scanNumber(At, Value, Way))
    return false;
  if (Way == LabelReference::None)
    return true;
  bool Backward = Way == LabelReference::Backward;
  MCSymbol &Label = Symbols.numberedLabel(Value.Constant, Backward);
  if (Backward && Label.isUndefined())
    return Input.error(At.since(Start), "no label '" + Twine(Value.Constant) +
                                            ":' comes before");
  Value = {0, refer(Label, At.since(Start))};
  return true;
}

bool ExpressionParser::scanUnusualPrimary(Cursor &At, ExprValue &Value,
                                          unsigned Depth) {
  switch (char First = *At.Ptr) {
  case '(':
  case '[': {
    if (!checkDepth(At, Depth))
      return false;
    ++At.Ptr;
    char Close = First == '(' ? ')' : ']';
    return scanWhole(At, Value, Depth + 1) &&
           (At.consume(Close) || Input.expected(At, "'" + Twine(Close) + "'"));
  }
  case '-':
  case '+':
  case '~':
  case '!':
    return scanUnary(At, Value, Depth);
  case '\'':
    return Numbers.scanCharacter(At, Value);
  case '.':
    if (!isNameChar(At.Ptr[1])) {
      MCSymbol *Here = Context.createTempSymbol();
      Streamer.emitLabel(Here);
      Value = {0, refer(*Here, StringRef(At.Ptr++, 1))};
      return true;
    }
    // `.5` and `.5e3` are numbers, but `.5x` is a name.
    if (StringRef Rest = At.token().drop_front().ltrim("0123456789");
        isDigit(At.Ptr[1]) && (Rest.empty() || toLower(Rest[0]) == 'e'))
      return Numbers.scanFloat(At, Value);
    break;
  }
  StringRef Name = At.name();
  return Name.empty() ? Input.expected(At, "an expression")
                      : scanName(At, Name, Value, Depth);
}

bool ExpressionParser::scanUnary(Cursor &At, ExprValue &Value, unsigned Depth) {
  if (!checkDepth(At, Depth))
    return false;
  char Sign = *At.Ptr++;
  if (!scanPrimary(At, Value, Depth + 1))
    return false;
  if (!Value.Deferred) {
    uint64_t N = Value.Constant;
    if (Sign == '-' && Value.Real)
      Value = ExprValue::ofReal(-*Value.Real);
    else if (Sign != '+')
      Value = {int64_t(Sign == '-' ? -N : Sign == '~' ? ~N : !N)};
    return true;
  }
  using enum MCUnaryExpr::Opcode;
  Work.spend(Budget::ExpressionNode);
  Value.Deferred =
      MCUnaryExpr::create(Sign == '-'   ? Minus
                          : Sign == '~' ? Not
                          : Sign == '!' ? LNot
                                        : Plus,
                          Value.Deferred, Context, Value.Deferred->getLoc());
  return true;
}

const MCExpr *ExpressionParser::refer(const MCSymbol &Symbol, StringRef Text) {
  Work.spend(2 * Budget::ExpressionNode);
  return MCSymbolRefExpr::create(&Symbol, Context,
                                 Locs.mark(Input.place(Text)));
}

const MCExpr *ExpressionParser::referToLabel(StringRef Name) {
  const MCExpr *Use = refer(Symbols.symbol(Name), Name);
  return Symbols.admit(*Use, Name) ? Use : nullptr;
}

bool ExpressionParser::scanName(Cursor &At, StringRef Name, ExprValue &Value,
                                unsigned Depth) {
  if (Cursor(At).peek() == '(') {
    for (const auto &[Own, Answer] : Queries)
      if (Own == Name)
        return scanQuery(At, Answer, Value);
    if (const FunctionInfo *Callee = findFunction(Name))
      return scanCall(At, Name, *Callee, Value, Depth);
  }

  const Meaning *Known = Symbols.find(Name);
  if (Known && Known->Registers.Count)
    return Input.error(Name, quote(Name) + " names " +
                                 isa::registerName(Known->Registers) +
                                 ", but a number is needed here");
  if (Known && Known->value())
    Value = {*Known->value()};
  else if (Known && Known->AsReal)
    Value = *Known->AsReal;
  else
    Value = {0, refer(Symbols.symbol(Name), Name)};
  return *At.Ptr != '@' || scanSpecifier(At, Value);
}

bool ExpressionParser::scanQuery(Cursor &At, const Query &Answer,
                                 ExprValue &Value) {
  Work.spend(Budget::ExpressionNode);
  At.consume('(');
  StringRef Subject = At.identifier();
  if (Subject.empty())
    return Input.expected(At, "a name");
  std::optional<int64_t> Result = Answer(Subject);
  Value = {Result.value_or(0)};
  return Result && (At.consume(')') || Input.expected(At, "')'"));
}

bool ExpressionParser::scanCall(Cursor &At, StringRef Name,
                                const FunctionInfo &Callee, ExprValue &Value,
                                unsigned Depth) {
  if (!checkDepth(At, Depth))
    return false;
  At.consume('(');
  SmallVector<ExprValue, 2> Arguments;
  do {
    Work.spend(Budget::ExpressionNode);
    if (!scanWhole(At, Arguments.emplace_back(), Depth + 1))
      return false;
  } while (At.consume(','));
  if (!At.consume(')'))
    return Input.expected(At, "',' or ')'");
  if (Callee.Arity && Arguments.size() != Callee.Arity)
    return Input.error(Name, Name + "() takes " + Twine(+Callee.Arity) +
                                 " arguments, not " + Twine(Arguments.size()));

  auto *Unknown =
      find_if(Arguments, [](const ExprValue &V) { return V.Deferred; });
  if (Unknown != Arguments.end()) {
    SmallVector<const MCExpr *, 2> Trees;
    for (const ExprValue &Argument : Arguments)
      Trees.push_back(toTree(Argument));
    Value = {0, createCall(Callee.Kind, Trees, Context,
                           Unknown->Deferred->getLoc())};
    return true;
  }
  if (Callee.Kind == Function::Max &&
      any_of(Arguments, [](const ExprValue &V) { return V.Real; })) {
    Value = ExprValue::ofReal(*max_element(map_to_vector(Arguments, realOf)));
    return true;
  }
  SmallVector<int64_t, 2> Constants;
  for (const ExprValue &Argument : Arguments)
    Constants.push_back(Argument.Constant);
  std::optional<int64_t> Result = apply(Callee.Kind, Constants);
  Value = {Result.value_or(0)};
  return Result || Input.error(Name, "division by zero in " + Name + "()");
}

const MCExpr *ExpressionParser::withSpecifier(const MCExpr &E, Specifier Kind) {
  Work.spend(Budget::ExpressionNode);
  if (const auto *Use = dyn_cast<MCSymbolRefExpr>(&E))
    return Use->getSpecifier()
               ? nullptr
               : MCSymbolRefExpr::create(&Use->getSymbol(), uint16_t(Kind),
                                         Context, E.getLoc());
  const auto *Binary = dyn_cast<MCBinaryExpr>(&E);
  if (!Binary)
    return llvm::isa<MCConstantExpr>(E) ? &E : nullptr;
  const MCExpr *Left = withSpecifier(*Binary->getLHS(), Kind);
  const MCExpr *Right = withSpecifier(*Binary->getRHS(), Kind);
  return Left && Right ? MCBinaryExpr::create(Binary->getOpcode(), Left, Right,
                                              Context, E.getLoc())
                       : nullptr;
}

bool ExpressionParser::scanSpecifier(Cursor &At, ExprValue &Value) {
  At.consume('@');
  StringRef Name = At.token();
  const SpecifierInfo *Found = find_if(specifiers(), [&](const auto &Info) {
    return Info.Name.equals_insensitive(Name);
  });
  if (Found == specifiers().end()) {
    std::string Known;
    for (const SpecifierInfo &Info : specifiers())
      Known += (Known.empty() ? "@" : ", @") + Info.Name.str();
    return Input.expected(At, "a relocation specifier (" + Known + ")");
  }
  At.Ptr = Name.end();

  if (!Value.Deferred) {
    std::optional<int64_t> Part = partOf(Value.Constant, Found->Kind);
    Value = {Part.value_or(0)};
    return Part ||
           Input.error(Name,
                       "@" + Name + " applies to a label, not to a number");
  }
  if (!Symbols.admit(*Value.Deferred, Name))
    return false;
  Value.Deferred = withSpecifier(*Value.Deferred, Found->Kind);
  return Value.Deferred ||
         Input.error(Name, "@" + Name +
                               " applies to one symbol plus or minus a number");
}

} // namespace dotasm::assembler
