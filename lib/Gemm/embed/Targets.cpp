// dotasm-gemm-targets STEM [FEATURE...] writes the assembler's flags for all
// the processors that have those features, and lack any that has "no-" before
// it. The oldest runtimes load only version 4 and generic targets need version
// 6, so there are two files: STEM.v4.rsp and STEM.v6.rsp.

#include "dotasm/IO/Files.h"
#include "dotasm/ISA/Target.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace dotasm;

int main(int Argc, char **Argv) {
  isa::FeatureSet Needed = 0, Barred = 0;
  for (StringRef Name : ArrayRef(Argv, Argc).drop_front(2)) {
    isa::FeatureSet &Into = Name.consume_front("no-") ? Barred : Needed;
    std::optional<isa::Feature> Found = isa::findFeature(Name);
    if (!Found) {
      errs() << "td/Features.td has no feature '" << Name << "'\n";
      return 1;
    }
    Into |= isa::featuresOf({*Found});
  }
  for (bool IsGeneric : {false, true}) {
    std::string Version = IsGeneric ? "6" : "4";
    std::string Flags = "-mcode-object-version=" + Version + "\n";
    for (const isa::Processor &Cpu : isa::processors())
      if (Cpu.isGeneric() == IsGeneric &&
          (Cpu.Features & (Needed | Barred)) == Needed)
        Flags += "--offload-arch=" + Cpu.Name.str() + "\n";
    if (io::Failure Why =
            io::writeFile(Argv[1] + (".v" + Version + ".rsp"), Flags)) {
      errs() << *Why << '\n';
      return 1;
    }
  }
}
