// Turns a call into launches.

#ifndef DOTASM_LIB_GEMM_PLAN_H
#define DOTASM_LIB_GEMM_PLAN_H

#include "Runtime/Product.h"

#include "dotasm/Gemm/Selector.h"

namespace dotasm::gemm {

struct PlannedLaunch {
  const Kernel *Code;
  std::array<uint32_t, 3> Grid;
  KernelArguments Arguments;

  /// Fills in the grid and the arguments that describe it.
  static Result<PlannedLaunch> make(const Kernel &Code, KernelArguments Args);
};

struct Plan {
  std::vector<PlannedLaunch> Steps;
  size_t WorkspaceBytes = 0;

  /// The size that it finds does not depend on Workspace.
  static Result<Plan> make(const Product &Call, const Selection &Chosen,
                           uint64_t Workspace);
};

} // namespace dotasm::gemm

#endif // DOTASM_LIB_GEMM_PLAN_H
