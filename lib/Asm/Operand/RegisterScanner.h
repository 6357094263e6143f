// Registers in every spelling: by number, by name, sliced and listed.

#ifndef DOTASM_ASM_REGISTERSCANNER_H
#define DOTASM_ASM_REGISTERSCANNER_H

#include "Operand/PieceScanner.h"

namespace dotasm::assembler {

class RegisterScanner : PieceScanner {
public:
  explicit RegisterScanner(const PieceScanner &From) : PieceScanner(From) {}

  Outcome scanRegister(isa::WrittenOperand &W);
  Outcome scanNumberedRegister(isa::WrittenOperand &W);
  /// `[v4, v9, v[0:1]]`: an image's address, whose elements go into S.
  bool scanAddressList(isa::Statement &S, isa::WrittenOperand &W);

private:
  Outcome scanNamedRegister(isa::WrittenOperand &W);
  bool scanRegisterList(isa::WrittenOperand &W);
  bool scanIndices(int64_t &Low, int64_t &High);
  bool scanSlices(const char *Start, isa::WrittenOperand &W);
  void countRegisters(isa::RegRange Regs);
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_REGISTERSCANNER_H
