#include "Macro/MacroArguments.h"

#include "dotasm/Support/Spelling.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::assembler {

/// Like LLVM, passes the spaces and the comments right after them, but not the
/// spaces after those.
static bool skipOneSpace(Cursor &At) {
  if (*At.Ptr != ' ' && *At.Ptr != '\t')
    return false;
  Token Next = Token::at(At.Ptr);
  do
    Next = Token::at(At.Ptr = Next.Text.end());
  while (Next.Is == Token::Comment);
  return true;
}

namespace {
/// What the short cut for usual arguments needs to know of a character.
enum CharBit : uint8_t {
  /// LLVM's lexer may take two characters for something of their own, as in
  /// `1u` and `->`. The bit of the first is PairShift above the second's.
  Suffix = 1,
  ArrowHead = 2,
  Digit = 16,
  ArrowTail = 32,
  /// It stands for itself.
  Plain = 4,
  /// It is an operator, which joins the words around it across spaces.
  Joining = 8,
};
} // namespace

static constexpr unsigned PairShift = 4;

static constexpr auto CharBits = [] {
  std::array<uint8_t, 256> Bits{};
  auto Mark = [&](std::string_view Chars, uint8_t Added) {
    for (uint8_t C : Chars)
      Bits[C] |= Added;
  };
  for (int I = 0; I < 26; ++I)
    Bits['a' + I] = Bits['A' + I] = Plain;
  Mark("_%[:]", Plain);
  Mark("0123456789", Plain | Digit);
  Mark("bBlLuU", Suffix);
  Mark("+-*&|<>", Plain | Joining);
  Mark("/", Joining);
  Mark("-", ArrowTail);
  Mark(">", ArrowHead);
  return Bits;
}();

static uint8_t bitsOf(char C) { return CharBits[uint8_t(C)]; }

/// Whether the character at P, which is not Plain, may be part of a usual
/// argument.
static bool isUsualHere(const char *P, bool InParentheses) {
  if (*P == '/')
    return P[1] != '/' && P[1] != '*';
  if (*P == '.')
    return isAlnum(P[1]);
  return InParentheses && (*P == ' ' || *P == ',');
}

/// A short cut for an argument such as `base + (i * 4)`, which a comma or the
/// statement's end follows. It copies it to Out, without the spaces around its
/// operators, and returns its end. Null for an unusual one, or past Full.
[[gnu::always_inline]] static inline const char *
copyUsualArgument(const char *P, char *&Out, const char *Full) {
  char *To = Out;
  unsigned Last = 0, Pairs = 0;
  for (int Parentheses = 0;;) {
    for (unsigned Bits; (Bits = bitsOf(*P)) & Plain && To != Full;) {
      Pairs |= std::exchange(Last, Bits) >> PairShift & Bits;
      *To++ = *P++;
    }
    if (*P == ' ' && !Parentheses) {
      P = skipSpaces(P);
      if ((Last | bitsOf(*P)) & Joining)
        continue;
      if (*P != ',' && *P != '\n' && *P != ';')
        return nullptr;
    }
    if (Pairs || To == Full)
      return nullptr;
    if (!Parentheses && (*P == ',' || isStatementEnd(P))) {
      Out = To;
      return P;
    }
    if (*P == '(' || (*P == ')' && Parentheses))
      Parentheses += *P == '(' ? 1 : -1;
    else if (!isUsualHere(P, Parentheses))
      return nullptr;
    Last = bitsOf(*To++ = *P++);
  }
}

/// LLVM's lexer drops the `U`, `L` or `LL` after an integer that is not
/// hexadecimal.
static void appendNumber(SmallVectorImpl<char> &Text, StringRef Number) {
  size_t Prefix = Number.starts_with_insensitive("0b") ? 2 : 0;
  StringRef Rest = Number.drop_front(Prefix).drop_while(isDigit);
  Text.append(Number.begin(), Rest.begin());
  for (StringRef Ignored : {"u", "l", "l"})
    Rest.consume_front_insensitive(Ignored);
  Text.append(Rest.begin(), Rest.end());
}

