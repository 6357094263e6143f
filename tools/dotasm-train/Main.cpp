// dotasm-train SOURCE... assembles, checks and disassembles each source as
// people do, so that an instrumented build leaves a profile. The benchmarks'
// inputs are no part of this.

#include "dotasm/Asm/Assembler.h"
#include "dotasm/Check/Checker.h"
#include "dotasm/Disasm/Disassembler.h"

#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace dotasm;

static void checkResult(const assembler::Result &Built,
                        const ExitOnError &OrExit) {
  for (const Diagnostic &D : Built.Diagnostics)
    print(errs(), D);
  OrExit(check::checkFile(Built.Bytes, {.Map = Built.Map.get()}));
}

int main(int Argc, char **Argv) {
  ExitOnError OrExit("dotasm-train: ");
  for (StringRef Path : ArrayRef(Argv + 1, Argc - 1))
    for (StringRef Cpu : {"gfx1030", "gfx1100", "gfx1201"}) {
      assembler::Options Opts = {.Target = cantFail(isa::Target::parse(Cpu)),
                                 .WantSourceMap = true};
      // Code that is not written for GFX12 needs its cures.
      if (Opts.Target->has(isa::Feature::SgprReadHazard)) {
        Opts.Auto.apply("all");
        Opts.Symbols.emplace_back("leaves_waits_out", 1);
      }
      assembler::Result Built = assembler::assembleFile(Path, Opts);
      checkResult(Built, OrExit);

      // The disassembly is like what a compiler or a generator writes.
      std::string Flat = OrExit(disasm::disassemble(Built.Bytes));
      checkResult(assembler::assemble(Flat, Path, {.WantSourceMap = true}),
                  OrExit);
    }
}
