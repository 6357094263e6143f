#include "Hazards/ScalarWrites.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::check {

bool ScalarWrites::merge(const ScalarWrites &Other) {
  bool Changed = Other.VccByValu && !VccByValu;
  VccByValu |= Other.VccByValu;
  Changed |= Armed.unite(Other.Armed);
  Changed |= BySalu.unite(Other.BySalu);
  Changed |= ByValu.unite(Other.ByValu);
  return Changed;
}

void ScalarWrites::settle() {
  BySalu.clear();
  ByValu.clear();
  VccByValu = false;
}

void ScalarWrites::wait(const AluWait &Wait) {
  if (!Wait.SaSdst)
    BySalu.clear();
  if (!Wait.VaSdst)
    ByValu.clear();
  VccByValu &= Wait.VaVcc != 0;
}

Cure ScalarWrites::drain() const {
  Cure All;
  for (auto [IsPending, Counter] :
       {std::pair(!BySalu.empty(), AluCounter::SaSdst),
        {!ByValu.empty(), AluCounter::VaSdst},
        {VccByValu, AluCounter::VaVcc}})
    if (IsPending)
      All |= Cure::drain(Counter);
  return All;
}

void ScalarWrites::read(Search &Task, Feature Hazard, const Step &S,
                        const Access &A, bool IsInterlocked, Visit &V) {
  auto Needs = [&](AluCounter Counter) {
    Task.addHazard(Hazard, V, Cure::drain(Counter), &A);
  };
  if (S.Runs == Unit::ScalarAlu) {
    if (A.isVcc())
      VccByValu = false;
    else if (IsInterlocked)
      ByValu.clear();
  }
  if (BySalu.overlaps(A.Regs)) {
    Needs(AluCounter::SaSdst);
    BySalu.clear();
  }
  if (A.isVcc() && std::exchange(VccByValu, false)) {
    Needs(AluCounter::VaVcc);
  } else if (ByValu.overlaps(A.Regs)) {
    if (S.Runs == Unit::VectorAlu)
      Needs(AluCounter::VaSdst);
    ByValu.clear();
  }
}

void ScalarWrites::write(const Step &S, RegRange Regs) {
  if (S.Runs == Unit::ScalarAlu)
    BySalu.add(Regs);
  else if (Vcc.contains(Regs.First))
    VccByValu = true;
  else
    ByValu.add(Regs);
}

void ScalarWrites::endBlock(Search &Task, Feature Hazard, Visit &V) {
  const Block &B = Task.Graph[V.Block];
  if (!Task.GuardsUnknownCode || B.Leaves == Exit::Plain ||
      !(Task.leavesSight(B) || Task.endsHazards(B.Leaves)))
    return;
  if (Cure All = drain(); !All.empty() && V.flag())
    Task.add({.Kind = Violation::UnknownCode,
              .At = V,
              .Remedy = All,
              .Hazard = Hazard});
  settle();
}

} // namespace dotasm::check
