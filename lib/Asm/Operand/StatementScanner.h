// Reads one mnemonic with its operands and modifiers into an isa::Statement.

#ifndef DOTASM_ASM_STATEMENTSCANNER_H
#define DOTASM_ASM_STATEMENTSCANNER_H

#include "Operand/PieceScanner.h"
#include "Operand/WrittenStatement.h"

namespace dotasm::assembler {

class StatementScanner : PieceScanner {
public:
  using PieceScanner::PieceScanner;

  /// Stops at the end of the statement or at `::`.
  bool scan(llvm::StringRef Mnemonic);

  /// Makes this the second half of a dual instruction.
  void follow(const StatementScanner &First) {
    OperandsBefore = First.S.NumOperands;
  }

  const WrittenStatement &statement() const { return S; }

private:
  bool scanMnemonic(llvm::StringRef Name);
  bool scanItem();

  uint8_t OperandsBefore = 0;
  WrittenStatement S;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_STATEMENTSCANNER_H
