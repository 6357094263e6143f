// The stages of a plan, in the order that they run.

#ifndef DOTASM_LIB_INSERT_PASSES_H
#define DOTASM_LIB_INSERT_PASSES_H

#include "Insert/CurePlan.h"

namespace dotasm::insert {

/// Runs Find on the plan's program as it stands.
check::Search search(CurePlan &Plan, check::Finder Find,
                     const check::SearchOptions &Opts);

/// The weakest wait before each use, or before the loop where only its first
/// turn needs it.
void placeWaits(CurePlan &Plan);

/// Weakens or removes the cures that later ones, or paths that are never taken,
/// have made needless. Rules are those that asked for any.
void prune(CurePlan &Plan, llvm::ArrayRef<check::Finder> Rules);

/// The operand of an s_delay_alu to go right before a step of the original.
struct Delay {
  uint32_t Index;
  uint16_t Operand;
};
std::vector<Delay> placeDelays(CurePlan &Plan);

} // namespace dotasm::insert

#endif // DOTASM_LIB_INSERT_PASSES_H
