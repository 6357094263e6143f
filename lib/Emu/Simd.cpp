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
    return integerDotKernel(A.Width, isSigned(A), isSigned(F.Sources[1]));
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

alignas(64) constexpr Row Zeros[2] = {};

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

  bool isPlainVgpr() const { return From.Kind == Source::Vector && !IsEdited; }
  bool isAbsent() const { return !Edit.TypeWidth; }
  unsigned row() const { return From.Index; }

  const uint32_t *fetch(Wave &W, unsigned Bank, Row (&Spare)[2]) const {
    if (isAbsent())
      return Zeros[0].data();
    if (From.Kind != Source::Vector)
      return broadcast(From.read(W), Spare);
    const Row *Rows = &W.Banks[Bank][From.Index];
    if (!IsEdited)
      return Rows->data();
    // Only the upper half of a 64-bit source has modifiers.
    if (IsWide)
      Spare[0] = Rows[0];
    editRow(Rows[IsWide].data(), Edit, Spare[IsWide].data());
    return Spare[0].data();
  }

private:
  const uint32_t *broadcast(uint64_t Value, Row (&Spare)[2]) const {
    if (IsWide)
      fillRow(Value >> 32, Value >> 32, Spare[1].data());
    Value = extend(Value, Edit.TypeWidth, Edit.TypeIsSigned);
    if (Edit.WidensHalf)
      Value = Single.narrow(Half.widen(Value));
    fillRow(Value, Value, Spare[0].data());
    return Spare[0].data();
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
    uint64_t Lanes = W.activeLanes(), Declined = 0;
    for (unsigned Bank = 0; Bank < W.numBanks(); ++Bank) {
      Row *Rows = W.Banks[Bank];
      RowJob Job = jobFor(W, Lanes >> Bank * BankLanes);
      for (unsigned I = 0; I < 3; ++I)
        Job.In[I] = (DirectRows[I] < 0 ? Zeros : &Rows[DirectRows[I]])->data();
      Job.Out = Rows[C.Result.Index].data();
      Declined |= uint64_t(Kernel(Job).Declined) << Bank * BankLanes;
    }
    if (Declined & Lanes)
      C.applyInLanes(W, Declined & Lanes, 0);
  }

private:
  bool suits(FloatMode Mode) const {
    return (Mode.Bits & ModeMask) == ModeBits;
  }
  RowJob jobFor(const Wave &W, uint32_t Lanes) const {
    return {.Lanes = Lanes,
            .Condition = Condition,
            .Clamps = Clamps,
            .Flushes =
                W.Mode.flushesInputs(Single) || W.Mode.flushesResults(Single)};
  }
  void runStaged(Wave &W) const;

  RowKernel Kernel;
  /// The kernels round to nearest and keep the denormals of f16 and f64.
  uint32_t ModeMask = 0, ModeBits = 0;
  /// Whole VGPRs in and out, and no flags.
  bool IsDirect = true;
  bool WritesWhole, Clamps;
  uint8_t Condition;
  int16_t DirectRows[3];
  Computation C;
  RowSource Sources[3];
  RowEdit ResultEdit = {};
};

SimdAction::SimdAction(const Computation &C, RowKernel Kernel)
    : Kernel(Kernel),
      WritesWhole(C.Result.Kind == Destination::Vector &&
                  C.Result.Width == 32 && C.Computes.Result.bits() >= 32),
      Clamps(C.Computes.Clamp), Condition(uint8_t(C.Computes.Condition)), C(C) {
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
    IsDirect &= Sources[I].isPlainVgpr() || Sources[I].isAbsent();
    DirectRows[I] = Sources[I].isAbsent() ? -1 : int(Sources[I].row());
  }
  IsDirect &= WritesWhole && C.FlagOut.Kind == Destination::Nowhere &&
              C.FlagIn.Kind == Source::Constant;
  ResultEdit.Width = std::min(F.Result.bits(), 32U);
  ResultEdit.TypeWidth = C.Result.Width;
  ResultEdit.TypeIsSigned = C.Result.ExtendsSign;
}

void SimdAction::runStaged(Wave &W) const {
  uint64_t Lanes = W.activeLanes(), FlagsIn = C.FlagIn.read(W);
  uint64_t Flags = 0, Declined = suits(W.Mode) ? 0 : Lanes;
  for (unsigned Bank = 0; Bank < W.numBanks(); ++Bank) {
    unsigned First = Bank * BankLanes;
    RowJob Job = jobFor(W, (Lanes & ~Declined) >> First);
    if (!Job.Lanes)
      continue;
    alignas(64) Row Spare[3][2];
    for (unsigned I = 0; I < 3; ++I)
      Job.In[I] = Sources[I].fetch(W, Bank, Spare[I]);
    Job.Flags = FlagsIn >> First;
    uint32_t *Result = W.Banks[Bank][C.Result.Index].data();
    Job.Out = WritesWhole ? Result : Spare[0][0].data();
    RowOutcome Outcome = Kernel(Job);
    Flags |= uint64_t(Outcome.Flags & Job.Lanes & ~Outcome.Declined) << First;
    Declined |= uint64_t(Outcome.Declined & Job.Lanes) << First;
    if (!WritesWhole && C.Result.Kind == Destination::Vector) {
      editRow(Job.Out, ResultEdit, Job.Out);
      mergeRow(Job.Out, C.Result.Shift, C.Result.Kept,
               Job.Lanes & ~Outcome.Declined, Result);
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
