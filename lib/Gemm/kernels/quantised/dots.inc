// Multiplying a group out of LDS with dot products; tile.s has the layout there.
//
// A thread holds all its columns, and takes its rows past them while the next row
// is loaded. Neighbouring columns start in different banks.

.set THREADS_ACROSS, 16
.set THREADS_DOWN, THREADS / THREADS_ACROSS
set_log2 LOG_ACROSS, THREADS_ACROSS

// What epilogue.inc asks.
.set ROWS, TILE_M / THREADS_DOWN
.set COLUMNS, TILE_N / THREADS_ACROSS
.set RUN, 1
.macro place_sum i, j
  .set SUM_ROW, (\i) * THREADS_DOWN
  .set SUM_COLUMN, (\j) * THREADS_ACROSS
  .set SUM_REG, (\i) * COLUMNS + (\j)
.endm

.macro locate_sums
  .vreg top
  .vreg left
  v_lshrrev_b32 top, LOG_ACROSS, thread
  v_and_b32 left, THREADS_ACROSS - 1, thread
.endm

.macro declare_sums
  .vreg acc, ROWS * COLUMNS, bank=0
.endm

// Bytes and scales go to LDS in their order.
.macro arrange_bytes bytes
.endm

.macro place_a_scales dest, row
  v_mov_b32 \dest, \row
.endm

.macro prepare_reads
  locate_sums
  place_in_lds a_read, top, top
  place_in_lds b_read, left, left
  .free top, left
.endm

.macro load_bytes dest, x, row
  ds_load_b128 \dest[0:3], \x\()_read[0] offset:\x\()_BYTES+16*(\row)
  ds_load_b128 \dest[4:7], \x\()_read[0] offset:\x\()_BYTES+16*(TILE+\row)
.endm

.macro load_row i
  .set P, (\i) % 2
  load_bytes a_bytes[8*P:8*P+7], a, (\i)*THREADS_DOWN
  load_scale a_scales[A_SCALES*P], a, 0, (\i)*THREADS_DOWN
  .if HAS_OFFSET
    load_scale a_scales[A_SCALES*P+1], a, 1, (\i)*THREADS_DOWN
  .endif
.endm

// From FIRST_COLUMN on, AT_ONCE of them.
.macro for_columns step, skipped=0
  .set J, FIRST_COLUMN + \skipped
  .rept AT_ONCE
    .set Q, 9 * J
    \step
    .set J, J + 1
  .endr
.endm

// A column's ninth register is its first scale.
.macro load_column
  load_bytes columns[Q:Q+7], b, J*THREADS_ACROSS
  load_scale columns[Q+8], b, 0, J*THREADS_ACROSS
  .if WEIGHT_SCALES > 1
    load_scale second_scales[J], b, 1, J*THREADS_ACROSS
  .endif
.endm

.macro scale_magic
  v_mul_f32 starts[J], MAGIC | 1 << 31, columns[Q+8]
  .if HAS_HALVES
    v_mul_f32 second_starts[J], MAGIC | 1 << 31, second_scales[J]
  .endif
.endm

.macro add_word
  .if WORD == 0 || (WORD == 4 && HAS_HALVES)
    v_dot4_i32_i8 dots[J], a_bytes[8*P+WORD], columns[Q+WORD], MAGIC
  .else
    v_dot4_i32_i8 dots[J], a_bytes[8*P+WORD], columns[Q+WORD], dots[J]
  .endif
.endm

.macro scale_by_column
  .if WORD == 7 && HAS_HALVES
    v_fma_f32 dots[J], dots[J], second_scales[J], second_starts[J]
  .else
    v_fma_f32 dots[J], dots[J], columns[Q+8], starts[J]
  .endif
.endm

.macro scale_by_row
  v_fmac_f32 acc[I*COLUMNS+J], a_scales[A_SCALES*P], dots[J]
.endm

.macro add_offset
  v_fmac_f32 acc[I*COLUMNS+J], a_scales[A_SCALES*P+1], second_scales[J]
.endm

.macro multiply_row meanwhile:vararg
  .set P, I % 2
  .irp word, 0, 1, 2, 3, 4, 5, 6, 7
    .set WORD, \word
    for_columns add_word
    .if WORD == 0 && I == 0
      for_columns scale_magic
      \meanwhile
    .endif
    .if WORD == 7 || (WORD == 3 && HAS_HALVES)
      for_columns scale_by_column
      for_columns scale_by_row
    .endif
  .endr
  .if HAS_OFFSET
    for_columns add_offset
  .endif
.endm

.macro multiply_group
  .vreg columns, 9 * COLUMNS
  .vreg a_bytes, 16
  .vreg dots, COLUMNS
  .vreg a_scales, 2 * A_SCALES
  .vreg second_scales, COLUMNS
  .vreg starts, COLUMNS
  .if HAS_HALVES
    .vreg second_starts, COLUMNS
  .endif
  // The first row starts on half of the columns, while the rest are loaded.
  .set I, 0
  .set FIRST_COLUMN, 0
  .set AT_ONCE, COLUMNS / 2
  load_row 0
  for_columns load_column
  multiply_row for_columns load_column, AT_ONCE
  .set FIRST_COLUMN, AT_ONCE
  load_row 1
  multiply_row
  .set FIRST_COLUMN, 0
  .set AT_ONCE, COLUMNS
  .rept ROWS - 1
    .set I, I + 1
    .if I + 1 < ROWS
      load_row I+1
    .endif
    multiply_row
  .endr
  .free columns, a_bytes, dots, a_scales, second_scales, starts
  .if HAS_HALVES
    .free second_starts
  .endif
.endm
