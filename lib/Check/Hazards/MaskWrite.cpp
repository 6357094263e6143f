// The mask-write hazard: once a VALU instruction has read an SGPR as a lane
// mask, its next write is not interlocked with later reads.

#include "Hazards/ScalarWrites.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::check {

namespace {

struct MaskWrite {
  using State = ScalarWrites;
  static constexpr Feature Id = Feature::MaskWriteHazard;

  [[gnu::always_inline]] void step(State &Now, const Step &S, Visit &V) {
    if (!S.IsPlainVector && (S.HasScalars || S.waitsForAlu()))
      examine(Now, S, V);
  }
  void examine(State &Now, const Step &S, Visit &V) {
    if (S.waitsForAlu())
      Now.wait(Task.P.Steps.aluWait(S));
    // No cure can follow a call, and LLVM has none for the address that it
    // writes.
    if (S.HasScalars && !S.isCall())
      useScalars(Now, S, V);
    else if (S.HasScalars)
      read(Now, S, V);
  }
  void endBlock(State &Now, Visit &V) { Now.endBlock(Task, Id, V); }
  void leave(State &Now, Exit How) const {
    if (Task.endsHazards(How))
      Now = {};
  }

  void read(State &Now, const Step &S, Visit &V) {
    if (!Now.hasPending())
      return;
    for (const Access &A : Task.P.Steps.accesses(S))
      if (A.IsRead && A.isGeneralScalar())
        Now.read(Task, Id, S, A, /*IsInterlocked=*/true, V);
  }
  void useScalars(State &Now, const Step &S, Visit &V) {
    std::span<const Access> Accesses = Task.P.Steps.accesses(S);
    if (S.isAlu())
      read(Now, S, V);
    for (const Access &A : Accesses)
      if (A.IsWritten && A.isGeneralScalar() && Now.Armed.overlaps(A.Regs)) {
        Now.Armed.remove(A.Regs);
        if (S.isAlu())
          Now.write(S, A.Regs);
      }
    // An instruction's own carry out is safe from its carry in.
    if (S.Runs == Unit::VectorAlu)
      for (const Access &A : Accesses)
        if (A.IsRead && A.IsLaneMask && A.isGeneralScalar())
          Now.Armed.add(A.Regs);
  }

  Search &Task;
};

} // namespace

void findMaskWriteHazards(Search &Task) {
  if (MaskWrite Rules = {Task}; Task.looksFor(MaskWrite::Id))
    run(Task, Rules);
}

} // namespace dotasm::check
