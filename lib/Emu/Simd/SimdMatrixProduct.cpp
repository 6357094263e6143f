#include "Simd/SimdMatrixProduct.h"

using namespace dotasm::isa;

namespace dotasm::emu {

std::optional<SimdMatrixProduct> SimdMatrixProduct::of(const RowKernels &Host,
                                                       Family Generation,
                                                       Type A, Type B, Type Sum,
                                                       unsigned Depth) {
  if (Sum.Width != 32 || (Sum.isFloat() && A.Width != 16) ||
      Depth * A.Width > 32 * MatrixTiles::MaxWords)
    return std::nullopt;
  SimdMatrixProduct Result;
  Result.Host = &Host;
  Result.Words = Depth * A.Width / 32;
  if (Sum.isFloat()) {
    bool OnesComplement = has(Generation, Feature::OnesComplementDots);
    Result.WordsPerStep = OnesComplement ? 1 : 2;
    Result.Kernel = Host.FloatDot(A.Kind == ElementKind::BFloat, OnesComplement,
                                  Result.WordsPerStep);
  } else {
    Result.Kernel = Host.IntegerDot(A.Width, isSigned(A), isSigned(B), false);
  }
  return Result;
}

bool SimdMatrixProduct::apply(MatrixTiles &Tiles, bool Clamp) const {
  constexpr uint32_t SafeFromClamp = 1U << 30;
  if (Clamp)
    for (const auto &Line : Tiles.Sums)
      for (uint32_t Sum : Line)
        if (Sum + SafeFromClamp >= 2 * SafeFromClamp)
          return false;

  // Two rows of the result fill the 32 lanes of a kernel.
  uint32_t *Start = Tiles.Sums[0];
  for (unsigned Word = 0; Word < Words; Word += WordsPerStep) {
    RowPlan Plans[MatrixTiles::Side / 2];
    for (size_t Pair = 0; Pair < std::size(Plans); ++Pair) {
      for (unsigned I = 0; I < WordsPerStep; ++I)
        Host->Fill(Tiles.A[2 * Pair][Word + I], Tiles.A[2 * Pair + 1][Word + I],
                   Tiles.RepeatedA[Pair][I].data());
      uint16_t A = offsetof(MatrixTiles, RepeatedA) / 4 + 2 * Pair * BankLanes,
               B = offsetof(MatrixTiles, B) / 4 + Word * BankLanes,
               Sums = Pair * BankLanes;
      Plans[Pair] = {{A, B, Sums}, Sums};
    }
    if (Kernel(Plans, std::end(Plans), Start, UINT32_MAX, 0, false).Declined)
      return false;
  }
  return true;
}

} // namespace dotasm::emu
