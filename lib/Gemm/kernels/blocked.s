// The blocked kernel, for operands in any transposition whose lines are whole,
// aligned words. m, n and k are free, but k is at least 1.
//
//   global --fetch--> registers --stage--> LDS --multiply--> sums
//
// Most roles hide their own waits with two buffers in LDS. A paired workgroup
// has one, and so few registers that a second workgroup fits on its CU. Each
// then multiplies while the other stages, and above all while it stores C.

.ifdef ROLE_paired
  .set BUFFERS, 1
.else
  .set BUFFERS, 2
.endif
.ifndef ONE_CU
  .set ONE_CU, 0
.endif

.include "dotasm.inc"
.include "types.inc"
.include "arguments.inc"
.include "stream.inc"
.include "turned.inc"
.set USES_WMMA, HAS_WMMA && BUFFERS == 1
.ifdef ROLE_wmma
  .set USES_WMMA, 1
.endif
.if USES_WMMA
  .include "wmma.inc"
.else
  .include "dots.inc"
.endif
.include "epilogue.inc"

// Moves the pass that is in registers to LDS, and starts to fetch the next one.
.macro refill
  stage a
  stage b
  s_sub_i32 depth_left[0], depth_left[0], PASS_ELEMENTS
  s_cmp_gt_i32 depth_left[0], 0
  s_cbranch_scc0 .Lfetched\@
  advance a
  advance b
  fetch a
  fetch b
.Lfetched\@:
.endm

// Three passes are under way at once: one is multiplied out of one buffer, the
// next goes into the other, and a third is being fetched. So one barrier a pass
// is enough. Staging comes well between barriers, where a SIMD's other waves
// have work that hides it.
.macro multiply_from_two_buffers
  .sreg to_other_buffer, 2
  s_mov_b32 to_other_buffer[0], BUFFER_BYTES
  refill
  v_add_nc_u32 a_write, BUFFER_BYTES, a_write
  v_add_nc_u32 b_write, BUFFER_BYTES, b_write
  barrier
  .set STEP, 0
  .rept LEAD
    load_step STEP
    .set STEP, STEP + 1
  .endr
.Lpass\@:
  s_sub_i32 to_other_buffer[0], 0, to_other_buffer[0]
  .set STEP, 0
  .rept STEPS
    .set SINCE_BARRIER, (STEP + LEAD) % STEPS
    .if SINCE_BARRIER == REFILL_STEP
      s_cmp_gt_i32 depth_left[0], 0
      s_cbranch_scc0 .Lrefilled\@
      refill
.Lrefilled\@:
    .endif
    .if SINCE_BARRIER == 0
      v_subrev_nc_u32 a_read, to_other_buffer[0], a_read
      v_subrev_nc_u32 b_read, to_other_buffer[0], b_read
      v_add_nc_u32 a_write, to_other_buffer[0], a_write
      v_add_nc_u32 b_write, to_other_buffer[0], b_write
      barrier
    .endif
    .if ONE_CU
      gather_at_barrier SINCE_BARRIER
    .endif
    load_step SINCE_BARRIER
    multiply_step STEP
    .set STEP, STEP + 1
  .endr
  s_sub_i32 depth_left[1], depth_left[1], PASS_ELEMENTS
  s_cmp_gt_i32 depth_left[1], 0
  s_cbranch_scc1 .Lpass\@
  .free to_other_buffer
.endm

// A wave that is behind goes first, so that all reach the barrier together. With
// enough steps the last stretch is the shortest, as the last wave runs it alone.
.macro gather_at_barrier step
  .if STEPS >= 16
    .set PRIORITY, 3
    .irp sixteenths, 0, 7, 11, 15
      .if \step == STEPS * \sixteenths / 16
        s_setprio PRIORITY
      .endif
      .set PRIORITY, PRIORITY - 1
    .endr
  .elseif \step * 4 % STEPS == 0
    s_setprio 3 - \step * 4 / STEPS
  .endif
.endm

// Staging goes first, since the whole workgroup waits for it. WMMA's passes are
// short, so there a wave that is ahead goes next. That keeps the two workgroups
// out of step, and they seldom stage at once.
.macro multiply_from_one_buffer
.Lpass\@:
  s_setprio 3
  refill
  s_setprio !USES_WMMA * 2
  barrier
  declare_fragments
  .set STEP, 0
  .rept STEPS
    .if STEP == STEPS / 2
      s_setprio 1
    .elseif STEP == STEPS * 3 / 4
      s_setprio USES_WMMA * 2
    .endif
    load_step STEP
    multiply_step STEP
    .set STEP, STEP + 1
  .endr
  free_fragments
  s_cmp_gt_i32 depth_left[0], 0
  barrier
  s_cbranch_scc1 .Lpass\@
.endm

.irp role, wmma, blocked, paired, deep, tall, skinny
  .ifdef ROLE_\role
    begin_kernel \role
  .endif
.endr
  .amdhsa_workgroup_processor_mode !ONE_CU
  .auto waits, hazards, delays
  read_arguments
  find_tile TILE_M, TILE_N, band_bits=3
  // What is yet to be staged, and to be multiplied. No vector instruction reads
  // this pair, which on GFX12 would cost a wait.
  .sreg depth_left, 2
  s_mov_b32 depth_left[0], size_k
  s_mov_b32 depth_left[1], size_k
  // The fragments take their banks first. With one buffer they lend their
  // registers between uses.
  declare_sums
  declare_fragments
  declare_stream a, TILE_M
  declare_stream b, TILE_N
  .if BUFFERS == 1
    free_fragments
  .endif
  open_stream a, TILE_M, first_row, size_m
  open_stream b, TILE_N, first_column, size_n
  fetch a
  fetch b

  .set BUFFER_BYTES, a_TILE_BYTES + b_TILE_BYTES
  .lds buffers, BUFFERS * BUFFER_BYTES, align=128
  .set a_TILE, buffers
  .set b_TILE, buffers + a_TILE_BYTES
  prepare_stage a
  prepare_stage b
  prepare_sums
  .if BUFFERS == 2
    in_either_order multiply_from_two_buffers
    free_fragments
  .else
    in_either_order multiply_from_one_buffer
  .endif

  close_stream a
  close_stream b
  finish_sums
  locate_sums
  .free thread
  .set HAS_PARTNER, BUFFERS == 1 || (TILE_M * TILE_N >= 256 * 128 && !ONE_CU)
  .if BUFFERS == 1 && !USES_WMMA     // has no registers for a larger group
    store_sums paced=1, registers=8
  .else
    store_sums paced=HAS_PARTNER
  .endif
.end_kernel
