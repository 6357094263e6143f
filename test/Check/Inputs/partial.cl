// Kernels that leave halves, lanes and padding undefined, and load into halves of registers.

#include "opencl.h"

typedef struct { char tag; int value; short small; double wide; } padded;

kernel void halves(global const ushort *a, global const uchar *b, global ushort2 *out,
                   local ushort *scratch) {
  uint i = GLOBAL_X;
  scratch[LOCAL_X] = a[i];
  sync_lds();
  out[i] = (ushort2)(a[i * 3], a[i * 7 + 1]) + (ushort2)(b[i], b[i + 99]) +
           (ushort2)(scratch[LOCAL_X ^ 1], scratch[LOCAL_X ^ 6]);
}

kernel void odd_vectors(global const half3 *h, global float3 *f, global char3 *c, global short3 *s) {
  uint i = GLOBAL_X;
  half3 v = h[i] * h[i + 1];
  f[i] = (float3)(v.x, v.y, v.z);
  c[i] = c[i + 5] + (char3)(1, 2, (char)i);
  s[i] = s[i + 3] * (short3)(v.x, i, 3);
}

kernel void unset_elements(global float4 *out, global half2 *pairs, global uchar4 *bytes, float x) {
  uint i = GLOBAL_X;
  float4 v;
  half2 h;
  uchar4 b;
  v.y = x;
  v.w = i;
  h.y = x;
  b.z = i;
  out[i] = v;
  pairs[i] = h * pairs[i + 1];
  bytes[i] = b;
}

kernel void set_in_loop(global const int *in, global int *out, int n) {
  int best, where;
  bool found = false;
  for (int k = LOCAL_X; k < n; k += 64)
    if (in[k] > 0 && (!found || in[k] > best)) {
      best = in[k];
      where = k;
      found = true;
    }
  if (found)
    out[where] = best;
}

kernel void structures(global padded *out, padded given, int3 sizes, char last) {
  padded mine = {given.tag + last, LOCAL_X * sizes.z, sizes.x, given.wide * sizes.y};
  out[GLOBAL_X] = mine;
}

kernel void three_dwords(global int *out, int a, int b, int c) { out[LOCAL_Z] = a * b + c; }

kernel void narrowed(global const ulong *in, global uint *out, uint a, uint b) {
  uint i = GLOBAL_Y;
  out[i] = (uint)in[i] * a + b + (uint)((in[i + 1] * i) >> 7) + i * i * out[i + 9];
}

kernel WORKGROUP(64, 1, 1) void reversed(global float *data) {
  local float tile[64];
  tile[LOCAL_X] = data[GLOBAL_X];
  sync_lds();
  data[GLOBAL_X] = tile[63 - LOCAL_X] + (LOCAL_X >= 32 ? tile[LOCAL_X - 32] : tile[0]);
}
