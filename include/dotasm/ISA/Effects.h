// The registers that an instruction reads and writes.

#ifndef DOTASM_ISA_EFFECTS_H
#define DOTASM_ISA_EFFECTS_H

#include "dotasm/ISA/Instruction.h"

namespace dotasm::isa {

struct RegisterUse {
  RegRange Regs;
  bool IsRead, IsWritten;
  /// What it is to its half of the instruction; null if it is implied.
  const OperandInfo *Info;
  /// LowHalf or HighHalf where no more than that is touched, allowing for
  /// op_sel, op_sel_hi and SDWA. A write of a half keeps the other one.
  Part Half;
  /// Its index among the operands in the text, or NoBit if it is not there.
  uint8_t Position;
};

/// Both halves of a dual instruction, implied SCC, VCC, EXEC and M0 included.
/// `null` and the read-only sources are left out; src_vccz and src_execz read
/// VCC and EXEC.
class Effects {
public:
  explicit Effects(const Instruction &I);

  const RegisterUse *begin() const { return Uses; }
  const RegisterUse *end() const { return Uses + Count; }

private:
  void addOperands(const Instruction &Half, unsigned &Position);
  void addAddress(const Instruction &I, const OperandInfo &Info, uint8_t At);
  void addImplied(const Instruction &I);

  RegisterUse Uses[16];
  unsigned Count = 0;
};

} // namespace dotasm::isa

#endif // DOTASM_ISA_EFFECTS_H
