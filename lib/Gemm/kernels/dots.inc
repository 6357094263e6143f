// Multiplying a pass out of LDS with dot products or FMAs; stream.inc has the
// layout there.
//
// A thread has ROWS x COLUMNS sums. It holds a chunk of each of its columns, and
// takes its rows past them, a few in each step. With two buffers the next
// rows, and at a chunk's end the next columns, are loaded meanwhile.
//
// Each instruction reads a sum and at most one new factor. Even and odd rows, and
// even and odd columns, start in four different banks, and so do the four sums
// where two rows meet two columns. That is also what dual issue demands.

// Dual issue needs 128 sums a thread, or LDS cannot keep up. To have as many in a
// smaller tile, the waves form two teams that each take half of every pass.
.set TEAMS, 1
.if DUAL && TILE_M * TILE_N == 128 * 128 && BUFFERS == 2
  .set TEAMS, 2
.endif
.set TEAM_THREADS, THREADS / TEAMS
set_log2 LOG_TEAM, TEAM_THREADS

.if TILE_M * TILE_N >= 128 * 128
  .set COLUMNS, 8
.elseif TILE_M * TILE_N >= 2048
  .set COLUMNS, 4
.else
  .set COLUMNS, 2
.endif
.set THREADS_ACROSS, TILE_N / COLUMNS
.set THREADS_DOWN, TEAM_THREADS / THREADS_ACROSS
.set ROWS, TILE_M / THREADS_DOWN
set_log2 LOG_ACROSS, THREADS_ACROSS
.set PAIRS, 1                        // of rows in a step
.set LEAD, BUFFERS - 1               // steps from a load to its use
.if WIDENS
  // Each column is widened once for all the rows.
  .set PAIRS, ROWS / 2
.elseif TILE_M * TILE_N == 128 * 128 && BUFFERS == 2
  // It has the registers to spread the columns' loads over three steps.
  .set LEAD, 3
.endif
.set TIERS, ROWS / 2 / PAIRS         // steps in a chunk
.set STEPS, CHUNKS / TEAMS * TIERS
.set REFILL_STEP, STEPS / 2          // counted from the barrier
.if LEAD == 3
  .set REFILL_STEP, STEPS * 3 / 8
.endif
.set SPARES_REGISTERS, TILE_M * TILE_N > 128 * 128 || BUFFERS == 1
.set TURNS_LOADS, 0

// What epilogue.inc asks. A skinny kernel may be writing C's transpose.
.ifdef ROLE_skinny
  .set RUN, 1
.else
  .set RUN, -max(-COLUMNS, -16 / CELL)
.endif
.macro place_sum i, j
  .set SUM_ROW, (\i) * THREADS_DOWN
  .set SUM_COLUMN, (\j) / RUN * RUN * THREADS_ACROSS + (\j) % RUN
  .set SUM_REG, (0x2031 >> ((\i) % 2 * 8 + (\j) % 2 * 4)) & 3
  .set SUM_REG, ((\i) / 2 * 2 * COLUMNS + (\j) / 2 * 4 + SUM_REG) * CELL_REGS
.endm

.macro locate_sums
  .vreg top
  .vreg left
  v_bfe_u32 top, thread, LOG_ACROSS, LOG_TEAM - LOG_ACROSS
  v_and_b32 left, THREADS_ACROSS - 1, thread
  v_mul_u32_u24 left, RUN, left
.endm

.macro declare_sums
  .vreg acc, ROWS * COLUMNS * CELL_REGS, bank=0
.endm

.macro declare_fragments
  .vreg even_columns, 2 * BUFFERS * COLUMNS, bank=0
  .vreg odd_columns, 2 * BUFFERS * COLUMNS, bank=1
  .vreg even_rows, 4 * (LEAD + 1) * PAIRS, bank=2
  .vreg odd_rows, 4 * (LEAD + 1) * PAIRS, bank=3
.endm

.macro free_fragments
  .free even_columns, odd_columns, even_rows, odd_rows
.endm

.macro prepare_sums
  locate_sums
  .vreg chunk
  v_lshrrev_b32 chunk, LOG_TEAM, thread
  v_mul_u32_u24 chunk, CHUNKS / TEAMS, chunk
  chunk_address a_read, a, top, chunk
  chunk_address b_read, b, left, chunk
  .free top, left, chunk
  clear acc
.endm

.macro load_step step
  .set CHUNK, (\step) / TIERS
  .set I, (\step) % TIERS * 2 * PAIRS
  .set P, (\step) % (LEAD + 1) * 4 * PAIRS
  .rept PAIRS
    load_row even_rows[P:P+3]
    load_row odd_rows[P:P+3]
    .set P, P + 4
  .endr
  .set J, 0
  .rept COLUMNS
    .set Q, CHUNK % BUFFERS * 2 * COLUMNS + J / 2 * 4
    .if (\step) % TIERS == J * max(LEAD, 1) / COLUMNS
      .if J % 2
        load_column odd_columns[Q:Q+3]
      .else
        load_column even_columns[Q:Q+3]
      .endif
    .endif
    .set J, J + 1
  .endr
