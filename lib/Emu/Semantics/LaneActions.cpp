// Moves between lanes and between registers: DPP, permutes, swizzles, swaps and
// indexing by M0.

#include "Core/SelectAction.h"
#include "Core/Workgroup.h"
#include "Semantics/Computation.h"

#include "llvm/Support/MathExtras.h"

using namespace dotasm::isa;

namespace dotasm::emu {

namespace {
constexpr unsigned MaxLanes = 64, RowLanes = 16;
constexpr int NoLane = -1;
using LaneValues = std::array<uint32_t, MaxLanes>;
} // namespace

/// The lane that a dpp_ctrl code makes Lane read. Empty for an unknown code.
static std::optional<int> dppSource(unsigned Control, unsigned Lane) {
  if (Control < 0x100)
    return (Lane & ~3U) | (Control >> 2 * (Lane & 3) & 3);
  unsigned InRow = Lane % RowLanes, Amount = Control % RowLanes;
  auto InThisRow = [&](unsigned Position) {
    return Position < RowLanes ? int(Lane - InRow + Position) : NoLane;
  };
  switch (Control - Amount) {
  case 0x100: // row_shl
    return InThisRow(InRow + Amount);
  case 0x110: // row_shr
    return InThisRow(InRow - Amount);
  case 0x120: // row_ror
    return InThisRow((InRow - Amount) % RowLanes);
  case 0x140: // row_mirror, row_half_mirror
    if (Amount > 1)
      return std::nullopt;
    return InThisRow(InRow ^ (Amount ? 7 : 15));
  case 0x150: // row_share
    return InThisRow(Amount);
  case 0x160: // row_xmask
    return InThisRow(InRow ^ Amount);
  default:
    return std::nullopt;
  }
}

ActionPtr withDpp(const Instruction &I, ActionPtr Inner) {
  bool IsDpp8 = I.form().Extended == Extension::Dpp8;
  std::array<int8_t, MaxLanes> From;
  uint64_t Masked = 0;
  for (unsigned Lane = 0; Lane < MaxLanes; ++Lane) {
    std::optional<int> Other =
        IsDpp8 ? int((Lane & ~7U) |
                     (I.modifier(Modifier::Dpp8Lanes) >> 3 * (Lane & 7) & 7))
               : dppSource(I.modifier(Modifier::DppControl), Lane);
    if (!Other)
      return refuseFeature(I, "a reserved DPP pattern");
    From[Lane] = *Other;
    if (!(I.modifier(Modifier::RowMask, 15) >> Lane / RowLanes &
          I.modifier(Modifier::BankMask, 15) >> Lane / 4 % 4 & 1))
      Masked |= uint64_t(1) << Lane;
  }

  // A lane without a source reads 0 with bound_ctrl, and is left out without.
  bool ReadsZero = I.modifier(Modifier::BoundControl, IsDpp8);
  bool ReadsInactive = I.modifier(Modifier::FetchInactive);
  RegRange Regs = I.operand(Role::Src0).Regs;
  unsigned Number = rowOf(Regs);
  return makeAction([=, Inner = std::move(Inner)](Wave &W) {
    uint64_t Readable = ReadsInactive ? W.AllLanes : W.exec();
    W.Suppressed = Masked;
    for (unsigned Lane = 0; Lane < W.Size; ++Lane) {
      bool IsValid = From[Lane] != NoLane && Readable >> From[Lane] & 1;
      W.vgpr(SpareRow, Lane) = IsValid ? W.vgpr(Number, From[Lane]) : 0;
      if (Regs.Count > 1)
        W.vgpr(SpareRow + 1, Lane) =
            IsValid ? W.vgpr(Number + 1, From[Lane]) : 0;
      W.Suppressed |= uint64_t(!IsValid && !ReadsZero) << Lane;
    }
    Inner->run(W);
    W.Suppressed = 0;
  });
}

namespace {
/// What a lane gets when the lane that it reads is inactive.
enum class Inactive : uint8_t { GivesValue, GivesZero, KeepsOld };
} // namespace

/// Each active lane gets Data from the lane that Pick names.
template <typename Function>
static ActionPtr gather(const Instruction &I, Role Data, Inactive Policy,
                        Function Pick) {
  return makeAction([=, From = Source::of(I, Data),
                     To = Destination::of(I, Role::Dst)](Wave &W) {
    LaneValues Values;
    uint64_t Exec = W.exec(), Written = Exec;
    for (unsigned Lane : LanesOf(Exec)) {
      unsigned Other = Pick(W, Lane);
      bool IsReadable = Exec >> Other & 1 || Policy == Inactive::GivesValue;
      Values[Lane] = IsReadable ? From.read(W, Other) : 0;
      if (!IsReadable && Policy == Inactive::KeepsOld)
        Written &= ~(uint64_t(1) << Lane);
    }
    for (unsigned Lane : LanesOf(Written))
      To.write(W, Values[Lane], Lane);
  });
}

static ActionPtr permuteAction(const Instruction &I) {
  unsigned Flags = I.modifier(Modifier::OpSel);
  Inactive Policy = Flags & 1   ? Inactive::GivesValue
                    : Flags & 2 ? Inactive::GivesZero
                                : Inactive::KeepsOld;
  unsigned Across =
      I.operation() == Operation::PermuteAcrossRows ? RowLanes : 0;
  bool PerLane = !I.form().operand(Role::Src2);
  return gather(I, Role::Src0, Policy,
                [=, Low = Source::of(I, Role::Src1),
                 High = Source::of(I, Role::Src2)](Wave &W, unsigned Lane) {
                  unsigned InRow = Lane % RowLanes;
                  uint64_t Selector =
                      PerLane
                          ? Low.read(W, Lane)
                          : (InRow < 8 ? Low : High).read(W) >> 4 * (InRow % 8);
                  return ((Lane - InRow) ^ Across) + Selector % RowLanes;
                });
}

/// Within each 32 lanes.
static unsigned swizzle(unsigned Pattern, unsigned Lane) {
  unsigned Mask = Pattern & 31, Amount = Pattern >> 5 & 31;
  if (Pattern >= 0xe000) // fft
    return llvm::reverseBits(uint8_t(Lane)) >> 3 >> std::popcount(Mask) |
           (Lane & Mask);
  if (Pattern >= 0xc000) // rotate
    return (Lane & Mask) |
           ((Pattern >> 10 & 1 ? Lane - Amount : Lane + Amount) & ~Mask & 31);
  if (Pattern >= 0x8000) // quad_perm
    return (Lane & ~3U) | (Pattern >> 2 * (Lane & 3) & 3);
  return ((Lane & Mask) | Amount) ^ Pattern >> 10;
}

namespace {
/// The lane that ds_permute and ds_bpermute name by a byte address. Before
/// GFX12 each half of a wave64 keeps to itself.
struct AddressedLane {
  explicit AddressedLane(const Instruction &I)
      : Address(Source::of(I, Role::VectorAddress)),
        Offset(I.modifier(Modifier::Offset)),
        Reach(I.Wave64 && I.form().has(Feature::PermutesWholeWave) ? 63 : 31) {}

