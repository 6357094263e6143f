// The counters of a launch, as `dotasm run --stats` writes them.

#ifndef DOTASM_DRIVER_STATISTICS_H
#define DOTASM_DRIVER_STATISTICS_H

#include "dotasm/Emu/Emulator.h"

namespace dotasm::driver {

/// As JSON. Map may be null.
std::string formatStatistics(const emu::Statistics &Counts,
                             const codeobject::Kernel &Kernel,
                             const SourceMap *Map);

} // namespace dotasm::driver

#endif // DOTASM_DRIVER_STATISTICS_H
