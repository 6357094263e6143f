#ifndef DOTASM_LIB_EMU_UNWRITTENBYTES_H
#define DOTASM_LIB_EMU_UNWRITTENBYTES_H

#include "Memory/LdsAccess.h"
#include "dotasm/Support/Hashing.h"

#include <utility>
#include <vector>

namespace dotasm::emu {

/// The bytes of LDS that the workgroup has not written yet.
class UnwrittenBytes {
public:
  /// Until this is called, every byte counts as written.
  void reset(uint32_t LdsBytes);
  void stopLooking() { OpenRegions = 0; }
  bool mayConcern(uint64_t Regions) const { return Regions & OpenRegions; }
  /// Whether record() has anything to do. It must then be called.
  [[gnu::always_inline]] bool concerns(const LdsAccess &Access,
                                       uint64_t Regions) {
    if (!mayConcern(Regions))
      return false;
    uint32_t Sum = 0;
#pragma GCC unroll 32
    for (uint32_t Address : Access.Addresses)
      Sum += Address;
    uint64_t Key =
        (uint64_t(Sum) << 32 | Access.Highest << 16 | Access.Lowest) *
            GoldenRatio +
        (uint64_t(Access.Gap + (Access.Bytes << 20)) << 32 | Access.Lanes);
    return std::exchange(Seen[hashToBits(Key, SeenBits)], Key + Salt) !=
           Key + Salt;
  }
  /// Returns the first unwritten byte that the access reads.
  std::optional<LdsAccess::Byte> record(const LdsAccess &Access, bool Reads,
                                        uint64_t Regions);
  /// Drops the regions that are full by now, so that accesses to them cost
  /// nothing.
  void closeRegions();

private:
  static constexpr unsigned SeenBits = 13;

  /// The padding of a tile keeps its regions open. So that a loop over it stays
  /// cheap, an access is passed over if an earlier one of this workgroup had
  /// the same size, lanes, extremes and sum of addresses.
  std::vector<uint64_t> Seen;
  uint64_t Salt = 0; ///< Another for each workgroup.
  std::vector<uint8_t> IsUnwritten;
  uint64_t OpenRegions = 0, ChangedRegions = 0;
  unsigned RegionShift = 0;
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_UNWRITTENBYTES_H
