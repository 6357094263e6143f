// Multiplying cells on a processor that lacks the type's dot product. A cell then
// takes PARTS instructions, and most types must first widen each part:
//
//   f16    Two FMAs that read halves.
//   bf16   Two FMAs of f32.
//   bytes  Two dot products of 16-bit pairs, or else four multiply-adds.
//
// The kernels with many sums widen a part once for all its products.

.set PARTS, 1
.set WIDENS, !NATIVE
.if !NATIVE
  .set PARTS, 32 / BITS
  .if BITS == 8 && .amdgcn.has(Int16DotProducts)
    .set PARTS, 2
  .endif
  .ifdef TYPE_f16
    .set WIDENS, 0
  .endif
.endif

// Takes part PART of a cell.
.macro widen dest, cell, signed
  .if BITS == 16 && PART == 0
    v_lshlrev_b32 \dest, 16, \cell
  .elseif BITS == 16
    v_and_b32 \dest, 0xffff0000, \cell
  .elseif PARTS == 4 && \signed
    v_bfe_i32 \dest, \cell, 8 * PART, 8
  .elseif PARTS == 4
    v_bfe_u32 \dest, \cell, 8 * PART, 8
  .elseif !\signed
    v_perm_b32 \dest, 0, \cell, 0x0c020c00 + PART * 0x10001
  .elseif PART == 0
    v_lshlrev_b32 \dest, 8, \cell
    v_pk_ashrrev_i16 \dest, 8, \dest op_sel_hi:[0,1]
  .else
    v_pk_ashrrev_i16 \dest, 8, \cell op_sel_hi:[0,1]
  .endif
.endm

// acc += part PART of x * y, which are wide already if the type WIDENS.
.macro multiply_part acc, x, y
  .if NATIVE
    multiply_cells \acc, \x, \y
  .elseif !WIDENS
    v_fma_mix_f32 \acc, \x, \y, \acc op_sel:[PART,PART,0] op_sel_hi:[1,1,0]
  .elseif BITS == 16
    v_fmac_f32 \acc, \x, \y
  .elseif PARTS == 2
    v_dot2_i32_i16 \acc, \x, \y, \acc
  .else
    v_mad_i32_i24 \acc, \x, \y, \acc
  .endif
.endm

// acc += x * y, for a cell of A and one of B, of which the first `parts` count.
.macro multiply_add acc, x, y, parts=PARTS
  .set PART, 0
  .rept \parts
    .if WIDENS
      .vreg wide, 2
      widen wide[0], \x, A_SIGNED
      widen wide[1], \y, B_SIGNED
      multiply_part \acc, wide[0], wide[1]
      .free wide
    .else
      multiply_part \acc, \x, \y
    .endif
    .set PART, PART + 1
  .endr
.endm
