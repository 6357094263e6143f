#include "Runtime/Plan.h"

#include "Runtime/Text.h"

#include <bit>
#include <utility>

namespace dotasm::gemm {
namespace {

/// Of a grid's y and z, which GFX12 gives a kernel in 16 bits each.
constexpr int64_t MaxGridSide = 1 << 15;

Divisor divisorOf(int64_t Value) {
  uint32_t Shift = std::bit_width(uint64_t(Value - 1));
  return {uint32_t(Value),
          uint32_t(divideUp(int64_t(1) << (31 + Shift), Value)), Shift};
}

class Planner {
public:
  Planner(const Product &Call, uint64_t Workspace)
      : Call(Call), Elements(Call.Size.Elements), Workspace(Workspace) {}

  Result<Plan> plan(const Selection &Chosen) {
    const Kernel &Code = *Chosen.Code;
    Recipe How = Call.recipe(Code);
    if (!How.Fits)
      return invalid("kernel ", Code.Name,
                     " cannot reach lines or matrices that lie this far apart; "
                     "leave the kernel to the library");
    const Factor &First = Call.Factors[How.IsTurned],
                 &Second = Call.Factors[!How.IsTurned];
    Whole.M = First.Rows;
    Whole.N = Second.Rows;
    Whole.K = Call.Size.K;
    Whole.Batch = Call.Size.Batch;
    Whole.A = How.Packs[0] ? pack(First) : First.Place;
    Whole.B = How.Packs[1] ? pack(Second) : Second.Place;
    Whole.C = Call.C;
    Whole.ColumnBytes = resultBytes(Call.Size.outputType());
    if (How.IsTurned)
      std::swap(Whole.C.RowBytes, Whole.ColumnBytes);
    Whole.Flags = flagsOf(How);
    Whole.IsExchanged = How.IsTurned != Call.IsTransposed;
    describeResult();

    if (Chosen.Split)
      multiplyInParts(Code, Chosen.Split);
    else if (Chosen.Slices > 1)
      multiplyInSlices(Code, divideUp(How.Passes, Chosen.Slices));
    else
      add(Code, Whole);
    if (!Failure.ok())
      return Failure;
    return std::move(Made);
  }

private:
  uint32_t flagsOf(const Recipe &How) const {
    const bool Conjugates[] = {Call.Size.ConjugateA, Call.Size.ConjugateB};
    uint32_t Flags = Call.HasPointersToC * PointersToC;
    for (unsigned Side : {0, 1}) {
      unsigned Given = Side ^ unsigned(How.IsTurned);
      if (Call.Factors[Given].HasPointers && !How.Packs[Side])
        Flags |= PointersToA << Side;
      if (Conjugates[Given])
        Flags |= ConjugatesA << Side;
    }
    return Flags;
  }

  void describeResult() {
    ResultType Output = Call.Size.outputType();
    Whole.Alpha = Call.Alpha.Real;
    Whole.AlphaImag = Call.Alpha.Imag;
    Whole.Beta = Call.Beta.Real;
    Whole.BetaImag = Call.Beta.Imag;
    Whole.Bias = Call.Bias;
    Whole.BiasIsPerRow = Call.Bias && Whole.IsExchanged;
    Whole.Function = uint32_t(Call.Size.Function);
    Whole.Output = Output == ResultType::F16    ? 1
                   : Output == ResultType::BF16 ? 2
                                                : 0;
  }

  uint64_t reserve(uint64_t Bytes) {
    return Workspace +
           std::exchange(Made.WorkspaceBytes, Made.WorkspaceBytes + Bytes);
  }

  /// Returns a copy in the workspace.
  OperandArguments pack(const Factor &X) {
    uint64_t RowBytes = Call.packedRowBytes(), Bytes = Call.packedBytes(X);
    bool IsShared = !X.Place.BatchBytes;
    KernelArguments Copy = {};
    Copy.A = X.Place;
    Copy.Flags = X.HasPointers * PointersToA;
    Copy.C = {reserve(Bytes), IsShared ? 0 : X.Rows * RowBytes, RowBytes};
    Copy.M = X.Rows;
    Copy.K = Whole.K;
    Copy.Batch = IsShared ? 1 : Whole.Batch;
    add(firstKernel(Elements, KernelKind::Pack), Copy);
    if (Failure.ok() && Bytes >> 60)
      Failure = invalid("batch is ", Copy.Batch,
                        ", so its packed operands do not fit in memory");
    return {Copy.C.Address, Copy.C.BatchBytes, RowBytes * Call.stepsPerByte(),
            Call.elementStep()};
  }

