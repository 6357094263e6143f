// Cuts the text after a macro's name into arguments, exactly as LLVM does:
// spaces separate them too, except around an operator or inside parentheses.

#ifndef DOTASM_ASM_MACROARGUMENTS_H
#define DOTASM_ASM_MACROARGUMENTS_H

#include "Expr/ExpressionParser.h"

#include "llvm/ADT/SmallString.h"

namespace dotasm::assembler {

struct MacroParameter {
  llvm::StringRef Default;
  bool IsRequired = false, IsVariadic = false;
};

/// Functions that return bool return false after reporting an error.
class ArgumentScanner {
public:
  ArgumentScanner(InputStack &Input, ExpressionParser &Expressions)
      : Input(Input), Expressions(Expressions) {}

  /// Whether `%expr` and `<text>` are arguments.
  bool AltMacro = false;

  /// One value for each of the macro's parameters.
  bool scanCall(Cursor &At, llvm::StringRef Callee,
                llvm::ArrayRef<llvm::StringRef> Names,
                llvm::ArrayRef<MacroParameter> Parameters);
  /// Any number of values, as `.irp` takes them.
  bool scanList(Cursor &At);
  /// One value: a parameter's default.
  bool scanDefault(Cursor &At, bool KeepQuotes);

  /// What the last scan found.
  llvm::ArrayRef<llvm::StringRef> values() const { return Values; }

private:
  /// A value while Text may still move. `""` is given, though it is empty.
  struct Span {
    size_t Begin = 0, End = 0;
    bool IsGiven = false;
  };

  bool scanUsualCall(Cursor &At, llvm::ArrayRef<MacroParameter> Parameters);
  bool scanValue(Cursor &At, bool TakeAll, bool KeepQuotes, Span &Value);
  bool scanWords(Cursor &At, bool KeepQuotes, Span &Value);
  bool scanAngleBrackets(Cursor &At);
  void publish();

  InputStack &Input;
  ExpressionParser &Expressions;
  /// Where the short cuts put what they read.
  char Usual[512];
  llvm::SmallString<256> Text;
  llvm::SmallVector<Span> Spans;
  llvm::SmallVector<llvm::StringRef> Values;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_MACROARGUMENTS_H
