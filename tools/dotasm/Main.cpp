#include "Commands.h"
#include "Heap.h"
#include "SmallObjects.h"

#include "dotasm/ISA/Target.h"
#include "dotasm/Support/Failures.h"

#include "llvm/Support/raw_ostream.h"

using namespace dotasm;

std::vector<std::string> cli::processorNames() {
  std::vector<std::string> Names;
  for (const isa::Processor &Cpu : isa::processors())
    Names.push_back(Cpu.Name.str());
  return Names;
}

/// A static glibc reads /proc as it starts, for a thirtieth of a short run, so
/// that a library which it loads could use $ORIGIN. The linker puts this in its
/// place, and -1 is its own answer where there is no /proc.
intptr_t unknownOrigin() asm("__wrap__dl_get_origin");
intptr_t unknownOrigin() { return -1; }

int main(int Argc, char **Argv) {
  cli::prepareHeap({Argv + 1, Argv + Argc});
  cli::reserveSmallObjects();
  const std::vector<cli::Subcommand> Subcommands = {
      {"asm", "Assemble source into a code object", cli::createAsmCommand},
      {"dis", "Disassemble a code object into source that builds it again",
       cli::createDisCommand},
      {"check", "Find missing waits, hazards and other faults in kernels",
       cli::createCheckCommand},
      {"run", "Run a kernel on the CPU", cli::createRunCommand},
      {"profile", "Model how long a launch takes, and where it stalls",
       cli::createProfileCommand},
      {"isa", "Show an instruction's syntax, bits and processors",
       cli::createIsaCommand},
  };
  throwOnLLVMFailures();
  int Status = cli::runTool(
      {"dotasm", "An assembler and instruction toolkit for AMD GPUs",
       Subcommands, "asm"},
      Argc, Argv);
  // Messages that stderr did not take cannot be reported, and LLVM would end
  // the program over them.
  llvm::errs().clear_error();
  return Status;
}
