// Writes of SGPRs that later reads are not interlocked with. The mask-write and
// sgpr-read hazards differ in which registers that is true of.

#ifndef DOTASM_LIB_CHECK_HAZARDS_SCALARWRITES_H
#define DOTASM_LIB_CHECK_HAZARDS_SCALARWRITES_H

#include "Check/Searcher.h"
#include "Hazards/Kinds.h"

namespace dotasm::check {

struct ScalarWrites {
  /// The registers whose next write will not be interlocked.
  ScalarSet Armed;
  /// Those written since the last wait. VCC has a counter of its own for VALU
  /// writes.
  ScalarSet BySalu, ByValu;
  bool VccByValu = false;

  bool operator==(const ScalarWrites &) const = default;
  bool hasPending() const {
    return VccByValu || !BySalu.empty() || !ByValu.empty();
  }
  bool merge(const ScalarWrites &Other);
  void settle();
  void wait(const isa::AluWait &Wait);
  /// What it takes to settle all of them.
  isa::Cure drain() const;

  /// For an ALU instruction's use of a general scalar register. A scalar read
  /// that IsInterlocked waits for the VALU's writes of SGPRs.
  void read(Search &Task, isa::Feature Hazard, const Step &S, const Access &A,
            bool IsInterlocked, Visit &V);
  void write(const Step &S, isa::RegRange Regs);
  /// Cures what is pending if the block leads to code that takes it to be over.
  void endBlock(Search &Task, isa::Feature Hazard, Visit &V);
};

} // namespace dotasm::check

#endif // DOTASM_LIB_CHECK_HAZARDS_SCALARWRITES_H
