// Sets the C library's allocator up for one short run.

#ifndef DOTASM_TOOLS_HEAP_H
#define DOTASM_TOOLS_HEAP_H

#include "llvm/ADT/ArrayRef.h"

namespace dotasm::cli {

/// A quarter of a short run would go to page faults. This asks for huge pages
/// under the heap, and keeps freed memory there for the next use. Clearing one
/// takes as long as 160 faults, so the heap starts on plain pages unless the
/// Arguments name a long file.
void prepareHeap(llvm::ArrayRef<char *> Arguments);

} // namespace dotasm::cli

#endif // DOTASM_TOOLS_HEAP_H
