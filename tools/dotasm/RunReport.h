// What `dotasm run` tells of a launch: its progress and its counters.

#ifndef DOTASM_TOOLS_DOTASM_RUNREPORT_H
#define DOTASM_TOOLS_DOTASM_RUNREPORT_H

#include "dotasm/Emu/Emulator.h"

#include <chrono>

namespace dotasm::cli {

/// The JSON of --stats. Map may be null.
std::string formatStatistics(const emu::Statistics &Counts,
                             const codeobject::Kernel &Kernel,
                             const SourceMap *Map);

/// One line of stderr, which appears once a run has taken a while and is erased
/// at the end.
class ProgressLine {
public:
  ~ProgressLine();
  void update(uint64_t Done, uint64_t Total);

private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point Start = Clock::now(), Shown = Start;
};

} // namespace dotasm::cli

#endif // DOTASM_TOOLS_DOTASM_RUNREPORT_H
