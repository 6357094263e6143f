// The waves of a workgroup and what they share. A thread has one of these and
// uses it for each workgroup that it takes.

#ifndef DOTASM_LIB_EMU_WORKGROUP_H
#define DOTASM_LIB_EMU_WORKGROUP_H

#include "Core/Dispatch.h"
#include "Memory/LocalMemory.h"
#include "Observers/Recorder.h"
#include "Observers/Tally.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/MathExtras.h"

namespace dotasm::emu {

class Workgroup {
public:
  /// Several threads may have one observer only if it watches one workgroup.
  explicit Workgroup(Dispatch &Owner,
                     llvm::ArrayRef<Observer *> Observers = {});
  Workgroup(const Workgroup &) = delete;
  /// Takes workgroups until there are none left or one has failed.
  void runAll();

  const LoadedKernel &kernel() const { return Owner.Kernel; }
  const Dispatch &dispatch() const { return Owner; }
  LocalMemory &lds() { return Lds; }
  Tally &tally() { return Counts; }
  /// Dispatch::find() for W's current instruction, which mostly stays in one
  /// buffer.
  const Buffer *findBuffer(const Wave &W, uint64_t Address) {
    const Buffer *&Last = LastBuffers[W.Current->Id % LastBuffers.size()];
    return Last && Last->contains(Address) ? Last : Last = Owner.find(Address);
  }
  size_t numWaves() const { return Waves.size(); }

  /// To a device address.
  void jump(Wave &W, uint64_t Address);
  void signalBarrier(Wave &W);
  void awaitBarrier(Wave &W) const;
  bool isBarrierSignalled() const;
  /// Waits for all earlier workgroups, so that atomics happen in one order
  /// however many threads there are.
  void awaitTurn();
  Problem &fail(Wave &W, Problem P);
  void noteUnwrittenRead(const Wave &W, uint32_t Address, unsigned Lane);

private:
  void run();
  template <bool IsObserved> void runSlice(Wave &W);
  template <unsigned NumBanks> bool runStretches(Wave &W, uint64_t End);
  void stopAtLimit(Wave &W);
  bool releaseBarrier();
  void reportDeadlock();
  void growCounts();

  Dispatch &Owner;
  std::vector<std::unique_ptr<Wave>> Waves;
  Tally Counts;
  LocalMemory Lds;
  Recorder Recording;
  std::unordered_map<uint64_t, const DecodedInstruction *> JumpTargets;
  std::array<const Buffer *, 32> LastBuffers = {};
  uint64_t SinceProgress = 0;

  uint64_t Index = 0;
  Extent Position = {};
  uint64_t BarriersCompleted = 0;
  bool HasTurn = false, IsCutShort = false;
  std::vector<Problem> Problems;
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_WORKGROUP_H
