// A byte that chooses the target, then instruction words. They must survive
// `dis` and `asm`, and are then checked and run as the body of a kernel.

#include "Exercise.h"
#include "Fuzz.h"

#include "dotasm/Disasm/Disassembler.h"

using namespace dotasm;

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  if (!Size)
    return 0;
  llvm::ArrayRef<uint8_t> Words(Data + 1, Size - 1);
  assembler::Options Opts = fuzz::quickAssembly();
  Opts.Target = fuzz::targetOf(Data[0]);
  Opts.Output = assembler::OutputKind::Code;
  std::string Text = disasm::disassembleRaw(Words, *Opts.Target);
  assembler::Result Code = assembler::assemble(Text, "words.s", Opts);
  fuzz::require(Code.succeeded() && Words.equals(Code.Bytes),
                "the disassembly gives the same words",
                Opts.Target->id() + "\n" + Text +
                    fuzz::printed(Code.Diagnostics));
  fuzz::checkAndRun(fuzz::kernelWith(Data[0], Words));
  return 0;
}
