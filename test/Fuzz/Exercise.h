// Takes a code object through everything that reads one.

#ifndef DOTASM_TEST_FUZZ_EXERCISE_H
#define DOTASM_TEST_FUZZ_EXERCISE_H

#include "dotasm/Asm/Assembler.h"

namespace dotasm::fuzz {

/// Reads no files, and has limits that keep one input quick.
assembler::Options quickAssembly();

/// Byte 0 is the first processor, and odd bytes are wave64.
isa::Target targetOf(uint8_t Byte);

std::string printed(llvm::ArrayRef<Diagnostic> Diagnostics);

/// A code object whose kernel takes one buffer, points some registers at it and
/// runs Body. Choice is as for targetOf(); from 128 on there are few VGPRs.
std::vector<uint8_t> kernelWith(uint8_t Choice, llvm::ArrayRef<uint8_t> Body);

/// As `dotasm check -Weverything --report` and `dotasm run --trace`.
void checkAndRun(llvm::ArrayRef<uint8_t> File,
                 const std::shared_ptr<const SourceMap> &Map = nullptr);

} // namespace dotasm::fuzz

#endif // DOTASM_TEST_FUZZ_EXERCISE_H
