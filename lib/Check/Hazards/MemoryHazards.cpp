// The hazards of GFX10 that begin with a memory instruction. One walk follows
// them all, and each has its own part of the state.

#include "Check/Searcher.h"
#include "Hazards/Kinds.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::check {

static constexpr uint8_t AtomicWaitStates = 3;
/// The two kinds of access that a branch must not part, as bits.
static constexpr uint8_t LdsAccess = 1, VmemAccess = 2;

namespace {

struct MemoryTriggers {
  ScalarSet ReadByVmem;     ///< Since the last VALU instruction.
  ScalarSet ReadBySmem;     ///< Since the last scalar instruction.
  bool ExecWasRead = false; ///< Other than by a VALU instruction.
  /// The kinds that the last access may be of, and those of them that a
  /// branch has followed.
  uint8_t LastAccess = 0, AccessBeforeBranch = 0;
  uint8_t WaitStatesOwed = 0; ///< To a floating-point atomic.

  bool operator==(const MemoryTriggers &) const = default;
  bool merge(const MemoryTriggers &Other) {
    auto Flags = [&] {
      return std::tuple(ExecWasRead, LastAccess, AccessBeforeBranch,
                        WaitStatesOwed);
    };
    auto Before = Flags();
    ExecWasRead |= Other.ExecWasRead;
    LastAccess |= Other.LastAccess;
    AccessBeforeBranch |= Other.AccessBeforeBranch;
    WaitStatesOwed = std::max(WaitStatesOwed, Other.WaitStatesOwed);
    bool Changed = ReadByVmem.unite(Other.ReadByVmem);
    Changed |= ReadBySmem.unite(Other.ReadBySmem);
    return Changed || Flags() != Before;
  }
};

class MemoryHazards {
public:
  using State = MemoryTriggers;

  explicit MemoryHazards(Search &Task) : Task(Task), Steps(Task.P.Steps) {}

  bool canOccur() const {
    return VmemToScalarWrite || SmemToVectorWrite || ExecReadToCmpx ||
           LdsBranchVmem || AtomicToDenorm;
  }
  void step(MemoryTriggers &Now, const Step &S, Visit &V) {
    if (VmemToScalarWrite)
      scalarWriteAfterVmem(Now, S, V);
    if (SmemToVectorWrite)
      vectorWriteAfterSmem(Now, S, V);
    if (ExecReadToCmpx)
      execWriteAfterRead(Now, S, V);
    if (LdsBranchVmem)
      accessAfterBranch(Now, S, V);
    if (AtomicToDenorm)
      denormModeAfterAtomic(Now, S, V);
  }
  void leave(MemoryTriggers &Now, Exit How) const {
    if (Task.endsHazards(How))
      Now = {};
  }

private:
  void scalarWriteAfterVmem(MemoryTriggers &Now, const Step &S, Visit &V);
  void vectorWriteAfterSmem(MemoryTriggers &Now, const Step &S, Visit &V);
  void execWriteAfterRead(MemoryTriggers &Now, const Step &S, Visit &V);
  void accessAfterBranch(MemoryTriggers &Now, const Step &S, Visit &V);
  void denormModeAfterAtomic(MemoryTriggers &Now, const Step &S, Visit &V);

  void addScalarReads(ScalarSet &Set, const Step &S) const;
  bool drains(const Step &S, Counter C) const {
    return S.waitsForCounters() && !Steps.waitCounts(S)[unsigned(C)];
  }
  bool hasScalarResult(const Step &S) const;

  Search &Task;
  const Code &Steps;
  const bool VmemToScalarWrite =
                 Task.looksFor(Feature::VmemToScalarWriteHazard),
             SmemToVectorWrite =
                 Task.looksFor(Feature::SmemToVectorWriteHazard),
             ExecReadToCmpx = Task.looksFor(Feature::ExecReadToCmpxHazard),
             LdsBranchVmem = Task.looksFor(Feature::LdsBranchVmemHazard),
             AtomicToDenorm = Task.looksFor(Feature::AtomicToDenormHazard) &&
                              Steps.has(Operation::SetDenormMode);
};

} // namespace

void MemoryHazards::addScalarReads(ScalarSet &Set, const Step &S) const {
  if (S.UsesExecMask)
    Set.add(Exec);
  for (const Access &A : Steps.accesses(S))
    if (A.IsRead)
      Set.add(A.Regs);
}

