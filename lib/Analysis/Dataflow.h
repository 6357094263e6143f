// Forward dataflow to a fixpoint.

#ifndef DOTASM_LIB_ANALYSIS_DATAFLOW_H
#define DOTASM_LIB_ANALYSIS_DATAFLOW_H

#include "Analysis/FlowGraph.h"

#include <deque>

namespace dotasm::analysis {

/// Where the solver is. A state on the way to the fixpoint may show a fault
/// that the final one does not, so an analysis reports only if flag() says so.
struct Visit : Point {
  bool IsFinal = false;
  bool IsFlagged = false;

  /// Asks for another visit with the final state. True if this is that visit.
  bool flag() {
    IsFlagged = true;
    return IsFinal;
  }
};

/// Runs an analysis, which has:
///
///   State, with `bool merge(const State &)` that says whether it changed, and
///   `size_t size()` if it holds a list that its steps go through;
///   void step(State &, const Step &, Visit &);
///   void leave(State &, Exit), called for every exit but a plain one;
///   and, if it likes, void endBlock(State &, Visit &), called before that with
///   the place of the block's last instruction.
///
/// One that has `void beginChain(uint32_t)` can take back what it found on that
/// chain before, so each of its visits counts as final and none is added.
///
/// One that has `bool recall(State &, uint32_t Block)` can do there what the
/// block's steps would. If it does not, `remember(State &)` follows them.
///
/// One that has `bool isDoneAt(const State *, uint32_t Block)` is asked at the
/// blocks before which all has settled, and can end the run there. It gets the
/// state if all further paths lead through that block.
///
/// Code without a loop or a fault is walked once, and the lowest chain goes
/// first, so that a loop settles before the code after it is looked at.
template <typename Analysis> class Solver {
public:
  using State = typename Analysis::State;

  Solver(const Code &Steps, const FlowGraph &Graph, Analysis &Rules)
      : Steps(Steps), Graph(Graph), Rules(Rules), Chains(Graph.numChains()),
        Queued(Graph.numChains()) {}

  void run(const State &AtEntry) {
    if (Graph.empty())
      return;
    flowInto(Graph.chainOf(Graph.entry()), AtEntry);
    for (int Index;
         (Index = Queued.find_first_in(Lowest, Chains.size())) >= 0;) {
      Queued.reset(Lowest = Index);
      if (Graph.isPastLoops(Index)) {
        if (isDoneAt(Index))
          break;
        releaseStatesBefore(Index);
      }
      walk(Index, /*IsFinal=*/false);
    }
    for (uint32_t Index = 0; Index < Chains.size() && !Retracts; ++Index)
      if (Chains[Index].IsFlagged)
        walk(Index, /*IsFinal=*/true);
  }

private:
  static constexpr bool Retracts = requires(Analysis &A) { A.beginChain(0U); };
  static constexpr bool Recalls =
      requires(Analysis &A, State &S) { A.remember(S); };

  struct Chain {
    State *AtStart = nullptr;
    bool IsFlagged = false;
  };

  bool isDoneAt(uint32_t Index) const {
    if constexpr (requires { Rules.isDoneAt(nullptr, 0U); })
      return Rules.isDoneAt(Index == Highest ? Chains[Index].AtStart : nullptr,
                            Graph.chainStart(Index));
    return false;
  }

  /// Long code would otherwise spend much of its time on fresh memory.
  void releaseStatesBefore(uint32_t End) {
    for (; Released < End; ++Released)
      if (Chain &C = Chains[Released]; C.AtStart && (Retracts || !C.IsFlagged))
        Spare.push_back(C.AtStart);
  }

  void flowInto(uint32_t Index, const State &Arriving) {
    State *&Known = Chains[Index].AtStart;
    if (!Known && Spare.empty())
      Known = &States.emplace_back(Arriving);
    else if (!Known)
      *(Known = Spare.pop_back_val()) = Arriving;
    else if (!Known->merge(Arriving))
      return;
    Queued.set(Index);
    Lowest = std::min(Lowest, Index);
    Highest = std::max(Highest, Index);
  }

  void charge(const State &Now, const Block &B) const {
    uint64_t Entries = 0;
    if constexpr (requires { Now.size(); })
      Entries = Now.size();
    Steps.effort().spend(
        (Effort::Block / Effort::Step + uint64_t(B.End - B.First)) *
        (Effort::Step + Effort::Entry * Entries));
  }

  [[gnu::always_inline]] void pass(const Block &B, Visit &V) {
    if constexpr (Recalls)
      if (Rules.recall(Current, V.Block))
        return;
    const Step *S = &Steps[B.First];
    for (V.Index = B.First; V.Index < B.End; ++V.Index)
      Rules.step(Current, *S++, V);
    if constexpr (Recalls)
      Rules.remember(Current);
  }

  void walk(uint32_t Index, bool IsFinal) {
    Current = *Chains[Index].AtStart;
    if constexpr (Retracts)
      Rules.beginChain(Index);
    Visit V = {{Graph.chainStart(Index), 0}, IsFinal || Retracts};
    for (uint32_t End = Graph.chainStart(Index + 1); V.Block < End; ++V.Block) {
      const Block &B = Graph[V.Block];
      pass(B, V);
      if constexpr (requires { Rules.endBlock(Current, V); }) {
        V.Index = B.End - 1;
        Rules.endBlock(Current, V);
      }
      charge(Current, B);
      if (B.Leaves != Exit::Plain)
        Rules.leave(Current, B.Leaves);
      for (uint32_t Next : B.Successors)
        if (!IsFinal && (Next != V.Block + 1 || Next == End))
          flowInto(Graph.chainOf(Next), Current);
    }
    Chains[Index].IsFlagged = V.IsFlagged;
  }

  const Code &Steps;
  const FlowGraph &Graph;
  Analysis &Rules;
  std::vector<Chain> Chains;
  std::deque<State> States;
  State Current; ///< Of a walk. It is here to keep its storage.
  llvm::SmallVector<State *> Spare;
  llvm::BitVector Queued;
  /// No chain before the one is queued, and none before the other comes again.
  uint32_t Lowest = 0, Released = 0;
  uint32_t Highest = 0; ///< Of the chains that have been queued.
};

template <typename Analysis>
void solve(const Code &Steps, const FlowGraph &Graph, Analysis &Rules,
           const typename Analysis::State &AtEntry = {}) {
  Solver<Analysis>(Steps, Graph, Rules).run(AtEntry);
}

} // namespace dotasm::analysis

#endif // DOTASM_LIB_ANALYSIS_DATAFLOW_H
