// The distances in the code that a source states as numbers, and that inserted
// instructions could falsify. Those that lead from an s_getpc to a symbol are
// corrected. The others must stay as they are.

#ifndef DOTASM_ASM_DISTANCES_H
#define DOTASM_ASM_DISTANCES_H

#include "Auto/Gaps.h"

namespace dotasm::assembler {

class Distances {
public:
  Distances(const OpenCode &Code, ObjectBuilder &Object)
      : Code(Code), Object(Object) {}

  /// The branch at From has that offset in its text. It need not be open code.
  void addBranch(Position From, int16_t Words, Place Where) {
    Branches.push_back({From, Words, Where});
  }
  /// The item is an s_getpc, which was written at Where.
  void addGetPc(uint32_t Index, Place Where) {
    GetPcs.emplace_back(Index, Where);
  }

  /// Finds what each distance leads to, while nothing is added to the code.
  void measure(const Sketch &Layout, const Gaps &Open);
  /// In bytes, of those to labels, when they were measured.
  uint64_t longestBranch() const { return Longest; }
  bool isEmpty() const { return Fixed.empty() && Literals.empty(); }
  bool hasLiterals() const { return !Literals.empty(); }
  /// Corrects the literals for the code as it is now.
  void correctLiterals(const Sketch &Layout);
  /// Calls Visit with the room that ends in each literal, and what was added.
  void forEachCorrection(
      llvm::function_ref<void(const OpenCode::Room &, int64_t)> Visit) const;
  /// Reports each distance that has changed and cannot be corrected.
  void check(const Sketch &Layout, Reporter &Report) const;

private:
  struct Branch {
    Position From;
    int16_t Words;
    Place Where;
  };
  /// A place in the code, which moves with what is added.
  struct Point {
    Position Fixed;
    std::optional<uint32_t> Item;
    /// Whether control arrives here, and so must run what leads the item.
    bool IsLanding = false;
  };
  struct Stated {
    Point From, To;
    int64_t Bytes;
    Place Where;
  };
  /// A literal that is added to the result of an s_getpc.
  struct Literal {
    const OpenCode::Room *EndOf;
    uint32_t GetPc;
    /// Its addend, and what that has beyond the distance from the s_getpc.
    int64_t Addend, Excess;
    int64_t Correction = 0;
  };

  void addStated(Point From, uint64_t To, Place Where, const Sketch &Layout,
                 const Gaps &Open);
  void measureFrom(uint32_t GetPc, Place Where, const Sketch &Layout,
                   const Gaps &Open);
  std::optional<Point> pointAt(uint64_t Address, bool IsLanding,
                               const Sketch &Layout, const Gaps &Open) const;
  uint64_t addressOf(const Point &P, const Sketch &Layout) const;
  int64_t distanceOf(const Literal &L, const Sketch &Layout) const;

  const OpenCode &Code;
  ObjectBuilder &Object;
  std::vector<Branch> Branches;
  std::vector<std::pair<uint32_t, Place>> GetPcs;
  std::vector<Stated> Fixed;
  std::vector<Literal> Literals;
  uint64_t Longest = 0;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_DISTANCES_H
