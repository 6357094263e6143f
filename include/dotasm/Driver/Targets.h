// One input for several processors, as with `-mcpu=gfx1030,gfx1100`.

#ifndef DOTASM_DRIVER_TARGETS_H
#define DOTASM_DRIVER_TARGETS_H

#include "dotasm/Driver/Check.h"

namespace dotasm::driver {

/// Adds those of a list with commas that are new.
llvm::Error addTargets(llvm::StringRef List, std::vector<isa::Target> &Targets);

/// Checks In for each target, or once for what it names itself. An input
/// without a kernel gets a remark.
std::vector<CheckResult> checkEach(const Input &In, CheckOptions Opts,
                                   llvm::ArrayRef<isa::Target> Targets);

// These take the results of one source, one for each processor.

/// What several processors have in common is said once.
std::string formatDiagnostics(llvm::ArrayRef<Assembled> Results);
std::string joinListings(llvm::ArrayRef<Assembled> Results);
/// The one result's bytes, or an offload bundle of several.
std::vector<uint8_t> takeObject(llvm::MutableArrayRef<Assembled> Results);

} // namespace dotasm::driver

#endif // DOTASM_DRIVER_TARGETS_H
