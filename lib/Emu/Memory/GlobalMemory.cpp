#include "Memory/GlobalMemory.h"

#include "Core/Workgroup.h"

using namespace dotasm::isa;

namespace dotasm::emu {

static bool allows(const Buffer *B, const Transfer &T, uint64_t Address) {
  return B && B->contains(Address, T.bytes()) &&
         (!T.writes() || B->IsWritable) && T.access() != MemoryAccess::Updates;
}

[[gnu::always_inline]] static inline void
transfer(Wave &W, const Transfer &T, unsigned Bank, uint32_t Lanes,
         uint8_t *Base, const Row &Offsets) {
  // Kernels walk along more rows at once than the host's prefetcher follows.
  constexpr unsigned Line = 64, Apart = 4;
#pragma GCC unroll 8
  for (unsigned Lane = 0; Lane < BankLanes; Lane += Apart)
    if (Lanes >> Lane & 1)
      __builtin_prefetch(Base + Offsets[Lane] + Line);
  T.apply(W, Bank, Lanes, Base, Offsets);
}

bool accessOneBuffer(Wave &W, const Transfer &T, unsigned Bank, uint64_t Start,
                     const Row &Added) {
  uint64_t Any = Start + Added[0];
  const Buffer *B = W.Group.findBuffer(W, Any);
  if (W.Recording || !allows(B, T, Any) || Any - B->Address > UINT32_MAX)
    return false;
  Row Offsets;
  uint32_t Shift = Start - B->Address;
  auto [Lowest, Highest] = W.Host->Offset(Added.data(), Shift, Offsets.data());
  // The sums have 32 bits, so they hold only if all wrap alike.
  if (Highest > B->Size - T.bytes() || Lowest - Shift > Highest - Shift)
    return false;
  T.count(W.Group.tally().Global, UINT32_MAX);
  transfer(W, T, Bank, UINT32_MAX, B->Bytes, Offsets);
  return true;
}

/// The start of up to 2 GiB of one buffer that allow the access of every lane,
/// or null.
static uint8_t *locateTogether(Wave &W, const Transfer &T, uint32_t Lanes,
                               const Addresses &Where, Row &Offsets) {
  constexpr uint64_t Reach = 1 << 30;
  uint64_t Any = Where[std::countr_zero(Lanes)];
  const Buffer *B = W.Group.findBuffer(W, Any);
  if (!allows(B, T, Any))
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
  if (uint8_t *Base = locateTogether(W, T, Lanes, Where, Offsets))
    return transfer(W, T, Bank, Lanes, Base, Offsets);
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
