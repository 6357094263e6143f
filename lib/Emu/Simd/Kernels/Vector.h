// The vector types that the kernels are written with, as wide as the host's.
// Each function is plain C++, with the host's own instruction beside it where
// compilers do not find that.

#ifndef DOTASM_LIB_EMU_KERNELS_VECTOR_H
#define DOTASM_LIB_EMU_KERNELS_VECTOR_H

#include "Semantics/CommonFormulas.h"
#include "Simd/RowKernels.h"

#include <utility>

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace dotasm::emu::DOTASM_HOST {

#if defined(__AVX512F__)
constexpr unsigned Span = 16;
#elif defined(__AVX2__)
constexpr unsigned Span = 8;
#else
constexpr unsigned Span = 4;
#endif
constexpr unsigned RowWords = 32;

using Words = uint32_t __attribute__((vector_size(4 * Span)));
using Ints = int32_t __attribute__((vector_size(4 * Span)));
using Floats = float __attribute__((vector_size(4 * Span)));
using Halves = uint16_t __attribute__((vector_size(4 * Span)));
using Shorts = int16_t __attribute__((vector_size(4 * Span)));
using Longs = uint64_t __attribute__((vector_size(4 * Span)));
using Doubles = double __attribute__((vector_size(4 * Span)));

constexpr uint32_t Magnitude = 0x7fffffff, Infinity = 0x7f800000,
                   SmallestNormal = 0x00800000;

template <typename Value = Words> Value load(const void *From) {
  Value Found;
  __builtin_memcpy(&Found, From, sizeof Found);
  return Found;
}
inline void store(uint32_t *To, Words Value) {
  __builtin_memcpy(To, &Value, sizeof Value);
}

/// The vector with Element(I) in each place I.
template <typename Vector, typename Function> Vector build(Function Element) {
  return [&]<unsigned... I>(std::integer_sequence<unsigned, I...>) {
    return Vector{Element(I)...};
  }(std::make_integer_sequence<unsigned,
                               sizeof(Vector) / sizeof(Vector{}[0])>());
}

/// Place I gets element Pick(I) of A followed by B.
template <unsigned Pick(unsigned)> Words shuffle(Words A, Words B) {
  return [&]<unsigned... I>(std::integer_sequence<unsigned, I...>) {
    return __builtin_shufflevector(A, B, Pick(I)...);
  }(std::make_integer_sequence<unsigned, Span>());
}

template <unsigned Distance> constexpr unsigned across(unsigned I) {
  return I ^ Distance;
}
/// Of all the elements.
template <Words Combine(Words, Words), unsigned Distance = Span / 2>
uint32_t reduce(Words All) {
  if constexpr (!Distance)
    return All[0];
  else
    return reduce<Combine, Distance / 2>(
        Combine(All, shuffle<across<Distance>>(All, All)));
}

/// All ones in the lanes whose bit, from At on, is set.
inline Ints spread(uint32_t Mask, unsigned At) {
  Words Bits = build<Words>([](unsigned I) { return 1U << I; }) << At;
  return (Bits & Mask) == Bits;
}
inline Words either(Words A, Words B) { return A | B; }
/// The inverse.
inline uint32_t gather(Ints Truths) {
#if defined(__AVX512F__)
  return _mm512_movepi32_mask(__m512i(Truths));
#elif defined(__AVX2__)
  return _mm256_movemask_ps(__m256(Truths));
#elif defined(__SSE2__)
  return _mm_movemask_ps(__m128(Truths));
#else
  return reduce<either>(Words(Truths) & Words{1, 2, 4, 8});
#endif
}

inline bool isZero(Words Value) {
#if defined(__AVX512F__)
  return !_mm512_test_epi32_mask(__m512i(Value), __m512i(Value));
#elif defined(__AVX2__)
  return _mm256_testz_si256(__m256i(Value), __m256i(Value));
#else
  return gather(Value == 0) == (1U << Span) - 1;
#endif
}

inline Words extend(Words Value, unsigned Width, bool IsSigned) {
  Value <<= 32 - Width;
  return IsSigned ? Words(Ints(Value) >> (32 - Width)) : Value >> (32 - Width);
}

// Unlike the operators, these take counts of 32 and more.
inline Words shiftLeft(Words Value, Words Count) {
  return Count < 32 ? Value << (Count & 31) : 0;
}
inline Words shiftRight(Words Value, Words Count) {
  return Count < 32 ? Value >> (Count & 31) : 0;
}
inline Ints shiftRight(Ints Value, Words Count) {
  return Value >> Ints(lesserOf(Count, Words{} + 31));
}

/// In each word, the sum of the two products of its signed halves.
inline Words multiplyPairs(Shorts A, Shorts B) {
#if defined(__AVX512F__)
  return Words(_mm512_madd_epi16(__m512i(A), __m512i(B)));
#elif defined(__AVX2__)
  return Words(_mm256_madd_epi16(__m256i(A), __m256i(B)));
#elif defined(__SSE2__)
  return Words(_mm_madd_epi16(__m128i(A), __m128i(B)));
#else
  return extend(Words(A), 16, true) * extend(Words(B), 16, true) +
         Words(Ints(A) >> 16) * Words(Ints(B) >> 16);
#endif
}

/// A lane may give a NaN instead, and then the kernel declines it.
inline Floats fusedMultiplyAdd(Floats A, Floats B, Floats C) {
#if defined(__SSE2__) && !defined(__FMA__)
  // Rounding twice goes wrong only from a tie, or among the denormals.
  using Wide = double __attribute__((vector_size(8 * Span)));
  using WideBits = uint64_t __attribute__((vector_size(8 * Span)));
  Wide Sum =
      __builtin_convertvector(A, Wide) * __builtin_convertvector(B, Wide) +
      __builtin_convertvector(C, Wide);
  Words Dropped = __builtin_convertvector(WideBits(Sum), Words) << 3;
  auto Bits = Words(__builtin_convertvector(Sum, Floats));
  Ints IsTiny = ((Bits & Magnitude) <= SmallestNormal) & (A != 0) & (B != 0) &
                ((Words(C) & Magnitude) < 1U << 28);
  return Floats(Bits | Words((Dropped == ~Magnitude) | IsTiny));
#else
  return build<Floats>(
      [&](unsigned I) { return __builtin_fmaf(A[I], B[I], C[I]); });
#endif
}
inline Doubles fusedMultiplyAdd(Doubles A, Doubles B, Doubles C) {
  return build<Doubles>(
      [&](unsigned I) { return __builtin_fma(A[I], B[I], C[I]); });
}

/// From the f16 in the low half of each word.
inline Words widenHalves(Words Bits) {
#if defined(__AVX512F__)
  return Words(_mm512_maskz_cvtph_ps(
      0xffff, _mm512_maskz_cvtepi32_epi16(0xffff, __m512i(Bits))));
#elif defined(__AVX2__)
  return Words(_mm256_cvtph_ps(
      _mm_packus_epi32(_mm256_castsi256_si128(__m256i(Bits)),
                       _mm256_extracti128_si256(__m256i(Bits), 1))));
#else
  Words Size = Bits & 0x7fff;
  auto Value = Words(Floats(Size << 13) * 0x1p112F);
  return Value | (Words(Size >= 0x7c00) & Infinity) | (Bits ^ Size) << 16;
#endif
}

/// The inverse, to nearest. What a NaN gives is left open.
inline Words narrowSingles(Words Bits) {
#if defined(__AVX512F__)
  return Words(_mm512_maskz_cvtepu16_epi32(
      0xffff,
      _mm512_maskz_cvtps_ph(0xffff, __m512(Bits), _MM_FROUND_TO_NEAREST_INT)));
#elif defined(__AVX2__)
  return Words(_mm256_cvtepu16_epi32(
      _mm256_cvtps_ph(__m256(Bits), _MM_FROUND_TO_NEAREST_INT)));
#else
  // Adding one half leaves a denormal's digits in the lowest bits.
  Words Size = Bits & Magnitude,
        Normal = (Size - (112 << 23) + 0xfff + (Size >> 13 & 1)) >> 13,
        Denormal = Words(Floats(Size) + 0.5F) - 0x3f000000;
  return (Size < 113 << 23 ? Denormal : lesserOf(Normal, Words{} + 0x7c00)) |
         (Bits ^ Size) >> 16;
#endif
}

} // namespace dotasm::emu::DOTASM_HOST

#endif // DOTASM_LIB_EMU_KERNELS_VECTOR_H
