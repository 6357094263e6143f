// The ways to write a number in an expression.

#ifndef DOTASM_ASM_NUMBERSCANNER_H
#define DOTASM_ASM_NUMBERSCANNER_H

#include "Expr/ExprValue.h"
#include "Source/InputStack.h"

#include "llvm/ADT/StringExtras.h"

namespace dotasm::assembler {

/// LLVM reads a number in quadratic time, and no double needs more digits.
constexpr size_t MaxNumberLength = 1100;

/// Whether a number was written as in `1b` or `1f`.
enum class LabelReference : uint8_t { None, Backward, Forward };

/// Functions that return bool return false after reporting an error.
class NumberScanner {
public:
  NumberScanner(InputStack &Input, Budget &Work) : Input(Input), Work(Work) {}

  /// Reads what starts with a digit. Sets Label only for a label's number.
  bool scanNumber(Cursor &At, ExprValue &Value, LabelReference &Label);
  bool scanFloat(Cursor &At, ExprValue &Value);
  bool scanCharacter(Cursor &At, ExprValue &Value);

private:
  InputStack &Input;
  Budget &Work;
};

/// Reads the number whose first digit is at Start, if it cannot overflow and
/// has nothing joined to it.
[[gnu::always_inline]] inline bool takeShortNumber(const char *&Start,
                                                   uint64_t &Value) {
  constexpr int SafeLength = 18;
  const char *P = Start;
  Value = *P++ - '0';
  if (Value)
    for (; llvm::isDigit(*P); ++P)
      Value = Value * 10 + (*P - '0');
  else if (*P == 'x' && llvm::isHexDigit(P[1]))
    for (++P; llvm::isHexDigit(*P); ++P)
      Value = Value * 16 + llvm::hexDigitValue(*P);
  else if (*P == 'b' && llvm::hexDigitValue(P[1]) < 2)
    for (++P; llvm::hexDigitValue(*P) < 2; ++P)
      Value = Value * 2 + (*P - '0');
  if (isNameChar(*P) || P - Start > SafeLength)
    return false;
  Start = P;
  return true;
}

} // namespace dotasm::assembler

#endif // DOTASM_ASM_NUMBERSCANNER_H
