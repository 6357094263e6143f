// A long kernel with some of everything that people
// write. It computes nothing of use, and the checker finds nothing in it.

.include "dotasm.inc"

.set vgpr_address, 2
.set vgpr_sums, 8
.set vgpr_left_fragment, 72
.set vgpr_right_fragment, 88
.set vgpr_staged_from_memory, 104
.set sgpr_resource, 20
.set sgpr_turns_left, 24
.set sgpr_scratch, 26
.set rounds, 0
// A trace needs to see everything only a few times.
.ifdef brief
  turns = 1
.else
  turns = 20
.endif

.ifdef leaves_waits_out
  .macro wait vmem, lds
  .endm
.endif

.macro expect holds, what=nothing
  .if !(\holds)
    .error "\what"
  .endif
.endm

.macro fetch to, at, count=2
  expect (\count > 0 && \count <= 4), what=count
  part = 0
  .rept \count
    buffer_load_b128 v[\to + 4 * part:\to + 4 * part + 3], v[vgpr_address], s[sgpr_resource:sgpr_resource+3], s25 offen offset:\at + 16 * part
    part = part + 1
  .endr
.endm

.macro multiply style, sum, a, b
  .if \style == 0
    v_fmac_f32 v[\sum], v[\a], v[\b]
  .elseif \style == 1
    v_dot2_f32_f16 v[\sum], v[\a], v[\b], v[\sum]           // two products at once
  .elseif \style == 2
    v_dot4_u32_u8 v[\sum], v[\a], v[\b], v[\sum]
  .else
    v_fma_f32 v[\sum], -v[\a], v[\b], v[\sum] ; negated
  .endif
.endm

.macro butterfly to, from
  v_add_f32 v[\to], v[\from], v[\from+1]
  v_sub_f32 v[\to+1], v[\from], v[\from+1]   // the difference
  v_mul_f32 v[\to+2], 0.5, v[\from+2]
  v_fmac_f32 v[\to+3], v[\from+3], v[\from+2*(row%2)]

  v_xor_b32 v[\to], 0x80000000, v[\to]
.endm

.macro round n
  /* The loads of this round are used in its second half. */
  .set lds_offset_of_round_\+, 64 * (\n % 128)
  fetch vgpr_staged_from_memory, 32 * (\n % 64)
  .irp half, 0, 4
    ds_load_b128 v[vgpr_left_fragment+\half:vgpr_left_fragment+\half+3], v3 offset:16*\half
    ds_load_2addr_b64 v[vgpr_right_fragment+\half:vgpr_right_fragment+\half+3], v4 offset0:\half offset1:9
  .endr
  s_add_u32 s25, s25, 0x400 + \n                            // the next rows
  s_lshl_b32 s[sgpr_scratch], s25, 2
  wait lds=0
  row = 0
  .rept 3
    .irp column, 0, 1, 2, 3, 4, 5
      multiply \n&3, vgpr_sums + 8 * row + \column, vgpr_left_fragment+row, vgpr_right_fragment+\column
      v_fmac_f32 v[vgpr_sums+\column+4*8], v[vgpr_left_fragment+\column], v[vgpr_right_fragment+1] // plain
    .endr
    butterfly vgpr_sums+48+4*row, vgpr_left_fragment+row
    .set row, row + 1
  .endr
  s_cmp_lt_u32 s[sgpr_turns_left], \n
  s_cbranch_scc1 .Lskip\@
  v_add_f32 v[vgpr_sums+40], v[vgpr_sums+\n%8], v[vgpr_sums+41] quad_perm:[1,0,3,2]
  v_mov_b32 v[vgpr_sums+42], v[vgpr_sums+43] row_shr:1 bound_ctrl:0
  v_pk_fma_f16 v52, v72, v[88 + \n % 8], v52 op_sel_hi:[1,0,1]
  v_cmp_gt_u32 vcc_lo, \n, v2
  v_cndmask_b32 v5, 0, v4, vcc_lo
  v_lshl_add_u32 v5, v5, 2, s[sgpr_scratch]
  v_and_b32 v5, 0xff00 + \n, v5
  v_mul_f32 v53, 0.5, v53
  global_store_b32 v5, v53, s[20:21] offset:4 * (\n % 256)
.Lskip\@:
  wait vmem=0
  ds_store_b128 v3, v[vgpr_staged_from_memory:vgpr_staged_from_memory+3] offset:lds_offset_of_round_\+
  .if \n % 4 == 3
    wait lds=0
    barrier
  .endif
.endm

// Some sources spell their instructions as words, with other numbers in every call.
.macro words op:req, to:req, first:req, second:req, negated=0
  .long (0b110101 << 26) | (\op << 16) | \to
  .long (\negated << 29) | (\second << 9) | \first
.endm
.macro add_by_words to:req, first:req, second:req
  words 0x103, \to, (\first + /* a VGPR */ 256), (\second + 256)
.endm

// Others have a block for every few instructions.
.macro short_loops
  ds_load_b32 v54, v3
.Louter\@:
  s_cmp_eq_u32 s25, \@
  s_cbranch_scc1 .Lpast\@
.Linner\@:
  global_load_b32 v55, v5, s[20:21]
  wait vmem=0, lds=0
  v_add_nc_u32 v5, v55, v54
  s_add_u32 s25, s25, 1
  s_cbranch_scc0 .Linner\@
.Lpast\@:
  s_add_u32 s24, s24, 1
  s_cbranch_scc0 .Louter\@
  wait lds=0
.endm

.kernel training, workgroup=256
.arg resource, u32, 8
.lds tiles, 16384
  s_load_b256 s[20:27], kernarg, resource
  .irp to, 2, 3, 4
    v_lshlrev_b32 v\to, \to, v0
  .endr
  .rept 64
    v_mov_b32 v[vgpr_sums+\+], 0
  .endr
  wait
  .rept turns
1:
    .irp turn, 0, 1, 2, 3, 5, 6, 7, 8
      .if turns > 1 || \turn < 4
        round (rounds + \turn)
      .endif
    .endr
    rounds = rounds + 9
    s_sub_u32 s[sgpr_turns_left], s[sgpr_turns_left], 1
    s_cbranch_scc0 1b
  .endr
  .rept turns * turns
    add_by_words 8+\+%40, 8+\+%31, 9+\+%7
    short_loops
  .endr
  s_endpgm
.end_kernel
