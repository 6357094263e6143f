// Hands the code to lib/Insert, and turns its answer into additions.

#ifndef DOTASM_ASM_PLANNER_H
#define DOTASM_ASM_PLANNER_H

#include "Auto/Gaps.h"
#include "MC/KernelEmitter.h"

namespace dotasm::assembler {

/// The waits, cures and hints that the open code needs, as it stands in Layout.
/// Nothing if it is too large to plan within Allowance.
std::optional<std::vector<OpenCode::Addition>>
planAdditions(const OpenCode &Code, const Sketch &Layout, const Gaps &Open,
              const isa::Target &Target,
              llvm::ArrayRef<KernelEmitter::Kernel> Kernels, bool IsCompiled,
              uint64_t Allowance);

} // namespace dotasm::assembler

#endif // DOTASM_ASM_PLANNER_H
