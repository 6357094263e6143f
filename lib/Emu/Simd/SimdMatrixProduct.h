// Matrix products with the SIMD kernels of the dot instructions.

#ifndef DOTASM_LIB_EMU_SIMDMATRIXPRODUCT_H
#define DOTASM_LIB_EMU_SIMDMATRIXPRODUCT_H

#include "Core/Lanes.h"
#include "Semantics/Formula.h"
#include "Simd/RowKernels.h"

#include <optional>

namespace dotasm::emu {

/// The tiles of a matrix product, whatever registers they came from. Words hold
/// neighbours along k. Odd and even rows of the result may see different B.
struct MatrixTiles {
  static constexpr unsigned Side = 16, MaxWords = 16;

  alignas(64) uint32_t Sums[Side][Side];
  uint32_t B[MaxWords][2][Side];
  Row RepeatedA[Side / 2][2]; ///< For the product's own use.
  uint32_t A[Side][MaxWords];
};

/// Adds A * B to 32-bit sums, as the matrix instructions do.
class SimdMatrixProduct {
public:
  /// Empty for the types that only the element-by-element code has.
  static std::optional<SimdMatrixProduct> of(const RowKernels &Host,
                                             isa::Family Generation,
                                             isa::Type A, isa::Type B,
                                             isa::Type Sum, unsigned Depth);
  /// False, with the sums spoilt, if it met a rare case such as a NaN, or a sum
  /// that would have to be clamped.
  bool apply(MatrixTiles &Tiles, bool Clamp) const;

private:
  const RowKernels *Host = nullptr;
  RowKernel Kernel = nullptr;
  unsigned Words = 0, WordsPerStep = 1;
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_SIMDMATRIXPRODUCT_H
