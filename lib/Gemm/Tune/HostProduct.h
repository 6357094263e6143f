// Sums of op(A) * op(B) on the host, in doubles.

#ifndef DOTASM_LIB_GEMM_TUNE_HOSTPRODUCT_H
#define DOTASM_LIB_GEMM_TUNE_HOSTPRODUCT_H

#include "dotasm/Gemm/Trial.h"

namespace dotasm::gemm {

inline uint32_t wrap(double Integer) { return uint32_t(int64_t(Integer)); }

/// Where some rows and columns cross, in one matrix of the batch.
class HostProduct {
public:
  struct Sum {
    double Real = 0, Imag = 0; ///< An integer is modulo 2^32.
    double Magnitude = 0;      ///< What rounding errors are in proportion to.
    /// The most that it changes if the elements of a quantised A that lie at a
    /// tie are rounded the other way.
    double Doubt = 0;
  };

  HostProduct(const Trial &T, int64_t Item, std::span<const int64_t> Rows,
              std::span<const int64_t> Columns);

  /// Row by row.
  const std::vector<Sum> &sums() const { return Sums; }

private:
  /// Few enough products that integers are summed exactly in a double, and a
  /// whole number of any type's blocks.
  static constexpr int64_t Depth = 256;

  /// The present elements along k, of each row of A or each column of B.
  using Panel = std::vector<double>;
  template <class Reader> Panel gather(Role Which, const Reader &Read) const;
  /// Part is 1 for the imaginary parts.
  Panel scalars(Role Which, unsigned Part = 0) const;
  void addProducts(double Sum::*To, const Panel &Left, const Panel &Right,
                   double Sign = 1);

  void addReal();
  void addComplex();
  void addQuantised();

  const Trial &T;
  int64_t Item;
  std::span<const int64_t> Rows, Columns;
  int64_t First = 0, Count = 0; ///< Along k.
  std::vector<Sum> Sums;
};

} // namespace dotasm::gemm

#endif // DOTASM_LIB_GEMM_TUNE_HOSTPRODUCT_H
