#include "Simd/Simd.h"

using namespace dotasm::isa;

namespace dotasm::emu {

static bool isHalf(Type T) { return T == Type{ElementKind::Float, 16, 1}; }

static RowKernel dotKernel(const Formula &F, const RowKernels &Host) {
  Type A = F.Sources[0];
  if (!F.Result.isFloat())
    return Host.IntegerDot(A.Width, isSigned(A), isSigned(F.Sources[1]),
                           F.Clamp);
  if (A.Width != 16 || F.Result.Width != 32)
    return nullptr;
  return Host.FloatDot(A.Kind == ElementKind::BFloat,
                       has(F.Generation, Feature::OnesComplementDots), 1);
}

static RowKernel kernelFor(const Computation &C, const RowKernels &Host) {
  const Formula &F = C.Computes;
  if (F.Op == Operation::DotAccumulate)
    return dotKernel(F, Host);
  if (F.Clamp || F.OutputScale || F.Result.Count > 1)
    return nullptr;
  bool IsWide = false;
  for (Type T : llvm::ArrayRef(F.Sources, F.NumSources)) {
    if (T.Count != 1 || T.Kind == ElementKind::BFloat ||
        isFloating(T) != isFloating(F.Sources[0]))
      return nullptr;
    IsWide |= T.Width == 64;
  }

  if (F.Op == Operation::Convert && !IsWide &&
      isFloating(F.Result) != isFloating(F.Sources[0])) {
    if (F.Result.Width != 32)
      return nullptr;
    return isFloating(F.Result) ? Host.ToSingle(isSigned(F.Sources[0]))
                                : Host.FromSingle(isSigned(F.Result));
  }

  bool Compares = F.Op == Operation::Compare;
  if (!isFloating(F.Sources[0])) {
    bool IsSigned = isSigned(Compares ? F.Sources[0] : F.Result);
    return IsWide ? Host.WideInteger(F.Op, IsSigned)
                  : Host.Integer(F.Op, IsSigned,
                                 C.FlagOut.Kind != Destination::Nowhere);
  }
  if (IsWide)
    return Host.Double(F.Op);
  if (isHalf(F.Result) && F.Op == Operation::FusedMultiplyAdd && !F.IsMixed)
    return Host.HalfFma();
  return Compares || isHalf(F.Result) ||
                 F.Result == Type{ElementKind::Float, 32, 1}
             ? Host.Single(F.Op)
             : nullptr;
}

namespace {

/// Brings one source into the form that the kernels take. Each call is given
/// that source again.
class RowSource {
public:
  RowSource() = default;
  RowSource(const Source &From, Type T) : IsWide(T.Width == 64) {
    bool Selects = From.Selects != Source::Everything;
    bool Joins = From.Selects == Source::Halves;
    unsigned Upper = IsWide ? 32 : 0;
    Edit = {.Shift = Selects ? From.Shift : uint8_t(0),
            .Width = uint8_t(Joins     ? 16
                             : Selects ? From.Width
                                       : 32),
            .ExtendsSign = From.ExtendsSign,
            .JoinsHalves = Joins,
            .HighShift = From.HighShift,
            .TypeWidth = uint8_t(std::min(T.bits(), 32U)),
            .TypeIsSigned = T.Count == 1 && isSigned(T),
            .WidensHalf = isHalf(T),
            .Cleared = uint32_t(From.Cleared >> Upper),
            .Flipped = uint32_t(From.Flipped >> Upper)};
    IsEdited = From.isModified() || Edit.TypeWidth < 32;
  }

  /// The row that a kernel can read as it is, if there is one.
  std::optional<unsigned> row(const Source &From) const {
    if (!Edit.TypeWidth ||
        (From.Kind == Source::Constant && !From.Value && !From.Flipped))
      return ZeroRows;
    if (From.Kind == Source::Vector && !IsEdited)
      return From.Index;
    return std::nullopt;
  }

  /// Whether staging only repeats a constant or a scalar register.
  bool isFill(const Source &From) const {
    return !IsEdited && !IsWide && From.Kind != Source::MaskIsZero;
  }

  void stage(const Source &From, Wave &W, const Row *Bank, Row *To) const {
    if (!isFill(From))
      return edit(From, W, Bank, To);
    uint32_t Value =
        From.Kind == Source::Scalar ? W.Scalars[From.Index] : From.Value;
    W.Host->Fill(Value, Value, To->data());
  }

private:
  [[gnu::noinline]] void edit(const Source &From, Wave &W, const Row *Bank,
                              Row *To) const {
    if (From.Kind != Source::Vector)
      return broadcast(*W.Host, From.read(W), To);
    // Only the upper half of a 64-bit source has modifiers.
    if (IsWide)
      To[0] = Bank[From.Index];
    W.Host->Edit(Bank[From.Index + IsWide].data(), Edit, To[IsWide].data());
  }

