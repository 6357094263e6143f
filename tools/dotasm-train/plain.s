// A short kernel as it is written for llvm-mc, with a descriptor and metadata.
// It computes nothing of use, and the checker finds nothing in it.

.if .amdgcn.gfx_generation_number == 10
.amdgcn_target "amdgcn-amd-amdhsa--gfx1030"
.set vgpr_offset, 1
.set vgpr_values, 4
.set vgpr_sum, vgpr_values + 8
.set sgpr_source, 4
.set sgpr_rows, 12
lds_bytes = 4096

.text
.protected sums
.globl sums
.p2align 8
.type sums,@function
sums:
  /* The arguments */
  s_load_dwordx8 s[sgpr_source:sgpr_source+7], s[0:1], 0x0
  s_load_dword s[sgpr_rows], s[0:1], 0x20
  v_lshlrev_b32_e32 v[vgpr_offset], 4, v0          // bytes
  v_mov_b32_e32 v[vgpr_sum], 0
  v_mov_b32 v[vgpr_sum+1], -1
  v_mov_b32 v[vgpr_sum+1+1*1], 1.0
  s_mov_b32 s13, 0
  s_waitcnt lgkmcnt(0)
.irp row, 0, 1, 2, 3, 4, 5, 6, 7
next_\row:
  buffer_load_dwordx4 v[vgpr_values:vgpr_values+3], v1, s[8:11], s13 offen offset:16
  global_load_dwordx2 v[8:9], v1, s[4:5] offset:-8 glc
  ds_read2_b32 v[10:11], v1 offset0:2 offset1:\row+3
  s_add_u32 s13, s13, 0x400
  s_and_b32 s14, s13, 0xff00
  s_waitcnt vmcnt(0) & lgkmcnt(0)
  v_cmp_lt_u32 vcc_lo, s14, v0
  v_cndmask_b32 v2, v4, v5, vcc_lo
  v_dot4_i32_i8 v[vgpr_sum+1], v6, v7, v[vgpr_sum+1] clamp
  v_fma_f32 v12, -v8, |v9|, v12
  v_pk_add_f16 v14, v10, v11 op_sel_hi:[1,0]
  v_add_f32 v12, v2, v12 row_shr:1 bound_ctrl:0
  v_bfe_u32 v3, v13, 4, 8
  v_mad_u32_u24 v3, v3, s14, 0x1234
  v_add3_u32 v3, s13, s14, v3
  s_cmp_eq_u32 s[sgpr_rows], \row
  s_cbranch_scc1 .Lskip\row
  s_barrier
  ds_write_b32 v1, v3 offset:lds_bytes / 2
  s_waitcnt lgkmcnt(0)
  s_barrier
  s_add_u32 s4, s4, 64
  s_addc_u32 s5, s5, 0
  s_mul_i32 s15, s14, 12
  v_lshlrev_b64 v[16:17], 2, v[8:9]
  v_or_b32 v3, 0x10000, v3
  v_lshl_or_b32 v3, v2, 8, v3
  v_fmac_f32 v12, v16, v17
  v_add_co_u32 v2, vcc_lo, s15, v3
  v_readfirstlane_b32 s15, v2
  .Lskip\row:
  s_sub_u32 s[sgpr_rows], s[sgpr_rows], 1
  s_cbranch_scc0 next_\row
.endr
  global_store_dword v1, v[vgpr_sum], s[6:7]
  s_endpgm
.size sums, . - sums

.section .rodata
.rodata
.p2align 6
.amdhsa_kernel sums
  .amdhsa_group_segment_fixed_size lds_bytes
  .amdhsa_kernarg_size 300
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_next_free_vgpr .amdgcn.next_free_vgpr
  .amdhsa_next_free_sgpr .amdgcn.next_free_sgpr
  .amdhsa_wavefront_size32 1
.end_amdhsa_kernel

.amdgpu_metadata
---
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: sums
    .symbol: 'sums.kd'
    .kernarg_segment_size: 300
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 4096
    .private_segment_fixed_size: 0
    .wavefront_size: 32
    .sgpr_count: 18
    .vgpr_count: 160
    .max_flat_workgroup_size: 128
    .args:
      - {.size: 8, .offset: 0, .value_kind: global_buffer, .address_space: global}
      - {.size: 8, .offset: 8, .value_kind: global_buffer, .address_space: global}
      - .size: 284
        .offset: 16
        .value_kind: by_value
...
.end_amdgpu_metadata
.endif
