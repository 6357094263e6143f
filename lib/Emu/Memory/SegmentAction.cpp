#include "Memory/SegmentAction.h"

#include "Core/Workgroup.h"
#include "Memory/Scratch.h"

using namespace dotasm::isa;

namespace dotasm::emu {

SegmentAction::SegmentAction(const Instruction &I, const Transfer &T)
    : Moves(T), Base(Source::of(I, Role::ScalarBase)),
      PerLane(Source::of(I, Role::VectorAddress)),
      Offset(I.modifier(Modifier::Offset)), Space(I.form().Space),
      AddsLane(I.form().is(Trait::AddsLaneOffset)),
      HasFlatScratch(I.form().has(Feature::ScratchInFlatMemory)),
      IsSigned(I.form().has(Feature::SignedVectorOffsets)),
      Scale(I.modifier(Modifier::ScaleOffset) ? I.form().InMemory.bits() / 8
                                              : 1),
      MayStayInOneBuffer(Space == MemorySpace::GlobalSpace &&
                         PerLane.Kind == Source::Vector &&
                         (PerLane.IsWide || !IsSigned)) {}

void SegmentAction::computeAddresses(Wave &W, unsigned Bank,
                                     Addresses &Where) const {
  uint64_t Start = Base.read(W) + Offset;
  const Row *Rows = &W.Banks[Bank][PerLane.Index];
  if (PerLane.Kind != Source::Vector)
    for (unsigned Lane = 0; Lane < BankLanes; ++Lane)
      Where[Lane] = Start + (AddsLane ? 4 * (Bank * BankLanes + Lane) : 0);
  else if (PerLane.IsWide)
    for (unsigned Lane = 0; Lane < BankLanes; ++Lane)
      Where[Lane] = Start + (Rows[0][Lane] | uint64_t(Rows[1][Lane]) << 32);
  else if (IsSigned)
    for (unsigned Lane = 0; Lane < BankLanes; ++Lane)
      Where[Lane] = Start + int64_t(int32_t(Rows[0][Lane])) * Scale;
  else
    for (unsigned Lane = 0; Lane < BankLanes; ++Lane)
      Where[Lane] = Start + Rows[0][Lane];
}

/// Sorts the lanes by the aperture that they are in before the offset is added.
void SegmentAction::accessFlat(Wave &W, unsigned Bank, uint32_t Lanes,
                               const Addresses &Where) const {
  LdsAccess Local{.Bank = uint8_t(Bank),
                  .NumParts = 1,
                  .Bytes = uint8_t(Moves.bytes()),
                  .Kind = Moves.access()};
  uint32_t Global = 0;
  for (unsigned Lane : LanesOf(Lanes)) {
    uint32_t Aperture = (Where[Lane] - Offset) >> 32;
    if (Aperture == SharedAperture) {
      Local.Lanes |= 1U << Lane;
      Local.Addresses[Lane] = Where[Lane];
    } else if (HasFlatScratch && Aperture >> 26 == FlatScratchBase >> 58) {
      if ((Aperture >> 20) % 64 == Lane)
        accessScratch(W, Moves, Lane, uint32_t(Where[Lane]));
      else if (!W.hasFailed())
        W.fail(Fault::NotEmulated,
               "a flat access to another lane's scratch is not emulated", Lane);
    } else if (!HasFlatScratch && Aperture == PrivateAperture) {
      accessScratch(W, Moves, Bank * BankLanes + Lane, Where[Lane]);
    } else {
      Global |= 1U << Lane;
    }
  }
  if (const isa::Target &Target = W.Group.kernel().Target;
      Global && Offset && Target.has(Feature::FlatOffsetBug) && !W.hasFailed())
    W.fail(Fault::BadCode,
           Target.Cpu->Name + " ignores the offset of a flat access to global "
                              "memory; add it to the address",
           Bank * BankLanes + std::countr_zero(Global));
  W.FlatLdsLanes |= uint64_t(Local.Lanes) << Bank * BankLanes;
  if (Local.Lanes && !W.hasFailed())
    W.Group.lds().access(W, Moves, Local);
  accessGlobal(W, Moves, Bank, Global, Where);
}

void SegmentAction::checkScratchBugs(Wave &W, unsigned Lane) const {
  if (PerLane.Kind != Source::Vector || W.hasFailed())
    return;
  const isa::Target &Target = W.Group.kernel().Target;
  if (Target.has(Feature::ScratchCarryBug) && Base.Kind == Source::Scalar &&
      (Base.read(W) + Offset) % 4 + PerLane.read(W, Lane) % 4 >= 4)
    W.fail(Fault::Misaligned,
           "the low two bits of the VGPR offset and of the scalar offsets "
           "carry, which gives a wrong scratch address on " +
               Target.Cpu->Name + "; add them in a VGPR",
           Lane);
  else if (Target.has(Feature::NegativeScratchBug) && Offset < 0 && Offset % 4)
    W.fail(Fault::Misaligned,
           "a negative scratch offset that is no multiple of 4 gives a wrong "
           "address on " +
               Target.Cpu->Name + "; add it in a VGPR",
           Lane);
}

/// For a global access by all the lanes of a bank.
[[gnu::always_inline]] inline bool
SegmentAction::runInOneBuffer(Wave &W, unsigned Bank) const {
  if (!MayStayInOneBuffer || W.Current->TakesTurn ||
      W.Scalars[reg::ExecLo + Bank] != UINT32_MAX)
    return false;
  const Row *Rows = &W.Banks[Bank][PerLane.Index];
  uint64_t Start = Base.fetch(W) + Offset;
  if (PerLane.IsWide) {
    const Row &High = Rows[1];
    if (!std::equal(High.begin() + 1, High.end(), High.begin()))
      return false;
    Start += uint64_t(High[0]) << 32;
  }
  return accessOneBuffer(W, Moves, Bank, Start, Rows[0]);
}

void SegmentAction::runBank(Wave &W, unsigned Bank) const {
  uint32_t Lanes = W.Scalars[reg::ExecLo + Bank];
  if (W.Current->TakesTurn && Lanes)
    W.Group.awaitTurn();
  Addresses Where;
  computeAddresses(W, Bank, Where);
  if (Space == MemorySpace::GlobalSpace)
    return accessGlobal(W, Moves, Bank, Lanes, Where);
  if (Space == MemorySpace::FlatSpace)
    return accessFlat(W, Bank, Lanes, Where);
  for (unsigned Lane : LanesOf(Lanes)) {
    checkScratchBugs(W, Bank * BankLanes + Lane);
    accessScratch(W, Moves, Bank * BankLanes + Lane, Where[Lane]);
  }
}

void SegmentAction::run(Wave &W) const {
  W.FlatLdsLanes = 0;
  for (unsigned Bank = 0; Bank < W.numBanks() && !W.hasFailed(); ++Bank)
    if (!runInOneBuffer(W, Bank))
      runBank(W, Bank);
}

} // namespace dotasm::emu
