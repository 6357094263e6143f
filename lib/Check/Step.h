// A decoded instruction, cut down to what the analyses ask of it.

#ifndef DOTASM_LIB_CHECK_STEP_H
#define DOTASM_LIB_CHECK_STEP_H

#include "dotasm/ISA/Instruction.h"

namespace dotasm::check {

inline constexpr uint8_t LowHalfBit = 1, HighHalfBit = 2, BothHalves = 3;

/// One instruction's use of one operand's registers.
struct Access {
  isa::RegRange Regs;
  isa::Role Plays;  ///< Meaningless if IsImplied.
  uint8_t Position; ///< Among the operands in the text, or isa::NoBit.
  uint8_t Halves;
  bool IsRead : 1, IsWritten : 1, IsImplied : 1, IsLaneMask : 1,
      OfSecondHalf : 1;

  bool isVgpr() const { return isa::isVgpr(Regs.First); }
  bool isExec() const { return Regs.First / 2 == isa::reg::ExecLo / 2; }
  bool isVcc() const { return Regs.First / 2 == isa::reg::VccLo / 2; }
  /// An SGPR, VCC or a trap temporary: not EXEC, M0 or SCC.
  bool isGeneralScalar() const { return Regs.First < isa::reg::Null; }
  bool overlaps(isa::RegRange Other, uint8_t OtherHalves) const {
    return Regs.overlaps(Other) && (Halves & OtherHalves);
  }
};

enum class Unit : uint8_t {
  ScalarAlu, ///< With branches and waits.
  VectorAlu,
  ScalarMemory,
  Lds,
  VectorMemory,
  Unknown, ///< An image, export or interpolation instruction.
};

/// One instruction.
struct Step {
  const isa::Form *Form;
  uint32_t Offset; ///< Into the section.
  uint32_t FirstAccess;
  uint32_t WaitIndex;
  uint8_t NumAccesses;
  Unit Runs;
  isa::EventSet Events;
  uint8_t NumWords : 3;
  /// EXEC as the mask of the lanes that run, which is not among the accesses.
  bool UsesExecMask : 1;
  bool IsDual : 1;
  /// It touches a scalar register other than SCC and that mask.
  bool HasScalars : 1;

  isa::Operation operation() const { return Form->Semantics; }
  uint32_t end() const { return Offset + NumWords * 4; }
  bool isAlu() const { return Runs <= Unit::VectorAlu; }
  bool isLdsOrVectorMemory() const {
    return Runs == Unit::Lds || Runs == Unit::VectorMemory;
  }
  bool waitsForCounters() const {
    return operation() >= isa::Operation::WaitCounters &&
           operation() <= isa::Operation::WaitIdle;
  }
  bool waitsForAlu() const { return operation() == isa::Operation::WaitAlu; }
  bool isMatrixProduct() const {
    return operation() == isa::Operation::MatrixAccumulate ||
           operation() == isa::Operation::SparseMatrixAccumulate;
  }
  /// From here on, other waves may run past the barrier.
  bool arrivesAtBarrier() const {
    return operation() == isa::Operation::Barrier ||
           operation() == isa::Operation::BarrierSignal;
  }
};

} // namespace dotasm::check

#endif // DOTASM_LIB_CHECK_STEP_H
