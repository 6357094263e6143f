// The skinny kernel for quantised weights and an A of very few rows. B is read
// once, straight into registers.
//
// A launch of its own to round A would take a quarter as long as the product. So
// in each pass the first waves round their workgroup's copy into LDS, while the
// weights are on their way. Then each wave takes a few rows of B, a group to a
// lane, and adds up its lanes at the end.

.include "dotasm.inc"
.include "quantised/weights.inc"
.include "quantised/rounding.inc"
.include "arguments.inc"
.include "epilogue.inc"

.set OWN_COLUMNS, TILE_N / 8         // of a wave
set_log2 LOG_COLUMNS, OWN_COLUMNS
plain_sums 1, 1
.set PASS_GROUPS, PASS_ELEMENTS / GROUP
.set STEPS, PASS_GROUPS / 32
.set ROUNDERS, TILE_M * PASS_GROUPS
set_log2 LOG_PASS_GROUPS, PASS_GROUPS
.if ROUNDERS > THREADS
  .error "a thread rounds one group of a pass at most"
.endif

// For the waves that round nothing.
.macro others_skip_to label
  .if ROUNDERS < THREADS
    s_cmp_lt_u32 wave, ROUNDERS / 32
    s_cbranch_scc0 \label
  .endif
.endm

.macro for_weights step
  .set STEP, 0
  .rept STEPS
    \step
    .set STEP, STEP + 1
  .endr
.endm

// Groups past the end of k repeat the last one, and meet scales of zero.
.macro fetch_step
  .vreg nearest
  v_add3_u32 nearest, pass[0], 32 * STEP, lane
  v_min_u32 nearest, last_group, nearest
  .set J, 0
  .rept OWN_COLUMNS
    .set P, (STEP * OWN_COLUMNS + J) * RAW_REGS
    fetch_weights raw[P:P+RAW_REGS-1], b_rows[2*J:2*J+1], nearest
    .set J, J + 1
  .endr
  .free nearest
.endm

.macro multiply_step
  .vreg a_bytes, 8 * TILE_M
  .vreg a_scales, A_SCALES * TILE_M
  .vreg b_scales, WEIGHT_SCALES
  .vreg dots, TILE_M
  .set I, 0
  .rept TILE_M
    .set AT, I * PASS_GROUPS + 32 * STEP
    move_group load, a_bytes[8*I:8*I+7], a_scales[A_SCALES*I:A_SCALES*(I+1)-1], read, AT
    .set I, I + 1
  .endr
  .set J, 0
  .rept OWN_COLUMNS
    .set P, (STEP * OWN_COLUMNS + J) * RAW_REGS
    unpack_weights raw[P:P+RAW_REGS-1], b_scales, lane
    .irp word, 0, 1, 2, 3, 4, 5, 6, 7
      .set WORD, \word
      for_rows add_word
      .if WORD == 7 || (WORD == 3 && HAS_HALVES)
        for_rows scale_dot
      .endif
    .endr
    .set J, J + 1
  .endr
  .free a_bytes, a_scales, b_scales, dots
.endm

.macro for_rows step
  .set I, 0
  .rept TILE_M
    \step
    .set I, I + 1
  .endr
.endm

.macro add_word
  .if WORD == 0 || (WORD == 4 && HAS_HALVES)
    v_dot4_i32_i8 dots[I], a_bytes[8*I+WORD], raw[P+WORD], 0
  .else
    v_dot4_i32_i8 dots[I], a_bytes[8*I+WORD], raw[P+WORD], dots[I]
  .endif
.endm

.macro scale_dot
  v_cvt_f32_i32 dots[I], dots[I]
  v_mul_f32 dots[I], b_scales[HAS_HALVES*(WORD/4)], dots[I]
  v_fmac_f32 sums[I*OWN_COLUMNS+J], a_scales[A_SCALES*I], dots[I]
  .if HAS_OFFSET
    v_fmac_f32 sums[I*OWN_COLUMNS+J], a_scales[A_SCALES*I+1], b_scales[1]
  .endif
.endm

// LDS has a slab for each half of the groups' bytes, and one for their scales. `at`
// has the addresses of a lane's place in both kinds.
.macro move_group way, bytes, scales, at, first
  .ifc \way, load
    ds_load_b128 \bytes[0:3], \at[0] offset:halves+16*(\first)
    ds_load_b128 \bytes[4:7], \at[0] offset:halves+16*(\first+ROUNDERS)
    ds_load_b32 \scales[0], \at[1] offset:steps+4*(\first)
    .if HAS_OFFSET
      ds_load_b32 \scales[1], \at[1] offset:steps+4*(\first+ROUNDERS)
    .endif
  .else
    ds_store_b128 \at[0], \bytes[0:3] offset:halves
    ds_store_b128 \at[0], \bytes[4:7] offset:halves+16*ROUNDERS
    ds_store_b32 \at[1], \scales[0] offset:steps
    .if HAS_OFFSET
      ds_store_b32 \at[1], \scales[1] offset:steps+4*ROUNDERS
    .endif
  .endif
