// Copies the m x k operand A to C in the form that the tiled kernel reads: rows
// contiguous along k, filled up with zeros to a whole number of passes.
// A workgroup copies one pass, TILE_N bytes, of TILE_M rows.

.include "dotasm.inc"
.include "types.inc"
.include "arguments.inc"
.include "operand.inc"

.if TILE_N != PASS_BYTES
  .error "a tile of the pack kernel is one pass wide"
.endif

begin_kernel pack
  read_arguments
  find_tile TILE_M, PASS_ELEMENTS
  plan_operand a, TILE_M, size_m
  locate_operand a, first_row
  gather a, first_column

  .vreg column_address, 2
  .vreg target, 2
  .vreg place
  v_mad_u32_u24 place, a_part, SPAN, first_column
  .if STEPS_PER_BYTE == 2
    v_lshrrev_b32 place, 1, place
  .endif
  v_mad_u64_u32 column_address, null, place, ELEMENT_STEP, c_start
  v_add_nc_u32 place, first_row, a_row
  step_address target, column_address, c_row_bytes, place

  v_cmp_gt_u32 vcc_lo, size_m, place
  before_sgpr_write
  s_mov_b32 exec_lo, vcc_lo
  wait vmem=0
  global_store_b128 target, a_words, off
  s_endpgm
.end_kernel
