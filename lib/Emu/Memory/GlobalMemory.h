// The lanes' accesses to the buffers of a launch.

#ifndef DOTASM_LIB_EMU_GLOBALMEMORY_H
#define DOTASM_LIB_EMU_GLOBALMEMORY_H

#include "Memory/Transfer.h"

namespace dotasm::emu {

using Addresses = std::array<uint64_t, BankLanes>;

/// May fail W.
void accessGlobal(Wave &W, const Transfer &T, unsigned Bank, uint32_t Lanes,
                  const Addresses &Where);

/// A short cut for a bank of which every lane accesses Start plus its word of
/// Added. False, with nothing done, unless one buffer allows all of that.
bool accessOneBuffer(Wave &W, const Transfer &T, unsigned Bank, uint64_t Start,
                     const Row &Added);

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_GLOBALMEMORY_H
