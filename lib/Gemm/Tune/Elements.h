// How the host reads the elements of each type.

#ifndef DOTASM_LIB_GEMM_TUNE_ELEMENTS_H
#define DOTASM_LIB_GEMM_TUNE_ELEMENTS_H

#include "dotasm/Gemm/Problem.h"

#include <cstring>
#include <span>

namespace dotasm::gemm {

template <class T> T load(const uint8_t *Bytes, int64_t Index) {
  T Value;
  std::memcpy(&Value, Bytes + Index * sizeof(T), sizeof(T));
  return Value;
}

/// The type of the plain, real numbers that A or B is made of. A quantised B
/// has none.
Type scalarType(Type T, Role Which);
/// Likewise for a float C or bias.
Type scalarType(ResultType T);

/// A float's fields.
struct Format {
  int Exponent, Fraction;
};
Format formatOf(Type Scalar);

/// Every scalar is exact as a double.
double element(Type Scalar, const uint8_t *Bytes, int64_t Index);
/// To the nearest such float, or at a tie the even one.
double roundTo(Format F, double Value);

/// An element of a quantised B is Scaled - Offset.
struct Weight {
  double Scaled, Offset;
};
Weight weight(Type T, const uint8_t *Bytes, int64_t Index);
/// Where a block has its f16 scales.
std::span<const unsigned> scaleOffsets(Type T);

} // namespace dotasm::gemm

#endif // DOTASM_LIB_GEMM_TUNE_ELEMENTS_H