  /// Treats n as a batch of parts that are Width wide, and a remainder.
  void multiplyInParts(const Kernel &Code, int64_t Width) {
    KernelArguments Parts = Whole;
    Parts.N = Width;
    Parts.Batch = Whole.N / Width;
    Parts.B.BatchBytes = Width * Whole.B.RowStep / Call.stepsPerByte();
    Parts.C.BatchBytes = Width * Whole.ColumnBytes;
    add(Code, Parts);

    KernelArguments Rest = Whole;
    Rest.N = Whole.N % Width;
    Rest.B.Address += Parts.Batch * Parts.B.BatchBytes;
    Rest.C.Address += Parts.Batch * Parts.C.BatchBytes;
    if (Rest.N)
      add(Code, Rest);
  }

  /// Each slice of k leaves its sums in the workspace, and a second launch adds
  /// them up in a fixed order. Atomics would round differently on each run.
  void multiplyInSlices(const Kernel &Code, int64_t Passes) {
    int64_t Depth = Passes * passElements(Code);
    int64_t Count = divideUp(Whole.K, Depth);
    uint64_t SumBytes = resultBytes(Elements), RowBytes = Whole.N * SumBytes;

    KernelArguments Slices = Whole;
    Slices.Slices.Value = Count;
    Slices.SliceDepth = Depth;
    Slices.SliceBytesA = Call.bytesAlong(Role::A, Whole.A, Depth);
    Slices.SliceBytesB = Call.bytesAlong(Role::B, Whole.B, Depth);
    Slices.Batch *= Count;
    Slices.C = {reserve(Call.sliceBytes(Count)), Whole.M * RowBytes, RowBytes};
    Slices.ColumnBytes = SumBytes;
    Slices.Alpha = *factorBits("alpha", 1, Elements);
    Slices.AlphaImag = Slices.Beta = Slices.BetaImag = 0;
    Slices.Bias = Slices.BiasIsPerRow = Slices.Function = Slices.Output = 0;
    Slices.Flags &= ~PointersToC;
    add(Code, Slices);

    KernelArguments Total = Whole;
    Total.A = {Slices.C.Address, Count * Slices.C.BatchBytes, RowBytes,
               Slices.C.BatchBytes};
    Total.K = Count;
    Total.Flags &= PointersToC;
    add(firstKernel(reducedAs(Elements), KernelKind::Reduce), Total);
  }

  void add(const Kernel &Code, const KernelArguments &Args) {
    Result<PlannedLaunch> Next = PlannedLaunch::make(Code, Args);
    if (Next.ok())
      Made.Steps.push_back(*Next);
    else if (Failure.ok())
      Failure = Next.status();
  }

  const Product &Call;
  Type Elements;
  uint64_t Workspace;
  KernelArguments Whole = {}; ///< The call, as its kernel sees it.
  Plan Made;
  Status Failure;
};

} // namespace

Result<PlannedLaunch> PlannedLaunch::make(const Kernel &Code,
                                          KernelArguments Args) {
  bool IsPack = Code.Kind == KernelKind::Pack;
  int64_t Across = IsPack ? divideUp(Args.K, passElements(Code))
                          : divideUp(Args.N, Code.TileN);
  int64_t Tiles = divideUp(Args.M, Code.TileM) * Across;
  if (Tiles > MaxTiles)
    return invalid(IsPack ? "m, n and k" : "m and n", " make ", Tiles,
                   " tiles of ", Code.Name, ", but a launch has at most ",
                   MaxTiles, "; divide the problem");
  Args.TilesAcross = divisorOf(Across);
  Args.Slices = divisorOf(std::max(Args.Slices.Value, 1U));
  int64_t Groups = divideUp(
      Args.Batch,
      productsOf(Code, Args.Flags & (PointersToA | PointersToB | PointersToC)));
  uint32_t Layers = divideUp(Groups, MaxGridSide);
  Args.BatchPerLayer = divideUp(Groups, Layers);
  return PlannedLaunch{
      &Code, {uint32_t(Tiles), Args.BatchPerLayer, Layers}, Args};
}

Result<Plan> Plan::make(const Product &Call, const Selection &Chosen,
                        uint64_t Workspace) {
  if (!Call.Size.M || !Call.Size.N || !Call.Size.Batch)
    return Plan();
  return Planner(Call, Workspace).plan(Chosen);
}

} // namespace dotasm::gemm
