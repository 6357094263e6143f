#include "Memory/GlobalMemory.h"

#include "Core/Workgroup.h"

using namespace dotasm::isa;

namespace dotasm::emu {

/// The start of up to 2 GiB of one buffer that allow the access of every lane,
/// or null.
static uint8_t *locateTogether(Wave &W, const Transfer &T, uint32_t Lanes,
                               const Addresses &Where, Row &Offsets) {
  constexpr uint64_t Reach = 1 << 30;
  uint64_t Any = Where[std::countr_zero(Lanes)];
  const Buffer *B = W.Group.dispatch().find(Any);
  if (!B || !B->contains(Any, T.bytes()) || (T.writes() && !B->IsWritable) ||
      T.access() == MemoryAccess::Updates)
    return nullptr;
  uint64_t Skipped = std::max(Any - B->Address, Reach) - Reach;
  uint64_t First = B->Address + Skipped;
  uint64_t Last = std::min(B->Size - T.bytes() - Skipped, 2 * Reach);
  // An offset outside makes one of the two differences negative.
  uint64_t Signs = 0;
  auto Place = [&](unsigned Lane) {
    uint64_t Offset = Where[Lane] - First;
    Signs |= Offset | (Last - Offset);
    Offsets[Lane] = Offset;
  };
  if (Lanes == UINT32_MAX)
    for (unsigned Lane = 0; Lane < BankLanes; ++Lane)
      Place(Lane);
  else
    for (unsigned Lane : LanesOf(Lanes))
      Place(Lane);
  return Signs >> 63 ? nullptr : B->Bytes + Skipped;
}

void accessGlobal(Wave &W, const Transfer &T, unsigned Bank, uint32_t Lanes,
                  const Addresses &Where) {
  if (!Lanes || W.hasFailed())
    return;
  T.count(W.Group.tally().Global, Lanes);
  if (W.Recording) [[unlikely]]
    for (unsigned Lane : LanesOf(Lanes))
      W.Recording->note({Where[Lane], MemorySpace::GlobalSpace, T.access(),
                         uint8_t(T.bytes()), uint8_t(Bank * BankLanes + Lane)});
  Row Offsets;
  if (uint8_t *Base = locateTogether(W, T, Lanes, Where, Offsets)) {
    // Kernels walk along more rows at once than the host's prefetcher follows.
    constexpr unsigned Line = 64, EveryFourth = 0x11111111;
    for (unsigned Lane : LanesOf(Lanes & EveryFourth))
      __builtin_prefetch(Base + Offsets[Lane] + Line);
    return T.apply(W, Bank, Lanes, Base, Offsets);
  }
  for (unsigned InBank : LanesOf(Lanes)) {
    unsigned Lane = Bank * BankLanes + InBank;
    uint8_t *Place = W.Group.dispatch().locate(W, Where[InBank], T.bytes(),
                                               T.access(), Lane);
    if (!Place)
      return;
    T.apply(W, Lane, Place);
  }
}

} // namespace dotasm::emu
