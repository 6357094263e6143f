#include "Waits/InFlight.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::check {

Conflict conflict(const WaitModel &Model, const Transfer &T, const Step &S,
                  const Access &A) {
  // With IndexesRegisters, M0 says which register is really meant.
  if (T.isLdsWrite() || !T.Regs.overlaps(A.Regs) ||
      S.Form->is(Trait::IndexesRegisters))
    return Conflict::None;
  return Model.conflict({T.In, T.Half},
                        {A.IsRead, A.IsWritten, A.Half, S.Events});
}

void InFlight::note(const Transfer &T) {
  Filter.add(T.Regs);
  MayLoadLds |= T.isLdsWrite() && T.In == Queue::VectorMemory;
}

void InFlight::add(const Transfer &T) {
  Transfer *Place = partition_point(
      Transfers, [&](const Transfer &Mine) { return Mine.Key < T.Key; });
  if (Place != Transfers.end() && Place->Key == T.Key)
    *Place = T;
  else
    Transfers.insert(Place, T);
  note(T);
}

template <typename Predicate> void InFlight::drop(Predicate IsGone) {
  size_t Before = size();
  erase_if(Transfers, IsGone);
  if (size() == Before)
    return;
  Filter.clear();
  for (const Transfer &T : Transfers)
    Filter.add(T.Regs);
}

bool loadsIntoLds(const Code &Steps, const Step &S) {
  return S.Form->HasModifiers.has(Modifier::ToLds) && !Steps.find(S, Role::Dst);
}

static bool writesLds(const Code &Steps, const Step &S, Queue Q) {
  const Form &F = *S.Form;
  if (Q == Queue::Lds)
    return (F.Space == MemorySpace::LdsSpace ||
            F.Space == MemorySpace::FlatSpace) &&
           F.Access != MemoryAccess::Loads;
  return Q == Queue::VectorMemory && loadsIntoLds(Steps, S);
}

void InFlight::issue(const WaitModel &Model, const Code &Steps, const Step &S,
                     uint32_t Index, function_ref<bool(RegRange)> IsFollowed) {
  for (Queue Q : AllQueues) {
    if (!joins(S.Events, Q))
      continue;
    if (isOrdered(Q)) {
      uint8_t Oldest = 0;
      for (Transfer &T : Transfers)
        if (T.In == Q)
          Oldest = std::max(Oldest, ++T.Later);
      if (unsigned Limit = Model.depthOf(Q); Oldest >= Limit)
        drop([&](const Transfer &T) { return T.In == Q && T.Later >= Limit; });
    }
    for (const Access &A : Steps.accesses(S))
      if (A.IsWritten && (!IsFollowed || IsFollowed(A.Regs)))
        add({A.Regs, Index, Q, A.Half});
    if (writesLds(Steps, S, Q) && (!IsFollowed || IsFollowed({})))
      add({{},
           Index,
           Q,
           Part::Whole,
           0,
           S.Form->Space == MemorySpace::FlatSpace});
  }
}

void InFlight::wait(const QueueCounts &Left) {
  drop([&](const Transfer &T) { return T.Later >= Left[unsigned(T.In)]; });
}

void InFlight::forget(RegRange Regs) {
  drop([&](const Transfer &T) { return T.Regs == Regs; });
}

bool InFlight::merge(const InFlight &Other) {
  bool Changed = false;
  SmallVector<const Transfer *, 32> New;
  Transfer *Mine = Transfers.begin(), *End = Transfers.end();
  for (const Transfer &T : Other.Transfers) {
    while (Mine != End && Mine->Key < T.Key)
      ++Mine;
    if (Mine == End || Mine->Key != T.Key) {
      New.push_back(&T);
      continue;
    }
    if (T.Later < Mine->Later) {
      *Mine = T;
      Changed = true;
    }
    ++Mine;
  }
  if (New.empty())
    return Changed;

  // From the back, so that each transfer moves once.
  size_t Unmoved = size();
  Transfers.append(New.size(), *New.front());
  Transfer *All = Transfers.data();
  for (size_t Left = New.size(); Left; --Left) {
    const Transfer &T = *New[Left - 1];
    for (; Unmoved && All[Unmoved - 1].Key > T.Key; --Unmoved)
      All[Unmoved - 1 + Left] = All[Unmoved - 1];
    All[Unmoved - 1 + Left] = T;
    note(T);
  }
  return true;
}

} // namespace dotasm::check
