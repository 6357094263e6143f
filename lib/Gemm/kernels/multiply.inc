// Multiplying one pass of a TILE_M x TILE_N tile out of LDS.
//
// The 256 threads form a 16 x 16 square. A thread owns runs of 16 bytes of C,
// one in every 256, both down and across; with a 128 x 128 tile of 32-bit sums
// that is 2 x 2 blocks of 4 x 4:
//
//          0   4        64  68       128
//        0 +---+--------+---+--------+       A wave is 4 threads high and 8 wide,
//          | # |        | # |        |       so that it reads 64 adjacent bytes of
//        4 +---+        +---+        |       A and 128 of B: no bank twice.
//          |                         |
//       64 +---+        +---+        |
//          | # |        | # |        |
//       68 +---+        +---+        |
//      128 +-------------------------+
//
// LDS holds each operand transposed, as [cell of the pass][row], so that one
// load brings a run of rows. Each part of a pass (see operand.inc) has a slab
// there, padded so that the parts that a wave stores at once miss each other's
// banks.

.set RUN, 16 / CELL
.set ROWS, TILE_M / 16
.set COLUMNS, TILE_N / 16
.set FRAGMENT_LOADS, (ROWS + COLUMNS) / RUN

// What epilogue.inc asks.
.set FAR_ROWS, 1
.macro place_sum i, j
  .set SUM_ROW, (\i) / RUN * 16 * RUN + (\i) % RUN
  .set SUM_COLUMN, (\j) / RUN * 16 * RUN + (\j) % RUN
  .set SUM_REG, ((\i) * COLUMNS + (\j)) * CELL_REGS
.endm

.macro locate_sums
  .free a_cells, b_cells, a_words, b_words
  .alias top, a_run
  .alias left, b_run
  v_lshrrev_b32 top, 1 + CELL_REGS, a_run
  v_lshrrev_b32 left, 1 + CELL_REGS, b_run
.endm

.macro prepare_tile
  .vreg acc, ROWS * COLUMNS * CELL_REGS, bank=0
  // Two sets of each, so that one is loaded while the other is multiplied. B's
  // are two banks away from the sums that they meet.
  .vreg a_cells, 2 * ROWS * CELL_REGS, bank=0
  .vreg b_cells, 2 * COLUMNS * CELL_REGS, bank=2
  clear acc

  // Bits 2:0 and 5 of the thread's number go across, 4:3 and 7:6 down.
  .vreg a_run
  .vreg b_run
  .vreg high_bits
  v_lshrrev_b32 high_bits, 2, thread
  v_bfi_b32 b_run, 7, thread, high_bits
  v_and_b32 b_run, 15, b_run
  v_lshlrev_b32 b_run, 4, b_run
  v_lshrrev_b32 a_run, 3, thread
  v_lshrrev_b32 high_bits, 4, thread
  v_bfi_b32 a_run, 3, a_run, high_bits
  v_lshlrev_b32 a_run, 4, a_run
  .free high_bits, thread
.endm

.macro prepare_staging x
  .set \x\()_SLAB, \x\()_ROWS * \x\()_PART_BYTES + 128 / \x\()_PARTS
  .lds \x\()_tile, \x\()_PARTS * \x\()_SLAB, align=128
  .vreg \x\()_staging
  v_mad_u32_u24 \x\()_staging, \x\()_row, CELL, \x\()_tile
  v_mad_u32_u24 \x\()_staging, \x\()_part, \x\()_SLAB, \x\()_staging
  .free \x\()_row
.endm

// Moves a_words and b_words into LDS, once every wave has done with the last pass.
.macro stage_tile
  barrier
  wait vmem=0
  stage_operand a
  stage_operand b
  wait lds=0
  barrier
.endm

// Stores two cells at a time. These instructions count offsets in 64 cells.
.macro stage_operand x
  .set PITCH, \x\()_ROWS / 64
  .set AT, 0
  .set REG, 0
  .rept \x\()_PART_BYTES / CELL / 2
    .alias two, \x\()_words[REG:REG+2*CELL_REGS-1]
    .if CELL == 4
      ds_store_2addr_stride64_b32 \x\()_staging, two[0], two[1] offset0:AT offset1:AT+PITCH
    .else
      ds_store_2addr_stride64_b64 \x\()_staging, two[0:1], two[2:3] offset0:AT offset1:AT+PITCH
    .endif
    .free two
    .set AT, AT + 2 * PITCH
    .set REG, REG + 2 * CELL_REGS
  .endr
.endm

// Leaves SCC alone.
.macro multiply_tile
  load_cells a, 0
  load_cells b, 0
  .set STEP, 0
  .rept PASS_CELLS
    .if STEP + 1 < PASS_CELLS
      load_cells a, STEP+1
      load_cells b, STEP+1
      wait lds=FRAGMENT_LOADS
    .else
      wait lds=0
    .endif
    multiply_step STEP%2
    .set STEP, STEP + 1
  .endr
.endm

// Starts to load one step's cells into the set that is not being multiplied.
.macro load_cells x, step
  .set PART_CELLS, \x\()_PART_BYTES / CELL
  .set AT, \x\()_tile + (\step) / PART_CELLS * \x\()_SLAB
  .set AT, AT + (\step) % PART_CELLS * \x\()_ROWS * CELL
  take_set incoming, \x\()_cells, (\step)%2
  .set REG, 0
  .rept incoming.count / 4
    ds_load_b128 incoming[REG:REG+3], \x\()_run offset:AT
    .set AT, AT + 256
    .set REG, REG + 4
  .endr
  .free incoming
.endm

// Adds the outer product of one set of cells, x times y, to the sums.
.macro multiply_step set
  take_set x, a_cells, \set
  take_set y, b_cells, \set
  .if DUAL
    outer_product_in_pairs
  .else
    .set PART, 0
    .rept PARTS
      .if WIDENS
        widen_set wide_x, x, A_SIGNED, bank=0
        widen_set wide_y, y, B_SIGNED, bank=2
        outer_product wide_x, wide_y
        .free wide_x, wide_y
      .else
        outer_product x, y
      .endif
      .set PART, PART + 1
    .endr
  .endif
  .free x, y
.endm

// Names set 0 or 1 of the cells.
.macro take_set name, cells, set
  .set REG, (\set) * \cells\().count / 2
  .alias \name, \cells[REG:REG+\cells\().count/2-1]
.endm

.macro widen_set name, cells, signed, bank
  .vreg \name, \cells\().count, bank=\bank
  .set I, 0
  .rept \cells\().count
    widen \name[I], \cells[I], \signed
    .set I, I + 1
  .endr
.endm

.macro outer_product x, y
  .set LAST, CELL_REGS - 1
  .set I, 0
  .rept ROWS
    .set J, 0
    .rept COLUMNS
      multiply_part acc[I*COLUMNS+J:I*COLUMNS+J+LAST], \x[I:I+LAST], \y[J:J+LAST]
      .set J, J + CELL_REGS
    .endr
    .set I, I + CELL_REGS
  .endr
.endm

// The halves of a dual instruction take diagonal neighbours. That makes each pair
// of operands one even and one odd register, as the encoding and GFX11's
// interlock need.
.macro outer_product_in_pairs
  .set I, 0
  .rept ROWS / 2
    .set J, 0
    .rept COLUMNS
      multiply_add_twice acc[I*COLUMNS+J], x[I], y[J], acc[(I+1)*COLUMNS+(J^1)], x[I+1], y[J^1]
      .set J, J + 1
    .endr
    .set I, I + 2
  .endr
.endm
