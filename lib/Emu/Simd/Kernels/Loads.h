// Each lane's dwords from memory into rows.

#ifndef DOTASM_LIB_EMU_KERNELS_LOADS_H
#define DOTASM_LIB_EMU_KERNELS_LOADS_H

#include "Vector.h"

namespace dotasm::emu::DOTASM_HOST {

/// The four dwords of every fourth lane, from the first on.
inline Words quads(const uint8_t *Base, const uint32_t *Offsets) {
  using Quad = uint32_t __attribute__((vector_size(16)));
  auto At = [&](unsigned Lane) { return load<Quad>(Base + Offsets[Lane]); };
#if defined(__AVX2__)
  auto Two = [&](unsigned Lane) {
    return __builtin_shufflevector(At(Lane), At(Lane + 4), 0, 1, 2, 3, 4, 5, 6,
                                   7);
  };
#endif
#if defined(__AVX512F__)
  return __builtin_shufflevector(Two(0), Two(8), 0, 1, 2, 3, 4, 5, 6, 7, 8, 9,
                                 10, 11, 12, 13, 14, 15);
#elif defined(__AVX2__)
  return Two(0);
#else
  return At(0);
#endif
}

/// Within each quad: pieces of Size from two vectors in turn, from element
/// From.
template <unsigned Size, unsigned From>
constexpr unsigned interleaved(unsigned I) {
  return I / Size % 2 * Span + I / 4 * 4 + From + I % 4 / (2 * Size) + I % Size;
}
/// Within each quad: every other element of one vector, then of the other.
template <unsigned From> constexpr unsigned everyOther(unsigned I) {
  return I % 4 / 2 * Span + I / 4 * 4 + I % 2 * 2 + From;
}

template <unsigned Dwords>
void loadSpan(uint32_t *To, const uint8_t *Base, const uint32_t *Offsets) {
  if constexpr (Dwords == 4) {
    Words A = quads(Base, Offsets), B = quads(Base, Offsets + 1),
          C = quads(Base, Offsets + 2), D = quads(Base, Offsets + 3);
    Words LowAB = shuffle<interleaved<1, 0>>(A, B),
          HighAB = shuffle<interleaved<1, 2>>(A, B),
          LowCD = shuffle<interleaved<1, 0>>(C, D),
          HighCD = shuffle<interleaved<1, 2>>(C, D);
    const Words Rows[] = {shuffle<interleaved<2, 0>>(LowAB, LowCD),
                          shuffle<interleaved<2, 2>>(LowAB, LowCD),
                          shuffle<interleaved<2, 0>>(HighAB, HighCD),
                          shuffle<interleaved<2, 2>>(HighAB, HighCD)};
#pragma GCC unroll 4
    for (size_t I = 0; I < Dwords; ++I)
      store(To + I * RowWords, Rows[I]);
  } else if constexpr (Dwords == 2) {
    // Two lanes of each four, as shuffles across quads are slow on some hosts.
    auto From = [&](unsigned First) {
      return Words(build<Longs>([&](unsigned I) {
        return load<uint64_t>(Base + Offsets[First + I / 2 * 4 + I % 2]);
      }));
    };
    Words Near = From(0), Far = From(2);
    store(To, shuffle<everyOther<0>>(Near, Far));
    store(To + RowWords, shuffle<everyOther<1>>(Near, Far));
  } else {
#pragma GCC unroll 16
    for (unsigned Lane = 0; Lane < Span; ++Lane)
      for (size_t I = 0; I < Dwords; ++I)
        To[I * RowWords + Lane] = load<uint32_t>(Base + Offsets[Lane] + 4 * I);
  }
}

#if defined(__AVX512F__)
/// The lanes of a tiled kernel mostly read close together, and then permuting
/// the whole window is quicker than reading for each.
template <unsigned Dwords>
bool loadFromWindow(uint32_t *To, const uint8_t *Base, const uint32_t *Offsets,
                    RowRange Range) {
  if (Range.Highest - Range.Lowest > RowKernels::Window - 4 * Dwords)
    return false;
  const Words Within[] = {load(Offsets) - Range.Lowest,
                          load(Offsets + Span) - Range.Lowest};
  if (gather(((Within[0] | Within[1]) & 3) != 0))
    return false;
  auto Part = [&](size_t I) {
    return load<__m512i>(Base + Range.Lowest + I * sizeof(Words));
  };
  const __m512i Window[] = {Part(0), Part(1), Part(2), Part(3)};
#pragma GCC unroll 8
  for (size_t I = 0; I < size_t(2) * Dwords; ++I) {
    Words Index = (Within[I % 2] >> 2) + uint32_t(I / 2);
    auto Pick = [&](const __m512i *Two) {
      return Words(_mm512_permutex2var_epi32(Two[0], __m512i(Index), Two[1]));
    };
    store(To + I * Span, Index < 2 * Span ? Pick(Window) : Pick(Window + 2));
  }
  return true;
}
#endif

template <unsigned Dwords>
[[gnu::flatten]] void loadRows(uint32_t *To, const uint8_t *Base,
                               const uint32_t *Offsets,
                               [[maybe_unused]] RowRange Range) {
#if defined(__AVX512F__)
  if (loadFromWindow<Dwords>(To, Base, Offsets, Range))
    return;
#endif
#pragma GCC unroll 8
  for (unsigned At = 0; At < RowWords; At += Span)
    loadSpan<Dwords>(To + At, Base, Offsets + At);
}

} // namespace dotasm::emu::DOTASM_HOST

#endif // DOTASM_LIB_EMU_KERNELS_LOADS_H
