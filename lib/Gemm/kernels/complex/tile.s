// The kernel for complex numbers, for any size, transposition and alignment.
//
//   global --fetch--> registers --conjugate, stage--> LDS --multiply--> sums
//
// An element is 8 or 16 bytes, so loading them one by one costs little, and no
// operand is ever packed. LDS has two buffers, and in each a slab for each step
// along k, which holds that element of every row. A gap after each slab keeps the
// lanes of a store on different banks.

.include "dotasm.inc"
.include "complex/numbers.inc"
.include "arguments.inc"
.include "complex/multiply.inc"
.include "complex/store.inc"

// A thread's elements in a pass are at one step along k, and LINES rows apart.
.set DEPTH, PASS_BYTES / NUMBER
.set LINES, THREADS / DEPTH
set_log2 LOG_DEPTH, DEPTH

.macro size_operand x, rows
  .set \x\()_LOADS, max(\rows / LINES, 1)
  .set \x\()_SLAB, \x\()_LOADS * LINES * NUMBER + max(128 / DEPTH, NUMBER)
.endm

size_operand a, TILE_M
size_operand b, TILE_N
.set a_TILE, 0
.set b_TILE, alignto(DEPTH * a_SLAB, 128)
.set BUFFER_BYTES, alignto(b_TILE + DEPTH * b_SLAB, 128)

// Threads are dealt out along whichever direction is contiguous in memory. Rows
// past the end of the matrix or of the tile repeat its last one.
.macro open_operand x, rows, first, size
  .vreg \x\()_words, \x\()_LOADS * NUMBER_REGS
  .vreg \x\()_next, 2 * \x\()_LOADS
  .vreg \x\()_step
  .vreg \x\()_write
  .sreg \x\()_pass_bytes, 2
  .sreg \x\()_sign
  .sreg last_row
  .vreg row
  .vreg nearest
  .vreg origin, 2
  s_bitcmp1_b32 signs, CONJUGATES_\x
  s_cselect_b32 \x\()_sign, 1 << 31, 0
  s_lshl_b64 \x\()_pass_bytes, \x\()_depth_step, LOG_DEPTH
  s_add_u32 last_row, \first, \rows
  s_min_u32 last_row, last_row, \size
  s_sub_u32 last_row, last_row, 1
  s_cmp_eq_u64 \x\()_depth_step, NUMBER
  s_cselect_b32 scratch[0], LOG_DEPTH, 0
  s_cselect_b32 scratch[1], 0, 8 - LOG_DEPTH
  v_bfe_u32 row, thread, scratch[0], 8 - LOG_DEPTH
  v_bfe_u32 \x\()_step, thread, scratch[1], LOG_DEPTH
  v_mad_u32_u24 \x\()_write, row, NUMBER, buffers + \x\()_TILE
  v_mad_u32_u24 \x\()_write, \x\()_step, \x\()_SLAB, \x\()_write
  step_address origin, \x\()_start, \x\()_depth_step, \x\()_step
  .set I, 0
  .rept \x\()_LOADS
    v_add3_u32 nearest, \first, I * LINES, row
    v_min_u32 nearest, last_row, nearest
    step_address \x\()_next[2*I:2*I+1], origin, \x\()_row_step, nearest
    .set I, I + 1
  .endr
  .free last_row, row, nearest, origin
.endm

// Starts to load a pass. Elements from k on are zero.
.macro fetch x
  s_cmp_ge_i32 depth_left[0], DEPTH
  s_cbranch_scc1 .Lwhole\@
  clear \x\()_words
  v_cmpx_gt_u32 depth_left[0], \x\()_step
.Lwhole\@:
  .set I, 0
  .rept \x\()_LOADS
    move_number global, load, \x\()_words, I, \x\()_next[2*I:2*I+1]
    .set I, I + 1
  .endr
  s_mov_b32 exec_lo, -1
.endm

.macro stage x
  .set I, 0
  .rept \x\()_LOADS
    .set P, (I + 1) * NUMBER_REGS - 1
    v_xor_b32 \x\()_words[P], \x\()_sign, \x\()_words[P]
    add_wide \x\()_next[2*I:2*I+1], \x\()_pass_bytes, \x\()_next[2*I:2*I+1]
    .set I, I + 1
  .endr
  .set I, 0
  .rept \x\()_LOADS
    move_number ds, store, \x\()_words, I, \x\()_write, I*LINES*NUMBER
    .set I, I + 1
  .endr
.endm

.irp role, direct, blocked, deep, skinny
  .ifdef ROLE_\role
    begin_kernel \role
  .endif
.endr
  .auto waits, hazards, delays
  read_arguments
  .sreg signs
  s_mov_b32 signs, call_flags[0]
  find_tile TILE_M, TILE_N, band_bits=3
  .lds buffers, 2 * BUFFER_BYTES, align=128
  .sreg depth_left, 2
  .sreg to_other_buffer, 2
  declare_sums
  clear acc
  s_mov_b32 depth_left[0], size_k
  s_mov_b32 to_other_buffer[0], BUFFER_BYTES
  s_cmp_eq_u32 size_k, 0
  s_cbranch_scc1 .Lsummed

  open_operand a, TILE_M, first_row, size_m
  open_operand b, TILE_N, first_column, size_n
  fetch a
  fetch b
  .vreg a_read
  .vreg b_read
  locate_sums
  v_mad_u32_u24 a_read, top, NUMBER, buffers + a_TILE
  v_mad_u32_u24 b_read, left, NUMBER, buffers + b_TILE
  .free top, left

.Lpass:
  stage a
  stage b
  s_sub_i32 depth_left[0], depth_left[0], DEPTH
  s_cmp_gt_i32 depth_left[0], 0
  s_cbranch_scc0 .Lfetched
  fetch a
  fetch b
.Lfetched:
  barrier
  multiply_pass
  .irp at, a_write, b_write, a_read, b_read
    v_add_nc_u32 \at, to_other_buffer[0], \at
  .endr
  s_sub_i32 to_other_buffer[0], 0, to_other_buffer[0]
  s_cmp_gt_i32 depth_left[0], 0
  s_cbranch_scc1 .Lpass

  .free a_words, b_words, a_next, b_next, a_step, b_step, a_write, b_write, a_read, b_read
.Lsummed:
  .free a_numbers, b_numbers
  finish_sums
  locate_sums
  store_complex
.end_kernel
