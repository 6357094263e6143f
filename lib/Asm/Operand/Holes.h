// The numbers in an instruction's text that a stencil leaves open. The scanners
// and the stencils read them with the same code, and so agree on them.

#ifndef DOTASM_ASM_HOLES_H
#define DOTASM_ASM_HOLES_H

#include "Expr/ExpressionParser.h"
#include "Operand/OperandKeywords.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

namespace dotasm::assembler {

struct Hole {
  enum Kinds : uint8_t {
    RegisterNumber, ///< The digits of `v12`.
    Operand,        ///< A plain number without a sign.
    // These are known integers, where a name can only be a symbol.
    Index, ///< Between a register's brackets.
    Value, ///< Of a modifier or a counter.
    /// A branch's target, which ends its statement and counts as 0.
    Label,
  };
  static constexpr unsigned MaxPerLine = 16;

  const char *Start, *End;
  int64_t Number;
  Kinds Kind;
};

/// Reads a short number, perhaps negative, that no operator follows: most
/// numbers, and much faster than an expression. Consumes nothing otherwise.
[[gnu::always_inline]] inline bool takePlainInteger(const char *&Start,
                                                    int64_t &Value) {
  bool IsNegative = *Start == '-';
  const char *P = Start + IsNegative;
  uint64_t Number;
  if (!llvm::isDigit(*P) || !takeShortNumber(P, Number))
    return false;
  const char *Next = skipSpaces(P);
  if (*Next != ',' && *Next != ']' && *Next != ':' && *Next != ')' &&
      !isStatementEnd(Next) && !isNameStart(*Next))
    return false;
  Start = P;
  Value = IsNegative ? -Number : Number;
  return true;
}

/// Reads the digit at P and up to two more, where four bytes can be read. It
/// has no branches, because the length of a register's number is unpredictable.
[[gnu::always_inline]] inline unsigned takeRegisterNumber(const char *&P) {
  uint32_t Digits = llvm::support::endian::read32le(P) ^ 0x30303030;
  // The top bit of each byte that is above 9, and of the fourth.
  uint32_t Others = ((Digits + 0x76767676) | Digits | 1U << 31) & 0x80808080;
  unsigned Length = unsigned(__builtin_ctz(Others)) / 8;
  P += Length;
  Digits <<= 32 - 8 * Length;
  uint32_t Pairs = (Digits * 10 + (Digits >> 8)) & 0x00ff00ff;
  return Pairs * (100 << 16 | 1) >> 16;
}

/// The symbol that an index began with when its hole was last read.
struct LastBase {
  NameKey<3> Name;
  const Meaning *Known = nullptr;
};

class HoleReader {
public:
  HoleReader(SymbolTable &Symbols, ExpressionParser &Expressions)
      : Symbols(Symbols), Expressions(Expressions) {}

  /// Consumes nothing if what is at P in Text is not of that kind.
  [[gnu::always_inline]] bool read(Hole::Kinds Kind,
                                   const InputStack::Frame &Text,
                                   const char *&P, int64_t &Number,
                                   LastBase &Last) const {
    bool StartsWithDigit = llvm::isDigit(*P);
    if (Kind == Hole::RegisterNumber) {
      if (!StartsWithDigit || !Text.hasBlockAt(P))
        return false;
      Number = takeRegisterNumber(P);
      return true;
    }
    if (Kind == Hole::Operand)
      return StartsWithDigit && takePlainInteger(P, Number);
    if (Kind == Hole::Label) {
      Number = 0;
      return takeLabel(Text, P);
    }
    if ((StartsWithDigit || *P == '-') && takePlainInteger(P, Number))
      return true;
    // In a kernel block, the checker wants to know which names a value used.
    if (Kind == Hole::Value && Symbols.hasNamedRegisters())
      return false;
    return (Kind == Hole::Index && !Text.IsLasting &&
            takeUsualIndex(Text, P, Number, Last)) ||
           Expressions.takeKnown(P, Number);
  }

  const llvm::MCExpr *referTo(llvm::StringRef Label) const {
    return Expressions.referToLabel(Label);
  }

  /// Adds how to get the Number that read() has found at P in a lasting text.
  void describe(Hole::Kinds Kind, const char *P, int64_t Number,
                Calculation &Steps) const {
    if ((Kind == Hole::Index || Kind == Hole::Value) &&
        !takePlainInteger(P, Number))
      Steps.append(Expressions.calculationAt(P));
    else
      Steps.push(nullptr, Number);
  }
  /// Once this holds, read() takes less.
  bool hasNamedRegisters() const { return Symbols.hasNamedRegisters(); }

private:
  /// Takes a name that can be nothing else.
  bool takeLabel(const InputStack::Frame &Text, const char *&P) const {
    llvm::StringRef Name(P, Text.skipName(P) - P);
    if (Name.size() < 2 || !isNameStart(*P) || !Cursor(Name.end()).atEnd() ||
        (llvm::isDigit(P[1]) && llvm::StringRef("vsVS.").contains(*P)) ||
        Name.starts_with_insensitive("ttmp") ||
        Name.drop_front().contains('.') || findKeyword(Name) ||
        Symbols.find(Name))
      return false;
    P = Name.end();
    return true;
  }

  static bool endsIndex(char C) { return C == ']' || C == ':'; }

  /// Reads the sign at P and a decimal number of up to three digits.
  [[gnu::always_inline]] static bool takeTerm(const InputStack::Frame &Text,
                                              const char *&P, uint64_t &Value) {
    if (!llvm::isDigit(P[1]) || (P[1] == '0' && llvm::isDigit(P[2])) ||
        !Text.hasBlockAt(P))
      return false;
    Value = takeRegisterNumber(++P);
    return true;
  }

  /// Returns the end of the name at P, or null if it has no meaning.
  [[gnu::always_inline]] const char *
  takeBase(const InputStack::Frame &Text, const char *P, LastBase &Last) const {
    if (size_t Size = Last.Name.size();
        Last.Name.isWhole() && Text.hasBlockAt(P + Size) &&
        NameKey<3>({P, Size}) == Last.Name && !isNameChar(P[Size]))
      return P + Size;
    if (!isNameStart(*P))
      return nullptr;
    llvm::StringRef Name(P, Text.skipName(P) - P);
    const Meaning *Known = Symbols.find(Name);
    if (!Known)
      return nullptr;
    Last = {NameKey<3>(Name), Known};
    return Name.end();
  }

  /// `name`, `name+3` and `name+1+2*8` need no expression parser.
  [[gnu::always_inline]] bool takeUsualIndex(const InputStack::Frame &Text,
                                             const char *&P, int64_t &Number,
                                             LastBase &Last) const {
    const char *End = takeBase(Text, P, Last);
    if (!End || !Last.Known->value())
      return false;
    constexpr unsigned MaxTerms = 8;
    uint64_t Sum = *Last.Known->value();
    for (unsigned Terms = 0; !endsIndex(*End); ++Terms) {
      uint64_t Term, Factor = 1;
      if (*End != '+' || Terms == MaxTerms || !takeTerm(Text, End, Term) ||
          (*End == '*' && !takeTerm(Text, End, Factor)))
        return false;
      Sum += Term * Factor;
    }
    Number = Sum;
    P = End;
    return true;
  }

  SymbolTable &Symbols;
  ExpressionParser &Expressions;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_HOLES_H
