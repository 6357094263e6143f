#ifndef DOTASM_TEST_UNIT_EMU_KERNELS_H
#define DOTASM_TEST_UNIT_EMU_KERNELS_H

#include "dotasm/Asm/Assembler.h"
#include "dotasm/CodeObject/CodeObject.h"

namespace dotasm::emu {

/// The code object of a kernel block with this body.
struct Assembled {
  Assembled(llvm::StringRef Cpu, bool Wave64, const std::string &Body)
      : Bytes(assembler::assemble(
                  ".include \"dotasm.inc\"\n.kernel k\n" + Body +
                      "\ns_endpgm\n.end_kernel\n",
                  "k.s",
                  {.Target = llvm::cantFail(isa::Target::parse(Cpu)),
                   .Wave64 = Wave64})
                  .Bytes),
        Object(llvm::cantFail(codeobject::CodeObject::read(Bytes))) {}

  const codeobject::Kernel &kernel() const { return Object.Kernels.front(); }

  std::vector<uint8_t> Bytes;
  codeobject::CodeObject Object;
};

} // namespace dotasm::emu

#endif // DOTASM_TEST_UNIT_EMU_KERNELS_H
