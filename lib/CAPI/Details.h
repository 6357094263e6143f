// The C records of findings and kernels, with the arrays behind their pointers.

#ifndef DOTASM_LIB_CAPI_DETAILS_H
#define DOTASM_LIB_CAPI_DETAILS_H

#include "Outcome.h"

#include "llvm/Support/Allocator.h"

namespace dotasm::capi {

class Details : public dotasm_details {
public:
  /// Most strings stay those of From.
  explicit Details(const Outcome &From);

private:
  void add(const driver::CheckResult &R, const Diagnostic &D);
  void add(const driver::CheckResult &R, const check::KernelReport &K);
  const char *terminated(llvm::StringRef Text);
  dotasm_mix convert(const check::InstructionMix &Mix);

  std::vector<dotasm_finding> Findings;
  std::vector<dotasm_kernel> Kernels;
  std::vector<const char *> Dependencies;
  std::string Json, Report;
  llvm::BumpPtrAllocator Arena;
};

} // namespace dotasm::capi

#endif // DOTASM_LIB_CAPI_DETAILS_H
