// Single precision: arithmetic, division, transcendentals, rounding, conversions.
#include "opencl.h"

kernel void saxpy(global float *y, global const float *x, float a, uint n) {
  uint i = GLOBAL_X;
  if (i < n)
    y[i] = a * x[i] + y[i];
}

kernel void quotient(global const float2 *in, global float2 *out) {
  uint i = GLOBAL_X;
  float2 v = in[i];
  out[i] = (float2)(v.x / v.y, __builtin_sqrtf(__builtin_fabsf(v.x)));
}

kernel void transcendental(global const float *in, global float4 *out) {
  uint i = GLOBAL_X;
  float x = in[i], e = __builtin_amdgcn_exp2f(x);
  out[i] = (float4)(e * __builtin_amdgcn_rcpf(1.0f + e), __builtin_amdgcn_logf(x) * 0.6931472f,
                    __builtin_amdgcn_sinf(x) + __builtin_amdgcn_cosf(x), __builtin_amdgcn_rsqf(x));
}

kernel void rounding(global const float *in, global float4 *out, global int4 *whole) {
  uint i = GLOBAL_X;
  float x = in[i];
  out[i] = (float4)(__builtin_floorf(x), -__builtin_ceilf(x), __builtin_rintf(x),
                    __builtin_roundf(x) + (float)whole[i].x);
  whole[i] = (int4)((int)x, (uint)(x * 255.0f), (int)((long)x >> 8), __builtin_isnan(x));
}

kernel void polynomial(global float4 *data, float low, float high) {
  uint i = GLOBAL_X;
  float4 x = data[i];
  float4 p = ((0.125f * x - 0.3333f) * x + 0.5f) * x + 4.0f;
  p.x = __builtin_fminf(__builtin_fmaxf(p.x, low), high);
  p.y = __builtin_copysignf(p.y, x.z);
  p.z = p.z > x.w ? __builtin_ldexpf(p.z, 3) : low * high + 2.5f;
  data[i] = p;
}

kernel void stencil(global const float *in, global float *out, int width, int height) {
  int x = GLOBAL_X, y = GLOBAL_Y, plane = GLOBAL_Z * width * height;
  if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1)
    return;
  global const float *at = in + plane + y * width + x;
  out[plane + y * width + x] = 0.25f * (at[-1] + at[1] + at[-width] + at[width]) - at[0];
}
