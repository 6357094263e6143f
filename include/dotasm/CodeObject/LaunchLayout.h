// Which register holds what when a wave starts.

#ifndef DOTASM_CODEOBJECT_LAUNCHLAYOUT_H
#define DOTASM_CODEOBJECT_LAUNCHLAYOUT_H

#include "dotasm/CodeObject/KernelDescriptor.h"
#include "dotasm/ISA/Register.h"

#include "llvm/ADT/SmallVector.h"

namespace dotasm::codeobject {

enum class LaunchValue : uint8_t {
  PrivateSegmentBuffer,
  DispatchPtr,
  QueuePtr,
  KernargSegmentPtr,
  DispatchId,
  FlatScratchInit,
  PrivateSegmentSize,
  WorkgroupIdX, ///< Y and Z follow, so a dimension can be added.
  WorkgroupIdY,
  WorkgroupIdZ,
  WorkgroupInfo,
  PrivateSegmentWaveOffset,
  WaveIdInGroup, ///< GFX12 only: bits 29:25 of ttmp8.
  WorkItemIdX,   ///< Y and Z follow.
  WorkItemIdY,
  WorkItemIdZ,
  PreloadedArguments,
  PlaceInCluster, ///< ttmp6, which is 0 where a launch has no clusters.
};

/// "the kernarg pointer", "work-item id y".
llvm::StringRef describe(LaunchValue Value);

struct LaunchSlot {
  LaunchValue Value;
  isa::RegRange Registers;
  /// Where several values share one register, this one's bits. Otherwise 0, 32.
  uint8_t Shift = 0, Bits = 32;
};

/// Apart from these slots and EXEC, every register is undefined at launch.
struct LaunchLayout {
  llvm::SmallVector<LaunchSlot, 16> Slots;
  /// One past the last of s0... and of v0... that launch writes, padding of
  /// the user SGPRs included.
  unsigned NumSgprs = 0, NumVgprs = 0;

  LaunchLayout(const isa::Target &Target, const KernelDescriptor &Descriptor);
  /// Null if the descriptor does not enable it.
  const LaunchSlot *find(LaunchValue Value) const;
};

} // namespace dotasm::codeobject

#endif // DOTASM_CODEOBJECT_LAUNCHLAYOUT_H
