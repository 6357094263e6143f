// Collects the micro-operations of a stretch. Going from one kind of work to
// another costs about as much as a row of arithmetic, so work joins an earlier
// operation of its kind where the rows that it uses allow that.

#ifndef DOTASM_LIB_EMU_MICROCODEBUILDER_H
#define DOTASM_LIB_EMU_MICROCODEBUILDER_H

#include "Core/Lanes.h"
#include "Stretches/MicroOp.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"

#include <bitset>

namespace dotasm::emu {

class MicroCodeBuilder {
public:
  bool empty() const { return Ops.empty(); }

  /// A Call or an Access, which nothing passes.
  void add(const MicroOp &Op);
  /// Returns a row that holds a constant, or the scalar register of that
  /// number, for the plan that is added next.
  unsigned addFill(uint32_t Value, bool IsScalar);
  /// A wide kernel may use the row after each of Plan's too.
  void addRows(RowKernel Kernel, const RowPlan &Plan, bool IsWide,
               const Action &Owner, ModeNeeds Needed);
  void addRowsWithFlags(RowKernel Kernel, const RowPlan &Plan, bool IsWide,
                        isa::Reg In, isa::Reg Out);
  void addLdsLoad(const LdsLoad &Load, const RowLoad &Plan);

  MicroCode finish(llvm::BumpPtrAllocator &Storage);

private:
  /// An index into Ops.
  using Place = uint16_t;
  struct Rows {
    unsigned First, Count;
  };
  /// An element of one of the code's arrays, and its operation.
  template <typename T> using Placed = llvm::SmallVector<std::pair<Place, T>>;

  Place join(const MicroOp &Like, Place Earliest, llvm::ArrayRef<Rows> Read,
             Rows Written);
  Place addPlan(const MicroOp &Like, Place Earliest, const RowPlan &Plan,
                bool IsWide, const Action *Owner);
  template <typename T>
  const T *layOut(const Placed<T> &Elements, llvm::BumpPtrAllocator &Storage);

  llvm::SmallVector<MicroOp, 16> Ops;
  Placed<RowFill> Fills;
  Placed<RowPlan> Plans;
  Placed<const Action *> Owners;
  Placed<LdsLoad> LdsLoads;
  Placed<RowLoad> LoadPlans;
  ModeNeeds Needs;

  /// The first operation that may still be joined, and the last one that loads.
  Place Open = 0, LastLoad = 0;
  /// The last operation with flags, and the scalar registers that any has
  /// written.
  Place LastFlags = 0;
  std::bitset<isa::reg::ExecHi> FlagsWritten;
  std::array<Place, NumRows> LastRead = {}, LastWritten = {};
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_MICROCODEBUILDER_H
