// A C caller's launch, verified and in the libraries' own terms.

#ifndef DOTASM_LIB_CAPI_LAUNCHREQUEST_H
#define DOTASM_LIB_CAPI_LAUNCHREQUEST_H

#include "dotasm/CAPI/dotasm.h"
#include "dotasm/Driver/Argument.h"
#include "dotasm/Emu/Emulator.h"

namespace dotasm::capi {

struct LaunchRequest {
  /// With every field, whatever version the caller knew.
  dotasm_launch Given = {};
  /// Without what depends on the kernel or on the addresses of buffers.
  emu::Launch Launch;
  std::vector<driver::Argument> Arguments;

  /// An error is wrong usage.
  static llvm::Expected<LaunchRequest> read(const dotasm_launch *Given);

  bool has(uint32_t Flag) const { return Given.flags & Flag; }
  bool traces() const {
    return Launch.TracesInstructions || Given.num_watches ||
           Given.num_who_wrote;
  }
};

} // namespace dotasm::capi

#endif // DOTASM_LIB_CAPI_LAUNCHREQUEST_H
