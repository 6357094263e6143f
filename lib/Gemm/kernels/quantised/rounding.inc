// Reading A, and rounding it to signed bytes a group at a time.
//
// A group's step is its largest magnitude over 127. It comes with A_SCALES floats:
// the step, and for weights with an offset the sum of the rounded elements.

.set A_SCALES, 1 + HAS_OFFSET

// 1.5 * 2^23. Floats near it are one apart, so their low bits are an integer.
.set MAGIC, 0x4b400000

// Starts to load a group of the row that begins at a pair of VGPRs.
.macro fetch_values values, row, group
  .vreg address, 2
  v_mad_u64_u32 address, null, \group, 4 * GROUP, \row
  .irp i, 0, 4, 8, 12, 16, 20, 24, 28
    global_load_b128 \values[\i:\i+3], address, off offset:4*\i
  .endr
  .free address
.endm

// The bytes replace values[0:7]. A group past `last_group` gets scales of zero.
.macro round_values values, scales, group
  // The float maximum would drop a NaN. As unsigned integers the largest is the
  // most negative element, and as signed ones the most positive.
  .vreg extremes, 2
  v_max_u32 extremes[0], \values[0], \values[1]
  v_max_i32 extremes[1], \values[0], \values[1]
  .set I, 2
  .rept GROUP / 2 - 1
    v_max3_u32 extremes[0], \values[I], \values[I+1], extremes[0]
    v_max3_i32 extremes[1], \values[I], \values[I+1], extremes[1]
    .set I, I + 2
  .endr
  v_mul_f32 extremes[0], 0x3c010204, |extremes[0]|        // 1 / 127
  v_mul_f32 extremes[1], 0x3c010204, |extremes[1]|
  v_max3_u32 \scales[0], extremes[0], extremes[1], 0x00800000     // has a reciprocal
  v_rcp_f32 extremes[0], \scales[0]
  v_cmp_ge_u32 vcc_lo, last_group, \group
  v_cndmask_b32 \scales[0], 0, \scales[0], vcc_lo

  .set I, 0
  .rept GROUP
    v_fmaak_f32 \values[I], \values[I], extremes[0], MAGIC
    .set I, I + 1
  .endr
  .free extremes
  .set I, 0
  .rept GROUP / 2
    v_perm_b32 \values[I], \values[2*I+1], \values[2*I], 0x0c0c0400
    .set I, I + 1
  .endr
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    v_lshl_or_b32 \values[\i], \values[2*\i+1], 16, \values[2*\i]
  .endr

  .if HAS_OFFSET
    v_dot4_i32_i8 \scales[1], \values[0], 0x01010101, 0
    .irp i, 1, 2, 3, 4, 5, 6, 7
      v_dot4_i32_i8 \scales[1], \values[\i], 0x01010101, \scales[1]
    .endr
    v_cvt_f32_i32 \scales[1], \scales[1]
    v_mul_f32 \scales[1], \scales[0], \scales[1]
  .endif
.endm

// Sets a pair of VGPRs to where a row of x begins. Rows past the end of the matrix
// repeat its last one; their sums are never stored.
.macro locate_row x, row, first, size
  .vreg \x\()_row, 2
  .vreg number
  v_add_nc_u32 number, \first, \row
  s_sub_u32 scratch[0], \size, 1
  v_min_u32 number, scratch[0], number
  step_address \x\()_row, \x\()_start, \x\()_row_step, number
  .free number
.endm
