// Estimates for ranking kernels without a GPU, from the rates that the timing
// model gave the built-in table. None has been compared with hardware.

#ifndef DOTASM_GEMM_COSTMODEL_H
#define DOTASM_GEMM_COSTMODEL_H

#include "dotasm/Gemm/Selector.h"

#include <functional>
#include <map>

namespace dotasm::gemm {

/// Instructions that one wave issues. A dual instruction counts once.
struct InstructionMix {
  int64_t Issued = 0;
  /// Parts of Issued; Dual is a part of Multiplying.
  int64_t Multiplying = 0, Dual = 0, Lds = 0, Global = 0;
};

struct KernelProfile {
  InstructionMix Fixed; ///< Outside the main loop.
  InstructionMix Pass;  ///< In one pass of it.
  /// Of a whole workgroup, in one pass.
  int64_t LdsBankConflicts = 0;
};

/// Counts a kernel's instructions on row-major, aligned operands. A pack kernel
/// reads A.
using Profiler = std::function<Result<KernelProfile>(
    const Processor &Cpu, const Kernel &Code, Trans Ops)>;

/// What the selector reckons with.
class CostModel {
public:
  /// The rates are built in, so the profiler is not called.
  explicit CostModel(const Processor &Cpu, const Profiler & = nullptr);
  /// With the rates of Overlay before those that are built in.
  static CostModel withRates(const Processor &Cpu, const TuningTable &Overlay);

  /// Modelled clock cycles for tight, aligned operands. Code multiplies P's
  /// type, and Split and Slices are as in a Selection.
  Result<double> cycles(const Problem &P, const Kernel &Code, int64_t Split = 0,
                        int64_t Slices = 1);
  const Processor &processor() const { return *Cpu; }

private:
  const Processor *Cpu;
  Selector Chooser;
};

/// The cycles that are assumed to pass between a kernel's end and the start of
/// one that needs its results. The timing model knows single launches only.
inline constexpr int LaunchGapCycles = 4000;

} // namespace dotasm::gemm

#endif // DOTASM_GEMM_COSTMODEL_H
