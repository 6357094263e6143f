// A code object as a C header.

#ifndef DOTASM_DRIVER_HEADER_H
#define DOTASM_DRIVER_HEADER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace dotasm::driver {

/// Text with every character that C forbids in a name made an underscore.
std::string toIdentifier(llvm::StringRef Text);

/// C and C++ that defines Name_data and Name_size.
std::string formatHeader(llvm::StringRef Name, llvm::StringRef Stem,
                         llvm::ArrayRef<uint8_t> Bytes);

} // namespace dotasm::driver

#endif // DOTASM_DRIVER_HEADER_H
