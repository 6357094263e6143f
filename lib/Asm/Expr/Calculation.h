// An expression of integers and symbols, kept as the steps that compute it.

#ifndef DOTASM_ASM_CALCULATION_H
#define DOTASM_ASM_CALCULATION_H

#include "Expr/Arithmetic.h"
#include "Expr/SymbolTable.h"

namespace dotasm::assembler {

class Calculation {
public:
  /// The most values that may wait for an operator.
  static constexpr unsigned MaxDepth = 32;

  // The steps are added in postfix order.

  /// Symbol is null for a number.
  void push(const Meaning *Symbol, int64_t Number) {
    Steps.push_back({Symbol, Number, Step::Push});
  }
  /// The operation must be possible if both its operands are numbers.
  void combine(llvm::MCBinaryExpr::Opcode Op) {
    Step &Right = Steps.back();
    if (Right.Does != Step::Push)
      return Steps.push_back({nullptr, 0, Step::CombineWithWaiting, Op});
    if (Step &Left = Steps.end()[-2];
        Left.Does == Step::Push && !Left.Symbol && !Right.Symbol) {
      Left.Number = apply(Op, Left.Number, Right.Number);
      return Steps.pop_back();
    }
    Right.Does = Step::Combine;
    Right.Op = Op;
  }

  /// The values of several expressions end up side by side.
  void append(const Calculation &Next) { Steps.append(Next.Steps); }
  void clear() { Steps.clear(); }

  size_t size() const { return Steps.size(); }

  /// False if a symbol is no integer now, or a division is impossible.
  [[gnu::always_inline]] bool run(int64_t &Result) const {
    int64_t Stack[MaxDepth + 2];
    if (!run(Stack))
      return false;
    Result = Stack[1];
    return true;
  }
  /// Leaves the values from Top[1] on, and needs room for MaxDepth more.
  [[gnu::always_inline]] bool run(int64_t *Top) const {
    int64_t Value = 0;
    for (const Step &S : Steps) {
      int64_t Right = S.Number;
      if (S.Symbol) {
        const std::optional<int64_t> &Known = S.Symbol->value();
        if (!Known)
          return false;
        Right = *Known;
      }
      if (S.Does == Step::Push) {
        *Top++ = std::exchange(Value, Right);
        continue;
      }
      if (S.Does == Step::CombineWithWaiting)
        Right = std::exchange(Value, *--Top);
      if (!tryToApply(S.Op, Value, Right, Value))
        return false;
    }
    *Top = Value;
    return true;
  }

private:
  struct Step {
    const Meaning *Symbol;
    int64_t Number;
    enum Kinds : uint8_t { Push, Combine, CombineWithWaiting } Does;
    llvm::MCBinaryExpr::Opcode Op = {};
  };

  llvm::SmallVector<Step, 0> Steps;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_CALCULATION_H
