#include "Analysis/Inliner.h"

#include "Analysis/Dataflow.h"
#include "Analysis/ValueTracker.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::analysis {

/// Past this many instructions in copies, or twice the kernel's own, a function
/// is followed from its first call only. That keeps the work linear.
static constexpr size_t MaxCopiedSteps = 50000;
static constexpr unsigned MaxCallDepth = 32;
/// The code that a jump leads to may aim further jumps, which takes a round.
static constexpr unsigned MaxRounds = 6;
/// Where the calling convention keeps the return address.
static constexpr Reg ReturnAddress = reg::Sgpr0 + 30;

namespace {

struct Resolver {
  using State = KnownValues;

  void step(State &Known, const Step &S, Visit &V) {
    if (ValueTracker::passesBy(Known, S))
      return;
    Flow Flows = S.Form->Flows;
    if ((Flows == Flow::CallsIndirectly || Flows == Flow::JumpsIndirectly) &&
        V.flag())
      note(S, Known.get(Steps.instruction(S).operand(Role::Src0)));
    Tracker.step(Known, S);
  }
  void leave(State &Known, Exit How) const { Tracker.leave(Known, How); }

  void note(const Step &S, Value Target) {
    if (Target.Kind != Value::Address)
      return;
    std::vector<uint32_t> Addresses = Sets.numbersOf(Target);
    const CodeSection &Home = Steps.section();
    if (all_of(Addresses, [&](uint64_t Address) {
          return Address - Home.Address < Home.Bytes.size() &&
                 (Address - Home.Address) % 4 == 0;
        }))
      Found[Steps.addressOf(S)] = std::move(Addresses);
  }

  const Code &Steps;
  ValueTracker Tracker;
  ValueSets Sets;
  Destinations Found;
};

} // namespace

Destinations Inliner::resolve(const FlowGraph &Graph) const {
  Resolver Rules = {Steps, {Around, Steps}};
  solve(Steps, Graph, Rules, KnownValues(&Rules.Sets));
  return std::move(Rules.Found);
}

FlowGraph Inliner::exploreFunction(uint32_t Offset) {
  uint32_t FirstStep = Steps.size();
  size_t FirstNote = Noted.size();
  Destinations Assumed;
  for (unsigned Round = 1;; ++Round) {
    FlowGraph Graph = explore(Around, Steps, Offset, Assumed, Noted);
    if (Assumed.empty() && none_of(Graph.blocks(), [](const Block &B) {
          return B.Leaves == Exit::Call || B.Leaves == Exit::Return;
        }))
      return Graph;

    // A compiler aims each jump right before it, and explore() sees those.
    Destinations Found = resolve(Graph);
    bool IsComplete = true;
    SmallVector<uint32_t> Doubtful;
    for (const Block &B : Graph.blocks()) {
      const Step &Last = Steps[B.End - 1];
      uint64_t Address = Steps.addressOf(Last);
      if (Last.Form->Flows != Flow::JumpsIndirectly || Around.IsCompiled ||
          (B.Leaves != Exit::Return && !Assumed.contains(Address)))
        continue;
      auto Now = Found.find(Address);
      if (Now == Found.end()) {
        if (B.Leaves != Exit::Return)
          Doubtful.push_back(B.End - 1);
      } else if (Assumed[Address] != Now->second) {
        Assumed[Address] = Now->second;
        IsComplete = false;
        Doubtful.push_back(B.End - 1);
      }
    }
    if (IsComplete || Round == MaxRounds) {
      for (uint32_t Index : Doubtful)
        note(Irregularity::UnknownJump, Index);
      Calls.merge(Found);
      return Graph;
    }
    Steps.truncate(FirstStep);
    Noted.resize(FirstNote);
  }
}

