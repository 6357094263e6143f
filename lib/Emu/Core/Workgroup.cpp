#include "Core/Workgroup.h"
#include "Core/WaveStart.h"
#include "Stretches/RunMicroOps.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dotasm::emu {

/// Waves take turns, so that one that polls memory lets the others write it.
static constexpr uint64_t SliceLength = 1 << 14;
static constexpr uint64_t ProgressInterval = 1 << 20;

Problem &Workgroup::fail(Wave &W, Problem P) {
  W.State = Wave::Failed;
  P.Wave = {Position, W.Index};
  return Problems.emplace_back(std::move(P));
}

Workgroup::Workgroup(Dispatch &Owner, ArrayRef<Observer *> Observers)
    : Owner(Owner), Lds(Owner, Counts), Recording(Owner, Observers) {
  unsigned Size = kernel().Target.waveSize();
  for (unsigned First = 0; First < Owner.WorkItems; First += Size)
    Waves.push_back(std::make_unique<Wave>(*this, First / Size, Size));
  growCounts();
}

void Workgroup::noteUnwrittenRead(const Wave &W, uint32_t Address,
                                  unsigned Lane) {
  Counts.UnwrittenRead = {
      Index,
      {.Message = "byte " + std::to_string(Address) +
                  " of LDS is read here, but nothing has written it",
       .Where = W.Current,
       .Wave = {Position, W.Index},
       .Lane = Lane}};
}

void Workgroup::growCounts() {
  Counts.Executed.resize(kernel().Code.size());
  Counts.Stretches.resize(Counts.Executed.size());
  Counts.BankConflicts.resize(Counts.Executed.size());
  Counts.Outcomes.resize(Counts.Executed.size());
}

void Workgroup::jump(Wave &W, uint64_t Address) {
  uint8_t Banks = W.Current->Code.Banks;
  const DecodedInstruction *WithBanks = nullptr;
  const DecodedInstruction *&Target = Banks ? WithBanks : JumpTargets[Address];
  if (!Target && !kernel().Code.holds(Address - ImageAddress)) {
    W.fail(Fault::BadCode, "the jump to 0x" + Twine::utohexstr(Address) +
                               " leads out of the code");
    return;
  }
  if (!Target) {
    Target = &kernel().Code.at(Address - ImageAddress, Banks);
    growCounts();
  }
  W.Next = Target;
}

void Workgroup::awaitTurn() {
  if (!std::exchange(HasTurn, true))
    Owner.Order.awaitTurn(Index);
}

void Workgroup::signalBarrier(Wave &W) {
  W.Signals = BarriersCompleted + 1;
  for (isa::Queue Q : isa::AllQueues)
    W.UnfinishedAtSignal[unsigned(Q)] = W.Pending.firstPending(Q);
}

void Workgroup::awaitBarrier(Wave &W) const {
  if (++W.Passed > BarriersCompleted)
    W.State = Wave::AtBarrier;
}

bool Workgroup::isBarrierSignalled() const {
  return any_of(Waves, [&](auto &W) { return W->Signals > BarriersCompleted; });
}

/// As on the hardware, waves that have ended are not waited for.
bool Workgroup::releaseBarrier() {
  if (any_of(Waves, [&](auto &W) {
        return W->State != Wave::Ended && W->Signals <= BarriersCompleted;
      }))
    return false;
  ++BarriersCompleted;
  Lds.passBarrier(Waves);
  for (auto &W : Waves)
    if (W->State == Wave::AtBarrier)
      W->State = Wave::Running;
  return true;
}

void Workgroup::reportDeadlock() {
  Wave &Silent = **find_if(Waves, [&](auto &W) {
    return W->State == Wave::AtBarrier && W->Signals <= BarriersCompleted;
  });
  Silent.fail(Fault::Deadlock,
              "the barrier can never complete: the wave waits for it without "
              "having signalled it; put 's_barrier_signal -1' first");
}

