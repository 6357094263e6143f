// The calls that launch a kernel.

#ifndef DOTASM_LIB_CAPI_LAUNCH_H
#define DOTASM_LIB_CAPI_LAUNCH_H

#include "Outcome.h"
#include "Request.h"

namespace dotasm::capi {

llvm::Error run(const dotasm_launch *Given, Request &Asked, Outcome &Out);
llvm::Error profile(const dotasm_launch *Given, Request &Asked, Outcome &Out);

} // namespace dotasm::capi

#endif // DOTASM_LIB_CAPI_LAUNCH_H
