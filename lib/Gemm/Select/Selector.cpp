#include "dotasm/Gemm/Selector.h"

#include "Runtime/Text.h"
#include "Select/Estimator.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace dotasm::gemm {
namespace {

/// What a row's device column can match, from the most particular.
constexpr std::string_view Levels[] = {"device name", "processor", "family",
                                       "default"};

/// A row decides for sizes up to this far from its own, in doublings.
constexpr float Reach = 2;

/// The rates cannot tell kernels apart that are closer than this.
constexpr float WorthALook = 0.97F;

float logOf(int64_t Extent) {
  return std::log2(float(std::max<int64_t>(Extent, 1)));
}

bool isBelow(const Problem &P, int64_t Threshold) {
  return __int128(P.M) * P.N * P.K <
         __int128(Threshold) * Threshold * Threshold;
}

/// A split is for one product, and for the kernels with a large tile. Its parts
/// are a batch, which would share one bias and need pointers of its own.
int64_t splitOf(const Product &Call, const Kernel &Code, int64_t Wanted) {
  bool Applies = Call.Size.Batch == 1 && Call.Size.N > Wanted && !Code.Turns &&
                 Code.Products == 1 && !Call.Size.HasBias &&
                 !Call.hasPointers();
  return Applies ? Wanted : 0;
}

/// Those that a call gets if it asks for the packed path.
bool standsForPacked(const Kernel &Code) {
  return isPackable(Code.Elements) ? Code.Kind == KernelKind::Tiled
                                   : Code.Kind != KernelKind::Direct;
}

std::string sizeText(int64_t M, int64_t N, int64_t K) {
  return concat(M, "x", N, "x", K);
}

} // namespace

std::string_view name(Path P) {
  return P == Path::Direct ? "direct" : "packed";
}

Selector::Selector(const DeviceInfo &Info, const TuningTable &Overlay)
    : Cpu(Info.Cpu), DeviceName(normalizeDeviceName(Info.Name)),
      Slots(std::size(AllTypes) * std::size(AllTrans)) {
  add(Overlay, 0);
  Overlaid = Rows.size();
  add(builtInTuning(), 1);
  auto Order = [](const Candidate &C) { return std::pair(C.Rank, C.Row); };
  for (Candidates &Slot : Slots) {
    std::ranges::sort(Slot.Sizes, {}, Order);
    std::ranges::sort(Slot.Thresholds, {}, Order);
  }

  auto Known = std::make_shared<Estimator>(*Cpu);
  std::vector<std::pair<unsigned, unsigned>> Rates;
  for (unsigned Row = 0; Row < Rows.size(); ++Row)
    if (Rows[Row].Speed)
      Rates.emplace_back(rankOf(Rows[Row], Row >= Overlaid), Row);
  std::ranges::sort(Rates);
  for (auto [Rank, Row] : Rates)
    Known->add(Rows[Row], Row);
  Known->complete();
  Costs = std::move(Known);
}

size_t Selector::slotOf(Type T, Trans Ops) {
  return size_t(T) * std::size(AllTrans) + size_t(Ops);
}

std::optional<unsigned> Selector::levelOf(const TuningRow &Row) const {
  const std::string_view Keys[] = {DeviceName, Cpu->Name, Cpu->Family,
                                   "default"};
  // From the end, since a device without a name may report its processor as
  // one.
  for (unsigned Level = std::size(Keys); Level--;)
    if (Row.Device == Keys[Level])
      return Level;
  return std::nullopt;
}

unsigned Selector::rankOf(const TuningRow &Row, unsigned Layer) const {
  return (Layer * std::size(Levels) + *levelOf(Row)) * 4 + 2 * !Row.Elements +
         !Row.Ops;
}

void Selector::add(const TuningTable &Table, unsigned Layer) {
  for (const TuningRow &Row : Table) {
    if (!levelOf(Row) || (Row.Code && !findBuild(*Row.Code, *Cpu)))
      continue;
    Candidate New = {unsigned(Rows.size()), rankOf(Row, Layer),
                     logOf(Row.M),          logOf(Row.N),
                     logOf(Row.K),          logOf(Row.Batch)};
    Rows.push_back(Row);
    if (Row.Speed)
      continue;
    std::optional<Type> Elements = Row.Code ? Row.Code->Elements : Row.Elements;
    for (Type T : AllTypes)
      for (Trans Ops : AllTrans)
        if (Elements.value_or(T) == T && Row.Ops.value_or(Ops) == Ops) {
          Candidates &Slot = Slots[slotOf(T, Ops)];
          (Row.isThreshold() ? Slot.Thresholds : Slot.Sizes).push_back(New);
        }
  }
}

