// Makes exceptions of the failures that would otherwise end the process.

#ifndef DOTASM_SUPPORT_FAILURES_H
#define DOTASM_SUPPORT_FAILURES_H

#include <cstdlib>
#include <memory>
#include <stdexcept>

namespace dotasm {

/// What LLVM calls a fatal error. The assembler makes a diagnostic of it.
class FatalError : public std::runtime_error {
public:
  using runtime_error::runtime_error;
};

/// From now on LLVM throws FatalError or std::bad_alloc where it would abort.
/// Its handlers serve all that shares this copy of LLVM, so only a program, or
/// a shared library that hides its copy, should call this.
void throwOnLLVMFailures();

/// A thread's first exception may need memory for the C++ library's own state,
/// and the loader aborts if there is none. This takes that memory now. After
/// false, the thread must call nothing that can throw. It needs no LLVM.
[[nodiscard]] inline bool prepareToThrow() {
  // A smaller block would be kept for requests of its own size when it is
  // freed. Both variables are volatile so that the calls are really made.
  constexpr size_t Enough = 16 << 10;
  void *volatile Room = std::malloc(Enough);
  if (!Room)
    return false;
  std::free(Room);
  [[maybe_unused]] volatile int InFlight = std::uncaught_exceptions();
  return true;
}

/// For a shared library, which must be linked with `-z nodelete`. False if
/// memory ran out while it was being loaded; it must then refuse all work, as
/// even an exception may be impossible.
[[nodiscard]] bool wasLoadedWhole();

/// For the functions of LLVM that return null when memory runs out.
template <class T> std::unique_ptr<T> allocated(std::unique_ptr<T> Made) {
  if (!Made)
    throw std::bad_alloc();
  return Made;
}

} // namespace dotasm

#endif // DOTASM_SUPPORT_FAILURES_H
