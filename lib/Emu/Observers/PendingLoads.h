// The memory operations of one wave that its waits have not yet proved
// complete. The emulator moves data at once; this is what catches a missing
// wait.

#ifndef DOTASM_LIB_EMU_PENDINGLOADS_H
#define DOTASM_LIB_EMU_PENDINGLOADS_H

#include "Core/DecodedInstruction.h"
#include "dotasm/ISA/Effects.h"
#include "dotasm/ISA/WaitModel.h"

namespace dotasm::emu {

class PendingLoads {
public:
  /// Forgets everything, for a new wave.
  void clear(isa::Family Generation);
  /// Call after an instruction that joins a queue. OfLds are the lanes of a
  /// flat access that went to LDS, whose data comes with the other counter.
  [[gnu::always_inline]] void issue(const DecodedInstruction &S, uint64_t Lanes,
                                    uint64_t OfLds) {
    using isa::Queue;
    if (S.Queues.Bits == QueueSet::of({Queue::Lds}).Bits)
      push(Queue::Lds, S, Lanes);
    else if (S.Queues.Bits == QueueSet::of({Queue::VectorMemory}).Bits)
      push(Queue::VectorMemory, S, Lanes);
    else
      issueOther(S, Lanes, OfLds);
  }

  /// Does issue() for those of the next Count DS instructions that their
  /// stretch waits for, and returns how many they are.
  unsigned passLdsLoads(unsigned Count) {
    Ring &R = Rings[unsigned(isa::Queue::Lds)];
    unsigned Passed = std::clamp<int64_t>(R.Begin - R.End, 0, Count);
    R.End += Passed;
    return Passed;
  }

  [[gnu::always_inline]] void wait(const isa::QueueCounts &Left) {
#pragma GCC unroll 4
    for (unsigned Q = 0; Q < isa::NumQueues; ++Q)
      if (Rings[Q].End - Rings[Q].Begin > Left[Q])
        Left[Q] ? keepNewest(Rings[Q], Left[Q]) : Rings[Q].forget();
  }

  /// Whether check() could find anything.
  bool mayDisturb(const RegisterSet &Uses) const {
    return mayDisturb(Uses, Uses);
  }
  /// Does the waits of a stretch, unless it needs a closer look. All of it must
  /// then be issued.
  [[gnu::always_inline]] bool enter(const Stretch &Run) {
    wait(Run.Left);
    if (mayDisturb(Run.Uses, Run.EarlyUses))
      return false;
    if (!Run.Awaited)
      return true;
    if (firstPending(isa::Queue::Gds) != next(isa::Queue::Gds))
      return false;
    Ring &Lds = Rings[unsigned(isa::Queue::Lds)];
    Lds.forget();
    Lds.Begin += *Run.Awaited;
    return true;
  }
  /// Fails W if its current instruction touches what a load may still write.
  void check(Wave &W) const;
  /// The same for registers that the instruction does not name.
  void check(Wave &W, isa::RegRange Regs, bool IsRead) const;

  /// The operations of a queue are numbered from 0.
  uint64_t next(isa::Queue Q) const { return Rings[unsigned(Q)].End; }
  uint64_t firstPending(isa::Queue Q) const { return Rings[unsigned(Q)].Begin; }

private:
  struct Entry {
    const DecodedInstruction *Issuer;
    uint64_t Lanes; ///< Those that it writes.
  };
  /// The unfinished operations of one queue.
  struct Ring {
    /// A scalar register has one load at most, or the check has failed.
    static constexpr unsigned Capacity = RegisterSet::NumScalars;
    /// Within a stretch, Begin may be ahead of End.
    uint64_t Begin = 0, End = 0, Depth = Capacity;
    RegisterSet Awaited;
    /// Whether some register may be awaited from two entries.
    bool HasOverlap = false;
    Entry Entries[Capacity];

    void forget() {
      Begin = End;
      Awaited = {};
      HasOverlap = false;
    }
  };

  [[gnu::always_inline]] bool mayDisturb(const RegisterSet &Uses,
                                         const RegisterSet &UsesOfLds) const {
#pragma GCC unroll 4
    for (unsigned Q = 0; Q < isa::NumQueues; ++Q)
      if (Rings[Q].Begin != Rings[Q].End &&
          Rings[Q].Awaited.intersects(
              isa::Queue(Q) == isa::Queue::Lds ? UsesOfLds : Uses))
        return true;
    return false;
  }
  [[gnu::always_inline]] void push(isa::Queue Q, const DecodedInstruction &S,
                                   uint64_t Lanes) {
    Ring &R = Rings[unsigned(Q)];
    if (R.End < R.Begin) {
      ++R.End;
      return;
    }
    if (R.End - R.Begin == R.Depth) [[unlikely]]
      keepNewest(R, R.Depth - 1);
    R.Entries[R.End++ % Ring::Capacity] = {&S, Lanes};
    R.HasOverlap |= R.Awaited.add(S.LoadedRun);
  }
  void issueOther(const DecodedInstruction &S, uint64_t Lanes, uint64_t OfLds);
  static void keepNewest(Ring &R, unsigned Count);
  bool check(Wave &W, const isa::RegisterUse &Use, uint64_t Lanes) const;

  Ring Rings[isa::NumQueues];
  isa::WaitModel Model{isa::Family{}};
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_PENDINGLOADS_H
