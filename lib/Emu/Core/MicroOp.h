// The pieces that a stretch is run as. They lie close together in memory, and
// plain arithmetic never looks at its instruction or its action.

#ifndef DOTASM_LIB_EMU_MICROOP_H
#define DOTASM_LIB_EMU_MICROOP_H

#include "Semantics/Numbers.h"
#include "Simd/RowKernels.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"

namespace dotasm::emu {

class Action;
struct DecodedInstruction;

struct MicroOp {
  enum Kinds : uint8_t {
    Rows,         ///< Kernel runs Value of the plans, from the Index-th on.
    FillConstant, ///< Row Index gets Value.
    FillScalar,   ///< Row Index gets the scalar register of that number.
    Call,         ///< Does runs, and cannot fail.
    Access,       ///< Does runs as the instruction Of, which uses memory.
  };

  Kinds Kind;
  uint16_t Index = 0;
  uint32_t Value = 0;
  union {
    RowKernel Kernel = nullptr;
    const Action *Does;
  };
  const DecodedInstruction *Of = nullptr;
};

/// The row kernels round to nearest and keep the denormals of f16 and f64.
struct ModeNeeds {
  uint32_t Mask = 0, Bits = 0;

  void add(ModeNeeds Other) {
    Mask |= Other.Mask;
    Bits |= Other.Bits;
  }
  bool allow(FloatMode Mode) const { return (Mode.Bits & Mask) == Bits; }
};

inline bool flushesSingles(FloatMode Mode) {
  return (Mode.Bits >> FloatMode::DenormalsAt & 3) != 3;
}

struct MicroCode {
  llvm::ArrayRef<MicroOp> Ops;
  const RowPlan *Plans = nullptr;
  /// For each plan, the action that takes the lanes which its kernel declines.
  const Action *const *Owners = nullptr;
  ModeNeeds Needs;
};

class MicroCodeBuilder {
public:
  bool empty() const { return Ops.empty(); }
  void add(const MicroOp &Op) { Ops.push_back(Op); }
  void addRows(RowKernel Kernel, const RowPlan &Plan, const Action &Owner,
               ModeNeeds Needed) {
    if (Ops.empty() || Ops.back().Kind != MicroOp::Rows ||
        Ops.back().Kernel != Kernel)
      add({.Kind = MicroOp::Rows,
           .Index = uint16_t(Plans.size()),
           .Kernel = Kernel});
    ++Ops.back().Value;
    Plans.push_back(Plan);
    Owners.push_back(&Owner);
    Needs.add(Needed);
  }
  MicroCode finish(llvm::BumpPtrAllocator &Storage) const {
    return {llvm::ArrayRef(Ops).copy(Storage),
            llvm::ArrayRef(Plans).copy(Storage).data(),
            llvm::ArrayRef(Owners).copy(Storage).data(), Needs};
  }

private:
  llvm::SmallVector<MicroOp, 16> Ops;
  llvm::SmallVector<RowPlan, 16> Plans;
  llvm::SmallVector<const Action *, 16> Owners;
  ModeNeeds Needs;
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_MICROOP_H
