// Registers whose values follow from the code: constants, and pointers into
// the code or the kernel arguments.

#ifndef DOTASM_LIB_ANALYSIS_KNOWNVALUES_H
#define DOTASM_LIB_ANALYSIS_KNOWNVALUES_H

#include "Analysis/RegisterSet.h"
#include "Analysis/ValueSets.h"

#include "dotasm/ISA/Instruction.h"

#include "llvm/ADT/SmallVector.h"

namespace dotasm::analysis {

class KnownValues {
public:
  static constexpr uint8_t AllLanes = 0xff;

  /// Without Sets, a register that may hold either of two values is unknown.
  explicit KnownValues(ValueSets *Sets = nullptr) : Sets(Sets) {}

  /// A value that is A or B, and their sum.
  Value either(Value A, Value B) const;
  Value sum(Value A, Value B) const;

  Value get(isa::Reg Register, uint8_t Lane = AllLanes) const;
  Value get(const isa::Operand &Op) const;
  /// What the register held must have been forgotten.
  void set(isa::Reg Register, Value V, uint8_t Lane = AllLanes);

  bool mayKnow(isa::RegRange Regs) const { return Filter.mayHave(Regs); }
  bool mayKnowAny(FourVgprs Vgprs) const { return Filter.mayHaveAny(Vgprs); }
  void forget(isa::RegRange Regs);
  void forgetLane(isa::Reg Register, uint8_t Lane);
  /// All the VGPRs, or all the other registers.
  void forgetFile(bool Vector);
  void forgetVectorConstants();
  void forgetAllButAddresses();

  /// Keeps what both know.
  bool merge(const KnownValues &Other);
  size_t size() const { return Entries.size(); }

private:
  struct Entry {
    isa::Reg Register;
    uint8_t Lane;
    Value Holds;

    bool operator==(const Entry &) const = default;
  };

  llvm::SmallVector<Entry, 4> Entries;
  /// Has at least the registers of Entries.
  RegisterFilter Filter;
  ValueSets *Sets;
};

} // namespace dotasm::analysis

#endif // DOTASM_LIB_ANALYSIS_KNOWNVALUES_H
