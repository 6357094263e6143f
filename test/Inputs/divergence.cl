// Control flow that differs between lanes, and operations across lanes.
#include "opencl.h"

kernel void collatz(global const uint *in, global uint *out) {
  uint i = GLOBAL_X, x = in[i], steps = 0;
  while (x > 1 && steps < 1000) {
    x = x & 1 ? 3 * x + 1 : x / 2;
    ++steps;
  }
  out[i] = steps;
}

kernel void interpret(global const uchar *program, global int *state, uint length) {
  uint i = GLOBAL_X;
  int value = state[i];
  for (uint pc = 0; pc < length; ++pc) {
    switch (program[pc + i] & 7) {
    case 0: value += 17; break;
    case 1: value *= state[pc]; break;
    case 2: if (value < 0) continue;
    case 3: value ^= pc; break;
    case 5: state[i + 1] = value; return;
    default: value >>= 1;
    }
    --value;
  }
  state[i] = value;
}

kernel void search(global const int *sorted, uint n, global const int *keys, global int *out) {
  uint i = GLOBAL_X, low = 0, high = n;
  int key = keys[i], found = -1;
  while (low < high) {
    uint middle = (low + high) / 2;
    int probe = sorted[middle];
    if (probe == key) {
      found = middle;
      break;
    }
    if (probe < key)
      low = middle + 1;
    else
      high = middle;
  }
  out[i] = found;
}

kernel void sparse_rows(global const uint *starts, global const uint *columns,
                        global const float *values, global const float *x, global float *y) {
  uint row = GLOBAL_X;
  float sum = 0;
  for (uint at = starts[row]; at < starts[row + 1]; ++at)
    if (values[at] != 0)
      sum += values[at] * x[columns[at]];
  y[row] = sum;
}

kernel void across_lanes(global int *data, global ulong *votes) {
  uint i = GLOBAL_X;
  int x = data[i];
  x += __builtin_amdgcn_update_dpp(0, x, 0x111, 0xf, 0xf, true); // row_shr:1
  x += __builtin_amdgcn_update_dpp(0, x, 0xb1, 0xf, 0xf, false); // quad_perm:[1,0,3,2]
  x ^= __builtin_amdgcn_mov_dpp8(x, 0x53977);
  x += __builtin_amdgcn_permlanex16(x, x, 0x76543210, 0xfedcba98, false, false);
  x -= __builtin_amdgcn_ds_swizzle(x, 0x041f) + __builtin_amdgcn_ds_bpermute(i * 4 + 4, x);
  data[i] = x + __builtin_amdgcn_readfirstlane(x) + __builtin_amdgcn_readlane(x, 5);
  votes[i] = __builtin_amdgcn_ballot_w64(x > 0) + __builtin_amdgcn_mbcnt_lo(x, 0);
}
