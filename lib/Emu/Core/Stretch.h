#ifndef DOTASM_LIB_EMU_STRETCH_H
#define DOTASM_LIB_EMU_STRETCH_H

#include "Core/MicroOp.h"
#include "Core/RegisterSet.h"
#include "dotasm/ISA/WaitModel.h"

namespace dotasm::emu {

/// Instructions in a row for which one look at the pending loads will do. Only
/// the first ones may be waits, none branches, and none touches a register that
/// another of them loads.
struct Stretch {
  static constexpr unsigned MaxLength = 128;

  RegisterSet Uses;
  isa::QueueCounts Left = isa::AnyLeft; ///< By the waits.
  uint32_t Id = 0;                      ///< That of its first instruction.
  uint32_t Length = 0;
  MicroCode Code;
  const DecodedInstruction *After = nullptr;
  const Stretch *Next = nullptr; ///< The one that starts there, if any does.
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_STRETCH_H
