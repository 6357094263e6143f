// What `dotasm check` prints.

#ifndef DOTASM_DRIVER_CHECKFORMATS_H
#define DOTASM_DRIVER_CHECKFORMATS_H

#include "dotasm/Driver/Check.h"

namespace dotasm::driver {

std::string formatFindings(llvm::ArrayRef<CheckResult> Results);
std::string formatReports(llvm::ArrayRef<CheckResult> Results);
std::string formatJson(llvm::ArrayRef<CheckResult> Results, bool WithReports);
std::string formatClasses();

} // namespace dotasm::driver

#endif // DOTASM_DRIVER_CHECKFORMATS_H
