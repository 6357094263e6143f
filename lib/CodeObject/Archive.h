// The members of a static library. LLVM's reader of these links its whole IR
// library, whose start-up adds a tenth to the assembly of a small kernel.

#ifndef DOTASM_LIB_CODEOBJECT_ARCHIVE_H
#define DOTASM_LIB_CODEOBJECT_ARCHIVE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace dotasm::codeobject {

bool isArchive(llvm::ArrayRef<uint8_t> File);

/// Reads the GNU and the BSD format, and stops at the first error. The tables
/// of symbols and of names are not visited.
llvm::Error
forEachMember(llvm::ArrayRef<uint8_t> File,
              llvm::function_ref<llvm::Error(llvm::StringRef Name,
                                             llvm::ArrayRef<uint8_t>)>
                  Visit);

} // namespace dotasm::codeobject

#endif // DOTASM_LIB_CODEOBJECT_ARCHIVE_H
