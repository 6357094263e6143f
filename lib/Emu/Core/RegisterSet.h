// Sets of registers that take a few host instructions to compare.

#ifndef DOTASM_LIB_EMU_REGISTERSET_H
#define DOTASM_LIB_EMU_REGISTERSET_H

#include "dotasm/ISA/Register.h"

#include <iterator>

namespace dotasm::emu {

/// A run of registers as the bits of two words of a RegisterSet.
struct RegisterRun {
  uint64_t Masks[2] = {};
  uint8_t Words[2] = {};
};

/// A bit for each scalar and vector register. The banks of VGPRs share their
/// bits, so that a set says which registers may be in it.
struct RegisterSet {
  static constexpr unsigned NumScalars = 128;
  uint64_t Words[(NumScalars + isa::reg::NumVgprs) / 64] = {};

  static bool canHold(isa::Reg R) {
    return R < NumScalars || R == isa::reg::Scc || isa::isVgpr(R);
  }
  /// SCC has the bit of `null`, which nothing waits for.
  static unsigned indexOf(isa::Reg R) {
    return isa::isVgpr(R)       ? R % isa::reg::NumVgprs + NumScalars
           : R == isa::reg::Scc ? isa::reg::Null
                                : R;
  }
  void add(isa::Reg R) {
    Words[indexOf(R) / 64] |= uint64_t(1) << indexOf(R) % 64;
  }
  void add(const RegisterSet &Other) {
#pragma GCC unroll 8
    for (unsigned I = 0; I < std::size(Words); ++I)
      Words[I] |= Other.Words[I];
  }
  static RegisterRun runOf(isa::RegRange Regs) {
    RegisterRun Run;
    for (unsigned R = Regs.First; R < Regs.end(); ++R) {
      unsigned Which = R / 64 != Regs.First / 64;
      Run.Words[Which] = indexOf(R) / 64;
      Run.Masks[Which] |= uint64_t(1) << indexOf(R) % 64;
    }
    return Run;
  }
  /// Returns whether any of them was there before.
  [[gnu::always_inline]] bool add(const RegisterRun &Run) {
    uint64_t Before = Words[Run.Words[0]] & Run.Masks[0];
    Words[Run.Words[0]] |= Run.Masks[0];
    if (Run.Masks[1]) [[unlikely]] {
      Before |= Words[Run.Words[1]] & Run.Masks[1];
      Words[Run.Words[1]] |= Run.Masks[1];
    }
    return Before;
  }
  void remove(const RegisterRun &Run) {
    Words[Run.Words[0]] &= ~Run.Masks[0];
    if (Run.Masks[1]) [[unlikely]]
      Words[Run.Words[1]] &= ~Run.Masks[1];
  }
  bool intersects(const RegisterSet &Other) const {
    // Word by word: a wider load would have to wait for the last add().
#pragma GCC unroll 8
    for (unsigned I = 0; I < std::size(Words); ++I)
      if (Words[I] & Other.Words[I])
        return true;
    return false;
  }
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_REGISTERSET_H