void Workgroup::stopAtLimit(Wave &W) {
  if (W.Executed < Owner.Request.MaxSteps) {
    W.State = Wave::Ended;
    IsCutShort = true;
    return;
  }
  W.Current = W.Next;
  Problem &P =
      W.fail(Fault::StepLimit,
             "the wave has not ended after " + Twine(W.Executed) +
                 " steps; if that is no endless loop, raise --max-steps");
  auto Waiting =
      find_if(Waves, [](auto &X) { return X->State == Wave::AtBarrier; });
  if (Waiting != Waves.end())
    P.Notes.push_back(
        {(*Waiting)->Current, "wave " + std::to_string((*Waiting)->Index) +
                                  " waits for it at this barrier"});
}

/// Goes on for as long as one stretch leads to the next, and has no reason for
/// a closer look. Returns whether any ran.
template <unsigned NumBanks>
bool Workgroup::runStretches(Wave &W, uint64_t End) {
  const Stretch *Last = nullptr;
  bool Checks = Owner.Request.Check;
  for (const Stretch *Run = W.Next->Starts;
       Run && Run->Length <= End - W.Executed &&
       Run->Code.Needs.allow(W.Mode) && !W.hasFailed();
       Run = Run->Next) {
    if (Checks && !W.Pending.enter(*Run))
      break;
    W.Executed += Run->Length;
    ++Counts.Stretches[Run->Id];
    runMicroOps<NumBanks>(W, Run->Code, Checks);
    Last = Run;
  }
  if (Last)
    W.Next = Last->After;
  return Last;
}

template <bool IsObserved> void Workgroup::runSlice(Wave &W) {
  const Launch &Request = Owner.Request;
  uint64_t Limit =
      std::min(Request.MaxSteps,
               Request.EndWavesAfter ? Request.EndWavesAfter : UINT64_MAX);
  uint64_t End = W.Executed + std::min(SliceLength, Limit - W.Executed);
  bool Checks = Request.Check;
  SinceProgress -= W.Executed;
  while (W.State == Wave::Running && W.Executed < End) {
    if (!IsObserved && W.Next->Starts &&
        (W.Size == BankLanes ? runStretches<1>(W, End)
                             : runStretches<2>(W, End)))
      continue;
    const DecodedInstruction &S = *(W.Current = W.Next);
    if (W.Pending.mayDisturb(S.Uses)) [[unlikely]] {
      W.Pending.check(W);
      if (W.hasFailed())
        break;
    }
    if constexpr (IsObserved)
      Recording.begin(W);
    W.Next = S.Next;
    ++W.Executed;
    ++Counts.Executed[S.Id];
    S.Does->run(W);
    if (!S.Queues.empty() && Checks)
      W.Pending.issue(S, W.exec(), W.FlatLdsLanes);
    if (IsObserved && !W.hasFailed())
      Recording.finish(W);
  }
  SinceProgress += W.Executed;
  if (W.State == Wave::Running && W.Executed == Limit)
    stopAtLimit(W);
}

void Workgroup::run() {
  Position = Owner.position(Index);
  BarriersCompleted = 0;
  HasTurn = IsCutShort = false;
  Lds.reset();
  Recording.enter(Position, Waves.size());
  for (auto &W : Waves) {
    initializeWave(*W, Owner, Position);
    W->Recording = Recording.follows(W->Index) ? &Recording : nullptr;
  }

  auto AnyIs = [&](Wave::States State) {
    return any_of(Waves, [=](auto &W) { return W->State == State; });
  };
  while (Problems.empty() && !Owner.Order.hasEarlierFault(Index)) {
    for (auto &W : Waves) {
      if (W->Recording)
        runSlice<true>(*W);
      else
        runSlice<false>(*W);
      if (W->hasFailed())
        return;
    }
    if (SinceProgress >= ProgressInterval) {
      SinceProgress = 0;
      Owner.Order.reportProgress();
    }
    if (!AnyIs(Wave::Running) && !AnyIs(Wave::AtBarrier))
      return;
    if (!releaseBarrier() && !AnyIs(Wave::Running))
      reportDeadlock();
  }
}

void Workgroup::runAll() {
  std::optional<uint64_t> Taken;
  while ((Taken = Owner.Order.next(Taken))) {
    Index = *Taken;
    try {
      run();
    } catch (...) {
      Owner.Order.abandon(Index);
      throw;
    }
    if (IsCutShort)
      Problems.clear();
    if (!Problems.empty())
      Owner.Order.fail(Index, std::move(Problems.front()));
  }
}

} // namespace dotasm::emu
