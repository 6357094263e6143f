// The bound on what the analyses of one input may cost, in time and in memory.

#ifndef DOTASM_LIB_ANALYSIS_EFFORT_H
#define DOTASM_LIB_ANALYSIS_EFFORT_H

#include <algorithm>
#include <cstdint>
#include <stdexcept>

namespace dotasm::analysis {

/// Half an analysis proves nothing, so this leaves it from any depth. The
/// checker and lib/Insert catch it.
struct TooMuchWork : std::length_error {
  TooMuchWork() : std::length_error("the code is too large to analyse") {}
};

/// The unit is that of the assembler's budget: about a nanosecond at worst.
class Effort {
public:
  /// For finding an instruction, and for a branch's share of the graph.
  static constexpr unsigned Decoding = 64, Branch = 512;
  /// For passing an instruction and a block, with a state of the usual size.
  static constexpr unsigned Step = 8, Block = 64;
  /// For each entry that a state holds beyond that.
  static constexpr unsigned Entry = 2;
  /// For a violation, which is kept.
  static constexpr unsigned Violation = 2048;

  explicit Effort(uint64_t Allowance = UINT64_MAX)
      : Left(Allowance),
        Largest(std::min<uint64_t>(Allowance >> 10, 1U << 30)) {}

  void spend(uint64_t Amount) {
    if (Amount > Left) {
      Left = 0;
      throw TooMuchWork();
    }
    Left -= Amount;
  }
  bool isSpent() const { return !Left; }
  /// The most instructions of one program. A branch counts as Branch /
  /// Decoding.
  uint32_t largestProgram() const { return Largest; }

private:
  uint64_t Left;
  uint32_t Largest;
};

} // namespace dotasm::analysis

#endif // DOTASM_LIB_ANALYSIS_EFFORT_H
