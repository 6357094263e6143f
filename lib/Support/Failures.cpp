// LLVM is built without exceptions, so one that passes through its functions
// leaks what their local variables hold. Its objects can still be destroyed:
// test/CAPI/allocations.test fails each allocation in turn to hold that true.

#include "dotasm/Support/Failures.h"

#include "llvm/Support/ErrorHandling.h"

#include <cstdlib>
#include <exception>

namespace dotasm {

void throwOnLLVMFailures() {
  [[maybe_unused]] static const bool Once = [] {
    llvm::install_fatal_error_handler(
        [](void *, const char *Reason, bool) { throw FatalError(Reason); });
    llvm::install_bad_alloc_error_handler(
        [](void *, const char *, bool) { throw std::bad_alloc(); });
    return true;
  }();
}

bool prepareToThrow() {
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

} // namespace dotasm