/// The function at Address, if the call at Index can afford a copy of it.
Inliner::Function *Inliner::admit(uint32_t Index, uint64_t Address) {
  const CodeSection &Home = Steps.section();
  if (Address - Home.Address >= Home.Bytes.size()) {
    note(Irregularity::CallOutOfCode, Index);
    return nullptr;
  }
  // Functions that run into each other are decoded once for each entry.
  if (Depth == MaxCallDepth ||
      Steps.size() > Home.Bytes.size() + MaxCopiedSteps) {
    note(Irregularity::TooManyCalls, Index);
    return nullptr;
  }
  auto [Found, IsNew] = Functions.try_emplace(Address - Home.Address);
  Function &F = Found->second;
  if (IsNew) {
    uint32_t Before = Steps.size();
    F.Graph = exploreFunction(Found->first);
    F.NumSteps = Steps.size() - Before;
  }
  if (F.Graph.empty() || F.IsActive)
    return nullptr;
  if (F.IsCopied && F.NumSteps > Budget) {
    note(Irregularity::TooManyCalls, Index);
    return nullptr;
  }
  if (std::exchange(F.IsCopied, true))
    Budget -= F.NumSteps;
  return &F;
}

/// The result has no entry unless every callee is followed.
Inliner::Copy Inliner::copyCallees(uint32_t Index) {
  const Step Call = Steps[Index];
  uint64_t From = Steps.addressOf(Call);
  SmallVector<uint64_t, 2> Addresses;
  if (Call.Form->Flows == Flow::Calls)
    Addresses.push_back(Steps.instruction(Call).branchTarget(From));
  else if (auto Known = Calls.find(From); Known != Calls.end())
    append_range(Addresses, Known->second);
  else
    note(Irregularity::UnknownCall, Index);

  SmallVector<Function *, 2> Callees;
  for (uint64_t Address : Addresses)
    if (!Callees.emplace_back(admit(Index, Address)))
      return {};
  const Access *Result = Steps.find(Call, Role::Dst);
  Reg Link = Result ? Result->Regs.First : ReturnAddress;
  Copy All;
  ++Depth;
  for (Function *F : Callees) {
    F->IsActive = true;
    Copy One = copy(F->Graph, Link);
    F->IsActive = false;
    All.Entries.append(One.Entries);
    All.Returns.append(One.Returns);
  }
  --Depth;
  return All;
}

/// Appends Graph's blocks, with each callee's right after the call. Link is the
/// register that it returns through, if it is a function.
Inliner::Copy Inliner::copy(const FlowGraph &Graph, std::optional<Reg> Link) {
  Copy Result;
  std::vector<uint32_t> NewIndex(Graph.size());
  SmallVector<std::pair<uint32_t, Copy>> Sites;
  for (auto [Index, B] : enumerate(Graph.blocks())) {
    uint32_t New = NewIndex[Index] = Blocks.size();
    Blocks.push_back(B);
    if (B.Leaves == Exit::Return) {
      Result.Returns.push_back(New);
      const Access *Target = Steps.find(Steps[B.End - 1], Role::Src0);
      if (!Target || Target->Regs.First != Link) {
        note(Irregularity::UnknownJump, B.End - 1);
        Blocks[New].Leaves = Exit::Hidden;
      }
    } else if (B.Leaves == Exit::Call) {
      Sites.emplace_back(New, copyCallees(B.End - 1));
    }
  }
  for (uint32_t New : NewIndex)
    for (uint32_t &Next : Blocks[New].Successors)
      Next = NewIndex[Next];

  for (const auto &[New, Callees] : Sites) {
    if (Callees.Entries.empty()) {
      Blocks[New].Leaves = Exit::Hidden;
      continue;
    }
    auto After = std::exchange(Blocks[New].Successors, Callees.Entries);
    for (uint32_t Return : Callees.Returns)
      Blocks[Return].Successors = After;
  }
  Result.Entries = {NewIndex[Graph.entry()]};
  return Result;
}

FlowGraph Inliner::run(const FlowGraph &Root, bool IsKernel) {
  Budget = MaxCopiedSteps + 2 * size_t(Steps.size());
  uint32_t Entry =
      copy(Root, IsKernel ? std::nullopt : std::optional(ReturnAddress))
          .Entries[0];
  return {std::move(Blocks), Entry};
}

std::vector<uint64_t> Inliner::callees() const {
  std::vector<uint64_t> Addresses;
  for (uint32_t Offset : make_first_range(Functions))
    Addresses.push_back(Steps.section().Address + Offset);
  return Addresses;
}

} // namespace dotasm::analysis
