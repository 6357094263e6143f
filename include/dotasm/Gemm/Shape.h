// Extents and tiles that the compiler checks. Each number is either a run-time
// integer or a constant in its type, and the two mix freely:
//
//   gemm<Type::F16>(Ctx, Extents{Rows, Int32<4096>{}, Int64<4096>{}},
//                   Tile{Int32<128>{}, Int32<128>{}}, Args);

#ifndef DOTASM_GEMM_SHAPE_H
#define DOTASM_GEMM_SHAPE_H

#include "dotasm/Gemm/Gemm.h"

#include <concepts>
#include <type_traits>

namespace dotasm::gemm {

template <int32_t Value> using Int32 = std::integral_constant<int32_t, Value>;
template <int64_t Value> using Int64 = std::integral_constant<int64_t, Value>;

/// IsStatic tells a constant from a run-time value; ValueType is what it holds.
template <class T> struct ExtentTraits {
  static constexpr bool IsStatic = false;
  using ValueType = T;
};
template <class T, T Value>
struct ExtentTraits<std::integral_constant<T, Value>> {
  static constexpr bool IsStatic = true;
  using ValueType = T;
};

template <class T>
inline constexpr bool IsStatic = ExtentTraits<std::remove_cvref_t<T>>::IsStatic;
template <class T>
using ValueTypeOf = typename ExtentTraits<std::remove_cvref_t<T>>::ValueType;

template <class T>
concept Extent =
    std::integral<ValueTypeOf<T>> && !std::same_as<ValueTypeOf<T>, bool>;

/// The value of a constant; nothing for a run-time type.
template <Extent T> constexpr std::optional<int64_t> staticValue() {
  if constexpr (IsStatic<T>)
    return int64_t(T::value);
  return std::nullopt;
}

template <Extent T> constexpr bool mayBeExtent() {
  int64_t Value = staticValue<T>().value_or(0);
  return Value >= 0 && Value <= MaxExtent;
}

template <Extent TM, Extent TN, Extent TK> struct Extents {
  static_assert(mayBeExtent<TM>() && mayBeExtent<TN>() && mayBeExtent<TK>(),
                "m, n and k must be from 0 to 2147483647");
  [[no_unique_address]] TM M;
  [[no_unique_address]] TN N;
  [[no_unique_address]] TK K;
};
template <class TM, class TN, class TK>
Extents(TM, TN, TK) -> Extents<TM, TN, TK>;

/// Of row-major C: with a column-major C, M runs along n.
template <Extent TM, Extent TN> struct Tile {
  [[no_unique_address]] TM M;
  [[no_unique_address]] TN N;
};
template <class TM, class TN> Tile(TM, TN) -> Tile<TM, TN>;

/// The index in Kernels of the first tiled kernel with those of the sides that
/// are given.
constexpr std::optional<unsigned> findTile(Type T, std::optional<int64_t> M,
                                           std::optional<int64_t> N) {
  for (const Kernel &K : Kernels)
    if (K.Elements == T && K.Kind == KernelKind::Tiled &&
        M.value_or(K.TileM) == K.TileM && N.value_or(K.TileN) == K.TileN)
      return K.Index;
  return std::nullopt;
}

/// Whether a kernel has the sides of this tile that are constant.
template <Type T, Extent TM, Extent TN>
inline constexpr bool HasTile =
    findTile(T, staticValue<TM>(), staticValue<TN>()).has_value();

/// Whether one launch of some kernel with such a tile covers an M x N matrix,
/// in one layout or the other.
constexpr bool isCoverable(Type T, int64_t M, int64_t N,
                           std::optional<int64_t> TileM = {},
                           std::optional<int64_t> TileN = {}) {
  auto Tiles = [](const Kernel &K, int64_t Rows, int64_t Columns) {
    return (Rows + K.TileM - 1) / K.TileM * ((Columns + K.TileN - 1) / K.TileN);
  };
  for (const Kernel &K : Kernels)
    if (K.Elements == T &&
        (K.Kind == KernelKind::Direct || K.Kind == KernelKind::Tiled) &&
        TileM.value_or(K.TileM) == K.TileM &&
        TileN.value_or(K.TileN) == K.TileN &&
        (Tiles(K, M, N) <= MaxTiles || Tiles(K, N, M) <= MaxTiles))
      return true;
  return false;
}

/// The rest of a Problem.
struct Arrangement {
  Trans Ops = Trans::NN;
  Layout Order = Layout::RowMajor;
  int64_t Batch = 1;
  bool ConjugateA = false, ConjugateB = false;
  std::optional<ResultType> Output = std::nullopt;
  bool HasBias = false;
  Activation Function = Activation::None;
};

template <Type T, class TM, class TN, class TK>
constexpr Problem makeProblem(Extents<TM, TN, TK> Size, Arrangement Rest = {}) {
  static_assert(isCoverable(T, staticValue<TM>().value_or(1),
                            staticValue<TN>().value_or(1)),
                "no kernel covers an m x n this large");
  return {T,
          int64_t(Size.M),
          int64_t(Size.N),
          int64_t(Size.K),
          Rest.Ops,
          Rest.Order,
          Rest.Batch,
          Rest.ConjugateA,
          Rest.ConjugateB,
          Rest.Output,
          Rest.HasBias,
          Rest.Function};
}

/// The tiled kernel of that type and size. The error lists those that exist.
Result<const Kernel *> tiledKernel(Type T, int64_t TileM, int64_t TileN);

template <Type T, class TM, class TN>
Result<const Kernel *> tiledKernel(Tile<TM, TN> Size) {
  static_assert(HasTile<T, TM, TN>,
                "no kernel has this tile; `dotasm-gemm list` shows them");
  return tiledKernel(T, int64_t(Size.M), int64_t(Size.N));
}

/// With the kernel that the tuning chooses.
template <Type T, class TM, class TN, class TK>
Status gemm(const Context &Ctx, Extents<TM, TN, TK> Size, const Operands &Args,
            Arrangement Rest = {}, const Options &Opts = {}) {
  return Ctx.gemm(makeProblem<T>(Size, Rest), Args, Opts);
}

/// On the packed path, with the kernel of that tile.
template <Type T, class TM, class TN, class TK, class TileM, class TileN>
Status gemm(const Context &Ctx, Extents<TM, TN, TK> Size,
            Tile<TileM, TileN> TileSize, const Operands &Args,
            Arrangement Rest = {}, Options Opts = {}) {
  static_assert(!HasTile<T, TileM, TileN> ||
                    isCoverable(T, staticValue<TM>().value_or(1),
                                staticValue<TN>().value_or(1),
                                staticValue<TileM>(), staticValue<TileN>()),
                "this tile is too small to cover m x n in one launch");
  Result<const Kernel *> Code = tiledKernel<T>(TileSize);
  if (!Code.ok())
    return Code.status();
  Opts.Forced.Code = *Code;
  return gemm<T>(Ctx, Size, Args, Rest, Opts);
}

} // namespace dotasm::gemm

#endif // DOTASM_GEMM_SHAPE_H
