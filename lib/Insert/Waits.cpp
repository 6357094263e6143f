// Where waits go. In code without a loop that is right before each use. With
// loops it takes up to three searches:
//
// 1. As if nothing were in flight at any loop's entry. That gives the waits
//    that each turn needs, and all of them if nothing was.
// 2. With those in place. What a loop still lacks is for loads from before it,
//    and becomes a demand on the blocks that enter it. This one ends when
//    the last such load has finished.
// 3. With those demands, for all the rest.

#include "Analysis/LoopForest.h"
#include "Insert/Passes.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::insert {

using check::PendingWrites;
using check::Violation;

namespace {

class WaitPlacer {
public:
  explicit WaitPlacer(CurePlan &Plan)
      : Plan(Plan), Graph(Plan.original().graph()), Forest(Graph) {}

  void run();

private:
  std::optional<uint32_t> placeWaitsOfTurns();
  bool holds(uint32_t Loop, uint32_t Block) const;
  SmallVector<uint32_t, 2> entriesOf(uint32_t Loop) const;
  void hoist(const Violation &V, const Violation::Awaited &Load);

  CurePlan &Plan;
  const FlowGraph &Graph;
  LoopForest Forest;
  DenseMap<uint32_t, PendingWrites> Demands;
  /// For each step; NoIndex where a function has several copies.
  std::vector<uint32_t> BlockOf;
};

} // namespace

bool WaitPlacer::holds(uint32_t Loop, uint32_t Block) const {
  uint32_t Inner = Forest.InnermostLoop[Block];
  while (Inner != NoIndex &&
         Forest.Loops[Inner].Depth > Forest.Loops[Loop].Depth)
    Inner = Forest.Loops[Inner].Parent;
  return Inner == Loop;
}

/// The blocks before a loop's first turn at whose end a wait can go.
SmallVector<uint32_t, 2> WaitPlacer::entriesOf(uint32_t Loop) const {
  const Code &Steps = Plan.original().Steps;
  SmallVector<uint32_t, 2> Entries;
  for (uint32_t Before : Graph.predecessors(Forest.Loops[Loop].Header))
    if (!holds(Loop, Before) && Graph[Before].Leaves == Exit::Plain &&
        Plan.regions().at(Steps.addressOf(Steps[Graph[Before].End - 1])).Waits)
      Entries.push_back(Before);
  return Entries;
}

void WaitPlacer::hoist(const Violation &V, const Violation::Awaited &Load) {
  uint32_t Issuer = BlockOf[Plan.originalIndex(Load.Index)],
           Outermost = NoIndex;
  if (Issuer == NoIndex)
    return;
  for (uint32_t Loop = Forest.InnermostLoop[V.At.Block];
       Loop != NoIndex && !holds(Loop, Issuer);
       Loop = Forest.Loops[Loop].Parent)
    Outermost = Loop;
  if (Outermost == NoIndex)
    return;
  for (uint32_t Before : entriesOf(Outermost))
    Demands[Before].add(Load.Regs);
}

/// Returns the last block before a loop at which something was in flight.
std::optional<uint32_t> WaitPlacer::placeWaitsOfTurns() {
  BitVector Entries(Graph.size());
  for (uint32_t Loop = 0; Loop < Forest.Loops.size(); ++Loop)
    for (uint32_t Before : entriesOf(Loop))
      Entries.set(Before);
  check::SearchOptions Opts = Plan.searchOptions();
  Opts.Assumed = &Entries;
  check::Search Turns = search(Plan, check::findMissingWaits, Opts);
  if (Turns.LastAssumption)
    erase_if(Turns.Found, [&](const Violation &V) {
      return Forest.InnermostLoop[V.At.Block] == NoIndex;
    });
  Plan.add(Turns.Found);
  return Turns.LastAssumption;
}

void WaitPlacer::run() {
  std::optional<uint32_t> LastEntry = placeWaitsOfTurns();
  if (!LastEntry)
    return;
  check::SearchOptions Opts = Plan.searchOptions();
  Opts.MayEndAfter = *LastEntry;
  check::Search Rest = search(Plan, check::findMissingWaits, Opts);
  constexpr uint32_t Unseen = NoIndex - 1;
  BlockOf.assign(Plan.original().Steps.size(), Unseen);
  for (auto [Index, B] : enumerate(Graph.blocks()))
    std::fill(BlockOf.begin() + B.First, BlockOf.begin() + B.End,
              BlockOf[B.First] == Unseen ? Index : NoIndex);
  for (const Violation &V : Rest.Found)
    if (Cures Scratch; Plan.place(V, Scratch))
      for (const Violation::Awaited &Load : V.Loads)
        hoist(V, Load);
  if (Demands.empty() && !Rest.HasEndedEarly)
    return Plan.add(Rest.Found);
  Opts.MayEndAfter = NoIndex;
  Opts.Demands = &Demands;
  Plan.add(search(Plan, check::findMissingWaits, Opts).Found);
}

void placeWaits(CurePlan &Plan) { WaitPlacer(Plan).run(); }

} // namespace dotasm::insert
