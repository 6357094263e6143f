// The skinny kernel, for an A of very few rows. Both operands run along k in
// whole, aligned words. B is read once, straight into registers.
//
// Each wave takes a few rows of B. Its lanes share out k, 16 bytes each, and add
// up their sums at the end. Every row has a buffer resource of its own length,
// so whatever lies past k, m or n is zero.

.include "dotasm.inc"
.include "types.inc"
.include "arguments.inc"
.include "epilogue.inc"

plain_sums TILE_M, TILE_N/8
.set WAVE_BYTES, 32 * 16
.set LOADS, PASS_BYTES / WAVE_BYTES

.macro open_rows x, count, first, size
  .sreg \x\()_rows, 4 * \count
  .vreg \x\()_words, 4 * LOADS * \count
  .if STEPS_PER_BYTE == 2
    s_lshr_b64 \x\()_row_step, \x\()_row_step, 1
  .endif
  move_by \x\()_start, \x\()_row_step, \first
  .set I, 0
  .rept \count
    .if I
      s_add_u32 \x\()_start[0], \x\()_start[0], \x\()_row_step[0]
      s_addc_u32 \x\()_start[1], \x\()_start[1], \x\()_row_step[1]
    .endif
    s_add_u32 scratch[0], \first, I
    s_cmp_lt_u32 scratch[0], \size
    s_cselect_b32 scratch[0], row_bytes, 0
    buffer_resource \x\()_rows[4*I:4*I+3], \x\()_start, scratch[0]
    .set I, I + 1
  .endr
.endm

.macro load_rows x, count
  .set I, 0
  .rept \count
    .set REG, (LOAD * \count + I) * 4
    buffer_move load, 16, \x\()_words[REG:REG+3], cursor, \x\()_rows[4*I:4*I+3], LOAD*WAVE_BYTES
    .set I, I + 1
  .endr
.endm

.macro multiply_load
  .set WORD, 0
  .rept 16 / CELL
    .set I, 0
    .rept ROWS * COLUMNS
      .set P, (LOAD * ROWS + I / COLUMNS) * 4 + WORD
      .set Q, (LOAD * COLUMNS + I % COLUMNS) * 4 + WORD
      .set LAST, CELL_REGS - 1
      multiply_add acc[I*CELL_REGS:I*CELL_REGS+LAST], a_words[P:P+LAST], b_words[Q:Q+LAST]
      .set I, I + 1
    .endr
    .set WORD, WORD + CELL_REGS
  .endr
.endm

.macro multiply_rows
.Lpass\@:
  .set LOAD, 0
  .rept LOADS
    load_rows b, COLUMNS
    load_rows a, ROWS
    .set LOAD, LOAD + 1
  .endr
  s_sub_i32 bytes_left[0], bytes_left[0], PASS_BYTES
  s_cmp_gt_i32 bytes_left[0], 0
  v_add_nc_u32 cursor, PASS_BYTES, cursor
  .set LOAD, 0
  .rept LOADS
    multiply_load
    .set LOAD, LOAD + 1
  .endr
  s_cbranch_scc1 .Lpass\@
.endm

// Adds to each sum that of the lane whose number differs in the given bit.
.macro add_partners bit
  .set REG, 0
  .rept acc.count
    .if \bit == 16
      v_permlanex16_b32 partner[REG], acc[REG], 0, 0
    .else
      v_mov_b32 partner[REG], acc[REG] row_xmask:\bit
    .endif
    .set REG, REG + 1
  .endr
  .set REG, 0
  .rept ROWS * COLUMNS
    accumulate acc[REG:REG+CELL_REGS-1], partner[REG:REG+CELL_REGS-1]
    .set REG, REG + CELL_REGS
  .endr
.endm

begin_kernel skinny
  .auto waits, hazards
  read_arguments
  find_tile TILE_M, TILE_N
  .free slice_args, grid_args
  .sreg row_bytes
  .sreg bytes_left, 2                // a pair, which no vector instruction reads
  v_readfirstlane_b32 scratch[0], thread
  s_lshr_b32 scratch[0], scratch[0], 5
  s_mul_i32 scratch[0], scratch[0], COLUMNS
  s_add_u32 first_column, first_column, scratch[0]
  s_cmp_lt_u32 first_column, size_n
  s_cbranch_scc1 .Linside
  s_endpgm
.Linside:
  bytes_in_words row_bytes, size_k
  s_mov_b32 bytes_left[0], row_bytes
  open_rows a, ROWS, first_row, size_m
  open_rows b, COLUMNS, first_column, size_n
  .vreg acc, ROWS * COLUMNS * CELL_REGS
  .vreg cursor
  v_and_b32 thread, 31, thread
  v_lshlrev_b32 cursor, 4, thread
  clear acc
  in_either_order multiply_rows

  .free a_words, b_words, a_rows, b_rows
  .vreg partner, acc.count
  clear partner
  .irp bit, 1, 2, 4, 8, 16
    add_partners \bit
  .endr
  .free partner

  // Every lane has every sum now, and all but the first are put outside C.
  .vreg top
  .vreg left
  v_cmp_eq_u32 vcc_lo, 0, thread
  v_cndmask_b32 top, TILE_M, 0, vcc_lo
  v_mov_b32 left, 0
  store_sums
.end_kernel