Status Selector::check(const Problem &P, const Choice &Forced) const {
  if (Costs->entriesOf(P.Elements).empty())
    return checkSupport(P.Elements, *Cpu);
  if (const Kernel *Code = Forced.Code) {
    if (Code->Elements != P.Elements || !Code->multiplies())
      return invalid("kernel ", Code->Name, " does not multiply ",
                     name(P.Elements),
                     "; these do: ", multiplyingKernelNames(P.Elements));
    if (Forced.Route && *Forced.Route != Selection{Code}.route())
      return invalid("kernel ", Code->Name, " is not on the ",
                     name(*Forced.Route), " path; give only one of the two");
    if (Status Bad = checkSupport(*Code, *Cpu); !Bad.ok())
      return Bad;
  }
  if (int64_t Split = Forced.Split.value_or(0); Split < 0 || Split % SplitUnit)
    return invalid("split is ", Split,
                   "; it must be 0 or a positive multiple of ", SplitUnit);
  if (int64_t Threshold = Forced.Threshold.value_or(0);
      Threshold < 0 || Threshold > MaxExtent)
    return invalid("threshold is ", Threshold, "; it must be from 0 to ",
                   MaxExtent);
  if (int64_t Slices = Forced.Slices.value_or(1); Slices < 1)
    return invalid("slices is ", Slices, "; it must be at least 1");
  if (Forced.Split.value_or(0) && Forced.Slices.value_or(1) > 1)
    return invalid(
        "slices cannot be combined with a split; give only one of the two");
  return {};
}

/// With OnlyTiled the caller has asked for a path, and any distance will do.
const TuningRow *Selector::nearest(const Problem &P, bool OnlyTiled) const {
  const std::vector<Candidate> &Sizes = Slots[slotOf(P.Elements, P.Ops)].Sizes;
  if (Sizes.empty())
    return nullptr;
  float LogM = logOf(P.M), LogN = logOf(P.N), LogK = logOf(P.K),
        LogBatch = logOf(P.Batch);
  const Candidate *Best = nullptr;
  float Least = 0;
  for (const Candidate &Each : Sizes) {
    if (Best && Each.Rank != Best->Rank)
      break;
    if (OnlyTiled && !standsForPacked(*Rows[Each.Row].Code))
      continue;
    float M = Each.LogM - LogM, N = Each.LogN - LogN, K = Each.LogK - LogK,
          Batch = Each.LogBatch - LogBatch;
    float Distance = M * M + N * N + K * K + Batch * Batch;
    if (!Best || Distance < Least) {
      Best = &Each;
      Least = Distance;
    }
  }
  return Best && (OnlyTiled || Least <= Reach * Reach) ? &Rows[Best->Row]
                                                       : nullptr;
}

/// A shipped threshold was derived from single products, and like any built-in
/// row it yields to a size in the overlay.
const TuningRow *Selector::thresholdFor(const Problem &P) const {
  const auto &Thresholds = Slots[slotOf(P.Elements, P.Ops)].Thresholds;
  if (Thresholds.empty())
    return nullptr;
  unsigned Row = Thresholds.front().Row;
  if (Row >= Overlaid && (P.Batch > 1 || nearest(P, false)))
    return nullptr;
  return &Rows[Row];
}

/// Takes a kernel that the call or a row names, if there is room for it.
bool Selector::adopt(const Product &Call, const Kernel &Code,
                     const Choice &Forced, uint64_t Room,
                     Selection &Chosen) const {
  Recipe How = Call.recipe(Code);
  if (How.PackedBytes > Room) {
    Chosen.LacksWorkspace = true;
    return false;
  }
  if (&Code != Forced.Code && !Forced.Route &&
      (!How.Fits || How.Tiles > MaxTiles))
    return false;
  const TuningRow *Row = Chosen.KernelRow;
  Chosen.Code = &Code;
  Chosen.Split =
      Forced.Slices.value_or(1) > 1
          ? 0
          : splitOf(Call, Code, Forced.Split.value_or(Row ? Row->Split : 0));
  if (Chosen.Split)
    return true;
  // The direct and tiled kernels are sliced only on request, or when they win
  // so.
  bool StaysWhole =
      isPackable(Code.Elements) &&
      (Code.Kind == KernelKind::Direct || Code.Kind == KernelKind::Tiled);
  int64_t Slices =
      Forced.Slices.value_or(Row && Row->Slices ? Row->Slices : StaysWhole);
  Chosen.Slices = Costs->best(Call, {}, How, Slices, Room).Slices;
  return true;
}

