// What to compute: C = alpha * op(A) * op(B) + beta * C.

#ifndef DOTASM_GEMM_PROBLEM_H
#define DOTASM_GEMM_PROBLEM_H

#include "dotasm/Gemm/Status.h"

#include <cstdint>
#include <string_view>

namespace dotasm::gemm {

/// The type of A and B. resultType() gives that of C.
enum class Type : uint8_t { F16, BF16, F32, F64, U8, I8, U4, I4, U16, I16 };
inline constexpr Type AllTypes[] = {Type::F16, Type::BF16, Type::F32, Type::F64,
                                    Type::U8,  Type::I8,   Type::U4,  Type::I4,
                                    Type::U16, Type::I16};

enum class ResultType : uint8_t { F32, F64, U32, I32 };

/// op(A), then op(B): N leaves the matrix as it is and T transposes it.
enum class Trans : uint8_t { NN, NT, TN, TT };
inline constexpr Trans AllTrans[] = {Trans::NN, Trans::NT, Trans::TN,
                                     Trans::TT};

enum class Layout : uint8_t { RowMajor, ColumnMajor };

std::string_view name(Type T);
std::string_view name(Trans T);
std::string_view name(ResultType T);
unsigned elementBits(Type T);
ResultType resultType(Type T);
inline unsigned resultBytes(Type T) { return T == Type::F64 ? 8 : 4; }
inline bool isFloat(Type T) { return T <= Type::F64; }

inline bool transposesA(Trans T) { return T == Trans::TN || T == Trans::TT; }
inline bool transposesB(Trans T) { return T == Trans::NT || T == Trans::TT; }
inline Trans makeTrans(bool A, bool B) { return AllTrans[2 * A + B]; }

/// The largest m, n or k.
inline constexpr int64_t MaxExtent = INT32_MAX;
inline constexpr int64_t MaxBatch = int64_t(1) << 30;

/// op(A) is M x K, op(B) is K x N and C is M x N.
struct Problem {
  Type Elements = Type::F32;
  int64_t M = 0, N = 0, K = 0;
  Trans Ops = Trans::NN;
  Layout Order = Layout::RowMajor;
  int64_t Batch = 1;
};

Status validate(const Problem &P);

/// A problem on the same memory that is row-major. For a column-major one that
/// is its transpose, in which A and B, and M and N, have changed places.
Problem asRowMajor(const Problem &P);

/// A batch of matrices on the device. Distances count elements. With 4-bit
/// types they must be even, and the earlier element is in the low nibble.
template <class Pointer> struct Matrix {
  Pointer Data = nullptr;
  /// From one stored row (or column) to the next. Tight if not given.
  std::optional<int64_t> Ld = std::nullopt;
  /// From one matrix of the batch to the next. Tight if not given. With 0 the
  /// whole batch shares one A or B.
  std::optional<int64_t> Stride = std::nullopt;
};

struct Operands {
  Matrix<const void *> A, B;
  Matrix<void *> C;
  /// Rounded to the result's type. For integer types they must be integers, and
  /// the arithmetic wraps at 32 bits. Alpha = 0 never reads A or B, and
  /// Beta = 0 never reads C.
  double Alpha = 1, Beta = 0;
};

enum class Role : uint8_t { A, B, C };

/// How one matrix of a problem lies in memory. A line is a row in row-major
/// order and a column in column-major order.
struct Storage {
  int64_t Lines = 0, Length = 0, Count = 0;
  int64_t Ld = 0, Stride = 0;
  unsigned Bits = 0; ///< Of an element.
  /// Whether the lines are the rows of op(A), op(B) or C.
  bool LinesAreRows = true;

  /// Checks Ld and Stride, or makes them tight. P must be valid.
  static Result<Storage> of(const Problem &P, Role Which,
                            std::optional<int64_t> Ld = {},
                            std::optional<int64_t> Stride = {});

  /// From the first element to the last.
  uint64_t bytes() const;
  /// Where an element of op(A), op(B) or C is, in elements.
  int64_t indexOf(int64_t Batch, int64_t Row, int64_t Column) const {
    return Batch * Stride +
           (LinesAreRows ? Row * Ld + Column : Column * Ld + Row);
  }
};

} // namespace dotasm::gemm

#endif // DOTASM_GEMM_PROBLEM_H
