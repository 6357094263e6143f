// Long kernels repeat a few hundred instructions with other register numbers
// and offsets. Such an instruction is copied from the first of its pattern,
// which takes a tenth of the time that decoding it does.

#ifndef DOTASM_LIB_ANALYSIS_PATTERNS_H
#define DOTASM_LIB_ANALYSIS_PATTERNS_H

#include "Analysis/Step.h"

#include "dotasm/Support/Hashing.h"

#include "llvm/ADT/SmallVector.h"

#include <array>
#include <bit>
#include <span>
#include <vector>

namespace dotasm::analysis {

/// No form has more, not counting a literal.
using FormWords = std::array<uint32_t, 3>;

/// An access whose first register is Model's plus some bits of the instruction.
struct AccessPattern {
  Access Model;
  isa::Reg LastFirst; ///< Beyond this, the bits mean something else.
  uint8_t Word = 0, Rotation = 0, Mask = 0;

  isa::Reg firstIn(const FormWords &Words) const {
    return Model.Regs.First + (std::rotr(Words[Word], Rotation) & Mask);
  }
  /// Those of its Word that count.
  uint32_t bits() const { return std::rotl(uint32_t(Mask), Rotation); }
};

struct Pattern {
  Step Model;
  FormWords Fixed, Bits;
  /// It leads to the next instruction, and leaves the VGPR banks alone.
  bool IsStraight;
  /// Those of a plain vector instruction are repeated until there are four.
  llvm::SmallVector<AccessPattern, 4> Accesses;

  bool matches(const FormWords &Words) const {
    return !(((Words[0] ^ Bits[0]) & Fixed[0]) |
             ((Words[1] ^ Bits[1]) & Fixed[1]) |
             ((Words[2] ^ Bits[2]) & Fixed[2]));
  }
};

class Patterns {
public:
  const Pattern *find(const FormWords &Words) const {
    if (!Known.empty())
      for (uint16_t Index : Buckets[bucketOf(Words)])
        if (Known[Index].matches(Words))
          return &Known[Index];
    return nullptr;
  }

  /// Operands has the description of each access, or null for an implied one.
  void learn(const isa::Instruction &I, const Step &S,
             std::span<const Access> Accesses,
             llvm::ArrayRef<const isa::OperandInfo *> Operands);

private:
  static constexpr unsigned LeadingBits = 9, BucketBits = 9;

  static uint64_t firstTwo(const FormWords &Words) {
    return Words[0] | uint64_t(Words[1]) << 32;
  }
  static unsigned groupOf(const FormWords &Words) {
    return Words[0] >> (32 - LeadingBits);
  }
  unsigned bucketOf(const FormWords &Words) const {
    return hashToBits(firstTwo(Words) & ~FreeInGroup[groupOf(Words)],
                      BucketBits);
  }

  /// The bits that are free in any pattern with those leading bits. A pattern
  /// that is lost when they grow is learnt again.
  std::vector<uint64_t> FreeInGroup;
  /// The latest first. An unused place names the first pattern.
  std::vector<std::array<uint16_t, 4>> Buckets;
  std::vector<Pattern> Known;
};

} // namespace dotasm::analysis

#endif // DOTASM_LIB_ANALYSIS_PATTERNS_H
