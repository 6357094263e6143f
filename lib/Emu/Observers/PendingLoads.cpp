#include "Core/Workgroup.h"

#include "llvm/ADT/SmallVector.h"

#include <algorithm>

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::emu {

void PendingLoads::clear(Family Generation) {
  for (Ring &R : Rings)
    R.forget();
  Model = WaitModel(Generation);
  for (Queue Q : AllQueues)
    if (isOrdered(Q))
      Rings[unsigned(Q)].Depth = Model.depthOf(Q);
}

void PendingLoads::issueOther(const DecodedInstruction &S, uint64_t Lanes,
                              uint64_t OfLds) {
  if (S.Queues.has(Queue::VectorMemory))
    push(Queue::VectorMemory, S, Lanes & ~OfLds);
  if (S.Queues.has(Queue::Lds))
    push(Queue::Lds, S, S.Queues.has(Queue::VectorMemory) ? OfLds : Lanes);
  if (S.Loaded.Count && S.Queues.has(Queue::Scalar))
    push(Queue::Scalar, S, ~uint64_t(0));
}

void PendingLoads::keepNewest(Ring &R, unsigned Count) {
  auto LoadedBy = [&](uint64_t At) -> const RegisterRun & {
    return R.Entries[At % Ring::Capacity].Issuer->LoadedRun;
  };
  uint64_t Kept = R.End - Count;
  for (uint64_t At = std::exchange(R.Begin, Kept); At < Kept; ++At)
    R.Awaited.remove(LoadedBy(At));
  if (!std::exchange(R.HasOverlap, false)) [[likely]]
    return;
  R.Awaited = {};
  for (uint64_t At = Kept; At < R.End; ++At)
    R.HasOverlap |= R.Awaited.add(LoadedBy(At));
}

bool PendingLoads::check(Wave &W, const RegisterUse &Use,
                         uint64_t UsedLanes) const {
  if (W.isAllowed(Allowance::Wait))
    return true;
  for (Queue Q : AllQueues) {
    const Ring &Pending = Rings[unsigned(Q)];
    for (unsigned Newer = 0; Newer < Pending.End - Pending.Begin; ++Newer) {
      const auto &[Load, Lanes] =
          Pending.Entries[(Pending.End - 1 - Newer) % Ring::Capacity];
      uint64_t Shared = Lanes & UsedLanes;
      if (!Load->Loaded.overlaps(Use.Regs) || !Lanes || !UsedLanes ||
          Model.conflict({Q, Load->LoadedHalf},
                         {Use.IsRead, Use.IsWritten, Use.Half,
                          W.Current->Events, Shared != 0}) != Conflict::Certain)
        continue;

      Reg R = std::max(Load->Loaded.First, Use.Regs.First);
      const char *Verb = Use.IsRead ? "read" : "overwritten";
      Problem &P =
          W.fail(Allowance::Wait,
                 W.Group.kernel().registerName(W.Current->Address, R) + " is " +
                     Verb + " while its load may still be in flight");
      if (isVgpr(R))
        P.Lane = std::countr_zero(Shared ? Shared : UsedLanes);
      if (Use.Position != NoBit)
        P.Operand = Use.Position;
      P.Notes.push_back(
          {Load, "loaded here; " +
                     W.Group.kernel().spellWait(*W.Current, Q, Newer) +
                     " before the " + (Use.IsRead ? "read" : "write") +
                     " would cover it"});
      return false;
    }
  }
  return true;
}

void PendingLoads::check(Wave &W) const {
  const DecodedInstruction &S = *W.Current;
  const Form &F = S.Code.form();
  bool ReadsOtherLanes = F.is(Trait::CrossesLanes) ||
                         F.Extended == Extension::Dpp16 ||
                         F.Extended == Extension::Dpp8;
  bool IgnoresExec = !F.ImpliedReads.has(Implied::EXEC);
  // A read is the more telling of the two to report.
  Effects All(S.Code);
  SmallVector<RegisterUse, 12> Uses(All.begin(), All.end());
  std::stable_partition(Uses.begin(), Uses.end(),
                        std::mem_fn(&RegisterUse::IsRead));
  for (const RegisterUse &Of : Uses) {
    bool AnyLane =
        !isVgpr(Of.Regs.First) || IgnoresExec || (ReadsOtherLanes && Of.IsRead);
    if (!check(W, Of, AnyLane ? ~uint64_t(0) : W.exec()))
      return;
  }
}

void PendingLoads::check(Wave &W, RegRange Regs, bool IsRead) const {
  check(W, {Regs, IsRead, !IsRead, nullptr, Part::Whole, NoBit},
        isVgpr(Regs.First) ? W.exec() : ~uint64_t(0));
}

} // namespace dotasm::emu
