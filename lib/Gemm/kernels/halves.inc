// A C of f16 or bf16, for epilogue.inc. Each f32 result is rounded once, to
// nearest-even.

.set F16_OUTPUT, 1

// Loads the group's old values as f32.
.macro load_halves dest
  in_runs load_low_halves, \dest
  s_cmp_eq_u32 output, F16_OUTPUT
  s_cbranch_scc0 .Lbf16\@
  each v_cvt_f32_f16_e64 \dest[I], \dest[I]
  s_branch .Lwidened\@
.Lbf16\@:
  each v_lshlrev_b32 \dest[I], 16, \dest[I]
.Lwidened\@:
.endm

// Spreads each piece out from its end, so that no pair is overwritten too soon.
.macro load_low_halves width, dest
  move_pieces load, \dest, \width, 2
  .set I, VALUES - 1
  .rept VALUES
    .if I % \width
      v_lshrrev_b32 \dest[I], I % 2 * 16, \dest[I/\width*\width+I%\width/2]
    .endif
    .set I, I - 1
  .endr
.endm

// An f16 ends in the low half of its register and a bf16 in the high one.
// scratch[0] gets the selector with which v_perm_b32 joins two.
.macro store_halves
  s_cmp_eq_u32 output, F16_OUTPUT
  s_cbranch_scc0 .Lbf16\@
  s_mov_b32 scratch[0], 0x05040100
  each v_cvt_f16_f32_e64 results[I], results[I]
  s_branch .Lrounded\@
.Lbf16\@:
  s_mov_b32 scratch[0], 0x07060302
  .vreg is_odd, VALUES
  // Rounding must not carry out of a NaN. Arithmetic has made it quiet, so it
  // stays one without its low half.
  each v_min_i32 results[I], 0x7fff0000, results[I]
  each v_min_u32 results[I], 0xffff0000, results[I]
  each v_bfe_u32 is_odd[I], results[I], 16, 1
  each v_add3_u32 results[I], results[I], is_odd[I], 0x7fff
  .free is_odd
.Lrounded\@:
  in_runs store_joined, results
.endm

.macro store_joined width, halves
  .set PAIR, -max(-\width, -2)
  .set I, 0
  .rept VALUES / PAIR
    v_perm_b32 \halves[I/\width*\width+I%\width/2], \halves[I+PAIR-1], \halves[I], scratch[0]
    .set I, I + PAIR
  .endr
  move_pieces store, \halves, \width, 2
.endm
