// The rules that `dotasm asm -MD` writes for make and ninja.

#ifndef DOTASM_TOOLS_DOTASM_DEPFILE_H
#define DOTASM_TOOLS_DOTASM_DEPFILE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace dotasm::cli {

std::string escapeForMake(llvm::StringRef Path);

/// Targets must be escaped already. Fails for a name that make cannot read.
llvm::Expected<std::string> formatDepfile(llvm::ArrayRef<std::string> Targets,
                                          llvm::StringRef Source,
                                          llvm::ArrayRef<std::string> Included,
                                          bool HasPhonyRules);

} // namespace dotasm::cli

#endif // DOTASM_TOOLS_DOTASM_DEPFILE_H
