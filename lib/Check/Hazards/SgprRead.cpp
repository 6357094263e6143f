// The sgpr-read hazard: once a VALU instruction has read either half of an SGPR
// pair, no write of that pair is ever again interlocked with later reads.

#include "Hazards/ScalarWrites.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::check {

namespace {

class SgprRead {
public:
  struct State : ScalarWrites {
    uint8_t LdsNops = 0; ///< In a row. Enough of them disarm every pair.

    bool operator==(const State &) const = default;
    bool merge(const State &Other) {
      LdsNops = 0;
      return ScalarWrites::merge(Other);
    }
  };
  static constexpr Feature Id = Feature::SgprReadHazard;

  explicit SgprRead(Search &Task);

  void step(State &Now, const Step &S, Visit &V);
  void endBlock(State &Now, Visit &V) { Now.endBlock(Task, Id, V); }
  void leave(State &Now, Exit How) const {
    if (Task.endsHazards(How))
      Now.settle();
    if (How == Exit::Hidden && Task.GuardsUnknownCode)
      Now.Armed.fill();
  }

private:
  Search &Task;
  const Code &Steps;
  /// A scalar read of one of these waits for the VALU's writes of SGPRs.
  ScalarSet Interlocked;
};

} // namespace

SgprRead::SgprRead(Search &Task) : Task(Task), Steps(Task.P.Steps) {
  // This is LLVM's reading, in which a caller or a callee may have armed any
  // pair.
  if (!Task.P.IsKernel || Task.P.hasCalls()) {
    Interlocked.fill();
    return;
  }
  for (const Step &S : Steps.steps())
    if (S.Runs == Unit::VectorAlu && S.HasScalars)
      for (const Access &A : Steps.accesses(S))
        if (A.IsRead && A.isGeneralScalar())
          Interlocked.add(pairsOf(A.Regs));
}

void SgprRead::step(State &Now, const Step &S, Visit &V) {
  bool IsLdsNop =
      S.Runs == Unit::Lds && S.operation() == Operation::NoOperation;
  Now.LdsNops = IsLdsNop ? Now.LdsNops + 1 : 0;
  if (S.Runs == Unit::ScalarMemory ||
      S.Form->Space == MemorySpace::BufferSpace ||
      S.Form->Space == MemorySpace::ImageSpace)
    Now.settle();
  else if (Now.LdsNops >= (Task.P.target().Wave64 ? 8 : 4))
    Now.Armed.clear();
  else if (S.waitsForAlu())
    Now.wait(Steps.aluWait(S));
  if (!S.HasScalars || !S.isAlu())
    return;

  for (const Access &A : Steps.accesses(S))
    if (A.IsRead && A.isGeneralScalar()) {
      Now.read(Task, Id, S, A, Interlocked.overlaps(A.Regs), V);
      if (S.Runs == Unit::VectorAlu)
        Now.Armed.add(pairsOf(A.Regs));
    }
  // No cure can follow a call, and LLVM has none for the address that it
  // writes.
  for (const Access &A : Steps.accesses(S)) {
    if (!A.IsWritten || !A.isGeneralScalar() || !Now.Armed.overlaps(A.Regs) ||
        S.isCall())
      continue;
    // Of VCC, only the last write counts.
    if (A.isVcc()) {
      Now.VccByValu = false;
      Now.BySalu.remove(Vcc);
    }
    Now.write(S, A.isVcc() ? Vcc : A.Regs);
  }
}

void findSgprReadHazards(Search &Task) {
  if (!Task.looksFor(SgprRead::Id))
    return;
  SgprRead Rules(Task);
  SgprRead::State AtEntry;
  if (!Task.P.IsKernel && Task.GuardsUnknownCode)
    AtEntry.Armed.fill();
  run(Task, Rules, AtEntry);
}

} // namespace dotasm::check
