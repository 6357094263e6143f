// A tiled GEMM as it is written for llvm-mc gives llvm-mc's and ld.lld's code object.
//
// RUN: for cpu in gfx1030 gfx1101 gfx1200; do \
// RUN:   llvm-mc -triple amdgcn-amd-amdhsa -mcpu=$cpu -filetype=obj %s -o %t.o && \
// RUN:   ld.lld -shared %t.o -o %t.lld && dotasm asm -Werror -mcpu=$cpu %s -o %t.$cpu && \
// RUN:   %python %S/Inputs/compare_objects.py %t.$cpu %t.lld || exit 1; \
// RUN: done
//
// C[i][j] is the sum over k of dot4(A[i][k], B[j][k]). A workgroup of 8x8 lanes computes 32x32
// results. Each step stages 4 words of 32 rows of A and of B in LDS; a lane then has 4x4 results.

.set TILE, 32
.set ROW_BYTES, 16
.set LDS_B, TILE * ROW_BYTES
GFX = .amdgcn.gfx_generation_number

.set s_a, 8
.set s_c, s_a + 4
.set s_n, s_c + 2
.set s_words, s_n + 1
.set s_row, 16
.set s_column, 17
.set s_step, 18

.set v_x, 2
.set v_y, 3
.set v_stage_at, 4
.set v_at, 5
.set v_fetch, 6
.set v_stage, 8
.set v_a, 12
.set v_b, v_a + 16
.set v_sum, v_b + 16

.macro wait_for counter
  .if GFX < 12
    .ifc \counter, load
      s_waitcnt vmcnt(0)
    .else
      s_waitcnt lgkmcnt(0)
    .endif
  .else
    s_wait_\counter\()cnt 0
  .endif
.endm

.macro sync
  wait_for ds
  .if GFX >= 12
    s_barrier_signal -1
    s_barrier_wait -1
  .else
    s_barrier
  .endif
.endm

.macro settle_sgprs
  .if GFX >= 12
    s_wait_alu depctr_sa_sdst(0) depctr_va_vcc(0)
  .endif
.endm

.text
.globl tiled_gemm
.p2align 8
.type tiled_gemm,@function
tiled_gemm:
  s_load_dwordx8 s[s_a:s_a+7], s[0:1], 0x0
  .if GFX >= 12
    s_lshl_b32 s[s_column], ttmp9, 5
    s_and_b32 s[s_row], ttmp7, 0xffff
    s_lshl_b32 s[s_row], s[s_row], 5
  .else
    s_lshl_b32 s[s_column], s2, 5
    s_lshl_b32 s[s_row], s3, 5
  .endif
  settle_sgprs
  v_and_b32 v[v_x], 7, v0
  v_lshrrev_b32 v[v_y], 3, v0
  v_lshlrev_b32 v[v_stage_at], 4, v0
  i = 0
  .rept 16
    v_mov_b32 v[v_sum+i], 0
    i = i + 1
  .endr
  wait_for km

  ; The first wave fetches A and the second B.
  v_readfirstlane_b32 s[s_step], v0
  s_cmp_lt_u32 s[s_step], TILE
  s_cselect_b64 s[s_a:s_a+1], s[s_a:s_a+1], s[s_a+2:s_a+3]
  s_cselect_b32 s[s_step], s[s_row], s[s_column]
  settle_sgprs
  v_and_or_b32 v[v_fetch], v0, TILE - 1, s[s_step]
  v_mul_lo_u32 v[v_fetch], v[v_fetch], s[s_words]
  v_lshlrev_b32 v[v_fetch], 2, v[v_fetch]
  v_lshlrev_b32 v0, 6, v[v_y]
  v_lshlrev_b32 v1, 6, v[v_x]

.Lstep:
  global_load_dwordx4 v[v_stage:v_stage+3], v[v_fetch], s[s_a:s_a+1]
  v_add_nc_u32 v[v_fetch], ROW_BYTES, v[v_fetch]
  wait_for load
  ds_write_b128 v[v_stage_at], v[v_stage:v_stage+3]
  sync
  .irp r, 0, 1, 2, 3
    ds_read_b128 v[v_a+4*\r:v_a+4*\r+3], v0 offset:\r*ROW_BYTES
    ds_read_b128 v[v_b+4*\r:v_b+4*\r+3], v1 offset:LDS_B+\r*ROW_BYTES
  .endr
  sync
  .irp k, 0, 1, 2, 3
    i = 0
    .rept 16
      v_dot4_u32_u8 v[v_sum+i], v[v_a+i/4*4+\k], v[v_b+i%4*4+\k], v[v_sum+i]
      i = i + 1
    .endr
  .endr
  s_sub_i32 s[s_words], s[s_words], 4
  settle_sgprs
  s_cmp_gt_i32 s[s_words], 0
  s_cbranch_scc1 .Lstep

  v_lshl_add_u32 v[v_y], v[v_y], 2, s[s_row]
  v_lshl_add_u32 v[v_x], v[v_x], 2, s[s_column]
  v_mul_lo_u32 v[v_at], v[v_y], s[s_n]
  v_add_lshl_u32 v[v_at], v[v_at], v[v_x], 2
  .irp r, 0, 1, 2, 3
    global_store_dwordx4 v[v_at], v[v_sum+4*\r:v_sum+4*\r+3], s[s_c:s_c+1]
    v_lshl_add_u32 v[v_at], s[s_n], 2, v[v_at]
  .endr
  s_endpgm
.Lend:
.size tiled_gemm, .Lend - tiled_gemm
.p2alignl 7, 0xbf9f0000
.fill 96, 4, 0xbf9f0000

.rodata
.p2align 6
.amdhsa_kernel tiled_gemm
  .amdhsa_group_segment_fixed_size 2 * LDS_B
  .amdhsa_kernarg_size 32
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_system_sgpr_workgroup_id_y 1
  .amdhsa_next_free_vgpr .amdgcn.next_free_vgpr
  .amdhsa_next_free_sgpr .amdgcn.next_free_sgpr
.end_amdhsa_kernel

.amdgpu_metadata
---
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: tiled_gemm
    .symbol: tiled_gemm.kd
    .kernarg_segment_size: 32
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 1024
    .private_segment_fixed_size: 0
    .wavefront_size: 32
    .sgpr_count: 19
    .vgpr_count: 60
    .max_flat_workgroup_size: 64
    .args:
      - {.name: a, .offset: 0, .size: 8, .value_kind: global_buffer, .address_space: global}
      - {.name: b, .offset: 8, .size: 8, .value_kind: global_buffer, .address_space: global}
      - {.name: c, .offset: 16, .size: 8, .value_kind: global_buffer, .address_space: global}
      - {.name: n, .offset: 24, .size: 4, .value_kind: by_value}
      - {.name: words, .offset: 28, .size: 4, .value_kind: by_value}
...
.end_amdgpu_metadata
