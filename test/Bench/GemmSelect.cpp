// bench-gemm-select PROCESSOR ROWS prints the nanoseconds that the GEMM library
// takes to select a kernel, and those of a whole call on a device that does
// nothing. With ROWS above 0, an overlay of that many sizes decides.

#include "dotasm/Gemm/Gemm.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <random>

using namespace dotasm::gemm;

namespace {

class IdleDevice final : public Device {
public:
  explicit IdleDevice(const Processor &Cpu) : Info{&Cpu} {}
  const DeviceInfo &info() const override { return Info; }
  Result<void *> allocate(size_t) override { return nullptr; }
  void release(void *) override {}
  Status upload(void *, const void *, size_t) override { return {}; }
  Status download(void *, const void *, size_t) override { return {}; }
  Status launch(const Launch &) override { return {}; }
  Status synchronize(void *) override { return {}; }

private:
  DeviceInfo Info;
};

/// From 1 to 16384, so that every kind of kernel has its turn.
int64_t extent(std::mt19937 &Random) {
  return int64_t(std::exp2(std::uniform_real_distribution(0.0, 14.0)(Random)));
}

TuningTable overlay(int Rows, std::mt19937 &Random) {
  TuningTable Table;
  for (Type T : AllTypes)
    for (const Kernel &Code : Kernels)
      if (Code.Elements == T && Code.multiplies() &&
          Code.Kind != KernelKind::Direct) {
        for (int I = 0; I < Rows; ++I)
          Table.push_back({"default", T, std::nullopt, extent(Random),
                           extent(Random), extent(Random), &Code});
        break;
      }
  return Table;
}

std::vector<Problem> problems(const Processor &Cpu, std::mt19937 &Random) {
  std::vector<Problem> All;
  while (All.size() < 2000) {
    Type T = AllTypes[Random() % std::size(AllTypes)];
    Problem P = {T,
                 extent(Random),
                 extent(Random),
                 extent(Random),
                 AllTrans[Random() % 4],
                 Layout(Random() % 2)};
    if (isQuantised(T))
      P = {T, P.M, P.N, (P.K + 255) / 256 * 256, Trans::NT};
    if (checkSupport(T, Cpu).ok())
      All.push_back(P);
  }
  return All;
}

/// The median of many rounds, in CPU time. Succeeds says whether the library
/// did its work.
template <class Function>
double nanoseconds(const std::vector<Problem> &All, const Function &Succeeds) {
  std::vector<double> Rounds(51);
  for (double &Each : Rounds) {
    std::clock_t Start = std::clock();
    if (!std::ranges::all_of(All, Succeeds))
      std::exit(1);
    Each = 1e9 * double(std::clock() - Start) / CLOCKS_PER_SEC;
  }
  std::ranges::sort(Rounds);
  return Rounds[Rounds.size() / 2] / All.size();
}

} // namespace

int main(int Argc, char **Argv) {
  Result<const Processor *> Cpu = findProcessor(Argc == 3 ? Argv[1] : "");
  if (!Cpu.ok()) {
    std::fputs("usage: bench-gemm-select PROCESSOR ROWS\n", stderr);
    return 2;
  }
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  Context Ctx(std::make_shared<IdleDevice>(**Cpu),
              overlay(std::stoi(Argv[2]), Random));
  std::vector<Problem> All = problems(**Cpu, Random);

  alignas(16) char Memory[4][16];
  Operands Args = {{Memory[0]}, {Memory[1]}, {Memory[2]}};
  Options Opts = {.Workspace = Memory[3], .WorkspaceBytes = SIZE_MAX};
  auto Select = [&](const Problem &P) { return Ctx.selector().select(P).ok(); };
  auto Call = [&](const Problem &P) { return Ctx.gemm(P, Args, Opts).ok(); };
  std::printf("%.0f %.0f\n", nanoseconds(All, Select), nanoseconds(All, Call));
  return 0;
}
