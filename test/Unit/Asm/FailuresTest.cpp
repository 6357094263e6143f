#include "dotasm/Support/Failures.h"
#include "dotasm/Support/Threads.h"

#include "llvm/Support/ErrorHandling.h"

#include <gtest/gtest.h>

#include <atomic>

using namespace dotasm;

namespace {

TEST(Failures, OfLLVMReachTheCallerFromAnyThread) {
  throwOnLLVMFailures();
  constexpr size_t MoreThanAnyStack = size_t(1) << 30;
  EXPECT_THROW(std::ignore = runWithStack(
                   MoreThanAnyStack, [] { llvm::report_fatal_error("fatal"); }),
               FatalError);

  std::atomic<unsigned> Called = 0;
  auto Work = [&](size_t Index) {
    Called |= 1 << Index;
    if (Index == 2)
      llvm::report_bad_alloc_error("no memory");
  };
  EXPECT_THROW(runOnThreads(4, Work), std::bad_alloc);
  EXPECT_EQ(Called, 0b1111u);
}

} // namespace
