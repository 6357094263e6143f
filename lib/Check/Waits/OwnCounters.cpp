// The counters that have no queue in isa::WaitModel: those of samples, rays,
// exports, parameter loads and asynchronous copies.

#include "Check/Searcher.h"
#include "Hazards/Kinds.h"
#include "Hazards/RecentUses.h"

#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::check {

namespace {

/// Operations of one kind finish in order.
enum Kind : uint8_t { Load, Sample, Ray, Parameter, Export, NumKinds };
constexpr Counter Copiers[] = {Counter::Async, Counter::Tensor};

class OwnCounters {
public:
  struct State {
    /// The results, or an export's sources, aged by what their counter counts.
    std::array<RecentUses, NumKinds> Pending;
    /// For each of Copiers, a step whose copy into LDS may be unfinished.
    std::array<uint32_t, std::size(Copiers)> Copies = {NoIndex, NoIndex};

    bool merge(const State &Other) {
      bool Changed = false;
      for (auto [Mine, Theirs] : zip_equal(Pending, Other.Pending))
        Changed |= Mine.merge(Theirs);
      for (auto [Mine, Theirs] : zip_equal(Copies, Other.Copies))
        Changed |= Theirs < std::exchange(Mine, std::min(Mine, Theirs));
      return Changed;
    }
  };

  explicit OwnCounters(Search &Task);

  void step(State &Now, const Step &S, Visit &V);
  void leave(State &Now, Exit How) const {
    if (How == Exit::Hidden)
      Now = {};
  }

private:
  static std::optional<Kind> kindOf(const Step &S);
  Counter counterOf(Kind K) const;
  void wait(State &Now, Counter C, unsigned Left) const;
  void checkRegisters(State &Now, const Step &S, Visit &V);
  void followCopies(State &Now, const Step &S, Visit &V);
  void issue(State &Now, Kind K, const Step &S, uint32_t Index) const;

  Search &Task;
  const Code &Steps;
  Family Generation;
  /// Which bytes a copy fills is not known, and code that overlaps copies with
  /// its work waits for them in its own way. So only code that never waits for
  /// a kind of copy is judged.
  CounterSet Awaited;
};

} // namespace

OwnCounters::OwnCounters(Search &Task)
    : Task(Task), Steps(Task.P.Steps), Generation(Task.P.target().family()) {
  for (const Step &S : Steps.steps()) {
    if (std::optional<Counter> C = soleCounter(S.operation());
        C && !S.IsInserted)
      Awaited.add(*C);
    // A copy can also signal a barrier in LDS.
    if (S.Runs == Unit::Lds && S.operation() == Operation::Unmodelled &&
        S.Form->Access == MemoryAccess::Updates)
      Awaited.Bits = UINT16_MAX;
  }
}

std::optional<Kind> OwnCounters::kindOf(const Step &S) {
  CounterSet Own = S.Form->OwnCounters;
  if (Own.has(Counter::Sample))
    return Sample;
  if (Own.has(Counter::Bvh))
    return Ray;
  if (Own.has(Counter::Export))
    return S.operation() == Operation::ExportValues ? Export : Parameter;
  if (S.Events.has(WaitEvent::VmemLoadEvent))
    return Load;
  return std::nullopt;
}

Counter OwnCounters::counterOf(Kind K) const {
  Counter Own = K == Load     ? Counter::Load
                : K == Sample ? Counter::Sample
                : K == Ray    ? Counter::Bvh
                              : Counter::Export;
  return counterLimit(Own, Generation) ? Own : Counter::Load;
}

void OwnCounters::wait(State &Now, Counter C, unsigned Left) const {
  for (unsigned K = 0; K < NumKinds; ++K)
    if (counterOf(Kind(K)) == C)
      Now.Pending[K].keepYoungerThan(Left);
  for (auto [Copier, Copy] : zip_equal(Copiers, Now.Copies))
    if (Copier == C && !Left)
      Copy = NoIndex;
}

