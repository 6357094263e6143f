// Sets of registers, with operations on a whole operand at a time.

#ifndef DOTASM_LIB_CHECK_REGISTERSET_H
#define DOTASM_LIB_CHECK_REGISTERSET_H

#include "dotasm/ISA/Register.h"

#include <array>

namespace dotasm::check {

/// Holds registers below Size; a range that starts above is passed over.
template <unsigned Size> class BasicRegisterSet {
public:
  bool contains(isa::Reg R) const {
    return R < Size && (Words[R / 64] >> R % 64 & 1);
  }
  bool overlaps(isa::RegRange Range) const { return bitsOf(Range); }
  bool covers(isa::RegRange Range) const {
    return bitsOf(Range) == maskOf(Range);
  }
  /// The lowest member in Range, which must have one.
  isa::Reg firstIn(isa::RegRange Range) const {
    return Range.First + __builtin_ctzll(bitsOf(Range));
  }

  void add(isa::RegRange Range) {
    update(Range, [](uint64_t &Word, uint64_t Bits) { Word |= Bits; });
  }
  void remove(isa::RegRange Range) {
    update(Range, [](uint64_t &Word, uint64_t Bits) { Word &= ~Bits; });
  }
  void clear() { Words = {}; }
  void fill() { Words.fill(~uint64_t(0)); }

  /// These two say whether the set changed.
  bool unite(const BasicRegisterSet &Other) {
    uint64_t Added = 0;
    for (unsigned I = 0; I < NumWords; ++I) {
      Added |= Other.Words[I] & ~Words[I];
      Words[I] |= Other.Words[I];
    }
    return Added;
  }
  bool intersect(const BasicRegisterSet &Other) {
    uint64_t Removed = 0;
    for (unsigned I = 0; I < NumWords; ++I) {
      Removed |= Words[I] & ~Other.Words[I];
      Words[I] &= Other.Words[I];
    }
    return Removed;
  }

private:
  static constexpr unsigned NumWords = Size / 64;

  /// No operand has 64 registers.
  static uint64_t maskOf(isa::RegRange Range) {
    return (uint64_t(1) << Range.Count) - 1;
  }
  static bool crossesWords(isa::RegRange Range) {
    return Range.First % 64 + Range.Count > 64 && Range.First < Size - 64;
  }
  uint64_t bitsOf(isa::RegRange Range) const {
    if (Range.First >= Size)
      return 0;
    unsigned Word = Range.First / 64, Shift = Range.First % 64;
    uint64_t Bits = Words[Word] >> Shift;
    if (crossesWords(Range)) [[unlikely]]
      Bits |= Words[Word + 1] << (64 - Shift);
    return Bits & maskOf(Range);
  }
  template <typename Change> void update(isa::RegRange Range, Change Apply) {
    if (Range.First >= Size)
      return;
    unsigned Word = Range.First / 64, Shift = Range.First % 64;
    Apply(Words[Word], maskOf(Range) << Shift);
    if (crossesWords(Range)) [[unlikely]]
      Apply(Words[Word + 1], maskOf(Range) >> (64 - Shift));
  }

  std::array<uint64_t, NumWords> Words = {};
};

using RegisterSet = BasicRegisterSet<isa::reg::End>;
/// The SGPRs, VCC, the trap temporaries, M0 and EXEC.
using ScalarSet = BasicRegisterSet<isa::reg::ExecHi + 1>;

} // namespace dotasm::check

#endif // DOTASM_LIB_CHECK_REGISTERSET_H
