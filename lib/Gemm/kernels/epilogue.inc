// C = activation(alpha * sums + beta * C + bias), for the part of the tile that
// lies inside C.
//
// It knows nothing of how the sums were made. A kernel describes them:
//
//   acc              The registers.
//   ROWS, COLUMNS    How many sums a lane has, down and across.
//   top, left        VGPRs with the place of the lane's first sum in the tile.
//   place_sum i, j   Sets SUM_REG to where a sum is in acc, and SUM_ROW and
//                    SUM_COLUMN to how far from the first it is in C.
//   RUN              How many columns at a time are neighbours in memory.
//
// A loop takes a group of rows at a time into `results`, so the code for the
// options exists once, and a group waits for the old C only once.

.ifdef FAR_ROWS
  .include "far.inc"
.else
  .include "near.inc"
.endif
.include "activation.inc"
.include "halves.inc"

// Ends the kernel. `lane_offset` is added to each of the lane's addresses.
// `paced` stores go one at a time, so that a large tile's do not stand in the way
// of the loads of a workgroup that is still multiplying. A group has about
// `registers` of results.
.macro store_sums lane_offset=0, paced=0, registers=16
  .auto waits, hazards
  .set PACED, \paced
  .set TOGETHER, -max(-ROWS, -max((\registers) / COLUMNS / CELL_REGS, 1))
  .set VALUES, TOGETHER * COLUMNS
  .sreg option_args, 4
  .alias bias_is_per_row, option_args[0]
  .alias activation, option_args[1]
  .alias output, option_args[2]
  .sreg biases, 2
  .sreg last_bias
  .sreg extent, 2
  .alias rows_left, extent[0]
  .alias columns_left, extent[1]
  .sreg course, 4
  .alias group_row, course[0]
  .alias next_row, course[1]
  .alias is_ragged, course[2]
  .alias has_options, course[3]
  s_load_b128 option_args, kernarg, options
  s_load_b64 biases, kernarg, bias
  s_sub_u32 rows_left, size_m, first_row
  s_sub_u32 columns_left, size_n, first_column
  s_min_u32 rows_left, rows_left, TILE_M
  s_min_u32 columns_left, columns_left, TILE_N
  move_by c_start, c_row_bytes, first_row
  move_by c_start, c_column_bytes, first_column
  open_c \lane_offset

  // Runs move whole unless C's right edge cuts through one, or they are not words.
  .if RUN > 1
    s_or_b32 scratch[0], c_start[0], c_row_bytes[0]
    s_and_b32 scratch[0], scratch[0], 3
    s_and_b32 is_ragged, columns_left, RUN - 1
    s_or_b32 is_ragged, is_ragged, scratch[0]
  .endif
  s_or_b32 has_options, biases[0], biases[1]
  s_or_b32 has_options, has_options, activation
  s_or_b32 has_options, has_options, output
  open_biases

  .vreg results, VALUES * CELL_REGS
  s_mov_b32 group_row, 0
.Lgroup\@:
  take_group 0, ROWS/TOGETHER, .Ltaken\@
.Ltaken\@:
  .if SUM == INT32
    skip_if s_cmp_eq_u32, alpha[0], 1, each scale results[REG], alpha, results[REG]
  .endif
  address_rows
  skip_if s_cmp_eq_u64, beta, 0, add_old_c
  s_cmp_eq_u32 has_options, 0
  s_cbranch_scc1 .Lfinished\@
  skip_if s_cmp_eq_u64, biases, 0, add_biases
  skip_if s_cmp_eq_u32, activation, 0, activate
  .if SUM == FLOAT32
    s_cmp_eq_u32 output, 0
    s_cbranch_scc1 .Lfinished\@
    store_halves
    s_branch .Lstored\@
  .endif
.Lfinished\@:
  in_runs move_sums, store, results
.Lstored\@:
  .if ROWS > TOGETHER
    s_mov_b32 group_row, next_row
    s_cmp_lt_u32 group_row, rows_left
    s_cbranch_scc1 .Lgroup\@
  .endif
  s_endpgm
.endm

.macro skip_if compare, x, y, work:vararg
  \compare \x, \y
  s_cbranch_scc1 .Lskipped\@
  \work
.Lskipped\@:
.endm

// Calls `move` with the number of columns that go at a time.
.macro in_runs move, arguments:vararg
  .if RUN > 1
    s_cmp_eq_u32 is_ragged, 0
    s_cbranch_scc0 .Lragged\@
    \move RUN, \arguments
    s_branch .Lmoved\@
.Lragged\@:
  .endif
  \move 1, \arguments
.Lmoved\@:
.endm

.macro move_sums width, way, data
  move_pieces \way, \data, \width, CELL
.endm

// Repeats a statement for each of the group's values. I is its number, and its
// registers go from REG to LAST. Finishing one value before the next would make
// each instruction wait for the one before.
.macro each statement:vararg
  .set I, 0
  .rept VALUES
    .set REG, I * CELL_REGS
    .set LAST, REG + CELL_REGS - 1
    \statement
    .set I, I + 1
  .endr
