// Registers that are used while a load into them may be in flight, and LDS that
// is used or shared while an access to it may be.

#include "Check/Searcher.h"
#include "Waits/InFlight.h"

#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::check {

namespace {

class MissingWaits {
public:
  using State = InFlight;

  explicit MissingWaits(Search &Task)
      : Task(Task), Steps(Task.P.Steps), Model(Task.P.target().family()) {}

  [[gnu::always_inline]] void step(InFlight &Flight, const Step &S, Visit &V) {
    if (GuardsEntries || (S.IsPlainVector ? Flight.mayWriteAny(S.Vgprs)
                                          : Flight.size() || !S.Events.empty()))
      examine(Flight, S, V);
  }
  void endBlock(InFlight &Flight, Visit &V) {
    if (Flight.size() &&
        (Task.Demands || Task.Assumed || Task.GuardsUnknownCode))
      meetDemands(Flight, V);
  }
  void leave(InFlight &Flight, Exit How) const {
    if (How == Exit::Hidden)
      Flight.clear();
  }

private:
  /// The weakest wait that covers some transfers. It blames the latest.
  struct Shortfall : Violation {
    uint8_t Fewest = UINT8_MAX;

    void add(const Transfer &T, const Access *Through = nullptr);
  };

  void examine(InFlight &Flight, const Step &S, Visit &V);
  void checkOperands(InFlight &Flight, const Step &S, Visit &V);
  void issue(InFlight &Flight, const Step &S, Visit &V);
  void arriveAtBarrier(InFlight &Flight, Visit &V);
  void guardEntry(InFlight &Flight, const Step &S, Visit &V);
  void guardExit(InFlight &Flight, Visit &V);
  void meetDemands(InFlight &Flight, Visit &V);
  bool mayOverwriteLdsAfterBarrier();
  void require(InFlight &Flight, Visit &V, Violation::Kinds Kind,
               function_ref<bool(const Transfer &)> MustFinish);
  void cure(InFlight &Flight, Visit &V, Shortfall &Missing);

  Search &Task;
  const Code &Steps;
  WaitModel Model;
  const bool GuardsEntries =
      Task.GuardsUnknownCode && Task.P.Around.IsCompiled && Task.P.hasCalls();
  std::optional<bool> MayOverwriteLds;
};

} // namespace

void MissingWaits::Shortfall::add(const Transfer &T, const Access *Through) {
  uint16_t &Left = Remedy.Left[unsigned(T.In)];
  Left = std::min(Left, WaitModel::countFor(T.In, T.Later));
  Loads.push_back({T.Regs, T.Index});
  if (T.Later >= Fewest)
    return;
  Fewest = T.Later;
  Cause = T.Index;
  Operand = Through;
  if (Through) {
    Regs.First = std::max(Through->Regs.First, T.Regs.First);
    Regs.Count = std::min(Through->Regs.end(), T.Regs.end()) - Regs.First;
  }
}

void MissingWaits::cure(InFlight &Flight, Visit &V, Shortfall &Missing) {
  if (Missing.Loads.empty())
    return;
  // A cure here might hide a fault further on, on paths that do not pass here.
  if (Task.Screens) {
    if (!Task.Suspects)
      Task.Suspects.emplace();
    for (const Violation::Awaited &Load : Missing.Loads) {
      Task.Suspects->add(Load.Regs);
      Flight.forget(Load.Regs);
    }
    return;
  }
  Flight.wait(Model.leftAfter(Missing.Remedy.waitCounts(Model)));
  if (V.flag())
    Task.add(std::move(static_cast<Violation &>(Missing)));
}

void MissingWaits::require(InFlight &Flight, Visit &V, Violation::Kinds Kind,
                           function_ref<bool(const Transfer &)> MustFinish) {
  Shortfall Missing = {{Kind, V}};
  for (const Transfer &T : Flight.transfers())
    if (MustFinish(T))
      Missing.add(T);
  cure(Flight, V, Missing);
}

void MissingWaits::examine(InFlight &Flight, const Step &S, Visit &V) {
  if (GuardsEntries)
    guardEntry(Flight, S, V);
  for (const Access &A : Steps.accesses(S))
    if (Flight.mayWrite(A.Regs)) {
      checkOperands(Flight, S, V);
      break;
    }
  if (!S.Events.empty() || S.Form->Class == InstructionClass::Barrier)
    issue(Flight, S, V);
  else if (Flight.size() && S.waitsForCounters())
    Flight.wait(Model.leftAfter(Steps.waitCounts(S)));
}

void MissingWaits::checkOperands(InFlight &Flight, const Step &S, Visit &V) {
  Shortfall Missing = {
      {.Kind = Violation::RegisterInFlight, .At = V, .IsUnconfirmed = true}};
  for (const Access &A : Steps.accesses(S)) {
    if (!Flight.mayWrite(A.Regs))
      continue;
    for (const Transfer &T : Flight.transfers()) {
      if (!T.Regs.overlaps(A.Regs))
        continue;
      Conflict Is = conflict(Model, T, S, A);
      if (Is == Conflict::Certain ||
          (Is == Conflict::Unconfirmed && Task.isCautious(S)))
        Missing.add(T, &A);
      Missing.IsUnconfirmed &= Is != Conflict::Certain;
    }
  }
  cure(Flight, V, Missing);
}

