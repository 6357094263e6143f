#include "Insert/CurePlan.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::insert {

using check::Violation;

void PlacedCure::add(const PlacedCure &Other) {
  Remedy |= Other.Remedy;
  IsHoisted |= Other.IsHoisted;
  if (WhyWait.empty())
    WhyWait = Other.WhyWait;
  if (WhyHazard.empty())
    WhyHazard = Other.WhyHazard;
}

CurePlan::CurePlan(const Program &Original, Regions Where, Encoder &Encoded)
    : Original(Original), Where(Where), Encoded(Encoded),
      BeginsBlock(Original.blockStarts()) {}

const Program &CurePlan::edited() {
  if (std::exchange(IsStale, false)) {
    Insertions.clear();
    Insertions.reserve(Placed.size());
    for (const auto &[At, What] : Placed)
      for (const Instruction &I : Encoded.encode(What.Remedy))
        Insertions.push_back({At.Index, At.IsAfter, I});
    Edited.emplace(Original, Insertions);
  }
  return Edited ? *Edited : Original;
}

uint32_t CurePlan::originalIndex(uint32_t Index) const {
  auto PlaceOf = [&](const Code::Insertion &New) {
    return New.Index + New.IsAfter + (&New - Insertions.data());
  };
  auto Next = partition_point(Insertions, [&](const Code::Insertion &New) {
    return PlaceOf(New) < Index;
  });
  return Next != Insertions.end() && PlaceOf(*Next) == Index
             ? Next->Index
             : Index - (Next - Insertions.begin());
}

check::SearchOptions CurePlan::searchOptions() const {
  return {
      .IsCautiousAt =
          [Where = Where](uint64_t Address) { return Where.at(Address).Waits; },
      .GuardsUnknownCode = true};
}

static StringRef reasonForWait(Violation::Kinds Kind) {
  switch (Kind) {
  case Violation::LdsWriteAtBarrier:
  case Violation::LdsReadAtBarrier:
    return "LDS is in use at the barrier";
  case Violation::LdsBeingLoaded:
    return "a load into LDS is in flight";
  case Violation::SourceInUse:
    return "a source may be read again";
  case Violation::BlockEnd:
    return "the loop uses an earlier load";
  case Violation::UnknownCode:
    return "other code follows";
  case Violation::AtFunctionEntry:
    return "the caller has loads in flight";
  default:
    return "a load is in flight";
  }
}

/// A clause holds one kind of instruction, so a cure goes before all of it,
/// unless it parts two of its members.
void CurePlan::leaveClause(const Violation &V, Place &At, Cure &Remedy) const {
  const Code &Steps = Original.Steps;
  Cure Earlier = Remedy;
  for (uint32_t Index = At.Index;
       !BeginsBlock[Index] &&
       At.Index - Index <= Original.target().limits().LongestClause;) {
    const Step &S = Steps[--Index];
    if (unsigned Length = Steps.clauseLength(S)) {
      if (At.Index - Index <= Length) {
        At.Index = Index;
        Remedy = Earlier;
      }
      return;
    }
    if (S.Runs != Steps[At.Index].Runs || Remedy.Counted != NoWaits ||
        (V.Kind == Violation::Hazardous && V.Cause != NoIndex &&
         originalIndex(V.Cause) == Index))
      return;
    for (Queue Q : AllQueues) {
      uint16_t &Left = Earlier.Left[unsigned(Q)];
      if (Left == NoWait || !joins(S.Events, Q))
        continue;
      if (isOrdered(Q) ? !Left--
                       : any_of(V.Loads, [&](const Violation::Awaited &Load) {
                           return originalIndex(Load.Index) == Index;
                         }))
        return;
    }
  }
}

std::optional<Place> CurePlan::place(const Violation &V, Cures &Into) const {
  const Code &Steps = Original.Steps;
  Place At = {originalIndex(V.At.Index)};
  bool IsWait = V.Remedy.Left != AnyLeft || V.Remedy.Counted != NoWaits;
  if (Wanted Here = Where.at(Steps.addressOf(Steps[At.Index]));
      !(IsWait ? Here.Waits : Here.Hazards))
    return std::nullopt;

  PlacedCure New = {.Remedy = V.Remedy,
                    .IsHoisted = V.Kind == Violation::BlockEnd};
  if (IsWait)
    New.WhyWait = reasonForWait(V.Kind);
  else
    New.WhyHazard = hazardOf(V.Hazard).Name;
  At.IsAfter =
      New.IsHoisted && Steps[At.Index].Form->Flows == Flow::FallsThrough;
  if (!At.IsAfter && LeavesClauses && Steps.has(Operation::StartClause))
    leaveClause(V, At, New.Remedy);
  // A hint is about the instruction right after it.
  if (!At.IsAfter && !BeginsBlock[At.Index] &&
      Steps[At.Index - 1].isDelayHint())
    --At.Index;
  Into.try_emplace(Into.end(), At)->second.add(New);
  return At;
}

void CurePlan::add(ArrayRef<Violation> Found) {
  for (const Violation &V : Found)
    if (std::optional<Place> At = place(V, Placed)) {
      IsStale = true;
      HasOvertaken |= At->Index + 1 < originalIndex(V.At.Index);
    }
}

void CurePlan::set(Place At, const PlacedCure &New) {
  if (New.Remedy.empty())
    Placed.erase(At);
  else
    Placed[At] = New;
  IsStale = true;
}

} // namespace dotasm::insert
