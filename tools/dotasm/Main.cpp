#include "Commands.h"

#include "dotasm/ISA/Target.h"

using namespace dotasm;

std::vector<std::string> cli::processorNames() {
  std::vector<std::string> Names;
  for (const isa::Processor &Cpu : isa::processors())
    Names.push_back(Cpu.Name.str());
  return Names;
}

int main(int Argc, char **Argv) {
  const std::vector<cli::Subcommand> Subcommands = {
#if __has_include("AsmCommand.cpp")
      {"asm", "Assemble source into a code object", cli::createAsmCommand},
#endif
#if __has_include("DisCommand.cpp")
      {"dis", "Disassemble a code object into source that builds it again",
       cli::createDisCommand},
#endif
#if __has_include("CheckCommand.cpp")
      {"check", "Find missing waits, hazards and other faults in kernels",
       cli::createCheckCommand},
#endif
#if __has_include("RunCommand.cpp")
      {"run", "Run a kernel on the CPU", cli::createRunCommand},
#endif
#if __has_include("IsaCommand.cpp")
      {"isa", "Show an instruction's syntax, bits and processors",
       cli::createIsaCommand},
#endif
  };
  return cli::runTool({"dotasm",
                       "An assembler and instruction toolkit for AMD GPUs",
                       Subcommands, "asm"},
                      Argc, Argv);
}
