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

/// One span of each of so many rows.
template <unsigned Dwords> struct Spans {
  Words Of[Dwords];

  void storeAt(uint32_t *To) const {
#pragma GCC unroll 4
    for (size_t I = 0; I < Dwords; ++I)
      store(To + I * RowWords, Of[I]);
  }
};

template <unsigned Dwords>
Spans<Dwords> loadSpan(const uint8_t *Base, const uint32_t *Offsets) {
  if constexpr (Dwords == 4) {
    Words A = quads(Base, Offsets), B = quads(Base, Offsets + 1),
          C = quads(Base, Offsets + 2), D = quads(Base, Offsets + 3);
    Words LowAB = shuffle<interleaved<1, 0>>(A, B),
          HighAB = shuffle<interleaved<1, 2>>(A, B),
          LowCD = shuffle<interleaved<1, 0>>(C, D),
          HighCD = shuffle<interleaved<1, 2>>(C, D);
    return {shuffle<interleaved<2, 0>>(LowAB, LowCD),
            shuffle<interleaved<2, 2>>(LowAB, LowCD),
            shuffle<interleaved<2, 0>>(HighAB, HighCD),
            shuffle<interleaved<2, 2>>(HighAB, HighCD)};
  } else if constexpr (Dwords == 2) {
    // Two lanes of each four, as shuffles across quads are slow on some hosts.
    auto From = [&](unsigned First) {
      return Words(build<Longs>([&](unsigned I) {
        return load<uint64_t>(Base + Offsets[First + I / 2 * 4 + I % 2]);
      }));
    };
    Words Near = From(0), Far = From(2);
    return {shuffle<everyOther<0>>(Near, Far),
            shuffle<everyOther<1>>(Near, Far)};
  } else {
    Spans<Dwords> Result;
#pragma GCC unroll 3
    for (size_t I = 0; I < Dwords; ++I)
      Result.Of[I] = build<Words>([&](unsigned Lane) {
        return load<uint32_t>(Base + Offsets[Lane] + 4 * I);
      });
    return Result;
  }
}

/// Of so many lanes, from the first.
template <unsigned Lanes> RowRange rangeOf(const uint32_t *Offsets) {
  // The first and the last lane are mostly the extremes, and a guess that the
  // host's branch predictor learns is there long before a reduction is.
  RowRange Guess = {Offsets[0], Offsets[Lanes - 1]};
  Words Farthest = Words{} + (Guess.Highest - Guess.Lowest), Beyond = Farthest;
#pragma GCC unroll 8
  for (unsigned At = 0; At < Lanes; At += Span)
    Beyond = greaterOf(Beyond, load(Offsets + At) - Guess.Lowest);
  if (Guess.Lowest <= Guess.Highest && isZero(Beyond ^ Farthest))
    return Guess;
  Words Least = load(Offsets), Most = Least;
#pragma GCC unroll 8
  for (unsigned At = Span; At < Lanes; At += Span) {
    Least = lesserOf(Least, load(Offsets + At));
    Most = greaterOf(Most, load(Offsets + At));
  }
  return {reduce<lesserOf<Words>>(Least), reduce<greaterOf<Words>>(Most)};
}

inline void addToRow(const uint32_t *From, uint32_t Offset, uint32_t *To) {
#pragma GCC unroll 8
  for (unsigned At = 0; At < RowWords; At += Span)
    store(To + At, load(From + At) + Offset);
}

/// Of From's lanes with Offset added, which Sums holds. Those have just been
/// stored, and some hosts are slow to read a part of a wide store back.
template <unsigned Lanes>
RowRange rangeOfSums(const uint32_t *From, uint32_t Offset,
                     const uint32_t *Sums) {
  auto [Lowest, Highest] = rangeOf<Lanes>(From);
  RowRange Range = {Lowest + Offset, Highest + Offset};
  return Range.Lowest <= Range.Highest ? Range : rangeOf<Lanes>(Sums);
}

[[gnu::flatten]] inline RowRange offsetRow(const uint32_t *From,
                                           uint32_t Offset, uint32_t *To) {
  addToRow(From, Offset, To);
  return rangeOfSums<RowWords>(From, Offset, To);
}

