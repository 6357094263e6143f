// The hazards between VALU instructions over VGPRs and EXEC. One walk follows
// them all, and each has its own part of the state.

#include "Check/Searcher.h"
#include "Hazards/Kinds.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::check {

/// The trans-use hazard lasts while no more than these lie between result and
/// use.
static constexpr uint8_t MaxValusAfterTrans = 5, MaxTransAfterTrans = 1;
/// The partial-forwarding hazard does, with these between the two writes and
/// between the second and the use.
static constexpr uint8_t MaxValusBetweenWrites = 2, MaxValusBeforeUse = 4;
static constexpr uint8_t ExecWriteReach =
    MaxValusBetweenWrites + 1 + MaxValusBeforeUse + 1;
static constexpr unsigned MaxSearchedSteps = 256;

namespace {

struct TransResult {
  RegRange Regs;
  uint32_t Index; ///< Of its step.
  Part Half;
  /// How many instructions of each kind have followed it.
  uint8_t Valus = 0, Trans = 0;

  bool operator==(const TransResult &) const = default;
  bool lastsAsLongAs(const TransResult &Other) const {
    return Regs == Other.Regs && Half == Other.Half && Valus <= Other.Valus &&
           Trans <= Other.Trans;
  }
};

struct VectorTriggers {
  bool FollowsCmpx = false;
  SmallVector<TransResult, 2> Recent;
  /// For how many more VALUs a scalar write of EXEC is worth a search.
  uint8_t ExecWriteLeft = 0;
  bool FollowsMatrix = false;
  RegisterSet MatrixResults;

  bool operator==(const VectorTriggers &) const = default;
  bool isEmpty() const {
    return !FollowsCmpx && Recent.empty() && !ExecWriteLeft && !FollowsMatrix;
  }
  bool merge(const VectorTriggers &Other) {
    bool Changed = (Other.FollowsCmpx && !FollowsCmpx) ||
                   Other.ExecWriteLeft > ExecWriteLeft;
    FollowsCmpx |= Other.FollowsCmpx;
    ExecWriteLeft = std::max(ExecWriteLeft, Other.ExecWriteLeft);
    if (Other.FollowsMatrix) {
      FollowsMatrix = true;
      Changed |= MatrixResults.unite(Other.MatrixResults);
    }
    for (const TransResult &R : Other.Recent)
      if (none_of(Recent, [&](const TransResult &Mine) {
            return Mine.lastsAsLongAs(R);
          })) {
        Recent.push_back(R);
        Changed = true;
      }
    return Changed;
  }
};

/// One path backwards from a use, in the search for partial forwarding.
struct ForwardingPath {
  Point At;
  uint8_t Valus = 0;   ///< Between At and the use.
  uint8_t Written = 0; ///< A bit for each source whose write has been passed.
  /// Valus at the latest write of a source, and the write of EXEC before it.
  std::optional<uint8_t> ValusAfterWrite;
  uint32_t ExecWrite = NoIndex;
};

class VectorHazards {
public:
  using State = VectorTriggers;

  explicit VectorHazards(Search &Task);

  bool canOccur() const {
    return HasPermlaneHazard || HasTransHazard || HasForwardingHazard ||
           HasMatrixHazard;
  }
  [[gnu::always_inline]] void step(VectorTriggers &Now, const Step &S,
                                   Visit &V) {
    if (!Now.isEmpty() || S.HasScalars ||
        (S.Runs == Unit::VectorAlu &&
         (S.Form->is(Trait::Transcendental) || S.isMatrixProduct())))
      examine(Now, S, V);
  }
  void leave(VectorTriggers &Now, Exit How) const {
    if (Task.endsHazards(How))
      Now = {};
  }

private:
  enum class Verdict : uint8_t { Open, Safe, Hazard };

  void examine(VectorTriggers &Now, const Step &S, Visit &V);
  void permlaneAfterCmpx(VectorTriggers &Now, const Step &S, Visit &V);
  void useAfterTranscendental(VectorTriggers &Now, const Step &S, Visit &V);
  void useAcrossExecWrite(VectorTriggers &Now, const Step &S, Visit &V);
  void matrixAfterMatrix(VectorTriggers &Now, const Step &S, Visit &V);

