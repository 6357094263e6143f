#include "dotasm/ISA/Cure.h"

#include "dotasm/ISA/Matcher.h"
#include "dotasm/ISA/Printer.h"
#include "dotasm/ISA/Syntax.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::isa {

#include "Cures.inc"

Cure Cure::wait(Queue Q, unsigned Later) {
  Cure Result;
  Result.Left[unsigned(Q)] = WaitModel::countFor(Q, Later);
  return Result;
}

Cure &Cure::operator|=(const Cure &Other) {
  for (auto [Mine, Theirs] : zip_equal(Left, Other.Left))
    Mine = std::min(Mine, Theirs);
  DrainsStores |= Other.DrainsStores;
  Drained |= Other.Drained;
  WaitStates = std::max(WaitStates, Other.WaitStates);
  HasScalarNop |= Other.HasScalarNop;
  HasVectorNop |= Other.HasVectorNop;
  if (!Touched)
    Touched = Other.Touched;
  VectorNops = std::max(VectorNops, Other.VectorNops);
  for (auto [Mine, Theirs] : zip_equal(Counted, Other.Counted))
    Mine = std::min(Mine, Theirs);
  return *this;
}

Cure &Cure::operator&=(const Cure &Other) {
  for (auto [Mine, Theirs] : zip_equal(Left, Other.Left))
    Mine = std::max(Mine, Theirs);
  DrainsStores &= Other.DrainsStores;
  Drained &= Other.Drained;
  WaitStates = std::min(WaitStates, Other.WaitStates);
  HasScalarNop &= Other.HasScalarNop;
  HasVectorNop &= Other.HasVectorNop;
  if (!Other.Touched)
    Touched.reset();
  VectorNops = std::min(VectorNops, Other.VectorNops);
  for (auto [Mine, Theirs] : zip_equal(Counted, Other.Counted))
    Mine = std::max(Mine, Theirs);
  return *this;
}

WaitCounts Cure::waitCounts(const WaitModel &Model) const {
  WaitCounts Counts = Counted;
  for (Queue Q : AllQueues) {
    uint16_t &Count = Counts[unsigned(Model.counterOf(Q))];
    Count = std::min(Count, Left[unsigned(Q)]);
  }
  if (DrainsStores)
    Counts[unsigned(Counter::Store)] = 0;
  return Counts;
}

static WrittenOperand number(int64_t Value) {
  return {.Kind = WrittenOperand::Integer, .Value = Value};
}
static WrittenOperand vgpr(Reg R) { return {.Regs = {R, 1}}; }
static constexpr WrittenOperand Null = {.Regs = {reg::Null, 0}};

static Instruction build(const Target &T, StringRef Name,
                         std::initializer_list<WrittenOperand> Operands) {
  Statement S;
  S.Name = findMnemonic(Name);
  for (const WrittenOperand &Op : Operands)
    S.Operands[S.NumOperands++] = Op;
  std::vector<Problem> Unused;
  return *match(S, nullptr, T, Unused);
}

/// An operand whose subfields are what ValueOf gives for their names, or else
/// wait for nothing.
static uint32_t pack(const Target &T, Notation Written,
                     function_ref<uint32_t(StringRef Name)> ValueOf) {
  uint32_t Packed = 0;
  for (const Subfield &S : subfields())
    if (S.belongsTo(Written, *T.Cpu))
      S.Bits.set(&Packed, std::min(ValueOf(S.Name), S.Bits.max()));
  return Packed;
}

static void appendWaits(WaitCounts Counts, const Target &T,
                        SmallVectorImpl<Instruction> &Out) {
  Family F = T.family();
  uint16_t &Loads = Counts[unsigned(Counter::Load)],
           &Lds = Counts[unsigned(Counter::Lds)];
  if (!T.has(Feature::SplitCounters)) {
    uint16_t &Exports = Counts[unsigned(Counter::Export)];
    if (Loads != NoWait || Lds != NoWait || Exports != NoWait)
      Out.push_back(
          build(T, PackedWait,
                {number(pack(T, Notation::CounterList, [&](StringRef Name) {
                  return Name == counterName(Counter::Load, F)     ? Loads
                         : Name == counterName(Counter::Lds, F)    ? Lds
                         : Name == counterName(Counter::Export, F) ? Exports
                                                                   : NoWait;
                }))}));
    Loads = Lds = Exports = NoWait;
  } else if (Loads != NoWait && Lds != NoWait) {
    Out.push_back(build(T, LoadAndLdsWait, {number(Loads << 8 | Lds)}));
    Loads = Lds = NoWait;
  }
  for (auto [Index, Count] : enumerate(Counts)) {
    if (Count == NoWait)
      continue;
    std::string Text = spellWait(Counter(Index), Count, F);
    StringRef Name = StringRef(Text).split(' ').first;
    Out.push_back(T.has(Feature::SplitCounters)
                      ? build(T, Name, {number(Count)})
                      : build(T, Name, {Null, number(Count)}));
  }
}

