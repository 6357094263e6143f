// How far a launch has come, on a terminal.

#ifndef DOTASM_TOOLS_DOTASM_PROGRESSLINE_H
#define DOTASM_TOOLS_DOTASM_PROGRESSLINE_H

#include <chrono>
#include <cstdint>

namespace dotasm::cli {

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

#endif // DOTASM_TOOLS_DOTASM_PROGRESSLINE_H