  unsigned operator()(Wave &W, unsigned Lane) const {
    return (Lane & ~Reach) | ((Address.read(W, Lane) + Offset) / 4 & Reach);
  }

  Source Address;
  unsigned Offset, Reach;
};
} // namespace

static ActionPtr pushAction(const Instruction &I) {
  return makeAction([Target = AddressedLane(I),
                     From = Source::of(I, Role::Data0),
                     To = Destination::of(I, Role::Dst)](Wave &W) {
    LaneValues Values = {};
    for (unsigned Lane : LanesOf(W.exec()))
      Values[Target(W, Lane)] = From.read(W, Lane);
    for (unsigned Lane : LanesOf(W.exec()))
      To.write(W, Values[Lane], Lane);
  });
}

static void swapLanes(Wave &W, const Source (&From)[2],
                      const Destination (&To)[2]) {
  for (unsigned Lane : LanesOf(W.exec())) {
    uint64_t First = From[0].read(W, Lane), Second = From[1].read(W, Lane);
    To[0].write(W, Second, Lane);
    To[1].write(W, First, Lane);
  }
}

ActionPtr laneAction(const Instruction &I) {
  Source A = Source::of(I, Role::Src0), B = Source::of(I, Role::Src1);
  Destination To = Destination::of(I, Role::Dst);
  switch (I.operation()) {
  case Operation::ReadFirstLane:
    return makeAction([=](Wave &W) {
      To.write(W, A.read(W, W.exec() ? std::countr_zero(W.exec()) : 0));
    });
  case Operation::ReadLane:
    return makeAction(
        [=](Wave &W) { To.write(W, A.read(W, B.read(W) % W.Size)); });
  case Operation::WriteLane:
    return makeAction(
        [=](Wave &W) { To.write(W, A.read(W), B.read(W) % W.Size); });
  case Operation::PermuteInRows:
  case Operation::PermuteAcrossRows:
    return permuteAction(I);
  case Operation::SwapWaveHalves:
    if (!I.Wave64)
      return makeAction([](Wave &) {});
    return gather(I, Role::Src0, Inactive::GivesValue,
                  [](Wave &, unsigned Lane) { return Lane ^ BankLanes; });
  case Operation::SwapRows:
    return makeAction([Odd = To.Index, Even = A.Index](Wave &W) {
      if (W.exec() != W.AllLanes)
        W.fail(Fault::NotEmulated, W.Current->Code.form().name() +
                                       " with inactive lanes is not emulated");
      else
        for (unsigned Lane = 0; Lane < RowLanes; ++Lane)
          std::swap(W.vgpr(Odd, RowLanes + Lane), W.vgpr(Even, Lane));
    });
  case Operation::SwizzleLanes:
    return gather(
        I, Role::VectorAddress, Inactive::GivesZero,
        [Pattern = I.modifier(Modifier::Offset)](Wave &, unsigned Lane) {
          return (Lane & BankLanes) | swizzle(Pattern, Lane % BankLanes);
        });
  case Operation::PullFromLanes:
    return gather(I, Role::Data0,
                  I.form().Parameter ? Inactive::GivesValue
                                     : Inactive::GivesZero,
                  AddressedLane(I));
  case Operation::PushToLanes:
    return pushAction(I);
  case Operation::Swap:
    return makeAction([=, Old = Source::of(I, Role::Dst),
                       Back = Destination::of(I, Role::Src0)](Wave &W) {
      swapLanes(W, {A, Old}, {Back, To});
    });
  default:
    return nullptr;
  }
}

uint32_t registerIndex(Operation Op, Role Of, uint32_t M0) {
  bool IsSource = Of == Role::Src0;
  if (Op == Operation::MoveIndexedApart || Op == Operation::SwapIndexedApart)
    return (IsSource ? M0 : M0 >> 16) & 0x3ff;
  return Op == (IsSource ? Operation::MoveToIndexed
                         : Operation::MoveFromIndexed)
             ? 0
             : M0;
}

/// Adds Index to the number of a register. Fails W if there is no such one.
static bool displace(Wave &W, Operand &O, uint64_t Index, bool IsRead) {
  if (!O.isRegister())
    return true;
  Reg R = O.Regs.First;
  unsigned End = isVgpr(R)   ? reg::Vgpr0 + W.Group.kernel().NumVgprs
                 : isSgpr(R) ? reg::VccHi + 1
                             : O.Regs.end();
  if (O.Regs.end() + Index > End) {
    W.fail(Fault::OutOfBounds, "an index of " + llvm::Twine(Index) +
                                   " in m0 leads from " + registerName(O.Regs) +
                                   " beyond the wave's registers");
    return false;
  }
  O.Regs.First += Index;
  W.Pending.check(W, O.Regs, IsRead);
  return !W.hasFailed();
}

ActionPtr indexedAction(const Instruction &I) {
  if (I.form().Extended != Extension::NoExtension)
    return nullptr;
  return makeAction([Op = I.operation(), IsScalar = I.form().isScalarAlu(),
                     NamedFrom = I.operand(Role::Src0),
                     NamedTo = I.operand(Role::Dst)](Wave &W) {
    uint32_t M0 = W.Scalars[reg::M0];
    Operand From = NamedFrom, To = NamedTo;
    if ((!IsScalar && !W.exec()) ||
        !displace(W, From, registerIndex(Op, Role::Src0, M0), true) ||
        !displace(W, To, registerIndex(Op, Role::Dst, M0), false))
      return;
    if (Op == Operation::SwapIndexedApart)
      return swapLanes(W, {Source::of(From), Source::of(To)},
                       {Destination::of(From), Destination::of(To)});
    for (unsigned Lane : LanesOf(IsScalar ? 1 : W.exec()))
      Destination::of(To).write(W, Source::of(From).read(W, Lane), Lane);
  });
}

} // namespace dotasm::emu