SmallVector<Instruction, 2> Cure::instructions(const Target &T) const {
  SmallVector<Instruction, 2> Out;
  if (waits())
    appendWaits(waitCounts(WaitModel(T.family())), T, Out);
  if (Drained) {
    // In the order of AluCounter.
    static constexpr StringLiteral Fields[] = {"sa_sdst", "va_vdst", "va_sdst",
                                               "va_ssrc", "va_vcc",  "vm_vsrc"};
    Out.push_back(
        build(T, DependencyWait,
              {number(pack(T, Notation::DependencyList, [&](StringRef Name) {
                for (auto [Index, Field] : enumerate(Fields))
                  if (Drained >> Index & 1 && Name.ends_with(Field))
                    return uint16_t(0);
                return NoWait;
              }))}));
  }
  if (HasScalarNop)
    Out.push_back(build(T, ScalarMove, {Null, number(0)}));
  if (unsigned Count = std::max<unsigned>(HasVectorNop && !Touched, VectorNops))
    Out.append(Count, build(T, VectorNop, {}));
  // With banks, one number may be two registers as a result and as a source.
  if (Touched && T.has(Feature::VgprBanks))
    Out.push_back(build(T, VectorCompare, {Null, number(0), number(0)}));
  else if (Touched)
    Out.push_back(build(T, VectorMove, {vgpr(*Touched), vgpr(*Touched)}));
  if (WaitStates)
    Out.push_back(build(T, Idle, {number(WaitStates - 1)}));
  return Out;
}

/// The waits of a cure, one for each instruction but with decimal counts.
static void spellWaits(const WaitCounts &Counts, Family F,
                       SmallVectorImpl<std::string> &Out) {
  std::string Packed = PackedWait.str() + " ";
  for (auto [Index, Count] : enumerate(Counts)) {
    if (Count == NoWait)
      continue;
    std::string Wait = spellWait(Counter(Index), Count, F);
    if (!Out.empty() && Wait.starts_with(Packed) &&
        Out.front().starts_with(Packed))
      Out.front() += Wait.substr(PackedWait.size());
    else
      Out.push_back(std::move(Wait));
  }
}

std::string Cure::spell(const Target &T, bool IsPortable) const {
  SmallVector<std::string, 3> Parts;
  if (!IsPortable || Counted != NoWaits) {
    spellWaits(waitCounts(WaitModel(T.family())), T.family(), Parts);
  } else if (Left != AnyLeft || DrainsStores) {
    auto Of = [&](Queue Q) { return Left[unsigned(Q)]; };
    SmallVector<std::string, 4> Keys;
    for (auto [Key, Count] :
         {std::pair("vmem=", Of(Queue::VectorMemory)),
          {"lds=", std::min(Of(Queue::Lds), Of(Queue::Gds))},
          {"smem=", Of(Queue::Scalar)},
          {"store=", DrainsStores ? uint16_t(0) : NoWait}})
      if (Count != NoWait)
        Keys.push_back(Key + utostr(Count));
    Parts.push_back("wait " + join(Keys, ", "));
  }
  Cure Rest = *this;
  Rest.Left = AnyLeft;
  Rest.DrainsStores = false;
  Rest.Counted = NoWaits;
  Rest.VectorNops = std::min<uint8_t>(VectorNops, 1);
  for (const Instruction &I : Rest.instructions(T))
    Parts.push_back(toString(I, T));
  return "'" + join(Parts, "' and '") + "'" +
         (VectorNops > 1 ? " " + utostr(VectorNops) + " times" : "");
}

Instruction delayInstruction(const Target &T, uint16_t Operand) {
  return build(T, DelayHint, {number(Operand)});
}

} // namespace dotasm::isa
