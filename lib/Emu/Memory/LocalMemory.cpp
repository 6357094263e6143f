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
  NotesLoads = Request.Check;
  FindsWaits = Request.Check && !Request.Allowed.has(Allowance::Wait);
  FindsUnwritten = Request.Check && Request.Warn;
  RequiresAlignment = Request.RequireAlignedLds;
  DropsBeyond = Request.Allowed.has(Allowance::LdsBounds);
  CountsConflicts = Request.CountBankConflicts;
  // The hardware's bound is the end of the last block that it allocated.
  if (DropsBeyond)
    Size = alignTo(Size, Target.limits().LdsGranule);
  RegionsOf = RegionFinder(Size);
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

/// Completes the access that the kernel has left for Load.
[[gnu::always_inline]] static inline LdsAccess &complete(LdsLoad Load,
                                                         LdsAccess &Access) {
  Access.Lanes = UINT32_MAX;
  Access.Gap = Load.Gap;
  Access.Bank = Load.Bank;
  Access.NumParts = Load.NumParts;
  Access.Bytes = Load.Bytes;
  Access.Kind = Load.Kind;
  return Access;
}

void LocalMemory::loadOneByOne(Wave &W, ArrayRef<LdsLoad> Loads) const {
  for (size_t I = 0; I < Loads.size() && !W.hasFailed(); I += W.numBanks()) {
    const DecodedInstruction &Load = *(W.Current = Loads[I].Of);
    Load.Does->run(W);
    if (NotesLoads)
      W.Pending.issue(Load, W.exec(), 0);
  }
}

void LocalMemory::load(Wave &W, ArrayRef<LdsLoad> Loads, const RowLoad *Plans,
                       unsigned Dwords) {
  unsigned Bytes = 4 * Dwords;
  if (IsWary || Size < Bytes || W.exec() != W.AllLanes)
    return loadOneByOne(W, Loads);

  MutableArrayRef<RaceDetector::Record> Log = Races.reserve(Loads.size());
  static_assert(offsetof(LdsAccess, Lowest) == sizeof(Row));
  unsigned Done = W.Host->LoadEach[Dwords - 1](
      Plans, Loads.size(), W.Banks[0]->data(),
      {data(), Size - Bytes, reinterpret_cast<uint8_t *>(&Log[0].Access),
       sizeof Log[0]});
  Counts.Lds.Read += uint64_t(Done) * BankLanes * Bytes;

  // Mostly nothing needs a closer look, and the accesses are only logged.
  uint64_t AllRegions = 0;
  unsigned LastBank = W.numBanks() - 1;
  RaceDetector::Origin From(W, W.Pending.next(Queue::Lds));
  RaceDetector::Record *R = Log.data();
  // A store to a byte might change any variable that is not a copy.
  for (const RegionFinder Find = RegionsOf;
       const LdsLoad &Load : Loads.take_front(Done)) {
    R->Regions = Find(R->Access.Lowest, R->Access.Highest + Bytes - 1);
    AllRegions |= R->Regions;
    complete(Load, R->Access);
    From.By = Load.Of;
    R++->describe(From);
    From.Operation += Load.Bank == LastBank;
  }
  if (CountsConflicts || Unwritten.mayConcern(AllRegions))
    for (const RaceDetector::Record &Each : Log.take_front(Done)) {
      W.Current = Each.By;
      inspect(W, Each.Access, Each.Regions);
    }
  if (FindsRaces)
    Races.recordLoads(W, Done, AllRegions);

  if (W.hasFailed()) [[unlikely]]
    return;
  if (Done < Loads.size()) [[unlikely]] {
    W.Current = Loads[Done].Of;
    lanesBeyond(W, complete(Loads[Done], Log[Done].Access));
    return;
  }
  if (NotesLoads)
    for (size_t I = W.Pending.passLdsLoads(Done >> LastBank) << LastBank;
         I < Done; I += LastBank + 1)
      W.Pending.issue(*Loads[I].Of, W.AllLanes, 0);
}

void LocalMemory::receive(Wave &W, const Transfer &T, const LdsAccess &Access) {
  access(W, T, Access);
  if (FindsWaits)
    Arriving.add(W, Access);
  updateWariness();
}

} // namespace dotasm::emu
