// Stack and threads for work that must survive a shortage of memory. What the
// work throws reaches the caller, whichever thread it ran on.

#ifndef DOTASM_SUPPORT_THREADS_H
#define DOTASM_SUPPORT_THREADS_H

#include "llvm/ADT/STLFunctionalExtras.h"

#include <system_error>

namespace dotasm {

/// Calls Work here if Size bytes of stack are left, and otherwise on a thread
/// that has them. Fails only if that thread cannot be started.
std::error_code runWithStack(size_t Size, llvm::function_ref<void()> Work);

/// Calls Work(0) here, and Work(1) to Work(Count - 1) on as many threads as the
/// system grants. The calls must therefore share out one supply of jobs.
void runOnThreads(size_t Count, llvm::function_ref<void(size_t)> Work);

} // namespace dotasm

#endif // DOTASM_SUPPORT_THREADS_H
