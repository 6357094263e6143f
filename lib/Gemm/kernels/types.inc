// The element types. The build picks one with `--defsym TYPE_f16=1`.

.set THREADS, 256

// What the products are summed in.
.set INT32, 0
.set FLOAT32, 1
.set FLOAT64, 2

.macro set_log2 name, value
  .set \name, 0
  .rept 16
    .if (2 << \name) <= (\value)
      .set \name, \name + 1
    .endif
  .endr
.endm

// `single` is the type's dot product or FMA, which `needs` a feature. `matrix` is
// its WMMA, and integers name theirs without its depth.
.macro element_type name, bits, sum, single, dual, matrix, needs, a_signed=0, b_signed=0
  .ifdef TYPE_\name
    .set BITS, \bits
    .set SUM, \sum
    .set A_SIGNED, \a_signed
    .set B_SIGNED, \b_signed
    .set NATIVE, 1
    .set DUAL, 0
    .set HAS_WMMA, 0
    set_log2 LOG_BITS, BITS

    .macro typed_kernel suffix
      .kernel \name\suffix, workgroup=THREADS
    .endm

    .ifnb \needs
      .set NATIVE, .amdgcn.has(\needs)
    .endif
    .macro multiply_cells acc, x, y
      .if A_SIGNED == B_SIGNED
        \single \acc, \x, \y, \acc
      .else
        \single \acc, \x, \y, \acc neg_lo:[A_SIGNED,B_SIGNED,0]
      .endif
    .endm

    .ifnb \matrix
      .set HAS_WMMA, .amdgcn.has(MatrixProducts)
      .macro multiply_matrices acc, x, y
        .if SUM != INT32
          \matrix \acc, \x, \y, \acc
        .elseif MATRIX_DEPTH == 32
          v_wmma_i32_16x16x32_\matrix \acc, \x, \y, \acc neg_lo:[A_SIGNED,B_SIGNED,0]
        .else
          v_wmma_i32_16x16x16_\matrix \acc, \x, \y, \acc neg_lo:[A_SIGNED,B_SIGNED,0]
        .endif
      .endm
    .endif

    .ifnb \dual
      .set DUAL, .amdgcn.has(DualIssue)
      .macro multiply_add_twice acc0, x0, y0, acc1, x1, y1
        \dual \acc0, \x0, \y0 :: \dual \acc1, \x1, \y1
      .endm
    .endif
  .endif
.endm

element_type f16,  16, FLOAT32, v_dot2_f32_f16, v_dual_dot2acc_f32_f16, v_wmma_f32_16x16x16_f16, HalfDotProducts
element_type bf16, 16, FLOAT32, v_dot2_f32_bf16, matrix=v_wmma_f32_16x16x16_bf16, needs=Bf16DotProducts
element_type f32,  32, FLOAT32, v_fma_f32,      v_dual_fmac_f32
element_type f64,  64, FLOAT64, v_fma_f64
element_type fp8,   8, FLOAT32, v_dot4_f32_fp8_fp8, matrix=v_wmma_f32_16x16x16_fp8_fp8
element_type bf8,   8, FLOAT32, v_dot4_f32_bf8_bf8, matrix=v_wmma_f32_16x16x16_bf8_bf8
element_type u8,    8, INT32,   v_dot4_u32_u8,  matrix=iu8, needs=DotProducts
element_type i8,    8, INT32,   v_dot4_i32_i8,  matrix=iu8, needs=DotProducts, a_signed=1, b_signed=1
element_type u8i8,  8, INT32,   v_dot4_i32_iu8, matrix=iu8, needs=MixedSignDotProducts, b_signed=1
element_type u4,    4, INT32,   v_dot8_u32_u4,  matrix=iu4
element_type i4,    4, INT32,   v_dot8_i32_i4,  matrix=iu4, a_signed=1, b_signed=1
element_type u16,  16, INT32,   v_dot2_u32_u16
element_type i16,  16, INT32,   v_dot2_i32_i16, a_signed=1, b_signed=1

.ifndef BITS
  .error "choose the element type, as in --defsym TYPE_f16=1"
.endif

// A cell is what one multiply_add takes from each operand: a register's worth of
// elements that follow each other along k, or one f64. An element of C has the
// same size.
.if BITS == 64
  .set CELL_REGS, 2
.else
  .set CELL_REGS, 1
.endif
.set CELL, 4 * CELL_REGS

.include "parts.inc"

// Kernels go along k in passes, of 64 bytes unless the manifest says otherwise.
.ifndef PASS_BYTES
  .set PASS_BYTES, 64
.endif
.set PASS_CELLS, PASS_BYTES / CELL
.set PASS_ELEMENTS, 8 * PASS_BYTES / BITS

// Opens the kernel TYPE_ROLE_MxN, such as f16_tiled_128x128.
.macro begin_kernel role
  .altmacro
  sized_kernel \role, %TILE_M, %TILE_N
.endm

.macro sized_kernel role, rows, columns
  .noaltmacro
  typed_kernel _\role\()_\rows\()x\columns
.endm

// Runs a main loop. Where the host may have exchanged a signed and an unsigned
// operand, there is a copy of the loop for either order.
.macro in_either_order loop
  .if A_SIGNED != B_SIGNED
    s_load_b32 scratch[0], kernarg, options + 12
    wait smem=0
    s_cmp_eq_u32 scratch[0], 0
    before_branch
    s_cbranch_scc1 .Las_given\@
    exchange_signs
    \loop
    exchange_signs
    s_branch .Lmultiplied\@
.Las_given\@:
  .endif
  \loop
.Lmultiplied\@:
.endm

.macro exchange_signs
  .set A_SIGNED, !A_SIGNED
  .set B_SIGNED, !B_SIGNED
.endm

.macro clear registers
  .set REG, 0
  .rept \registers\().count
    v_mov_b32 \registers[REG], 0
    .set REG, REG + 1
  .endr
.endm

// acc += value
.macro accumulate acc, value
  .if SUM == FLOAT64
    v_add_f64 \acc, \acc, \value
  .elseif SUM == FLOAT32
    v_add_f32 \acc, \acc, \value
  .else
    v_add_nc_u32 \acc, \acc, \value
  .endif
.endm

// dest = factor * value
.macro scale dest, factor, value
  .if SUM == FLOAT64
    v_mul_f64 \dest, \factor, \value
  .elseif SUM == FLOAT32
    v_mul_f32 \dest, \factor[0], \value
  .else
    v_mul_lo_u32 \dest, \factor[0], \value
  .endif
.endm

// acc += factor * value. May overwrite value.
.macro add_scaled acc, factor, value
  .if SUM == FLOAT64
    v_fma_f64 \acc, \factor, \value, \acc
  .elseif SUM == FLOAT32
    v_fmac_f32 \acc, \factor[0], \value
  .else
    scale \value, \factor, \value
    v_add_nc_u32 \acc, \acc, \value
  .endif
.endm

// A buffer load or store of 2, 4, 8 or 16 bytes.
.macro buffer_move way, bytes, data, at, resource, offset=0
  .if (\bytes) == 2
    .ifc \way, load
      buffer_load_u16 \data, \at, \resource, 0 offen offset:\offset
    .else
      buffer_store_b16 \data, \at, \resource, 0 offen offset:\offset
    .endif
  .elseif (\bytes) == 4
    buffer_\way\()_b32 \data, \at, \resource, 0 offen offset:\offset
  .elseif (\bytes) == 8
    buffer_\way\()_b64 \data, \at, \resource, 0 offen offset:\offset
  .else
    buffer_\way\()_b128 \data, \at, \resource, 0 offen offset:\offset
  .endif
.endm
