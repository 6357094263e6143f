// A call as the kernels see it, and what each kernel would need done for it.

#ifndef DOTASM_LIB_GEMM_PRODUCT_H
#define DOTASM_LIB_GEMM_PRODUCT_H

#include "Runtime/CheckedCall.h"
#include "Runtime/KernelArguments.h"

#include "dotasm/Gemm/Kernels.h"

namespace dotasm::gemm {

/// What the tiled kernel needs of the address of each row.
inline constexpr unsigned TiledAlignment = 16;
/// An address that suits every kernel, for calls that are only planned.
inline constexpr uint64_t AlignedAddress = 256;

inline int64_t divideUp(int64_t Value, int64_t Unit) {
  return (Value + Unit - 1) / Unit;
}

/// The matrices that a workgroup takes. By pointers, that is one a wave at
/// most.
inline int productsOf(const Kernel &Code, bool HasPointers) {
  constexpr int Waves = WorkgroupSize / 32;
  return HasPointers && Code.Products > Waves ? Waves : Code.Products;
}

/// A or B.
struct Factor {
  OperandArguments Place = {};
  uint32_t Rows = 0;
  bool IsAlong = false;  ///< Its lines run along k.
  bool InWords = false;  ///< Its lines are whole, aligned words.
  bool InPasses = false; ///< It is along, in whole passes of aligned chunks.
  uint64_t LineBytes = 0;
  bool HasPointers = false; ///< Place has the address of an array of them.
};

/// How one kernel would compute a product.
struct Recipe {
  const Kernel *Code = nullptr;
  /// If not, the matrices' distances outgrow the kernel's 32-bit offsets.
  bool Fits = true;
  /// The kernel computes C's transpose, so B is its first factor.
  bool IsTurned = false;
  bool Packs[2] = {}; ///< In the kernel's order.
  int64_t Tiles = 0, Passes = 0;
  /// Those of all packed copies. It saturates where they cannot exist.
  uint64_t PackedBytes = 0;
};

/// Row-major.
class Product {
public:
  explicit Product(const CheckedCall &Call);
  /// With tight, aligned operands. P must be valid.
  explicit Product(const Problem &P);

  /// Whether X is aligned as that kind needs. It may still be out of reach.
  static bool mayTake(const Factor &X, KernelKind Kind) {
    return Kind == KernelKind::Tiled     ? X.InPasses
           : Kind == KernelKind::Blocked ? X.InWords
           : Kind == KernelKind::Skinny  ? X.InWords && X.IsAlong
                                         : true;
  }
  Recipe recipe(const Kernel &Code) const;
  /// The most slices that R's kernel can cut k into with that much workspace.
  int64_t mostSlices(const Recipe &R, uint64_t Room) const;
  /// The sums of all slices, if there are several.
  uint64_t sliceBytes(int64_t Slices) const;

  /// Of a row once it is packed, and of all the rows of the batch.
  uint64_t packedRowBytes() const { return PackedRowBytes; }
  uint64_t packedBytes(const Factor &X) const;
  /// Steps count bytes, or nibbles where elements have 4 bits.
  uint64_t stepsPerByte() const { return Bits == 4 ? 2 : 1; }
  uint64_t elementStep() const { return (Bits + 7) / 8; }
  /// From one element of A or B to that which is Depth further along k.
  uint64_t bytesAlong(Role Which, const OperandArguments &Place,
                      int64_t Depth) const;
  /// Of one row of A or B.
  float rowBytes(Role Which) const {
    return float(Size.K) *
           (Which == Role::A ? float(Bits) / 8 : BytesPerElementOfB);
  }
  bool hasPointers() const {
    return Factors[0].HasPointers || Factors[1].HasPointers || HasPointersToC;
  }

  Problem Size;
  unsigned Bits;
  Factor Factors[2];
  OutputArguments C = {};
  bool HasPointersToC = false;
  /// The caller's problem is column-major, and this is its transpose.
  bool IsTransposed;
  FactorBits Alpha, Beta;
  uint64_t Bias = 0;

private:
  /// Every matrix of the batch starts at a multiple of what Starts does.
  void addFactor(Role Which, uint64_t Address, uint64_t BatchBytes, int64_t Ld,
                 uint64_t Starts);
  bool suits(const Factor &X, const Kernel &Code, int64_t TileRows) const;
  bool reachesC(const Kernel &Code, bool IsTurned) const;

  uint64_t PackedRowBytes;
  float BytesPerElementOfB;
};

} // namespace dotasm::gemm

#endif // DOTASM_LIB_GEMM_PRODUCT_H
