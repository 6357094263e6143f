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

/// Whether P is at a number such as `1u` or `0b1`.
[[gnu::always_inline]] static inline bool hasNumberSuffix(const char *P) {
  if (!isDigit(*P))
    return false;
  while (isDigit(*++P))
    ;
  return isAlpha(*P) && *P != 'x';
}

/// The end of an argument such as `base+(i*4)` that a comma or a line break
/// follows at once, as most do. Null for any other.
[[gnu::always_inline]] static inline const char *
endOfSimpleArgument(const char *P) {
  for (int Parentheses = 0;; ++P) {
    if (hasNumberSuffix(P))
      return nullptr;
    P = skipNameChars(P);
    switch (*P) {
    case '(':
    case ')':
      Parentheses += *P == '(' ? 1 : -1;
      if (Parentheses < 0)
        return nullptr;
      break;
    case '+':
    case '-':
    case '*':
    case '%':
    case '[':
    case ':':
    case ']':
      break;
    default:
      return (*P == ',' || *P == '\n') && !Parentheses ? P : nullptr;
    }
  }
}

/// Whether an operator that any spaces around it do not part from its words
/// starts at P. The rare ones are left out.
static bool isUsualOperator(const char *P) {
  switch (*P) {
  case '/':
    return P[1] != '/' && P[1] != '*';
  case '-':
    return P[1] != '>';
  case '+':
  case '*':
  case '&':
  case '|':
  case '<':
  case '>':
    return true;
  default:
    return false;
  }
}

/// A short cut for an argument such as `base + (i * 4)`, which it adds to Text.
/// It returns the argument's end, or null and adds nothing for an unusual one.
static const char *appendUsualArgument(SmallVectorImpl<char> &Text,
                                       const char *P) {
  char Copy[128], *Out = Copy;
  const char *Full = std::end(Copy);
  for (int Parentheses = 0; Out != Full;) {
    if (isAlnum(*P) || *P == '_') {
      if (hasNumberSuffix(P))
        return nullptr;
      do
        *Out++ = *P++;
      while (isNameChar(*P) && Out != Full);
    } else if (isUsualOperator(P)) {
      *Out++ = *P++;
      P = Parentheses ? P : skipSpaces(P);
    } else if (*P == '(' || (*P == ')' && Parentheses)) {
      Parentheses += *P == '(' ? 1 : -1;
      *Out++ = *P++;
    } else if (*P == '%' || *P == '[' || *P == ':' || *P == ']' ||
               (Parentheses && (*P == ' ' || *P == ','))) {
      *Out++ = *P++;
    } else if (Parentheses) {
      return nullptr;
    } else if (P = skipSpaces(P); !isUsualOperator(P)) {
      if (*P != ',' && *P != '\n' && *P != ';' && (*P != '/' || P[1] != '/'))
        return nullptr;
      Text.append(Copy, Out);
      return P;
    }
  }
  return nullptr;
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
  if (const char *End = appendUsualArgument(Text, At.Ptr)) {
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

/// A short cut for a call of simple arguments in order, with commas between
/// them. Consumes nothing of any other.
bool ArgumentScanner::scanSimpleCall(Cursor &At,
                                     ArrayRef<MacroParameter> Parameters) {
  Values.resize_for_overwrite(Parameters.size());
  StringRef *Value = Values.data();
  const char *P = At.Ptr;
  bool More = *P != '\n';
  for (const MacroParameter &Parameter : Parameters) {
    if (!More) {
      if (Parameter.IsRequired)
        return false;
      *Value++ = Parameter.Default;
      continue;
    }
    const char *Start = skipSpaces(P);
    P = endOfSimpleArgument(Start);
    if (!P || P == Start || *Start == '%' || Parameter.IsVariadic)
      return false;
    *Value++ = StringRef(Start, P - Start);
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
  if (scanSimpleCall(At, Parameters))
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
