// The common vector instructions on whole waves, with the host's SIMD.

#ifndef DOTASM_LIB_EMU_SIMD_H
#define DOTASM_LIB_EMU_SIMD_H

#include "Operands.h"

namespace dotasm::emu {

bool hostHasSimd();
/// Null where only the lane-by-lane code will do.
ActionPtr simdAction(const Computation &C);

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_SIMD_H
