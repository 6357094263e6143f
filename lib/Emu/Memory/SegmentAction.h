// Global, scratch and flat instructions.

#ifndef DOTASM_LIB_EMU_SEGMENTACTION_H
#define DOTASM_LIB_EMU_SEGMENTACTION_H

#include "Memory/GlobalMemory.h"

namespace dotasm::emu {

/// The address is the sum of whichever of the three parts the instruction has.
class SegmentAction final : public Action {
public:
  SegmentAction(const isa::Instruction &I, const Transfer &T);
  void run(Wave &W) const override;
  /// For the lanes of one bank only.
  void runBank(Wave &W, unsigned Bank) const;

private:
  bool runInOneBuffer(Wave &W, unsigned Bank) const;
  void computeAddresses(Wave &W, unsigned Bank, Addresses &Where) const;
  void accessFlat(Wave &W, unsigned Bank, uint32_t Lanes,
                  const Addresses &Where) const;
  void checkScratchBugs(Wave &W, unsigned Lane) const;

  Transfer Moves;
  Source Base, PerLane;
  int64_t Offset;
  isa::MemorySpace Space;
  bool AddsLane, HasFlatScratch, IsSigned;
  unsigned Scale; ///< Of an offset in one VGPR.
  bool MayStayInOneBuffer;
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_SEGMENTACTION_H
