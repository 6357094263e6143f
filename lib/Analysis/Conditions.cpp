#include "Analysis/Conditions.h"

#include "llvm/ADT/STLExtras.h"

#include <map>
#include <numeric>

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::analysis {

static constexpr unsigned MaxConditions = 64;
/// Copies of blocks, for each block and in all, beyond the first.
static constexpr size_t CopiesPerBlock = 3, SpareCopies = 256;
/// The outcomes of a test are bits, as in isa::Predicate. A test that is merely
/// true or false has the outcomes of a comparison with zero.
static constexpr uint8_t IsZero = uint8_t(Predicate::Equal),
                         IsNotZero = uint8_t(Predicate::LessGreater),
                         AnyOutcome = IsZero | IsNotZero;

namespace {

/// What is tested: a flag as it stands, or the computation that set it.
struct Condition {
  uint64_t Computation = 0;
  /// A constant, or a range of registers.
  std::array<std::pair<uint64_t, uint16_t>, 3> Inputs = {};

  void setInput(unsigned Index, RegRange Regs) {
    Inputs[Index] = {Regs.First, Regs.Count};
  }
  bool dependsOn(const RegisterSet &Written) const {
    return any_of(Inputs, [&](const auto &Input) {
      return Input.second && Written.overlaps({Reg(Input.first), Input.second});
    });
  }
  auto operator<=>(const Condition &) const = default;
};

/// A condition by its number, and the outcomes that it can have.
using Fact = std::pair<uint32_t, uint8_t>;

class Separator {
public:
  Separator(const Code &Steps, const FlowGraph &Graph)
      : Steps(Steps), Graph(Graph), Summaries(Graph.size()) {}

  FlowGraph run();

private:
  struct Summary {
    SmallVector<Fact, 2> IfTaken;
    uint64_t Target = 0; ///< Of its branch.
    /// Bits by condition: those that the block changes, and those that are
    /// tested from its start on before anything changes them.
    uint64_t Changed = 0, Live = 0;
  };

  void findTests(uint32_t Index);
  std::optional<std::pair<Condition, uint8_t>>
  computationOf(const Step &S, const RegisterSet &WrittenSince) const;
  bool keepRepeated();
  void findLiveConditions();
  bool follow(uint32_t From, uint32_t To, uint64_t &Known) const;

  const Code &Steps;
  const FlowGraph &Graph;
  std::vector<Summary> Summaries;
  /// For each block, the first with the same instructions. Every call has a
  /// copy of its callee.
  std::vector<uint32_t> Originals;
  std::map<Condition, uint32_t> Numbers;
  std::vector<Condition> Conditions;
};

} // namespace

/// A word holds the facts of the seven lowest conditions, in order. Those
/// beyond are forgotten.
static constexpr unsigned OutcomeBits = 3, FactBits = 9, MaxFacts = 7;

static void addWrites(const Code &Steps, const Step &S, RegisterSet &Written) {
  if (S.Form->is(Trait::IndexesRegisters))
    Written.fill();
  for (const Access &A : Steps.accesses(S))
    if (A.IsWritten)
      Written.add(A.Regs);
}

/// What S sets its flag from, and the outcomes for which it is not zero.
std::optional<std::pair<Condition, uint8_t>>
Separator::computationOf(const Step &S, const RegisterSet &WrittenSince) const {
  const Form &F = *S.Form;
  bool IsScalar = S.Runs == Unit::ScalarAlu,
       Compares = F.Semantics == Operation::Compare;
  if (F.Extended != Extension::NoExtension ||
      !(IsScalar ? F.ImpliedReads.empty() &&
                       (Compares || F.Semantics == Operation::TestBit ||
                        F.is(Trait::BitwiseLogic))
                 : Compares))
    return std::nullopt;

  Instruction I = Steps.instruction(S);
  Condition Tested;
  for (Role R : {Role::Src0, Role::Src1}) {
    Operand Op = I.operand(R);
    if (Op.Neg || Op.Abs || Op.Half == Part::HighHalf ||
        (Op.isRegister() && !Op.isVgpr() && Op.Regs.First > reg::ExecHi))
      return std::nullopt;
    if (Op.isRegister())
      Tested.setInput(sourceIndex(R), Op.Regs);
    else
      Tested.Inputs[sourceIndex(R)].first =
          Op.ValueType.Width > 32 ? Op.Value : uint32_t(Op.Value);
  }
  if (!IsScalar)
    Tested.setInput(2, {reg::ExecLo, 2});
  if (Tested.dependsOn(WrittenSince))
    return std::nullopt;

  Type Compared = I.operand(Role::Src0).ValueType;
  auto Set = [&](unsigned Variant, uint8_t Outcomes) {
    Tested.Computation =
        uint64_t(Variant) << 24 | Compared.Width << 16 | unsigned(F.Semantics);
    return std::pair(Tested, Outcomes);
  };
  if (F.Semantics == Operation::TestBit)
    return Set(0, F.Parameter ? IsNotZero : IsZero);
  // A comparison for equality is the same with and without a sign.
  if (uint8_t Outcomes = uint8_t(F.Condition) & AnyOutcome;
      IsScalar && Compares && !Compared.isFloat())
    return Set(Compared.Kind == ElementKind::Signed && Outcomes != IsZero &&
                   Outcomes != IsNotZero,
               Outcomes);
  return Set(2 + F.Record, IsNotZero);
}

void Separator::findTests(uint32_t Index) {
  const Block &B = Graph[Index];
  const Step &Branch = Steps[B.End - 1];
  if (!is_contained({Operation::BranchOnScc, Operation::BranchOnVcc,
                     Operation::BranchOnExec},
                    Branch.operation()))
    return;
  auto Add = [&](const Condition &Tested, uint8_t IfSet) {
    auto [Found, IsNew] = Numbers.try_emplace(Tested, Conditions.size());
    if (IsNew)
      Conditions.push_back(Tested);
    Summaries[Index].IfTaken.push_back(
        {Found->second, Branch.Form->Parameter ? IfSet : AnyOutcome & ~IfSet});
  };
  Summaries[Index].Target =
      Steps.instruction(Branch).branchTarget(Steps.addressOf(Branch));
  RegRange Flag = Steps.accesses(Branch).front().Regs;
  Condition AsItStands;
  AsItStands.setInput(0, Flag);
  Add(AsItStands, IsNotZero);

  RegisterSet Written;
  for (uint32_t At = B.End - 1; At-- > B.First;) {
    const Step &S = Steps[At];
    addWrites(Steps, S, Written);
    if (!Written.overlaps(Flag))
      continue;
    // The scalar unit computes SCC, and a vector comparison computes a mask.
    if ((Flag.First == reg::Scc) == (S.Runs == Unit::ScalarAlu))
      if (auto Computed = computationOf(S, Written))
        Add(Computed->first, Computed->second);
    return;
  }
}

/// Numbers the conditions that have several tests from 0, and drops the rest.
bool Separator::keepRepeated() {
  std::vector<uint32_t> Tests(Conditions.size()),
      NewNumber(Conditions.size(), NoIndex);
  for (const Summary &S : Summaries)
    for (Fact F : S.IfTaken)
      ++Tests[F.first];
  std::vector<Condition> Kept;
  for (auto [Index, Tested] : enumerate(Conditions))
    if (Tests[Index] > 1 && Kept.size() < MaxConditions) {
      NewNumber[Index] = Kept.size();
      Kept.push_back(Tested);
    }
  for (Summary &S : Summaries) {
    for (Fact &F : S.IfTaken)
      F.first = NewNumber[F.first];
    erase_if(S.IfTaken, [](Fact F) { return F.first == NoIndex; });
  }
  Conditions = std::move(Kept);
  return !Conditions.empty();
}

void Separator::findLiveConditions() {
  std::vector<uint32_t> Work;
  for (auto [Index, B, S] : enumerate(Graph.blocks(), Summaries)) {
    if (Originals[Index] != Index) {
      S.Changed = Summaries[Originals[Index]].Changed;
    } else {
      RegisterSet Written;
      if (B.Leaves == Exit::Hidden)
        Written.fill();
      for (uint32_t At = B.First; At < B.End; ++At)
        addWrites(Steps, Steps[At], Written);
      for (auto [Number, Tested] : enumerate(Conditions))
        S.Changed |= uint64_t(Tested.dependsOn(Written)) << Number;
    }
    for (Fact F : S.IfTaken)
      S.Live |= uint64_t(1) << F.first & ~S.Changed;
    Work.push_back(Index);
  }
  while (!Work.empty()) {
    uint32_t Index = Work.back();
    Work.pop_back();
    for (uint32_t Before : Graph.predecessors(Index)) {
      Summary &S = Summaries[Before];
      if (uint64_t New = Summaries[Index].Live & ~S.Changed & ~S.Live) {
        S.Live |= New;
        Work.push_back(Before);
      }
    }
  }
}

/// Takes what is known at the start of From to the start of To. False if it
/// rules that edge out.
bool Separator::follow(uint32_t From, uint32_t To, uint64_t &Known) const {
  const Summary &S = Summaries[From];
  // Only the conditions in Present have their Outcomes.
  std::array<uint8_t, MaxConditions> Outcomes;
  uint64_t Present = 0;
  for (; Known; Known >>= FactBits) {
    unsigned Number = Known >> OutcomeBits & (MaxConditions - 1);
    Present |= uint64_t(1) << Number;
    Outcomes[Number] = Known & AnyOutcome;
  }
  Present &= ~S.Changed;

  const Step &Branch = Steps[Graph[From].End - 1],
             &Next = Steps[Graph[To].First];
  if (bool IsTaken = S.Target == Steps.addressOf(Next);
      IsTaken != (Next.Offset == Branch.end()))
    for (auto [Number, IfTaken] : S.IfTaken) {
      uint8_t Before = Present >> Number & 1 ? Outcomes[Number] : AnyOutcome;
      Outcomes[Number] = Before & (IsTaken ? IfTaken : ~IfTaken);
      if (!Outcomes[Number])
        return false;
      Present |= uint64_t(1) << Number;
    }

  Present &= Summaries[To].Live;
  for (unsigned Count = 0; Present && Count < MaxFacts;
       ++Count, Present &= Present - 1) {
    uint64_t Number = countr_zero(Present);
    Known |= (Number << OutcomeBits | Outcomes[Number]) << Count * FactBits;
  }
  return true;
}

FlowGraph Separator::run() {
  DenseMap<std::tuple<uint32_t, uint32_t, Exit>, uint32_t> Distinct;
  for (auto [Index, B] : enumerate(Graph.blocks())) {
    auto [Original, IsNew] =
        Distinct.try_emplace({B.First, B.End, B.Leaves}, Index);
    Originals.push_back(Original->second);
    if (IsNew)
      findTests(Index);
    else
      Summaries[Index] = Summaries[Original->second];
  }
  if (!keepRepeated())
    return {};
  findLiveConditions();

  // A block, and what is known at its start.
  using Copy = std::pair<uint32_t, uint64_t>;
  DenseMap<Copy, uint32_t> Copies(Graph.size());
  std::vector<Copy> Found;
  auto Reach = [&](Copy Wanted) {
    if (Found.size() > CopiesPerBlock * Graph.size() + SpareCopies &&
        !Copies.contains(Wanted))
      Wanted.second = 0;
    auto [At, IsNew] = Copies.try_emplace(Wanted, Found.size());
    if (IsNew)
      Found.push_back(Wanted);
    return At->second;
  };
  Reach({Graph.entry(), 0});
  std::vector<std::pair<uint32_t, uint32_t>> Edges;
  bool LostEdge = false;
  for (uint32_t From = 0; From < Found.size(); ++From) {
    auto [Index, AtStart] = Found[From];
    for (uint32_t Next : Graph[Index].Successors) {
      if (uint64_t Known = AtStart; follow(Index, Next, Known))
        Edges.emplace_back(From, Reach({Next, Known}));
      else
        LostEdge = true;
    }
  }
  if (!LostEdge)
    return {};

  // The order of addresses keeps loops together. The copy that knows least
  // comes first, and its findings are the ones shown.
  std::vector<uint32_t> Order(Found.size()), Place(Found.size());
  std::iota(Order.begin(), Order.end(), 0);
  sort(Order, [&](uint32_t A, uint32_t B) { return Found[A] < Found[B]; });
  std::vector<Block> Blocks(Found.size());
  for (auto [Index, Number, B] : enumerate(Order, Blocks)) {
    Place[Number] = Index;
    const Block &Original = Graph[Found[Number].first];
    B.First = Original.First;
    B.End = Original.End;
    B.Leaves = Original.Leaves;
  }
  for (auto [From, To] : Edges)
    Blocks[Place[From]].Successors.push_back(Place[To]);
  return {std::move(Blocks), Place[0]};
}

FlowGraph withoutContradictions(const Code &Steps, const FlowGraph &Graph) {
  return Graph.empty() ? FlowGraph() : Separator(Steps, Graph).run();
}

} // namespace dotasm::analysis
