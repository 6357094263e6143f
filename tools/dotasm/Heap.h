// Sets the C library's allocator up for one short run.

#ifndef DOTASM_TOOLS_HEAP_H
#define DOTASM_TOOLS_HEAP_H

namespace dotasm::cli {

/// A quarter of a short run would go to page faults. This asks for huge pages
/// under the start of the heap, and keeps freed memory there for the next use.
/// Where the system has none to give, nothing changes.
void prepareHeap();

} // namespace dotasm::cli

#endif // DOTASM_TOOLS_HEAP_H
