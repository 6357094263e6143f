// One allowance for all the work that a short source can ask for.

#ifndef DOTASM_ASM_BUDGET_H
#define DOTASM_ASM_BUDGET_H

#include <algorithm>
#include <cstdint>

namespace dotasm::assembler {

/// The unit is a byte of expanded text. Everything else has a price that covers
/// both its time and twice the memory that it keeps, so that running out bounds
/// both.
class Budget {
public:
  static constexpr unsigned Statement = 24;
  static constexpr unsigned Instruction = 40;
  static constexpr unsigned Operator = 6;
  static constexpr unsigned Expansion = 96;
  static constexpr unsigned Hole = 4;
  /// For each byte of text that is kept to the end of the run.
  static constexpr unsigned KeptByte = 4;
  static constexpr unsigned ExpressionNode = 96;
  static constexpr unsigned Evaluation = 32;
  /// A symbol, a macro, a fragment, or a statement for LLVM's parser.
  static constexpr unsigned Object = 384;
  static constexpr unsigned Diagnostic = 4096;
  /// What each byte of the main file adds: a long source is not a runaway.
  static constexpr unsigned CreditPerSourceByte = 32;

  explicit Budget(uint64_t Amount) : Left(std::min(Amount, Unlimited)) {}

  void spend(uint64_t Amount) { Left -= std::min(Left, Amount); }
  bool canAfford(uint64_t Amount) const { return Amount < Left; }
  bool isSpent() const { return Left == 0; }
  void credit(uint64_t Amount) { Left += Amount; }

private:
  static constexpr uint64_t Unlimited = uint64_t(1) << 62;
  uint64_t Left;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_BUDGET_H
