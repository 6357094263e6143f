// From code objects to source that assembles into them again.

#ifndef DOTASM_DISASM_DISASSEMBLER_H
#define DOTASM_DISASM_DISASSEMBLER_H

#include "dotasm/ISA/Target.h"

#include <string>

namespace dotasm::disasm {

struct Options {
  /// Of a bundle, print only the object that runs on this processor.
  const isa::Processor *Cpu = nullptr;
  /// The wave size of an object that has no kernel to say it.
  bool Wave64 = false;
  /// End each instruction's line with a comment of its address and words.
  bool ShowEncoding = false;
};

/// File is a code object, a relocatable object or an offload bundle.
llvm::Expected<std::string> disassemble(llvm::ArrayRef<uint8_t> File,
                                        const Options &Opts = {});

/// Bare code as one instruction a line, with no labels. What is not an
/// instruction becomes `.long` or `.byte`.
std::string disassembleRaw(llvm::ArrayRef<uint8_t> Code,
                           const isa::Target &Target,
                           bool ShowEncoding = false);

} // namespace dotasm::disasm

#endif // DOTASM_DISASM_DISASSEMBLER_H
