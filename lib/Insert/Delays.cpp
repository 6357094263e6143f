// An ALU instruction that needs a result which is not ready stalls its unit for
// all waves. An s_delay_alu before it holds back its own wave alone. The hints
// change only speed, so one walk in the order of the code is enough.

#include "Check/Hazards/Kinds.h"
#include "Insert/Passes.h"

#include "dotasm/ISA/Syntax.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::insert {

namespace {

/// What a hint can wait for.
enum Producer : uint8_t { Valu, Transcendental, Salu, NumProducers };

class DelayPlacer {
public:
  explicit DelayPlacer(CurePlan &Plan);

  std::vector<Delay> run();

private:
  struct Result {
    uint32_t Ready = 0;  ///< The cycle.
    uint32_t Number = 0; ///< Among the instructions of its producer.
    Producer By = Valu;
  };

  SmallVector<uint32_t, 3> dependenciesOf(const Step &S);
  void add(uint32_t Index, ArrayRef<uint32_t> Ids);
  void noteResults(const Step &S);
  void noteHint(const Step &S, uint32_t Index);

  CurePlan &Plan;
  const Code &Steps;
  /// The fields of the operand: two dependencies, and the distance between.
  Field First, Distance, Second;
  /// For each producer, the id of its latest result, and how many it has.
  std::array<std::pair<uint32_t, uint32_t>, NumProducers> Ids;
  uint32_t MaxDistance;
  /// The cycles for which a result is worth a hint.
  std::array<uint32_t, NumProducers> Latencies;

  std::array<Result, reg::End> Results;
  std::array<uint32_t, NumProducers> Issued = {};
  uint32_t Clock = 0;
  /// The step of the last hint, while that has room for another dependency.
  uint32_t Open = NoIndex;
  /// Steps before this one have a hint from the author, or are in a clause.
  uint32_t SpokenFor = 0;
  std::vector<Delay> Delays;
};

} // namespace

DelayPlacer::DelayPlacer(CurePlan &Plan)
    : Plan(Plan), Steps(Plan.edited().Steps) {
  const auto &Limits = Steps.target().limits();
  Latencies = {Limits.VectorLatency, Limits.FunctionLatency,
               Limits.ScalarLatency};
  SmallVector<Field, 3> Fields;
  for (const Subfield &S : subfields())
    if (S.belongsTo(Notation::DelayList, *Steps.target().Cpu))
      Fields.push_back(S.Bits);
  std::tie(First, Distance, Second) = std::tie(Fields[0], Fields[1], Fields[2]);
  for (auto [Range, Prefix] :
       zip_equal(Ids, std::array{"VALU_DEP_", "TRANS32_DEP_", "SALU_CYCLE_"})) {
    auto Named = make_filter_range(symbols(SymbolGroup::DelayKinds),
                                   [Prefix = Prefix](const Symbol &S) {
                                     return S.Name.starts_with(Prefix);
                                   });
    Range = {Named.begin()->Value, std::distance(Named.begin(), Named.end())};
  }
  MaxDistance = symbols(SymbolGroup::DelaySkips).back().Value;
}

/// Moves the clock on to when the sources of S are ready.
SmallVector<uint32_t, 3> DelayPlacer::dependenciesOf(const Step &S) {
  std::array<uint32_t, NumProducers> Nearest = {NoIndex, NoIndex, NoIndex},
                                     Ready = {};
  for (const Access &A : Steps.accesses(S)) {
    if (!A.IsRead || A.IsImplied)
      continue;
    for (const Result &R :
         ArrayRef(Results).slice(A.Regs.First, A.Regs.Count)) {
      // The scalar unit has a wait of its own for what the VALU writes.
      if (R.Ready <= Clock || (S.Runs == Unit::ScalarAlu && R.By != Salu))
        continue;
      uint32_t Back =
          R.By == Salu ? R.Ready - Clock - 1 : Issued[R.By] - R.Number;
      if (Back < Ids[R.By].second) {
        Nearest[R.By] = std::min(Nearest[R.By], Back);
        Ready[R.By] = std::max(Ready[R.By], R.Ready);
      }
    }
  }
  SmallVector<uint32_t, 3> Needed;
  for (Producer By : {Transcendental, Valu, Salu})
    if (Ready[By] > Clock && Needed.size() < 2) {
      Needed.push_back(Ids[By].first + Nearest[By]);
      Clock = Ready[By];
    }
  return Needed;
}

void DelayPlacer::add(uint32_t Index, ArrayRef<uint32_t> Needed) {
  uint32_t Operand = 0;
  if (Needed.size() == 1 && Open != NoIndex && Index - Open <= MaxDistance) {
    Operand = Delays.back().Operand;
    Distance.set(&Operand, Index - std::exchange(Open, NoIndex));
    Second.set(&Operand, Needed[0]);
    Delays.back().Operand = Operand;
    return;
  }
  First.set(&Operand, Needed[0]);
  Second.set(&Operand, Needed.size() > 1 ? Needed[1] : 0);
  Open = Needed.size() == 1 ? Index : NoIndex;
  Delays.push_back({Plan.originalIndex(Index), uint16_t(Operand)});
}

void DelayPlacer::noteResults(const Step &S) {
  Producer By = S.Runs == Unit::ScalarAlu           ? Salu
                : S.Form->is(Trait::Transcendental) ? Transcendental
                                                    : Valu;
  ++Issued[By];
  for (const Access &A : Steps.accesses(S))
    if (A.IsWritten)
      std::fill_n(&Results[A.Regs.First], A.Regs.Count,
                  Result{Clock + Latencies[By], Issued[By], By});
}

void DelayPlacer::noteHint(const Step &S, uint32_t Index) {
  uint32_t Operand = Steps.instruction(S).Words[0];
  SpokenFor = Index + 2 + (Second.get(&Operand) ? Distance.get(&Operand) : 0);
  Open = NoIndex;
}

std::vector<Delay> DelayPlacer::run() {
  std::vector<bool> BeginsBlock = Plan.edited().blockStarts();
  for (uint32_t Index = 0; Index < Steps.size(); ++Index, ++Clock) {
    const Step &S = Steps[Index];
    if (BeginsBlock[Index])
      Open = NoIndex;
    if (S.isDelayHint()) {
      noteHint(S, Index);
    } else if (unsigned Length = Steps.clauseLength(S)) {
      SpokenFor = Index + 1 + Length;
    } else if (check::drainsVectorWrites(Steps, S) ||
               (S.Form->Flows != Flow::FallsThrough &&
                S.Form->Flows != Flow::Branches)) {
      Clock += Latencies[Transcendental];
    } else if (S.isAlu() && S.NumAccesses) {
      SmallVector<uint32_t, 3> Needed = dependenciesOf(S);
      if (!Needed.empty() && Index >= SpokenFor && !S.IsInserted &&
          Plan.regions().at(Steps.addressOf(S)).Delays)
        add(Index, Needed);
      noteResults(S);
    }
  }
  return std::move(Delays);
}

std::vector<Delay> placeDelays(CurePlan &Plan) {
  return DelayPlacer(Plan).run();
}

} // namespace dotasm::insert
