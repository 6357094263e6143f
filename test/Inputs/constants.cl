// Data in the code object: tables, strings, pointers to them, and variables.
#include "opencl.h"

constant uint primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};
static constant float weights[5] = {0.0625f, 0.25f, 0.375f, 0.25f, 0.0625f};
constant char *constant names[3] = {"zero", "one", "two; or // more"};
constant uint *constant halves[2] = {primes, primes + 4};
global uint launches;
global int bias = -3;
__attribute__((visibility("default"))) global uint exported = 7;

kernel void look_up(global uint *data) {
  uint i = GLOBAL_X, x = data[i];
  data[i] = primes[x & 7] + halves[x >> 31][i & 3] + names[x % 3][1] + bias + exported;
  if (i == 0)
    ++launches;
}

kernel void blur(global const float *in, global float *out, constant uint *taps) {
  uint i = GLOBAL_X;
  float sum = 0;
  for (uint k = 0; k < *taps; ++k)
    sum += weights[k] * in[i + k];
  out[i] = sum;
}
