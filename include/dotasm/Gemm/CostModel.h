// Estimates for ranking kernels without a GPU; docs/gemm-tuning.md gives the
// formula and its assumptions. No estimate has been compared with hardware.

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

class CostModel {
public:
  CostModel(const Processor &Cpu, Profiler Count)
      : Cpu(&Cpu), Count(std::move(Count)) {}

  /// Modelled clock cycles for tight, aligned operands. Code multiplies P's
  /// type, and Split is as in a Selection.
  Result<double> cycles(const Problem &P, const Kernel &Code,
                        int64_t Split = 0);

private:
  Result<KernelProfile> profile(const Kernel &Code, Trans Ops);

  const Processor *Cpu;
  Profiler Count;
  std::map<std::pair<unsigned, Trans>, KernelProfile> Profiles;
};

} // namespace dotasm::gemm

#endif // DOTASM_GEMM_COSTMODEL_H
