// A kernel that loads, samples and stores images, whose resources may differ by lane.

#include "opencl.h"

#ifndef __gfx1250__
typedef float __attribute__((ext_vector_type(4))) texel;
typedef int __attribute__((ext_vector_type(4))) sampler;

__attribute__((target("extended-image-insts")))
kernel void filter(global __amdgpu_texture_t *images, global sampler *ways, global texel *out, int n) {
  int x = LOCAL_X;
  texel sum = 0;
  for (int y = 0; y < n; ++y) {
    texel at = __builtin_amdgcn_image_load_2d_v4f32_i32(15, x, y, images[0], 0, 0);
    texel near = __builtin_amdgcn_image_sample_lz_2d_v4f32_f32(15, at.x, x, images[1], ways[0], 0, 0, 0);
    texel far = __builtin_amdgcn_image_sample_l_3d_v4f32_f32(15, at.z, y, sum.y, at.w, images[x], ways[1], 0, 0, 0);
    sum += near * out[x + y];
    if (x & y)
      sum *= far;
    __builtin_amdgcn_image_store_2d_v4f32_i32(sum, 15, y, x, images[2], 0, 0);
  }
  out[x] = sum;
}
#else
kernel void filter(global int *out) { out[LOCAL_X] += 1; }
#endif
