#include "Analysis/Explorer.h"

#include "Analysis/ValueTracker.h"

#include "dotasm/ISA/Decoder.h"
#include "dotasm/ISA/Effects.h"

#include "llvm/ADT/STLExtras.h"

#include <map>
#include <numeric>
#include <queue>

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::analysis {

/// How far before a jump its address may be computed.
static constexpr uint32_t MaxJumpSetUp = 32;
/// The most bytes of unreachable code that are read to see where its last
/// instruction ends.
static constexpr uint32_t MaxGap = 1024;

namespace {

class Explorer {
public:
  Explorer(const Layout &Around, Code &Steps, const Destinations &Jumps,
           std::vector<Irregularity> &Noted)
      : Around(Around), Steps(Steps), Jumps(Jumps), Noted(Noted),
        FirstStep(Steps.size()), Base(Steps.section().Address),
        Size(Steps.section().Bytes.size()),
        MaxSteps(Steps.effort().largestProgram()) {}

  FlowGraph run(uint32_t EntryOffset);

private:
  /// From is the step that branches, or NoIndex for the entry.
  struct Branch {
    uint32_t Target, From;
    auto operator<=>(const Branch &) const = default;
  };
  /// Instructions that were decoded one after the other.
  struct Run {
    uint32_t First, End; ///< Steps.
    uint32_t EnteredFrom;
  };
  struct Link {
    uint32_t From, To; ///< Steps.
  };

  void follow(Branch B);
  void decodeRun(Branch B, std::map<uint32_t, Run>::iterator Next);
  bool continuesAfter(uint32_t Index, uint32_t RunStart);
  void branchTo(uint64_t Address, uint32_t From);
  std::optional<uint64_t> jumpTarget(uint32_t Index, uint32_t RunStart) const;
  uint32_t fenceAfter(uint32_t Offset) const;
  void checkGaps();
  void checkBanks();
  FlowGraph formBlocks() const;

  void note(Irregularity::Kinds Kind, uint32_t Index,
            uint32_t OtherOffset = 0) {
    Noted.push_back({Kind, Steps.addressOf(Steps[Index]), Base + OtherOffset});
  }
  void noteEnd(Branch B, uint32_t RunStart, uint32_t RunEnd);
  void noteData(uint32_t Offset, uint32_t From);
  void noteMiddle(Irregularity::Kinds Kind, uint32_t From, uint32_t Offset) {
    if (From != NoIndex)
      note(Kind, From, Offset);
  }

  const Layout &Around;
  Code &Steps;
  const Destinations &Jumps;
  std::vector<Irregularity> &Noted;
  const uint32_t FirstStep;
  const uint64_t Base, Size;
  /// What is left of the largest program once the branches are counted.
  int64_t MaxSteps;
  /// Lowest first, so that the code in sequence is known before a branch into
  /// it is judged.
  std::priority_queue<Branch, std::vector<Branch>, std::greater<>> Pending;
  std::map<uint32_t, Run> Runs; ///< By offset; none is empty.
  std::vector<Link> Links;
  /// The steps after which a block ends other than plainly.
  std::vector<std::pair<uint32_t, Exit>> Exits;
};

} // namespace

void Explorer::noteEnd(Branch B, uint32_t RunStart, uint32_t RunEnd) {
  // Padding has no line of source: blame what leads into it.
  while (RunEnd > RunStart &&
         Steps[RunEnd - 1].operation() == Operation::IdleCycles)
    --RunEnd;
  if (RunEnd == RunStart && B.From != NoIndex)
    return note(Irregularity::BranchRunsOffEnd, B.From);
  if (RunEnd == RunStart)
    return Noted.push_back({Irregularity::EntryRunsOffEnd, Base + B.Target});
  const Step &Last = Steps[RunEnd - 1];
  Flow Flows = Last.Form->Flows;
  if (Last.operation() == Operation::Trap || Flows == Flow::Calls ||
      Flows == Flow::CallsIndirectly ||
      (Around.IsCompiled && Flows == Flow::Branches))
    return;
  note(Irregularity::RunsOffEnd, RunEnd - 1);
}

void Explorer::noteData(uint32_t Offset, uint32_t From) {
  if (From == NoIndex)
    Noted.push_back({Irregularity::EntryIsData, Base + Offset, Base + Offset});
  else
    note(Irregularity::RunsIntoData, From, Offset);
}

uint32_t Explorer::fenceAfter(uint32_t Offset) const {
  auto Found = upper_bound(Around.Fences, Base + Offset);
  return Found == Around.Fences.end() ? Size : std::min(*Found - Base, Size);
}

void Explorer::branchTo(uint64_t Address, uint32_t From) {
  if (Around.IsCompiled && Steps[From].Form->Flows != Flow::JumpsIndirectly &&
      Address == Base + fenceAfter(Steps[From].Offset))
    return;
  if (Address - Base <= Size && Address % 4 == Base % 4)
    Pending.push({uint32_t(Address - Base), From});
  else
    note(Irregularity::BranchOutOfCode, From);
}

/// Only straight-line code counts: across a branch, the address might come
/// from a path that is never taken.
std::optional<uint64_t> Explorer::jumpTarget(uint32_t Index,
                                             uint32_t RunStart) const {
  uint32_t From = Index;
  while (From > RunStart && Index - From < MaxJumpSetUp &&
         Steps[From - 1].Form->Flows == Flow::FallsThrough)
    --From;
  KnownValues Known;
  ValueTracker Tracker(Around, Steps);
  for (; From < Index; ++From)
    Tracker.step(Known, Steps[From]);
  const Step &Jump = Steps[Index];
  Value Target = Known.get(Steps.instruction(Jump).operand(Role::Src0));
  if (Jump.operation() == Operation::AddPc)
    Target = Known.sum({Value::Address, uint32_t(Base + Jump.end())}, Target);
  if (Target.Kind != Value::Address || Target.Number - Base > Size)
    return std::nullopt;
  return Target.Number;
}

/// Notes where a step that is no ordinary one leads.
bool Explorer::continuesAfter(uint32_t Index, uint32_t RunStart) {
  const Step &S = Steps[Index];
  switch (S.Form->Flows) {
  case Flow::FallsThrough:
    Exits.emplace_back(Index, Exit::Hidden);
    note(Irregularity::OpaqueInstruction, Index);
    return true;
  case Flow::Jumps:
  case Flow::Branches:
    branchTo(Steps.instruction(S).branchTarget(Steps.addressOf(S)), Index);
    return S.Form->Flows == Flow::Branches;
  case Flow::Calls:
  case Flow::CallsIndirectly:
    Exits.emplace_back(Index, Exit::Call);
    return true;
  case Flow::JumpsIndirectly:
    if (std::optional<uint64_t> Target = jumpTarget(Index, RunStart)) {
      branchTo(*Target, Index);
      if (binary_search(Around.Functions, *Target))
        Exits.emplace_back(Index, Exit::TailCall);
    } else if (auto Known = Jumps.find(Steps.addressOf(S));
               Known != Jumps.end()) {
      for (uint32_t Address : Known->second)
        branchTo(Address, Index);
    } else {
      Exits.emplace_back(Index, Exit::Return);
    }
    return false;
  case Flow::EndsWave:
    break;
  }
  return false;
}

void Explorer::decodeRun(Branch B, std::map<uint32_t, Run>::iterator Next) {
  uint32_t First = Steps.size(), Offset = B.Target, Fence = fenceAfter(Offset);
  uint32_t Limit = Next == Runs.end() ? UINT32_MAX : Next->first;
  Steps.useBanks(B.From == NoIndex ? 0 : Steps.banksAfter(Steps[B.From]));
  for (;; Offset = Steps[Steps.size() - 1].end()) {
    Offset =
        Steps.decodeStraight(Offset, std::min(Fence, Limit),
                             std::max<int64_t>(MaxSteps - Steps.size(), 0));
    uint32_t Index = Steps.size();
    if (Index > MaxSteps)
      throw TooMuchWork();
    if (Offset + 4 > Fence) {
      noteEnd(B, First, Index);
      break;
    }
    if (Offset == Limit) {
      Links.push_back({Index - 1, Next->second.First});
      break;
    }
    if (Offset > Limit) {
      noteMiddle(Irregularity::BranchIntoMiddle, Next->second.EnteredFrom,
                 Steps[Index - 1].Offset);
      break;
    }
    if (!Steps.decodeAt(Offset)) {
      noteData(Offset, Index == First ? B.From : Index - 1);
      break;
    }
    const Step &S = Steps[Index];
    if (S.operation() == Operation::SetVgprBanks)
      Steps.useBanks(Steps.banksAfter(S));
    if (S.Form->Flows == Flow::FallsThrough && S.Runs != Unit::Unknown)
      continue;
    MaxSteps -= Effort::Branch / Effort::Decoding;
    // The padding after the code decodes too, and so do zeroes.
    if (S.operation() == Operation::Illegal)
      noteEnd(B, First, Index);
    if (!continuesAfter(Index, First))
      break;
  }
  if (Steps.size() == First)
    return;
  Runs.emplace_hint(Next, B.Target, Run{First, Steps.size(), B.From});
  if (B.From != NoIndex)
    Links.push_back({B.From, First});
}

void Explorer::follow(Branch B) {
  // Branches come in ascending order, so most lead to the last run or past it.
  auto Next = Runs.empty() || Runs.rbegin()->first <= B.Target
                  ? Runs.end()
                  : Runs.upper_bound(B.Target);
  if (Next == Runs.begin())
    return decodeRun(B, Next);
  const Run &Before = std::prev(Next)->second;
  const Step *First = &Steps[Before.First],
             *End = First + (Before.End - Before.First);
  // Most branches are short, and then only the steps near them are searched.
  if (B.From >= Before.First && B.From < Before.End) {
    const Step *From = &Steps[B.From];
    ptrdiff_t Words = (int64_t(B.Target) - From->Offset) / 4;
    End = From + std::min(End - From, std::max<ptrdiff_t>(Words, 0) + 1);
    First = From - std::min(From - First, std::max<ptrdiff_t>(-Words, 0));
  }
  const Step *Found = std::partition_point(
      First, End, [&](const Step &S) { return S.end() <= B.Target; });
  if (Found == End)
    decodeRun(B, Next);
  else if (Found->Offset == B.Target)
    Links.push_back({B.From, uint32_t(Found - &Steps[0])});
  else
    noteMiddle(Irregularity::BranchIntoMiddle, B.From, Found->Offset);
}

/// A branch may also land inside an instruction that nothing reaches. Only the
/// source can tell that from data which the branch skips.
void Explorer::checkGaps() {
  std::optional<uint32_t> End;
  for (const auto &[Start, R] : Runs) {
    for (uint32_t Offset = End.value_or(Start);
         Offset < Start && Start - Offset <= MaxGap;) {
      std::optional<Instruction> I =
          decode(Steps.target(), Steps.section().Bytes.drop_front(Offset));
      uint32_t Next = Offset + (I ? I->size() : 4);
      if (Next > Start)
        noteMiddle(Irregularity::BranchIntoSkipped, R.EnteredFrom, Offset);
      Offset = Next;
    }
    End = Steps[R.End - 1].end();
  }
}

/// Each instruction was read with the banks of the first path that reached it.
/// Another path may differ in those that nothing uses before they are set anew.
void Explorer::checkBanks() {
  for (const Link &L : Links) {
    uint8_t Differing =
        Steps.banksAfter(Steps[L.From]) ^ Steps.banksAt(Steps[L.To].Offset);
    for (uint32_t Index = L.To; Differing && Index < Steps.size(); ++Index) {
      const Step &S = Steps[Index];
      if (S.operation() == Operation::SetVgprBanks ||
          S.Form->Flows == Flow::EndsWave)
        break;
      Instruction I = Steps.instruction(S), Other = I;
      Other.Banks ^= Differing;
      if (!equal(Effects(I), Effects(Other),
                 [](const RegisterUse &A, const RegisterUse &B) {
                   return A.Regs == B.Regs;
                 })) {
        note(Irregularity::BanksDisagree, L.From, Steps[L.To].Offset);
        break;
      }
      if (S.Form->Flows != Flow::FallsThrough &&
          S.Form->Flows != Flow::Branches)
        break;
    }
  }
}

FlowGraph Explorer::formBlocks() const {
  // By step: at first whether a block begins there, and then which block's end
  // it is.
  std::vector<uint32_t> BlockOf(Steps.size() - FirstStep + 1);
  for (const Link &L : Links)
    BlockOf[L.To - FirstStep] = BlockOf[L.From + 1 - FirstStep] = true;
  for (const auto &[Index, How] : Exits)
    BlockOf[Index + 1 - FirstStep] = true;

  std::vector<Block> Blocks;
  Blocks.reserve(std::reduce(BlockOf.begin(), BlockOf.end()) + Runs.size());
  for (const Run &R : make_second_range(Runs))
    for (uint32_t First = R.First, End; First < R.End; First = End) {
      for (End = First + 1; End < R.End && !BlockOf[End - FirstStep]; ++End)
        ;
      // Links and exits name only the ends of blocks.
      BlockOf[First - FirstStep] = BlockOf[End - 1 - FirstStep] = Blocks.size();
      Block &B = Blocks.emplace_back(Block{First, End});
      if (End != R.End)
        B.Successors.push_back(Blocks.size());
    }
  for (const Link &L : Links)
    Blocks[BlockOf[L.From - FirstStep]].Successors.push_back(
        BlockOf[L.To - FirstStep]);
  for (const auto &[Index, How] : Exits)
    Blocks[BlockOf[Index - FirstStep]].Leaves = How;
  return {std::move(Blocks), BlockOf.front()};
}

FlowGraph Explorer::run(uint32_t EntryOffset) {
  Pending.push({EntryOffset, NoIndex});
  while (!Pending.empty()) {
    Branch B = Pending.top();
    Pending.pop();
    uint64_t Before = Steps.size();
    follow(B);
    Steps.effort().spend(Effort::Branch +
                         Effort::Decoding * (Steps.size() - Before));
  }
  checkGaps();
  if (Steps.has(Operation::SetVgprBanks))
    checkBanks();
  return Runs.empty() ? FlowGraph() : formBlocks();
}

FlowGraph explore(const Layout &Around, Code &Steps, uint32_t EntryOffset,
                  const Destinations &Jumps, std::vector<Irregularity> &Noted) {
  return Explorer(Around, Steps, Jumps, Noted).run(EntryOffset);
}

} // namespace dotasm::analysis
