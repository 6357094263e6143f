// A search may ask for a cure on the strength of a state that a later cure
// rules out. A cure is surely needed if its own instruction goes wrong without
// it, and one walk shows that for all of them. The few others are tried
// without.

#include "Analysis/Conditions.h"
#include "Insert/Passes.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::insert {

using check::Violation;

/// So that the time stays in proportion, long code is not pruned. Only small
/// code has its conditions followed and its cures tried one by one, until the
/// trials have walked TrialSteps. A cure that is left is merely safe.
static constexpr size_t MaxSteps = 4000, MaxSmallSteps = 600, TrialSteps = 8000;

namespace {

class Pruner {
public:
  Pruner(CurePlan &Plan, ArrayRef<check::Finder> Rules);

  void run();

private:
  using Changes = std::vector<std::pair<Place, PlacedCure>>;

  /// A search of the plan as it stands, which lasts until the next.
  check::Search newSearch();
  Cures findPrevented();
  size_t countViolations();
  bool attempt(const Changes &Weaker);

  CurePlan &Plan;
  ArrayRef<check::Finder> Rules;
  FlowGraph Feasible, Narrowed;
  size_t Uncured = 0;
};

} // namespace

Pruner::Pruner(CurePlan &Plan, ArrayRef<check::Finder> Rules)
    : Plan(Plan), Rules(Rules) {
  const Program &P = Plan.original();
  if (!P.Around.IsCompiled && P.Steps.size() <= MaxSmallSteps)
    Feasible = withoutContradictions(P.Steps, P.graph());
}

check::Search Pruner::newSearch() {
  const Program &P = Plan.edited();
  Narrowed = Feasible.with(Plan.insertions());
  return {Plan.searchOptions(), P, Feasible.empty() ? P.graph() : Narrowed};
}

Cures Pruner::findPrevented() {
  check::Search Task = newSearch();
  Task.Probes = true;
  for (check::Finder Find : Rules)
    Find(Task);
  Cures Prevented;
  for (const Violation &V : Task.Prevented)
    Plan.place(V, Prevented);
  return Prevented;
}

/// A cure for one rule may serve another too, so this asks them all.
size_t Pruner::countViolations() {
  check::Search Task = newSearch();
  for (check::Finder Find : check::WaitFinders)
    Find(Task);
  for (check::Finder Find : check::HazardFinders)
    Find(Task);
  return Task.Found.size();
}

bool Pruner::attempt(const Changes &Weaker) {
  Changes Before;
  for (const auto &[At, New] : Weaker) {
    Before.emplace_back(At, Plan.cures().at(At));
    Plan.set(At, New);
  }
  if (countViolations() <= Uncured)
    return true;
  for (const auto &[At, Old] : Before)
    Plan.set(At, Old);
  return false;
}

/// For each part in which Now goes beyond Needed, Now with that part as Needed
/// has it.
static SmallVector<Cure, 2> partsOf(const Cure &Now, const Cure &Needed) {
  SmallVector<Cure, 2> Parts;
  auto Try = [&](auto Member) {
    if (Now.*Member != Needed.*Member)
      Parts.emplace_back(Now).*Member = Needed.*Member;
  };
  for (unsigned Q = 0; Q < NumQueues; ++Q)
    if (Now.Left[Q] != Needed.Left[Q])
      Parts.emplace_back(Now).Left[Q] = Needed.Left[Q];
  Try(&Cure::DrainsStores);
  Try(&Cure::Drained);
  Try(&Cure::WaitStates);
  Try(&Cure::HasScalarNop);
  Try(&Cure::HasVectorNop);
  Try(&Cure::Touched);
  Try(&Cure::VectorNops);
  Try(&Cure::Counted);
  return Parts;
}

void Pruner::run() {
  Cures Prevented = findPrevented();
  // The latter are mostly needed, though the walk cannot show it.
  Changes Doubtful, Unproved;
  for (const auto &[At, What] : Plan.cures()) {
    PlacedCure Needed = What;
    auto Found = Prevented.find(At);
    Needed.Remedy &= Found == Prevented.end() ? Cure() : Found->second.Remedy;
    if (Needed.Remedy != What.Remedy)
      (What.IsHoisted ? Unproved : Doubtful).emplace_back(At, Needed);
    // The wait may end the hazard as well, on the paths that are left.
    else if (Cure Wait = {.Left = What.Remedy.Left,
                          .Counted = What.Remedy.Counted};
             !Feasible.empty() && !Wait.empty() && Wait != What.Remedy)
      Unproved.push_back({At, {Wait}});
  }
  size_t Steps = Plan.original().Steps.size(),
         Trials = Steps <= MaxSmallSteps ? TrialSteps / Steps : 0;
  if (Doubtful.empty() && (Unproved.empty() || !Trials))
    return;

  // Where nothing is to be inserted, violations remain.
  Uncured = countViolations();
  if (!Doubtful.empty() && attempt(Doubtful))
    Doubtful.clear();
  append_range(Doubtful, Unproved);
  for (const auto &[At, Needed] : Doubtful)
    for (const Cure &Part :
         partsOf(Plan.cures().at(At).Remedy, Needed.Remedy)) {
      PlacedCure Weaker = Plan.cures().at(At);
      if (!Trials--)
        return;
      Weaker.Remedy &= Part;
      attempt({{At, Weaker}});
    }
}

void prune(CurePlan &Plan, ArrayRef<check::Finder> Rules) {
  if (!Plan.cures().empty() && Plan.original().Steps.size() <= MaxSteps)
    Pruner(Plan, Rules).run();
}

} // namespace dotasm::insert
