// Decoded instructions, cut down to what the analyses ask of each of them.

#ifndef DOTASM_LIB_CHECK_CODE_H
#define DOTASM_LIB_CHECK_CODE_H

#include "RegisterSet.h"

#include "dotasm/CodeObject/ElfFile.h"
#include "dotasm/ISA/Waits.h"

#include "llvm/ADT/DenseMap.h"

#include <bitset>
#include <span>
#include <vector>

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

/// The instructions of one section that have been reached so far, in the order
/// of their discovery.
class Code {
public:
  Code(const codeobject::Section &Home, const isa::Target &Target)
      : Home(Home), Target(Target) {}

  /// Makes room for that many bytes of instructions.
  void reserve(size_t Bytes);
  /// Appends the instruction at Offset. False if the words there are none.
  bool decodeAt(uint32_t Offset);

  uint32_t size() const { return Steps.size(); }
  const Step &operator[](uint32_t Index) const { return Steps[Index]; }
  const std::vector<Step> &steps() const { return Steps; }

  /// Whether any instruction has that operation or trait.
  bool has(isa::Operation Op) const { return Operations[unsigned(Op)]; }
  bool has(isa::Trait T) const { return Traits.has(T); }
  /// One past the highest register of File that is used, counted from its
  /// first.
  unsigned countUsed(isa::RegRange File) const;

  std::span<const Access> accesses(const Step &S) const {
    return {Accesses.data() + S.FirstAccess, S.NumAccesses};
  }
  /// Null if no register plays that role in the first half.
  const Access *find(const Step &S, isa::Role Plays) const;
  bool reads(const Step &S, isa::RegRange Regs) const;
  bool writes(const Step &S, isa::RegRange Regs) const;

  /// For a step that waitsForCounters(), and one that waitsForAlu().
  const isa::WaitCounts &waitCounts(const Step &S) const {
    return Waits[S.WaitIndex].Counts;
  }
  const isa::AluWait &aluWait(const Step &S) const {
    return Waits[S.WaitIndex].Alu;
  }
  /// The whole instruction, for its constants and modifiers.
  isa::Instruction instruction(const Step &S) const;

  const codeobject::Section &section() const { return Home; }
  const isa::Target &target() const { return Target; }
  uint64_t addressOf(const Step &S) const { return Home.Address + S.Offset; }

private:
  struct Wait {
    isa::WaitCounts Counts;
    isa::AluWait Alu;
  };

  std::optional<isa::Instruction> decode(uint32_t Offset) const;
  bool appendUnknown(uint32_t Offset);
  void appendAccesses(const isa::Instruction &I, Step &S);
  uint32_t internWait(const isa::Instruction &I);

  const codeobject::Section &Home;
  isa::Target Target;
  std::vector<Step> Steps;
  std::vector<Access> Accesses;
  std::vector<Wait> Waits;
  llvm::DenseMap<uint32_t, uint32_t> WaitByWord;
  std::bitset<isa::NumOperations> Operations;
  isa::TraitSet Traits;
  RegisterSet Used;
};

} // namespace dotasm::check

#endif // DOTASM_LIB_CHECK_CODE_H
