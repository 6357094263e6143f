#include "Core/StretchFinder.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::emu {

static bool isAccess(const DecodedInstruction &S) {
  return !S.Events.empty() && S.Code.form().Access != MemoryAccess::NoAccess;
}

static bool canJoin(const DecodedInstruction &S) {
  return S.Next && (isAccess(S) ||
                    (S.Does->Nature != Action::General && S.Events.empty()));
}

/// It ends before any instruction that IsTarget, which then starts the next.
static Stretch stretchFrom(const DecodedInstruction &First,
                           const std::vector<bool> &IsTarget,
                           MicroCodeBuilder &Code, std::vector<bool> &IsTaken) {
  Stretch Found = {.Id = First.Id, .After = &First};
  RegisterSet Loading;
  for (const DecodedInstruction *&At = Found.After;
       canJoin(*At) && Found.Length < Stretch::MaxLength &&
       !(Found.Length && (IsTarget[At->Id] || At->Starts));
       At = At->Next, ++Found.Length) {
    if (At->Does->Nature == Action::Waits && !Code.empty())
      break;
    // This one is left to run alone, after a closer look.
    IsTaken[At->Id] = true;
    if (Loading.intersects(At->Uses))
      break;
    Found.Uses.add(At->Uses);
    if (At->Does->Nature == Action::Waits) {
      QueueCounts Left =
          WaitModel(At->Code.form().Generation).leftAfter(waitCounts(At->Code));
      for (auto [Fewest, Count] : zip_equal(Found.Left, Left))
        Fewest = std::min(Fewest, Count);
    } else if (isAccess(*At)) {
      Loading.add(At->LoadedRun);
      Code.add({.Kind = MicroOp::Access, .Does = At->Does, .Of = At});
    } else if (At->Does->Nature != Action::Idle) {
      At->Does->appendTo(Code);
    }
  }
  return Found;
}

void findStretches(std::deque<DecodedInstruction> &Instructions, size_t First,
                   BumpPtrAllocator &Storage) {
  std::vector<bool> IsTaken(Instructions.size()), IsTarget(Instructions.size());
  for (const DecodedInstruction &S : drop_begin(Instructions, First))
    if (S.Target)
      IsTarget[S.Target->Id] = true;

  std::vector<Stretch *> New;
  for (DecodedInstruction &S : drop_begin(Instructions, First)) {
    if (!canJoin(S) || IsTaken[S.Id])
      continue;
    MicroCodeBuilder Code;
    auto *Found =
        new (Storage) Stretch(stretchFrom(S, IsTarget, Code, IsTaken));
    Found->Code = Code.finish(Storage);
    S.Starts = New.emplace_back(Found);
  }
  for (Stretch *Found : New)
    Found->Next = Found->After->Starts;
}

} // namespace dotasm::emu
