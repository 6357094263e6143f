// The few generic directives that stand around every kernel, as they are nearly
// always written. Setting up LLVM's parser for them would take a twentieth of a
// small kernel's run.

#ifndef DOTASM_ASM_PLAINDIRECTIVES_H
#define DOTASM_ASM_PLAINDIRECTIVES_H

#include "Expr/ExpressionParser.h"

namespace dotasm::assembler {

class ObjectBuilder;

class PlainDirectives {
public:
  PlainDirectives(Budget &Work, SymbolTable &Symbols,
                  ExpressionParser &Expressions, ObjectBuilder &Object)
      : Work(Work), Symbols(Symbols), Expressions(Expressions), Object(Object) {
  }

  /// Returns what a DirectiveHandler does. Nothing if the statement is for
  /// LLVM, and then it has had no effect.
  std::optional<bool> run(llvm::StringRef Directive, Cursor &Args);

private:
  std::optional<bool> attempt(llvm::StringRef Directive, Cursor &Args);
  std::optional<bool> describeSymbol(llvm::StringRef Directive, Cursor &Args);

  Budget &Work;
  SymbolTable &Symbols;
  ExpressionParser &Expressions;
  ObjectBuilder &Object;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_PLAINDIRECTIVES_H
