// Room for recursion, whatever thread the library is called on.

#ifndef DOTASM_ASM_STACK_H
#define DOTASM_ASM_STACK_H

#include "llvm/ADT/STLFunctionalExtras.h"

#include <system_error>

namespace dotasm::assembler {

/// Calls Work here if Size bytes of stack are left, and otherwise on a thread
/// that has them. Fails only if that thread cannot be started.
std::error_code runWithStack(size_t Size, llvm::function_ref<void()> Work);

} // namespace dotasm::assembler

#endif // DOTASM_ASM_STACK_H
