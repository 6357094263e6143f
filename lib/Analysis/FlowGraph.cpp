#include "Analysis/FlowGraph.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <numeric>

using namespace llvm;

namespace dotasm::analysis {

static constexpr unsigned MaxSearchedSteps = 4096;

FlowGraph::FlowGraph(std::vector<Block> TheBlocks, uint32_t Entry)
    : Blocks(std::move(TheBlocks)), Entry(Entry) {
  linkPredecessors();
  formChains();
}

void FlowGraph::linkPredecessors() {
  FirstSource.assign(size() + 1, 0);
  for (const Block &B : Blocks)
    for (uint32_t Next : B.Successors)
      ++FirstSource[Next];
  std::partial_sum(FirstSource.begin(), FirstSource.end(), FirstSource.begin());
  Sources.resize(FirstSource.back());
  for (uint32_t Index = size(); Index--;)
    for (uint32_t Next : Blocks[Index].Successors)
      Sources[--FirstSource[Next]] = Index;
}

void FlowGraph::formChains() {
  auto ContinuesChain = [&](uint32_t Index) {
    std::span<const uint32_t> From = predecessors(Index);
    // What follows a loop need not be walked again with each of its rounds.
    return Index != Entry && From.size() == 1 && From[0] + 1 == Index &&
           all_of(Blocks[From[0]].Successors,
                  [&](uint32_t Next) { return Next >= Index; });
  };
  ChainStarts.clear();
  Chains.resize(size());
  for (uint32_t Index = 0; Index < size(); ++Index) {
    if (!ContinuesChain(Index))
      ChainStarts.push_back(Index);
    Chains[Index] = ChainStarts.size() - 1;
  }
  ChainStarts.push_back(size());

  PastLoops.resize(numChains());
  uint32_t Lowest = NoIndex;
  for (uint32_t Index = size(); Index--;) {
    for (uint32_t Next : Blocks[Index].Successors)
      Lowest = std::min(Lowest, Next);
    if (Lowest >= Index && ChainStarts[Chains[Index]] == Index)
      PastLoops.set(Chains[Index]);
  }
}

FlowGraph FlowGraph::with(ArrayRef<Code::Insertion> Insertions) const {
  if (empty() || Insertions.empty())
    return *this;
  // How many insertions precede each step, as far as there are any.
  std::vector<uint32_t> Earlier;
  Earlier.reserve(Insertions.back().Index + 1);
  for (auto [Count, New] : enumerate(Insertions))
    Earlier.resize(New.Index + 1, Count);
  // Where a block that begins or ends at Index now does.
  auto Moved = [&](uint32_t Index) {
    return Index +
           (Index < Earlier.size() ? Earlier[Index] : Insertions.size());
  };
  FlowGraph Edited = *this;
  for (Block &B : Edited.Blocks) {
    B.First = Moved(B.First);
    B.End = Moved(B.End);
  }
  return Edited;
}

std::optional<Point>
FlowGraph::findEarlier(Point From, function_ref<bool(uint32_t)> Matches) const {
  SmallVector<Point> Queue = {From};
  SmallDenseSet<uint32_t> Seen;
  unsigned Budget = MaxSearchedSteps;
  for (size_t Front = 0; Front < Queue.size(); ++Front) {
    Point At = Queue[Front];
    while (At.Index-- > Blocks[At.Block].First) {
      if (Matches(At.Index))
        return At;
      if (!--Budget)
        return std::nullopt;
    }
    for (uint32_t Before : predecessors(At.Block))
      if (Queue.size() < MaxSearchedSteps && Seen.insert(Before).second)
        Queue.push_back({Before, Blocks[Before].End});
  }
  return std::nullopt;
}

} // namespace dotasm::analysis