/// Takes the kernel with the least modelled time.
void Selector::race(const Product &Call, const Choice &Forced, uint64_t Room,
                    Selection &Chosen) const {
  bool OnlyTiled = Forced.Route == Path::Packed && !Chosen.LacksWorkspace;
  int64_t Split = Forced.Split.value_or(0);
  int64_t Slices = Forced.Slices.value_or(
      (OnlyTiled && isPackable(Call.Size.Elements)) || Split);
  // The most promising goes first, so that few need more than their bound.
  constexpr size_t MostKernels = 32;
  std::span<const Estimator::Entry> Entries =
      Costs->entriesOf(Call.Size.Elements);
  std::array<float, MostKernels> Storage;
  static_assert(std::ranges::all_of(AllTypes, [](Type T) {
    return std::ranges::count(Kernels, T, &Kernel::Elements) <=
           ptrdiff_t(MostKernels);
  }));
  std::span Bounds(Storage.data(), Entries.size());
  // A threshold that was passed has ruled the direct path out.
  bool OnlyPacked = Chosen.Threshold && !Chosen.LacksWorkspace;
  // What a blocked kernel takes as it lies is never packed for a tiled one.
  constexpr uint64_t SurelyReached = 1 << 20;
  const auto &[A, B] = Call.Factors;
  bool SkipsTiled =
      A.InWords && B.InWords && !(A.InPasses && B.InPasses) &&
      std::max({A.LineBytes, B.LineBytes, Call.C.RowBytes}) <= SurelyReached;
  Estimator::Packing Copies = Costs->packing(Call);
  Costs->bound(Call, Copies, Bounds);
  for (size_t I = 0; I < Entries.size(); ++I) {
    const Kernel *Code = Entries[I].Code;
    bool IsOut =
        Code->Kind == KernelKind::Tiled
            ? SkipsTiled && !OnlyTiled
            : (OnlyTiled && !standsForPacked(*Code)) ||
                  (OnlyPacked && Selection{Code}.route() == Path::Direct);
    if (IsOut)
      Bounds[I] = HUGE_VALF;
  }

  size_t First = std::ranges::min_element(Bounds) - Bounds.begin();
  float Least = HUGE_VALF;
  for (size_t Turn = 0; Turn <= Bounds.size(); ++Turn) {
    size_t Next = Turn ? Bounds.size() - Turn : First;
    if (std::exchange(Bounds[Next], HUGE_VALF) >= Least * WorthALook)
      continue;
    const Estimator::Entry &Each = Entries[Next];
    const Kernel &Code = *Each.Code;
    Recipe How = Call.recipe(Code);
    if (!How.Fits || How.PackedBytes > Room)
      continue;
    Estimator::Outcome Time =
        Costs->best(Call, Copies, How, Slices, Room, Least * WorthALook);
    if (How.Tiles > MaxTiles) // A last resort, which planning will refuse.
      Time.Cycles = std::numeric_limits<float>::max();
    if (Time.Cycles >= Least)
      continue;
    Least = Time.Cycles;
    Chosen.Code = &Code;
    Chosen.Slices = Time.Slices;
    Chosen.KernelRow = Each.Row < Rows.size() ? &Rows[Each.Row] : nullptr;
  }
  if (Chosen.Code)
    Chosen.Split = splitOf(Call, *Chosen.Code, Split);
}

Result<Selection> Selector::select(const Problem &P,
                                   const Choice &Forced) const {
  if (Status Bad = validate(P); !Bad.ok())
    return Bad;
  return select(Product(P), Forced, UINT64_MAX);
}