  void broadcast(const RowKernels &Host, uint64_t Value, Row *To) const {
    if (IsWide)
      Host.Fill(Value >> 32, Value >> 32, To[1].data());
    Value = extend(Value, Edit.TypeWidth, Edit.TypeIsSigned);
    if (Edit.WidensHalf)
      Value = Single.narrow(Half.widen(Value));
    Host.Fill(Value, Value, To[0].data());
  }

  RowEdit Edit = {};
  bool IsWide = false, IsEdited = false;
};

ModeNeeds needsOf(Type T) {
  if (!isFloating(T))
    return {};
  uint32_t Bits = (T.Width != 32 ? 12 : 0) << FloatMode::DenormalsAt;
  return {Bits | 15 << FloatMode::RoundingAt | 1 << FloatMode::HalfSaturatesAt,
          Bits};
}

class SimdAction final : public Action {
public:
  SimdAction(const Computation &C, RowKernel Kernel, const RowKernels &Host);
  void run(Wave &W) const override;
  void appendTo(MicroCodeBuilder &Code) const override;
  void runInLanes(Wave &W, uint64_t Lanes) const override {
    C.applyInLanes(W, Lanes, 0);
  }

private:
  RowKernel Kernel;
  RowPlan Plan = {};
  bool WritesWhole;
  uint8_t Staged = 0; ///< A bit for each source.
  ModeNeeds Needs;
  RowSource Sources[3];
  Computation C;
  RowEdit ResultEdit = {};
};

SimdAction::SimdAction(const Computation &C, RowKernel Kernel,
                       const RowKernels &Host)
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
    if (F.Op != Operation::DotAccumulate)
      Needs.add(needsOf(T));
  }
  if (F.Op != Operation::DotAccumulate)
    Needs.add(needsOf(F.Result));
  if (F.NumSources == 2 && (F.Op == Operation::Min || F.Op == Operation::Max)) {
    Sources[2] = Sources[1];
    this->C.Sources[2] = C.Sources[1];
  }

  for (unsigned I = 0; I < 3; ++I) {
    std::optional<unsigned> Direct = Sources[I].row(this->C.Sources[I]);
    Plan.In[I] = Direct.value_or(StagingRows + 2 * I) * BankLanes;
    Staged |= !Direct << I;
  }
  Plan.Out = (WritesWhole ? C.Result.Index : StagingRows) * BankLanes;
  Plan.Condition = uint8_t(F.Condition);
  if (F.Op == Operation::Add && F.NumSources == 2 && !isFloating(F.Result) &&
      F.Result.bits() == 32 && C.FlagOut.Kind == Destination::Nowhere &&
      C.Sources[0].Kind == Source::Constant &&
      Sources[0].isFill(C.Sources[0])) {
    this->Kernel = Host.AddConstant();
    Plan.In[0] = ZeroRows * BankLanes;
    Plan.Addend = C.Sources[0].Value;
    Staged &= ~1;
  }
  ResultEdit.NarrowsSingle = isHalf(F.Result);
  ResultEdit.Width = std::min(F.Result.bits(), 32U);
  ResultEdit.TypeWidth = C.Result.Width;
  ResultEdit.TypeIsSigned = C.Result.ExtendsSign;
}

void SimdAction::appendTo(MicroCodeBuilder &Code) const {
  bool ReadsFlags = C.FlagIn.Kind != Source::Constant || C.FlagIn.Value;
  bool WritesFlags = C.FlagOut.Kind != Destination::Nowhere;
  bool IsPlain =
      WritesWhole || (WritesFlags && C.Result.Kind == Destination::Nowhere);
  // Of those with flags, only the kernels for floats decline lanes.
  if (ReadsFlags || WritesFlags)
    IsPlain &= !isFloating(C.Computes.Sources[0]) &&
               (!ReadsFlags || (C.FlagIn.Kind == Source::Scalar &&
                                C.FlagIn.Index != reg::Scc));
  for (unsigned I : LanesOf(Staged))
    IsPlain &= Sources[I].isFill(C.Sources[I]);
  if (!IsPlain)
    return Action::appendTo(Code);
  RowPlan Filled = Plan;
  for (unsigned I : LanesOf(Staged)) {
    const Source &From = C.Sources[I];
    bool IsScalar = From.Kind == Source::Scalar;
    Filled.In[I] =
        Code.addFill(IsScalar ? From.Index : From.Value, IsScalar) * BankLanes;
  }
  const Formula &F = C.Computes;
  bool IsWide = F.Result.bits() > 32 ||
                llvm::any_of(F.Sources, [](Type T) { return T.bits() > 32; });
  if (!ReadsFlags && !WritesFlags)
    return Code.addRows(Kernel, Filled, IsWide, *this, Needs);
  Code.addRowsWithFlags(Kernel, Filled, IsWide,
                        ReadsFlags ? C.FlagIn.Index : reg::Null,
                        WritesFlags ? C.FlagOut.Index : reg::Null);
}

