// Rules about one instruction, or one and its neighbours.

#include "Checks.h"
#include "Hazards/Kinds.h"

#include "dotasm/ISA/Decoder.h"
#include "dotasm/ISA/Matcher.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::check {

static constexpr uint16_t FaultyBranchOffset = 0x3f;
static constexpr uint64_t DeallocateVgprs = 3;

namespace {

class Restrictions {
public:
  Restrictions(const SubjectCode &P, Reporter &Out)
      : P(P), Steps(P.Steps), Out(Out), Target(P.target()),
        Cpu(Target.Cpu->Name) {}

  void check(uint32_t Index);

private:
  void checkScalar(uint32_t Index);
  void remarkOnMode(const Step &S);
  void checkClause(uint32_t Index);
  void checkReplay(uint32_t First, unsigned Length);
  void checkDeallocation(uint32_t Index);
  void checkFlat(const Step &S);
  bool mayClash(const Step &S) const;
  void checkDual(const Step &S);
  void checkParity(const Step &S);
  void checkResultApart(const Step &S, Class C, const Twine &Rule);
  /// The instruction that follows the one at Index in memory, if it can run.
  const Step *after(uint32_t Index) const {
    return Index + 1 < Steps.size() &&
                   Steps[Index + 1].Offset == Steps[Index].end()
               ? &Steps[Index + 1]
               : nullptr;
  }

  const SubjectCode &P;
  const Code &Steps;
  Reporter &Out;
  const isa::Target &Target;
  StringRef Cpu;
};

} // namespace

/// Says so where the code leaves what the rules cover.
void Restrictions::remarkOnMode(const Step &S) {
  auto Remark = [&](const Twine &Message) {
    Out.inCode(Class::Unchecked, P.site(S), Message);
  };
  if (schedulingModeSetBy(Steps, S) == ModeChange::Unknown)
    Remark("this may turn off interlocks that the checker counts on; it knows "
           "scheduling modes 0 and 2, set from a constant");
  else if (S.waitsForCounters() && S.HasScalars)
    Remark("a register adds to this count, so the checker takes the wait to "
           "prove nothing");
  else if (S.operation() == Operation::BranchUnmodelled && S.HasScalars)
    Remark("a subvector loop runs on half of the lanes at a time, which the "
           "checker does not follow");
  else if (S.operation() == Operation::Unmodelled &&
           Steps.writes(S, {reg::Scc, 1}))
    Remark("what this does to the wave's VGPRs or barriers is not known to the "
           "checker, so faults after it may be missed");
}

/// With XNACK a clause may run again from its start.
void Restrictions::checkReplay(uint32_t First, unsigned Length) {
  RegisterSet Sources;
  for (uint32_t Index = First; Length-- && after(Index); ++Index) {
    const Step &S = Steps[Index + 1];
    if (S.Form->Access != MemoryAccess::Loads || S.Runs == Unit::Lds)
      return;
    for (const Access &A : Steps.accesses(S))
      if (A.IsRead)
        Sources.add(A.Regs);
    const Access *Result = Steps.find(S, Role::Dst);
    if (Result && Sources.overlaps(Result->Regs))
      Out.inCode(Class::Unconfirmed, P.site(S, Result),
                 "this load overwrites a source of its clause, which XNACK may "
                 "run again; load into other registers, or build for " +
                     Cpu + ":xnack-");
  }
}

void Restrictions::checkClause(uint32_t Index) {
  const Step &S = Steps[Index];
  unsigned Length = Steps.clauseLength(S);
  unsigned Longest = Target.limits().LongestClause;
  if (Length > Longest)
    Out.inCode(Class::Restriction, P.site(S),
               "this clause has " + Twine(Length) + " instructions, and " +
                   Twine(Longest) + " is the most that is safe on " + Cpu +
                   "; split it");
  if (Out.wants(Class::Unconfirmed) &&
      (Target.XnackMode == Xnack::Any || Target.XnackMode == Xnack::On))
    checkReplay(Index, Length);
}

void Restrictions::checkDeallocation(uint32_t Index) {
  const Step &S = Steps[Index];
  if (!Target.has(Feature::VgprDeallocation) || S.Form->Kind != Format::Sopp ||
      Steps.instruction(S).operand(Role::Immediate).Value != DeallocateVgprs)
    return;
  if (!Index || Steps[Index - 1].operation() != Operation::IdleCycles)
    Out.inCode(Class::Unconfirmed, P.site(S),
               "freeing the VGPRs needs an 's_nop 0' right before it");
  for (const Step *Next = after(Index); Next; Next = after(++Index)) {
    if (Next->Form->Flows == Flow::EndsWave || Next->Form->Flows == Flow::Jumps)
      return;
    if (Next->operation() != Operation::IdleCycles && !Next->waitsForCounters())
      return Out.inCode(
          Class::Restriction, P.site(*Next),
          "only 's_endpgm' may follow once the VGPRs are freed",
          {{P.site(S), "they are freed here; move this to the end"}});
  }
}

