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

.macro prepare_tile
  .vreg acc, ROWS * COLUMNS * CELL_REGS, bank=0
  // Two sets of each, so that one is loaded while the other is multiplied. B's
  // are two banks away from the sums that they meet.
  .vreg a_cells, 2 * ROWS * CELL_REGS, bank=0
  .vreg b_cells, 2 * COLUMNS * CELL_REGS, bank=2
  .set REG, 0
  .rept acc.count
    v_mov_b32 acc[REG], 0
    .set REG, REG + 1
  .endr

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

.macro stage_operand x
  .set PITCH, \x\()_ROWS / 64        // these stores count offsets in 64 cells
  .set AT, 0
  .rept \x\()_PART_BYTES / CELL / 2
    .if CELL == 4
      ds_store_2addr_stride64_b32 \x\()_staging, \x\()_words[AT], \x\()_words[AT+1] offset0:AT*PITCH offset1:(AT+1)*PITCH
    .else
      ds_store_2addr_stride64_b64 \x\()_staging, \x\()_words[2*AT:2*AT+1], \x\()_words[2*AT+2:2*AT+3] offset0:AT*PITCH offset1:(AT+1)*PITCH
    .endif
    .set AT, AT + 2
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

.macro load_cells x, step
  .set PART_CELLS, \x\()_PART_BYTES / CELL
  .set AT, \x\()_tile + (\step) / PART_CELLS * \x\()_SLAB + (\step) % PART_CELLS * \x\()_ROWS * CELL
  .set REG, (\step) % 2 * \x\()_cells.count / 2
  .rept \x\()_cells.count / 8
    ds_load_b128 \x\()_cells[REG:REG+3], \x\()_run offset:AT
    .set AT, AT + 256
    .set REG, REG + 4
  .endr
.endm

// Adds the outer product of one set of cells to the sums.
.macro multiply_step set
  .set A0, (\set) * ROWS
  .set B0, (\set) * COLUMNS
  .set I, 0
  .if DUAL
    // The halves take diagonal neighbours. That makes each pair of operands one
    // even and one odd register, as the encoding and GFX11's interlock need.
    .rept ROWS / 2
      .set J, 0
      .rept COLUMNS
        multiply_add_twice acc[I*COLUMNS+J], a_cells[A0+I], b_cells[B0+J], acc[(I+1)*COLUMNS+(J^1)], a_cells[A0+I+1], b_cells[B0+(J^1)]
        .set J, J + 1
      .endr
      .set I, I + 2
    .endr
  .else
    .rept ROWS
      .set J, 0
      .rept COLUMNS
        .if CELL == 4
          multiply_add acc[I*COLUMNS+J], a_cells[A0+I], b_cells[B0+J]
        .else
          multiply_add acc[2*(I*COLUMNS+J):2*(I*COLUMNS+J)+1], a_cells[2*(A0+I):2*(A0+I)+1], b_cells[2*(B0+J):2*(B0+J)+1]
        .endif
        .set J, J + 1
      .endr
      .set I, I + 1
    .endr
  .endif
.endm
