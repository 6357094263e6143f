#include "Auto/FarBranches.h"

#include "MC/Edits.h"

#include "dotasm/ISA/Cure.h"

using namespace llvm;

namespace dotasm::assembler {

using Addition = OpenCode::Addition;

static constexpr StringLiteral HopReason = "a hop to a far label",
                               SkipReason = "a way round hops to far labels";

static bool isInReach(uint64_t From, uint64_t To) {
  return isInt<16>(int64_t(To - From) / 4 - 1);
}

static isa::Instruction jump(const isa::Target &Target, uint16_t Words) {
  const isa::Form &F = *find_if(isa::forms(), [&](const isa::Form &Each) {
    return Each.Flows == isa::Flow::Jumps && Each.Generation == Target.family();
  });
  return {&F, nullptr, {F.Base[0] | Words}, F.NumWords};
}

void FarBranches::findBranches(const Sketch &Layout) {
  for (const OpenCode::Room &R : Code.rooms()) {
    if (!R.Kinds.Branches || !R.Fixup ||
        !isa::Instruction{Code[R.Last].Description}.hasBranchTarget())
      continue;
    std::optional<Sketch::Value> To = Layout.evaluate(*R.Fixup);
    if (!To || !To->Base || To->Addend || To->Kind != Specifier::None)
      continue;
    if (std::optional<Position> Goal = Layout.positionOf(*To->Base);
        Goal && inSameSection(*Goal, R.Next))
      Legs.push_back({R.Next, *Goal, {}, &R});
  }
}

void FarBranches::findSites() {
  // Closer sites would only cost time.
  constexpr unsigned Spacing = 64;
  unsigned Bound = 0, SinceLast = Spacing;
  for (const OpenCode::Room &R : Code.rooms())
    for (uint32_t Index = R.First; Index <= R.Last; ++Index) {
      const isa::Form *F = Code[Index].Description;
      if (!F) {
        SinceLast += R.PrecedesData ? Spacing : 0;
        continue;
      }
      bool PrecedesData = Index + 1 == R.Last && R.PrecedesData;
      if (!Bound && R.Kinds.Branches &&
          (++SinceLast > Spacing || PrecedesData)) {
        Sites.emplace_back(0, Index);
        SinceLast = 0;
      }
      // These say something of the instructions or the address after them.
      Bound -= Bound != 0;
      if (F->Semantics == isa::Operation::StartClause)
        Bound = Code.instruction(Index).clauseLength();
      else if (F->Semantics == isa::Operation::GetPc ||
               (F->NumOperands &&
                F->operands()[0].Written == isa::Notation::DelayList))
        Bound = std::max(Bound, 1U);
    }
}

Position FarBranches::destinationOf(const Leg &L) const {
  return L.Via ? Islands.at(L.Via->first)[L.Via->second]->From : L.Goal;
}

/// A hop goes nearly as far as it can, which leaves room for later islands. It
/// takes an island that is there if that gets it half as far.
std::optional<FarBranches::Site> FarBranches::nextSite(uint64_t From,
                                                       bool IsForward) const {
  auto Farthest = [&](ArrayRef<Site> Among, int64_t Least,
                      int64_t Most) -> std::optional<Site> {
    const Site *Found =
        lower_bound(Among, Site(IsForward ? From + Most : From - Most, 0));
    if (Found == (IsForward ? Among.begin() : Among.end()))
      return std::nullopt;
    Found -= IsForward;
    int64_t Gain = IsForward ? Found->first - From : From - Found->first;
    return Gain > Least ? std::optional(*Found) : std::nullopt;
  };
  constexpr int64_t Usual = Reach - Reach / 8, Utmost = Reach - Reach / 256;
  constexpr size_t MostHops = 512;
  if (std::optional<Site> Shared = Farthest(Settled, Reach / 2, Usual);
      Shared && Islands.at(Shared->second).size() < MostHops)
    return Shared;
  std::optional<Site> New = Farthest(Sites, 4, Usual);
  return New ? New : Farthest(Sites, 4, Utmost);
}

void FarBranches::route(Leg &First, const Sketch &Layout) {
  uint64_t From = Layout.addressOf(First.From),
           Goal = Layout.addressOf(First.Goal);
  for (Leg *L = &First;;) {
    std::optional<Site> Next = nextSite(From, Goal > From);
    if (!Next) {
      First.Via.reset();
      return;
    }
    auto [Address, Gap] = *Next;
    Island &Here = Islands[Gap];
    if (Here.empty())
      Settled.insert(lower_bound(Settled, *Next), *Next);
    auto [Hop, IsNew] = Hops.try_emplace(
        {Gap, First.Goal.Fragment, First.Goal.Offset}, Here.size());
    L->Via = {Gap, Hop->second};
    if (!IsNew)
      return;
    L = Here.emplace_back(
        &Legs.emplace_back(Leg{Code.positionOf(Gap), First.Goal}));
    From = Address;
    if (isInReach(From, Goal))
      return;
  }
}

bool FarBranches::reaches(const Leg &L, const Sketch &Layout) const {
  return isInReach(Layout.addressOf(L.From),
                   Layout.addressOf(destinationOf(L)));
}

/// An island could push a label to the next boundary, and so out of all reach.
bool FarBranches::needsNoIslands(const Sketch &Longest) const {
  auto AllReach = [&](const Sketch &Layout) {
    return all_of(Legs, [&](const Leg &L) { return reaches(L, Layout); });
  };
  return AllReach(Longest) ||
         (Longest.variesOnlyByAlignment() &&
          AllReach(Sketch(Object, Sketch::Padding::Exact)));
}

bool FarBranches::reroute(const Sketch &Layout) {
  std::vector<Leg *> Short;
  for (Leg &L : Legs)
    if (!reaches(L, Layout))
      Short.push_back(&L);
  if (Short.empty())
    return false;
  if (Sites.empty())
    findSites();
  for (auto &[Address, Gap] : Sites)
    Address = Layout.addressOf(Code.positionOf(Gap));
  sort(Sites);
  Settled.clear();
  copy_if(Sites, std::back_inserter(Settled),
          [&](const Site &S) { return Islands.contains(S.second); });
  for (Leg *L : Short)
    route(*L, Layout);
  return true;
}

void FarBranches::addIslands(std::vector<Addition> &All) const {
  constexpr auto Rank = OpenCode::Rank::Island;
  constexpr size_t FaultyOffset = 0x3f;
  isa::Instruction Hop = jump(Target, 0);
  for (const auto &[Gap, Here] : Islands) {
    // The way round is one more branch that accesses may be on both sides of.
    if (Target.has(isa::Feature::LdsBranchVmemHazard))
      for (const isa::Instruction &I :
           isa::Cure{.DrainsStores = true}.instructions(Target))
        All.push_back({Gap, Rank, I, SkipReason});
    bool IsPadded = Here.size() == FaultyOffset;
    All.push_back(
        {Gap, Rank, jump(Target, Here.size() + IsPadded), SkipReason});
    All.insert(All.end(), Here.size(), {Gap, Rank, Hop, HopReason});
    if (IsPadded)
      All.push_back({Gap, Rank, Hop, SkipReason});
  }
}

void FarBranches::placeHops() {
  uint32_t Gap = UINT32_MAX, Next = 0;
  for (const Addition &A : Code.additions())
    if (A.Why.data() == HopReason.data()) {
      Next = std::exchange(Gap, A.Gap) == A.Gap ? Next + 1 : 0;
      Islands[Gap][Next]->From =
          OpenCode::positionIn(Code.roomOf(Gap), A.Offset);
    }
}

void FarBranches::settle(std::vector<Addition> Others) {
  for (const Leg &L : Legs)
    if (L.Written && L.Via)
      replaceFixup(L.From, *L.Written->Fixup);
  Legs.clear();
  Islands.clear();
  Hops.clear();

  // Islands lengthen the way of other branches, but soon stop doing so.
  constexpr unsigned MaxRounds = 8;
  Code.settle(std::move(Others));
  for (unsigned Round = 0;; ++Round) {
    Sketch Layout(Object, Sketch::Padding::Most);
    if (Layout.size() < Reach)
      return;
    if (!Round) {
      findBranches(Layout);
      if (needsNoIslands(Layout))
        return;
    }
    if (Round == MaxRounds || !reroute(Layout))
      return redirect(Layout);
    std::vector<Addition> All;
    copy_if(Code.additions(), std::back_inserter(All), [](const Addition &A) {
      return A.Order != OpenCode::Rank::Island;
    });
    addIslands(All);
    Code.settle(std::move(All));
    placeHops();
  }
}

void FarBranches::redirect(const Sketch &Layout) {
  auto Arrives = [&](const Leg *L) {
    for (; reaches(*L, Layout); L = Islands[L->Via->first][L->Via->second])
      if (!L->Via)
        return true;
    return false;
  };
  for (const Leg &L : Legs)
    if (L.Written && L.Via && Arrives(&L))
      replaceFixup(L.From, labelAt(destinationOf(L), L.Written->Fixup->getLoc(),
                                   Object));
}

void FarBranches::aimHops(function_ref<uint64_t(Position)> AddressOf) {
  for (Leg &L : Legs) {
    if (L.Written)
      continue;
    uint64_t From = AddressOf(L.From), To = AddressOf(destinationOf(L));
    L.Offset = isInReach(From, To) ? int64_t(To - From) / 4 - 1 : 0;
    setBranchOffset(L.From, L.Offset);
  }
}

std::optional<int16_t> FarBranches::offsetOf(const Addition &A) const {
  if (A.Why.data() != HopReason.data())
    return std::nullopt;
  const Island &Here = Islands.at(A.Gap);
  uint32_t Offset = OpenCode::positionIn(Code.roomOf(A.Gap), A.Offset).Offset;
  return Here[(Offset - Here.front()->From.Offset) / 4]->Offset;
}

} // namespace dotasm::assembler
