#include "Analysis/LoopForest.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <numeric>

using namespace llvm;

namespace dotasm::analysis {
namespace {

struct DepthFirstTree {
  explicit DepthFirstTree(const FlowGraph &Graph);

  bool isBelow(uint32_t Block, uint32_t Ancestor) const {
    return Enters[Block] >= Enters[Ancestor] &&
           Enters[Block] < Leaves[Ancestor];
  }

  std::vector<uint32_t> Preorder;
  /// For each block, the size of Preorder before it and after its subtree.
  std::vector<uint32_t> Enters, Leaves;
};

} // namespace

DepthFirstTree::DepthFirstTree(const FlowGraph &Graph)
    : Enters(Graph.size(), NoIndex), Leaves(Graph.size()) {
  std::vector<uint32_t> Stack;
  auto Enter = [&](uint32_t Block) {
    Enters[Block] = Preorder.size();
    Preorder.push_back(Block);
    Stack.push_back(Block);
  };
  Enter(Graph.entry());
  while (!Stack.empty()) {
    std::span<const uint32_t> Next = Graph[Stack.back()].Successors;
    auto New = find_if(Next, [&](uint32_t B) { return Enters[B] == NoIndex; });
    if (New != Next.end()) {
      Enter(*New);
    } else {
      Leaves[Stack.back()] = Preorder.size();
      Stack.pop_back();
    }
  }
}

/// For each block, the header of the innermost loop that holds it, other than
/// its own. Inner loops are found first and then stand as their header, so each
/// block is walked once.
static std::vector<uint32_t> findEnclosingHeaders(const FlowGraph &Graph,
                                                  std::vector<bool> &IsHeader) {
  DepthFirstTree Tree(Graph);
  std::vector<uint32_t> Enclosing(Graph.size(), NoIndex),
      StandsAs(Graph.size());
  std::iota(StandsAs.begin(), StandsAs.end(), 0);
  auto Outermost = [&](uint32_t Block) {
    while (StandsAs[Block] != Block)
      Block = StandsAs[Block] = StandsAs[StandsAs[Block]];
    return Block;
  };

  for (uint32_t Header : reverse(Tree.Preorder)) {
    SmallVector<uint32_t> Members = {Header};
    while (!Members.empty())
      for (uint32_t Before : Graph.predecessors(Members.pop_back_val())) {
        if (!Tree.isBelow(Before, Header))
          continue;
        IsHeader[Header] = true;
        if (uint32_t Member = Outermost(Before); Member != Header) {
          Enclosing[Member] = StandsAs[Member] = Header;
          Members.push_back(Member);
        }
      }
  }
  return Enclosing;
}

LoopForest::LoopForest(const FlowGraph &Graph)
    : InnermostLoop(Graph.size(), NoIndex) {
  if (Graph.empty())
    return;
  std::vector<bool> IsHeader(Graph.size());
  std::vector<uint32_t> Enclosing = findEnclosingHeaders(Graph, IsHeader);

  // The headers within each loop are linked from the last address to the first,
  // as a stack turns that around.
  std::vector<uint32_t> LastInner(Graph.size(), NoIndex),
      Previous(Graph.size());
  std::vector<Loop> Stack;
  for (uint32_t Block = 0; Block < Graph.size(); ++Block) {
    if (IsHeader[Block] && Enclosing[Block] == NoIndex)
      Stack.push_back({Block, NoIndex, 1});
    else if (IsHeader[Block])
      Previous[Block] = std::exchange(LastInner[Enclosing[Block]], Block);
  }
  std::ranges::reverse(Stack);
  while (!Stack.empty()) {
    Loop Outer = Stack.back();
    Stack.pop_back();
    uint32_t Index = InnermostLoop[Outer.Header] = Loops.size();
    Loops.push_back(Outer);
    for (uint32_t Header = LastInner[Outer.Header]; Header != NoIndex;
         Header = Previous[Header])
      Stack.push_back({Header, Index, Outer.Depth + 1});
  }
  for (uint32_t Block = 0; Block < Graph.size(); ++Block)
    if (!IsHeader[Block] && Enclosing[Block] != NoIndex)
      InnermostLoop[Block] = InnermostLoop[Enclosing[Block]];
}

} // namespace dotasm::analysis
