// clang-format off
// What the tests of WMMA against a plain product share.
#include "harness.h"

// Each wave has matrices of its own, with small whole numbers so that floats
// are exact. Every lane gives a checksum of its wave's whole result.
INLINE int element(uint which, uint line, uint k, int low, int high) {
  uint hash = ((GROUP_ID * 8 + LOCAL_ID / WAVE) * 4 + which) * 1024 + line * 32 + k;
  hash = (hash ^ hash >> 5) * 0x9e3779b1u;
  return low + (int)((hash >> 12) % (high - low + 1));
}
#define WEIGHT(ROW, COLUMN) ((16 * (ROW) + (COLUMN)) * 0x01000193u | 1)

#ifdef __AMDGCN__
#define LANE (LOCAL_ID % WAVE)
#define SUMS (256 / WAVE)
// The element of the result in a lane's register, and the k of a lane's factor.
#ifdef __GFX11__
#define ROW(I) ((I) * (WAVE / 16) + LANE / 16)
#define FACTORS(DEPTH, BITS) (DEPTH)
#define K(I, DEPTH, BITS) (I)
#define NAME(KIND, SIZE) __builtin_amdgcn_wmma_##KIND##_w##SIZE
#define HALF_SUMS 2
#define LOW_HALF , false
#elif defined(__gfx1250__)
#define ROW(I) (LANE / 16 * 8 + (I))
#define FACTORS(DEPTH, BITS) ((DEPTH) / 2)
#define K(I, DEPTH, BITS) (LANE / 16 * FACTORS(DEPTH, BITS) + (I))
#define NAME(KIND, SIZE) __builtin_amdgcn_wmma_##KIND
#else
#define ROW(I) (LANE / 16 % 2 * 8 + LANE / 32 * 4 + (I))
#define FACTORS(DEPTH, BITS) ((DEPTH) * (BITS) == 64 ? 8 : (DEPTH) * 16 / WAVE)
#define K(I, DEPTH, BITS) ((LANE / 16 * FACTORS(DEPTH, BITS) + (I)) % (DEPTH))
#define NAME(KIND, SIZE) __builtin_amdgcn_wmma_##KIND##_w##SIZE##_gfx12
#define HALF_SUMS 1
#define LOW_HALF
#endif
#define SIZED(KIND, SIZE) NAME(KIND, SIZE)
#define WMMA(KIND) SIZED(KIND, WAVE)

INLINE uint sumOverWave(local ulong *shared, uint x) {
  sync();
  shared[LOCAL_ID] = x;
  sync();
  uint sum = 0;
  for (uint lane = 0; lane < WAVE; ++lane)
    sum += shared[LOCAL_ID - LANE + lane];
  return sum;
}

#define PRODUCT(DEPTH, BITS, ENCODE, FACTOR, LOW_A, HIGH_A, LOW_B, HIGH_B, SUM, STEP, TO_SUM, FROM_SUM, CALL) ({ \
    union { uint words[16]; FACTOR(FACTORS(DEPTH, BITS) * BITS) all; } p = {0}, q = {0};      \
    for (uint i = 0; i < FACTORS(DEPTH, BITS); ++i) {                                        \
      uint k = K(i, DEPTH, BITS), mask = (1ul << BITS) - 1;                                  \
      p.words[i * BITS / 32] |= (ENCODE(element(0, LANE % 16, k, LOW_A, HIGH_A)) & mask) << i * BITS % 32; \
      q.words[i * BITS / 32] |= (ENCODE(element(1, LANE % 16, k, LOW_B, HIGH_B)) & mask) << i * BITS % 32; \
    }                                                                                        \
    VECTOR(SUM, SUMS * STEP) sums = 0;                                                       \
    for (uint i = 0; i < SUMS; ++i)                                                          \
      sums[i * STEP] = TO_SUM(element(2, ROW(i), LANE % 16, 0, 40));                         \
    sums = CALL;                                                                             \
    uint check = 0;                                                                          \
    for (uint i = 0; i < SUMS; ++i)                                                          \
      check += (int)FROM_SUM(sums[i * STEP]) * WEIGHT(ROW(i), LANE % 16);                    \
    sumOverWave(shared, check);                                                              \
  })
#else
static uint product(uint depth, int low_a, int high_a, int low_b, int high_b) {
  uint check = 0;
  for (uint row = 0; row < 16; ++row)
    for (uint column = 0; column < 16; ++column) {
      int sum = element(2, row, column, 0, 40);
      for (uint k = 0; k < depth; ++k)
        sum += element(0, row, k, low_a, high_a) * element(1, column, k, low_b, high_b);
      check += sum * WEIGHT(row, column);
    }
  return check;
}
#define PRODUCT(DEPTH, BITS, ENCODE, FACTOR, LOW_A, HIGH_A, LOW_B, HIGH_B, ...) \
  (LOCAL_ID % WAVE ? 0 : product(DEPTH, LOW_A, HIGH_A, LOW_B, HIGH_B))
#endif

#define PUT_PRODUCT(...) do { uint check = PRODUCT(__VA_ARGS__); PUT(LOCAL_ID % WAVE ? 0 : check); } while (0)
#define SAME(X) (X)
#define TO_HALF(X) AS(ushort, (half)(X))
#define TO_BRAIN(X) (AS(uint, (float)(X)) >> 16)
#define FROM_BRAIN(X) AS(float, (uint)(ushort)(X) << 16)
#define TO_FP8(X) ((X) ? (AS(uint, (float)(X)) >> 20) - (120 << 3) : 0)
#define TO_BF8(X) (TO_HALF(X) >> 8)
#define BRAINS(BITS) VECTOR(__bf16, (BITS) / 16)
#define HALVES(BITS) VECTOR(half, (BITS) / 16)
#define SHORTS(BITS) VECTOR(short, (BITS) / 16)
#define WORDS(BITS) \
  __typeof__(__builtin_choose_expr((BITS) == 32, 0, (VECTOR(int, (BITS) == 32 ? 2 : (BITS) / 32))0))
