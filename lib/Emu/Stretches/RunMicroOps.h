#ifndef DOTASM_LIB_EMU_RUNMICROOPS_H
#define DOTASM_LIB_EMU_RUNMICROOPS_H

#include "Core/Workgroup.h"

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
        const RowPlan *Plan = Code.Plans + Op.First, *End = Plan + Op.Count;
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
    } else if (Op.Kind == MicroOp::LoadsFromLds) {
      W.Group.lds().load(W, {Code.LdsLoads + Op.First, Op.Count},
                         Code.LoadPlans + Op.First, Op.Dwords);
      if (W.hasFailed()) [[unlikely]]
        return;
    } else if (Op.Kind == MicroOp::RowsWithFlags) {
      auto [In, Out] = Op.Flags;
      const RowPlan *Plan = Code.Plans + Op.First;
      for (unsigned Bank = 0; Bank < NumBanks; ++Bank) {
        uint32_t Lanes = W.Scalars[isa::reg::ExecLo + Bank];
        uint32_t Flags =
            Op.Kernel(Plan, Plan + 1, W.Banks[Bank]->data(), Lanes,
                      In == isa::reg::Null ? 0 : W.Scalars[In + Bank], Flushes)
                .Flags;
        if (Out != isa::reg::Null)
          W.Scalars[Out + Bank] = Flags & Lanes;
      }
    } else if (Op.Kind == MicroOp::Call) {
      Op.Does->run(W);
    } else {
      for (unsigned Bank = 0; Bank < NumBanks; ++Bank)
        W.Host->FillEach(Code.Fills + Op.First, Op.Count, W.Banks[Bank]->data(),
                         W.Scalars);
    }
  }
}

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_RUNMICROOPS_H
