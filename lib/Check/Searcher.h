// How a rule for waits or hazards is run.

#ifndef DOTASM_LIB_CHECK_SEARCHER_H
#define DOTASM_LIB_CHECK_SEARCHER_H

#include "Check/Passages.h"

namespace dotasm::check {

/// Keeps, of the violations that are added to a list, those of each chain's
/// last walk.
class LastWalks {
public:
  LastWalks(std::vector<Violation> &List, uint32_t NumChains)
      : List(List), Start(List.size()), NumChains(NumChains) {}

  void begin(uint32_t Chain) {
    if (List.size() != Start)
      endWalk();
    Current = Chain;
  }
  /// Leaves them in the order of the chains.
  void finish() {
    begin(NoIndex);
    if (Ranges.empty())
      return;
    std::vector<Violation> Kept;
    Kept.reserve(List.size());
    std::move(List.begin(), List.begin() + Start, std::back_inserter(Kept));
    for (auto [Begin, End] : Ranges)
      std::move(List.begin() + Begin, List.begin() + End,
                std::back_inserter(Kept));
    List = std::move(Kept);
  }

private:
  void endWalk() {
    Ranges.resize(NumChains);
    Ranges[Current] = {std::exchange(Ended, List.size()), List.size()};
  }

  std::vector<Violation> &List;
  size_t Start, Ended = Start;
  uint32_t NumChains, Current = NoIndex;
  /// For each chain, once anything has been found.
  std::vector<std::pair<uint32_t, uint32_t>> Ranges;
};

/// Runs a rule for a search. With Probes, it also runs each instruction that
/// has others inserted before it once without them.
template <typename Analysis, bool Probes> struct Searcher {
  using State = typename Analysis::State;

  void beginChain(uint32_t Chain) {
    Found.begin(Chain);
    if (Probes)
      Prevented.begin(Chain);
  }
  void step(State &Now, const Step &S, Visit &V) {
    if (Probes && S.IsInserted &&
        (V.Index == Task.Graph[V.Block].First || !(&S - 1)->IsInserted))
      probe(Now, V);
    Rules.step(Now, S, V);
  }
  bool recall(State &Now, uint32_t Block)
    requires std::equality_comparable<State>
  {
    return Task.Recalls && Known.recall(Now, Block);
  }
  void remember(const State &Now)
    requires std::equality_comparable<State>
  {
    Known.remember(Now);
  }
  void leave(State &Now, Exit How) { Rules.leave(Now, How); }
  bool isDoneAt(const State *Now, uint32_t Block) {
    if constexpr (requires { Now->size(); })
      return Task.HasEndedEarly =
                 Block > Task.MayEndAfter && Now && !Now->size();
    return false;
  }
  void endBlock(State &Now, Visit &V) {
    if constexpr (requires { Rules.endBlock(Now, V); })
      Rules.endBlock(Now, V);
  }

  void probe(State Now, Visit V) {
    const Code &Steps = Task.P.Steps;
    std::swap(Task.Found, Task.Prevented);
    // A cure goes before the hint and the clause that its instruction has.
    for (unsigned Left = 1; Left && V.Index < Task.Graph[V.Block].End;
         ++V.Index) {
      const Step &S = Steps[V.Index];
      if (S.IsInserted)
        continue;
      Rules.step(Now, S, V);
      Left += S.isDelayHint() + Steps.clauseLength(S) - 1;
    }
    if (V.Index-- == Task.Graph[V.Block].End)
      endBlock(Now, V);
    std::swap(Task.Found, Task.Prevented);
  }
  void run(const State &AtEntry) {
    solve(Task.P.Steps, Task.Graph, *this, AtEntry);
    Found.finish();
    Prevented.finish();
  }

  Search &Task;
  Analysis &Rules;
  Passages<State> Known{Task};
  LastWalks Found{Task.Found, Task.Graph.numChains()},
      Prevented{Task.Prevented, Task.Graph.numChains()};
};

/// Runs an analysis of Analysis/Dataflow.h that adds to Task.Found. Most rules
/// are not run on most processors, and so their code need not be mapped.
template <typename Analysis>
[[gnu::noinline]] void run(Search &Task, Analysis &Rules,
                           const typename Analysis::State &AtEntry = {}) {
  if (Task.Probes)
    Searcher<Analysis, true>{Task, Rules}.run(AtEntry);
  else
    Searcher<Analysis, false>{Task, Rules}.run(AtEntry);
}

} // namespace dotasm::check

#endif // DOTASM_LIB_CHECK_SEARCHER_H
