#include "Commands.h"

#include "dotasm/Support/Failures.h"

using namespace dotasm;

int main(int Argc, char **Argv) {
  dotasm::throwOnLLVMFailures();
  const cli::Subcommand Subcommands[] = {
      {"run", "Multiply matrices from files, or verify seeded ones",
       gemm::createRunCommand},
      {"select", "Show which kernel a problem gets, and why",
       gemm::createSelectCommand},
      {"tuning", "Print the tuning rows in force", gemm::createTuningCommand},
      {"tune", "Time or model the kernels and write a tuning file",
       gemm::createTuneCommand},
      {"list", "List the kernels and processors", gemm::createListCommand},
      {"extract", "Write a kernel's code object", gemm::createExtractCommand},
      {"bench", "Count the instructions of each kernel's main loop",
       gemm::createBenchCommand},
  };
  return cli::runTool({"dotasm-gemm",
                       "Runs, inspects and tunes dotasm's GEMM library",
                       Subcommands},
                      Argc, Argv);
}
