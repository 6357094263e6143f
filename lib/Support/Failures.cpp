// LLVM is built without exceptions, so one that passes through its functions
// leaks what their local variables hold. Its objects can still be destroyed:
// test/CAPI/allocations.test fails each allocation in turn to hold that true.

#include "dotasm/Support/Failures.h"

#include "llvm/Support/ErrorHandling.h"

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

} // namespace dotasm