bool ArgumentScanner::scanWords(Cursor &At, bool KeepQuotes, Span &Value) {
  char *Out = Usual;
  if (const char *End = copyUsualArgument(At.Ptr, Out, std::end(Usual))) {
    Text.append(Usual, Out);
    Value.End = Text.size();
    Value.IsGiven = Value.End != Value.Begin;
    At.Ptr = End;
    return true;
  }

  unsigned Parentheses = 0;
  while (true) {
    if (*At.Ptr == '=' && At.Ptr[1] != '=')
      return Input.error(At.token(), "a macro argument cannot hold '='; put "
                                     "the argument in double quotes");
    if (!Parentheses && *At.Ptr == ',')
      break;
    bool AfterSpace = !Parentheses && skipOneSpace(At);
    Token Next = Token::at(At.Ptr);
    bool Joins = !Parentheses && Next.Is == Token::Operator;
    if (Next.Is == Token::End || (AfterSpace && !Joins))
      break;

    if (*At.Ptr == '(')
      ++Parentheses;
    else if (*At.Ptr == ')' && Parentheses)
      --Parentheses;
    if (Next.Is == Token::String && !KeepQuotes) {
      if (Next.Text.size() < 2 || Next.Text.back() != '"')
        return Input.error(Next.Text, "this string has no closing quote");
      Text += Next.Text.drop_front().drop_back();
    } else if (isDigit(*At.Ptr)) {
      appendNumber(Text, Next.Text);
    } else {
      Text += Next.Text;
    }
    Value.IsGiven = true;
    At.Ptr = Next.Text.end();
    if (Joins)
      skipOneSpace(At);
  }
  Value.End = Text.size();
  return !Parentheses || Input.expected(At, "')'");
}

/// False, with nothing consumed, if the line has no closing bracket.
bool ArgumentScanner::scanAngleBrackets(Cursor &At) {
  if (At.token() != "<")
    return false;
  size_t Before = Text.size();
  const char *P = At.Ptr + 1;
  for (; *P != '>'; ++P) {
    P += *P == '!';
    if (*P == '\n' || *P == '\0') {
      Text.truncate(Before);
      return false;
    }
    Text += *P;
  }
  At.Ptr = P + 1;
  return true;
}

bool ArgumentScanner::scanValue(Cursor &At, bool TakeAll, bool KeepQuotes,
                                Span &Value) {
  Value = {Text.size(), Text.size(), false};
  if (AltMacro && *At.Ptr == '%') {
    ++At.Ptr;
    int64_t Number;
    if (!Expressions.scanConstant(At, Number))
      return false;
    Text += itostr(Number);
  } else if (!AltMacro || *At.Ptr != '<' || !scanAngleBrackets(At)) {
    if (!TakeAll)
      return scanWords(At, KeepQuotes, Value);
    if (At.atEnd())
      return true;
    Text += At.rest();
  }
  At.peek();
  Value.End = Text.size();
  Value.IsGiven = true;
  return true;
}

/// Moves to the next argument. False if there is none.
static bool nextArgument(Cursor &At) {
  if (Cursor(At).atEnd())
    return false;
  if (*At.Ptr == ',') {
    ++At.Ptr;
    At.peek();
  }
  return true;
}

/// Consumes `name =` if that is next.
static StringRef scanKeyword(Cursor &At) {
  if (!isNameStart(*At.Ptr))
    return {};
  Cursor Ahead = At;
  StringRef Name = Ahead.identifier();
  if (Name == "." || *skipSpaces(Ahead.Ptr) != '=' || !Ahead.consume('=') ||
      *Ahead.Ptr == '=')
    return {};
  Ahead.peek();
  At = Ahead;
  return Name;
}

