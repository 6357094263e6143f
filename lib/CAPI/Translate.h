// The calls that read or write code, and run none.

#ifndef DOTASM_LIB_CAPI_TRANSLATE_H
#define DOTASM_LIB_CAPI_TRANSLATE_H

#include "Outcome.h"
#include "Request.h"

namespace dotasm::capi {

llvm::Error assemble(Request &Asked, Outcome &Out);
llvm::Error disassemble(Request &Asked, Outcome &Out);
llvm::Error checkAnything(Request &Asked, Outcome &Out);
/// The same as dotasm_check was released: without the command's notes on
/// processors, and without its remark on an input that has no kernel.
llvm::Error checkBriefly(Request &Asked, Outcome &Out);

} // namespace dotasm::capi

#endif // DOTASM_LIB_CAPI_TRANSLATE_H