void MemoryHazards::scalarWriteAfterVmem(MemoryTriggers &Now, const Step &S,
                                         Visit &V) {
  if (S.Runs == Unit::VectorAlu)
    return Now.ReadByVmem.clear();
  if (S.isLdsOrVectorMemory())
    return addScalarReads(Now.ReadByVmem, S);
  if ((S.waitsForAlu() && !Steps.aluWait(S).VmVsrc) ||
      (S.operation() == Operation::WaitCounters && drains(S, Counter::Load) &&
       drains(S, Counter::Lds) && drains(S, Counter::Export)))
    return Now.ReadByVmem.clear();

  // Mesa counts the write of EXEC that s_and_saveexec implies. LLVM does not,
  // so that its output would be full of findings.
  for (const Access &A : Steps.accesses(S)) {
    if (!A.IsWritten || (A.IsImplied && Task.P.Around.IsCompiled) ||
        !Now.ReadByVmem.overlaps(A.Regs))
      continue;
    Task.addHazard(Feature::VmemToScalarWriteHazard, V,
                   Cure::drain(AluCounter::VmVsrc), &A);
    Now.ReadByVmem.clear();
  }
}

void MemoryHazards::vectorWriteAfterSmem(MemoryTriggers &Now, const Step &S,
                                         Visit &V) {
  if (S.Runs == Unit::ScalarMemory)
    return addScalarReads(Now.ReadBySmem, S);
  if (S.Runs == Unit::ScalarAlu) {
    if (S.waitsForCounters() ? drains(S, Counter::Lds)
                             : S.Form->Kind != Format::Sopp &&
                                   S.operation() != Operation::NoOperation)
      Now.ReadBySmem.clear();
    return;
  }
  if (S.Runs != Unit::VectorAlu || !S.HasScalars)
    return;
  for (const Access &A : Steps.accesses(S)) {
    if (!A.IsWritten || !Now.ReadBySmem.overlaps(A.Regs))
      continue;
    Task.addHazard(Feature::SmemToVectorWriteHazard, V, {.HasScalarNop = true},
                   &A);
    Now.ReadBySmem.clear();
  }
}

/// A result that goes to `null` counts too.
bool MemoryHazards::hasScalarResult(const Step &S) const {
  const OperandInfo *Result = S.Form->operand(Role::Dst);
  return S.Form->operand(Role::CarryOut) ||
         (Result && !Result->Accepts.has(Accept::AVgpr));
}

void MemoryHazards::execWriteAfterRead(MemoryTriggers &Now, const Step &S,
                                       Visit &V) {
  if (S.Runs != Unit::VectorAlu) {
    if (S.waitsForAlu() && !Steps.aluWait(S).SaSdst)
      Now.ExecWasRead = false;
    else if (!Now.ExecWasRead && (S.UsesExecMask || S.HasScalars))
      Now.ExecWasRead = Steps.reads(S, Exec);
    return;
  }
  if (!Now.ExecWasRead)
    return;
  bool WritesExec = S.HasScalars && Steps.writes(S, Exec);
  if (WritesExec)
    Task.addHazard(Feature::ExecReadToCmpxHazard, V,
                   Cure::drain(AluCounter::SaSdst));
  if (WritesExec || hasScalarResult(S))
    Now.ExecWasRead = false;
}

static uint8_t kindOfAccess(const Step &S) {
  if (S.Runs == Unit::Lds)
    return LdsAccess;
  return S.Runs == Unit::VectorMemory ? VmemAccess : 0;
}

void MemoryHazards::accessAfterBranch(MemoryTriggers &Now, const Step &S,
                                      Visit &V) {
  if (S.Runs == Unit::ScalarAlu) {
    if (S.Form->Flows == Flow::Jumps || S.Form->Flows == Flow::Branches)
      Now.AccessBeforeBranch = Now.LastAccess;
    else if (S.operation() == Operation::WaitStores &&
             drains(S, Counter::Store))
      Now.LastAccess = Now.AccessBeforeBranch = 0;
    return;
  }
  uint8_t Kind = kindOfAccess(S);
  if (!Kind)
    return;
  if (Now.AccessBeforeBranch & ~Kind)
    Task.addHazard(Feature::LdsBranchVmemHazard, V, {.DrainsStores = true});
  Now.LastAccess = Kind;
  Now.AccessBeforeBranch = 0;
}

void MemoryHazards::denormModeAfterAtomic(MemoryTriggers &Now, const Step &S,
                                          Visit &V) {
  if (isFloatAtomic(S)) {
    Now.WaitStatesOwed = AtomicWaitStates;
    return;
  }
  if (!Now.WaitStatesOwed)
    return;
  bool SetsMode = S.operation() == Operation::SetDenormMode;
  if (SetsMode)
    Task.addHazard(Feature::AtomicToDenormHazard, V,
                   {.WaitStates = Now.WaitStatesOwed});
  unsigned Passed =
      SetsMode || S.Runs == Unit::VectorAlu || S.waitsForCounters()
          ? AtomicWaitStates
          : waitStatesOf(Steps, S);
  Now.WaitStatesOwed -= std::min<unsigned>(Passed, Now.WaitStatesOwed);
}

void findMemoryHazards(Search &Task) {
  if (MemoryHazards Rules(Task); Rules.canOccur())
    run(Task, Rules);
}

} // namespace dotasm::check
