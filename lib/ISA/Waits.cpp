#include "dotasm/ISA/Waits.h"

#include "dotasm/ISA/Syntax.h"

using namespace llvm;

namespace dotasm::isa {

Counter counterOf(WaitEvent Event, Family F) {
  switch (Event) {
  case WaitEvent::VmemLoadEvent:
    return Counter::Load;
  case WaitEvent::VmemStoreEvent:
    return Counter::Store;
  case WaitEvent::LdsEvent:
  case WaitEvent::GdsEvent:
    return Counter::Lds;
  case WaitEvent::SmemEvent:
  case WaitEvent::MessageEvent:
    break;
  }
  return F == Family::GFX12 ? Counter::Scalar : Counter::Lds;
}

unsigned counterLimit(Counter C, Family F) {
  static constexpr uint8_t Limits[][NumCounters] = {{63, 63, 63, 0, 7, 0, 0},
                                                    {63, 63, 63, 31, 7, 63, 7}};
  return Limits[F == Family::GFX12][unsigned(C)];
}

StringRef counterName(Counter C, Family F) {
  static constexpr StringLiteral Names[][NumCounters] = {
      {"vmcnt", "vscnt", "lgkmcnt", "lgkmcnt", "expcnt", "vmcnt", "vmcnt"},
      {"loadcnt", "storecnt", "dscnt", "kmcnt", "expcnt", "samplecnt",
       "bvhcnt"}};
  return Names[F == Family::GFX12][unsigned(C)];
}

std::string spellWait(Counter C, unsigned Count, Family F) {
  std::string Name = counterName(C, F).str(), Number = std::to_string(Count);
  if (F == Family::GFX12)
    return "s_wait_" + Name + " " + Number;
  if (C == Counter::Store)
    return "s_waitcnt_vscnt null, " + Number;
  return "s_waitcnt " + Name + "(" + Number + ")";
}

/// The values of an operand's subfields, in td/Symbols.td's order. The hold
/// count, which GFX10.1 lacks and nothing waits on, is skipped.
template <size_t Count>
static std::array<uint8_t, Count> unpack(const Instruction &I, Notation N) {
  ProcessorSet Processors = I.form().Processors;
  std::array<uint8_t, Count> Values = {};
  size_t Next = 0;
  for (const Subfield &S : subfields())
    if (S.Of == N && S.Processors & Processors && S.Name != "depctr_hold_cnt") {
      Values[Next++] = S.Bits.get(I.Words);
      if (Next == Count)
        break;
    }
  return Values;
}

WaitCounts waitCounts(const Instruction &I) {
  WaitCounts Counts;
  Counts.fill(NoWait);
  Family F = I.form().Generation;
  auto Set = [&](Counter C, unsigned Count) {
    if (Count < counterLimit(C, F))
      Counts[unsigned(C)] = Count;
  };
  // A count that a register adds to is not known, so it proves nothing.
  if (Operand Added = I.operand(Role::Src0);
      Added && Added.Regs.First != reg::Null)
    return Counts;

  uint16_t Number = I.Words[0];
  bool IsOldWait =
      F == Family::GFX12 && I.operation() == Operation::WaitCounters;
  switch (IsOldWait ? Operation::WaitIdle : I.operation()) {
  case Operation::WaitCounters: {
    auto [Memory, Export, Lds] = unpack<3>(I, Notation::CounterList);
    Set(Counter::Load, Memory);
    Set(Counter::Export, Export);
    Set(Counter::Lds, Lds);
    break;
  }
  case Operation::WaitLoadsAndLds:
  case Operation::WaitStoresAndLds:
    Set(*counterBesideLds(I.operation()), Number >> 8);
    Set(Counter::Lds, Number & 0xff);
    break;
  case Operation::WaitIdle:
    for (unsigned C = 0; C < NumCounters; ++C)
      Set(Counter(C), 0);
    break;
  default:
    if (std::optional<Counter> C = soleCounter(I.operation()))
      Set(*C, Number);
  }
  return Counts;
}

std::optional<Counter> soleCounter(Operation Wait) {
  static_assert(unsigned(Operation::WaitBvh) - unsigned(Operation::WaitLoads) ==
                unsigned(Counter::Bvh));
  if (Wait < Operation::WaitLoads || Wait > Operation::WaitBvh)
    return std::nullopt;
  return Counter(unsigned(Wait) - unsigned(Operation::WaitLoads));
}

std::optional<Counter> counterBesideLds(Operation Wait) {
  if (Wait == Operation::WaitLoadsAndLds)
    return Counter::Load;
  if (Wait == Operation::WaitStoresAndLds)
    return Counter::Store;
  return std::nullopt;
}

AluWait aluWait(const Instruction &I) {
  auto [SaSdst, VaVdst, VaSdst, VaSsrc, VaVcc, VmVsrc] =
      unpack<6>(I, Notation::DependencyList);
  return {SaSdst, VaVdst, VaSdst, VaSsrc, VaVcc, VmVsrc};
}

} // namespace dotasm::isa
