// The deep WMMA of gfx1250.
// Needs gfx1250 or later.
#include "matrix.h"

#define FLOATS(BITS) VECTOR(float, (BITS) / 32)
#define TO_FLOAT(X) AS(uint, (float)(X))

TEST {
  PUT_PRODUCT(32, 16, TO_HALF, HALVES, -9, 9, 0, 9, float, 1, SAME, SAME,
              WMMA(f32_16x16x32_f16)(0, p.all, 0, q.all, 0, sums, 0, 0));
  PUT_PRODUCT(32, 16, TO_HALF, HALVES, 0, 5, -5, 5, half, 1, SAME, SAME,
              WMMA(f16_16x16x32_f16)(1, -p.all, 0, q.all, 0, sums, 0, 0));
  PUT_PRODUCT(32, 16, TO_BRAIN, BRAINS, 0, 9, -9, 9, float, 1, SAME, SAME,
              WMMA(f32_16x16x32_bf16)(0, p.all, 0, q.all, 1, -sums, 0, 0));
  PUT_PRODUCT(32, 16, TO_BRAIN, BRAINS, 0, 2, 0, 2, __bf16, 1, SAME, SAME,
              WMMA(bf16_16x16x32_bf16)(0, p.all, 0, q.all, 0, sums, 0, 0));
  PUT_PRODUCT(64, 8, SAME, WORDS, -128, 127, 0, 255, int, 1, SAME, SAME,
              WMMA(i32_16x16x64_iu8)(1, p.all, 0, q.all, sums, 0, 0));
  PUT_PRODUCT(64, 8, TO_FP8, WORDS, 0, 15, 0, 15, float, 1, SAME, SAME,
              WMMA(f32_16x16x64_fp8_fp8)(p.all, q.all, 0, sums, 0, 0));
  PUT_PRODUCT(128, 8, TO_BF8, WORDS, -7, 7, 0, 7, float, 1, SAME, SAME,
              WMMA(f32_16x16x128_bf8_bf8)(p.all, q.all, 0, sums, 0, 0));
  PUT_PRODUCT(128, 8, TO_FP8, WORDS, 0, 3, 0, 3, half, 1, SAME, SAME,
              WMMA(f16_16x16x128_fp8_fp8)(p.all, q.all, 0, sums, 0, 0));
  PUT_PRODUCT(4, 32, TO_FLOAT, FLOATS, -99, 99, -99, 99, float, 1, SAME, SAME,
              WMMA(f32_16x16x4_f32)(0, p.all, 0, q.all, 0, sums, 0, 0));
}
