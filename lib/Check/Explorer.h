// Finds the instructions that can run, by following the code from an entry.

#ifndef DOTASM_LIB_CHECK_EXPLORER_H
#define DOTASM_LIB_CHECK_EXPLORER_H

#include "FlowGraph.h"
#include "Reporter.h"

namespace dotasm::check {

/// What the symbols of an object say about its code.
struct CodeLayout {
  explicit CodeLayout(const codeobject::CodeObject &Object);

  const codeobject::CodeObject &Object;
  /// Sorted addresses that no path may fall into: the ends of functions and the
  /// entries of kernels.
  std::vector<uint64_t> Fences;
  std::vector<uint64_t> Functions; ///< Their entries, sorted.
  /// A compiler ends a path that it knows is never taken with no instruction.
  bool IsCompiled = false;
};

/// The graph of one kernel or function, whose instructions are added to Steps.
/// A block that ends in a call has Exit::Call and the block after the call as
/// its successor. One that ends in a jump to an unknown address has
/// Exit::Return and no successor. Paths that go astray are reported, and end.
FlowGraph explore(const CodeLayout &Layout, Code &Steps, uint32_t EntryOffset,
                  Reporter &Out);

} // namespace dotasm::check

#endif // DOTASM_LIB_CHECK_EXPLORER_H
