// Kernels that work across lanes: matrix products, DPP, permutes and scans.

#include "opencl.h"

#if defined(__GFX11__) || defined(__GFX12__)
#if defined(__gfx1250__)
typedef half16 fragment;
typedef float8 sums;
#define PRODUCT(A, B, C) __builtin_amdgcn_wmma_f32_16x16x32_f16(0, A, 0, B, 0, C, 0, 0)
#elif defined(__GFX11__) && WAVE == 32
typedef half16 fragment;
typedef float8 sums;
#define PRODUCT __builtin_amdgcn_wmma_f32_16x16x16_f16_w32
#elif defined(__GFX11__)
typedef half16 fragment;
typedef float4 sums;
#define PRODUCT __builtin_amdgcn_wmma_f32_16x16x16_f16_w64
#elif WAVE == 32
typedef half8 fragment;
typedef float8 sums;
#define PRODUCT __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12
#else
typedef half4 fragment;
typedef float4 sums;
#define PRODUCT __builtin_amdgcn_wmma_f32_16x16x16_f16_w64_gfx12
#endif

kernel void matrices(global const fragment *a, global const fragment *b, global sums *c, int n) {
  sums first = 0, second = c[GLOBAL_X];
  for (int k = 0; k < n; ++k) {
    fragment x = a[k * 64 + LOCAL_X], y = b[k * 64 + LOCAL_X];
    first = PRODUCT(x, y, first);
    union { sums s; fragment f; } again = {.f = x};
    again.s = first;
    second = PRODUCT(again.f, y, second);
  }
  c[GLOBAL_X] = first + second;
}
#endif

kernel void reduce(global int *data, global float *sum, global uint *count) {
  int x = data[GLOBAL_X], unset;
  x += __builtin_amdgcn_mov_dpp(x, 0x111, 0xf, 0xf, true);
  x += __builtin_amdgcn_update_dpp(0, x, 0x112, 0xf, 0xf, false);
  if (x > 3)
    x += __builtin_amdgcn_permlanex16(unset, x, -1, -1, false, false);
  x += __builtin_amdgcn_ds_swizzle(x, 0x41f) + __builtin_amdgcn_ds_bpermute(x * 4, x);
  data[GLOBAL_X] = x + __builtin_amdgcn_readlane(x, 15) + __builtin_amdgcn_mov_dpp8(x, 0x53977);
  data[__atomic_fetch_add(count, x, __ATOMIC_RELAXED)] = __builtin_amdgcn_wave_reduce_max_u32(x, 2);
  __scoped_atomic_fetch_max(sum, (float)x, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
  *sum = sum[1] / sum[LOCAL_X];
}

kernel void masks(global const float *in, global float *out, float limit, int n) {
  float x = in[GLOBAL_X], y = in[LOCAL_X];
  bool flip = false;
  for (int k = 0; k < n; ++k) {
    ulong votes = __builtin_amdgcn_ballot_w64(x > limit);
    flip = flip != (y < x);
    if (flip && votes >> (k & 31) & 1)
      x = __builtin_amdgcn_rsqf(x) * __builtin_amdgcn_exp2f(y);
    else if (y > 2)
      break;
    y = flip ? x : y * limit;
  }
  out[GLOBAL_X] = x + y + __builtin_readcyclecounter();
}
