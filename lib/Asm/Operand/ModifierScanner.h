// The modifiers that follow the operands.

#ifndef DOTASM_ASM_MODIFIERSCANNER_H
#define DOTASM_ASM_MODIFIERSCANNER_H

#include "Operand/OperandKeywords.h"
#include "Operand/PieceScanner.h"
#include "Operand/WrittenStatement.h"

namespace dotasm::assembler {

class ModifierScanner : PieceScanner {
public:
  ModifierScanner(const PieceScanner &From, WrittenStatement &S)
      : PieceScanner(From), S(S) {}

  /// Adds the next modifier to the statement.
  Outcome scanModifier();
  /// For a statement with a temporal hint, once all its modifiers are there.
  bool checkBypass();

private:
  bool scanModifierValue(const Keyword &K, int64_t &Value, unsigned &Length);
  bool scanList(int64_t &Value, unsigned &Length, unsigned ElementWidth,
                unsigned MinLength, unsigned MaxLength);
  bool scanOutputScale(const Keyword &K, int64_t &Value);
  bool scanDppPattern(const Keyword &K, int64_t &Value);
  bool scanDimension(int64_t &Value);
  bool scanTemporalHint(int64_t &Value);
  bool scanBufferFormat(int64_t &Value);

  WrittenStatement &S;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_MODIFIERSCANNER_H
