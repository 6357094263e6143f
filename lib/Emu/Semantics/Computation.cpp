#include "Semantics/Computation.h"

#include <numbers>

using namespace dotasm::isa;

namespace dotasm::emu {

namespace {
/// One of SDWA's selects: four bytes, two words, or the dword.
struct Selection {
  explicit Selection(unsigned Code)
      : Shift(Code < 4   ? 8 * Code
              : Code < 6 ? 16 * (Code - 4)
                         : 0),
        Width(Code < 4   ? 8
              : Code < 6 ? 16
                         : 32) {}
  unsigned Shift, Width;
};
} // namespace

static void applySdwa(const Instruction &I, Computation &C) {
  constexpr int Dword = 6, ExtendSign = 1, Preserve = 2;
  for (unsigned Index = 0; Index < std::min<unsigned>(C.Computes.NumSources, 2);
       ++Index) {
    Selection Of(
        I.modifier(Index ? Modifier::Src1Sel : Modifier::Src0Sel, Dword));
    if (Of.Width < 32)
      C.Sources[Index].selectField(
          Of.Shift, Of.Width, I.operand(Index ? Role::Src1 : Role::Src0).Sext);
  }
  if (C.Result.Kind != Destination::Vector)
    return;
  Selection Of(I.modifier(Modifier::DstSel, Dword));
  int Unused = I.modifier(Modifier::DstUnused);
  C.Result.selectField(Of.Shift, Of.Width);
  C.Result.ExtendsSign = Unused == ExtendSign;
  if (Unused != Preserve)
    C.Result.Kept = 0;
}

static bool listHas(const Instruction &I, Modifier List, unsigned Index) {
  return I.modifier(List, List == Modifier::OpSelHi ? 7 : 0) >> Index & 1;
}

/// op_sel_hi makes the source an f16 or a bf16, and op_sel then picks the half.
static void resolveMixed(const Instruction &I, unsigned Index, Source &S,
                         Operand &From) {
  bool IsHalf = listHas(I, Modifier::OpSelHi, Index);
  bool IsBrain =
      I.form().operand(Role::Src0)->Constants == ConstantKind::ConstBF16;
  FloatFormat Narrow = IsBrain ? Brain : Half;
  From.ValueType = {IsHalf && IsBrain ? ElementKind::BFloat
                                      : ElementKind::Float,
                    uint8_t(IsHalf ? 16 : 32), 1};
  if (IsHalf && listHas(I, Modifier::OpSel, Index))
    S.selectField(16, 16);

  // An inline float arrives in 16 bits, and an inline integer as it is.
  uint64_t InverseTwoPi = IsBrain ? 0x3e22 : 0x3118;
  bool IsInlineFloat = From.Kind == Operand::Inline && S.Value > 64 &&
                       S.Value <= Narrow.signBit() + Narrow.largest();
  if (!IsHalf && IsInlineFloat)
    S.Value = Single.narrow(S.Value == InverseTwoPi ? std::numbers::inv_pi / 2
                                                    : Narrow.widen(S.Value));
}

static void resolvePacked(const Instruction &I, unsigned Index, Source &S,
                          Operand &From) {
  Type &T = From.ValueType;
  bool NegLo = listHas(I, Modifier::NegLo, Index);
  bool NegHi = listHas(I, Modifier::NegHi, Index);
  if (T.Count == 1) {
    // The accumulator of a dot product.
    From.Neg = NegLo && T.isFloat();
    From.Abs = NegHi && T.isFloat();
    return;
  }
  if (T.Kind == ElementKind::EitherSign)
    T.Kind = NegLo ? ElementKind::Signed : ElementKind::Unsigned;
  if (T.isFloat())
    S.Flipped = uint64_t(NegLo) << 15 | uint64_t(NegHi) << 31;

  S.Shift = listHas(I, Modifier::OpSel, Index) ? 16 : 0;
  S.HighShift = listHas(I, Modifier::OpSelHi, Index) ? 16 : 0;
  bool Ignored = From.Kind == Operand::Inline && T.Width < 16;
  if ((S.Shift || !S.HighShift) && !Ignored)
    S.Selects = Source::Halves;
}

/// From GFX11 on, an inline constant fills both halves of a pair of floats that
/// has no op_sel_hi to do so, and of any pair of bf16.
static bool repeatsInline(const Form &F, const Operand &From) {
  Type T = From.ValueType;
  return From.Kind == Operand::Inline && F.has(Feature::RepeatsInlineHalves) &&
         T.isFloat() && T.Width == 16 && T.Count == 2 &&
         (F.Kind != Format::Vop3p || T.Kind == ElementKind::BFloat);
}

static void addSource(const Instruction &I, Operand From, Computation &C) {
  const Form &F = I.form();
  unsigned Index = C.Computes.NumSources++;
  Source &S = C.Sources[Index] = Source::of(From);
  if (From.ValueType.Kind == ElementKind::MixedFloat) {
    C.Computes.IsMixed = true;
    resolveMixed(I, Index, S, From);
  } else if (F.Kind == Format::Vop3p) {
    resolvePacked(I, Index, S, From);
  }
  if (repeatsInline(F, From)) {
    S.Selects = Source::Halves;
    S.Shift = S.HighShift = 0;
  }

  Type T = C.Computes.Sources[Index] = From.ValueType;
  uint64_t Signs = 0;
  for (unsigned Element = 1; Element <= T.Count && T.bits() <= 64; ++Element)
    Signs |= uint64_t(1) << (Element * T.Width - 1);
  S.Cleared |= From.Abs ? Signs : 0;
  S.Flipped ^= From.Neg ? Signs : 0;
}

static void addSources(const Instruction &I, Computation &C) {
  const Form &F = I.form();
  for (Role R : {Role::Src0, Role::Src1, Role::Src2}) {
    Operand From = I.operand(R);
    if (From.ValueType.Kind == ElementKind::LaneMask)
      C.FlagIn = Source::of(From);
    else if (From)
      addSource(I, From, C);
  }

  // Some results keep part or all of the old value.
  Operand Old = I.operand(Role::Dst);
  if (F.is(Trait::SavesExec) || F.is(Trait::CopiesExec))
    Old.Regs.First = reg::ExecLo;
  else if (!Old || (!F.operand(Role::Dst)->IsRead &&
                    F.Semantics != Operation::MoveIfScc))
    return;
  if (C.Computes.NumSources < 3)
    addSource(I, Old, C);
}

std::optional<Computation> Computation::of(const Instruction &I) {
  const Form &F = I.form();
  Computation C{Formula::of(F)};
  Formula &Computes = C.Computes;
  Computes.Clamp = I.modifier(Modifier::Clamp);
  Computes.OutputScale = I.modifier(Modifier::OutputScale);
  Computes.Parameter = I.modifier(Modifier::ByteSel,
                                  I.modifier(Modifier::BitTable, F.Parameter));
  addSources(I, C);

  Operand To = I.operand(Role::Dst);
  Computes.Result = To.ValueType;
  if (To.ValueType.Kind == ElementKind::LaneMask) {
    C.FlagOut = Destination::of(To);
  } else {
    C.Result = Destination::of(To);
    C.FlagOut = Destination::of(I, Role::CarryOut);
  }

  if (F.ImpliedReads.has(Implied::SCC))
    C.FlagIn = Source::scalar(reg::Scc);
  else if (F.ImpliedReads.has(Implied::VCC))
    C.FlagIn = Source::scalar(reg::VccLo, I.Wave64);
  if (F.ImpliedWrites.has(Implied::SCC))
    C.FlagOut = Destination::scalar(reg::Scc);
  else if (F.ImpliedWrites.has(Implied::EXEC))
    C.FlagOut = Destination::scalar(reg::ExecLo, I.Wave64);

  if (F.Extended == Extension::Sdwa)
    applySdwa(I, C);
  else if (F.Extended != Extension::NoExtension)
    C.Sources[0].Index = SpareRow;
  // The shift count of an alignment may be in a high half.
  if ((F.Semantics == Operation::AlignBits ||
       F.Semantics == Operation::AlignBytes) &&
      listHas(I, Modifier::OpSel, 2))
    C.Sources[2].selectField(16, 16);

  if (!Computes.NumSources || !Computes.resolve())
    return std::nullopt;
  return C;
}

/// op_sel picks between two VGPRs. A scalar source has one value for both.
Computation Computation::ofPackedSingle(const Instruction &I, bool High) {
  constexpr Type Element = {ElementKind::Float, 32, 1};
  Computation C{Formula::of(I.form())};
  C.Computes.Clamp = I.modifier(Modifier::Clamp);
  for (Role R : {Role::Src0, Role::Src1, Role::Src2}) {
    Operand From = I.operand(R);
    if (!From)
      break;
    unsigned Index = C.Computes.NumSources++;
    From.Regs.Count = 1;
    From.Regs.First +=
        From.isVgpr() &&
        listHas(I, High ? Modifier::OpSelHi : Modifier::OpSel, Index);
    C.Sources[Index] = Source::of(From);
    C.Sources[Index].Flipped =
        uint64_t(listHas(I, High ? Modifier::NegHi : Modifier::NegLo, Index))
        << 31;
    C.Computes.Sources[Index] = Element;
  }
  C.Computes.Result = Element;
  C.Result = {Destination::Vector, false,
              uint16_t(rowOf(I.operand(Role::Dst).Regs) + High)};
  C.Computes.resolve();
  return C;
}

LaneResult Computation::evaluate(Wave &W, unsigned Lane, bool Flag) const {
  LaneInputs In{{}, Flag, uint8_t(Lane), W.Mode};
  for (unsigned I = 0; I < Computes.NumSources; ++I)
    In.Values[I] = Sources[I].read(W, Lane);
  return Computes(In);
}

uint64_t Computation::applyInLanes(Wave &W, uint64_t Lanes,
                                   uint64_t FlagsIn) const {
  uint64_t FlagsOut = 0;
  for (unsigned Lane : LanesOf(Lanes)) {
    LaneResult Outcome = evaluate(W, Lane, FlagsIn >> Lane & 1);
    Result.write(W, Outcome.Value, Lane);
    FlagsOut |= uint64_t(Outcome.Flag) << Lane;
  }
  return FlagsOut;
}

} // namespace dotasm::emu
