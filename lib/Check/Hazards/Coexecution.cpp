// Where other VALU instructions run beside a matrix product or a transcendental
// one, nothing keeps them from its registers. Only their number does.

#include "Check/Searcher.h"
#include "Hazards/Kinds.h"
#include "Hazards/RecentUses.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::check {

/// More than any instruction needs after it.
static constexpr unsigned Longest = 10;

/// How many VALU instructions must follow a product before one may disturb it;
/// 0 for the products that run on the VALU itself.
static unsigned gapAfter(const Code &Steps, const Step &S) {
  if (S.Form->operand(Role::Src0)->ValueType.Width == 32)
    return 0;
  bool IsSlow = S.Form->is(Trait::SlowProduct);
  if (S.Form->HasModifiers.has(Modifier::FormatOfA)) {
    // The two formats of 8 bits come first.
    Instruction I = Steps.instruction(S);
    IsSlow = I.modifier(Modifier::FormatOfA) < 2 ||
             I.modifier(Modifier::FormatOfB) < 2;
  }
  return (S.operation() == Operation::SparseMatrixAccumulate ? 2 : 4) << IsSlow;
}

/// A, B and a sparse product's index, which are read over all its passes.
static bool isFactor(const Step &S, const Access &A) {
  return !A.IsImplied && (A.Plays == Role::Src0 || A.Plays == Role::Src1 ||
                          (A.Plays == Role::Src2 &&
                           S.operation() == Operation::SparseMatrixAccumulate));
}

namespace {

struct Coexecution {
  /// Each is aged by VALU instructions, and is safe from Longest on.
  struct State {
    RecentUses Results, Factors, TransResults, TransSources;

    bool merge(const State &Other) {
      bool Changed = Results.merge(Other.Results);
      Changed |= Factors.merge(Other.Factors);
      Changed |= TransResults.merge(Other.TransResults);
      return TransSources.merge(Other.TransSources) || Changed;
    }
    void age(unsigned By) {
      for (RecentUses *Uses :
           {&Results, &Factors, &TransResults, &TransSources}) {
        Uses->age(By);
        Uses->keepYoungerThan(Longest);
      }
    }
  };

  void step(State &Now, const Step &S, Visit &V);
  void leave(State &Now, Exit How) const {
    if (Task.endsHazards(How))
      Now = {};
  }
  void check(State &Now, const Step &S, Visit &V);

  Search &Task;
  const Code &Steps;
};

} // namespace

void Coexecution::check(State &Now, const Step &S, Visit &V) {
  unsigned Nops = 0;
  Feature Hazard = {};
  const Access *Through = nullptr;
  uint32_t Cause = NoIndex;
  bool IsProduct = S.isMatrixProduct(),
       IsTrans = S.Form->is(Trait::Transcendental);
  for (const Access &A : Steps.accesses(S)) {
    // LLVM does not count the results of a dual instruction.
    bool Writes = A.IsWritten && !(S.IsDual && Task.P.Around.IsCompiled);
    if (!Writes && !A.IsRead)
      continue;
    auto Keep = [&](const RecentUses &Uses, unsigned SafeAge, Feature Kind) {
      const RecentUses::Use *Earlier = Uses.find(A.Regs);
      if (!Earlier || Earlier->Age + Nops >= SafeAge)
        return;
      Nops = SafeAge - Earlier->Age;
      Hazard = Kind;
      Through = &A;
      Cause = Earlier->Index;
    };
    // A product may add to the last result at once, but needs one instruction
    // more than the others to multiply by it.
    if (IsProduct && isFactor(S, A) && gapAfter(Steps, S))
      Keep(Now.Results, Longest, Feature::WmmaCoexecutionHazard);
    if (!IsProduct && !IsTrans)
      Keep(Now.Results, Longest - 1, Feature::WmmaCoexecutionHazard);
    if (!IsProduct && !IsTrans && Writes)
      Keep(Now.Factors, Longest - 1, Feature::WmmaCoexecutionHazard);
    if (!IsTrans && A.IsRead)
      Keep(Now.TransResults, Longest, Feature::TransCoexecutionHazard);
    if (!IsTrans && Writes && A.isVgpr())
      Keep(Now.TransSources, Longest, Feature::TransCoexecutionHazard);
  }
  if (!Nops)
    return;
  Task.addHazard(Hazard, V, {.VectorNops = uint8_t(Nops)}, Through, Cause);
  Now.age(Nops);
}

void Coexecution::step(State &Now, const Step &S, Visit &V) {
  if (S.Runs != Unit::VectorAlu)
    return;
  check(Now, S, V);
  Now.age(1);
  unsigned Gap = S.isMatrixProduct() ? gapAfter(Steps, S) : 0;
  for (const Access &A : Steps.accesses(S)) {
    if (Gap && (A.IsWritten || isFactor(S, A)))
      (A.IsWritten ? Now.Results : Now.Factors)
          .add({A.Regs, V.Index, Longest - 1 - Gap});
    if (S.Form->is(Trait::Transcendental) && !A.IsImplied &&
        S.Form->operand(Role::Src0)->ValueType.Width < 64)
      (A.IsWritten ? Now.TransResults : Now.TransSources)
          .add({A.Regs, V.Index, Longest - 1});
  }
}

void findCoexecutionHazards(Search &Task) {
  Coexecution Rules = {Task, Task.P.Steps};
  if (Task.looksFor(Feature::WmmaCoexecutionHazard) ||
      Task.looksFor(Feature::TransCoexecutionHazard))
    run(Task, Rules);
}

} // namespace dotasm::check
