// RUN: %verify %s gfx1030,gfx1100,gfx1201 -w -Wwait -Wunchecked

.include "dotasm.inc"

.kernel image_results
  image_load v[4:6], v0, s[8:15] dmask:0xb dim:1D
  v_mov_b32 v7, v0
  v_mov_b32 v1, v6                        // -Wwait: v6 is read while its load
  image_load v[4:5], v0, s[8:15] dmask:0xf dim:1D d16
  image_store v0, v0, s[8:15] dmask:1 dim:1D
  wait vmem=0
  v_mov_b32 v1, v5
  s_endpgm
.end_kernel

.kernel addresses_in_a_list
  global_load_b32 v9, v0, s[0:1]
  image_load v4, [v0, v20, v9], s[8:15] dmask:1 dim:3D  // -Wwait: v9 is read
  s_endpgm
.end_kernel

.kernel samples
  image_sample v4, v0, s[8:15], s[16:19] dmask:1 dim:1D
  image_sample v5, v0, s[8:15], s[16:19] dmask:1 dim:1D
  wait vmem=0
  v_mov_b32 v1, v4                        // -Wwait gfx12: v4 is read
  image_sample v6, v0, s[8:15], s[16:19] dmask:1 dim:1D
  global_load_b32 v6, v0, s[0:1]          // -Wwait: v6 is overwritten
  s_endpgm
.end_kernel

.kernel exports
  global_load_b32 v3, v0, s[0:1]
  exp mrt0 v0, v1, off, v3                // -Wwait: v3 is read
  v_mov_b32 v2, v1
  v_mov_b32 v1, 0                         // -Wwait: v1 is overwritten while an export
  s_endpgm
.end_kernel

.if .amdgcn.gfx_generation_number > 10
.kernel parameters
  lds_param_load v4, attr0.x
  lds_param_load v5, attr0.y
  v_interp_p10_f32 v6, v4, v0, v4 wait_exp:1
  v_interp_p10_f32 v7, v5, v0, v5 wait_exp:1  // -Wwait gfx1[12]: v5 is read
  s_endpgm
.end_kernel
.endif
