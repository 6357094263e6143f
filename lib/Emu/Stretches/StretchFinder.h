// Cuts decoded code into stretches.

#ifndef DOTASM_LIB_EMU_STRETCHFINDER_H
#define DOTASM_LIB_EMU_STRETCHFINDER_H

#include "Core/DecodedInstruction.h"

#include "llvm/Support/Allocator.h"

#include <deque>

namespace dotasm::emu {

/// Gives the instructions from First on their stretches, which Storage keeps.
void findStretches(std::deque<DecodedInstruction> &Instructions, size_t First,
                   llvm::BumpPtrAllocator &Storage);

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_STRETCHFINDER_H
