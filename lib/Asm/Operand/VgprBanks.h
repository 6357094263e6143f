// The s_set_vgpr_msb that the text has last given, which supplies the upper
// bits of the VGPRs from v256 on.

#ifndef DOTASM_ASM_VGPRBANKS_H
#define DOTASM_ASM_VGPRBANKS_H

#include "Operand/ScanContext.h"
#include "Operand/ScannedInstruction.h"
#include "Operand/WrittenStatement.h"

namespace dotasm::assembler {

class VgprBanks {
public:
  bool isAnySet() const { return InForce; }

  /// Holds the registers of I's statements to the banks, and takes in what I
  /// does to those. Returns false after reporting an error.
  bool follow(const isa::Instruction &I, const WrittenStatement &First,
              const WrittenStatement *Second, ScannedInstruction &Scanned,
              ScanContext &Context);

private:
  uint8_t InForce = 0;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_VGPRBANKS_H
