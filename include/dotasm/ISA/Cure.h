// What to put in front of an instruction to make it safe.

#ifndef DOTASM_ISA_CURE_H
#define DOTASM_ISA_CURE_H

#include "dotasm/ISA/WaitModel.h"

#include "llvm/ADT/SmallVector.h"

namespace dotasm::isa {

/// The fields of an AluWait.
enum class AluCounter : uint8_t {
  SaSdst,
  VaVdst,
  VaSdst,
  VaSsrc,
  VaVcc,
  VmVsrc
};

/// But for VectorNops, the whole of it is at most one instruction of each kind.
struct Cure {
  /// For each Queue, how many of its newest operations may stay in flight.
  QueueCounts Left = AnyLeft;
  bool DrainsStores = false;
  uint8_t Drained = 0; ///< A bit for each AluCounter.
  uint8_t WaitStates = 0;
  bool HasScalarNop = false; ///< A scalar instruction that is no mere SOPP.
  bool HasVectorNop = false;
  /// A VGPR to move onto itself, where v_nop would not reach the VALU. A
  /// processor with VGPR banks gets a comparison without a result instead.
  std::optional<Reg> Touched;
  /// How many v_nop, where one is not enough.
  uint8_t VectorNops = 0;
  /// Waits for the counters that have no Queue.
  WaitCounts Counted = NoWaits;

  static Cure wait(Queue Q, unsigned Later);
  static Cure wait(Counter C, unsigned Left) {
    Cure Result;
    Result.Counted[unsigned(C)] = Left;
    return Result;
  }
  static Cure drain(AluCounter C) {
    return {.Drained = uint8_t(1U << unsigned(C))};
  }

  /// Makes it do what either of the two does, and what both do.
  Cure &operator|=(const Cure &Other);
  Cure &operator&=(const Cure &Other);
  auto operator<=>(const Cure &) const = default;
  bool waits() const {
    return Left != AnyLeft || DrainsStores || Counted != NoWaits;
  }
  bool empty() const { return *this == Cure(); }

  WaitCounts waitCounts(const WaitModel &Model) const;
  /// In the order in which they go.
  llvm::SmallVector<Instruction, 2> instructions(const Target &T) const;
  /// For a message: "'s_wait_loadcnt 1' and 's_wait_dscnt 0'". If IsPortable,
  /// the waits are a call of dotasm.inc's macro: "'wait vmem=1, lds=0'".
  std::string spell(const Target &T, bool IsPortable = false) const;
};

/// An s_delay_alu with that operand.
Instruction delayInstruction(const Target &T, uint16_t Operand);

} // namespace dotasm::isa

#endif // DOTASM_ISA_CURE_H
