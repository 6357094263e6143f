// The pieces that a stretch is run as. They lie close together in memory, and
// plain arithmetic never looks at its instruction or its action.

#ifndef DOTASM_LIB_EMU_MICROOP_H
#define DOTASM_LIB_EMU_MICROOP_H

#include "Semantics/Numbers.h"
#include "Simd/RowKernels.h"
#include "dotasm/ISA/Form.h"
#include "dotasm/ISA/Register.h"

#include "llvm/ADT/ArrayRef.h"

namespace dotasm::emu {

class Action;
struct DecodedInstruction;

struct MicroOp {
  enum Kinds : uint8_t {
    Rows, ///< Kernel runs the Plans.
    /// The same for one that declines no lane, with the lane masks in Flags.
    RowsWithFlags,
    Fills,
    LoadsFromLds, ///< The LdsLoads, each of so many Dwords.
    Call,         ///< Does runs, and cannot fail.
    Access,       ///< Does runs as the instruction Of, which uses memory.
  };

  Kinds Kind;
  /// Its part of the code's array for that kind.
  uint16_t First = 0, Count = 0;
  union {
    RowKernel Kernel = nullptr;
    const Action *Does;
    unsigned Dwords;
  };
  union {
    const DecodedInstruction *Of = nullptr;
    struct {
      isa::Reg In, Out; ///< Null where there is none.
    } Flags;
  };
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

/// One bank's part in a DS instruction that loads one run of rows.
struct LdsLoad {
  const DecodedInstruction *Of;
  // These are as in an LdsAccess.
  int32_t Gap;
  uint8_t Bank, NumParts, Bytes;
  isa::MemoryAccess Kind = isa::MemoryAccess::Loads;
};

struct MicroCode {
  llvm::ArrayRef<MicroOp> Ops;
  const RowFill *Fills = nullptr;
  const RowPlan *Plans = nullptr;
  /// For each plan, the action that takes the lanes which its kernel declines.
  const Action *const *Owners = nullptr;
  /// These two go together, and list the banks of an instruction in turn.
  const LdsLoad *LdsLoads = nullptr;
  const RowLoad *LoadPlans = nullptr;
  ModeNeeds Needs;
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_MICROOP_H