void ArgumentScanner::publish() {
  Values.clear();
  for (Span S : Spans)
    Values.emplace_back(Text.data() + S.Begin, S.End - S.Begin);
}

/// A short cut for a call of usual arguments in order, with commas between
/// them. Consumes nothing of any other.
bool ArgumentScanner::scanUsualCall(Cursor &At,
                                    ArrayRef<MacroParameter> Parameters) {
  Values.resize_for_overwrite(Parameters.size());
  StringRef *Value = Values.data();
  char *Out = Usual;
  const char *P = At.Ptr;
  bool More = *P != '\n';
  for (const MacroParameter &Parameter : Parameters) {
    if (!More) {
      if (Parameter.IsRequired)
        return false;
      *Value++ = Parameter.Default;
      continue;
    }
    const char *Start = Out;
    P = copyUsualArgument(skipSpaces(P), Out, std::end(Usual));
    if (!P || Out == Start || Parameter.IsVariadic ||
        (AltMacro && (*Start == '%' || *Start == '<')))
      return false;
    *Value++ = StringRef(Start, Out - Start);
    More = *P == ',';
    P += More;
  }
  if (More)
    return false;
  At.Ptr = P;
  return true;
}

bool ArgumentScanner::scanCall(Cursor &At, StringRef Callee,
                               ArrayRef<StringRef> Names,
                               ArrayRef<MacroParameter> Parameters) {
  if (scanUsualCall(At, Parameters))
    return true;
  Text.clear();
  Spans.assign(Names.size(), Span());
  bool SeenKeyword = false;
  for (size_t Position = 0, More = !At.atEnd(); More;
       ++Position, More = nextArgument(At)) {
    if (Position == Names.size())
      return Input.error(
          At.token(),
          "too many arguments: macro " + quote(Callee) + " takes " +
              (Names.empty() ? "none"
                             : Twine(Names.size()) + " (" + join(Names, ", ") +
                                   "); put an argument that holds spaces or "
                                   "commas in double quotes"));
    size_t Index = Position;
    if (StringRef Keyword = scanKeyword(At); !Keyword.empty()) {
      SeenKeyword = true;
      Index = find(Names, Keyword) - Names.begin();
      if (Index == Names.size()) {
        NearestName Nearest(Keyword);
        for (StringRef Name : Names)
          Nearest.consider(Name);
        return Input.error(Keyword, "macro " + quote(Callee) +
                                        " has no parameter " + quote(Keyword) +
                                        Nearest.suggestion());
      }
    } else if (SeenKeyword) {
      return Input.expected(At, "NAME=VALUE, as the argument before it is");
    }

    bool IsVariadic = Parameters[Index].IsVariadic;
    Span Value;
    if (!scanValue(At, IsVariadic && Index == Position, IsVariadic, Value))
      return false;
    if (Value.IsGiven)
      Spans[Index] = Value;
  }

  publish();
  for (size_t I = 0; I < Names.size(); ++I) {
    if (Spans[I].IsGiven)
      continue;
    if (Parameters[I].IsRequired)
      return Input.error(Callee, "macro " + quote(Callee) +
                                     " needs a value for " + quote(Names[I]));
    Values[I] = Parameters[I].Default;
  }
  return true;
}

bool ArgumentScanner::scanList(Cursor &At) {
  Text.clear();
  Spans.clear();
  At.peek();
  do {
    if (!scanValue(At, false, false, Spans.emplace_back()))
      return false;
  } while (nextArgument(At));
  while (!Spans.empty() && !Spans.back().IsGiven)
    Spans.pop_back();
  publish();
  return true;
}

bool ArgumentScanner::scanDefault(Cursor &At, bool KeepQuotes) {
  Text.clear();
  Spans.assign(1, Span());
  At.peek();
  if (!scanWords(At, KeepQuotes, Spans[0]))
    return false;
  publish();
  return true;
}

} // namespace dotasm::assembler
