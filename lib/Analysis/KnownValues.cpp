#include "Analysis/KnownValues.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::analysis {

/// Bounds the work for one instruction and one edge.
static constexpr size_t MaxConstants = 32, MaxEntries = 96;

Value KnownValues::get(Reg Register, uint8_t Lane) const {
  if (mayKnow({Register, 1}))
    for (const Entry &E : Entries)
      if (E.Register == Register && E.Lane == Lane)
        return E.Holds;
  return {};
}

Value KnownValues::get(const Operand &Op) const {
  if (!Op || Op.Neg || Op.Abs)
    return {};
  if (!Op.isRegister())
    return {Value::Constant, uint32_t(Op.Value)};
  return Op.Regs.First == reg::Null ? Value{Value::Constant, 0}
                                    : get(Op.Regs.First);
}

void KnownValues::set(Reg Register, Value V, uint8_t Lane) {
  if (V.Kind == Value::Unknown || Register == reg::Null)
    return;
  if (V.Kind == Value::Constant && Entries.size() >= MaxConstants) {
    auto *Oldest = find_if(Entries, [](const Entry &E) {
      return E.Holds.Kind == Value::Constant;
    });
    if (Oldest != Entries.end())
      Entries.erase(Oldest);
  }
  if (Entries.size() >= MaxEntries)
    return;
  Entries.push_back({Register, Lane, V});
  Filter.add({Register, 1});
}

void KnownValues::forget(RegRange Regs) {
  erase_if(Entries, [&](const Entry &E) { return Regs.contains(E.Register); });
  Filter.remove(Regs);
}

void KnownValues::forgetLane(Reg Register, uint8_t Lane) {
  erase_if(Entries, [&](const Entry &E) {
    return E.Register == Register && (E.Lane == Lane || E.Lane == AllLanes);
  });
}

void KnownValues::forgetFile(bool Vector) {
  erase_if(Entries,
           [&](const Entry &E) { return isVgpr(E.Register) == Vector; });
}

void KnownValues::forgetVectorConstants() {
  erase_if(Entries, [](const Entry &E) {
    return isVgpr(E.Register) && E.Holds.Kind == Value::Constant;
  });
}

void KnownValues::forgetAllButAddresses() {
  erase_if(Entries,
           [](const Entry &E) { return E.Holds.Kind != Value::Address; });
}

bool KnownValues::merge(const KnownValues &Other) {
  bool Changed = false;
  // Two paths mostly know the same, in the same order.
  const Entry *Likely = Other.Entries.begin();
  for (Entry &E : Entries) {
    if (Likely != Other.Entries.end() && *Likely == E) {
      ++Likely;
      continue;
    }
    Value Merged = either(E.Holds, Other.get(E.Register, E.Lane));
    Changed |= std::exchange(E.Holds, Merged) != Merged;
  }
  if (Changed)
    erase_if(Entries,
             [](const Entry &E) { return E.Holds.Kind == Value::Unknown; });
  return Changed;
}

static bool isNumeric(Value V) {
  return V.Kind == Value::Constant || V.Kind == Value::Address ||
         V.Kind == Value::Kernarg;
}

Value KnownValues::either(Value A, Value B) const {
  if (A == B)
    return A;
  if (!Sets || A.Kind != B.Kind || !isNumeric(A))
    return {};
  std::vector<uint32_t> Numbers = Sets->numbersOf(A);
  append_range(Numbers, Sets->numbersOf(B));
  return Sets->make(A.Kind, std::move(Numbers));
}

Value KnownValues::sum(Value A, Value B) const {
  if (A.Kind == Value::Constant)
    std::swap(A, B);
  if (!isNumeric(A) || B.Kind != Value::Constant)
    return {};
  if (!A.IsSeveral && !B.IsSeveral)
    return {A.Kind, A.Number + B.Number};
  std::vector<uint32_t> Sums;
  for (uint32_t First : Sets->numbersOf(A))
    for (uint32_t Second : Sets->numbersOf(B))
      Sums.push_back(First + Second);
  return Sets->make(A.Kind, std::move(Sums));
}

} // namespace dotasm::analysis
