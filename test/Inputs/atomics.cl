// Atomics on global memory and LDS, with and without a result.
#include "opencl.h"

#define RELAXED __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE

kernel WORKGROUP(256, 1, 1) void histogram(global const uchar *in, global uint *bins, uint n) {
  local uint counts[256];
  counts[LOCAL_X] = 0;
  sync_lds();
  for (uint i = LOCAL_X; i < n; i += 256)
    __scoped_atomic_fetch_add(&counts[in[GROUP_X * n + i]], 1, __ATOMIC_RELAXED,
                              __MEMORY_SCOPE_WRKGRP);
  sync_lds();
  __scoped_atomic_fetch_add(&bins[LOCAL_X], counts[LOCAL_X], RELAXED);
}

kernel void compact(global const int *in, global int *out, global uint *count) {
  int x = in[GLOBAL_X];
  if (x > 0)
    out[__scoped_atomic_fetch_add(count, 1, RELAXED)] = x;
}

kernel void extremes(global const int *in, global int *slots, global ulong *total) {
  uint i = GLOBAL_X;
  int x = in[i];
  __scoped_atomic_fetch_min(&slots[i & 3], x, RELAXED);
  __scoped_atomic_fetch_or(&slots[4 + (i & 3)], x, RELAXED);
  int old = __scoped_atomic_exchange_n(&slots[8 + i], x, RELAXED);
  __scoped_atomic_fetch_add(&total[i & 1], (ulong)old, RELAXED);
}

kernel void multiply_in_place(global uint *cell, global float *sum, uint factor) {
  uint seen = __scoped_atomic_load_n(cell, RELAXED);
  while (!__scoped_atomic_compare_exchange_n(cell, &seen, seen * factor + LOCAL_X, false,
                                             __ATOMIC_RELAXED, RELAXED))
    ;
  __scoped_atomic_fetch_add(&sum[LOCAL_X & 7], (float)seen, RELAXED);
}

kernel void publish(global uint *data, global uint *flag) {
  data[GLOBAL_X] = __atomic_load_n(&flag[1], __ATOMIC_ACQUIRE);
  __atomic_store_n(flag, 1, __ATOMIC_RELEASE);
}
