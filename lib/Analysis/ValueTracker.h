// What instructions do to KnownValues.

#ifndef DOTASM_LIB_ANALYSIS_VALUETRACKER_H
#define DOTASM_LIB_ANALYSIS_VALUETRACKER_H

#include "Analysis/FlowGraph.h"
#include "Analysis/KnownValues.h"
#include "Analysis/Layout.h"

namespace dotasm::analysis {

class ValueTracker {
public:
  /// Constants are followed in the VGPRs of Watched only.
  ValueTracker(const Layout &Around, const Code &Steps,
               const RegisterSet &Watched = {})
      : Around(Around), Steps(Steps), Watched(Watched) {}

  /// Whether S neither reads nor changes anything that is known.
  static bool passesBy(const KnownValues &Known, const Step &S) {
    return S.IsPlainVector && !Known.mayKnowAny(S.Vgprs);
  }
  [[gnu::always_inline]] void step(KnownValues &Known, const Step &S) const {
    if (mayMakeValue(S))
      return follow(Known, S);
    forgetResults(Known, S);
  }
  void leave(KnownValues &Known, Exit How) const;

private:
  struct Result {
    isa::Reg Register;
    Value Holds;
  };
  using Results = llvm::SmallVector<Result, 2>;

  /// Most instructions can do no more than overwrite a value.
  static bool mayMakeValue(const Step &S) {
    using isa::Trait;
    return S.Runs == Unit::ScalarAlu || S.Runs == Unit::ScalarMemory ||
           S.IsDual || S.Form->is(Trait::CopiesValues) ||
           S.Form->is(Trait::IndexesRegisters);
  }
  [[gnu::always_inline]] void forgetResults(KnownValues &Known,
                                            const Step &S) const {
    for (const Access &A : Steps.accesses(S)) {
      if (!A.IsWritten)
        continue;
      if (Known.mayKnow(A.Regs))
        Known.forget(A.Regs);
      // Lanes that were inactive never got the constant.
      if (A.isExec())
        Known.forgetVectorConstants();
    }
  }
  void follow(KnownValues &Known, const Step &S) const;
  bool mayYieldValue(const KnownValues &Known, const Step &S) const;
  void evaluate(const KnownValues &Known, const Step &S,
                const isa::Instruction &I, Results &Out) const;
  Value loadPointer(uint64_t Address) const;
  void writeLane(KnownValues &Known, const Step &S) const;
  void forgetWritten(KnownValues &Known, const Step &S) const;

  const Layout &Around;
  const Code &Steps;
  RegisterSet Watched;
};

} // namespace dotasm::analysis

#endif // DOTASM_LIB_ANALYSIS_VALUETRACKER_H
