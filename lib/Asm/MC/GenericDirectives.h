// The directives that are the same for every target: sections, symbol
// attributes, strings, padding and debug information. LLVM's parser runs them,
// one statement at a time, and comes back to us for each expression.

#ifndef DOTASM_ASM_GENERICDIRECTIVES_H
#define DOTASM_ASM_GENERICDIRECTIVES_H

#include "MC/PlainDirectives.h"

#include <memory>

namespace dotasm::assembler {

class GenericDirectives {
public:
  /// Adds the directives to Symbols.
  GenericDirectives(InputStack &Input, Reporter &Report, Budget &Work,
                    SymbolTable &Symbols, ExpressionParser &Expressions,
                    Anchors &Locs, ObjectBuilder &Object);
  ~GenericDirectives();

  /// Reports what only the whole source can show.
  void finish();

private:
  class Bridge;
  PlainDirectives Plain;
  std::unique_ptr<Bridge> ToLLVM;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_GENERICDIRECTIVES_H
