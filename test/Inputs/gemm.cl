// C = A * B on unsigned bytes, four to a word along k. A workgroup computes a
// 64x64 tile of C through LDS, and each lane 4x4 results of it.
#include "opencl.h"

#define TILE 64
#define DEPTH 8 // words of k staged at a time

// The emulator's benchmark also makes it a product of floats.
#ifdef FLOATS
#define WORD float
#define MULTIPLY_ADD __builtin_fmaf
#else
#define WORD uint
#define MULTIPLY_ADD(a, b, sum) __builtin_amdgcn_udot4(a, b, sum, false)
#endif

kernel WORKGROUP(16, 16, 1) void gemm_dot4(global const WORD *a, global const WORD *b,
                                           global WORD *c, uint n, uint words) {
  local WORD tile_a[DEPTH][TILE], tile_b[DEPTH][TILE];
  uint lane = LOCAL_Y * 16 + LOCAL_X, row = GROUP_Y * TILE, column = GROUP_X * TILE;
  WORD sums[4][4] = {0};

  for (uint k = 0; k < words; k += DEPTH) {
    for (uint i = lane; i < DEPTH * TILE; i += 256) {
      tile_a[i % DEPTH][i / DEPTH] = a[(row + i / DEPTH) * words + k + i % DEPTH];
      tile_b[i % DEPTH][i / DEPTH] = b[(column + i / DEPTH) * words + k + i % DEPTH];
    }
    sync_lds();
#pragma unroll
    for (uint step = 0; step < DEPTH; ++step)
#pragma unroll
      for (uint i = 0; i < 16; ++i)
        sums[i / 4][i % 4] =
            MULTIPLY_ADD(tile_a[step][LOCAL_Y * 4 + i / 4], tile_b[step][LOCAL_X * 4 + i % 4],
                         sums[i / 4][i % 4]);
    sync_lds();
  }

#pragma unroll
  for (uint i = 0; i < 16; ++i)
    c[(row + LOCAL_Y * 4 + i / 4) * n + column + LOCAL_X * 4 + i % 4] = sums[i / 4][i % 4];
}
