// Sets of registers, with operations on a whole operand at a time.

#ifndef DOTASM_LIB_ANALYSIS_REGISTERSET_H
#define DOTASM_LIB_ANALYSIS_REGISTERSET_H

#include "dotasm/ISA/Register.h"

#include <array>

namespace dotasm::analysis {

/// The numbers of VGPRs of the first bank, which may repeat.
using FourVgprs = std::array<uint8_t, 4>;

/// Holds registers below Size; a range that starts above is passed over.
template <unsigned Size> class BasicRegisterSet {
public:
  bool contains(isa::Reg R) const {
    return R < Size && (Words[R / 32] >> R % 32 & 1);
  }
  bool empty() const {
    uint32_t Any = 0;
    for (uint32_t Word : Words)
      Any |= Word;
    return !Any;
  }
  bool operator==(const BasicRegisterSet &) const = default;
  bool overlaps(isa::RegRange Range) const { return bitsOf(Range); }
  [[gnu::always_inline]] bool hasAny(FourVgprs Vgprs) const {
    const uint32_t *Bank = &std::get<isa::reg::Vgpr0 / 32>(Words);
    auto Has = [&](size_t Number) -> bool {
      return Bank[Number / 32] & 1U << Number % 32;
    };
    return Has(Vgprs[0]) || Has(Vgprs[1]) || Has(Vgprs[2]) || Has(Vgprs[3]);
  }
  bool covers(isa::RegRange Range) const {
    return bitsOf(Range) == maskOf(Range);
  }
  /// The lowest member in Range, which must have one.
  isa::Reg firstIn(isa::RegRange Range) const {
    return Range.First + __builtin_ctzll(bitsOf(Range));
  }

  void add(isa::RegRange Range) {
    update(Range, [](uint32_t &Word, uint32_t Bits) { Word |= Bits; });
  }
  void remove(isa::RegRange Range) {
    update(Range, [](uint32_t &Word, uint32_t Bits) { Word &= ~Bits; });
  }
  void clear() { Words = {}; }
  void fill() { Words.fill(UINT32_MAX); }

  /// These two say whether the set changed.
  bool unite(const BasicRegisterSet &Other) {
    uint32_t Added = 0;
    for (unsigned I = 0; I < NumWords; ++I) {
      Added |= Other.Words[I] & ~Words[I];
      Words[I] |= Other.Words[I];
    }
    return Added;
  }
  bool intersect(const BasicRegisterSet &Other) {
    uint32_t Removed = 0;
    for (unsigned I = 0; I < NumWords; ++I) {
      Removed |= Words[I] & ~Other.Words[I];
      Words[I] &= Other.Words[I];
    }
    return Removed;
  }

private:
  static constexpr unsigned NumWords = Size / 32;

  /// No operand has more than 32 registers.
  static uint64_t maskOf(isa::RegRange Range) {
    return (uint64_t(1) << Range.Count) - 1;
  }
  static bool isOutside(isa::RegRange Range) {
    return Size < isa::reg::End && Range.First >= Size;
  }
  uint64_t bitsOf(isa::RegRange Range) const {
    if (isOutside(Range))
      return 0;
    const uint32_t *Pair = Words.data() + Range.First / 32;
    return (Pair[0] | uint64_t(Pair[1]) << 32) >> Range.First % 32 &
           maskOf(Range);
  }
  template <typename Change> void update(isa::RegRange Range, Change Apply) {
    if (isOutside(Range))
      return;
    uint64_t Bits = maskOf(Range) << Range.First % 32;
    Apply(Words[Range.First / 32], Bits);
    Apply(Words[Range.First / 32 + 1], Bits >> 32);
  }

  /// One more, so that any range lies within two of them.
  std::array<uint32_t, NumWords + 1> Words = {};
};

using RegisterSet = BasicRegisterSet<isa::reg::End>;
/// The SGPRs, VCC, the trap temporaries, M0 and EXEC.
using ScalarSet = BasicRegisterSet<isa::reg::ExecHi + 1>;

/// For the states that are copied most: a set that is small because it takes
/// every VGPR beyond the first bank for a member.
class RegisterFilter {
public:
  bool mayHave(isa::RegRange Range) const {
    return Range.end() > isa::reg::CodeEnd || Low.overlaps(Range);
  }
  bool mayHaveAny(FourVgprs Vgprs) const { return Low.hasAny(Vgprs); }
  void add(isa::RegRange Range) { Low.add(Range); }
  void remove(isa::RegRange Range) { Low.remove(Range); }
  void clear() { Low.clear(); }

private:
  BasicRegisterSet<isa::reg::CodeEnd> Low;
};

} // namespace dotasm::analysis

#endif // DOTASM_LIB_ANALYSIS_REGISTERSET_H
