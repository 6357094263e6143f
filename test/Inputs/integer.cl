// Integer arithmetic of every width, uniform and per lane.
#include "opencl.h"

kernel void divide32(global const int *a, global const int *b, global int4 *out) {
  uint i = GLOBAL_X;
  int x = a[i], y = b[i] | 1;
  out[i] = (int4)(x / y, x % y, (uint)x / (uint)y, (uint)x % 1000003u);
}

kernel void divide64(global const long *a, global const long *b, global long2 *out) {
  uint i = GLOBAL_X;
  long x = a[i], y = b[i] | 1;
  out[i] = (long2)(x / y, (ulong)x % (ulong)y);
}

kernel void bits(global const uint *in, global uint8 *out, uint shift) {
  uint i = GLOBAL_X, x = in[i], y = in[i + 1];
  out[i] = (uint8)(__builtin_popcount(x), x ? __builtin_clz(x) : 32, __builtin_ctz(x | 256),
                   __builtin_bitreverse32(x), __builtin_rotateleft32(x, shift),
                   __builtin_bswap32(y), (x & y) | (~x & shift), ((int)x << 9) >> 20);
}

kernel void wide(global const ulong *in, global ulong4 *out, ulong scale) {
  uint i = GLOBAL_X;
  ulong x = in[i], y = in[i ^ 1];
  out[i] = (ulong4)(x * y + scale, x << (y & 63), (long)x >> (scale & 63),
                    (long)x < (long)y ? x - y : x ^ 0x123456789abcdef);
}

kernel void saturate(global const int *a, global const int *b, global int4 *out) {
  uint i = GLOBAL_X;
  int x = a[i], y = b[i];
  out[i] = (int4)(__builtin_elementwise_add_sat(x, y),
                  __builtin_elementwise_sub_sat((uint)x, (uint)y),
                  __builtin_elementwise_min(__builtin_elementwise_max(x, -128), 127),
                  (int)((long)x * y >> 32));
}

kernel void narrow(global const char *a, global const ushort *b, global short2 *pairs,
                   global uchar4 *bytes) {
  uint i = GLOBAL_X;
  short x = a[i] * 3 + b[i];
  short2 p = pairs[i];
  pairs[i] = __builtin_elementwise_max(p * (short2)(x, 7) + p.yx, p >> (short2)2);
  bytes[i] = bytes[i].wzyx + (uchar4)(b[i] >> 8, x, b[i] / 10, 1);
}

kernel void uniform(global uint *out, uint a, int b, ulong c, uchar d, short e) {
  uint hash = a;
  for (int round = 0; round < b; ++round)
    hash = (hash ^ hash >> 15) * 0x2c1b3c6du + (uint)(c >> (round & 63));
  out[GROUP_X] = hash / (d + 1u) + __builtin_abs(e) + (c > a ? __builtin_popcountl(c) : b);
}
