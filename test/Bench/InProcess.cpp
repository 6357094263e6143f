// bench-in-process FILE CPU prints the median seconds of one library call,
// which is what a JIT or a tuner pays for each kernel.

#include "dotasm/Asm/Assembler.h"

#include "llvm/Support/MemoryBuffer.h"

#include <algorithm>
#include <chrono>
#include <cstdio>

using namespace dotasm;

int main(int Argc, char **Argv) {
  if (Argc != 3)
    return 2;
  auto Source = llvm::MemoryBuffer::getFile(Argv[1]);
  assembler::Options Opts;
  Opts.Target = llvm::expectedToOptional(isa::Target::parse(Argv[2]));
  if (!Source || !Opts.Target)
    return 2;

  std::vector<std::chrono::duration<double>> Times(1001);
  for (auto &Time : Times) {
    auto Start = std::chrono::steady_clock::now();
    if (!assembler::assemble((*Source)->getBuffer(), Argv[1], Opts).succeeded())
      return 1;
    Time = std::chrono::steady_clock::now() - Start;
  }
  std::ranges::sort(Times);
  std::printf("%.6f\n", Times[Times.size() / 2].count());
}
