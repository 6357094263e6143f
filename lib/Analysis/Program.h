// A kernel or function together with the functions that it calls.

#ifndef DOTASM_LIB_ANALYSIS_PROGRAM_H
#define DOTASM_LIB_ANALYSIS_PROGRAM_H

#include "Analysis/Explorer.h"

namespace dotasm::analysis {

class Program {
public:
  struct Entry {
    CodeSection Home;
    uint64_t Address; ///< Within Home.
    isa::Target Target;
    bool IsKernel;
    size_t LikelyBytes = 0;
  };

  /// This and every analysis of the program may throw TooMuchWork.
  Program(const Layout &Around, const Entry &Root, Effort &Work);
  /// Original with more instructions; see Code::with().
  Program(const Program &Original, llvm::ArrayRef<Code::Insertion> Insertions);

  const Layout &Around;
  const bool IsKernel;
  Code Steps;

  const isa::Target &target() const { return Steps.target(); }
  /// Each call leads to a copy of its callees' blocks, so that the state after
  /// it is that call's own. A call that is not followed has Exit::Hidden.
  const FlowGraph &graph() const { return hasCalls() ? Inlined : Own; }
  bool hasCalls() const { return !Inlined.empty(); }
  /// For each step, whether a block of graph() begins with it.
  std::vector<bool> blockStarts() const;
  /// The root alone, whose instructions are the first ownSteps().
  const FlowGraph &ownGraph() const { return Own; }
  uint32_t ownSteps() const { return OwnSteps; }
  /// The addresses of the functions in graph().
  llvm::ArrayRef<uint64_t> callees() const { return Callees; }
  llvm::ArrayRef<Irregularity> irregularities() const { return Noted; }

private:
  FlowGraph Own, Inlined;
  uint32_t OwnSteps = 0;
  std::vector<uint64_t> Callees;
  std::vector<Irregularity> Noted;
};

} // namespace dotasm::analysis

#endif // DOTASM_LIB_ANALYSIS_PROGRAM_H
