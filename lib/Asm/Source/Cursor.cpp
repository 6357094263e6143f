#include "Source/Cursor.h"

#include "llvm/ADT/StringExtras.h"

#include <cstring>

using namespace llvm;

namespace dotasm::assembler {

static bool isLineEnd(char C) { return C == '\n' || C == '\0'; }

/// A string that is not closed ends with its line.
static const char *endOfString(const char *P) {
  for (++P; *P != '"'; ++P) {
    if (*P == '\\')
      ++P;
    if (isLineEnd(*P))
      return P;
  }
  return P + 1;
}

/// LLVM takes one character and one more, whether or not that is the quote.
static const char *endOfCharacter(const char *P) {
  int Length = P[1] == '\\' ? 4 : 3;
  for (; Length && !isLineEnd(*P); --Length)
    ++P;
  return P;
}

/// A comment that is not closed ends with the text.
static const char *endOfBlockComment(const char *P) {
  const char *Close = std::strstr(P + 2, "*/");
  return Close ? Close + 2 : P + std::strlen(P);
}

Token Token::at(const char *Start) {
  const char *P = Start;
  auto UpTo = [&](Kind K, const char *End) {
    return Token{K, StringRef(Start, End - Start)};
  };
  if (isNameStart(*P) || isDigit(*P)) {
    do
      ++P;
    while (isNameChar(*P) || *P == '@');
    if (*Start == '.' && P == Start + 1)
      return UpTo(Operator, P);
    return UpTo(isDigit(*Start) ? Number : Name, P);
  }

  switch (*P) {
  case '\0':
  case '\n':
  case ';':
    return UpTo(End, P);
  case ' ':
  case '\t':
    return UpTo(Space, skipSpaces(P));
  case '"':
    return UpTo(String, endOfString(P));
  case '\'':
    return UpTo(Number, endOfCharacter(P));
  case '/':
    if (P[1] == '*')
      return UpTo(Comment, endOfBlockComment(P));
    return P[1] == '/' ? UpTo(End, P) : UpTo(Operator, P + 1);
  case '-':
    return P[1] == '>' ? UpTo(Other, P + 2) : UpTo(Operator, P + 1);
  case '+':
  case '~':
  case '*':
  case '^':
    return UpTo(Operator, P + 1);
  case '|':
  case '&':
    return UpTo(Operator, P + 1 + (P[1] == *P));
  case '=':
  case '!':
    return UpTo(Operator, P + 1 + (P[1] == '='));
  case '<':
  case '>':
    return UpTo(Operator, P + 1 + (P[1] == '=' || P[1] == *P || P[1] == '>'));
  default:
    // Keep a UTF-8 sequence whole, so that a message can quote it.
    for (++P; uint8_t(*Start) >= 0xc0 && (*P & 0xc0) == 0x80;)
      ++P;
    return UpTo(Other, P);
  }
}

void Cursor::skipBlockComments() {
  while (*Ptr == '/' && Ptr[1] == '*') {
    const char *Close = std::strstr(Ptr + 2, "*/");
    if (!Close)
      return;
    Ptr = skipSpaces(Close + 2);
  }
}

StringRef Cursor::name() {
  char First = peek();
  const char *Start = Ptr;
  if (First == '"') {
    StringRef Quoted = Token::at(Start).Text;
    if (Quoted.size() < 3 || Quoted.back() != '"')
      return {Start, 0};
    Ptr = Quoted.end();
    return Quoted.drop_front().drop_back();
  }
  if ((First != '$' && First != '@') || !isAlnum(Ptr[1]))
    return identifier();
  Ptr = skipNameChars(Ptr + 1);
  return {Start, size_t(Ptr - Start)};
}

StringRef Cursor::token() {
  peek();
  return Token::at(Ptr).Text;
}

StringRef Cursor::rest() {
  peek();
  const char *Start = Ptr;
  Ptr += std::strcspn(Ptr, "\n;/\"'");
  while (!isStatementEnd(Ptr)) {
    if (*Ptr == '"' || *Ptr == '\'' || (*Ptr == '/' && Ptr[1] == '*'))
      Ptr = Token::at(Ptr).Text.end();
    else
      ++Ptr;
  }
  return {Start, size_t(Ptr - Start)};
}

void Cursor::skipToNextLine() {
  if (!isStatementEnd(Ptr))
    rest();
  if (*Ptr == '\n')
    ++Ptr;
  else
    skipLineComment();
}

void Cursor::skipLineComment() {
  const char *Break = std::strchr(Ptr, '\n');
  Ptr = Break ? Break + 1 : Ptr + std::strlen(Ptr);
}

} // namespace dotasm::assembler
