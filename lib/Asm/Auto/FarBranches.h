// Lets branches reach labels that are too far for their 16 bits.
//
// Such a branch hops over islands: groups of s_branch in the code between,
// which that code jumps over. Unlike s_setpc, this needs no register and keeps
// SCC.

#ifndef DOTASM_ASM_FARBRANCHES_H
#define DOTASM_ASM_FARBRANCHES_H

#include "Auto/OpenCode.h"

#include <deque>
#include <map>

namespace dotasm::assembler {

class FarBranches {
public:
  /// Of one branch, in bytes.
  static constexpr int64_t Reach = 4 << 15;

  FarBranches(OpenCode &Code, ObjectBuilder &Object, const isa::Target &Target)
      : Code(Code), Object(Object), Target(Target) {}

  /// Settles the code with Others, and with the islands that it then needs in
  /// place of any from before. A branch with no way is left to LLVM's error.
  void settle(std::vector<OpenCode::Addition> Others);
  /// Writes the offset of each hop, for a layout in which AddressOf holds.
  void aimHops(llvm::function_ref<uint64_t(Position)> AddressOf);
  /// The offset that aimHops() gave A, if that is a hop.
  std::optional<int16_t> offsetOf(const OpenCode::Addition &A) const;

private:
  /// A branch of the source, or one on an island.
  struct Leg {
    Position From, Goal;
    /// The island that it goes to first, by its gap, and the hop there.
    std::optional<std::pair<uint32_t, uint32_t>> Via;
    const OpenCode::Room *Written = nullptr;
    int16_t Offset = 0;
  };
  using Island = std::vector<Leg *>;
  /// An address, and the gap there.
  using Site = std::pair<uint64_t, uint32_t>;

  void findBranches(const Sketch &Layout);
  void findSites();
  bool reaches(const Leg &L, const Sketch &Layout) const;
  bool needsNoIslands(const Sketch &Longest) const;
  bool reroute(const Sketch &Layout);
  std::optional<Site> nextSite(uint64_t From, bool IsForward) const;
  void route(Leg &First, const Sketch &Layout);
  void addIslands(std::vector<OpenCode::Addition> &All) const;
  void placeHops();
  /// Points each branch of the source at its first hop, if they all reach.
  void redirect(const Sketch &Layout);
  Position destinationOf(const Leg &L) const;

  OpenCode &Code;
  ObjectBuilder &Object;
  const isa::Target &Target;
  std::deque<Leg> Legs;
  std::map<uint32_t, Island> Islands;
  /// Those that may take an island, and those that have one, in ascending
  /// order.
  std::vector<Site> Sites, Settled;
  /// The hop towards a goal on an island.
  std::map<std::tuple<uint32_t, const void *, uint32_t>, uint32_t> Hops;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_FARBRANCHES_H
