#include "Simd.h"

#ifdef DOTASM_AVX2
#include <cpuid.h>
#endif

using namespace dotasm::isa;

namespace dotasm::emu {

#ifdef DOTASM_AVX2

using namespace avx2;

bool hostHasSimd() {
  unsigned Unused = 0, Features = 0;
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
         __get_cpuid(1, &Unused, &Unused, &Features, &Unused) &&
         Features & bit_F16C;
}

static bool isHalf(Type T) { return T == Type{ElementKind::Float, 16, 1}; }

static RowKernel dotKernel(const Formula &F) {
  Type A = F.Sources[0];
  if (!F.Result.isFloat())
    return integerDotKernel(A.Width, isSigned(A), isSigned(F.Sources[1]),
                            F.Clamp);
  if (A.Width != 16 || F.Result.Width != 32)
    return nullptr;
  return floatDotKernel(A.Kind == ElementKind::BFloat,
                        F.Generation == Family::GFX11, 1);
}

static RowKernel kernelFor(const Computation &C) {
  const Formula &F = C.Computes;
  if (F.Op == Operation::DotAccumulate)
    return dotKernel(F);
  if (F.Clamp || F.OutputScale || F.Result.Count > 1)
    return nullptr;
  bool IsWide = false;
  for (Type T : llvm::ArrayRef(F.Sources, F.NumSources)) {
    if (T.Count != 1 || isFloating(T) != isFloating(F.Sources[0]))
      return nullptr;
    IsWide |= T.Width == 64;
  }

  bool Compares = F.Op == Operation::Compare;
  if (!isFloating(F.Sources[0])) {
    bool IsSigned = isSigned(Compares ? F.Sources[0] : F.Result);
    return IsWide ? wideIntegerKernel(F.Op, IsSigned)
                  : integerKernel(F.Op, IsSigned,
                                  C.FlagOut.Kind != Destination::Nowhere);
  }
  if (IsWide)
    return doubleKernel(F.Op);
  return Compares || F.Result == Type{ElementKind::Float, 32, 1}
             ? singleKernel(F.Op)
             : nullptr;
}

namespace {

/// Brings one source into the form that the kernels take.
class RowSource {
public:
  RowSource() = default;
  RowSource(const Source &From, Type T) : From(From), IsWide(T.Width == 64) {
    bool Selects = From.Selects != Source::Everything;
    bool Joins = From.Selects == Source::Halves;
    unsigned Upper = IsWide ? 32 : 0;
    Edit = {Selects ? From.Shift : uint8_t(0),
            uint8_t(Joins     ? 16
                    : Selects ? From.Width
                              : 32),
            From.ExtendsSign,
            Joins,
            From.HighShift,
            uint32_t(From.Cleared >> Upper),
            uint32_t(From.Flipped >> Upper),
            uint8_t(std::min(T.bits(), 32U)),
            T.Count == 1 && isSigned(T),
            isHalf(T)};
    IsEdited = From.isModified() || Edit.TypeWidth < 32;
  }

  /// The row that a kernel can read as it is, if there is one.
  std::optional<unsigned> row() const {
    if (!Edit.TypeWidth ||
        (From.Kind == Source::Constant && !From.Value && !From.Flipped))
      return ZeroRows;
    if (From.Kind == Source::Vector && !IsEdited)
      return From.Index;
    return std::nullopt;
  }

  void stage(Wave &W, const Row *Bank, Row *To) const {
    if (From.Kind != Source::Vector)
      return broadcast(From.read(W), To);
    // Only the upper half of a 64-bit source has modifiers.
    if (IsWide)
      To[0] = Bank[From.Index];
    editRow(Bank[From.Index + IsWide].data(), Edit, To[IsWide].data());
  }

private:
  void broadcast(uint64_t Value, Row *To) const {
    if (IsWide)
      fillRow(Value >> 32, Value >> 32, To[1].data());
    Value = extend(Value, Edit.TypeWidth, Edit.TypeIsSigned);
    if (Edit.WidensHalf)
      Value = Single.narrow(Half.widen(Value));
    fillRow(Value, Value, To[0].data());
  }

  Source From;
  RowEdit Edit = {};
  bool IsWide = false, IsEdited = false;
};

class SimdAction final : public Action {
public:
  SimdAction(const Computation &C, RowKernel Kernel);

