#ifndef DOTASM_LIB_EMU_COMPUTATION_H
#define DOTASM_LIB_EMU_COMPUTATION_H

#include "Semantics/Destination.h"
#include "Semantics/Formula.h"
#include "Semantics/Source.h"

namespace dotasm::emu {

/// An instruction that applies a formula to its operands. The flags are lane
/// masks in the vector unit and SCC in the scalar one.
struct Computation {
  Formula Computes;
  Source Sources[3], FlagIn;
  Destination Result, FlagOut;

  /// Empty if there is no such formula. Src0 of a DPP form is the spare row.
  static std::optional<Computation> of(const isa::Instruction &I);
  /// One of the two halves of an instruction on pairs of f32.
  static Computation ofPackedSingle(const isa::Instruction &I, bool High);
  LaneResult evaluate(Wave &W, unsigned Lane, bool Flag) const;
  /// Writes the result in Lanes, one after the other, and returns their flags.
  uint64_t applyInLanes(Wave &W, uint64_t Lanes, uint64_t FlagsIn) const;
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_COMPUTATION_H
