#ifndef DOTASM_LIB_EMU_RUNMICROOPS_H
#define DOTASM_LIB_EMU_RUNMICROOPS_H

#include "Core/Wave.h"

namespace dotasm::emu {

/// W's mode must allow them. It stops at an access that fails.
template <unsigned NumBanks>
[[gnu::always_inline]] inline void runMicroOps(Wave &W, const MicroCode &Code,
                                               bool NotesLoads) {
  bool Flushes = flushesSingles(W.Mode);
  for (const MicroOp &Op : Code.Ops) {
    if (Op.Kind == MicroOp::Rows) [[likely]] {
#pragma GCC unroll 2
      for (unsigned Bank = 0; Bank < NumBanks; ++Bank) {
        const RowPlan *Plan = Code.Plans + Op.Index, *End = Plan + Op.Value;
        do {
          RowOutcome Outcome =
              Op.Kernel(Plan, End, W.Banks[Bank]->data(),
                        W.Scalars[isa::reg::ExecLo + Bank], 0, Flushes);
          if (!Outcome.Declined) [[likely]]
            break;
          Code.Owners[Outcome.Last - Code.Plans]->runInLanes(
              W, uint64_t(Outcome.Declined) << Bank * BankLanes);
          Plan = Outcome.Last + 1;
        } while (Plan != End);
      }
    } else if (Op.Kind == MicroOp::Access) {
      W.Current = Op.Of;
      Op.Does->run(W);
      if (W.hasFailed()) [[unlikely]]
        return;
      if (NotesLoads)
        W.Pending.issue(*Op.Of, W.exec(), W.FlatLdsLanes);
    } else if (Op.Kind == MicroOp::Call) {
      Op.Does->run(W);
    } else {
      uint32_t Value =
          Op.Kind == MicroOp::FillScalar ? W.Scalars[Op.Value] : Op.Value;
      for (unsigned Bank = 0; Bank < NumBanks; ++Bank)
        W.Host->Fill(Value, Value, W.Banks[Bank][Op.Index].data());
    }
  }
}

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_RUNMICROOPS_H
