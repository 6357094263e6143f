// The registers of a wave as the hardware launches it.

#include "Core/WaveStart.h"

#include "Core/Workgroup.h"
#include "Memory/BufferResource.h"

using namespace dotasm::isa;
using dotasm::codeobject::LaunchSlot;
using dotasm::codeobject::LaunchValue;

namespace dotasm::emu {

static uint64_t scalarValue(LaunchValue Value, const Wave &W,
                            const Extent &Position) {
  switch (Value) {
  case LaunchValue::DispatchPtr:
    return PacketAddress;
  case LaunchValue::QueuePtr:
    return QueueAddress;
  case LaunchValue::KernargSegmentPtr:
    return KernargAddress;
  case LaunchValue::FlatScratchInit:
    return ScratchAddress;
  case LaunchValue::PrivateSegmentSize:
    return W.Group.kernel().ScratchBytes;
  case LaunchValue::WorkgroupIdX:
  case LaunchValue::WorkgroupIdY:
  case LaunchValue::WorkgroupIdZ:
    return Position[unsigned(Value) - unsigned(LaunchValue::WorkgroupIdX)];
  case LaunchValue::WorkgroupInfo:
    return uint32_t(W.Index == 0) << 31 | W.Index << 20 | W.Group.numWaves();
  case LaunchValue::WaveIdInGroup:
    return W.Index;
  default:
    // Every wave has its scratch at the same address, so its offset is 0.
    return 0;
  }
}

static void setScalars(Wave &W, const LaunchSlot &Slot,
                       const Extent &Position) {
  uint32_t *To = &W.Scalars[Slot.Registers.First];
  if (Slot.Value == LaunchValue::PrivateSegmentBuffer) {
    llvm::copy(BufferResource::forScratch(ScratchAddress, W.numBanks() == 2),
               To);
    return;
  }
  uint64_t Value = scalarValue(Slot.Value, W, Position) << Slot.Shift;
  for (unsigned I = 0; I < Slot.Registers.Count; ++I)
    To[I] |= Value >> 32 * I;
}

static void preloadArguments(Wave &W, const LaunchSlot &Slot,
                             const Dispatch &Owner) {
  llvm::ArrayRef<uint8_t> Bytes = Owner.kernargs();
  size_t Skipped = 4 * size_t(Owner.Kernel.Descriptor.get(
                           codeobject::Field::KernargPreloadOffset));
  llvm::copy(Bytes.drop_front(std::min(Skipped, Bytes.size()))
                 .take_front(4 * size_t(Slot.Registers.Count)),
             reinterpret_cast<uint8_t *>(&W.Scalars[Slot.Registers.First]));
}

static void setWorkItemIds(Wave &W, const LaunchSlot &Slot,
                           const Extent &Block) {
  unsigned Axis = unsigned(Slot.Value) - unsigned(LaunchValue::WorkItemIdX);
  unsigned Stride = Axis == 0 ? 1 : Axis == 1 ? Block[0] : Block[0] * Block[1];
  unsigned First = W.Index * W.Size;
  unsigned Id = First / Stride % Block[Axis], Within = First % Stride;
  for (unsigned Lane = 0; Lane < W.Size; ++Lane) {
    W.vgpr(rowOf(Slot.Registers), Lane) |= Id << Slot.Shift;
    if (++Within == Stride) {
      Within = 0;
      Id = Id + 1 == Block[Axis] ? 0 : Id + 1;
    }
  }
}

void initializeWave(Wave &W, const Dispatch &Owner, const Extent &Position) {
  const LoadedKernel &Kernel = Owner.Kernel;
  W.Host = &Kernel.Code.host();
  W.Next = Kernel.Entry;
  W.State = Wave::Running;
  W.Mode = Kernel.InitialMode;
  W.Executed = W.Signals = W.Passed = 0;
  W.Pending.clear(Kernel.Target.family());
  W.Scratch.clear();
  W.FlatScratch[0] = W.FlatScratch[1] = W.SchedulingMode = 0;

  std::fill_n(W.Scalars, RegisterSet::NumScalars, Undefined);
  W.scc() = 0;
  Destination::scalar(reg::ExecLo, true)
      .write(W, lowBits(Owner.WorkItems - W.Index * W.Size) & W.AllLanes);
  for (unsigned Bank = 0; Bank < W.numBanks(); ++Bank)
    for (unsigned Number = 0; Number < Kernel.NumVgprs; ++Number)
      W.Banks[Bank][Number].fill(Number < Kernel.Layout.NumVgprs ? 0
                                                                 : Undefined);

  // Several values may share a register, so all are cleared first.
  for (const LaunchSlot &Slot : Kernel.Layout.Slots)
    if (!isVgpr(Slot.Registers.First))
      std::fill_n(&W.Scalars[Slot.Registers.First], Slot.Registers.Count, 0);
  for (const LaunchSlot &Slot : Kernel.Layout.Slots) {
    if (isVgpr(Slot.Registers.First))
      setWorkItemIds(W, Slot, Owner.Request.Block);
    else if (Slot.Value == LaunchValue::PreloadedArguments)
      preloadArguments(W, Slot, Owner);
    else
      setScalars(W, Slot, Position);
  }
}

} // namespace dotasm::emu
