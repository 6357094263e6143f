#include "Select/Estimator.h"

#include <algorithm>

namespace dotasm::gemm {
namespace {

/// A workgroup's eight waves are spread over the four SIMDs of a WGP.
constexpr int WavesPerSimdPerGroup = 2;
/// The part of the shorter of a launch's work and its traffic that the longer
/// does not hide, when the two are equal.
constexpr float Unhidden = 0.2F;

/// For a Value that is not negative. std::ceil is a call on the x86-64
/// baseline, but adding 2^23 drops a float's fraction too.
float roundUp(float Value) {
  float Nearest = Value + 0x1p23F - 0x1p23F;
  return Nearest + float(Nearest < Value);
}

float overlap(float A, float B) {
  float Longer = std::max(A, B), Shorter = std::min(A, B);
  return Longer + Unhidden * Shorter * (Shorter / (Longer + 1));
}

Estimator::Line mix(Estimator::Line A, Estimator::Line B, float Share) {
  return {std::lerp(A.Start, B.Start, Share), std::lerp(A.Pass, B.Pass, Share)};
}

Estimator::Line least(Estimator::Line A, Estimator::Line B) {
  return {std::min(A.Start, B.Start), std::min(A.Pass, B.Pass)};
}

} // namespace

Estimator::Estimator(const Processor &Cpu)
    : Wgps(float(Cpu.Wgps)), PerWgp(1 / Wgps),
      CyclesPerByte(float(Cpu.ClockMhz) / float(Cpu.GigabytesPerSecond * 1000)),
      CacheBytes(float(Cpu.LastCacheKiB) * 1024), Entries(std::size(Kernels)),
      Given(std::size(Kernels)) {
  for (const Kernel &Code : Kernels)
    if (const KernelBuild *Build = findBuild(Code, Cpu)) {
      int Resident = std::max(Build->WavesPerSimd / WavesPerSimdPerGroup, 1);
      if (Code.OnOneCu)
        Resident = std::max(Resident / 2, 1) * 2;
      // The priorities on one CU keep its workgroups in step, unless they are
      // paired. Others drift apart.
      float Exposed = Code.OnOneCu && !Code.IsPaired
                          ? 2 / float(Resident)
                          : 1 / float(Resident * Resident);
      Entries[Code.Index] = {
          .Code = &Code, .Resident = float(Resident), .Exposed = Exposed};
    }
}

void Estimator::add(const TuningRow &Row, unsigned Number) {
  Entry &E = Entries[Row.Code->Index];
  uint8_t &Known = Given[Row.Code->Index];
  uint8_t Before = Known;
  auto LineOf = [](Pace P) { return Line{float(P.Start), float(P.Pass)}; };
  for (Trans Ops : AllTrans)
    if (Row.Ops.value_or(Ops) == Ops && !(Known >> unsigned(Ops) & 1)) {
      E.ByOps[size_t(Ops)] = {LineOf(Row.Speed->Alone),
                              LineOf(Row.Speed->Busy)};
      Known |= 1 << unsigned(Ops);
    }
  if (!Before)
    E.Row = Number;
  if (Known != Before)
    InUse.push_back(Number);
}

void Estimator::complete() {
  for (Entry &E : Entries) {
    if (!E.Code)
      continue;
    const Kernel &Code = *E.Code;
    // Both operands run along k in NT, and neither in TN. The other two lie
    // between, by the share of the tile's rows that must be transposed.
    const Times &Along = E.ByOps[size_t(Trans::NT)],
                &Across = E.ByOps[size_t(Trans::TN)];
    float ShareOfA = float(Code.TileM) / float(Code.TileM + Code.TileN);
    for (auto [Ops, Share] :
         {std::pair{Trans::TT, ShareOfA}, {Trans::NN, 1 - ShareOfA}})
      if (!(Given[Code.Index] >> unsigned(Ops) & 1))
        E.ByOps[size_t(Ops)] = {mix(Along.Alone, Across.Alone, Share),
                                mix(Along.Busy, Across.Busy, Share)};
    // With fewer registers than the family's largest GPU, no partner fits.
    if (Code.IsPaired && E.Resident < 4)
      for (Times &Each : E.ByOps)
        Each.Busy = mix({}, Each.Alone, 0.5F);
    E.PerRow = 1 / float(Code.TileM);
    E.PerColumn = 1 / float(Code.TileN);
    E.PerDepth = 1 / float(passElements(Code));
    E.Least = Along;
    for (const Times &Each : E.ByOps)
      E.Least = {least(E.Least.Alone, Each.Alone),
                 least(E.Least.Busy, Each.Busy)};
    E.Least.Busy = mix({}, E.Least.Busy, PerWgp / float(Code.Products));

    OfType &Own = Types[size_t(Code.Elements)];
    if (Code.Kind == KernelKind::Pack)
      Own.Pack = &E;
    else if (Code.Kind == KernelKind::Reduce)
      Own.Reduce = &E;
    else if (Given[Code.Index] || Code.Kind == KernelKind::Direct)
      Own.Multiplying.push_back(E);
  }
  for (Type T : AllTypes)
    Types[size_t(T)].Reduce = Types[size_t(reducedAs(T))].Reduce;
}

/// The WGP with the most workgroups decides how long the work takes.
float Estimator::launch(const Entry &E, Trans Ops, float Groups, float Passes,
                        float Read, float Written) const {
  const Times &T = E.ByOps[size_t(Ops)];
  float Alone = T.Alone.at(Passes), Busy = T.Busy.at(Passes);
  // The half keeps the reciprocal's rounding from adding a workgroup.
  float Most = roundUp((Groups - 0.5F) * PerWgp);
  float Work =
      E.Code->OnOneCu
          ? std::max(Alone, roundUp(Most / 2) * 2 * Busy)
          : std::max(Alone + (Most - 1) * Busy * Unhidden,
                     Most * Busy + std::max(Alone - Busy, 0.F) * E.Exposed);
  // Nothing hides the stores of each CU's last workgroup.
  float Exposed =
      E.Code->IsPaired ? std::clamp(2 / Most, E.Exposed, 1.F) : E.Exposed;
  return overlap(Work + Written * CyclesPerByte * Exposed,
                 (Read + Written) * CyclesPerByte + T.Alone.Start / 2);
}

Estimator::Packing Estimator::packing(const Product &Call) const {
  Packing Cycles = {};
  if (!isPackable(Call.Size.Elements))
    return Cycles;
  const Entry &Pack = *Types[size_t(Call.Size.Elements)].Pack;
  for (unsigned Side : {0, 1}) {
    const Factor &X = Call.Factors[Side];
    float RowBytes = float(int64_t(Call.packedRowBytes())) *
                     float(X.Place.BatchBytes ? Call.Size.Batch : 1);
    float Groups = RowBytes / PassBytes * roundUp(float(X.Rows) * Pack.PerRow);
    float Bytes = RowBytes * float(X.Rows);
    Cycles[Side] = LaunchGapCycles +
                   launch(Pack, X.IsAlong && X.InWords ? Trans::NT : Trans::TN,
                          Groups, 0, Bytes, Bytes);
  }
  return Cycles;
}

static float packingFor(const Recipe &How, const Estimator::Packing &Copies) {
  return float(How.Packs[0]) * Copies[How.IsTurned] +
         float(How.Packs[1]) * Copies[!How.IsTurned];
}

float Estimator::multiplying(const Product &Call, const Recipe &How,
                             int64_t Slices, int64_t Split) const {
  const Kernel &Code = *How.Code;
  const Entry &E = Entries[Code.Index];
  const Problem &P = Call.Size;
  const Factor &A = Call.Factors[How.IsTurned],
               &B = Call.Factors[!How.IsTurned];
  auto Batch = float(P.Batch), Count = float(Slices);
  float RowBytes = Call.rowBytes(Role::B);

  // Each part of a split reads A again. Each row of tiles, or each band of 8,
  // reads B again unless it stays in half of the cache.
  float BytesA = float(A.Rows) * Call.rowBytes(Role::A),
        BytesB = float(B.Rows) * RowBytes;
  if (Split)
    BytesA *= float(P.N) / float(Split);
  if ((Split ? float(Split) * RowBytes : BytesB) > CacheBytes / 2 * Count)
    BytesB *= roundUp(float(A.Rows) * E.PerRow *
                      (Code.Kind == KernelKind::Blocked ? 0.125F : 1));
  float Read = BytesA * (A.Place.BatchBytes ? Batch : 1) +
               BytesB * (B.Place.BatchBytes ? Batch : 1);
  float Elements = float(P.M) * float(P.N) * Batch;
  float Sums = Elements * float(resultBytes(P.Elements)),
        Results = Elements * float(resultBytes(P.outputType()));

  // The direct kernel reads by words only where they are aligned.
  auto IsAlong = [&](const Factor &X, bool IsPacked) {
    return IsPacked ||
           (X.IsAlong && (X.InWords || Code.Kind != KernelKind::Direct));
  };
  Trans Ops = makeTrans(!IsAlong(A, How.Packs[0]), IsAlong(B, How.Packs[1]));
  // The tiny kernel stops at the last element, and the others at a whole pass.
  if (Code.Products > 1)
    return launch(
        E, Ops,
        float(How.Tiles) *
            roundUp(Batch / float(productsOf(Code, Call.hasPointers()))),
        float(P.K) * E.PerDepth, Read, Results);
  if (Slices == 1)
    return launch(E, Ops, float(How.Tiles) * Batch, float(How.Passes), Read,
                  Results) +
           (Split && P.N % Split ? LaunchGapCycles : 0.F);

  const Entry &Reduce = *Types[size_t(P.Elements)].Reduce;
  float Reducing = roundUp(float(A.Rows) * Reduce.PerRow) *
                   roundUp(float(B.Rows) * Reduce.PerColumn);
  return launch(E, Ops, float(How.Tiles) * Batch * Count,
                roundUp(float(How.Passes) / Count), Read, Sums * Count) +
         LaunchGapCycles +
         launch(Reduce, Trans::NT, Reducing * Batch,
                roundUp(Count * 4 / float(Reduce.Code->Pass)), Sums * Count,
                Results);
}

void Estimator::bound(const Product &Call, const Packing &Copies,
                      std::span<float> Least) const {
  const Problem &P = Call.Size;
  auto M = float(P.M), N = float(P.N), K = float(P.K), Batch = float(P.Batch);
  float Storing =
      M * N * Batch * float(resultBytes(P.outputType())) * CyclesPerByte;
  float Floor = Storing;
  float Before[size_t(KernelKind::Reduce)] = {};
  for (unsigned Side : {0, 1}) {
    const Factor &X = Call.Factors[Side];
    Floor += float(X.Rows) * Call.rowBytes(Role(Side)) * CyclesPerByte *
             (X.Place.BatchBytes ? Batch : 1);
    for (KernelKind Kind :
         {KernelKind::Tiled, KernelKind::Blocked, KernelKind::Skinny})
      Before[size_t(Kind)] += float(!Product::mayTake(X, Kind)) * Copies[Side];
  }

  float Reducing =
      LaunchGapCycles + Types[size_t(P.Elements)].Reduce->Least.Alone.at(1);
  float *Next = Least.data();
  for (const Entry &E : entriesOf(P.Elements)) {
    const Kernel &Code = *E.Code;
    float Rows = Code.Turns ? std::min(M, N) : M,
          Columns = Code.Turns ? std::max(M, N) : N;
    float Groups =
        roundUp(Rows * E.PerRow) * roundUp(Columns * E.PerColumn) * Batch;
    float Passes = std::max(K * E.PerDepth, float(Code.Products == 1));
    // Slices shorten a workgroup, but need a second launch.
    float Busy = E.Least.Busy.at(Passes);
    float Whole = std::max(Groups * Busy, E.Least.Alone.at(Passes));
    float Sliced = std::max(Groups * Busy, E.Least.Alone.at(2));
    float Stored = Storing * E.Exposed,
          Traffic = Floor + E.Least.Alone.Start / 2;
    *Next++ = Before[size_t(Code.Kind)] +
              std::min(overlap(Whole + Stored, Traffic),
                       std::max(Sliced + Stored, Traffic) + Reducing);
  }
}

float Estimator::cycles(const Product &Call, const Recipe &How, int64_t Slices,
                        int64_t Split) const {
  if (!How.Tiles || !Call.Size.Batch)
    return 0;
  return packingFor(How, packing(Call)) + multiplying(Call, How, Slices, Split);
}

/// Slices of equal length may be fewer than were asked for.
static int64_t evenSlices(const Recipe &How, int64_t Most) {
  if (Most < 2)
    return 1;
  auto Passes = uint32_t(How.Passes);
  uint32_t Each = (Passes + uint32_t(Most) - 1) / uint32_t(Most);
  return (Passes + Each - 1) / Each;
}

std::array<int64_t, 2> Estimator::slicesToTry(const Product &Call,
                                              const Recipe &How,
                                              uint64_t Room) const {
  float Groups = float(How.Tiles) * float(Call.Size.Batch);
  float Full = Wgps * std::max(Entries[How.Code->Index].Resident, 4.F);
  if (How.Passes < 4 || 2 * Groups > Full || !How.Tiles || !Call.Size.Batch)
    return {1, 1};
  int64_t Most = std::min(Call.mostSlices(How, Room), How.Passes / 2);
  int64_t Many = evenSlices(How, std::min(Most, int64_t(Full / Groups)));
  int64_t Few = evenSlices(
      How,
      std::min(Most, int64_t((Groups * 2 > Wgps ? 2 : 1) * Wgps / Groups)));
  return {Few == Many ? 1 : Few, Many};
}

Estimator::Outcome Estimator::best(const Product &Call, const Packing &Copies,
                                   const Recipe &How, int64_t Slices,
                                   uint64_t Room, float Enough) const {
  if (!How.Tiles || !Call.Size.Batch)
    return {0, 1};
  if (Slices > 1)
    Slices = evenSlices(How, std::min(Slices, Call.mostSlices(How, Room)));
  Outcome Best = {HUGE_VALF, std::max<int64_t>(Slices, 1)};
  float Before = packingFor(How, Copies);
  if (Before >= Enough)
    return Best;
  Best.Cycles = Before + multiplying(Call, How, Best.Slices, 0);
  // Slices add a launch, and share the work out without making it less.
  const Entry &E = Entries[How.Code->Index];
  float Shared = float(How.Tiles) * float(Call.Size.Batch) *
                 E.Least.Busy.at(float(How.Passes));
  float Reducing = Types[size_t(Call.Size.Elements)].Reduce->Least.Alone.at(1);
  if (Slices || Before + std::max(Shared, E.Least.Alone.at(2)) +
                        LaunchGapCycles + Reducing >=
                    std::min(Best.Cycles, Enough))
    return Best;
  for (int64_t Count : slicesToTry(Call, How, Room))
    if (Count > 1)
      if (float Cycles = Before + multiplying(Call, How, Count, 0);
          Cycles < Best.Cycles)
        Best = {Cycles, Count};
  return Best;
}

} // namespace dotasm::gemm
