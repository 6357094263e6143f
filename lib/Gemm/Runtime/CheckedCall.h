// The arguments of a call, once they have been checked.

#ifndef DOTASM_LIB_GEMM_CHECKEDCALL_H
#define DOTASM_LIB_GEMM_CHECKEDCALL_H

#include "dotasm/Gemm/Problem.h"

namespace dotasm::gemm {

/// Of a pointer on the device.
inline constexpr unsigned PointerBytes = 8;

/// Alpha or beta, as the bits of the sums' type or of its two parts.
struct FactorBits {
  uint64_t Real = 0, Imag = 0;
  bool isZero() const { return !Real && !Imag; }
};

/// A call whose numbers have been checked. Its pointers have not.
struct CheckedCall {
  /// Has K = 0 where alpha = 0, which is how A and B stay unread.
  Problem Size;
  Storage Shapes[3]; ///< By Role.
  /// Of each matrix, or of its array of pointers.
  uint64_t Addresses[3];
  bool HasPointers[3];
  unsigned PointerAlignment;
  uint64_t Bias;
  FactorBits Alpha, Beta;
  /// Whether the call leaves C as it is.
  bool IsEmpty;

  static Result<CheckedCall> check(const Problem &P, const Operands &Args);
  /// For those that the call would use.
  Status checkPointers() const;
};

/// A real number, as the bits of T's sums or of one of their parts.
Result<uint64_t> factorBits(std::string_view Name, double Value, Type T);

} // namespace dotasm::gemm

#endif // DOTASM_LIB_GEMM_CHECKEDCALL_H
