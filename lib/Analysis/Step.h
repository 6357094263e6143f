// A decoded instruction, cut down to what the analyses ask of it.

#ifndef DOTASM_LIB_ANALYSIS_STEP_H
#define DOTASM_LIB_ANALYSIS_STEP_H

#include "Analysis/RegisterSet.h"

#include "dotasm/ISA/Instruction.h"

namespace dotasm::analysis {

/// One instruction's use of one operand's registers.
struct Access {
  isa::RegRange Regs;
  isa::Role Plays;  ///< Meaningless if IsImplied.
  uint8_t Position; ///< Among the operands in the text, or isa::NoBit.
  isa::Part Half;
  bool IsRead : 1, IsWritten : 1, IsImplied : 1, IsLaneMask : 1,
      OfSecondHalf : 1;

  bool isVgpr() const { return isa::isVgpr(Regs.First); }
  bool isExec() const { return Regs.First / 2 == isa::reg::ExecLo / 2; }
  bool isVcc() const { return Regs.First / 2 == isa::reg::VccLo / 2; }
  /// An SGPR, VCC or a trap temporary: not EXEC, M0 or SCC.
  bool isGeneralScalar() const { return Regs.First < isa::reg::Null; }
  bool overlaps(isa::RegRange Other, isa::Part OtherHalf) const {
    return Regs.overlaps(Other) && isa::shareBits(Half, OtherHalf);
  }
};

using isa::Unit;

/// One instruction.
struct Step {
  const isa::Form *Form;
  /// Into the section. For an inserted step, its index among those instead.
  uint32_t Offset;
  uint32_t FirstAccess;
  union {
    uint32_t WaitIndex;
    FourVgprs Vgprs; ///< If IsPlainVector.
  };
  uint8_t NumAccesses;
  Unit Runs;
  isa::EventSet Events;
  uint8_t NumWords : 3;
  /// EXEC as the mask of the lanes that run, which is not among the accesses.
  bool UsesExecMask : 1;
  bool IsDual : 1;
  /// It touches a scalar register other than SCC and that mask.
  bool HasScalars : 1;
  bool IsInserted : 1;
  /// It only computes, with up to four single VGPRs of the first bank. Most
  /// instructions do, and an analysis that knows nothing of their Vgprs can
  /// pass them by.
  bool IsPlainVector : 1;

  isa::Operation operation() const { return Form->Semantics; }
  uint32_t end() const { return Offset + NumWords * 4; }
  bool isAlu() const {
    return Runs == Unit::ScalarAlu || Runs == Unit::VectorAlu;
  }
  bool isLdsOrVectorMemory() const {
    return Runs == Unit::Lds || Runs == Unit::VectorMemory;
  }
  bool waitsForCounters() const {
    return Form->is(isa::Trait::WaitsForCounters);
  }
  bool waitsForAlu() const { return operation() == isa::Operation::WaitAlu; }
  bool isDelayHint() const {
    return Form->NumOperands == 1 &&
           Form->operands()[0].Written == isa::Notation::DelayList;
  }
  bool isCall() const {
    return Form->Flows == isa::Flow::Calls ||
           Form->Flows == isa::Flow::CallsIndirectly;
  }
  bool isMatrixProduct() const {
    return Form->Class == isa::InstructionClass::Matrix;
  }
  /// From here on, other waves may run past the barrier.
  bool arrivesAtBarrier() const {
    return operation() == isa::Operation::Barrier ||
           operation() == isa::Operation::BarrierSignal;
  }
};

} // namespace dotasm::analysis

#endif // DOTASM_LIB_ANALYSIS_STEP_H