  uint32_t findSplittingExecWrite(ArrayRef<const Access *> Sources,
                                  Point Use) const;
  Verdict passBackwards(ForwardingPath &Path,
                        ArrayRef<const Access *> Sources) const;
  bool writesExec(const Step &S) const {
    return S.HasScalars && Steps.writes(S, Exec);
  }

  Search &Task;
  const Code &Steps;
  bool HasPermlaneHazard, HasTransHazard, HasForwardingHazard, HasMatrixHazard;
};

} // namespace

static constexpr Operation Permlanes[] = {Operation::PermuteInRows,
                                          Operation::PermuteAcrossRows,
                                          Operation::SwapWaveHalves};

VectorHazards::VectorHazards(Search &Task) : Task(Task), Steps(Task.P.Steps) {
  HasPermlaneHazard =
      Task.looksFor(Feature::CmpxToPermlaneHazard) &&
      any_of(Permlanes, [&](Operation Op) { return Steps.has(Op); });
  HasTransHazard = Task.looksFor(Feature::TransUseHazard) &&
                   Steps.has(Trait::Transcendental);
  HasForwardingHazard = Task.looksFor(Feature::PartialForwardingHazard);
  HasMatrixHazard = Task.looksFor(Feature::WmmaOverlapHazard) &&
                    (Steps.has(Operation::MatrixAccumulate) ||
                     Steps.has(Operation::SparseMatrixAccumulate));
}

void VectorHazards::permlaneAfterCmpx(VectorTriggers &Now, const Step &S,
                                      Visit &V) {
  // v_nop is dropped before it reaches the VALU.
  if (S.operation() == Operation::NoOperation)
    return;
  if (Now.FollowsCmpx && is_contained(Permlanes, S.operation()))
    Task.addHazard(Feature::CmpxToPermlaneHazard, V,
                   {.Touched = Steps.find(S, Role::Src0)->Regs.First});
  Now.FollowsCmpx = isCmpx(S);
}

void VectorHazards::useAfterTranscendental(VectorTriggers &Now, const Step &S,
                                           Visit &V) {
  bool IsTrans = S.Form->is(Trait::Transcendental);
  if (!Now.Recent.empty()) {
    for (const Access &A : Steps.accesses(S)) {
      const auto *Found = find_if(Now.Recent, [&](const TransResult &R) {
        return A.IsRead && A.overlaps(R.Regs, R.Half);
      });
      if (Found == Now.Recent.end())
        continue;
      Task.addHazard(Feature::TransUseHazard, V,
                     Cure::drain(AluCounter::VaVdst), &A, Found->Index);
      Now.Recent.clear();
    }
    for (TransResult &R : Now.Recent) {
      ++R.Valus;
      R.Trans += IsTrans;
    }
    erase_if(Now.Recent, [](const TransResult &R) {
      return R.Valus > MaxValusAfterTrans || R.Trans > MaxTransAfterTrans;
    });
  }
  if (const Access *Result = IsTrans ? Steps.find(S, Role::Dst) : nullptr)
    Now.Recent.push_back({Result->Regs, V.Index, Result->Half});
}

/// Takes in the instruction at Path.At.
VectorHazards::Verdict
VectorHazards::passBackwards(ForwardingPath &Path,
                             ArrayRef<const Access *> Sources) const {
  const Step &S = Steps[Path.At.Index];
  if (drainsVectorWrites(Steps, S))
    return Verdict::Safe;
  if (S.Runs == Unit::ScalarAlu && Path.ValusAfterWrite &&
      Path.ExecWrite == NoIndex && writesExec(S))
    Path.ExecWrite = Path.At.Index;
  if (S.Runs != Unit::VectorAlu)
    return Verdict::Open;

  uint8_t Before = Path.Written;
  for (const Access &A : Steps.accesses(S))
    for (auto [Index, Source] : enumerate(Sources))
      if (A.IsWritten && A.overlaps(Source->Regs, Source->Half))
        Path.Written |= 1 << Index;
  if (Path.Written != Before) {
    if (Path.ExecWrite != NoIndex)
      return Verdict::Hazard;
    if (!Path.ValusAfterWrite)
      Path.ValusAfterWrite = Path.Valus;
  }
  ++Path.Valus;
  unsigned Most = Path.ValusAfterWrite
                      ? *Path.ValusAfterWrite + 1 + MaxValusBetweenWrites
                      : MaxValusBeforeUse;
  return Path.Valus > Most ? Verdict::Safe : Verdict::Open;
}

