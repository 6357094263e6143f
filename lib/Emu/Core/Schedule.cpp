#include "Core/Schedule.h"

namespace dotasm::emu {

std::optional<uint64_t> Schedule::next(std::optional<uint64_t> Finished) {
  std::lock_guard Guard(Lock);
  if (Finished) {
    std::erase(Running, *Finished);
    SomeFinished.notify_all();
  }
  if (Started == Total || FirstProblem)
    return std::nullopt;
  Running.push_back(Started);
  return Started++;
}

void Schedule::awaitTurn(uint64_t Index) {
  std::unique_lock Guard(Lock);
  SomeFinished.wait(Guard, [&] { return Running.front() == Index; });
}

void Schedule::reportProgress() {
  std::lock_guard Guard(Lock);
  if (Request.Progress)
    Request.Progress(Started - Running.size(), Total);
}

void Schedule::abandon(uint64_t Index) {
  std::lock_guard Guard(Lock);
  std::erase(Running, Index);
  Started = Total;
  SomeFinished.notify_all();
}

void Schedule::fail(uint64_t Index, Problem P) {
  std::lock_guard Guard(Lock);
  if (Index < FirstFailed) {
    FirstFailed = Index;
    FirstProblem = std::move(P);
  }
}

} // namespace dotasm::emu
