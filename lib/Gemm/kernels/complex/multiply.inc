// Multiplying a pass of complex numbers out of LDS; tile.s has the layout there.
//
// A thread has ROWS x COLUMNS sums, and takes one step along k at a time while the
// next is loaded. A dual FMA cannot negate, and the VGPR banks keep up only if each
// factor serves two instructions in a row. So a step has two halves, in each of
// which one part of an even row a and the other of an odd row a' meet both parts of
// every column b:
//
//   re += Re a * Re b      -re' += Im a' * Im b
//   im += Re a * Im b       im' += Im a' * Re b
//
//   re += Im a * -Im b     -re' += -Re a' *  Re b
//   im += Im a *  Re b      im' += -Re a' * -Im b
//
// The four factors lie in four different banks, and so do the four sums.

.set THREADS_DOWN, -max(-TILE_M, -16)
.set THREADS_ACROSS, THREADS / THREADS_DOWN
set_log2 LOG_ACROSS, THREADS_ACROSS
.set ROWS, TILE_M / THREADS_DOWN
.set COLUMNS, TILE_N / THREADS_ACROSS
.set PAIRS, (ROWS + 1) / 2
.set IN_PAIRS, DUAL && ROWS > 1

// A sum of an odd row follows that of the row before, its imaginary part first.
.macro place_sum i, j
  .set REAL, (((\i) / 2 * COLUMNS + (\j)) * 4 + (\i) % 2 * 3) * CELL_REGS
  .set IMAGINARY, REAL ^ CELL_REGS
.endm

// Sets AT to where a row or column of a step is. Two steps' numbers alternate.
.macro place_number index, step
  .set AT, (2 * (\index) + (\step) % 2) * NUMBER_REGS
.endm

.macro locate_sums
  .vreg top
  .vreg left
  v_lshrrev_b32 top, LOG_ACROSS, thread
  v_and_b32 left, THREADS_ACROSS - 1, thread
.endm

.macro declare_sums
  .vreg acc, ROWS * COLUMNS * NUMBER_REGS, bank=0
  .vreg b_numbers, 2 * COLUMNS * NUMBER_REGS, bank=0
  .vreg a_numbers, 2 * ROWS * NUMBER_REGS, bank=2
.endm

.macro load_numbers x, count, apart, step
  .set I, 0
  .rept \count
    move_number ds, load, \x\()_numbers, 2*I+(\step)%2, \x\()_read, (\step)*\x\()_SLAB+I*\apart*NUMBER
    .set I, I + 1
  .endr
.endm

.macro multiply_pass
  load_numbers b, COLUMNS, THREADS_ACROSS, 0
  load_numbers a, ROWS, THREADS_DOWN, 0
  .set STEP, 0
  .rept DEPTH
    .if STEP + 1 < DEPTH
      load_numbers b, COLUMNS, THREADS_ACROSS, STEP+1
    .endif
    multiply_half 0
    .if STEP + 1 < DEPTH
      load_numbers a, ROWS, THREADS_DOWN, STEP+1
    .endif
    .if IN_PAIRS
      negate_factors
    .endif
    multiply_half 1
    .set STEP, STEP + 1
  .endr
.endm

.macro negate_factors
  .set J, 0
  .rept COLUMNS
    place_number J, STEP
    .set U, AT + 1
    .if J < PAIRS
      place_number 2*J+1, STEP
      v_dual_mul_f32 b_numbers[U], -1.0, b_numbers[U] :: v_dual_mul_f32 a_numbers[AT], -1.0, a_numbers[AT]
    .else
      v_mul_f32 b_numbers[U], -1.0, b_numbers[U]
    .endif
    .set J, J + 1
  .endr
.endm

.macro multiply_half half
  .set I, 0
  .rept PAIRS
    place_number I, STEP
    .set P, AT + \half * CELL_REGS
    place_number I+1, STEP
    .set Q, AT + (1 - \half) * CELL_REGS
    .set J, 0
    .rept COLUMNS
      place_sum I, J
      .if \half == 0 || IN_PAIRS
        multiply_two REAL, \half
        multiply_two IMAGINARY, 1-\half
      .else
        multiply_two REAL, 1, sign=-
        multiply_two IMAGINARY, 0
      .endif
      .set J, J + 1
    .endr
    .set I, I + 2
  .endr
.endm

// The even row meets one part of column J, and the odd row the other.
.macro multiply_two sum, part, sign
  place_number J, STEP
  .set U, AT + (\part) * CELL_REGS
  .set V, U ^ CELL_REGS
  .set T, \sum ^ (3 * CELL_REGS)
  .if IN_PAIRS
    multiply_add_twice acc[\sum], a_numbers[P], b_numbers[U], acc[T], a_numbers[Q], b_numbers[V]
  .else
    multiply_add acc[\sum:\sum+LAST], \sign\()a_numbers[P:P+LAST], b_numbers[U:U+LAST]
    .if ROWS > 1
      multiply_add acc[T:T+LAST], \sign\()a_numbers[Q:Q+LAST], b_numbers[V:V+LAST]
    .endif
  .endif
.endm

// Gives the odd rows' real parts their sign. A zero stays positive.
.macro finish_sums
  .set I, 0
  .rept ROWS / 2 * COLUMNS
    place_sum I/COLUMNS*2+1, I%COLUMNS
    .if BITS == 64
      v_add_f64 acc[REAL:REAL+1], 0, -acc[REAL:REAL+1]
    .else
      v_sub_f32 acc[REAL], 0, acc[REAL]
    .endif
    .set I, I + 1
  .endr
.endm
