// Assembly source. Its second and third bytes also choose the options, so that
// an input can start with a comment such as ";A0".

#include "Exercise.h"
#include "Fuzz.h"

#include "dotasm/Disasm/Disassembler.h"

#include "llvm/ADT/StringExtras.h"

using namespace dotasm;
using assembler::OutputKind;

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  llvm::StringRef Source = llvm::toStringRef({Data, Size});
  assembler::Options Opts = fuzz::quickAssembly();
  if (!Source.contains(".amdgcn_target"))
    Opts.Target = fuzz::targetOf(Size > 1 ? Data[1] - 'A' : 0);
  unsigned Mode = Size > 2 ? Data[2] : 0;
  Opts.Output = OutputKind(Mode % 4);
  Opts.DebugLines = Mode & 4;
  Opts.WantSourceMap = Opts.Output != OutputKind::Listing;

  assembler::Result Built = assembler::assemble(Source, "input.s", Opts);
  std::string Log = fuzz::printed(Built.Diagnostics);
  if (Opts.Output == OutputKind::Listing)
    return 0;
  if (!Built.succeeded()) {
    fuzz::require(Built.Bytes.empty(), "an error leaves no output", Log);
    return 0;
  }
  if (Opts.Output != OutputKind::Code)
    consumeError(disasm::disassemble(Built.Bytes).takeError());
  if (Built.Map)
    fuzz::checkAndRun(Built.loadable(), Built.Map);
  return 0;
}
