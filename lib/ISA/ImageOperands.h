// The operands of image instructions, whose sizes follow from their modifiers.

#ifndef DOTASM_ISA_IMAGEOPERANDS_H
#define DOTASM_ISA_IMAGEOPERANDS_H

#include "dotasm/ISA/Instruction.h"

#include "llvm/ADT/SmallVector.h"

namespace dotasm::isa {

/// How many VGPRs the whole address has.
unsigned addressSize(const Instruction &I);
/// How many the data has, with the status that `tfe` adds.
unsigned channelCount(const Instruction &I, const OperandInfo &Info);

/// The elements of an address that is written as a list. Empty if the form has
/// too few fields for it.
llvm::SmallVector<RegRange, 13> addressList(const Instruction &I,
                                            const OperandInfo &Info);
/// How many elements the form has fields for, and the field of one.
unsigned listFields(const Form &F, const OperandInfo &Info);
Field listField(const Form &F, const OperandInfo &Info, unsigned Index);

} // namespace dotasm::isa

#endif // DOTASM_ISA_IMAGEOPERANDS_H
