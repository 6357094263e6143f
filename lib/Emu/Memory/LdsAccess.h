#ifndef DOTASM_LIB_EMU_LDSACCESS_H
#define DOTASM_LIB_EMU_LDSACCESS_H

#include "Core/Lanes.h"
#include "dotasm/ISA/Form.h"

#include <algorithm>
#include <cstring>
#include <optional>

namespace dotasm::emu {

/// LDS is watched in 64 regions, each of 1 << regionShift() bytes.
inline unsigned regionShift(uint32_t LdsBytes) {
  return std::bit_width((std::max(LdsBytes, 1U) - 1) / 64);
}

/// Gives the bits of the regions that bytes lie in. Shifts by a variable would
/// take twice as long.
class RegionFinder {
public:
  explicit RegionFinder(uint32_t LdsBytes = 0)
      : Factor(uint64_t(1) << (32 - regionShift(LdsBytes))) {}

  uint64_t operator()(uint32_t First, uint32_t Last) const {
    return Below[(Last * Factor >> 32) + 1] ^ Below[First * Factor >> 32];
  }

private:
  static constexpr auto Below = [] {
    std::array<uint64_t, 65> Masks = {};
    for (size_t Count = 1; Count < Masks.size(); ++Count)
      Masks[Count] = 2 * Masks[Count - 1] + 1;
    return Masks;
  }();

  uint64_t Factor;
};

/// What the lanes of one bank do, at one address each or two.
struct LdsAccess {
  Row Addresses;
  uint32_t Lowest, Highest; ///< Of the addresses in Lanes.
  uint32_t Lanes;
  int32_t Gap; ///< From the first address to the second.
  uint8_t Bank, NumParts, Bytes;
  isa::MemoryAccess Kind;

  void findExtremes() {
    Lowest = UINT32_MAX;
    Highest = 0;
    for (unsigned Lane : LanesOf(Lanes)) {
      Lowest = std::min(Lowest, Addresses[Lane]);
      Highest = std::max(Highest, Addresses[Lane]);
    }
  }
  uint32_t address(unsigned Lane, unsigned Part) const {
    return Addresses[Lane] + Part * Gap;
  }

  /// Calls Visit(Address, Word()) for words that together cover the access, and
  /// returns whether any call gave a bit that is set.
  template <typename Function> bool anyWord(Function Visit) const {
    using Bytes16 = uint64_t __attribute__((vector_size(16)));
    switch (Bytes) {
    case 1:
      return visit<uint8_t>(Visit);
    case 2:
      return visit<uint16_t>(Visit);
    case 4:
      return visit<uint32_t>(Visit);
    case 8:
      return visit<uint64_t>(Visit);
    case 12:
      return visit<uint32_t, 3>(Visit);
    default:
      return visit<Bytes16>(Visit);
    }
  }

  struct Byte {
    uint32_t Address;
    unsigned Lane; ///< In the wave.
  };
  /// The first byte whose address passes the test.
  template <typename Function>
  std::optional<Byte> findByte(Function Test) const {
    for (unsigned Lane : LanesOf(Lanes))
      for (unsigned Part = 0; Part < NumParts; ++Part)
        for (uint32_t At = address(Lane, Part), End = At + Bytes; At != End;
             ++At)
          if (Test(At))
            return Byte{At, Bank * BankLanes + Lane};
    return std::nullopt;
  }

private:
  template <typename Word, unsigned Count = 1, typename Function>
  [[gnu::flatten]] bool visit(Function Visit) const {
    Word Seen = {};
    auto InLanes = [&](auto... Distances) {
      auto InPart = [&](size_t At) {
        for (unsigned I = 0; I < Count; ++I)
          Seen |= Word(Visit(At + I * sizeof(Word), Word()));
      };
      auto InLane = [&](size_t At) { (InPart(At + Distances), ...); };
      if (Lanes == UINT32_MAX) {
#pragma GCC unroll 8
        for (unsigned Lane = 0; Lane < BankLanes; ++Lane)
          InLane(Addresses[Lane]);
      } else {
        for (unsigned Lane : LanesOf(Lanes))
          InLane(Addresses[Lane]);
      }
    };
    if (NumParts > 1)
      InLanes(0, int64_t(Gap));
    else
      InLanes(0);
    if constexpr (std::is_integral_v<Word>)
      return Seen;
    else
      return Seen[0] | Seen[1];
  }
};

template <typename Word> Word loadWord(const uint8_t *From) {
  Word Value;
  std::memcpy(&Value, From, sizeof(Word));
  return Value;
}

template <typename Word> void storeWord(uint8_t *To, Word Value) {
  std::memcpy(To, &Value, sizeof(Word));
}

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_LDSACCESS_H
