// Finds the bundles and code objects of a file, without reading them.

#ifndef DOTASM_LIB_CODEOBJECT_PARTS_H
#define DOTASM_LIB_CODEOBJECT_PARTS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace dotasm::codeobject {

struct Part {
  llvm::ArrayRef<uint8_t> Bytes;
  std::string Member; ///< Of an archive.
};

/// Any other file is its own only part, so that its reader can refuse it.
llvm::Expected<std::vector<Part>> findParts(llvm::ArrayRef<uint8_t> File);

} // namespace dotasm::codeobject

#endif // DOTASM_LIB_CODEOBJECT_PARTS_H
