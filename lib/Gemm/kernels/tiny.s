// The tiny kernel, for batches of small products in any transposition and
// alignment. A workgroup takes the same tile of PRODUCTS of them, and a thread
// 2 x 2 sums. Elements go straight from the caches to registers, each as a cell
// whose other elements are zero.

.include "dotasm.inc"
.include "types.inc"
.include "arguments.inc"
.include "epilogue.inc"

plain_sums 2, 2
set_log2 LOG_ACROSS, TILE_N/2
set_log2 LOG_DOWN, TILE_M/2
.if PRODUCTS << (LOG_ACROSS + LOG_DOWN) != THREADS
  .error "the tiles of the products must have four sums for each thread"
.endif
.set UNROLLED, 8

// Rows past the end of the matrix repeat its last one.
.macro locate_rows x, first, place, size
  .vreg \x\()_at, 2
  .vreg origin
  .sreg skipped
  s_lshr_b32 skipped, \first, STEPS_PER_BYTE - 1
  move_by \x\()_start, \x\()_row_step, skipped
  s_not_b32 skipped, \first
  s_add_u32 skipped, skipped, \size
  s_lshl_b32 scratch[0], \x\()_batch_bytes[0], STEPS_PER_BYTE - 1
  v_mul_lo_u32 origin, scratch[0], product
  .irp i, 0, 1
    v_add_nc_u32 \x\()_at[\i], \i, \place
    v_min_u32 \x\()_at[\i], skipped, \x\()_at[\i]
    v_mul_lo_u32 \x\()_at[\i], \x\()_row_step[0], \x\()_at[\i]
    v_add_nc_u32 \x\()_at[\i], origin, \x\()_at[\i]
  .endr
  .free origin, skipped
.endm

.macro load_element x, i, slot
  .set REG, (4 * STEP + \slot) * CELL_REGS
  .if BITS == 4
    v_lshlrev_b32 shifts[REG], 2, \x\()_at[\i]
    v_lshrrev_b32 cells[REG], 1, \x\()_at[\i]
    global_load_u8 cells[REG], cells[REG], \x\()_start
  .elseif BITS == 8
    global_load_u8 cells[REG], \x\()_at[\i], \x\()_start
  .elseif BITS == 16
    global_load_u16 cells[REG], \x\()_at[\i], \x\()_start
  .elseif BITS == 32
    global_load_b32 cells[REG], \x\()_at[\i], \x\()_start
  .else
    global_load_b64 cells[REG:REG+1], \x\()_at[\i], \x\()_start
  .endif
.endm

// Nibbles are counted in the lanes' offsets, and whole bytes in the base.
.macro next_element x
  .if BITS == 4
    v_add_nc_u32 \x\()_at[0], \x\()_depth_step[0], \x\()_at[0]
    v_add_nc_u32 \x\()_at[1], \x\()_depth_step[0], \x\()_at[1]
  .else
    s_add_u32 \x\()_start[0], \x\()_start[0], \x\()_depth_step[0]
    s_addc_u32 \x\()_start[1], \x\()_start[1], \x\()_depth_step[1]
  .endif
.endm

// Goes along k, that many elements at a time, for as long as there are so many.
.macro multiply_by count
.Lnext\@:
  s_cmp_lt_u32 size_k, \count
  s_cbranch_scc1 .Ldone\@
  .vreg cells, 4 * \count * CELL_REGS
  .if BITS == 4
    .vreg shifts, cells.count
  .endif
  .set STEP, 0
  .rept \count
    load_element a, 0, 0
    load_element a, 1, 1
    load_element b, 0, 2
    load_element b, 1, 3
    next_element a
    next_element b
    .set STEP, STEP + 1
  .endr
  .if BITS == 4
    .set REG, 0
    .rept cells.count
      v_and_b32 shifts[REG], 4, shifts[REG]
      v_bfe_u32 cells[REG], cells[REG], shifts[REG], 4
      .set REG, REG + 1
    .endr
    .free shifts
  .endif
  .set LAST, CELL_REGS - 1
  .set I, 0
  .rept 4 * \count
    .set REG, I % 4 * CELL_REGS
    .set P, (I / 4 * 4 + I % 4 / 2) * CELL_REGS
    .set Q, (I / 4 * 4 + 2 + I % 2) * CELL_REGS
    multiply_add acc[REG:REG+LAST], cells[P:P+LAST], cells[Q:Q+LAST], parts=1
    .set I, I + 1
  .endr
  .free cells
  s_sub_u32 size_k, size_k, \count
  s_branch .Lnext\@
.Ldone\@:
.endm

.macro multiply_all
  multiply_by UNROLLED
  multiply_by 2
  multiply_by 1
.endm

begin_kernel tiny
  .auto waits, hazards
  read_arguments
  find_tile TILE_M, TILE_N, products=PRODUCTS
  .vreg product
  .vreg top
  .vreg left
  .vreg acc, 4 * CELL_REGS
  v_lshrrev_b32 product, LOG_ACROSS + LOG_DOWN, thread
  s_sub_u32 scratch[0], batch_count, batch
  v_cmpx_gt_u32 scratch[0], product
  s_cbranch_execnz .Lin_use
  s_endpgm
.Lin_use:
  v_bfe_u32 top, thread, LOG_ACROSS, LOG_DOWN
  v_bfe_u32 left, thread, 0, LOG_ACROSS
  v_lshlrev_b32 top, 1, top
  v_lshlrev_b32 left, 1, left
  locate_rows a, first_row, top, size_m
  locate_rows b, first_column, left, size_n
  clear acc
  in_either_order multiply_all
  v_mul_lo_u32 product, c_batch_bytes[0], product
  store_sums product
.end_kernel
