// The common vector instructions on whole waves, with the host's SIMD.

#ifndef DOTASM_LIB_EMU_SIMD_H
#define DOTASM_LIB_EMU_SIMD_H

#include "Semantics/Computation.h"
#include "Simd/RowKernels.h"

namespace dotasm::emu {

/// Null where only the lane-by-lane code will do.
ActionPtr simdAction(const Computation &C, const RowKernels &Host);

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_SIMD_H
