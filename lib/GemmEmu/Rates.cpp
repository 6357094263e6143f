// Timing one workgroup of a kernel, alone and among others.

#include "TimedDevice.h"

#include "Runtime/Plan.h"

#include "dotasm/GemmEmu/Timing.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace dotasm::gemm {
namespace {

/// The workgroups of a large tile make one product, and share its operands as
/// they would in any. Other kernels' are all given the same tile. Either way
/// the bandwidth of memory stays out of the rates, and so all write the same C.
class Probe {
public:
  Probe(TimedDevice &On, const Kernel &Code, Trans Ops, uint64_t Memory)
      : On(On), Code(Code), Ops(Ops), Memory(Memory) {}

  static constexpr size_t MatrixBytes = 32 << 20;

  /// The cycles for each of a WGP's workgroups. With none, there is one in all.
  Result<Pace> pace(int64_t GroupsPerWgp) {
    // The tiny kernel meets only a few elements of k, and stops within a pass.
    double Few = Code.Products > 1 ? 8 / double(passElements(Code)) : 2;
    int64_t Groups = std::max<int64_t>(GroupsPerWgp * On.info().Cpu->Wgps, 1);
    if (hasLargeTile()) // Its first passes are not like the rest.
      Few = 4;
    if (Code.IsPaired) // A pair starts in step, and takes a while to part.
      Few = 12;
    double More = 3 * Few;
    bool HasPasses = Code.Kind != KernelKind::Pack;
    Result<double> Short = cycles(Groups, HasPasses ? Few : 1);
    if (!Short.ok())
      return Short.status();
    Result<double> Long = HasPasses ? cycles(Groups, More) : Short;
    if (!Long.ok())
      return Long.status();
    auto Share = double(std::max<int64_t>(GroupsPerWgp, 1));
    double Pass = std::max(*Long - *Short, 0.0) / (More - Few);
    return Pace{std::llround(std::max(*Short - Few * Pass, 0.0) / Share),
                std::llround(Pass / Share)};
  }

private:
  bool hasLargeTile() const {
    return Code.Kind == KernelKind::Blocked &&
           Code.TileM * Code.TileN >= 128 * 64;
  }

  OperandArguments operand(uint64_t Address, int64_t Rows, int64_t Depth,
                           bool IsAlong) const {
    unsigned Bits = elementBits(Code.Elements);
    uint64_t Near = (Bits + 7) / 8;
    // The lanes of the tiny kernel read the matrices of several products.
    uint64_t BatchBytes = Code.Products > 1 ? Rows * Depth * Bits / 8 : 0;
    return {Address, BatchBytes, IsAlong ? Depth * Near : Near,
            IsAlong ? Near : Rows * Near};
  }

  Result<double> cycles(int64_t Groups, double Passes) {
    KernelArguments Args = {};
    Args.M = Code.TileM;
    Args.N = Code.TileN;
    Args.K = std::llround(Passes * double(passElements(Code)));
    Args.Batch = Groups * Code.Products;
    if (Groups > 1 && hasLargeTile()) {
      int64_t Down = std::gcd(Groups, 8);
      Args.M *= Down;
      Args.N *= Groups / Down;
      Args.Batch = 1;
    }
    Args.ColumnBytes = resultBytes(Code.Elements);
    Args.C = {Memory + 2 * MatrixBytes, 0,
              Groups > 1 && hasLargeTile() ? 0 : Args.N * Args.ColumnBytes};
    Args.A = operand(Memory, Args.M, Args.K, !transposesA(Ops));
    Args.B = operand(Memory + MatrixBytes, Args.N, Args.K, transposesB(Ops));
    if (Block Unit = blockOfB(Code.Elements); Unit.Length > 1)
      Args.B.RowStep = Args.K / Unit.Length * Unit.Bits / 8;
    if (Code.Kind == KernelKind::Pack)
      Args.C.RowBytes = PassBytes;
    if (Code.Kind == KernelKind::Reduce) {
      Args.K = std::llround(Passes) * Code.Pass / 4;
      Args.A = {Memory, 0, Args.C.RowBytes, Args.M * Args.C.RowBytes};
    }
    Result<PlannedLaunch> Next = PlannedLaunch::make(Code, Args);
    if (!Next.ok())
      return Next.status();
    if (Status Bad = On.launch(
            {&Code, Next->Grid, std::as_bytes(std::span(&Next->Arguments, 1))});
        !Bad.ok())
      return Bad;
    return std::exchange(On.Launches, {}).back().Time.Cycles;
  }

  TimedDevice &On;
  const Kernel &Code;
  Trans Ops;
  uint64_t Memory;
};

} // namespace

Result<TuningTable> modelRates(const Processor &Cpu, const Kernel &Code) {
  if (Status Bad = checkSupport(Code, Cpu); !Bad.ok())
    return Bad;
  Result<std::shared_ptr<TimedDevice>> On = TimedDevice::open(Cpu, "");
  if (!On.ok())
    return On.status();
  Result<Buffer> Memory = Buffer::allocate(*On, 3 * Probe::MatrixBytes);
  if (!Memory.ok())
    return Memory.status();

  bool IsOnlyAlong =
      Code.Kind == KernelKind::Tiled || Code.Kind == KernelKind::Skinny ||
      Code.Kind == KernelKind::Reduce || isQuantised(Code.Elements);
  int64_t Resident = std::max(findBuild(Code, Cpu)->WavesPerSimd / 2, 1);
  if (Code.OnOneCu)
    Resident = std::max<int64_t>(Resident / 2, 1) * 2;
  // Enough for these short workgroups, and less for the model's look at
  // sharing.
  (*On)->Model.Budget = 1'500'000;
  TuningTable Rows;
  for (Trans Ops : {Trans::NT, Trans::TN}) {
    Probe Timer(**On, Code, Ops, uintptr_t(Memory->data()));
    Result<Pace> Alone = Timer.pace(0), Busy = Timer.pace(Resident);
    if (!Alone.ok() || !Busy.ok())
      return Alone.ok() ? Busy.status() : Alone.status();
    Rows.push_back({.Elements = Code.Elements,
                    .Ops = Ops,
                    .Code = &Code,
                    .Source = Evidence::Modelled,
                    .Speed = Rate{*Alone, *Busy}});
    if (IsOnlyAlong) {
      Rows.back().Ops.reset();
      break;
    }
  }
  return Rows;
}

std::vector<const Processor *> familyRepresentatives() {
  auto Merit = [](const Processor &Cpu) {
    auto IsBuilt = [&](const Kernel &Code) { return findBuild(Code, Cpu); };
    return std::pair(std::ranges::count_if(Kernels, IsBuilt), Cpu.Wgps);
  };
  std::map<std::string_view, const Processor *> Best;
  for (const Processor &Cpu : processors())
    if (const Processor *&Own = Best[Cpu.Family];
        !Cpu.isGeneric() && (!Own || Merit(Cpu) > Merit(*Own)))
      Own = &Cpu;
  auto Chosen = llvm::make_second_range(Best);
  return {Chosen.begin(), Chosen.end()};
}

} // namespace dotasm::gemm
