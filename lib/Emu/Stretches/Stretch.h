#ifndef DOTASM_LIB_EMU_STRETCH_H
#define DOTASM_LIB_EMU_STRETCH_H

#include "Core/RegisterSet.h"
#include "Stretches/MicroOp.h"
#include "dotasm/ISA/WaitModel.h"

namespace dotasm::emu {

/// Instructions in a row for which one look at the pending loads will do. None
/// branches, and none touches a register that another of them is still loading.
/// After the first ones, a wait may only be for its own accesses to LDS.
struct Stretch {
  static constexpr unsigned MaxLength = 256;

  RegisterSet Uses;
  /// Those before such a wait, which also ends all earlier accesses to LDS.
  RegisterSet EarlyUses;
  isa::QueueCounts Left = isa::AnyLeft; ///< By the first waits.
  /// How many of its own accesses the later waits end, if it has any.
  std::optional<uint32_t> Awaited;
  uint32_t Id = 0; ///< That of its first instruction.
  uint32_t Length = 0;
  MicroCode Code;
  const DecodedInstruction *After = nullptr;
  const Stretch *Next = nullptr; ///< The one that starts there, if any does.
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_STRETCH_H
