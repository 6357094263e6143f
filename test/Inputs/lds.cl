// Workgroups that share data through LDS.
#include "opencl.h"

kernel WORKGROUP(256, 1, 1) void reduce(global const float *in, global float *out) {
  local float partial[256];
  uint t = LOCAL_X;
  partial[t] = in[GROUP_X * 512 + t] + in[GROUP_X * 512 + t + 256];
  for (uint stride = 128; stride; stride /= 2) {
    sync_lds();
    if (t < stride)
      partial[t] += partial[t + stride];
  }
  if (t == 0)
    out[GROUP_X] = partial[0];
}

kernel WORKGROUP(16, 16, 1) void transpose(global const uint *in, global uint *out, uint n) {
  local uint tile[16][17];
  tile[LOCAL_Y][LOCAL_X] = in[(GROUP_Y * 16 + LOCAL_Y) * n + GROUP_X * 16 + LOCAL_X];
  sync_lds();
  out[(GROUP_X * 16 + LOCAL_Y) * n + GROUP_Y * 16 + LOCAL_X] = tile[LOCAL_X][LOCAL_Y];
}

kernel WORKGROUP(128, 1, 1) void prefix_sum(global ulong *data) {
  local ulong sums[2][128];
  uint t = LOCAL_X, side = 0;
  sums[0][t] = data[GLOBAL_X];
  for (uint step = 1; step < 128; step *= 2, side ^= 1) {
    sync_all();
    sums[side ^ 1][t] = sums[side][t] + (t >= step ? sums[side][t - step] : 0);
  }
  data[GLOBAL_X] = sums[side][t];
}

kernel WORKGROUP(64, 1, 1) void widths(global uint4 *data, local uint4 *scratch) {
  local char bytes[64];
  local ushort shorts[64];
  uint t = LOCAL_X;
  uint4 v = data[GLOBAL_X];
  scratch[t] = v;
  bytes[t] = v.x;
  shorts[t] = v.y >> 16;
  sync_lds();
  data[GLOBAL_X] = scratch[63 - t] + (uint4)(bytes[t ^ 1], shorts[t ^ 2], 0, 1);
}
