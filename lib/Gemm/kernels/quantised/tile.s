// The kernel for quantised weights and an A of many rows. k may be 0.
//
//   global --fetch--> registers --round A, unpack B--> LDS --multiply--> sums
//
// Each thread brings one group of A and one of B to LDS, as signed bytes and their
// scales, while the next are on their way. So the weights are never expanded in
// memory, and no workspace is needed.
//
// The products of a group are summed as integers, starting from MAGIC, which makes
// the sum a float without a conversion. One FMA takes MAGIC off and scales by B's
// scale, and another adds it to the sum by A's.

.include "dotasm.inc"
.include "quantised/weights.inc"
.include "quantised/rounding.inc"
.include "arguments.inc"

// LDS holds GROUPS groups of each row. A group has a slab for each half of its
// bytes and for each of its scales, and a gap that keeps the stores of neighbouring
// lanes on different banks.
.set TILE, TILE_M
.if TILE_N != TILE
  .error "the tile must be square"
.endif
.set GROUPS, THREADS / TILE
set_log2 LOG_GROUPS, GROUPS
.set GROUP_BYTES, 80 * TILE + 128 / GROUPS
.set a_BYTES, 0
.set b_BYTES, 32 * TILE
.set a_SCALES, 64 * TILE
.set b_SCALES, 72 * TILE

.ifdef ROLE_wmma
  .include "quantised/wmma.inc"
.else
  .include "quantised/dots.inc"
.endif
.ifdef ROLE_direct
  .set FAR_ROWS, 1
.endif
.include "epilogue.inc"

.macro load_scale dest, x, which, row
  ds_load_b32 \dest, \x\()_read[1] offset:\x\()_SCALES+4*((\which)*TILE+(\row))
.endm

// Where a lane's first row and its scales are in a group.
.macro place_in_lds at, bytes_row, scales_row
  .vreg \at, 2
  v_lshlrev_b32 \at[0], 4, \bytes_row
  v_lshlrev_b32 \at[1], 2, \scales_row
.endm

.macro stage x, bytes, scales, scales_at
  arrange_bytes \bytes
  ds_store_b128 write[0], \bytes[0:3] offset:\x\()_BYTES
  ds_store_b128 write[0], \bytes[4:7] offset:\x\()_BYTES+16*TILE
  ds_store_b32 \scales_at, \scales[0] offset:\x\()_SCALES
  .if \scales\().count > 1
    ds_store_b32 \scales_at, \scales[1] offset:\x\()_SCALES+4*TILE
  .endif
.endm

// Groups past the end of k repeat the last one, and meet scales of zero.
.macro fetch
  .vreg nearest
  v_min_u32 nearest, last_group, own_group
  fetch_weights raw, b_row, nearest
  fetch_values values, a_row, nearest
  .free nearest
.endm

.macro move_reads distance
  .irp at, a_read[0], a_read[1], b_read[0], b_read[1]
    v_add_nc_u32 \at, \distance, \at
  .endr
.endm

.irp role, direct, blocked, wmma
  .ifdef ROLE_\role
    begin_kernel \role
  .endif
.endr
  .auto waits, hazards, delays
  read_arguments
  find_tile TILE_M, TILE_N, band_bits=3
  .lds groups, GROUPS * GROUP_BYTES, align=128
  .sreg last_group
  // What is left of k, and of the groups in LDS. No vector instruction reads this
  // pair, which on GFX12 would cost a wait.
  .sreg left_over, 2
  declare_sums
  clear acc
  s_lshr_b32 left_over[0], size_k, 5
  s_cbranch_scc0 .Lsummed
  s_sub_u32 last_group, left_over[0], 1

  .vreg values, GROUP
  .vreg raw, RAW_REGS
  .vreg own_group
  .vreg own_row
  .vreg a_scales_at
  v_and_b32 own_group, GROUPS - 1, thread
  v_lshrrev_b32 own_row, LOG_GROUPS, thread
  locate_row a, own_row, first_row, size_m
  locate_row b, own_row, first_column, size_n
  fetch
  place_in_lds write, own_row, own_row
  place_a_scales a_scales_at, own_row
  v_lshlrev_b32 a_scales_at, 2, a_scales_at
  .irp at, write[0], write[1], a_scales_at
    v_mad_u32_u24 \at, own_group, GROUP_BYTES, \at
  .endr
  .free own_row
  prepare_reads

.Lpass:
  .vreg weight_scales, WEIGHT_SCALES
  .vreg value_scales, A_SCALES
  unpack_weights raw, weight_scales, own_group
  round_values values, value_scales, own_group
  barrier
  stage b, raw, weight_scales, write[1]
  stage a, values, value_scales, a_scales_at
  .free weight_scales, value_scales
  v_add_nc_u32 own_group, GROUPS, own_group
  barrier
  s_sub_i32 left_over[0], left_over[0], GROUPS
  s_cmp_gt_i32 left_over[0], 0
  s_cbranch_scc0 .Lmultiply
  fetch
.Lmultiply:
  s_mov_b32 left_over[1], GROUPS - 1
.Lgroup:
  multiply_group
  move_reads GROUP_BYTES
  s_sub_u32 left_over[1], left_over[1], 1
  s_cbranch_scc0 .Lgroup
  move_reads -GROUPS*GROUP_BYTES
  s_cmp_gt_i32 left_over[0], 0
  s_cbranch_scc1 .Lpass

  .free values, raw, own_group, a_row, b_row, write, a_scales_at, a_read, b_read
.Lsummed:
  locate_sums
  store_sums
.end_kernel