void Restrictions::checkScalar(uint32_t Index) {
  const Step &S = Steps[Index];
  remarkOnMode(S);
  switch (S.operation()) {
  case Operation::StartClause:
    return checkClause(Index);
  case Operation::SendMessage:
    return checkDeallocation(Index);
  case Operation::WaitCounters:
    if (Target.has(Feature::SplitCounters) && Out.wants(Class::LegacyWait))
      Out.inCode(
          Class::LegacyWait, P.site(S),
          "on GFX12 s_waitcnt ignores its counts and waits for everything; use "
          "s_wait_loadcnt, s_wait_dscnt or s_wait_kmcnt");
    return;
  case Operation::PrefetchCode:
    if (Target.has(Feature::PrefetchBug))
      Out.inCode(Class::Restriction, P.site(S),
                 "this instruction can hang " + Cpu + "; remove it");
    return;
  default:
    break;
  }
  if (Target.has(Feature::BranchOffset3fBug) &&
      (S.Form->Flows == Flow::Jumps || S.Form->Flows == Flow::Branches) &&
      uint16_t(Steps.instruction(S).Words[0]) == FaultyBranchOffset)
    Out.inCode(Class::Restriction, P.site(S),
               Cpu + " goes wrong on a branch offset of 0x3f; branch to a "
                     "label, or put an 's_nop 0' in the code that is skipped");
}

void Restrictions::checkFlat(const Step &S) {
  if (Target.has(Feature::FlatOffsetBug) &&
      Steps.instruction(S).modifier(Modifier::Offset))
    Out.inCode(Class::Restriction, P.site(S),
               Cpu + " ignores the offset of a flat instruction; add it to the "
                     "address, or use the global instruction");
}

void Restrictions::checkParity(const Step &S) {
  // The constant of v_dual_fmamk pushes its second VGPR to the third place.
  const Access *Sources[2][2] = {};
  for (const Access &A : Steps.accesses(S))
    if (A.IsRead && A.isVgpr() && A.Position != NoBit)
      Sources[A.Plays != Role::Src0][A.OfSecondHalf] = &A;
  for (auto [First, Second] : Sources)
    if (First && Second && First->Regs.First % 2 == Second->Regs.First % 2)
      return Out.inCode(
          Class::VopdParity, P.site(S, Second),
          hazardHeading(Feature::VopdParityHazard) +
              Out.name(P.site(S), First->Regs) + " and " +
              Out.name(P.site(S), Second->Regs) + " are both " +
              (First->Regs.First % 2 ? "odd" : "even") +
              ", so one of them may lose its interlock; make one even and the "
              "other odd");
}

/// A quick test that spares most dual instructions their validation.
bool Restrictions::mayClash(const Step &S) const {
  if (S.HasScalars || S.Form->NumWords > 2)
    return true;
  unsigned Banks = 0;
  for (const Access &A : Steps.accesses(S)) {
    if (!A.IsRead || A.Plays == Role::Dst)
      continue;
    if (A.Plays == Role::Src2 && A.Position != NoBit)
      return true;
    unsigned Source = sourceIndex(A.Plays);
    unsigned Bank = 1U << (4 * Source + A.Regs.First % 4);
    if (Banks & Bank)
      return true;
    Banks |= Bank;
  }
  return false;
}

void Restrictions::checkDual(const Step &S) {
  if (Target.Wave64)
    return Out.inCode(
        Class::Restriction, P.site(S),
        "dual instructions exist in wave32 only; write the halves "
        "apart, or make the kernel wave32");
  if (Problem Why; Out.wants(Class::Restriction) && mayClash(S) &&
                   !validate(Steps.instruction(S), Target, &Why))
    Out.inCode(Class::Restriction, P.site(S), Why.Message);
  if (Target.has(Feature::VopdParityHazard) && Out.wants(Class::VopdParity))
    checkParity(S);
}

void Restrictions::checkResultApart(const Step &S, Class C, const Twine &Rule) {
  const Access *Result = Steps.find(S, Role::Dst);
  for (const Access &A : Steps.accesses(S)) {
    bool MayOverlap =
        &A == Result || !A.IsRead ||
        (S.operation() != Operation::SparseMatrixAccumulate &&
         S.isMatrixProduct() && A.Plays != Role::Src0 && A.Plays != Role::Src1);
    if (Result && !MayOverlap && A.Regs.overlaps(Result->Regs))
      return Out.inCode(C, P.site(S, &A),
                        Out.name(P.site(S), A.Regs) + " overlaps the result, " +
                            Rule + "; give the result other registers");
  }
}

void Restrictions::check(uint32_t Index) {
  const Step &S = Steps[Index];
  // A compiler names the whole tuple that it indexes, and waits for all of it.
  if (S.Form->is(Trait::IndexesRegisters) && !P.Around.IsCompiled)
    Out.inCode(
        Class::Unchecked, P.site(S),
        "M0 picks the register here, so its waits and hazards are not checked");
  if (S.Runs == Unit::ScalarAlu)
    checkScalar(Index);
  else if (S.IsDual)
    checkDual(S);
  else if (S.Form->Space == MemorySpace::FlatSpace)
    checkFlat(S);
  else if (S.isMatrixProduct())
    checkResultApart(
        S, Class::Restriction,
        "which only the accumulator of a matrix instruction may do");
  else if (S.operation() == Operation::MultiplyAdd &&
           Target.has(Feature::MadForwardingBug) &&
           Out.wants(Class::Unconfirmed) && S.Form->operand(Role::CarryOut))
    checkResultApart(S, Class::Unconfirmed,
                     "which " + Cpu +
                         " may get wrong in a 64-bit multiply-add");
}

void checkRestrictions(const SubjectCode &P, Reporter &Out) {
  Restrictions Rules(P, Out);
  for (uint32_t Index = 0; Index < P.Steps.size(); ++Index)
    if (!P.Steps[Index].IsPlainVector)
      Rules.check(Index);
}

} // namespace dotasm::check