#if defined(__AVX512F__)
/// The lanes of a tiled kernel mostly read close together, and then permuting
/// the whole window is quicker than reading for each.
template <unsigned Dwords, unsigned NumSpans>
bool loadFromWindow(uint32_t *To, const uint8_t *Base, const uint32_t *Offsets,
                    RowRange Range) {
  if (Range.Highest - Range.Lowest > RowKernels::Window - 4 * Dwords)
    return false;
  // With one span, the second repeats it.
  const Words Within[] = {load(Offsets) - Range.Lowest,
                          load(Offsets + (NumSpans - 1) * Span) - Range.Lowest};
  if (!isZero((Within[0] | Within[1]) & 3))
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

constexpr unsigned firstOfQuad(unsigned I) { return I / 4 * 4; }

/// Lanes mostly read dwords in a row, at least four at a time.
inline bool loadAdjacent(uint32_t *To, const uint8_t *Base,
                         const uint32_t *Offsets) {
  const Words Steps = build<Words>([](unsigned I) { return I % 4 * 4; });
  Words Differing = {};
#pragma GCC unroll 8
  for (unsigned At = 0; At < RowWords; At += Span) {
    Words Own = load(Offsets + At);
    Differing |= Own ^ (shuffle<firstOfQuad>(Own, Own) + Steps);
  }
  if (!isZero(Differing))
    return false;
#pragma GCC unroll 8
  for (unsigned At = 0; At < RowWords; At += Span)
    store(To + At, quads(Base, Offsets + At));
  return true;
}

template <unsigned Dwords>
[[gnu::flatten]] void loadRows(uint32_t *To, const uint8_t *Base,
                               const uint32_t *Offsets,
                               [[maybe_unused]] RowRange Range) {
  if (Dwords == 1 && loadAdjacent(To, Base, Offsets))
    return;
#if defined(__AVX512F__)
  if (loadFromWindow<Dwords, 2>(To, Base, Offsets, Range))
    return;
#endif
#pragma GCC unroll 8
  for (unsigned At = 0; At < RowWords; At += Span)
    loadSpan<Dwords>(Base, Offsets + At).storeAt(To + At);
}

// The lanes of a tiled kernel form a grid that is mostly 16 wide. Then each
// half of a row reads one place, or both read the same places.
constexpr unsigned HalfRow = RowWords / 2;

inline bool hasEqualHalves(const uint32_t *Row) {
  Words Differing = {};
#pragma GCC unroll 4
  for (unsigned At = 0; At < HalfRow; At += Span)
    Differing |= load(Row + At) ^ load(Row + HalfRow + At);
  return isZero(Differing);
}

inline bool hasUniformHalves(const uint32_t *Row) {
  Words Differing = {};
#pragma GCC unroll 8
  for (unsigned At = 0; At < RowWords; At += Span)
    Differing |= load(Row + At) ^ Row[At - At % HalfRow];
  return isZero(Differing);
}

/// False, with only the offsets written, if one is above Last.
template <unsigned Dwords>
bool loadNoting(uint32_t *To, const uint32_t *From, uint32_t Offset,
                const uint8_t *Base, uint32_t Last, uint32_t *Offsets) {
  auto Admit = [&](RowRange Range) {
    Offsets[RowWords] = Range.Lowest;
    Offsets[RowWords + 1] = Range.Highest;
    return Range.Highest <= Last;
  };
  bool Repeats = hasEqualHalves(From),
       IsUniform = !Repeats && hasUniformHalves(From);
  const uint32_t Places[] = {From[0] + Offset, From[HalfRow] + Offset};
  addToRow(From, Offset, Offsets);
  // Left to itself, g++ takes each offset out of its vector, which is slow.
  asm("" : "+r"(Offsets));

  if (IsUniform) {
    bool Falls = Places[0] > Places[1];
    if (!Admit({Falls ? Places[1] : Places[0], Falls ? Places[0] : Places[1]}))
      return false;
#pragma GCC unroll 8
    for (size_t I = 0; I < size_t(2) * Dwords; ++I) {
      Words Value = Words{} + load<uint32_t>(Base + Places[I % 2] + I / 2 * 4);
#pragma GCC unroll 4
      for (unsigned At = 0; At < HalfRow; At += Span)
        store(To + I * HalfRow + At, Value);
    }
  } else if (Repeats) {
    RowRange Range = rangeOfSums<HalfRow>(From, Offset, Offsets);
    if (!Admit(Range))
      return false;
#if defined(__AVX512F__)
    if (loadFromWindow<Dwords, 1>(To, Base, Offsets, Range))
      return true;
#endif
#pragma GCC unroll 4
    for (unsigned At = 0; At < HalfRow; At += Span) {
      Spans<Dwords> Both = loadSpan<Dwords>(Base, Offsets + At);
      Both.storeAt(To + At);
      Both.storeAt(To + HalfRow + At);
    }
  } else {
    RowRange Range = rangeOfSums<RowWords>(From, Offset, Offsets);
    if (!Admit(Range))
      return false;
    loadRows<Dwords>(To, Base, Offsets, Range);
  }
  return true;
}

template <unsigned Dwords>
[[gnu::flatten]] unsigned loadEach(const RowLoad *Plans, unsigned Count,
                                   uint32_t *Rows, const LoadSpace &In) {
  auto [Base, Last, Note, BytesPerNote] = In;
  const RowLoad *Plan = Plans, *End = Plans + Count;
  for (; Plan != End; ++Plan, Note += BytesPerNote)
    if (!loadNoting<Dwords>(Rows + Plan->To, Rows + Plan->From, Plan->Offset,
                            Base, Last, reinterpret_cast<uint32_t *>(Note)))
      break;
  return Plan - Plans;
}

} // namespace dotasm::emu::DOTASM_HOST

#endif // DOTASM_LIB_EMU_KERNELS_LOADS_H
