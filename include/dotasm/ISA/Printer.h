// Instructions as text, in LLVM's spelling.

#ifndef DOTASM_ISA_PRINTER_H
#define DOTASM_ISA_PRINTER_H

#include "dotasm/ISA/Instruction.h"

namespace dotasm::isa {

/// Text to print instead of a number, where not empty.
struct Substitutes {
  llvm::StringRef BranchTarget;
  llvm::StringRef Literal;
};

/// Appends the instruction to Out, with no indentation or line break.
void print(std::string &Out, const Instruction &I, const Target &T,
           const Substitutes &Names = {});

std::string toString(const Instruction &I, const Target &T);

} // namespace dotasm::isa

#endif // DOTASM_ISA_PRINTER_H
