// One allowance for all the work that a short source can ask for.

#ifndef DOTASM_ASM_BUDGET_H
#define DOTASM_ASM_BUDGET_H

#include <algorithm>
#include <cstdint>

namespace dotasm::assembler {

/// The unit is a byte of expanded text, which takes about a nanosecond at
/// worst. Everything else has a price that covers both its time and eight times
/// the memory that it keeps, so that running out bounds both.
class Budget {
public:
  static constexpr unsigned Statement = 48;
  static constexpr unsigned Instruction = 640;
  static constexpr unsigned Operator = 16;
  static constexpr unsigned Expansion = 96;
  static constexpr unsigned Hole = 8;
  /// For each byte of text that is kept to the end of the run.
  static constexpr unsigned KeptByte = 16;
  static constexpr unsigned ExpressionNode = 384;
  static constexpr unsigned Evaluation = 128;
  /// For each fragment that LLVM passes while it adds up sizes.
  static constexpr unsigned Fragment = 24;
  /// A symbol, a macro, a fragment, or a statement for LLVM's parser.
  static constexpr unsigned Object = 1536;
  static constexpr unsigned Diagnostic = 32768;

  static uint64_t statement(size_t Indentation) {
    return Statement + 4 * Indentation;
  }
  /// For a statement that is read piece by piece. A very long one may be made
  /// of nothing but the slowest pieces.
  static uint64_t scanning(uint64_t Bytes) {
    return Bytes * (Bytes < 200 ? 2 : 16);
  }

  static uint64_t instruction(size_t Length) {
    return Instruction + scanning(Length);
  }

  void allow(uint64_t Amount) {
    Left = Allowance = Amount;
    BytesLeft = Amount / 12;
  }
  uint64_t allowance() const { return Allowance; }

  void spend(uint64_t Amount) {
    if (__builtin_sub_overflow(Left, Amount, &Left)) [[unlikely]]
      Left = 0;
  }
  /// Expansions keep memory at every step. Were it priced like the rest, honest
  /// macros would run out long before either their time or their memory is up.
  void keepForExpansion(uint64_t Bytes) {
    BytesLeft -= std::min(BytesLeft, Bytes);
    if (!BytesLeft)
      Left = 0;
  }
  bool canAfford(uint64_t Amount) const { return Amount < Left; }
  bool isSpent() const { return Left == 0; }

private:
  uint64_t Allowance = 0, Left = 0, BytesLeft = 0;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_BUDGET_H
