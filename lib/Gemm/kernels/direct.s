// The direct kernel: any size, transposition and alignment in one launch.
// It gathers each pass straight from A and B, element by element if it must.

.include "dotasm.inc"
.include "types.inc"
.include "arguments.inc"
.include "operand.inc"
.include "multiply.inc"
.include "epilogue.inc"

.macro multiply_passes
.Lpass\@:
  gather a, depth
  gather b, depth
  before_branch
  stage_tile
  multiply_tile
  s_add_u32 depth, depth, PASS_ELEMENTS
  after_sgpr_write
  s_cmp_lt_u32 depth, size_k
  before_branch
  s_cbranch_scc1 .Lpass\@
.endm

begin_kernel direct
  read_arguments
  find_tile TILE_M, TILE_N
  plan_operand a, TILE_M, size_m
  plan_operand b, TILE_N, size_n
  .sreg depth, 1, align=2
  s_mov_b32 depth, 0

  locate_operand a, first_row
  locate_operand b, first_column
  prepare_staging a
  prepare_staging b
  prepare_tile

  s_cmp_eq_u32 size_k, 0
  s_cbranch_scc1 .Lsummed
  in_either_order multiply_passes
.Lsummed:
  locate_sums
  store_sums registers=8
.end_kernel
