#include "Runtime/Product.h"

#include <algorithm>
#include <bit>

namespace dotasm::gemm {
namespace {

// How far kernels reach from a workgroup's first element: in an operand, in C
// (kernels/epilogue.inc) and in the sums of the slices (kernels/reduce.s).
constexpr uint64_t FactorReach = 1ULL << 31, ResultReach = 1 << 30,
                   SliceReach = 1 << 27;
constexpr uint64_t NoMemory = 1ULL << 60;

uint64_t batchBytes(const Storage &S) {
  return S.Count > 1 ? S.bytesOf(S.Stride) : 0;
}

/// Unit is a power of two. Selection is too hurried for a division.
int64_t unitsIn(int64_t Value, uint64_t Unit) {
  return (Value + int64_t(Unit) - 1) >> std::countr_zero(Unit);
}

static_assert(std::ranges::all_of(Kernels, [](const Kernel &K) {
  return std::has_single_bit(unsigned(K.TileM * K.TileN * K.Pass * K.Products));
}));

uint64_t product(uint64_t A, uint64_t B) {
  uint64_t Exact = 0;
  return __builtin_mul_overflow(A, B, &Exact) ? NoMemory
                                              : std::min(Exact, NoMemory);
}

} // namespace

Product::Product(const Problem &P)
    : Size(asRowMajor(P)), Bits(elementBits(P.Elements)),
      IsTransposed(P.Order == Layout::ColumnMajor),
      PackedRowBytes(unitsIn(P.K * Bits, 8 * PassBytes) * PassBytes),
      BytesPerElementOfB(float(blockOfB(P.Elements).Bits) /
                         float(8 * blockOfB(P.Elements).Length)) {
  for (Role Which : {Role::A, Role::B}) {
    int64_t Rows = Which == Role::A ? Size.M : Size.N;
    bool IsAlong =
        Which == Role::A ? !transposesA(Size.Ops) : transposesB(Size.Ops);
    int64_t LineBytes = unitsIn((IsAlong ? Size.K : Rows) * Bits, 8);
    uint64_t BatchBytes =
        Size.Batch > 1 ? product(LineBytes, IsAlong ? Rows : Size.K) : 0;
    addFactor(Which, AlignedAddress, BatchBytes,
              LineBytes * 8 >> std::countr_zero(Bits),
              AlignedAddress | BatchBytes);
  }
  uint64_t RowBytes = Size.N * resultBytes(P.outputType());
  C = {AlignedAddress, Size.Batch > 1 ? product(RowBytes, Size.M) : 0,
       RowBytes};
}

Product::Product(const CheckedCall &Call) : Product(Call.Size) {
  for (Role Which : {Role::A, Role::B}) {
    size_t Given = size_t(Which) ^ size_t(IsTransposed);
    const Storage &S = Call.Shapes[Given];
    uint64_t Address = Call.Addresses[Given];
    // Where k is 0, even an array of pointers stays unread.
    bool HasPointers = Call.HasPointers[Given] && Size.K;
    // A null pointer stands for one that may be anywhere.
    uint64_t Starts = HasPointers
                          ? std::max(Call.PointerAlignment, S.alignment())
                          : (Address ? Address : 1) | batchBytes(S);
    addFactor(Which, Address, HasPointers ? PointerBytes : batchBytes(S), S.Ld,
              Starts);
    Factors[size_t(Which)].HasPointers = HasPointers;
  }
  const Storage &Sums = Call.Shapes[size_t(Role::C)];
  HasPointersToC = Call.HasPointers[size_t(Role::C)];
  C = {Call.Addresses[size_t(Role::C)],
       HasPointersToC ? PointerBytes : batchBytes(Sums), Sums.bytesOf(Sums.Ld)};
  Alpha = Call.Alpha;
  Beta = Call.Beta;
  Bias = Call.Bias;
}

void Product::addFactor(Role Which, uint64_t Address, uint64_t BatchBytes,
                        int64_t Ld, uint64_t Starts) {
  Factor &X = Factors[size_t(Which)];
  bool IsStoredAlong =
      Which == Role::A ? !transposesA(Size.Ops) : transposesB(Size.Ops);
  uint64_t Near = elementStep(), Far = Ld * Near;
  if (Block Unit = blockOfB(Size.Elements);
      Which == Role::B && Unit.Length > 1) {
    Near = Unit.Bits / 8;
    Far = unitsIn(Ld, Unit.Length) * Near;
  }
  X.Rows = Which == Role::A ? Size.M : Size.N;
  X.Place = {Address, BatchBytes, IsStoredAlong ? Far : Near,
             IsStoredAlong ? Near : Far};
  // A vector that is tight runs along k however it is stored.
  X.IsAlong = X.Place.DepthStep == Near;
  if (X.IsAlong && X.Rows == 1)
    Far = X.Place.RowStep = 0;
  X.LineBytes = Bits == 4 ? Far / 2 : Far;

  uint64_t Offsets = Starts | X.LineBytes;
  X.InWords =
      !isPackable(Size.Elements) ||
      (Offsets % 4 == 0 && (X.IsAlong ? Size.K : X.Rows) * Bits % 32 == 0);
  X.InPasses = X.IsAlong && Offsets % TiledAlignment == 0 &&
               Size.K * Bits % (int64_t(8) * PassBytes) == 0;
}

uint64_t Product::bytesAlong(Role Which, const OperandArguments &Place,
                             int64_t Depth) const {
  int64_t Steps =
      Which == Role::B ? Depth / blockOfB(Size.Elements).Length : Depth;
  return Steps * Place.DepthStep / stepsPerByte();
}

uint64_t Product::packedBytes(const Factor &X) const {
  return product(product(X.Rows, PackedRowBytes),
                 X.Place.BatchBytes ? Size.Batch : 1);
}

bool Product::suits(const Factor &X, const Kernel &Code,
                    int64_t TileRows) const {
  if (!mayTake(X, Code.Kind))
    return false;
  // The kernels of these types keep 64-bit addresses.
  if (!isPackable(Size.Elements))
    return true;
  switch (Code.Kind) {
  case KernelKind::Blocked: {
    // kernels/stream.inc fills a narrow tile up.
    int64_t Lines =
        X.IsAlong ? std::max(TileRows,
                             unitsIn(int64_t(stepsPerByte()) << 12, Code.Pass))
                  : unitsIn(int64_t(8) * Code.Pass, Bits);
    return product(Lines, X.LineBytes) <= FactorReach;
  }
  case KernelKind::Skinny:
    return PackedRowBytes < FactorReach / 2;
  case KernelKind::Tiny:
    return product(std::min<int64_t>(Code.Products, Size.Batch) - 1,
                   X.Place.BatchBytes) +
               product(TileRows, X.Place.RowStep) +
               (Bits == 4 ? product(Size.K, X.Place.DepthStep) : 0) <
           FactorReach;
  default:
    return true;
  }
}

bool Product::reachesC(const Kernel &Code, bool IsTurned) const {
  int64_t Rows = std::min<int64_t>(IsTurned ? Code.TileN : Code.TileM, Size.M);
  return product(Rows - 1, C.RowBytes) +
             product(std::min<int64_t>(Code.Products, Size.Batch) - 1,
                     C.BatchBytes) <
         ResultReach / 2;
}

Recipe Product::recipe(const Kernel &Code) const {
  Recipe R = {&Code};
  R.IsTurned = Code.Turns && Size.N < Size.M;
  const int Sides[] = {Code.TileM, Code.TileN};
  R.Tiles = 1;
  R.Passes = unitsIn(Size.K * Bits, uint64_t(8) * Code.Pass);
  for (unsigned Side : {0, 1}) {
    const Factor &X = Factors[Side ^ unsigned(R.IsTurned)];
    R.Tiles *= unitsIn(X.Rows, Sides[Side]);
    if (suits(X, Code, Sides[Side]))
      continue;
    R.Packs[Side] = true;
    R.PackedBytes += packedBytes(X);
    Factor Packed = {{}, X.Rows, true, true, true, PackedRowBytes};
    R.Fits &= Code.Kind != KernelKind::Tiny && suits(Packed, Code, Sides[Side]);
  }
  if (Code.Kind != KernelKind::Direct && Code.Kind != KernelKind::Tiled &&
      !isComplex(Size.Elements))
    R.Fits &= reachesC(Code, R.IsTurned);
  return R;
}

uint64_t Product::sliceBytes(int64_t Slices) const {
  if (Slices < 2)
    return 0;
  return product(product(Size.M * Size.N, resultBytes(Size.Elements)),
                 Slices * Size.Batch);
}

int64_t Product::mostSlices(const Recipe &R, uint64_t Room) const {
  uint64_t One = product(Size.M * Size.N, resultBytes(Size.Elements));
  if (R.Code->Products > 1 || !One || !Size.Batch || One > SliceReach / 2 ||
      Room <= R.PackedBytes)
    return 1;
  // The reduce kernel has up to 32 rows of C in a tile.
  if (product(std::min<int64_t>(Size.M, 32) - 1, C.RowBytes) >= ResultReach / 2)
    return 1;
  uint64_t Each =
      std::min<uint64_t>({SliceReach, (Room - R.PackedBytes) / Size.Batch,
                          One * (uint32_t(MaxBatch) / uint32_t(Size.Batch))});
  return std::max<int64_t>(
      std::min<int64_t>(R.Passes, uint32_t(Each) / uint32_t(One)), 1);
}

} // namespace dotasm::gemm
