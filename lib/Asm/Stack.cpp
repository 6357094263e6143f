#include "Stack.h"

#include <algorithm>

#include <pthread.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <unistd.h>

using namespace llvm;

namespace dotasm::assembler {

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

/// Nothing is known to be left on a coroutine's stack, which lies elsewhere.
static size_t stackLeft() {
  auto [Top, Size] = ownStack();
  size_t Used = Top - reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  return Used < Size ? Size - Used : 0;
}

std::error_code runWithStack(size_t Size, function_ref<void()> Work) {
  if (stackLeft() >= Size) {
    Work();
    return {};
  }
  // llvm::thread would end the process where this returns an error.
  auto Start = [](void *Argument) -> void * {
    (*static_cast<function_ref<void()> *>(Argument))();
    return nullptr;
  };
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  pthread_attr_setstacksize(&Attributes, Size);
  pthread_t Thread;
  int Failure = pthread_create(&Thread, &Attributes, Start, &Work);
  pthread_attr_destroy(&Attributes);
  if (!Failure)
    pthread_join(Thread, nullptr);
  return {Failure, std::generic_category()};
}

} // namespace dotasm::assembler
