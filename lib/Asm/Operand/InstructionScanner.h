// Turns the text of one instruction into its words, reading straight from the
// source buffer: LLVM's lexer costs more than all the rest of the work.

#ifndef DOTASM_ASM_INSTRUCTIONSCANNER_H
#define DOTASM_ASM_INSTRUCTIONSCANNER_H

#include "Operand/RepeatedLines.h"
#include "Operand/ScanContext.h"
#include "Operand/VgprBanks.h"

namespace dotasm::assembler {

class InstructionScanner {
public:
  explicit InstructionScanner(const ScanContext::Surroundings &Outside)
      : Outside(Outside) {}

  /// Scans the instruction that begins with Mnemonic, in a text that ends at
  /// End, and leaves At at the end of the statement. Returns false after
  /// reporting an error, with At at the mnemonic.
  [[gnu::always_inline]] bool scan(llvm::StringRef Mnemonic, Cursor &At,
                                   const char *End, const isa::Target &Target,
                                   ScannedInstruction &Result) {
    At.Ptr = Mnemonic.data();
    const RepeatedLines::Entry *Known =
        Repeats.find({At.Ptr, size_t(End - At.Ptr)}, Target.Wave64);
    if (!Known || Banks.isAnySet())
      return scanText(Mnemonic, At, Target, Result);
    At.Ptr += Known->StatementLength;
    Result = Known->Scanned;
    return true;
  }

private:
  bool scanText(llvm::StringRef Mnemonic, Cursor &At, const isa::Target &Target,
                ScannedInstruction &Result);

  ScanContext::Surroundings Outside;
  RepeatedLines Repeats;
  VgprBanks Banks;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_INSTRUCTIONSCANNER_H
