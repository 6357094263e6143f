// Multiplying a group out of LDS with integer WMMA; tile.s has the layout there.
//
// The eight waves are four down and two across, and each has DOWN x ACROSS tiles of
// 16 x 16. A group is two WMMAs deep. A lane's sums in a tile are eight rows of one
// column, so it needs eight of A's scales and one of B's.

.set DOWN, TILE_M / 64
.set ACROSS, TILE_N / 32
wmma_sizes FACTOR_REGS, SUM_REGS, ROW_STEP, bits=8
.set FRAGMENT_REGS, 2 * FACTOR_REGS

// What epilogue.inc asks.
.set ROWS, DOWN * SUM_REGS
.set COLUMNS, ACROSS
.set RUN, 1
.macro place_sum i, j
  .set SUM_ROW, (\i) / SUM_REGS * 16 + (\i) % SUM_REGS * ROW_STEP
  .set SUM_COLUMN, 16 * (\j)
  .set SUM_REG, ((\i) / SUM_REGS * ACROSS + (\j)) * SUM_REGS + (\i) % SUM_REGS
.endm

.macro locate_sums
  .vreg top
  .vreg left
  wmma_sum_place top, left
  add_wave_corner top, left
.endm

.macro add_wave_corner row, column
  .vreg wave
  v_lshrrev_b32 wave, 6, thread
  v_mad_u32_u24 \row, wave, 16 * DOWN, \row
  v_bfe_u32 wave, thread, 5, 1
  v_mad_u32_u24 \column, wave, 16 * ACROSS, \column
  .free wave
.endm

.macro declare_sums
  .vreg acc, DOWN * ACROSS * SUM_REGS, bank=0
.endm

// Where the halves of a wave read different slabs, each WMMA takes the same two
// words of both. It must stay within the 16 weights that share a scale.
.macro arrange_bytes bytes
  .if HAS_HALVES && FRAGMENT_REGS == 4
    v_swap_b32 \bytes[2], \bytes[4]
    v_swap_b32 \bytes[3], \bytes[5]
  .endif
.endm

// The scales of each four of a lane's rows lie together.
.macro place_a_scales dest, row
  .if ROW_STEP == 2
    .vreg moved
    v_lshrrev_b32 moved, 1, \row
    v_bfi_b32 \dest, 3, moved, \row
    v_lshlrev_b32 moved, 2, \row
    v_bfi_b32 \dest, 4, moved, \dest
    .free moved
  .else
    v_mov_b32 \dest, \row
  .endif
.endm

.macro prepare_reads
  .vreg row
  .vreg column
  .vreg half
  .vreg first_scale
  v_and_b32 row, 15, thread
  v_and_b32 column, 15, thread
  v_bfe_u32 half, thread, 4, 1
  add_wave_corner row, column
  v_and_b32 first_scale, ~15, row
  v_lshl_add_u32 first_scale, half, 4 - ROW_STEP, first_scale
  place_in_lds a_read, row, first_scale
  place_in_lds b_read, column, column
  .if FRAGMENT_REGS == 4
    v_mad_u32_u24 a_read[0], half, 16 * TILE_M, a_read[0]
    v_mad_u32_u24 b_read[0], half, 16 * TILE_N, b_read[0]
  .endif
  .free row, column, half, first_scale
  .vreg magic, SUM_REGS
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    v_mov_b32 magic[\i], MAGIC
  .endr
.endm

.macro load_fragment dest, x, tile
  ds_load_b128 \dest[0:3], \x\()_read[0] offset:\x\()_BYTES+256*(\tile)
  .if FRAGMENT_REGS == 8
    ds_load_b128 \dest[4:7], \x\()_read[0] offset:\x\()_BYTES+256*(\tile)+16*TILE
  .endif
.endm

.macro load_a_scales dest, which
  .set AT, a_SCALES + 4 * (\which * TILE_M + 16 * I)
  ds_load_b128 \dest[0:3], a_read[1] offset:AT
  ds_load_b128 \dest[4:7], a_read[1] offset:AT+16*ROW_STEP
