#include "Stretches/StretchFinder.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::emu {

static bool isAccess(const DecodedInstruction &S) {
  return !S.Events.empty() && S.Code.form().Access != MemoryAccess::NoAccess;
}

static bool canJoin(const DecodedInstruction &S) {
  return S.Next && (isAccess(S) ||
                    (S.Does->Nature != Action::General && S.Events.empty()));
}

namespace {

/// The loads of a stretch so far that no wait in it has ended.
class OwnLoads {
public:
  bool disturb(const RegisterSet &Uses) const {
    return FromLds.intersects(Uses) || Others.intersects(Uses);
  }
  void add(const DecodedInstruction &S) {
    if (S.Queues.has(Queue::Lds)) {
      InLdsQueue.push_back(&S);
      FromLds.add(S.LoadedRun);
    }
    if (S.Queues.Bits != QueueSet::of({Queue::Lds}).Bits)
      Others.add(S.LoadedRun);
    UsesGds |= S.Queues.has(Queue::Gds);
  }
  /// False unless the wait is for nothing, or only for accesses to LDS of which
  /// the stretch has made the newest.
  bool wait(QueueCounts Left, Stretch &In) {
    uint16_t Count = std::exchange(Left[unsigned(Queue::Lds)], NoWait);
    // GDS shares the counter. The stretch runs only if none of it is pending.
    if (!UsesGds && Count != NoWait)
      Left[unsigned(Queue::Gds)] = NoWait;
    if (Left != AnyLeft || Count > InLdsQueue.size())
      return Left == AnyLeft && Count == NoWait;
    In.Awaited =
        std::max<uint32_t>(In.Awaited.value_or(0), InLdsQueue.size() - Count);
    FromLds = {};
    for (const DecodedInstruction *S : drop_begin(InLdsQueue, *In.Awaited))
      FromLds.add(S->LoadedRun);
    return true;
  }

private:
  SmallVector<const DecodedInstruction *, 32> InLdsQueue;
  RegisterSet FromLds, Others;
  bool UsesGds = false;
};

} // namespace

/// It ends before any instruction that IsTarget, which then starts the next.
static Stretch stretchFrom(const DecodedInstruction &First,
                           const std::vector<bool> &IsTarget,
                           MicroCodeBuilder &Code, std::vector<bool> &IsTaken) {
  Stretch Found = {.Id = First.Id, .After = &First};
  OwnLoads Loading;
  for (const DecodedInstruction *&At = Found.After;
       canJoin(*At) && Found.Length < Stretch::MaxLength &&
       !(Found.Length && (IsTarget[At->Id] || At->Starts));
       At = At->Next, ++Found.Length) {
    if (At->Does->Nature == Action::Waits) {
      QueueCounts Left =
          WaitModel(At->Code.form().Generation).leftAfter(waitCounts(At->Code));
      if (Code.empty())
        for (auto [Fewest, Count] : zip_equal(Found.Left, Left))
          Fewest = std::min(Fewest, Count);
      else if (!Loading.wait(Left, Found))
        break;
    }
    // This one is left to run alone, after a closer look.
    IsTaken[At->Id] = true;
    if (Loading.disturb(At->Uses))
      break;
    Found.Uses.add(At->Uses);
    if (!Found.Awaited)
      Found.EarlyUses = Found.Uses;
    if (isAccess(*At)) {
      Loading.add(*At);
      At->Does->appendAccess(Code, *At);
    } else if (At->Does->Nature == Action::Arithmetic) {
      At->Does->appendTo(Code);
    }
  }
  return Found;
}

void findStretches(std::deque<DecodedInstruction> &Instructions, size_t First,
                   BumpPtrAllocator &Storage) {
  std::vector<bool> IsTaken(Instructions.size()), IsTarget(Instructions.size());
  for (const DecodedInstruction &S : drop_begin(Instructions, First))
    if (S.Target)
      IsTarget[S.Target->Id] = true;

  std::vector<Stretch *> New;
  for (DecodedInstruction &S : drop_begin(Instructions, First)) {
    if (!canJoin(S) || IsTaken[S.Id])
      continue;
    MicroCodeBuilder Code;
    auto *Found =
        new (Storage) Stretch(stretchFrom(S, IsTarget, Code, IsTaken));
    Found->Code = Code.finish(Storage);
    S.Starts = New.emplace_back(Found);
  }
  for (Stretch *Found : New)
    Found->Next = Found->After->Starts;
}

} // namespace dotasm::emu
