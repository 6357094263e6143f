// Code objects, relocatable objects and bundles, through dis, check and run.

#include "Exercise.h"
#include "Fuzz.h"

#include "dotasm/Disasm/Disassembler.h"

using namespace dotasm;

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  llvm::ArrayRef<uint8_t> File(Data, Size);
  if (auto Text = expectedToOptional(
          disasm::disassemble(File, {.ShowEncoding = Size % 2 != 0})))
    assembler::assemble(*Text, "again.s", fuzz::quickAssembly());
  fuzz::checkAndRun(File);
  return 0;
}
