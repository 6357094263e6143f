#include "Memory/LocalMemory.h"

#include "Core/Workgroup.h"
#include "Memory/Pieces.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::emu {

LocalMemory::LocalMemory(const Dispatch &Owner, Tally &Counts)
    : Counts(Counts), Size(Owner.LdsBytes) {
  const Launch &Request = Owner.Request;
  const isa::Target &Target = Owner.Kernel.Target;
  FindsRaces = Request.Check && !Request.Allowed.has(Allowance::Race) &&
               Owner.WorkItems > Target.waveSize();
  FindsWaits = Request.Check && !Request.Allowed.has(Allowance::Wait);
  FindsUnwritten = Request.Check && Request.Warn;
  RequiresAlignment = Request.RequireAlignedLds;
  DropsBeyond = Request.Allowed.has(Allowance::LdsBounds);
  CountsConflicts = Request.CountBankConflicts;
  // The hardware's bound is the end of the last block that it allocated.
  if (DropsBeyond)
    Size = alignTo(Size, Target.limits().LdsGranule);
  RegionShift = regionShift(Size);
}

void LocalMemory::reset() {
  Dwords.assign((Size + 3 + RowKernels::Window) / 4, Undefined);
  if (FindsRaces)
    Races.reset(bytes());
  if (FindsUnwritten)
    Unwritten.reset(Size);
  Arriving.clear();
  updateWariness();
}

void LocalMemory::passBarrier(ArrayRef<std::unique_ptr<Wave>> Waves) {
  if (FindsRaces)
    Races.passBarrier(Waves);
  Unwritten.closeRegions();
}

void LocalMemory::countPasses(Wave &W, const LdsAccess &Access) {
  unsigned Extra = Conflicts.count(Access);
  if (CountsConflicts)
    Counts.BankConflicts[W.Current->Id] += Extra;
  if (W.Recording)
    W.Recording->note(Access, Extra);
}

void LocalMemory::noteWritten(Wave &W, const LdsAccess &Access,
                              uint64_t Regions) {
  // An exchange is often a store whose result is not used.
  bool Reads = Access.Kind != MemoryAccess::Stores &&
               W.Current->Code.operation() != Operation::Exchange;
  if (std::optional<LdsAccess::Byte> Found =
          Unwritten.record(Access, Reads, Regions)) {
    W.Group.noteUnwrittenRead(W, Found->Address, Found->Lane);
    FindsUnwritten = false;
    Unwritten.stopLooking();
  }
}

void LocalMemory::observeCopy(Wave &W, const LdsAccess &Access) {
  LdsAccess &Copy = next() = Access;
  Copy.findExtremes();
  observe(W, Copy, Copy.Lowest + std::min(Copy.Gap, 0),
          Copy.Highest + std::max(Copy.Gap, 0) + Copy.Bytes);
}

/// Fails W for a lane that is misaligned, or beyond the end unless that is
/// allowed.
uint32_t LocalMemory::lanesBeyond(Wave &W, const LdsAccess &Access) const {
  unsigned Alignment = RequiresAlignment || Access.Kind == MemoryAccess::Updates
                           ? std::bit_ceil(Access.Bytes)
                           : 1;
  uint32_t Beyond = 0;
  for (unsigned InBank : LanesOf(Access.Lanes))
    for (unsigned Part = 0; Part < Access.NumParts; ++Part) {
      uint64_t Address = Access.address(InBank, Part);
      unsigned Lane = Access.Bank * BankLanes + InBank;
      auto What = [&] {
        return describeAccess(Access.Kind, Access.Bytes) + " at LDS address " +
               std::to_string(Address);
      };
      bool IsBeyond = Address + Access.Bytes > Size;
      if (IsBeyond && !DropsBeyond)
        W.fail(Allowance::LdsBounds,
               What() + " is out of bounds: the workgroup has " + Twine(Size) +
                   " bytes of LDS",
               Lane);
      else if (Address & (Alignment - 1))
        W.fail(Fault::Misaligned,
               What() + " is not aligned to " + Twine(Alignment) + " bytes",
               Lane);
      if (W.hasFailed())
        return 0;
      Beyond |= uint32_t(IsBeyond) << InBank;
    }
  return Beyond;
}

/// Each dword is in range or not on its own. Returns whether any was.
bool LocalMemory::accessAcrossEnd(Wave &W, const LdsAccess &Access,
                                  const Transfer &T, unsigned Part) {
  uint8_t Piece = std::min(T.bytes(), 4U);
  auto IsInside = [&](uint32_t Address) {
    return uint64_t(Address) + Piece <= Size;
  };
  for (unsigned Lane : LanesOf(Access.Lanes))
    accessInPieces(W, T, Access.Bank * BankLanes + Lane, Piece,
                   [&](unsigned Within) {
                     uint32_t Address = Access.address(Lane, Part) + Within;
                     return IsInside(Address) ? data() + Address : nullptr;
                   });

  bool Landed = false;
  for (unsigned Within = 0; Within < T.bytes() && !W.hasFailed();
       Within += Piece) {
    LdsAccess Inside{.Bank = Access.Bank,
                     .NumParts = 1,
                     .Bytes = Piece,
                     .Kind = Access.Kind};
    for (unsigned Lane : LanesOf(Access.Lanes)) {
      Inside.Addresses[Lane] = Access.address(Lane, Part) + Within;
      Inside.Lanes |= uint32_t(IsInside(Inside.Addresses[Lane])) << Lane;
    }
    if (!Inside.Lanes)
      continue;
    Landed = true;
    Counts.Lds.Read += T.reads() * Piece * std::popcount(Inside.Lanes);
    Counts.Lds.Written += T.writes() * Piece * std::popcount(Inside.Lanes);
    observeCopy(W, Inside);
  }
  return Landed;
}

void LocalMemory::accessWarily(Wave &W, const Transfer &First,
                               const Transfer *Second) {
  LdsAccess Access = next();
  uint32_t Beyond = lanesBeyond(W, Access);
  if (!W.hasFailed() && W.Current->ldsQueue() == Queue::Lds)
    Arriving.check(W, Access);
  updateWariness();
  if (W.hasFailed())
    return;

  Access.Lanes &= ~Beyond;
  bool Landed = Access.Lanes;
  if (Landed) {
    move(W, Access, First, Second);
    observeCopy(W, Access);
  }
  if (Beyond) {
    Access.Lanes = Beyond;
    Landed |= accessAcrossEnd(W, Access, First, 0);
    Landed |= Second && accessAcrossEnd(W, Access, *Second, 1);
  }
  // A load into LDS has the outcome of its read.
  if (DropsBeyond && W.Current->Code.form().Space == MemorySpace::LdsSpace)
    Counts.Outcomes[W.Current->Id].add(Landed ? Outcome::Landed
                                              : Outcome::BeyondLds);
}

void LocalMemory::access(Wave &W, const Transfer &T, const LdsAccess &Access) {
  (next() = Access).findExtremes();
  access(W, next(), T, nullptr);
}

void LocalMemory::receive(Wave &W, const Transfer &T, const LdsAccess &Access) {
  access(W, T, Access);
  if (FindsWaits)
    Arriving.add(W, Access);
  updateWariness();
}

} // namespace dotasm::emu
