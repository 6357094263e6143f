// WMMA against a plain product.
// Needs gfx1100 to gfx1201.
#include "matrix.h"

TEST {
  PUT_PRODUCT(16, 16, TO_HALF, HALVES, 0, 9, 0, 9, float, 1, SAME, SAME,
              WMMA(f32_16x16x16_f16)(p.all, q.all, sums));
  PUT_PRODUCT(16, 16, TO_BRAIN, SHORTS, 0, 9, 0, 9, float, 1, SAME, SAME,
              WMMA(f32_16x16x16_bf16)(p.all, q.all, sums));
  PUT_PRODUCT(16, 16, TO_HALF, HALVES, 0, 9, 0, 9, half, HALF_SUMS, SAME, SAME,
              WMMA(f16_16x16x16_f16)(p.all, q.all, sums LOW_HALF));
  PUT_PRODUCT(16, 16, TO_BRAIN, SHORTS, 0, 3, 0, 3, short, HALF_SUMS, TO_BRAIN, FROM_BRAIN,
              WMMA(bf16_16x16x16_bf16)(p.all, q.all, sums LOW_HALF));
  PUT_PRODUCT(16, 8, SAME, WORDS, -128, 127, 0, 255, int, 1, SAME, SAME,
              WMMA(i32_16x16x16_iu8)(true, p.all, false, q.all, sums, false));
  PUT_PRODUCT(16, 8, SAME, WORDS, 0, 255, -128, 127, int, 1, SAME, SAME,
              WMMA(i32_16x16x16_iu8)(false, p.all, true, q.all, sums, true));
  PUT_PRODUCT(16, 4, SAME, WORDS, -8, 7, -8, 7, int, 1, SAME, SAME,
              WMMA(i32_16x16x16_iu4)(true, p.all, true, q.all, sums, false));
}
