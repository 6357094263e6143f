// Functions that are really called, a stack, and generic pointers.
#include "opencl.h"

static NOINLINE uint mix_bits(uint x) { return (x ^ x >> 16) * 0x45d9f3bu; }

NOINLINE float weigh(const float *values, uint count) {
  float sum = 0;
  for (uint i = 0; i < count; ++i)
    sum += values[i] * (mix_bits(i) & 15);
  return sum;
}

kernel void hash(global uint *data) {
  uint i = GLOBAL_X;
  data[i] = mix_bits(mix_bits(data[i]) + i);
}

kernel void weigh_both(global float *data, uint count) {
  local float shared[64];
  float own[16];
  for (uint i = 0; i < 16; ++i)
    own[i] = data[GLOBAL_X + i];
  own[count & 15] = 0;
  shared[LOCAL_X & 63] = own[3];
  sync_lds();
  data[GLOBAL_X] = weigh(own, count & 15) + weigh(shared, count & 63);
}

kernel void insertion_sort(global int *data) {
  int items[40];
  global int *mine = data + 40 * GLOBAL_X;
  for (int i = 0; i < 40; ++i) {
    int at = i, item = mine[i];
    for (; at > 0 && items[at - 1] > item; --at)
      items[at] = items[at - 1];
    items[at] = item;
  }
  *mine = items[20];
}
