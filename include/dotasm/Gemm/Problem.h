// What to compute: C = activation(alpha * op(A) * op(B) + beta * C + bias).

#ifndef DOTASM_GEMM_PROBLEM_H
#define DOTASM_GEMM_PROBLEM_H

#include "dotasm/Gemm/Status.h"
#include "dotasm/Gemm/Types.h"

namespace dotasm::gemm {

/// op(A), then op(B): N leaves the matrix as it is and T transposes it.
enum class Trans : uint8_t { NN, NT, TN, TT };
inline constexpr Trans AllTrans[] = {Trans::NN, Trans::NT, Trans::TN,
                                     Trans::TT};

enum class Layout : uint8_t { RowMajor, ColumnMajor };

/// Gelu is the form with tanh, as in ggml and hipBLASLt.
enum class Activation : uint8_t { None, Relu, Gelu, Silu };
inline constexpr Activation AllActivations[] = {
    Activation::None, Activation::Relu, Activation::Gelu, Activation::Silu};

std::string_view name(Trans T);
std::string_view name(Activation F);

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

  /// Whether op() also conjugates. As in BLAS, real types take no notice.
  bool ConjugateA = false, ConjugateB = false;
  /// C's type, if it is not that of the sums: f16 or bf16 for f32.
  std::optional<ResultType> Output = std::nullopt;
  bool HasBias = false; ///< Operands::Bias then gives it.
  Activation Function = Activation::None;

  ResultType outputType() const {
    return Output.value_or(resultType(Elements));
  }
  /// Whether there is more to do to the sums than BLAS does.
  bool hasEpilogue() const {
    return HasBias || Function != Activation::None ||
           outputType() != resultType(Elements);
  }
};

/// "NT", or "NC" where op(B) is the conjugate transpose.
std::string transName(const Problem &P);

Status validate(const Problem &P);

/// A problem on the same memory that is row-major. For a column-major one that
/// is its transpose, in which A and B, and M and N, have changed places.
/// Its bias is then for the rows, and the u8 of u8i8 is its B.
Problem asRowMajor(const Problem &P);

/// A batch of matrices on the device. Distances count elements. With 4-bit
/// types they must be even, and the earlier element is in the low nibble.
/// Those of a quantised B are whole blocks.
template <class Pointer> struct Matrix {
  Pointer Data = nullptr;
  /// From one stored row (or column) to the next. Tight if not given.
  std::optional<int64_t> Ld = std::nullopt;
  /// From one matrix of the batch to the next. Tight if not given. With 0 the
  /// whole batch shares one A or B.
  std::optional<int64_t> Stride = std::nullopt;
  /// In place of Data and Stride: an array in device memory, with a pointer to
  /// each matrix of the batch.
  const Pointer *Pointers = nullptr;
};

struct Operands {
  Matrix<const void *> A, B;
  Matrix<void *> C;
  /// Rounded to the sums' type. For integer types they must be integers, and
  /// the arithmetic wraps at 32 bits. Alpha = 0 never reads A or B, and
  /// Beta = 0 never reads C.
  double Alpha = 1, Beta = 0;
  double AlphaImag = 0, BetaImag = 0; ///< For complex types.
  /// N elements of the sums' type, one for each column of C in either layout.
  /// The whole batch shares them.
  const void *Bias = nullptr;
  /// The bytes that every entry of A's and B's Pointers is a multiple of. The
  /// host cannot see them, so with 0 it assumes no more than one element.
  unsigned PointerAlignment = 0;
};

/// Also checks the distances and factors, but not the pointers.
Status validate(const Problem &P, const Operands &Args);

enum class Role : uint8_t { A, B, C };

/// How one matrix of a problem lies in memory. A line is a row in row-major
/// order and a column in column-major order.
struct Storage {
  int64_t Lines = 0, Length = 0, Count = 0;
  int64_t Ld = 0, Stride = 0;
  unsigned Bits = 0; ///< Of an element, or of a block of them.
  /// Whether the lines are the rows of op(A), op(B) or C.
  bool LinesAreRows = true;
  unsigned BlockLength = 1;
  bool IsComplex = false;

  /// Checks Ld and Stride, or makes them tight. P must be valid.
  static Result<Storage> of(const Problem &P, Role Which,
                            std::optional<int64_t> Ld = {},
                            std::optional<int64_t> Stride = {});

  /// From the first element to the last.
  uint64_t bytes() const;
  /// Of so many elements, rounded up.
  uint64_t bytesOf(uint64_t Elements) const {
    return ((BlockLength > 1 ? Elements / BlockLength : Elements) * Bits + 7) /
           8;
  }
  /// The bytes that a matrix's address must be a multiple of.
  unsigned alignment() const;
  /// Where an element of op(A), op(B) or C is, in elements.
  int64_t indexOf(int64_t Batch, int64_t Row, int64_t Column) const {
    return Batch * Stride +
           (LinesAreRows ? Row * Ld + Column : Column * Ld + Row);
  }
};

} // namespace dotasm::gemm

#endif // DOTASM_GEMM_PROBLEM_H
