#include "Workgroup.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::emu {

LocalMemory::LocalMemory(uint32_t Size, const Launch &Request,
                         bool HasSeveralWaves)
    : Size(Size), FindsRaces(Request.Check && HasSeveralWaves),
      RequiresAlignment(Request.RequireAlignedLds),
      CountsConflicts(Request.CountBankConflicts) {}

void LocalMemory::reset() {
  Dwords.assign((Size + 3) / 4, Undefined);
  if (FindsRaces)
    Races.reset(Size);
}

void LocalMemory::passBarrier(ArrayRef<std::unique_ptr<Wave>> Waves) {
  if (FindsRaces)
    Races.passBarrier(Waves);
}

void LocalMemory::reportBounds(Wave &W, const Transfer &T,
                               const LdsAccess &Access) const {
  for (unsigned Lane : LanesOf(Access.Lanes))
    if (uint64_t Address = Access.Addresses[Lane]; Address + T.bytes() > Size) {
      W.fail(Fault::OutOfBounds,
             describeAccess(T.access(), T.bytes()) + " at LDS address " +
                 Twine(Address) + " is out of bounds: the workgroup has " +
                 Twine(Size) + " bytes of LDS",
             Access.Bank * BankLanes + Lane);
      return;
    }
}

bool LocalMemory::checkAlignment(Wave &W, const Transfer &T,
                                 const LdsAccess &Access) const {
  unsigned Alignment = std::bit_ceil(T.bytes());
  for (unsigned Lane : LanesOf(Access.Lanes))
    if (Access.Addresses[Lane] % Alignment) {
      W.fail(Fault::Misaligned,
             describeAccess(T.access(), T.bytes()) + " at LDS address " +
                 Twine(Access.Addresses[Lane]) + " is not aligned to " +
                 Twine(Alignment) + " bytes",
             Access.Bank * BankLanes + Lane);
      return false;
    }
  return true;
}

/// The lowest address and the highest.
static std::pair<uint32_t, uint32_t> extremes(const LdsAccess &Access) {
  uint32_t Lowest = UINT32_MAX, Highest = 0, AllBits = 0;
  for (uint32_t Address : Access.Addresses)
    AllBits |= Address;
  if (Access.Lanes == UINT32_MAX && AllBits <= UINT16_MAX) {
    // Every host's SIMD can order signed halves.
    int16_t Least = INT16_MAX, Most = INT16_MIN;
    for (uint32_t Address : Access.Addresses) {
      Least = std::min(Least, int16_t(Address + INT16_MIN));
      Most = std::max(Most, int16_t(Address + INT16_MIN));
    }
    return {Least - INT16_MIN, Most - INT16_MIN};
  }
  for (unsigned Lane : LanesOf(Access.Lanes)) {
    Lowest = std::min(Lowest, Access.Addresses[Lane]);
    Highest = std::max(Highest, Access.Addresses[Lane]);
  }
  return {Lowest, Highest};
}

void LocalMemory::access(Wave &W, const Transfer &T, const LdsAccess &Access) {
  auto [Lowest, Highest] = extremes(Access);
  uint64_t End = uint64_t(Highest) + T.bytes();
  if (End > Size)
    return reportBounds(W, T, Access);
  if ((RequiresAlignment || T.access() == MemoryAccess::Updates) &&
      !checkAlignment(W, T, Access))
    return;
  if (FindsRaces && !W.Current->SeedsAtomic)
    Races.record(W, Access, Lowest, End);

  Tally &Counts = W.Group.tally();
  T.count(Counts.Lds, std::popcount(Access.Lanes));
  if (CountsConflicts)
    Counts.BankConflicts[W.Current->Id] += countBankConflicts(Access);

  HostPlaces Places;
  auto *Bytes = reinterpret_cast<uint8_t *>(Dwords.data());
  for (unsigned Lane = 0; Lane < BankLanes; ++Lane)
    Places[Lane] = Bytes + Access.Addresses[Lane];
  T.apply(W, Access.Bank, Access.Lanes, Places);
}

// A pass serves as many neighbouring lanes as the 32 banks have dwords for.
// Lanes that want the same dword share it.
unsigned countBankConflicts(const LdsAccess &Access) {
  constexpr unsigned NumBanks = 32;
  unsigned DwordsPerLane = (Access.Bytes + 3) / 4;
  unsigned LanesPerPass = NumBanks / std::bit_ceil(DwordsPerLane);
  unsigned Conflicts = 0;
  for (unsigned First = 0; First < BankLanes; First += LanesPerPass) {
    uint16_t Wanted[NumBanks][BankLanes];
    uint8_t Depths[NumBanks] = {};
    unsigned Deepest = 1;
    for (unsigned Lane : LanesOf(Access.Lanes & lowBits(LanesPerPass) << First))
      for (unsigned I = 0; I < DwordsPerLane; ++I) {
        unsigned Dword = Access.Addresses[Lane] / 4 + I;
        uint16_t *InBank = Wanted[Dword % NumBanks];
        uint8_t &Depth = Depths[Dword % NumBanks];
        if (std::find(InBank, InBank + Depth, Dword) == InBank + Depth) {
          InBank[Depth++] = Dword;
          Deepest = std::max<unsigned>(Deepest, Depth);
        }
      }
    Conflicts += Deepest - 1;
  }
  return Conflicts;
}

ActionPtr ldsAction(const Instruction &I) {
  const Form &F = I.form();
  unsigned NumParts = F.is(Trait::TwoAddresses) ? 2 : 1;
  std::array<Transfer, 2> Parts;
  std::array<uint32_t, 2> Offsets = {uint32_t(I.modifier(Modifier::Offset))};
  for (unsigned Part = 0; Part < NumParts; ++Part) {
    std::optional<Transfer> T = Transfer::of(I, Part);
    if (!T)
      return nullptr;
    Parts[Part] = *T;
    if (NumParts == 2)
      Offsets[Part] = I.modifier(Part ? Modifier::Offset1 : Modifier::Offset0) *
                      T->bytes() * (F.is(Trait::Stride64) ? 64 : 1);
  }

  return makeAction([NumParts, Offsets, ByLane = F.is(Trait::AddsLaneOffset),
                     AddressRow = rowOf(I.operand(Role::VectorAddress).Regs),
                     Parts](Wave &W) {
    for (unsigned Bank = 0; Bank < W.numBanks(); ++Bank) {
      LdsAccess Access;
      Access.Lanes = W.Scalars[reg::ExecLo + Bank];
      Access.Bank = Bank;
      Access.Bytes = Parts[0].bytes();
      Access.Kind = Parts[0].access();
      // A copy, because the first part may load into the address register.
      Row Bases;
      if (ByLane)
        for (unsigned Lane = 0; Lane < BankLanes; ++Lane)
          Bases[Lane] =
              uint16_t(W.Scalars[reg::M0]) + 4 * (Bank * BankLanes + Lane);
      else
        Bases = W.Banks[Bank][AddressRow];
      for (unsigned Part = 0; Part < NumParts && Access.Lanes && !W.hasFailed();
           ++Part) {
        for (unsigned Lane = 0; Lane < BankLanes; ++Lane)
          Access.Addresses[Lane] = Bases[Lane] + Offsets[Part];
        W.Group.lds().access(W, Parts[Part], Access);
      }
    }
  });
}

} // namespace dotasm::emu