/// Results that the load counter counts are MissingWaits' to guard. It takes
/// two loads to write in order, which those of different kinds do not.
void OwnCounters::checkRegisters(State &Now, const Step &S, Visit &V) {
  std::optional<Kind> Mine = kindOf(S);
  for (unsigned K = 0; K < NumKinds; ++K) {
    Counter C = counterOf(Kind(K));
    bool OnlyOrder = C == Counter::Load;
    if (OnlyOrder && (!Mine || *Mine == K || counterOf(*Mine) != C))
      continue;
    for (const Access &A : Steps.accesses(S)) {
      const RecentUses::Use *Earlier = Now.Pending[K].find(A.Regs);
      if (!Earlier || (!A.IsWritten && (OnlyOrder || K == Export)))
        continue;
      // Exports to different kinds of target overtake each other.
      unsigned Left = K == Export ? 0 : Earlier->Age;
      if (V.flag())
        Task.add(
            {K == Export ? Violation::SourceInUse : Violation::RegisterInFlight,
             V, Cure::wait(C, Left), &A, A.Regs, Earlier->Index});
      wait(Now, C, Left);
    }
  }
}

void OwnCounters::followCopies(State &Now, const Step &S, Visit &V) {
  bool ReadsLds = S.Runs == Unit::Lds && S.Form->Access == MemoryAccess::Loads;
  for (auto [Copier, Copy] : zip_equal(Copiers, Now.Copies)) {
    if (Copy != NoIndex && (ReadsLds || S.arrivesAtBarrier())) {
      if (V.flag())
        Task.add({.Kind = ReadsLds ? Violation::LdsBeingLoaded
                                   : Violation::LdsWriteAtBarrier,
                  .At = V,
                  .Remedy = Cure::wait(Copier, 0),
                  .Cause = Copy});
      Copy = NoIndex;
    }
    if (S.Form->OwnCounters.has(Copier) && !Awaited.has(Copier) &&
        S.Form->Access == MemoryAccess::Loads)
      Copy = V.Index;
  }
}

void OwnCounters::issue(State &Now, Kind K, const Step &S,
                        uint32_t Index) const {
  Counter C = counterOf(K);
  for (unsigned Other = 0; Other < NumKinds; ++Other)
    if (Other == K || (C == Counter::Load && counterOf(Kind(Other)) == C)) {
      Now.Pending[Other].age(1);
      Now.Pending[Other].keepYoungerThan(counterLimit(C, Generation));
    }
  for (const Access &A : Steps.accesses(S))
    if (K == Export ? A.IsRead : A.IsWritten)
      Now.Pending[K].add({A.Regs, Index});
  if (K == Export)
    Now.Pending[K].add({Exec, Index});
}

void OwnCounters::step(State &Now, const Step &S, Visit &V) {
  if (S.waitsForCounters()) {
    for (auto [C, Left] : enumerate(Steps.waitCounts(S)))
      wait(Now, Counter(C), Left);
    return;
  }
  if (S.Form->HasModifiers.has(Modifier::ExportsLeft))
    wait(Now, Counter::Export,
         Steps.instruction(S).modifier(Modifier::ExportsLeft));
  checkRegisters(Now, S, V);
  followCopies(Now, S, V);
  if (std::optional<Kind> K = kindOf(S))
    issue(Now, *K, S, V.Index);
}

static bool hasOwnCounters(const Code &Steps) {
  return any_of(seq(NumCounters),
                [&](unsigned C) { return Steps.has(Counter(C)); });
}

bool hasOtherCounters(const Program &P) {
  return hasOwnCounters(P.Steps) ||
         counterLimit(Counter::Replay, P.target().family());
}

void findMissingOwnWaits(Search &Task) {
  if (!hasOwnCounters(Task.P.Steps))
    return;
  OwnCounters Rules(Task);
  run(Task, Rules);
}

} // namespace dotasm::check