.endm

.macro for_tiles step
  .set J, 0
  .rept ACROSS
    .set P, J * SUM_REGS
    .set Q, J * FRAGMENT_REGS
    .set REG, (I * ACROSS + J) * SUM_REGS
    \step
    .set J, J + 1
  .endr
.endm

.macro load_column
  load_fragment b_bytes[Q:Q+FRAGMENT_REGS-1], b, J
  load_scale b_scales[J], b, 0, 16*J
  .if WEIGHT_SCALES > 1
    load_scale b_scales[ACROSS+J], b, 1, 16*J
  .endif
.endm

.macro scale_magic
  v_mul_f32 starts[J], MAGIC | 1 << 31, b_scales[J]
  .if HAS_HALVES
    v_mul_f32 starts[ACROSS+J], MAGIC | 1 << 31, b_scales[ACROSS+J]
  .endif
.endm

.macro multiply_half
  .alias x, a_bytes[HALF*FACTOR_REGS:(HALF+1)*FACTOR_REGS-1]
  .alias y, b_bytes[Q+HALF*FACTOR_REGS:Q+(HALF+1)*FACTOR_REGS-1]
  .if HALF == 0 || HAS_HALVES
    v_wmma_i32_16x16x16_iu8 dots[P:P+7], x, y, magic neg_lo:[1,1,0]
  .else
    v_wmma_i32_16x16x16_iu8 dots[P:P+7], x, y, dots[P:P+7] neg_lo:[1,1,0]
  .endif
  .free x, y
.endm

.macro scale_by_column
  .set AT, HALF * HAS_HALVES * ACROSS + J
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    v_fma_f32 dots[P+\i], dots[P+\i], b_scales[AT], starts[AT]
  .endr
.endm

// Two rows go through every tile, so that their scales are read once.
.macro scale_by_row
  v_dual_fmac_f32 acc[REG+ROW], a_scales[ROW], dots[P+ROW] :: v_dual_fmac_f32 acc[REG+ROW+1], a_scales[ROW+1], dots[P+ROW+1]
.endm

// The halves of a dual instruction take neighbouring tiles, and so other banks.
.macro add_offsets
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    .if J % 2 == 0
      v_dual_fmac_f32 acc[REG+\i], a_totals[\i], b_scales[ACROSS+J] :: v_dual_fmac_f32 acc[REG+8+(\i^1)], a_totals[\i^1], b_scales[ACROSS+J+1]
    .endif
  .endr
.endm

.macro multiply_group
  .vreg dots, ACROSS * SUM_REGS, bank=2
  .vreg a_scales, SUM_REGS, bank=0
  .if HAS_OFFSET
    .vreg a_totals, SUM_REGS
  .endif
  .vreg b_bytes, ACROSS * FRAGMENT_REGS
  .vreg a_bytes, FRAGMENT_REGS
  .vreg b_scales, WEIGHT_SCALES * ACROSS
  .vreg starts, (1 + HAS_HALVES) * ACROSS
  .set I, 0
  load_fragment a_bytes, a, 0
  for_tiles load_column
  .rept DOWN
    load_a_scales a_scales, 0
    .if HAS_OFFSET
      load_a_scales a_totals, 1
    .endif
    .irp half, 0, 1
      .set HALF, \half
      for_tiles multiply_half
      .if HALF == 0 && I == 0
        for_tiles scale_magic
      .endif
      .if HALF == 1 && I + 1 < DOWN
        load_fragment a_bytes, a, I+1
      .endif
      .if HALF == 1 || HAS_HALVES
        for_tiles scale_by_column
        .irp row, 0, 2, 4, 6
          .set ROW, \row
          for_tiles scale_by_row
        .endr
      .endif
    .endr
    .if HAS_OFFSET
      for_tiles add_offsets
    .endif
    .set I, I + 1
  .endr
  .free dots, a_scales, b_bytes, a_bytes, b_scales, starts
  .if HAS_OFFSET
    .free a_totals
  .endif
.endm
