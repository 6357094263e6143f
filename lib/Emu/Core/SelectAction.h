// Finds the action of an instruction, by asking each family of them in turn.

#ifndef DOTASM_LIB_EMU_SELECTACTION_H
#define DOTASM_LIB_EMU_SELECTACTION_H

#include "Core/Action.h"

namespace dotasm::emu {

/// Null if the instruction is not emulated. Without Host, each lane is computed
/// in turn.
ActionPtr selectAction(const isa::Instruction &I, const RowKernels *Host);

// Each gives null for an instruction that is not its own.
ActionPtr controlAction(const isa::Instruction &I);
ActionPtr laneAction(const isa::Instruction &I);
ActionPtr indexedAction(const isa::Instruction &I);
ActionPtr matrixAction(const isa::Instruction &I, const RowKernels *Host);
ActionPtr aluAction(const isa::Instruction &I, const RowKernels *Host);
ActionPtr ldsAction(const isa::Instruction &I);
ActionPtr ldsCounterAction(const isa::Instruction &I);
ActionPtr vectorMemoryAction(const isa::Instruction &I);
ActionPtr scalarMemoryAction(const isa::Instruction &I);

/// Runs Inner after putting the permuted src0 of a DPP form in the spare row.
ActionPtr withDpp(const isa::Instruction &I, ActionPtr Inner);

/// What an instruction that indexes registers adds to one operand's number.
uint32_t registerIndex(isa::Operation Op, isa::Role Of, uint32_t M0);

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_SELECTACTION_H
