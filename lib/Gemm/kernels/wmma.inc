// Multiplying a pass out of LDS with WMMA; stream.inc has the layout there.
//
// The eight waves are four down and two across, and each has DOWN x ACROSS tiles
// of 16 x 16. A wave's tiles take its columns in turn, not 16 at a time, so a
// lane ends with ACROSS neighbours of each row and stores them as one.

.set DOWN, TILE_M / 64
.set ACROSS, TILE_N / 32
.set MATRIX_DEPTH, 16
.set HALVES, 1                       // of the wave, that read different chunks
.if !.amdgcn.has(WmmaRepeatsFactors)
  .set HALVES, 2
  .if BITS == 4
    .set MATRIX_DEPTH, 32
  .endif
.endif
.set TURNS_LOADS, .amdgcn.has(TransposingLoads) && BITS > 4
wmma_sizes FACTOR_REGS, SUM_REGS, ROW_STEP, bits=BITS, depth=MATRIX_DEPTH

// A fragment is a lane's whole chunks for one or two WMMAs. A and B go through k
// in the same order, which is all that the sum needs.
.set FRAGMENT_REGS, max(FACTOR_REGS, 4)
.set STEP_CHUNKS, FRAGMENT_REGS / 4 * HALVES
// A step takes all of B's fragments and HEIGHT of A's. With two buffers, the
// next step's are loaded meanwhile into a second set of registers.
.set HEIGHT, DOWN
.if FRAGMENT_REGS * DOWN == 32
  .set HEIGHT, 1
.endif
.set SPARES_REGISTERS, HEIGHT < DOWN || (BUFFERS == 1 && DOWN == 4)
.set LEAD, BUFFERS - 1               // steps from a load to its use
.set TIERS, DOWN / HEIGHT
.set STEPS, CHUNKS / STEP_CHUNKS * TIERS
.set REFILL_STEP, STEPS / 2          // counted from the barrier

// What epilogue.inc asks.
.set ROWS, DOWN * SUM_REGS
.set COLUMNS, ACROSS
.set RUN, ACROSS
.macro place_sum i, j
  .set SUM_ROW, (\i) / SUM_REGS * 16 + (\i) % SUM_REGS * ROW_STEP
  .set SUM_COLUMN, \j
  .set SUM_REG, ((\i) / SUM_REGS * ACROSS + (\j)) * SUM_REGS + (\i) % SUM_REGS
.endm

.macro finish_sums                   // They are whole already.
.endm

.macro locate_sums
  .vreg top
  .vreg left
  wmma_sum_place top, left
  place_in_tile top, left
.endm

// From a lane's row and column in a 16 x 16 tile to its first in the workgroup's.
.macro place_in_tile row, column
  .vreg wave
  v_lshrrev_b32 wave, 6, thread
  v_mad_u32_u24 \row, wave, 16 * DOWN, \row
  v_bfe_u32 wave, thread, 5, 1
  v_lshl_add_u32 \column, wave, 4, \column
  v_mul_u32_u24 \column, ACROSS, \column
  .free wave
.endm

.macro declare_sums
  .vreg acc, DOWN * ACROSS * SUM_REGS
.endm

.macro declare_fragments
  .vreg a_fragments, BUFFERS * HEIGHT * FRAGMENT_REGS
  .vreg b_fragments, BUFFERS * ACROSS * FRAGMENT_REGS
.endm

.macro free_fragments
  .free a_fragments, b_fragments
.endm

.macro prepare_sums
  .vreg row
  .vreg column
  .vreg chunk
  v_and_b32 row, 15, thread
  v_and_b32 column, 15, thread
  v_bfe_u32 chunk, thread, 4, HALVES - 1
  place_in_tile row, column
  chunk_address a_read, a, row, chunk
  chunk_address b_read, b, column, chunk
  .free row, column, chunk
  clear acc
.endm

.macro load_step step
  .set DEPTH, (\step) / TIERS
  .if (\step) % TIERS == 0
    load_fragments b, ACROSS, 0, 1, DEPTH%BUFFERS
  .endif
  load_fragments a, HEIGHT, (\step)%TIERS*HEIGHT, 16, (\step)%BUFFERS
.endm

.macro load_fragments x, count, first, rows_apart, set
  .set REG, 0
  .rept \count * FRAGMENT_REGS / 4
    chunk_offset \x, (\first+REG/FRAGMENT_REGS)*\rows_apart, DEPTH*STEP_CHUNKS+REG%FRAGMENT_REGS/4
    .set P, (\set) * \count * FRAGMENT_REGS + REG
    ds_load_b128 \x\()_fragments[P:P+3], \x\()_read offset:AT
    .set REG, REG + 4
  .endr
.endm

.macro multiply_step step
  .set PART, 0
  .rept FRAGMENT_REGS / FACTOR_REGS
    .set TILE, 0
    .rept HEIGHT * ACROSS
      .set P, ((\step) % BUFFERS * HEIGHT + TILE / ACROSS) * FRAGMENT_REGS + PART
      .set Q, ((\step) / TIERS % BUFFERS * ACROSS + TILE % ACROSS) * FRAGMENT_REGS + PART
      .set REG, ((\step) % TIERS * HEIGHT * ACROSS + TILE) * SUM_REGS
      multiply_matrices acc[REG:REG+SUM_REGS-1], a_fragments[P:P+FACTOR_REGS-1], b_fragments[Q:Q+FACTOR_REGS-1]
      .set TILE, TILE + 1
    .endr
    .set PART, PART + FACTOR_REGS
  .endr
.endm
