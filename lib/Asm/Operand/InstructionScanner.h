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

  // These take the instruction that begins with Mnemonic into Result, which
  // must be fresh or from fill().

  /// Returns the end of the statement, or null if no stencil fits it. It has no
  /// effects, so a branch to a label needs complete().
  [[gnu::always_inline]] const char *fill(llvm::StringRef Mnemonic,
                                          const InputStack::Frame &Text,
                                          const isa::Target &Target,
                                          ScannedInstruction &Result) {
    return Banks.isAnySet() ? nullptr
                            : Known.fill(Mnemonic, Text, Target, Result);
  }
  /// The same in a lasting text; see Stencils::refill().
  [[gnu::always_inline]] bool refill(llvm::StringRef Mnemonic,
                                     const InputStack::Frame &Text,
                                     const isa::Target &Target,
                                     Stencils::Filling &Before,
                                     ScannedInstruction &Result) {
    return !Banks.isAnySet() &&
           Known.refill(Mnemonic, Text, Target, Before, Result);
  }
  /// Returns false after reporting an error.
  bool complete(ScannedInstruction &Filled) {
    return Filled.FixupText.empty() ||
           (Filled.FixupValue =
                Outside.Expressions.referToLabel(Filled.FixupText));
  }
  /// Moves to the end of the statement. Returns false after reporting an error,
  /// with the cursor at the mnemonic.
  [[gnu::noinline]] bool scan(llvm::StringRef Mnemonic, Cursor &At,
                              const isa::Target &Target,
                              ScannedInstruction &Result);

private:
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
