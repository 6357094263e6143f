// Pictures of where the lanes hold a matrix instruction's elements.

#ifndef DOTASM_DRIVER_ISAMATRICES_H
#define DOTASM_DRIVER_ISAMATRICES_H

#include "dotasm/ISA/Form.h"

namespace dotasm::driver {

/// Empty for any other instruction.
std::string drawMatrices(const isa::Form &F, bool Wave64,
                         llvm::StringRef Indent);

} // namespace dotasm::driver

#endif // DOTASM_DRIVER_ISAMATRICES_H
