// What `dotasm check` prints.

#ifndef DOTASM_TOOLS_DOTASM_CHECKFORMATS_H
#define DOTASM_TOOLS_DOTASM_CHECKFORMATS_H

#include "dotasm/Check/Checker.h"
#include "dotasm/Check/Report.h"

namespace dotasm::cli {

/// Of one input on one processor.
struct CheckResult {
  std::string File, Target;
  bool IsOneOfSeveral = false; ///< Processors, for this input.
  /// From reading or assembling the input.
  std::vector<Diagnostic> Messages;
  std::vector<check::Finding> Findings;
  std::vector<check::KernelReport> Kernels;

  bool hasFaults() const;
};

std::string formatFindings(llvm::ArrayRef<CheckResult> Results);
std::string formatReports(llvm::ArrayRef<CheckResult> Results);
std::string formatJson(llvm::ArrayRef<CheckResult> Results, bool WithReports);
std::string formatClasses();

} // namespace dotasm::cli

#endif // DOTASM_TOOLS_DOTASM_CHECKFORMATS_H