.endm

.macro place_in_lds at, index
  .vreg \at, 2
  v_lshlrev_b32 \at[0], 4, \index
  v_lshlrev_b32 \at[1], 2, \index
.endm

// Adds up the lanes whose numbers differ in one bit. While there are several sums,
// one lane keeps the even ones and the other the odd ones.
.macro add_partners bit
  .set IS_SHARED, KEPT > 1
  .set KEPT, max(KEPT / 2, 1)
  .vreg given, KEPT
  v_and_b32 given[0], \bit, lane
  v_cmp_eq_u32 vcc_lo, 0, given[0]
  .set I, 0
  .rept KEPT
    .if IS_SHARED
      v_cndmask_b32 given[I], sums[2*I], sums[2*I+1], vcc_lo
      v_cndmask_b32 sums[I], sums[2*I+1], sums[2*I], vcc_lo
    .else
      v_mov_b32 given[I], sums[I]
    .endif
    .set I, I + 1
  .endr
  .set I, 0
  .rept KEPT
    .if \bit == 16
      v_permlanex16_b32 given[I], given[I], 0x76543210, last_lanes
      v_add_f32 sums[I], given[I], sums[I]
    .else
      v_add_f32 sums[I], given[I], sums[I] row_xmask:\bit
    .endif
    .set I, I + 1
  .endr
  .free given
.endm

begin_kernel skinny
  .auto waits, hazards, delays
  read_arguments
  find_tile TILE_M, TILE_N
  .lds halves, 32 * ROUNDERS
  .lds steps, 4 * A_SCALES * ROUNDERS
  .sreg last_group
  .sreg wave
  .sreg pass, 2                      // Its first group.
  .sreg b_rows, 2 * OWN_COLUMNS
  .vreg lane
  .vreg sums, TILE_M * OWN_COLUMNS
  s_lshr_b32 last_group, size_k, 5
  s_sub_u32 last_group, last_group, 1
  s_mov_b32 pass[0], 0
  v_readfirstlane_b32 wave, thread
  s_lshr_b32 wave, wave, 5
  v_lshrrev_b32 lane, LOG_PASS_GROUPS, thread
  locate_row a, lane, first_row, size_m
  v_and_b32 lane, 31, thread
  place_in_lds write, thread
  place_in_lds read, lane
  clear sums

  s_mul_i32 scratch[0], wave, OWN_COLUMNS
  s_add_u32 first_column, first_column, scratch[0]
  .set J, 0
  .rept OWN_COLUMNS
    s_sub_u32 scratch[0], size_n, 1
    s_add_u32 pass[1], first_column, J
    s_min_u32 pass[1], pass[1], scratch[0]
    s_mov_b64 b_rows[2*J:2*J+1], b_start
    move_by b_rows[2*J:2*J+1], b_row_step, pass[1]
    .set J, J + 1
  .endr

.Lpass:
  .vreg raw, STEPS * OWN_COLUMNS * RAW_REGS
  .vreg values, GROUP
  .vreg scales, A_SCALES
  .vreg own_group, 2
  others_skip_to .Lonly_weights
  v_and_or_b32 own_group[0], thread, PASS_GROUPS - 1, pass[0]
  v_min_u32 own_group[1], last_group, own_group[0]
  fetch_values values, a_row, own_group[1]
  for_weights fetch_step
  round_values values, scales, own_group[0]
  move_group store, values, scales, write
  .free values, scales, own_group
  .if ROUNDERS < THREADS
    s_branch .Lrounded
.Lonly_weights:
    for_weights fetch_step
.Lrounded:
  .endif
  barrier
  for_weights multiply_step
  s_add_u32 pass[0], pass[0], PASS_GROUPS
  s_cmp_le_u32 pass[0], last_group
  s_cbranch_scc0 .Lsummed
  barrier
  s_branch .Lpass

.Lsummed:
  .free raw
  s_cmp_lt_u32 first_column, size_n
  s_cbranch_scc1 .Linside
  s_endpgm
.Linside:
  .sreg last_lanes
  s_mov_b32 last_lanes, 0xfedcba98
  .set KEPT, sums.count
  .irp bit, 1, 2, 4, 8, 16
    add_partners \bit
  .endr

  // Lane i has sum i now. The lanes that repeat them are put outside C.
  .vreg acc
  .vreg top
  .vreg left
  v_mov_b32 acc, sums[0]
  v_lshrrev_b32 top, LOG_COLUMNS, lane
  v_and_b32 left, OWN_COLUMNS - 1, lane
  v_cmp_gt_u32 vcc_lo, TILE_M, top
  v_cndmask_b32 top, size_m, top, vcc_lo
  store_sums
.end_kernel
