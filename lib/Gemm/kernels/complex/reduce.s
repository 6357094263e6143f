// Ends a complex product whose k was cut into slices, as ../reduce.s does a real
// one. A thread takes one element, and adds up its slices in their order.

.include "dotasm.inc"
.include "complex/numbers.inc"
.include "arguments.inc"
.include "complex/store.inc"

.set ROWS, 1
.set COLUMNS, 1
.set THREADS_DOWN, TILE_M
.set THREADS_ACROSS, TILE_N
set_log2 LOG_ACROSS, TILE_N
.set AT_ONCE, PASS_BYTES / 4
.macro place_sum i, j
  .set REAL, 0
  .set IMAGINARY, CELL_REGS
.endm

begin_kernel reduce
  .auto waits, hazards
  read_arguments
  find_tile TILE_M, TILE_N
  .vreg top
  .vreg left
  .vreg acc, NUMBER_REGS
  .vreg cursor
  .vreg terms, AT_ONCE * NUMBER_REGS
  .sreg sums, 4
  // Slices past the last are zero. Lanes outside C read anything, and store nothing.
  s_mul_i32 scratch[0], a_depth_step[0], size_k
  buffer_resource sums, a_start, scratch[0]
  v_lshrrev_b32 top, LOG_ACROSS, thread
  v_and_b32 left, TILE_N - 1, thread
  v_add_nc_u32 cursor, first_row, top
  v_add_nc_u32 acc[0], first_column, left
  v_mul_lo_u32 cursor, a_row_step[0], cursor
  v_lshl_add_u32 cursor, acc[0], 2 + CELL_REGS, cursor
  clear acc

.Lpass:
  .set P, 0
  .rept AT_ONCE
    buffer_move load, NUMBER, terms[P:P+NUMBER_REGS-1], cursor, sums
    v_add_nc_u32 cursor, a_depth_step[0], cursor
    .set P, P + NUMBER_REGS
  .endr
  .set P, 0
  .rept 2 * AT_ONCE
    accumulate acc[P%NUMBER_REGS:P%NUMBER_REGS+LAST], terms[P:P+LAST]
    .set P, P + CELL_REGS
  .endr
  s_sub_i32 size_k, size_k, AT_ONCE
  s_cmp_gt_i32 size_k, 0
  s_cbranch_scc1 .Lpass

  .free cursor, terms
  store_complex
.end_kernel
