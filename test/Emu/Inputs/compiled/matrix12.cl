// The WMMA that GFX12 adds.
// Needs gfx1200 to gfx1201.
#include "matrix.h"

TEST {
  PUT_PRODUCT(32, 4, SAME, WORDS, 0, 15, -8, 7, int, 1, SAME, SAME,
              WMMA(i32_16x16x32_iu4)(false, p.all, true, q.all, sums, false));
  PUT_PRODUCT(16, 8, TO_FP8, WORDS, 0, 15, 0, 15, float, 1, SAME, SAME,
              WMMA(f32_16x16x16_fp8_fp8)(p.all, q.all, sums));
}