  void run(Wave &W) const override {
    if (!IsDirect || !suits(W.Mode))
      return runStaged(W);
    runDirect(W, 0);
    if (W.Size > BankLanes)
      runDirect(W, 1);
  }

private:
  [[gnu::always_inline]] void runDirect(Wave &W, unsigned Bank) const {
    unsigned First = Bank * BankLanes;
    uint32_t Lanes = W.Scalars[reg::ExecLo + Bank] & ~(W.Suppressed >> First);
    Lanes &=
        Kernel(Plan, W.Banks[Bank]->data(), Lanes, 0, flushesSingles(W.Mode))
            .Declined;
    if (Lanes) [[unlikely]]
      C.applyInLanes(W, uint64_t(Lanes) << First, 0);
  }
  bool suits(FloatMode Mode) const {
    return (Mode.Bits & ModeMask) == ModeBits;
  }
  static bool flushesSingles(FloatMode Mode) {
    return (Mode.Bits >> FloatMode::DenormalsAt & 3) != 3;
  }
  [[gnu::noinline]] void runStaged(Wave &W) const;

  RowKernel Kernel;
  RowPlan Plan = {};
  /// The kernels round to nearest and keep the denormals of f16 and f64.
  uint32_t ModeMask = 0, ModeBits = 0;
  bool IsDirect = true; ///< Whole VGPRs in and out, and no flags.
  bool WritesWhole;
  uint8_t Staged = 0; ///< A bit for each source.
  RowSource Sources[3];
  Computation C;
  RowEdit ResultEdit = {};
};

SimdAction::SimdAction(const Computation &C, RowKernel Kernel)
    : Kernel(Kernel),
      WritesWhole(C.Result.Kind == Destination::Vector &&
                  C.Result.Width == 32 && C.Computes.Result.bits() >= 32),
      C(C) {
  Nature = Arithmetic;
  const Formula &F = C.Computes;
  for (unsigned I = 0; I < F.NumSources; ++I) {
    Type T = F.Sources[I];
    // A 16-bit shift reads four bits of its count.
    if (I == 0 && T.Width == 16 &&
        (F.Op == Operation::ShiftLeftReversed ||
         F.Op == Operation::ShiftRightReversed))
      T = {ElementKind::Unsigned, 4, 1};
    Sources[I] = RowSource(C.Sources[I], T);
    if (isFloating(T) && F.Op != Operation::DotAccumulate) {
      ModeBits |= (T.Width != 32 ? 12 : 0) << FloatMode::DenormalsAt;
      ModeMask |= ModeBits | 15 << FloatMode::RoundingAt;
    }
  }
  if (F.NumSources == 2 && (F.Op == Operation::Min || F.Op == Operation::Max))
    Sources[2] = Sources[1];

  for (unsigned I = 0; I < 3; ++I) {
    std::optional<unsigned> Direct = Sources[I].row();
    Plan.In[I] = Direct.value_or(StagingRows + 2 * I) * BankLanes;
    Staged |= !Direct << I;
  }
  Plan.Out = (WritesWhole ? C.Result.Index : StagingRows) * BankLanes;
  Plan.Condition = uint8_t(F.Condition);
  IsDirect = !Staged && WritesWhole && C.FlagOut.Kind == Destination::Nowhere &&
             C.FlagIn.Kind == Source::Constant && !C.FlagIn.Value;
  ResultEdit.Width = std::min(F.Result.bits(), 32U);
  ResultEdit.TypeWidth = C.Result.Width;
  ResultEdit.TypeIsSigned = C.Result.ExtendsSign;
}

void SimdAction::runStaged(Wave &W) const {
  uint64_t Lanes = W.activeLanes(), FlagsIn = C.FlagIn.read(W);
  uint64_t Flags = 0, Declined = suits(W.Mode) ? 0 : Lanes;
  for (unsigned Bank = 0; Bank < W.numBanks(); ++Bank) {
    unsigned First = Bank * BankLanes;
    uint32_t InBank = (Lanes & ~Declined) >> First;
    if (!InBank)
      continue;
    Row *Rows = W.Banks[Bank];
    for (unsigned I : LanesOf(Staged))
      Sources[I].stage(W, Rows, &Rows[StagingRows + 2 * I]);
    RowOutcome Outcome = Kernel(Plan, Rows->data(), InBank, FlagsIn >> First,
                                flushesSingles(W.Mode));
    Declined |= uint64_t(Outcome.Declined & InBank) << First;
    InBank &= ~Outcome.Declined;
    Flags |= uint64_t(Outcome.Flags & InBank) << First;
    if (!WritesWhole && C.Result.Kind == Destination::Vector) {
      uint32_t *Values = Rows[StagingRows].data();
      editRow(Values, ResultEdit, Values);
      mergeRow(Values, C.Result.Shift, C.Result.Kept, InBank,
               Rows[C.Result.Index].data());
    }
  }
  if (Declined)
    Flags |= C.applyInLanes(W, Declined, FlagsIn);
  C.FlagOut.write(W, Flags);
}

} // namespace

ActionPtr simdAction(const Computation &C) {
  RowKernel Kernel = kernelFor(C);
  return Kernel ? std::make_unique<SimdAction>(C, Kernel) : nullptr;
}

#else

bool hostHasSimd() { return false; }
ActionPtr simdAction(const Computation &) { return nullptr; }

#endif

} // namespace dotasm::emu
