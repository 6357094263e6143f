// Lane masks of the other wave size.
//
// Wave32 ignores exec_hi and vcc_hi, and its comparisons set the low register
// of a pair alone. Kernels that serve both sizes use the 64-bit scalar
// instructions all the same, which is sound for as long as the meaningless
// upper halves only make other upper halves.

#include "Checks.h"

#include "dotasm/CodeObject/LaunchLayout.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::check {

namespace {

struct UpperHalves {
  /// Registers that nothing has written, on any path.
  ScalarSet Unwritten;
  /// Meaningless as the upper half of a pair.
  ScalarSet Stale;
  /// Computed from such a half, and so meaningless by themselves too.
  ScalarSet Derived;
  bool IsSccDerived = false;

  bool merge(const UpperHalves &Other) {
    bool Changed = Other.IsSccDerived && !std::exchange(IsSccDerived, true);
    Changed |= Unwritten.intersect(Other.Unwritten);
    Changed |= Stale.unite(Other.Stale);
    Changed |= Derived.unite(Other.Derived);
    return Changed;
  }
};

class MaskWidths {
public:
  using State = UpperHalves;

  MaskWidths(const SubjectCode &P, Reporter &Out)
      : P(P), Steps(P.Steps), Out(Out) {}

  void step(UpperHalves &Now, const Step &S, Visit &V) {
    if (S.HasScalars || (Now.IsSccDerived && S.Runs == Unit::ScalarAlu))
      define(Now, S, use(Now, S, V));
  }
  void leave(UpperHalves &Now, Exit How) const {
    if (How == Exit::Hidden)
      Now = {};
  }

private:
  bool use(UpperHalves &Now, const Step &S, Visit &V);
  void define(UpperHalves &Now, const Step &S, bool ReadsStale) const;
  void reportUse(const Step &S, const Access &A, Visit &V);

  const SubjectCode &P;
  const Code &Steps;
  Reporter &Out;
};

} // namespace

static constexpr StringLiteral Advice =
    "; use the 32-bit instruction with exec_lo and vcc_lo, or make the kernel "
    "wave64";

/// The pair of a jump or a call is an address, and no mask.
static bool isWide(const Step &S, const Access &A) {
  return S.Runs == Unit::ScalarAlu && A.Regs.Count == 2 &&
         S.Form->Flows != Flow::JumpsIndirectly &&
         S.Form->Flows != Flow::CallsIndirectly;
}

static bool keepsHalvesApart(const Step &S) {
  return S.Form->is(Trait::BitwiseLogic) || S.Form->is(Trait::CopiesValues) ||
         S.operation() == Operation::WholeQuads;
}

void MaskWidths::reportUse(const Step &S, const Access &A, Visit &V) {
  if (!V.flag() || !Out.wants(Class::LaneMask))
    return;
  std::optional<Point> Writer = P.graph().findEarlier(
      V, [&](uint32_t Index) { return Steps.writes(Steps[Index], A.Regs); });
  Out.inCode(Class::LaneMask, P.site(S, &A),
             Out.name(P.site(S), A.Regs) +
                 " depends on the upper half of a 64-bit lane mask, which "
                 "means nothing in a wave32 kernel",
             {{P.site(Steps[Writer.value_or(V).Index]),
               ("computed here" + Advice).str()}});
}

/// Returns whether S takes a meaningless upper half into its result's.
bool MaskWidths::use(UpperHalves &Now, const Step &S, Visit &V) {
  bool ReadsStale = false;
  for (const Access &A : Steps.accesses(S)) {
    if (!A.IsRead)
      continue;
    if (A.Regs.First == reg::Scc) {
      if (std::exchange(Now.IsSccDerived, false))
        reportUse(S, A, V);
    } else if (isWide(S, A) &&
               (A.isExec() || Now.Stale.contains(A.Regs.First + 1))) {
      ReadsStale = keepsHalvesApart(S);
      if (!ReadsStale && V.flag())
        Out.inCode(Class::LaneMask, P.site(S, &A),
                   Out.name(P.site(S), A.Regs) +
                       " is used as a 64-bit lane mask in a wave32 kernel, and "
                       "its upper half changes the result" +
                       Advice);
    } else if (Now.Derived.overlaps(A.Regs) &&
               !S.Form->is(Trait::CopiesValues)) {
      reportUse(S, A, V);
      Now.Derived.remove(A.Regs);
    }
  }
  return ReadsStale;
}

void MaskWidths::define(UpperHalves &Now, const Step &S,
                        bool ReadsStale) const {
  for (const Access &A : Steps.accesses(S)) {
    if (!A.IsWritten || A.isVgpr())
      continue;
    if (A.Regs.First == reg::Scc) {
      Now.IsSccDerived = ReadsStale;
      continue;
    }
    Now.Unwritten.remove(A.Regs);
    Now.Stale.remove(A.Regs);
    Now.Derived.remove(A.Regs);
    RegRange Upper = {Reg(A.Regs.First + 1), 1};
    if (ReadsStale && isWide(S, A)) {
      Now.Stale.add(Upper);
      if (!A.isExec())
        Now.Derived.add(Upper);
    } else if (A.Regs.First % 2 == 0 && (A.IsLaneMask || A.isVcc()) &&
               Now.Unwritten.covers(Upper)) {
      Now.Stale.add(Upper);
    }
  }
}

static void checkWave64(const SubjectCode &P, Reporter &Out) {
  if (!P.Steps.has(Trait::SavesExec) && !P.Steps.has(Trait::CopiesExec))
    return;
  for (const Step &S : P.Steps.steps())
    if ((S.Form->is(Trait::SavesExec) || S.Form->is(Trait::CopiesExec)) &&
        !P.Steps.writes(S, {reg::ExecHi, 1}))
      Out.inCode(Class::LaneMask, P.site(S),
                 "this changes only the low half of exec in a wave64 kernel; "
                 "use the 64-bit instruction, or make the kernel wave32");
}

void checkMaskWidths(const SubjectCode &P, Reporter &Out) {
  if (P.target().Wave64)
    return checkWave64(P, Out);
  bool HasWideOperand = false;
  for (const Step &S : P.Steps.steps()) {
    if (S.Runs != Unit::ScalarAlu)
      continue;
    for (const Access &A : P.Steps.accesses(S)) {
      HasWideOperand |= isWide(S, A) && A.IsRead;
      if (Out.wants(Class::WideMask) && isWide(S, A) &&
          (A.isExec() || (A.isVcc() && A.IsRead))) {
        Out.inCode(Class::WideMask, P.site(S, &A),
                   registerName(A.Regs) +
                       " is used as a 64-bit lane mask in a wave32 kernel" +
                       Advice);
        break;
      }
    }
  }
  if (!HasWideOperand || !Out.wants(Class::LaneMask))
    return;
  UpperHalves AtEntry;
  // A compiler leaves the halves that it does not need undefined.
  if (const codeobject::Kernel *K = P.Root.Kernel; K && !P.Around.IsCompiled) {
    AtEntry.Unwritten.fill();
    for (const codeobject::LaunchSlot &Slot :
         codeobject::LaunchLayout(K->Target, K->Descriptor).Slots)
      AtEntry.Unwritten.remove(Slot.Registers);
  }
  MaskWidths Rules(P, Out);
  solve(P.Steps, P.graph(), Rules, AtEntry);
}

} // namespace dotasm::check