.endm

.macro load_row dest
  chunk_offset a, I*THREADS_DOWN, CHUNK
  ds_load_b128 \dest, a_read offset:AT
  .set I, I + 1
.endm

.macro load_column dest
  place_sum 0, J
  chunk_offset b, SUM_COLUMN, CHUNK
  ds_load_b128 \dest, b_read offset:AT
.endm

// The step's rows with every column, one cell of the chunk after another.
.macro multiply_step step
  .set WORD, 0
  .rept 16 / CELL
    .set PART, 0
    .rept PARTS
      .set FIRST_P, (\step) % (LEAD + 1) * PAIRS * 4 + WORD
      .set FIRST_Q, (\step) / TIERS % BUFFERS * 2 * COLUMNS + WORD
      .set REG, (\step) % TIERS * PAIRS * 2 * COLUMNS * CELL_REGS
      .if WIDENS
        multiply_widened
      .else
        multiply_rows even_rows, odd_rows, even_columns, odd_columns
      .endif
      .set PART, PART + 1
    .endr
    .set WORD, WORD + CELL_REGS
  .endr
.endm

// The wide parts keep the four banks apart as the cells do.
.macro multiply_widened
  .vreg wide, 4 * max(PAIRS, COLUMNS / 2), bank=0
  .set I, 0
  .rept wide.count / 4
    .if I < COLUMNS * 2
      widen wide[I], even_columns[FIRST_Q+I], B_SIGNED
      widen wide[I+1], odd_columns[FIRST_Q+I], B_SIGNED
    .endif
    .if I < PAIRS * 4
      widen wide[I+2], even_rows[FIRST_P+I], A_SIGNED
      widen wide[I+3], odd_rows[FIRST_P+I], A_SIGNED
    .endif
    .set I, I + 4
  .endr
  .set FIRST_P, 0
  .set FIRST_Q, 0
  .set LAST, wide.count - 1
  multiply_rows wide[2:LAST], wide[3:LAST], wide, wide[1:LAST]
  .free wide
.endm

.macro multiply_rows even_x, odd_x, even_y, odd_y
  .set P, FIRST_P
  .rept PAIRS
    .set Q, FIRST_Q
    .rept COLUMNS / 2
      multiply_two 1, \even_x, \even_y, 2, \odd_x, \odd_y
      multiply_two 3, \even_x, \odd_y, 0, \odd_x, \even_y
      .set Q, Q + 4
      .set REG, REG + 4 * CELL_REGS
    .endr
    .set P, P + 4
  .endr
.endm

// The even row with one column, and the odd row with the other.
.macro multiply_two sum0, x0, y0, sum1, x1, y1
  .if DUAL
    multiply_add_twice acc[REG+\sum0], \x0[P], \y0[Q], acc[REG+\sum1], \x1[P], \y1[Q]
  .elseif CELL_REGS == 1
    multiply_part acc[REG+\sum0], \x0[P], \y0[Q]
    multiply_part acc[REG+\sum1], \x1[P], \y1[Q]
  .else
    multiply_part acc[REG+2*\sum0:REG+2*\sum0+1], \x0[P:P+1], \y0[Q:Q+1]
    multiply_part acc[REG+2*\sum1:REG+2*\sum1+1], \x1[P:P+1], \y1[Q:Q+1]
  .endif
.endm

// The second team hands its sums to the first through LDS, and ends.
.macro finish_sums
  .if TEAMS == 2
    .vreg slot
    .vreg theirs, acc.count / 2
    v_and_b32 slot, TEAM_THREADS - 1, thread
    v_lshl_add_u32 slot, slot, 4, buffers
    v_cmp_le_u32 vcc_lo, TEAM_THREADS, thread
    s_cbranch_vccz .Lfirst_team
    .irp half, 0, 1
      barrier
      .set REG, 0
      .rept theirs.count / 4
        .set P, \half * theirs.count + REG
        ds_store_b128 slot, acc[P:P+3] offset:4*REG*TEAM_THREADS
        .set REG, REG + 4
      .endr
      barrier
    .endr
    s_endpgm
.Lfirst_team:
    .irp half, 0, 1
      barrier
      barrier
      .set REG, 0
      .rept theirs.count / 4
        ds_load_b128 theirs[REG:REG+3], slot offset:4*REG*TEAM_THREADS
        .set REG, REG + 4
      .endr
      .set REG, 0
      .rept theirs.count
        accumulate acc[\half*theirs.count+REG], theirs[REG]
        .set REG, REG + 1
      .endr
    .endr
    .free slot, theirs
  .endif
.endm
