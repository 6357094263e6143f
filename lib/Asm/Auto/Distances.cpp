#include "Auto/Distances.h"

#include "MC/Edits.h"

using namespace llvm;

namespace dotasm::assembler {

using isa::Role;

std::optional<Distances::Point> Distances::pointAt(uint64_t Address,
                                                   bool IsLanding,
                                                   const Sketch &Layout,
                                                   const Gaps &Open) const {
  std::optional<Position> At = Layout.positionAt(Address);
  if (!At)
    return std::nullopt;
  return Point{*At, Open.itemAt(Address), IsLanding};
}

uint64_t Distances::addressOf(const Point &P, const Sketch &Layout) const {
  if (!P.Item)
    return Layout.addressOf(P.Fixed);
  return Layout.addressOf(Code.positionOf(*P.Item)) -
         (P.IsLanding ? Code[*P.Item].Lead : 0);
}

void Distances::addStated(Point From, uint64_t To, Place Where,
                          const Sketch &Layout, const Gaps &Open) {
  if (std::optional<Point> End = pointAt(To, /*IsLanding=*/true, Layout, Open))
    Fixed.push_back({From, *End, int64_t(To - addressOf(From, Layout)), Where});
}

void Distances::measure(const Sketch &Layout, const Gaps &Open) {
  auto AddBranch = [&](Position At, int16_t Words, Place Where) {
    uint64_t Address = Layout.addressOf(At);
    if (std::optional<Point> From = pointAt(Address, false, Layout, Open))
      addStated(*From, Address + 4 + 4 * int64_t(Words), Where, Layout, Open);
  };
  for (const Branch &B : Branches)
    if (Layout.contains(B.From))
      AddBranch(B.From, B.Words, B.Where);

  // A number that was defined later, or a label plus a number.
  Layout.forEachReference([&](const Sketch::Reference &R) {
    std::optional<Sketch::Value> To =
        R.IsBranch ? Layout.evaluate(*R.Written) : std::nullopt;
    if (To && To->Base)
      Longest = std::max<uint64_t>(
          Longest, std::abs(int64_t(To->Number - Layout.addressOf(R.At))));
    if (To && !To->Base && !To->HasLabels)
      AddBranch(R.At, To->Number, Object.placeOf(*R.Written));
    else if (To && To->Base && To->Addend)
      if (std::optional<Position> Label = Layout.positionOf(*To->Base))
        addStated({*Label}, To->Number, Object.placeOf(*R.Written), Layout,
                  Open);
  });

  for (auto [GetPc, Where] : GetPcs)
    measureFrom(GetPc, Where, Layout, Open);
}

int64_t Distances::distanceOf(const Literal &L, const Sketch &Layout) const {
  uint32_t Last = L.EndOf->Last;
  return Layout.addressOf(Code.positionOf(Last)) +
         4 * Code[Last].Description->NumWords -
         (Layout.addressOf(Code.positionOf(L.GetPc)) + 4);
}

/// Follows the two halves of the address to the first addition to each.
void Distances::measureFrom(uint32_t GetPc, Place Where, const Sketch &Layout,
                            const Gaps &Open) {
  constexpr uint32_t MostItemsBetween = 256;
  isa::Reg Low = Code.instruction(GetPc).operand(Role::Dst).Regs.First;
  bool IsAdded[2] = {};
  size_t FirstLiteral = Literals.size();
  uint32_t End = std::min(GetPc + MostItemsBetween, Code.size());
  for (uint32_t Index = GetPc + 1; Index < End && !(IsAdded[0] && IsAdded[1]);
       ++Index) {
    if (!Code[Index].Description)
      continue;
    isa::Instruction I = Code.instruction(Index);
    isa::Operand Base = I.operand(Role::Src0), Added = I.operand(Role::Src1);
    if (!Base.isRegister())
      std::swap(Base, Added);
    unsigned Half = Base.Regs.First - Low;
    if (I.operation() == isa::Operation::GetPc &&
        I.operand(Role::Dst).Regs.First == Low)
      break;
    if (!Base.isRegister() || Half > 1 || !Added || Added.isRegister() ||
        std::exchange(IsAdded[Half], true))
      continue;
    IsAdded[1] |= Base.Regs.Count == 2;

    const OpenCode::Room &R = Code.roomOf(Index);
    uint64_t Pc = Layout.addressOf(Code.positionOf(GetPc)) + 4;
    std::optional<Sketch::Value> To = Sketch::Value{int32_t(Added.Value)};
    if (Index == R.Last)
      To = Layout.evaluate(*R.Fixup);
    if (To && To->Base && isRelative(To->Kind)) {
      Literal L = {&R, GetPc, To->Addend, 0};
      L.Excess = L.Addend - distanceOf(L, Layout);
      // Only its start is meant of a function, or of an entry in the GOT.
      constexpr int64_t FewInstructions = 16;
      if (std::abs(L.Excess) <= FewInstructions &&
          (Sketch::isFunction(*To->Base) ||
           is_contained({Specifier::GotPcRel, Specifier::GotPcRel32Lo,
                         Specifier::GotPcRel32Hi},
                        To->Kind)))
        L.Excess = 0;
      Literals.push_back(L);
    } else if (To && !Half && !To->Base && !To->HasLabels &&
               I.operation() == isa::Operation::Add) {
      addStated({{}, GetPc}, Pc + To->Number, Where, Layout, Open);
    }
  }
  // Halves that disagree were written for code that has its cures already.
  if (Literals.size() == FirstLiteral + 2 &&
      Literals[FirstLiteral].Excess < Literals.back().Excess)
    Literals.resize(FirstLiteral);
}

void Distances::correctLiterals(const Sketch &Layout) {
  for (Literal &L : Literals) {
    int64_t Needed = distanceOf(L, Layout) + L.Excess - L.Addend;
    if (std::exchange(L.Correction, Needed) != Needed)
      replaceFixup(L.EndOf->Next, plus(*L.EndOf->Fixup, Needed, Object));
  }
}

void Distances::forEachCorrection(
    function_ref<void(const OpenCode::Room &, int64_t)> Visit) const {
  for (const Literal &L : Literals)
    if (L.Correction)
      Visit(*L.EndOf, L.Correction);
}

void Distances::check(const Sketch &Layout, Reporter &Report) const {
  for (const Stated &S : Fixed)
    if (int64_t(addressOf(S.To, Layout) - addressOf(S.From, Layout)) != S.Bytes)
      Report.error(S.Where,
                   "this gives a distance in the code as a number, but "
                   "'.auto' inserts instructions on the way; put a "
                   "label where it leads, and name that");
}

} // namespace dotasm::assembler
