// Basic blocks and the edges between them.

#ifndef DOTASM_LIB_ANALYSIS_FLOWGRAPH_H
#define DOTASM_LIB_ANALYSIS_FLOWGRAPH_H

#include "Analysis/Code.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace dotasm::analysis {

inline constexpr uint32_t NoIndex = UINT32_MAX;

/// What happens between a block's last instruction and its successors.
enum class Exit : uint8_t {
  Plain,
  Call,
  TailCall,
  Return,
  Hidden, ///< Code that cannot be seen runs, and may do anything.
};

struct Block {
  uint32_t First, End; ///< Indices into Code. No block is empty.
  llvm::SmallVector<uint32_t, 2> Successors;
  Exit Leaves = Exit::Plain;
};

/// An instruction, and which of the blocks that share it is meant.
struct Point {
  uint32_t Block, Index;
};

/// The blocks are in the order of their addresses, which keeps loops together.
class FlowGraph {
public:
  FlowGraph() = default;
  FlowGraph(std::vector<Block> Blocks, uint32_t Entry);

  bool empty() const { return Blocks.empty(); }
  uint32_t size() const { return Blocks.size(); }
  uint32_t entry() const { return Entry; }
  const Block &operator[](uint32_t Index) const { return Blocks[Index]; }
  const std::vector<Block> &blocks() const { return Blocks; }
  std::span<const uint32_t> predecessors(uint32_t Index) const {
    return {Sources.data() + FirstSource[Index],
            FirstSource[Index + 1] - FirstSource[Index]};
  }

  /// A chain is a run of blocks of which each but the first can only be
  /// entered from the one before, so that dataflow keeps one state for all.
  uint32_t numChains() const { return ChainStarts.size() - 1; }
  uint32_t chainOf(uint32_t Index) const { return Chains[Index]; }
  uint32_t chainStart(uint32_t Chain) const { return ChainStarts[Chain]; }
  /// Whether no path leads from this chain, or a later one, to an earlier one.
  bool isPastLoops(uint32_t Chain) const { return PastLoops[Chain]; }

  /// The same graph over Code::with(Insertions).
  FlowGraph with(llvm::ArrayRef<Code::Insertion> Insertions) const;

  /// The nearest instruction that can run before From and that Matches, if
  /// there is one within a few thousand. It is for reporting.
  std::optional<Point>
  findEarlier(Point From, llvm::function_ref<bool(uint32_t)> Matches) const;

private:
  void linkPredecessors();
  void formChains();

  std::vector<Block> Blocks;
  uint32_t Entry = 0;
  std::vector<uint32_t> FirstSource, Sources, Chains, ChainStarts = {0};
  llvm::BitVector PastLoops;
};

} // namespace dotasm::analysis

#endif // DOTASM_LIB_ANALYSIS_FLOWGRAPH_H
