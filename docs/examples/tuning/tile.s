// GEMM with v_dot2_f32_f16 and a register tile whose shape is left open: tune.py
// sets ROWS and COLUMNS, the results of one work-item.
//
//   C[row][col] = sum over i of A[row][i] * B[col][i]
//
// A is m x k and B is n x k, both f16 with k contiguous. C is m x n, f32. The
// tiles divide m and n, k is a multiple of 8, and each matrix is under 4 GiB.
//
// Launch (n / (8 * COLUMNS), m / (8 * ROWS)) workgroups of (8, 8).

.include "dotasm.inc"

WORDS = 4                           // words of a row that one turn of the loop takes

.macro locate_row at, first, i
  v_add_nc_u32 \at[\i], \i, \first
  v_mul_lo_u32 \at[\i], \at[\i], row_bytes
.endm

.macro fetch_row part, at, base, i
  global_load_b128 \part[\i*WORDS:\i*WORDS+WORDS-1], \at[\i], \base
  v_add_nc_u32 \at[\i], 4 * WORDS, \at[\i]
.endm

.kernel tile, workgroup=(8, 8)
.auto all                           // each shape needs other waits
.arg a, ptr
.arg b, ptr
.arg c, ptr
.arg n, u32
.arg k, u32

.sreg args, 8
.alias a_base, args[0:1]
.alias b_base, args[2:3]
.alias c_base, args[4:5]
.alias columns, args[6]
.alias depth, args[7]
.sreg group, 2
.sreg row_bytes
.sreg bytes_left
.vreg row
.vreg col
  s_load_b256 args, kernarg, a
  workgroup_id group[0], x
  workgroup_id group[1], y
  workitem_id col, x
  workitem_id row, y
  v_mad_u32_u24 col, group[0], workgroup.x, col
  v_mad_u32_u24 row, group[1], workgroup.y, row
  v_mul_u32_u24 col, COLUMNS, col
  v_mul_u32_u24 row, ROWS, row
  s_lshl_b32 row_bytes, depth, 1
  s_mov_b32 bytes_left, row_bytes

.vreg a_at, ROWS
.vreg b_at, COLUMNS
.vreg acc, ROWS * COLUMNS
  .rept ROWS
    locate_row a_at, row, \+
  .endr
  .rept COLUMNS
    locate_row b_at, col, \+
  .endr
  .rept acc.count
    v_mov_b32 acc[\+], 0
  .endr

.vreg a_part, ROWS * WORDS
.vreg b_part, COLUMNS * WORDS
next_step:
  .rept COLUMNS
    fetch_row b_part, b_at, b_base, \+
  .endr
  .rept ROWS
    fetch_row a_part, a_at, a_base, \+
  .endr
  .rept ROWS * WORDS * COLUMNS
    .set i, \+ / (WORDS * COLUMNS)
    .set word, \+ / COLUMNS % WORDS
    .set j, \+ % COLUMNS
    v_dot2_f32_f16 acc[i*COLUMNS+j], a_part[i*WORDS+word], b_part[j*WORDS+word], acc[i*COLUMNS+j]
  .endr
  s_sub_u32 bytes_left, bytes_left, 4 * WORDS
  s_cmp_lg_u32 bytes_left, 0
  s_cbranch_scc1 next_step

.free a_at, b_at, a_part, b_part
.vreg c_at
  v_mul_lo_u32 c_at, row, columns
  v_add_lshl_u32 c_at, c_at, col, 2
  .rept acc.count
    global_store_b32 c_at, acc[\+], c_base offset:4*(\+ % COLUMNS)
    .if \+ % COLUMNS == COLUMNS - 1
      v_lshl_add_u32 c_at, columns, 2, c_at
    .endif
  .endr
  s_endpgm
.end_kernel