void SimdAction::run(Wave &W) const {
  uint64_t Lanes = W.activeLanes(), FlagsIn = C.FlagIn.read(W);
  uint64_t Flags = 0, Declined = Needs.allow(W.Mode) ? 0 : Lanes;
  for (unsigned Bank = 0; Bank < W.numBanks(); ++Bank) {
    unsigned First = Bank * BankLanes;
    uint32_t InBank = (Lanes & ~Declined) >> First;
    if (!InBank)
      continue;
    Row *Rows = W.Banks[Bank];
    for (unsigned I : LanesOf(Staged))
      Sources[I].stage(C.Sources[I], W, Rows, &Rows[StagingRows + 2 * I]);
    RowOutcome Outcome = Kernel(&Plan, &Plan + 1, Rows->data(), InBank,
                                FlagsIn >> First, flushesSingles(W.Mode));
    Declined |= uint64_t(Outcome.Declined) << First;
    InBank &= ~Outcome.Declined;
    Flags |= uint64_t(Outcome.Flags & InBank) << First;
    if (!WritesWhole && C.Result.Kind == Destination::Vector) {
      uint32_t *Values = Rows[StagingRows].data();
      W.Host->Edit(Values, ResultEdit, Values);
      W.Host->Merge(Values, C.Result.Shift, C.Result.Kept, InBank,
                    Rows[C.Result.Index].data());
    }
  }
  if (Declined)
    Flags |= C.applyInLanes(W, Declined, FlagsIn);
  C.FlagOut.write(W, Flags);
}

} // namespace

/// The same on one half of each source, into that half of the spare row.
static Computation halfOf(Computation C, bool High) {
  Formula &F = C.Computes;
  for (unsigned I = 0; I < F.NumSources; ++I) {
    Source &S = C.Sources[I];
    bool Selects = S.Selects == Source::Halves;
    S.selectField(!Selects ? 16 * High : High ? S.HighShift : S.Shift, 16);
    S.Cleared = uint16_t(S.Cleared >> 16 * High);
    S.Flipped = uint16_t(S.Flipped >> 16 * High);
    F.Sources[I].Count = 1;
  }
  F.Result.Count = 1;
  F.resolve();
  C.Result.Index = SpareRow;
  C.Result.selectField(16 * High, 16);
  return C;
}

static ActionPtr packedAction(const Computation &C, const RowKernels &Host) {
  const Formula &F = C.Computes;
  for (unsigned I = 0; I < F.NumSources; ++I)
    if (F.Sources[I] != F.Result ||
        (C.Sources[I].Kind == Source::Vector && C.Sources[I].Index == SpareRow))
      return nullptr;
  ActionPtr Low = simdAction(halfOf(C, false), Host);
  if (!Low)
    return nullptr;
  return makeAction(
      [Low = std::move(Low), High = simdAction(halfOf(C, true), Host),
       To = C.Result.Index](Wave &W) {
        Low->run(W);
        High->run(W);
        for (unsigned Bank = 0; Bank < W.numBanks(); ++Bank)
          W.Host->Merge(W.Banks[Bank][SpareRow].data(), 0, 0,
                        W.Scalars[reg::ExecLo + Bank],
                        W.Banks[Bank][To].data());
      },
      Action::Arithmetic);
}

ActionPtr simdAction(const Computation &C, const RowKernels &Host) {
  if (Type T = C.Computes.Result; T.Count == 2 && T.Width == 16)
    return packedAction(C, Host);
  RowKernel Kernel = kernelFor(C, Host);
  return Kernel ? std::make_unique<SimdAction>(C, Kernel, Host) : nullptr;
}

} // namespace dotasm::emu
