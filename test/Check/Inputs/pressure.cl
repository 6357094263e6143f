// Kernels that spill, index registers, call in awkward ways and end paths without a return.

#include "opencl.h"

NOINLINE int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
NOINLINE float4 scaled(float4 v, global const float *by, int unused) { return v * by[LOCAL_X]; }
NOINLINE float4 forwarded(float4 v, global const float *by) { return scaled(v.wzyx, by + 1, 0); }
NOINLINE void put(int *anywhere, int value) { *anywhere += value; }

kernel void calls(global float4 *data, global const float *by, global int *out, int n) {
  local int shared[64];
  int mine = 1;
  float4 v = data[GLOBAL_X];
  for (int k = 0; k < n; ++k)
    v = k & LOCAL_X ? forwarded(v, by) : scaled(v, by + k, k);
  put(n & 1 ? (int *)&mine : (int *)&shared[LOCAL_X], fibonacci(n));
  sync_lds();
  data[GLOBAL_X] = v;
  out[GLOBAL_X] = mine + shared[LOCAL_X ^ 1];
}

kernel __attribute__((amdgpu_num_vgpr(24), amdgpu_num_sgpr(24))) void
spills(global float8 *data, constant float16 *weights, int n) {
  float8 a = data[GLOBAL_X], b = data[LOCAL_X + 64], c = data[LOCAL_X + 128];
  float16 w = weights[0], u = weights[1];
  for (int k = 0; k < n; ++k) {
    if (a.s0 > k)
      b = b * w.lo + c;
    c = c * u.hi + a.s76543210 * w.hi;
    a = a * u.lo + data[k];
  }
  data[GLOBAL_X] = a + b + c;
}

kernel void indexed(global float16 *data, global const int *which, int uniform) {
  float16 v = data[GLOBAL_X];
  v[uniform & 15] = v[which[LOCAL_X] & 15];
  v[which[GLOBAL_X + 1] & 15] += v[(uniform >> 4) & 15];
  data[GLOBAL_X] = v;
}

kernel void dead_ends(global int *data, int how) {
  int x = data[GLOBAL_X];
  if (x < 0)
    __builtin_trap();
  switch (how) {
  case 0: x += data[1]; break;
  case 1: x = data[x]; break;
  case 2: case 7: x *= x; break;
  case 9: while (data[x]) x += 3; break;
  default: __builtin_unreachable();
  }
  data[GLOBAL_X] = x;
}

kernel void generic_pointers(global int *data, int n) {
  local int shared[128];
  int mine[8] = {0};
  int *p = LOCAL_X & 1 ? (int *)data : LOCAL_X & 2 ? (int *)shared : (int *)mine;
  for (int k = 0; k < n; ++k)
    p[k & 7] += p[(k * 3) & 7] + data[k];
  sync_all();
  data[GLOBAL_X] = mine[n & 7] + shared[LOCAL_X];
}
