#ifndef DOTASM_LIB_EMU_DECODEDINSTRUCTION_H
#define DOTASM_LIB_EMU_DECODEDINSTRUCTION_H

#include "Core/Action.h"
#include "Stretches/Stretch.h"

namespace dotasm::emu {

using QueueSet = isa::EnumSet<isa::Queue, uint8_t>;

/// An action in its place in the code. What every execution needs comes first.
struct DecodedInstruction {
  uint32_t Id = 0; ///< They are numbered from 0 as they are decoded.
  isa::EventSet Events;
  QueueSet Queues; ///< Those that it joins.
  /// A coherent load, or one that starts a compare-and-swap loop: it is meant
  /// to meet other waves' writes.
  bool IsAtomicLoad = false;
  /// What it does depends on what other workgroups did before it.
  bool TakesTurn = false;
  isa::Part LoadedHalf = isa::Part::Whole;
  isa::RegRange Loaded; ///< What it writes once its events are over.
  RegisterRun LoadedRun;
  const Action *Does = nullptr;
  const DecodedInstruction *Next = nullptr;
  const Stretch *Starts = nullptr;
  RegisterSet Uses;
  const DecodedInstruction *Target = nullptr;
  uint64_t Address = 0;  ///< In the code object.
  isa::Instruction Code; ///< Without a Description where there is none.

  /// The queue that says when its access to LDS is over.
  isa::Queue ldsQueue() const {
    return Queues.has(isa::Queue::Lds) ? isa::Queue::Lds
                                       : isa::Queue::VectorMemory;
  }
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_DECODEDINSTRUCTION_H
