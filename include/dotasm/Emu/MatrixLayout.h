// Where the lanes of a wave hold the matrices of a WMMA or SWMMAC instruction.

#ifndef DOTASM_EMU_MATRIXLAYOUT_H
#define DOTASM_EMU_MATRIXLAYOUT_H

#include "dotasm/ISA/Instruction.h"

namespace dotasm::emu {

class MatrixLayout {
public:
  static constexpr unsigned Side = 16;

  struct Place {
    uint8_t Register; ///< Counted from the operand's first.
    uint8_t Lane;
    uint8_t Shift; ///< The element's lowest bit.
  };

  /// Whether F is a matrix instruction whose layout has been published.
  static bool isKnown(const isa::Form &F);
  explicit MatrixLayout(const isa::Instruction &I);

  /// How many positions a line of the operand has. A sparse A has only the two
  /// of every four that it keeps.
  unsigned length(isa::Role Of) const;
  /// For A (Src0), Line is a row and Position is k. For B (Src1), Line is a
  /// column and Position is k. For C and D (Src2, Dst) they are the row and the
  /// column.
  Place place(isa::Role Of, unsigned Line, unsigned Position) const;
  /// The two bits of a sparse instruction's Src2 that say where among its four
  /// an element of A belongs.
  Place selector(unsigned Row, unsigned Position) const;

  bool isSparse() const { return IsSparse; }
  /// Whether lanes 16 to 31 must repeat the A and B of lanes 0 to 15.
  bool repeatsFactors() const { return Repeats; }

private:
  Place inWave32(unsigned Line, unsigned K) const;
  Place inWave(Place InWave32, isa::Type Of) const;

  isa::Type A, B, Sums, Addends;
  unsigned Depth, SumShift = 0, IndexKey, LongestRun = 64;
  bool Wave64, Repeats, IsSparse;
};

} // namespace dotasm::emu

#endif // DOTASM_EMU_MATRIXLAYOUT_H
