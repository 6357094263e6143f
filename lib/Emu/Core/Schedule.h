#ifndef DOTASM_LIB_EMU_SCHEDULE_H
#define DOTASM_LIB_EMU_SCHEDULE_H

#include "Core/Problem.h"

#include <atomic>
#include <condition_variable>
#include <mutex>

namespace dotasm::emu {

/// Hands out workgroups in rising order, and makes the outcome that of running
/// them one after the other.
class Schedule {
public:
  Schedule(uint64_t Total, const Launch &Request)
      : Total(Total), Request(Request) {}

  /// Ends the caller's last workgroup, if it had one.
  std::optional<uint64_t> next(std::optional<uint64_t> Finished);
  /// Returns once every earlier workgroup has finished.
  void awaitTurn(uint64_t Index);
  void reportProgress();

  /// For a thread that cannot finish its workgroup, so that none waits for it.
  void abandon(uint64_t Index);
  void fail(uint64_t Index, Problem P);
  bool hasEarlierFault(uint64_t Index) const { return FirstFailed < Index; }
  /// For when all threads are done.
  const std::optional<Problem> &firstProblem() const { return FirstProblem; }

  const uint64_t Total;

private:
  const Launch &Request;
  std::mutex Lock;
  std::condition_variable SomeFinished;
  uint64_t Started = 0;
  std::vector<uint64_t> Running; ///< In rising order.
  std::atomic<uint64_t> FirstFailed = UINT64_MAX;
  std::optional<Problem> FirstProblem;
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_SCHEDULE_H
