// The arguments of every kernel, as kernels/arguments.inc declares them.

#ifndef DOTASM_LIB_GEMM_KERNELARGUMENTS_H
#define DOTASM_LIB_GEMM_KERNELARGUMENTS_H

#include <cstdint>

namespace dotasm::gemm {

/// A or B, as rows that run along k. Steps count bytes, or nibbles where
/// elements have 4 bits.
struct OperandArguments {
  uint64_t Address, BatchBytes, RowStep, DepthStep;
};

struct OutputArguments {
  uint64_t Address, BatchBytes, RowBytes;
};

/// x / Value is (2 * x * Magic) >> (32 + Shift).
struct Divisor {
  uint32_t Value, Magic, Shift;
};

/// The bits of KernelArguments::Flags. Those of B follow those of A.
enum KernelFlag : uint32_t {
  /// The address is that of an array of pointers, and BatchBytes is 8.
  PointersToA = 1,
  PointersToB = 2,
  PointersToC = 4,
  ConjugatesA = 8,
  ConjugatesB = 16,
};

/// A pack kernel copies A to C, and ignores B, N and the factors. A reduce
/// kernel adds up the K matrices at A.
struct KernelArguments {
  Divisor TilesAcross;
  /// A workgroup's place in the batch is z * BatchPerLayer + y.
  uint32_t BatchPerLayer;
  OperandArguments A, B;
  OutputArguments C;
  uint64_t Alpha, Beta; ///< The bits of the sums' type.
  uint32_t M, N, K, Batch;
  /// Where k is cut, Batch counts each slice of each product.
  Divisor Slices;
  uint32_t SliceDepth;
  uint64_t SliceBytesA, SliceBytesB;
  /// From one column of C to the next, for the kernels with epilogue.inc.
  uint64_t ColumnBytes;
  uint64_t Flags;

  /// The epilogue. With zeros there is none.
  uint64_t Bias;
  uint32_t BiasIsPerRow;
  uint32_t Function; ///< An Activation.
  uint32_t Output;   ///< 1 for f16, and 2 for bf16.
  /// The kernel's A is the caller's B, which matters where their types differ.
  uint32_t IsExchanged;
  uint64_t AlphaImag, BetaImag;
};

} // namespace dotasm::gemm

#endif // DOTASM_LIB_GEMM_KERNELARGUMENTS_H
