// A kernel together with the functions that it calls.

#ifndef DOTASM_LIB_CHECK_PROGRAM_H
#define DOTASM_LIB_CHECK_PROGRAM_H

#include "Explorer.h"

namespace dotasm::check {

class Program {
public:
  /// Root must begin in a section of code. What cannot be followed is reported.
  Program(const CodeLayout &Layout, const Subject &Root, Reporter &Out);

  const codeobject::CodeObject &Object;
  const bool IsCompiled;
  const Subject &Root;
  Code Steps;

  const isa::Target &target() const { return Root.Target; }
  /// Each call leads to a copy of its callee's blocks, so that the state after
  /// it is that call's own. A call that is not followed has Exit::Hidden.
  const FlowGraph &graph() const { return Inlined.empty() ? Own : Inlined; }
  /// The root alone, whose instructions are the first ownSteps().
  const FlowGraph &ownGraph() const { return Own; }
  uint32_t ownSteps() const { return OwnSteps; }
  /// The addresses of the functions in graph().
  llvm::ArrayRef<uint64_t> callees() const { return Callees; }

  Site site(const Step &S, const Access *Operand = nullptr) const {
    return {Steps, S, Operand};
  }
  /// A note at the nearest instruction before From that Matches, or else at
  /// From.
  SiteNote noteAtEarlier(Point From,
                         llvm::function_ref<bool(const Step &)> Matches,
                         const llvm::Twine &Message) const;

private:
  FlowGraph Own, Inlined;
  uint32_t OwnSteps = 0;
  std::vector<uint64_t> Callees;
};

} // namespace dotasm::check

#endif // DOTASM_LIB_CHECK_PROGRAM_H