/// The scalar write of EXEC that lies between the writes of two sources.
uint32_t VectorHazards::findSplittingExecWrite(ArrayRef<const Access *> Sources,
                                               Point Use) const {
  const FlowGraph &Graph = Task.Graph;
  SmallVector<ForwardingPath> Paths = {{Use}};
  for (unsigned Budget = MaxSearchedSteps; Budget && !Paths.empty(); --Budget) {
    ForwardingPath &Path = Paths.back();
    if (Path.At.Index == Graph[Path.At.Block].First) {
      Task.HasLookedAround = true;
      ForwardingPath Fork = Paths.pop_back_val();
      for (uint32_t Before : Graph.predecessors(Fork.At.Block))
        if ((Graph[Before].Leaves == Exit::Plain ||
             !Task.endsHazards(Graph[Before].Leaves)) &&
            Paths.size() < Budget) {
          Fork.At = {Before, Graph[Before].End};
          Paths.push_back(Fork);
        }
      continue;
    }
    --Path.At.Index;
    Verdict Result = passBackwards(Path, Sources);
    if (Result == Verdict::Hazard)
      return Path.ExecWrite;
    if (Result == Verdict::Safe)
      Paths.pop_back();
  }
  return NoIndex;
}

void VectorHazards::useAcrossExecWrite(VectorTriggers &Now, const Step &S,
                                       Visit &V) {
  --Now.ExecWriteLeft;
  SmallVector<const Access *, 6> Sources;
  for (const Access &A : Steps.accesses(S))
    if (A.IsRead && A.isVgpr() && none_of(Sources, [&](const Access *Other) {
          return Other->Regs == A.Regs && Other->Half == A.Half;
        }))
      Sources.push_back(&A);
  if (Sources.size() < 2)
    return;
  uint32_t ExecWrite = findSplittingExecWrite(Sources, V);
  if (ExecWrite == NoIndex)
    return;
  Task.addHazard(Feature::PartialForwardingHazard, V,
                 Cure::drain(AluCounter::VaVdst), nullptr, ExecWrite);
  Now.ExecWriteLeft = 0;
}

void VectorHazards::matrixAfterMatrix(VectorTriggers &Now, const Step &S,
                                      Visit &V) {
  if (Now.FollowsMatrix && S.isMatrixProduct()) {
    // C may be the last result; the index of a sparse product may not.
    bool HasIndex = S.operation() == Operation::SparseMatrixAccumulate;
    for (const Access &A : Steps.accesses(S)) {
      if (A.Plays == Role::Dst || (A.Plays == Role::Src2 && !HasIndex) ||
          !Now.MatrixResults.overlaps(A.Regs))
        continue;
      Task.addHazard(Feature::WmmaOverlapHazard, V, {.HasVectorNop = true}, &A);
      break;
    }
  }
  if (Now.FollowsMatrix)
    Now.MatrixResults.clear();
  Now.FollowsMatrix = S.isMatrixProduct();
  if (Now.FollowsMatrix)
    Now.MatrixResults.add(Steps.find(S, Role::Dst)->Regs);
}

void VectorHazards::examine(VectorTriggers &Now, const Step &S, Visit &V) {
  if (S.Runs != Unit::VectorAlu) {
    if (drainsVectorWrites(Steps, S)) {
      Now.Recent.clear();
      Now.ExecWriteLeft = 0;
    } else if (HasForwardingHazard && writesExec(S)) {
      Now.ExecWriteLeft = ExecWriteReach;
    }
    return;
  }
  if (HasPermlaneHazard)
    permlaneAfterCmpx(Now, S, V);
  if (Now.ExecWriteLeft)
    useAcrossExecWrite(Now, S, V);
  if (HasTransHazard)
    useAfterTranscendental(Now, S, V);
  if (HasMatrixHazard)
    matrixAfterMatrix(Now, S, V);
}

void findVectorHazards(Search &Task) {
  if (VectorHazards Rules(Task); Rules.canOccur())
    run(Task, Rules);
}

} // namespace dotasm::check
