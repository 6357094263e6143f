#include "dotasm/Support/Threads.h"

#include "dotasm/Support/Failures.h"

#include <algorithm>
#include <latch>
#include <mutex>
#include <thread>
#include <vector>

#include <pthread.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

using namespace llvm;

namespace dotasm {

/// The top of this thread's stack and its size, or zeros.
static std::pair<uintptr_t, size_t> ownStack() {
  // For the first thread pthread_getattr_np would read /proc, which takes as
  // long as a small kernel. The program's name lies at the top of that stack.
  if (gettid() == getpid()) {
    constexpr rlim_t Plenty = 1 << 30;
    rlimit Limit = {};
    getrlimit(RLIMIT_STACK, &Limit);
    return {getauxval(AT_EXECFN), std::min(Limit.rlim_cur, Plenty)};
  }
  pthread_attr_t Attributes;
  if (pthread_getattr_np(pthread_self(), &Attributes))
    return {};
  void *Bottom = nullptr;
  size_t Size = 0;
  pthread_attr_getstack(&Attributes, &Bottom, &Size);
  pthread_attr_destroy(&Attributes);
  return {reinterpret_cast<uintptr_t>(Bottom) + Size, Size};
}

/// Under a limit on address space, the first thread's stack may be unable to
/// grow, and touching it would be fatal. A system call that writes at Depth
/// grows it too, but merely fails.
static bool growStackTo(uintptr_t Depth) {
  rlimit Limit = {};
  if (getrlimit(RLIMIT_AS, &Limit) || Limit.rlim_cur == RLIM_INFINITY)
    return true;
  return !syscall(SYS_prlimit64, 0, RLIMIT_AS, nullptr, Depth);
}

/// Nothing is known to be left on a coroutine's stack, which lies elsewhere.
static bool hasStackLeft(size_t Wanted) {
  auto [Top, Size] = ownStack();
  auto Here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  size_t Used = Top - Here;
  return Used < Size && Size - Used >= Wanted && growStackTo(Here - Wanted);
}

std::error_code runWithStack(size_t Size, function_ref<void()> Work) {
  if (hasStackLeft(Size)) {
    Work();
    return {};
  }
  int Refusal = 0;
  std::exception_ptr Thrown;
  auto Run = [&] {
    try {
      if (prepareToThrow())
        Work();
      else
        Refusal = ENOMEM;
    } catch (...) {
      Thrown = std::current_exception();
    }
  };
  // llvm::thread would end the process where this returns an error.
  auto Start = [](void *Argument) -> void * {
    (*static_cast<decltype(Run) *>(Argument))();
    return nullptr;
  };
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  pthread_attr_setstacksize(&Attributes, Size);
  pthread_t Thread;
  int Failure = pthread_create(&Thread, &Attributes, Start, &Run);
  pthread_attr_destroy(&Attributes);
  if (!Failure)
    pthread_join(Thread, nullptr);
  if (Thrown)
    std::rethrow_exception(Thrown);
  return {Failure ? Failure : Refusal, std::generic_category()};
}

void runOnThreads(size_t Count, function_ref<void(size_t)> Work) {
  if (Count < 2)
    return Work(0);
  std::vector<std::exception_ptr> Thrown(Count);
  auto Run = [&](size_t Index) {
    try {
      Work(Index);
    } catch (...) {
      Thrown[Index] = std::current_exception();
    }
  };

  // No thread takes memory while another one prepares.
  std::mutex Turn;
  std::latch Prepared(Count);
  auto Help = [&](size_t Index) {
    std::unique_lock Preparing(Turn);
    bool CanWork = prepareToThrow();
    Preparing.unlock();
    Prepared.arrive_and_wait();
    if (CanWork)
      Run(Index);
  };
  std::vector<std::jthread> Helpers;
  size_t Missing = 0;
  try {
    std::lock_guard Starting(Turn);
    while (Helpers.size() + 1 < Count)
      Helpers.emplace_back(Help, Helpers.size() + 1);
  } catch (const std::exception &) {
    Missing = Count - 1 - Helpers.size();
  }
  Prepared.arrive_and_wait(1 + Missing);
  Run(0);
  Helpers.clear();
  for (const std::exception_ptr &First : Thrown)
    if (First)
      std::rethrow_exception(First);
}

} // namespace dotasm
