// A memory instruction whose address fails to translate is issued again, and
// reads its sources anew. They must keep their values until the replay counter
// has let it go.

#include "Check/Searcher.h"
#include "Hazards/Kinds.h"

#include "dotasm/ISA/Syntax.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::check {

/// Whether S may set MODE's bit that lets other instructions issue among
/// memory instructions that may be replayed. Compilers set it in every kernel.
static bool mayDeferReplays(const Code &Steps, const Step &S) {
  constexpr unsigned Mode = 1, ReplayModeBit = 25;
  if (S.operation() != Operation::SetHardwareRegister)
    return false;
  Instruction I = Steps.instruction(S);
  uint32_t Where = I.operand(Role::Immediate).Value;
  unsigned Bit = ReplayModeBit - fields::HardwareRegisterOffset.get(&Where);
  Operand Source = I.operand(Role::Src0);
  return fields::HardwareRegisterId.get(&Where) == Mode &&
         Bit <= fields::HardwareRegisterSizeLess1.get(&Where) &&
         (Source.isRegister() || Source.Value >> Bit & 1);
}

namespace {

struct HeldSource {
  RegRange Regs;
  uint32_t Index; ///< Of its step.
  bool IsScalarAccess;
  /// The least on any path of the accesses after it, and of the loads and of
  /// the stores from it on.
  uint8_t Later = 0, Loads = 0, Stores = 0;
};

class Replays {
public:
  struct State {
    SmallVector<HeldSource, 8> Held;

    bool add(const HeldSource &New);
    bool merge(const State &Other) {
      bool Changed = false;
      for (const HeldSource &H : Other.Held)
        Changed |= add(H);
      return Changed;
    }
  };

  Replays(Search &Task, bool IsCertain)
      : Task(Task), Steps(Task.P.Steps), IsCertain(IsCertain),
        Limit(counterLimit(Counter::Replay, Task.P.target().family())) {}

  void step(State &Now, const Step &S, Visit &V);
  void leave(State &Now, Exit How) const {
    if (Task.endsHazards(How))
      Now = {};
  }

private:
  void wait(State &Now, const WaitCounts &Counts) const;
  void checkWrites(State &Now, const Step &S, Visit &V);
  void issue(State &Now, const Step &S, uint32_t Index) const;

  Search &Task;
  const Code &Steps;
  bool IsCertain;
  unsigned Limit;
};

} // namespace

bool Replays::State::add(const HeldSource &New) {
  HeldSource *Old = find_if(Held, [&](const HeldSource &H) {
    return H.Regs == New.Regs && H.IsScalarAccess == New.IsScalarAccess;
  });
  if (Old == Held.end()) {
    Held.push_back(New);
    return true;
  }
  if (Old->Later <= New.Later && Old->Loads <= New.Loads &&
      Old->Stores <= New.Stores)
    return false;
  if (New.Later < Old->Later)
    Old->Index = New.Index;
  Old->Later = std::min(Old->Later, New.Later);
  Old->Loads = std::min(Old->Loads, New.Loads);
  Old->Stores = std::min(Old->Stores, New.Stores);
  return true;
}

/// Vector accesses translate in order, so one that has finished proves it of
/// all before it. Scalar ones have no order.
void Replays::wait(State &Now, const WaitCounts &Counts) const {
  auto Left = [&](Counter C) { return Counts[unsigned(C)]; };
  // LLVM lets a wait for one path's scalar accesses stand for another path's
  // vector ones.
  if (Task.P.Around.IsCompiled && !Left(Counter::Scalar) &&
      any_of(Now.Held, [](const HeldSource &H) { return H.IsScalarAccess; }))
    Now.Held.clear();
  erase_if(Now.Held, [&](const HeldSource &H) {
    if (H.IsScalarAccess)
      return !Left(Counter::Replay) || !Left(Counter::Scalar);
    return H.Later >= Left(Counter::Replay) || H.Loads > Left(Counter::Load) ||
           H.Stores > Left(Counter::Store);
  });
}

void Replays::checkWrites(State &Now, const Step &S, Visit &V) {
  Violation Needed = {
      .Kind = Violation::SourceInUse, .At = V, .IsUnconfirmed = !IsCertain};
  uint16_t &Left = Needed.Remedy.Counted[unsigned(Counter::Replay)];
  for (const Access &A : Steps.accesses(S))
    for (const HeldSource &H : Now.Held)
      if (unsigned Count = H.IsScalarAccess ? 0 : H.Later;
          A.IsWritten && A.Regs.overlaps(H.Regs) && Count < Left) {
        Left = Count;
        Needed.Operand = &A;
        Needed.Regs = A.Regs;
        Needed.Cause = H.Index;
      }
  if (Left == NoWait)
    return;
  wait(Now, Needed.Remedy.Counted);
  // A vector access writes only once it has translated, after those before.
  if (S.Runs != Unit::VectorMemory && (IsCertain || Task.isCautious(S)) &&
      V.flag())
    Task.add(std::move(Needed));
}

void Replays::issue(State &Now, const Step &S, uint32_t Index) const {
  bool IsScalar = S.Runs == Unit::ScalarMemory;
  uint8_t IsLoad = S.Events.has(WaitEvent::VmemLoadEvent),
          IsStore = S.Events.has(WaitEvent::VmemStoreEvent);
  if (!IsScalar) {
    for (HeldSource &H : Now.Held) {
      ++H.Later;
      H.Loads += IsLoad;
      H.Stores += IsStore;
    }
    erase_if(Now.Held, [&](const HeldSource &H) { return H.Later >= Limit; });
  }
  for (const Access &A : Steps.accesses(S))
    if (A.IsRead)
      Now.add({A.Regs, Index, IsScalar, 0, IsLoad, IsStore});
  if (S.UsesExecMask)
    Now.add({Exec, Index, IsScalar, 0, IsLoad, IsStore});
}

void Replays::step(State &Now, const Step &S, Visit &V) {
  if (S.waitsForCounters())
    return wait(Now, Steps.waitCounts(S));
  bool IsScalar = S.Runs == Unit::ScalarMemory;
  bool Translates = (IsScalar || S.Runs == Unit::VectorMemory) &&
                    S.Form->Access != MemoryAccess::NoAccess;
  // The hardware waits by itself between the two kinds of access.
  if (Translates)
    erase_if(Now.Held,
             [&](const HeldSource &H) { return H.IsScalarAccess != IsScalar; });
  checkWrites(Now, S, V);
  if (Translates)
    issue(Now, S, V.Index);
}

void findMissingReplayWaits(Search &Task) {
  const Code &Steps = Task.P.Steps;
  if (!counterLimit(Counter::Replay, Task.P.target().family()))
    return;
  bool IsCertain =
      !Task.P.IsKernel || any_of(Steps.steps(), [&](const Step &S) {
        return mayDeferReplays(Steps, S);
      });
  if (Replays Rules(Task, IsCertain); IsCertain || Task.IsCautiousAt)
    run(Task, Rules);
}

} // namespace dotasm::check