.endm

// Finds the group that starts at group_row among `count` of them, by halves.
.macro take_group first, count, taken
  .if (\count) > 1
    place_sum (\first+(\count)/2)*TOGETHER, 0
    s_cmp_lt_u32 group_row, SUM_ROW
    s_cbranch_scc0 .Llater\@
    take_group \first, ((\count)/2), \taken
.Llater\@:
    take_group (\first+(\count)/2), (\count-(\count)/2), \taken
  .else
    .set FIRST, \first * TOGETHER
    each take_sum
    .if FIRST + TOGETHER < ROWS
      place_sum FIRST+TOGETHER, 0
      s_mov_b32 next_row, SUM_ROW
      s_branch \taken
    .elseif FIRST
      s_mov_b32 next_row, TILE_M
    .endif
  .endif
.endm

// An integer multiply is slow, so it is left until alpha is known not to be 1.
.macro take_sum
  place_sum FIRST, 0
  .set LIKE_FIRST, SUM_ROW
  place_sum I/COLUMNS, 0
  .set LIKE_FIRST, LIKE_FIRST + SUM_ROW
  place_sum FIRST+I/COLUMNS, I%COLUMNS
  .if SUM_ROW != LIKE_FIRST
    .error "the rows of each group must lie as those of the first do"
  .endif
  .if SUM == INT32
    v_mov_b32 results[REG], acc[SUM_REG]
  .else
    scale results[REG:LAST], alpha, acc[SUM_REG:SUM_REG+CELL_REGS-1]
  .endif
.endm

.macro add_old_c
  .vreg old, results.count
  .if SUM == FLOAT32
    s_cmp_eq_u32 output, 0
    s_cbranch_scc1 .Lwords\@
    load_halves old
    s_branch .Lloaded\@
.Lwords\@:
  .endif
  in_runs move_sums, load, old
.Lloaded\@:
  each add_scaled results[REG:LAST], beta, old[REG:LAST]
  .free old
.endm

// Moves to the tile's biases. Those of the columns serve every group, and are
// loaded now.
.macro open_biases
  .vreg column_bias, COLUMNS * CELL_REGS
  clear column_bias
  s_cmp_eq_u64 biases, 0
  s_cbranch_scc1 .Lopened\@
  s_cmp_eq_u32 bias_is_per_row, 0
  s_cselect_b32 scratch[0], first_column, first_row
  s_cselect_b32 last_bias, columns_left, rows_left
  s_mul_hi_u32 scratch[1], scratch[0], CELL
  s_mul_i32 scratch[0], scratch[0], CELL
  s_add_u32 biases[0], biases[0], scratch[0]
  s_addc_u32 biases[1], biases[1], scratch[1]
  s_sub_u32 last_bias, last_bias, 1
  s_cmp_eq_u32 bias_is_per_row, 0
  s_cbranch_scc0 .Lopened\@
  load_biases column_bias, left, 0, down=0
  wait vmem=0
.Lopened\@:
.endm

// Rows or columns outside C repeat its last one.
.macro load_biases dest, place, skipped, down
  .set I, 0
  .rept \dest\().count / CELL_REGS
    place_sum I*\down, I*!\down
    v_add3_u32 \dest[I*CELL_REGS], \place, \skipped, SUM_ROW + SUM_COLUMN
    v_min_u32 \dest[I*CELL_REGS], last_bias, \dest[I*CELL_REGS]
    v_lshlrev_b32 \dest[I*CELL_REGS], 1 + CELL_REGS, \dest[I*CELL_REGS]
    .set I, I + 1
  .endr
  .set REG, 0
  .rept \dest\().count / CELL_REGS
    .if CELL == 4
      global_load_b32 \dest[REG], \dest[REG], biases
    .else
      global_load_b64 \dest[REG:REG+1], \dest[REG], biases
    .endif
    .set REG, REG + CELL_REGS
  .endr
.endm

.macro add_biases
  s_cmp_eq_u32 bias_is_per_row, 0
  s_cbranch_scc0 .Lper_row\@
  each add_bias column_bias, 1
  s_branch .Ladded\@
.Lper_row\@:
  .vreg row_bias, TOGETHER * CELL_REGS
  load_biases row_bias, top, group_row, down=1
  each add_bias row_bias, COLUMNS
  .free row_bias
.Ladded\@:
.endm

// Each of the terms serves `repeats` values in a row.
.macro add_bias terms, repeats
  .set P, I / \repeats * CELL_REGS % \terms\().count
  accumulate results[REG:LAST], \terms[P:P+CELL_REGS-1]
.endm

// For a kernel whose sums are one small block, row by row.
.macro plain_sums rows, columns
  .set ROWS, \rows
  .set COLUMNS, \columns
  .set RUN, 1
  .macro place_sum i, j
    .set SUM_ROW, \i
    .set SUM_COLUMN, \j
    .set SUM_REG, ((\i) * COLUMNS + (\j)) * CELL_REGS
  .endm
.endm
