// The scratch-base hazard: a fresh value of s102 or s103 may be forwarded to a
// read of src_flat_scratch_base_lo or _hi, whose codes have the same low bits.

#include "Check/Searcher.h"
#include "Hazards/Kinds.h"
#include "Hazards/RecentUses.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::check {

/// How many writes of SGPRs push one out of the forwarding buffer.
static constexpr unsigned SafeWrites = 10;
static constexpr Reg FirstAlias = reg::FlatScratchBaseLo & 0x7f;

namespace {

struct ScratchBase {
  using State = RecentUses;

  void step(State &Writes, const Step &S, Visit &V);
  void leave(State &Writes, Exit How) const {
    if (Task.endsHazards(How))
      Writes.clear();
  }
  const RecentUses::Use *findMistaken(const State &Writes,
                                      const Instruction &Half) const;

  Search &Task;
  const Code &Steps;
};

} // namespace

const RecentUses::Use *
ScratchBase::findMistaken(const State &Writes, const Instruction &Half) const {
  for (const OperandInfo &Info : Half.form().operands()) {
    RegRange Regs = Half.registers(Info);
    if (Regs.First != reg::FlatScratchBaseLo &&
        Regs.First != reg::FlatScratchBaseHi)
      continue;
    Regs.First -= reg::FlatScratchBaseLo - FirstAlias;
    if (const RecentUses::Use *Fresh = Writes.find(Regs))
      return Fresh;
  }
  return nullptr;
}

void ScratchBase::step(State &Writes, const Step &S, Visit &V) {
  if (S.waitsForAlu() && !Steps.aluWait(S).SaSdst && !Steps.aluWait(S).VaSdst)
    return Writes.clear();
  if (!S.isAlu())
    return;
  if (Writes.find({FirstAlias, 2})) {
    Instruction I = Steps.instruction(S);
    const RecentUses::Use *Fresh = findMistaken(Writes, I);
    if (!Fresh && I.isDual())
      Fresh = findMistaken(Writes, I.second());
    if (Fresh) {
      Cure Both = Cure::drain(AluCounter::SaSdst);
      Both |= Cure::drain(AluCounter::VaSdst);
      Task.addHazard(Feature::ScratchBaseHazard, V, Both, nullptr,
                     Fresh->Index);
      Writes.clear();
    }
  }
  if (!Steps.writes(S, {reg::Sgpr0, reg::ExecHi + 1}))
    return;
  Writes.age(1);
  Writes.keepYoungerThan(SafeWrites);
  for (Reg R : {FirstAlias, Reg(FirstAlias + 1)})
    if (Steps.writes(S, {R, 1}))
      Writes.add({{R, 1}, V.Index});
}

void findScratchBaseHazards(Search &Task) {
  ScratchBase Rules = {Task, Task.P.Steps};
  if (Task.looksFor(Feature::ScratchBaseHazard))
    run(Task, Rules);
}

} // namespace dotasm::check
