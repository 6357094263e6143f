// Reads the pieces of a statement straight from the source text, by the rules
// of LLVM's lexer.

#ifndef DOTASM_ASM_CURSOR_H
#define DOTASM_ASM_CURSOR_H

#include "llvm/ADT/StringRef.h"

#include <array>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace dotasm::assembler {

/// Whether C may appear in a name after its first character.
inline bool isNameChar(char C) {
  static constexpr auto Table = [] {
    std::array<bool, 256> T{};
    for (int I = 0; I < 26; ++I)
      T['a' + I] = T['A' + I] = T['0' + I % 10] = true;
    T['_'] = T['.'] = T['$'] = T['?'] = true;
    return T;
  }();
  return Table[uint8_t(C)];
}

inline bool isNameStart(char C) {
  return uint8_t((C | 0x20) - 'a') < 26 || C == '_' || C == '.';
}

inline const char *skipNameChars(const char *P) {
  while (isNameChar(*P))
    ++P;
  return P;
}

/// How much of a text is looked at in one go. Names and indentation vary in
/// length, so a loop over their characters ends on a branch that is mostly
/// mispredicted.
inline constexpr size_t BlockSize = 16;

/// How many characters in a row, of the block at P, pass a test on vectors. A
/// host without the instruction for it gives 0.
template <typename Function>
[[gnu::always_inline]] inline unsigned
countInBlock([[maybe_unused]] const char *P, [[maybe_unused]] Function Test) {
#ifdef __SSE2__
  using Block [[gnu::vector_size(BlockSize)]] = uint8_t;
  Block Text;
  std::memcpy(&Text, P, sizeof Text);
  return __builtin_ctz(~unsigned(_mm_movemask_epi8(__m128i(Test(Text)))));
#else
  return 0;
#endif
}

[[gnu::always_inline]] inline const char *skipNameCharsInBlock(const char *P) {
  return skipNameChars(P + countInBlock(P, [](auto Text) {
                         return ((Text | 0x20) - 'a' < 26) | (Text - '0' < 10) |
                                (Text == '_') | (Text == '.');
                       }));
}

[[gnu::always_inline]] inline unsigned countSpacesInBlock(const char *P) {
  return countInBlock(P,
                      [](auto Text) { return (Text == ' ') | (Text == '\t'); });
}

/// Whether a line comment or the line's end is at P.
inline bool isStatementEnd(const char *P) {
  return *P == '\n' || *P == ';' || *P == '\0' || (*P == '/' && P[1] == '/');
}

inline const char *skipSpaces(const char *P) {
  while (*P == ' ' || *P == '\t')
    ++P;
  return P;
}

/// One token, cut as LLVM's lexer cuts it.
struct Token {
  enum Kind : uint8_t {
    End, ///< Empty, at a line comment, a line break or the NUL.
    Space,
    Comment, ///< `/* */`
    Name,
    Number,
    String,
    Operator, ///< One that joins the words around it into one macro argument.
    Other,
  };
  Kind Is;
  llvm::StringRef Text;

  static Token at(const char *Start);
};

/// A position in a SourceFile's kind of text. Reading skips the spaces and `/*
/// */` comments before what it reads, and never leaves the statement.
class Cursor {
public:
  explicit Cursor(const char *Start) : Ptr(Start) {}

  const char *Ptr;

  /// The next character, which is not consumed.
  char peek() {
    // The space, the tab and the slash all come before the digits.
    if (*Ptr >= '0')
      return *Ptr;
    Ptr = skipSpaces(Ptr);
    if (*Ptr == '/' && Ptr[1] == '*')
      skipBlockComments();
    return *Ptr;
  }

  bool consume(char C) {
    if (peek() != C)
      return false;
    ++Ptr;
    return true;
  }

  /// Whether only a line comment or the line's end is left.
  bool atEnd() {
    peek();
    return isStatementEnd(Ptr);
  }

  /// Whether the `:` of a label or the `=` of an assignment is next.
  bool startsDefinition() {
    char Next = peek();
    return Next == ':' || (Next == '=' && Ptr[1] != '=');
  }

  /// Consumes an identifier. Empty if none is next.
  llvm::StringRef identifier() {
    bool Found = isNameStart(peek());
    const char *Start = Ptr;
    if (Found)
      Ptr = skipNameChars(Start + 1);
    return {Start, size_t(Ptr - Start)};
  }

  /// Consumes a symbol's name: an identifier, perhaps after `$` or `@`, or a
  /// string, whose quotes are left out. Empty if none is next.
  llvm::StringRef name();

  /// The next token, which is not consumed: the thing to point an error at.
  /// Empty at the end of the statement.
  llvm::StringRef token();

  /// Consumes the rest of the statement, up to any line comment.
  llvm::StringRef rest();

  /// Moves past the end of the statement, its comment and its line break.
  void nextLine() {
    if (*Ptr == '\n')
      ++Ptr;
    else
      skipToNextLine();
  }

  /// The same for a line that is a comment from here on.
  void skipLineComment();

  /// The text from Start up to here, without trailing spaces.
  llvm::StringRef since(const char *Start) const {
    return llvm::StringRef(Start, Ptr - Start).rtrim(" \t");
  }

private:
  void skipBlockComments();
  void skipToNextLine();
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_CURSOR_H