Result<Selection> Selector::select(const Product &Call, const Choice &Forced,
                                   uint64_t Room) const {
  const Problem &P = Call.Size;
  if (Status Bad = check(P, Forced); !Bad.ok())
    return Bad;

  Selection Chosen;
  // Only the direct kernel can do without a pass.
  bool IsDirect = !P.K || (Forced.Route == Path::Direct && !Forced.Code);
  if (P.K && !Forced.Route && !Forced.Code) {
    Chosen.ThresholdRow = Forced.Threshold ? nullptr : thresholdFor(P);
    Chosen.Threshold =
        Chosen.ThresholdRow ? Chosen.ThresholdRow->Threshold : Forced.Threshold;
    IsDirect = isBelow(P, Chosen.Threshold.value_or(0));
  }

  if (!IsDirect) {
    if (!Forced.Code)
      Chosen.KernelRow = nearest(P, Forced.Route == Path::Packed);
    const Kernel *Named =
        Chosen.KernelRow ? Chosen.KernelRow->Code : Forced.Code;
    if (Named && adopt(Call, *Named, Forced, Room, Chosen))
      return Chosen;
    Chosen.KernelRow = nullptr;
    race(Call, Forced, Room, Chosen);
    // The path that was asked for has nothing that fits in the workspace.
    if (!Chosen.Code && !std::exchange(Chosen.LacksWorkspace, true))
      race(Call, Forced, Room, Chosen);
  }
  if (!Chosen.Code) {
    const Kernel &Direct = firstKernel(P.Elements, KernelKind::Direct);
    if (!adopt(Call, Direct, Forced, Room, Chosen))
      Chosen.Code = &Direct; // Planning says that there are too many tiles.
  }
  return Chosen;
}

std::string Selector::describe(const TuningRow &Row) const {
  std::string_view Level = Levels[*levelOf(Row)];
  return concat(Row.File, ":", Row.Line, " (", Level,
                Row.Device == Level ? "" : " " + Row.Device, ", ",
                Row.Elements ? name(*Row.Elements) : "any type", ", ",
                Row.Ops ? name(*Row.Ops) : "any transposition", ", ",
                name(Row.Source), ")");
}

std::string Selector::explain(const Problem &Given, const Choice &Forced,
                              const Selection &Chosen) const {
  Problem P = asRowMajor(Given);
  std::string Text;
  auto Say = [&Text](const auto &...Parts) {
    Text += concat(Text.empty() ? "" : "; ", Parts...);
  };

  if (Given.Order == Layout::ColumnMajor)
    Say("as a row-major problem this is ", sizeText(P.M, P.N, P.K), " ",
        name(P.Ops));
  if (Chosen.Code == Forced.Code)
    Say("the call names the kernel");
  else if (!P.K)
    Say("k is 0, so the direct kernel only scales C");
  else if (Forced.Route && !Chosen.LacksWorkspace)
    Say("the call asks for the ", name(*Forced.Route), " path");
  else if (Chosen.Threshold)
    Say("m*n*k is ", isBelow(P, *Chosen.Threshold) ? "below " : "at least ",
        *Chosen.Threshold, "^3, the threshold of ",
        Chosen.ThresholdRow ? "row " + describe(*Chosen.ThresholdRow)
                            : "the call");

  if (Chosen.LacksWorkspace)
    Say("the workspace is too small for the first choice");
  if (const TuningRow *Row = Chosen.KernelRow; Row && Row->Speed)
    Say("this kernel takes the least time by the rate in row ", describe(*Row));
  else if (Row)
    Say("the nearest size is ", sizeText(Row->M, Row->N, Row->K),
        Row->Batch > 1 ? concat(" in a batch of ", Row->Batch) : "",
        ", in row ", describe(*Row));

  if (Chosen.Slices > 1)
    Say("k is cut into ", Chosen.Slices, " slices");
  if (Chosen.Split)
    Say("n is split into a batch of ", P.N / Chosen.Split, " x ", Chosen.Split,
        " and a remainder of ", P.N % Chosen.Split);
  else if (P.Batch > 1 && Chosen.KernelRow && Chosen.KernelRow->Split)
    Say("its split does not apply to a batch");
  return Text;
}

TuningTable Selector::rowsInForce() const {
  std::vector<bool> InForce(Rows.size());
  for (Type T : AllTypes) {
    if (!checkSupport(T, *Cpu).ok())
      continue;
    for (Trans Ops : AllTrans) {
      const Candidates &Slot = Slots[slotOf(T, Ops)];
      for (const auto *List : {&Slot.Thresholds, &Slot.Sizes})
        for (const Candidate &Each : *List)
          if (Each.Rank == List->front().Rank)
            InForce[Each.Row] = true;
    }
  }
  for (unsigned Row : Costs->rowsInUse())
    InForce[Row] = true;
  TuningTable Table;
  for (size_t I = 0; I < Rows.size(); ++I)
    if (InForce[I])
      Table.push_back(Rows[I]);
  return Table;
}

} // namespace dotasm::gemm
