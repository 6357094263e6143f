// How the lanes of a wave and their registers are laid out.

#ifndef DOTASM_LIB_EMU_LANES_H
#define DOTASM_LIB_EMU_LANES_H

#include "dotasm/ISA/Register.h"

#include <array>
#include <bit>

namespace dotasm::emu {

/// The lanes of a mask in rising order, for a range-based loop.
class LanesOf {
public:
  explicit LanesOf(uint64_t Mask) : Mask(Mask) {}
  LanesOf begin() const { return *this; }
  LanesOf end() const { return LanesOf(0); }
  unsigned operator*() const { return std::countr_zero(Mask); }
  void operator++() { Mask &= Mask - 1; }
  bool operator==(const LanesOf &) const = default;

private:
  uint64_t Mask;
};

/// A wave64 is two banks of 32 lanes, so that the same code serves both sizes.
inline constexpr unsigned BankLanes = 32;
/// One VGPR of one bank.
using Row = std::array<uint32_t, BankLanes>;
/// The two rows after the VGPRs hold a source that had to be copied or
/// permuted.
inline constexpr unsigned SpareRow = isa::reg::MaxVgprs;
/// Then come pairs of rows for the SIMD code: zeros, and one for each source.
/// Memory instructions that rearrange their data borrow the latter.
inline constexpr unsigned ZeroRows = SpareRow + 2, StagingRows = ZeroRows + 2;
/// Micro-operations take the last ones in turn for their constants and scalars.
/// A wide kernel may read one further.
inline constexpr unsigned FilledRows = StagingRows + 6, NumFilledRows = 8,
                          NumRows = FilledRows + NumFilledRows + 1;
/// What registers, LDS and scratch hold until a kernel sets them: a NaN in
/// every format, and no valid address.
inline constexpr uint32_t Undefined = 0x7ffa7ffa;

inline unsigned rowOf(isa::RegRange Regs) {
  return Regs.First - isa::reg::Vgpr0;
}

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_LANES_H
