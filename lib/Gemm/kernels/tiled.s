// The tiled kernel, which multiplies on the packed path. The rows of A and B
// must be contiguous along k and 16-byte aligned, and k a whole number of
// passes, at least one. m and n are free.
//
//   global --fetch_tile--> registers --stage_tile--> LDS --multiply_tile--> sums
//
// The next pass is on its way into registers while this one is multiplied.

.include "dotasm.inc"
.include "types.inc"
.include "arguments.inc"
.include "operand.inc"
.include "multiply.inc"
.include "epilogue.inc"

.macro prepare_fetch x
  .vreg \x\()_next, 2
  steps_to_bytes \x\()_origin
  v_mad_u64_u32 \x\()_next, null, \x\()_part, \x\()_PART_BYTES, \x\()_origin
  .free \x\()_origin, \x\()_part
.endm

.macro fetch_tile
  fetch_operand a
  fetch_operand b
.endm

.macro fetch_operand x
  .set REG, 0
  .rept \x\()_PART_BYTES / 16
    global_load_b128 \x\()_words[REG:REG+3], \x\()_next, off offset:4*REG
    .set REG, REG + 4
  .endr
.endm

.macro advance
  v_add_co_u32 a_next[0], carries[0], a_next[0], PASS_BYTES
  v_add_co_u32 b_next[0], carries[1], b_next[0], PASS_BYTES
  after_mask_write
  v_add_co_ci_u32_e64 a_next[1], null, a_next[1], 0, carries[0]
  v_add_co_ci_u32_e64 b_next[1], null, b_next[1], 0, carries[1]
.endm

.macro multiply_passes
.Lpass\@:
  stage_tile
  s_sub_u32 depth_left[0], depth_left[0], PASS_ELEMENTS     // borrows in the last pass
  before_branch
  s_cbranch_scc1 .Lfetched\@
  advance
  fetch_tile
.Lfetched\@:
  multiply_tile
  before_branch
  s_cbranch_scc0 .Lpass\@
.endm

begin_kernel tiled
  read_arguments
  find_tile TILE_M, TILE_N
  plan_operand a, TILE_M, size_m
  plan_operand b, TILE_N, size_n
  .sreg carries, 2
  // A pair of its own: GFX12 would need a wait if a vector instruction read the other half.
  .sreg depth_left, 2
  s_sub_u32 depth_left[0], size_k, 1

  locate_operand a, first_row
  prepare_staging a
  prepare_fetch a
  locate_operand b, first_column
  prepare_staging b
  prepare_fetch b
  fetch_tile
  prepare_tile

  in_either_order multiply_passes
  locate_sums
  store_sums registers=8
.end_kernel
