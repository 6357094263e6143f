// Which builds of the row kernels this host can run.

#ifndef DOTASM_LIB_EMU_HOSTS_H
#define DOTASM_LIB_EMU_HOSTS_H

#include "Simd/RowKernels.h"

#include <vector>

namespace dotasm::emu {

/// From the one for any host to the fastest.
std::vector<const RowKernels *> usableKernels();

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_HOSTS_H