static bool mayAccessLds(const Step &S) {
  return S.Form->Space == MemorySpace::FlatSpace ||
         (S.Form->Space == MemorySpace::LdsSpace &&
          S.Events.has(WaitEvent::LdsEvent));
}

/// Waves may meet at different barriers, so a write after any of them counts.
bool MissingWaits::mayOverwriteLdsAfterBarrier() {
  if (MayOverwriteLds)
    return *MayOverwriteLds;
  struct Writes {
    struct State {
      bool HasPassed = false;
      bool merge(const State &Other) {
        return Other.HasPassed && !std::exchange(HasPassed, true);
      }
    };
    void step(State &Now, const Step &S, Visit &) {
      Now.HasPassed |= S.arrivesAtBarrier();
      Exist |= Now.HasPassed &&
               ((mayAccessLds(S) && S.Form->Access != MemoryAccess::Loads) ||
                loadsIntoLds(Steps, S));
    }
    void leave(State &Now, Exit How) {
      Exist |= Now.HasPassed && How == Exit::Hidden;
    }

    const Code &Steps;
    bool Exist;
  } Later = {Steps, !Task.P.IsKernel};
  solve(Steps, Task.Graph, Later);
  return *(MayOverwriteLds = Later.Exist);
}

void MissingWaits::arriveAtBarrier(InFlight &Flight, Visit &V) {
  require(Flight, V, Violation::LdsWriteAtBarrier,
          [](const Transfer &T) { return T.isLdsWrite() && !T.IsFlatWrite; });
  if (Task.isCautious(Steps[V.Index]))
    require(Flight, V, Violation::LdsReadAtBarrier, [&](const Transfer &T) {
      return T.IsFlatWrite ||
             (T.In == Queue::Lds && mayAccessLds(Steps[T.Index]) &&
              mayOverwriteLdsAfterBarrier());
    });
}

void MissingWaits::issue(InFlight &Flight, const Step &S, Visit &V) {
  if (S.arrivesAtBarrier())
    arriveAtBarrier(Flight, V);
  // Once the barrier is passed, it has said whether this wave came first.
  else if (S.operation() == Operation::BarrierWait)
    Flight.forget({reg::Scc, 1});
  else if (Flight.mayLoadLds() && S.Runs == Unit::Lds && mayAccessLds(S))
    require(Flight, V, Violation::LdsBeingLoaded, [](const Transfer &T) {
      return T.isLdsWrite() && T.In == Queue::VectorMemory;
    });
  if (Task.Followed)
    Flight.issue(Model, Steps, S, V.Index,
                 [&](RegRange Regs) { return Task.Followed->has(Regs); });
  else if (Task.Suspects)
    Flight.issue(Model, Steps, S, V.Index,
                 [&](RegRange Regs) { return !Task.Suspects->has(Regs); });
  else
    Flight.issue(Model, Steps, S, V.Index);
}

/// By the compilers' convention a function waits for everything at its entry
/// and before it returns, which takes fewer waits than following each call
/// does.
void MissingWaits::guardExit(InFlight &Flight, Visit &V) {
  const Block &B = Task.Graph[V.Block];
  if (Task.P.Around.IsCompiled
          ? !Steps[V.Index].isCall() && B.Leaves != Exit::TailCall
          : Task.leavesSight(B))
    require(Flight, V, Violation::UnknownCode,
            [](const Transfer &) { return true; });
}

void MissingWaits::guardEntry(InFlight &Flight, const Step &S, Visit &V) {
  const FlowGraph &Graph = Task.Graph;
  Task.HasLookedAround = true;
  auto IsWait = [&](uint32_t Index) {
    return Steps[Index].IsInserted || Steps[Index].waitsForCounters();
  };
  if (S.IsInserted || S.waitsForCounters() ||
      !all_of(reverse(seq(Graph[V.Block].First, V.Index)), IsWait))
    return;
  if (any_of(Graph.predecessors(V.Block), [&](uint32_t Before) {
        return Graph[Before].Leaves == Exit::Call;
      }))
    require(Flight, V, Violation::AtFunctionEntry,
            [](const Transfer &) { return true; });
}

void MissingWaits::meetDemands(InFlight &Flight, Visit &V) {
  if (Task.GuardsUnknownCode && Task.Graph[V.Block].Leaves != Exit::Plain)
    guardExit(Flight, V);
  if (Task.Assumed && Task.Assumed->test(V.Block)) {
    Task.LastAssumption = std::max(Task.LastAssumption.value_or(0), V.Block);
    Flight.clear();
  }
  if (!Task.Demands)
    return;
  auto Found = Task.Demands->find(V.Block);
  if (Found == Task.Demands->end())
    return;
  const PendingWrites &Demand = Found->second;
  require(Flight, V, Violation::BlockEnd, [&](const Transfer &T) {
    return Demand.has(T.Regs) && !T.IsFlatWrite;
  });
}

void findMissingWaits(Search &Task) {
  MissingWaits Rules(Task);
  run(Task, Rules);
}

} // namespace dotasm::check
