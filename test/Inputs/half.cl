// Half precision: scalar, packed and mixed with single precision.
#include "opencl.h"

kernel void scalar_half(global const half *a, global const half *b, global half *out) {
  uint i = GLOBAL_X;
  half x = a[i], y = b[i];
  out[i] = x < y ? x * y + 0.3h : x / y - __builtin_fabsf16(y);
}

kernel void packed_half(global const half4 *a, global half4 *b, float scale) {
  uint i = GLOBAL_X;
  half4 x = a[i], y = b[i];
  b[i] = __builtin_elementwise_max(x * y.yxwz + (half)scale, -x) * (half4)(1.0h, 2.0h, 0.5h, 3.0h);
}

kernel void mixed(global const half2 *a, global const half2 *b, global float *sum,
                  global half2 *out, uint n) {
  uint i = GLOBAL_X;
  float total = sum[i];
  for (uint k = 0; k < n; ++k) {
#ifdef __gfx1250__
    total += a[k].x * b[i + k].x + a[k].y * b[i + k].y;
#else
    total = __builtin_amdgcn_fdot2(a[k], b[i + k], total, false);
#endif
    total = __builtin_fmaf((float)a[k].y, (float)b[k].x, total);
  }
  sum[i] = total;
  out[i] = (half2)((half)total, (half)(short)i);
}

kernel void half_to_integer(global const half2 *in, global short2 *out) {
  uint i = GLOBAL_X;
  half2 v = in[i];
  out[i] = (short2)((short)__builtin_floorf16(v.x), (ushort)__builtin_sqrtf16(v.y));
}
