#include "Insert/Insert.h"

#include "Insert/Passes.h"

#include "dotasm/Support/Sorting.h"

#include "llvm/ADT/DenseSet.h"

#include <deque>

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::insert {

check::Search search(CurePlan &Plan, check::Finder Find,
                     const check::SearchOptions &Opts) {
  const Program &P = Plan.edited();
  check::Search Task = {Opts, P, P.graph()};
  // Code without its waits has a violation in every few instructions.
  if (Find == check::findMissingWaits)
    Task.Found.reserve(P.Steps.size() / 8);
  Find(Task);
  return Task;
}

/// The calling convention leaves it to a function to wait for its caller's
/// loads.
static void waitAtEntry(CurePlan &Plan) {
  const Program &P = Plan.original();
  uint32_t First = P.graph()[P.graph().entry()].First;
  if (P.IsKernel || P.Steps[First].waitsForCounters() ||
      !Plan.regions().at(P.Steps.addressOf(P.Steps[First])).Waits)
    return;
  auto Old = Plan.cures().find({First});
  PlacedCure All = {.Remedy = {.Left = {}},
                    .WhyWait = "the caller is not known"};
  if (Old != Plan.cures().end())
    All.add(Old->second);
  Plan.set({First}, All);
}

static void placeCures(CurePlan &Plan) {
  SmallVector<check::Finder> Asked;
  auto Note = [&](check::Finder Rule, bool HasAsked) {
    if (HasAsked && !is_contained(Asked, Rule))
      Asked.push_back(Rule);
  };
  bool WantsHazards = Plan.regions().wantAnywhere(&Wanted::Hazards);
  check::SearchOptions Opts = Plan.searchOptions();
  // The cures that are VALU instructions go first, as they end other hazards
  // and may need a wait themselves.
  if (WantsHazards) {
    Opts.Hazards =
        featuresOf({Feature::CmpxToPermlaneHazard, Feature::WmmaOverlapHazard});
    Plan.add(search(Plan, check::findVectorHazards, Opts).Found);
    Note(check::findVectorHazards, !Plan.cures().empty());
  }
  if (Plan.regions().wantAnywhere(&Wanted::Waits)) {
    placeWaits(Plan);
    Note(check::findMissingWaits, true);
  }
  auto AskAll = [&](ArrayRef<check::Finder> Rules) {
    std::vector<check::Violation> All;
    for (check::Finder Find : Rules) {
      std::vector<check::Violation> Found =
          search(Plan, Find, Plan.searchOptions()).Found;
      Note(Find, !Found.empty());
      std::ranges::move(Found, std::back_inserter(All));
    }
    Plan.add(All);
  };
  // Each repair of a cure that left its clause may need one in turn.
  constexpr unsigned MaxRepairs = 3;
  auto Settle = [&](ArrayRef<check::Finder> Rules) {
    for (unsigned Round = 1; Plan.takeOvertaking(); ++Round) {
      if (Round == MaxRepairs)
        Plan.stopLeavingClauses();
      AskAll(Rules);
    }
  };
  Settle(check::findMissingWaits);
  if (Plan.regions().wantAnywhere(&Wanted::Waits) &&
      check::hasOtherCounters(Plan.original()))
    for (check::Finder Find : drop_begin(check::WaitFinders))
      AskAll(Find);
  if (WantsHazards) {
    AskAll(check::HazardFinders);
    Settle(check::HazardFinders);
  }
  prune(Plan, Asked);
  waitAtEntry(Plan);
}

namespace {

/// Gathers the plans of all kernels and functions, which may share code.
class Planner {
public:
  Planner(const Target &Cpu, ArrayRef<Section> Sections, Regions Where,
          uint64_t Allowance)
      : Cpu(Cpu), Sections(Sections), Where(Where), Work(Allowance) {}

  std::vector<Insertion> run(ArrayRef<Entry> Entries, bool IsCompiled);

private:
  struct Site {
    uint64_t Address;
    bool IsAfter, Wave64;
    PlacedCure What;
    uint16_t Hint = 0;
  };

  void planFrom(const Entry &Root);
  void append(const Site &At, std::vector<Insertion> &Out);

  Target Cpu;
  ArrayRef<Section> Sections;
  Regions Where;
  Effort Work;
  Layout Around;
  DenseSet<uint64_t> Reached;
  bool HasUnknownCall = false;
  std::deque<Site> Sites;
  Encoder Encoded{Cpu};
};

} // namespace

void Planner::planFrom(const Entry &Root) {
  const Section *Home = partition_point(Sections, [&](const Section &S) {
    return S.Address + S.Bytes.size() <= Root.Address;
  });
  if (Home == Sections.end() || Home->Address > Root.Address)
    return;
  Cpu.Wave64 = Root.Wave64;
  Program P(Around, {*Home, Root.Address, Cpu, Root.IsKernel, Root.Size}, Work);
  if (P.graph().empty())
    return;
  Reached.insert_range(P.callees());
  HasUnknownCall |= any_of(P.graph().blocks(), [&](const Block &B) {
    return B.Leaves == Exit::Hidden && P.Steps[B.End - 1].Runs != Unit::Unknown;
  });

  CurePlan Plan(P, Where, Encoded);
  placeCures(Plan);
  auto AddressOf = [&](uint32_t Index) {
    return P.Steps.addressOf(P.Steps[Index]);
  };
  for (const auto &[At, What] : Plan.cures())
    Sites.push_back({AddressOf(At.Index), At.IsAfter, Root.Wave64, What});
  if (Cpu.has(Feature::DelayHints) && Where.wantAnywhere(&Wanted::Delays))
    for (Delay D : placeDelays(Plan))
      Sites.push_back({AddressOf(D.Index), false, Root.Wave64, {}, D.Operand});
}

void Planner::append(const Site &At, std::vector<Insertion> &Out) {
  Cpu.Wave64 = At.Wave64;
  const PlacedCure &What = At.What;
  for (const Instruction &I : Encoded.encode(What.Remedy))
    Out.push_back({At.Address, At.IsAfter, I,
                   waitsForCounters(I) && I.operation() != Operation::WaitStores
                       ? What.WhyWait
                       : What.WhyHazard});
  if (At.Hint)
    Out.push_back({At.Address, false, delayInstruction(Cpu, At.Hint),
                   "a result is not ready"});
}

std::vector<Insertion> Planner::run(ArrayRef<Entry> Entries, bool IsCompiled) {
  Around.IsCompiled = IsCompiled;
  for (const Entry &E : Entries) {
    if (E.IsKernel)
      Around.Fences.push_back(E.Address);
    if (E.Size) {
      Around.Functions.push_back(E.Address);
      Around.Fences.push_back(E.Address + E.Size);
    }
  }
  sort(Around.Fences);
  sort(Around.Functions);

  for (const Entry &E : Entries)
    if (E.IsKernel)
      planFrom(E);
  // A call that was not followed may lead to any function.
  for (const Entry &E : Entries)
    if (!E.IsKernel && (HasUnknownCall || !Reached.contains(E.Address)))
      planFrom(E);

  auto PlaceOf = [](const Site &S) { return std::pair(S.Address, S.IsAfter); };
  // The cures of one kernel are in order already, and so are its delays.
  auto Rest = std::ranges::is_sorted_until(Sites, {}, PlaceOf);
  sortBy(std::ranges::subrange(Rest, Sites.end()), PlaceOf);
  std::ranges::inplace_merge(Sites, Rest, {}, PlaceOf);
  std::vector<Insertion> Out;
  Out.reserve(Sites.size());
  for (auto Next = Sites.begin(); Next != Sites.end();) {
    Site All = *Next;
    for (++Next; Next != Sites.end() && PlaceOf(*Next) == PlaceOf(All);
         ++Next) {
      All.What.add(Next->What);
      All.Hint = All.Hint ? All.Hint : Next->Hint;
    }
    append(All, Out);
  }
  return Out;
}

std::vector<Insertion> plan(const Target &Target, ArrayRef<Section> Sections,
                            ArrayRef<Entry> Entries, ArrayRef<Region> Regions,
                            bool IsCompiled, uint64_t Allowance) {
  return Planner(Target, Sections, {Regions}, Allowance)
      .run(Entries, IsCompiled);
}

} // namespace dotasm::insert
