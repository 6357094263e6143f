// The peer of bench_gemm.py: the tile, the pass and the LDS layout of u8_tiled_128x128,
// left to the compiler. Each lane computes 8x8 results.
#include "../Inputs/opencl.h"

#define TILE 128
#define DEPTH 16 // words of k in a pass

kernel WORKGROUP(16, 16, 1) void gemm_8x8(global const uint *a, global const uint *b,
                                          global uint *c, uint n, uint words) {
  local uint tile_a[DEPTH][TILE], tile_b[DEPTH][TILE];
  uint lane = LOCAL_Y * 16 + LOCAL_X, row = GROUP_Y * TILE, column = GROUP_X * TILE;
  uint sums[8][8] = {0};

  for (uint k = 0; k < words; k += DEPTH) {
#pragma unroll
    for (uint i = 0; i < 8; ++i) {
      uint word = lane % 2 * 8 + i;
      tile_a[word][lane / 2] = a[(ulong)(row + lane / 2) * words + k + word];
      tile_b[word][lane / 2] = b[(ulong)(column + lane / 2) * words + k + word];
    }
    sync_lds();
#pragma unroll
    for (uint step = 0; step < DEPTH; ++step)
#pragma unroll
      for (uint i = 0; i < 64; ++i)
        sums[i / 8][i % 8] =
            __builtin_amdgcn_udot4(tile_a[step][LOCAL_Y * 8 + i / 8],
                                   tile_b[step][LOCAL_X * 8 + i % 8], sums[i / 8][i % 8], false);
    sync_lds();
  }

#pragma unroll
  for (uint i = 0; i < 64; ++i)
    c[(ulong)(row + LOCAL_Y * 8 + i / 8) * n + column + LOCAL_X * 8 + i % 8] = sums[i / 8][i % 8];
}
