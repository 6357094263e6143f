// The code of a kernel or function of a code object, ready for the checks.

#ifndef DOTASM_LIB_CHECK_SUBJECTCODE_H
#define DOTASM_LIB_CHECK_SUBJECTCODE_H

#include "Analysis/Program.h"
#include "Reporter.h"

namespace dotasm::check {

/// What the symbols and relocations of an object say about its code.
Layout layoutOf(const codeobject::CodeObject &Object);

class SubjectCode : public Program {
public:
  /// Root must begin in a section of code. Map may be null.
  SubjectCode(const codeobject::CodeObject &Object, const Layout &Around,
              const Subject &Root, const SourceMap *Map, Effort &Work);

  const Subject &Root;

  /// graph() without the paths that two tests of one condition rule out. It is
  /// worked out on first use, as only code with findings needs it.
  const FlowGraph &feasibleGraph() const;

  Site site(const Step &S, const Access *Operand = nullptr) const {
    return {Steps, S, Operand};
  }

private:
  mutable std::optional<FlowGraph> Feasible;
};

} // namespace dotasm::check

#endif // DOTASM_LIB_CHECK_SUBJECTCODE_H
