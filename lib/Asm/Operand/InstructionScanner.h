// Turns the text of one instruction into its words, reading straight from the
// source buffer: LLVM's lexer costs more than all the rest of the work.

#ifndef DOTASM_ASM_INSTRUCTIONSCANNER_H
#define DOTASM_ASM_INSTRUCTIONSCANNER_H

#include "Operand/ScanContext.h"
#include "Operand/Stencils.h"
#include "Operand/VgprBanks.h"

namespace dotasm::assembler {

class InstructionScanner {
public:
  explicit InstructionScanner(const ScanContext::Surroundings &Outside)
      : Outside(Outside), Known({Outside.Symbols, Outside.Expressions}) {}

  /// Scans the instruction that begins with Mnemonic in Text into Result, which
  /// must be fresh, and moves to the end of the statement. Returns false after
  /// reporting an error, with the cursor at the mnemonic.
  [[gnu::always_inline]] bool scan(llvm::StringRef Mnemonic,
                                   InputStack::Frame &Text,
                                   const isa::Target &Target,
                                   ScannedInstruction &Result) {
    const char *End =
        Banks.isAnySet() ? nullptr : Known.fill(Mnemonic, Text, Target, Result);
    if (!End)
      return scanText(Mnemonic, Text.At, Target, Result);
    Text.At.Ptr = End;
    return true;
  }

private:
  [[gnu::noinline]] bool scanText(llvm::StringRef Mnemonic, Cursor &At,
                                  const isa::Target &Target,
                                  ScannedInstruction &Result);
  bool finish(const WrittenStatement &First, const WrittenStatement *Second,
              const char *End, const isa::Target &Target, ScanContext &Context,
              ScannedInstruction &Result);
  bool scanHalves(llvm::StringRef Mnemonic, Cursor &C,
                  const isa::Target &Target, ScannedInstruction &Result);

  ScanContext::Surroundings Outside;
  Stencils Known;
  VgprBanks Banks;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_INSTRUCTIONSCANNER_H
