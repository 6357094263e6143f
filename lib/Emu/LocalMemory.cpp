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

bool LocalMemory::checkEachLane(Wave &W, const LdsAccess &Access) const {
  unsigned Alignment = RequiresAlignment || Access.Kind == MemoryAccess::Updates
                           ? std::bit_ceil(Access.Bytes)
                           : 1;
  for (unsigned Lane : LanesOf(Access.Lanes))
    for (unsigned Part = 0; Part < Access.NumParts; ++Part) {
      uint64_t Address = Access.address(Lane, Part);
      auto Refuse = [&](Fault::Kinds Kind, const Twine &Why) {
        W.fail(Kind,
               describeAccess(Access.Kind, Access.Bytes) + " at LDS address " +
                   Twine(Address) + Why,
               Access.Bank * BankLanes + Lane);
        return false;
      };
      if (Address + Access.Bytes > Size)
        return Refuse(Fault::OutOfBounds,
                      " is out of bounds: the workgroup has " + Twine(Size) +
                          " bytes of LDS");
      if (Address & (Alignment - 1))
        return Refuse(Fault::Misaligned,
                      " is not aligned to " + Twine(Alignment) + " bytes");
    }
  return true;
}

/// The lowest of the first addresses and the highest.
static std::pair<int64_t, int64_t> extremes(const LdsAccess &Access) {
  if (Access.Lanes == UINT32_MAX) {
    // Every host's SIMD can order signed halves, and the upper ones are 0.
    using Shorts = int16_t __attribute__((vector_size(16)));
    Shorts Least = Shorts{} + INT16_MAX, Most = ~Least, AllBits = {};
    auto Add = [&](Shorts Low, Shorts High, Shorts Bits) {
      Least = Least < Low ? Least : Low;
      Most = Most > High ? Most : High;
      AllBits |= Bits;
    };
#pragma GCC unroll 8
    for (unsigned Lane = 0; Lane < BankLanes; Lane += 4) {
      Shorts Four;
      std::memcpy(&Four, &Access.Addresses[Lane], sizeof(Four));
      Add(Four ^ INT16_MIN, Four ^ INT16_MIN, Four);
    }
    using Words = uint32_t __attribute__((vector_size(16)));
    auto Far = [](Shorts V) {
      return Shorts(__builtin_shufflevector(Words(V), Words(V), 2, 3, 0, 1));
    };
    auto Near = [](Shorts V) {
      return Shorts(__builtin_shufflevector(Words(V), Words(V), 1, 0, 3, 2));
    };
    Add(Far(Least), Far(Most), Far(AllBits));
    Add(Near(Least), Near(Most), Near(AllBits));
    if (!AllBits[1])
      return {Least[0] - INT16_MIN, Most[0] - INT16_MIN};
  }
  uint32_t Lowest = UINT32_MAX, Highest = 0;
  for (unsigned Lane : LanesOf(Access.Lanes)) {
    Lowest = std::min(Lowest, Access.Addresses[Lane]);
    Highest = std::max(Highest, Access.Addresses[Lane]);
  }
  return {Lowest, Highest};
}

/// The passes beyond the fewest possible. A pass serves as many neighbouring
/// lanes as the 32 banks have dwords for. Lanes that want the same dword share
/// it.
static unsigned countBankConflicts(const LdsAccess &Access, unsigned Part) {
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
        unsigned Dword = Access.address(Lane, Part) / 4 + I;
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

void LocalMemory::access(Wave &W, const Transfer *Parts,
                         const LdsAccess &Access) {
  auto [Begin, End] = extremes(Access);
  Begin += std::min(Access.Gap, 0);
  End += std::max(Access.Gap, 0) + Access.Bytes;
  if ((Begin < 0 || End > Size || RequiresAlignment ||
       Access.Kind == MemoryAccess::Updates) &&
      !checkEachLane(W, Access))
    return;

  Tally &Counts = W.Group.tally();
  auto *Bytes = reinterpret_cast<uint8_t *>(Dwords.data());
  for (int Part = 0; Part < Access.NumParts; ++Part) {
    Parts[Part].count(Counts.Lds, Access.Lanes);
    if (CountsConflicts)
      Counts.BankConflicts[W.Current->Id] += countBankConflicts(Access, Part);
    Parts[Part].apply(W, Access.Bank, Access.Lanes, Bytes + Part * Access.Gap,
                      Access.Addresses);
  }
  if (FindsRaces && !W.Current->SeedsAtomic)
    Races.record(W, Access, Begin, End);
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

  int32_t Gap = NumParts == 2 ? Offsets[1] - Offsets[0] : 0;
  return makeAction([Gap, NumParts, Offset = Offsets[0],
                     ByLane = F.is(Trait::AddsLaneOffset),
                     AddressRow = rowOf(I.operand(Role::VectorAddress).Regs),
                     Parts](Wave &W) {
    for (unsigned Bank = 0; Bank < W.numBanks() && !W.hasFailed(); ++Bank) {
      LdsAccess Access;
      Access.Lanes = W.Scalars[reg::ExecLo + Bank];
      Access.Gap = Gap;
      Access.Bank = Bank;
      Access.NumParts = NumParts;
      Access.Bytes = Parts[0].bytes();
      Access.Kind = Parts[0].access();
      if (ByLane) {
        for (unsigned Lane = 0; Lane < BankLanes; ++Lane)
          Access.Addresses[Lane] = uint16_t(W.Scalars[reg::M0]) + Offset +
                                   4 * (Bank * BankLanes + Lane);
      } else {
#pragma GCC unroll 8
        for (unsigned Lane = 0; Lane < BankLanes; ++Lane)
          Access.Addresses[Lane] = W.Banks[Bank][AddressRow][Lane] + Offset;
      }
      if (Access.Lanes)
        W.Group.lds().access(W, Parts.data(), Access);
    }
  });
}

ActionPtr ldsCounterAction(const Instruction &I) {
  if (I.form().Kind != Format::Ds)
    return nullptr;
  return makeAction([T = Transfer::ofCounter(I.form()),
                     Offset = uint32_t(I.modifier(Modifier::Offset)),
                     To = Destination::of(I, Role::Dst)](Wave &W) {
    if (!W.exec())
      return;
    W.vgpr(SpareRow, 0) = std::popcount(W.exec());
    W.Group.lds().access(W, &T,
                         {.Addresses = {uint16_t(W.Scalars[reg::M0]) + Offset},
                          .Lanes = 1,
                          .NumParts = 1,
                          .Bytes = 4,
                          .Kind = T.access()});
    for (unsigned Lane : LanesOf(W.exec()))
      To.write(W, W.vgpr(SpareRow, 0), Lane);
  });
}

} // namespace dotasm::emu
