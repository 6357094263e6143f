// Reading B, whose rows are ggml's blocks.
//
// A group is 32 neighbours along k, and a thread takes one at a time. Whatever the
// type, `unpack_weights` leaves a group as 32 signed bytes in their order, and
// WEIGHT_SCALES floats:
//
//   q4_0, q8_0   A weight is scale * byte.
//   q4_k         A weight is scale * byte + offset.
//   q6_k         Each half of the group has a scale of its own.
//
// A block is aligned to 2 bytes only. Global loads allow that, as the runtime
// sets them up and as compilers assume.

// Everything but B is as in an f32 product.
.set TYPE_f32, 1
.include "types.inc"
.purgem typed_kernel

.set GROUP, 32

.macro block_type name, bytes, groups, raw_regs, has_offset=0, has_halves=0
  .ifdef TYPE_\name
    .set BLOCK_BYTES, \bytes
    .set BLOCK_GROUPS, \groups
    .set RAW_REGS, \raw_regs
    .set HAS_OFFSET, \has_offset
    .set HAS_HALVES, \has_halves
    .set WEIGHT_SCALES, 1 + HAS_OFFSET + HAS_HALVES

    .macro typed_kernel suffix
      .kernel \name\suffix, workgroup=THREADS
    .endm

    // Starts to load a group of the row that begins at a pair of SGPRs or VGPRs.
    .macro fetch_weights raw, row, group
      .vreg block, 2
      .if BLOCK_GROUPS == 1
        v_mad_u64_u32 block, null, \group, BLOCK_BYTES, \row
      .else
        .vreg number
        v_lshrrev_b32 number, 3, \group
        v_mad_u64_u32 block, null, number, BLOCK_BYTES, \row
        .free number
      .endif
      fetch_\name \raw, \group
      .free block
    .endm

    // The bytes replace raw[0:7]. Only the group's place in its block matters.
    .macro unpack_weights raw, scales, group
      unpack_\name \raw, \scales, \group
    .endm
  .endif
.endm

block_type q4_0,  18, 1, 8
block_type q8_0,  34, 1, 9
block_type q4_k, 144, 8, 12, has_offset=1
block_type q6_k, 210, 8, 18, has_halves=1

.macro load_32_bytes dest, address, offset
  global_load_b128 \dest[0:3], \address, off offset:\offset
  global_load_b128 \dest[4:7], \address, off offset:\offset+16
.endm

// q4_0 is an f16 scale and 16 bytes. Their low nibbles are the first 16 weights,
// plus 8.
.macro fetch_q4_0 raw, group
  global_load_u16 \raw[4], block, off
  global_load_b128 \raw[0:3], block, off offset:2
.endm

// With its top bit flipped, a nibble at the top of a byte is 16 times the weight.
.macro unpack_q4_0 raw, scales, group
  v_cvt_f32_f16 \scales[0], \raw[4]
  .irp i, 0, 1, 2, 3
    v_xor_b32 \raw[4+\i], 0x88888888, \raw[\i]
  .endr
  .irp i, 0, 1, 2, 3
    v_lshlrev_b32 \raw[\i], 4, \raw[4+\i]
  .endr
  .irp i, 4, 5, 6, 7, 0, 1, 2, 3
    v_and_b32 \raw[\i], 0xf0f0f0f0, \raw[\i]
  .endr
  v_mul_f32 \scales[0], 0.0625, \scales[0]
.endm

// q8_0 is an f16 scale and 32 signed bytes.
.macro fetch_q8_0 raw, group
  global_load_u16 \raw[8], block, off
  load_32_bytes \raw, block, 2
.endm

.macro unpack_q8_0 raw, scales, group
  v_cvt_f32_f16 \scales[0], \raw[8]
.endm

// q4_k is two f16, which multiply a 6-bit scale and a 6-bit minimum for each
// group; those in 12 bytes; and 32 bytes for each two groups, the first of which
// has the low nibbles.
.macro fetch_q4_k raw, group
  .vreg within
  .vreg part, 2
  v_and_b32 within, 6, \group
  v_lshlrev_b32 within, 4, within
  add_address part, block, within
  global_load_b128 \raw[8:11], block, off
  load_32_bytes \raw, part, 16
  .free within, part
.endm

// Of the three words, the first has the scales of groups 0 to 3 and the second
// their minimums, a byte each. The top two bits of those bytes are the top bits
// for groups 4 to 7, whose low nibbles are in the third word.
.macro unpack_q4_k raw, scales, group
  .vreg shift
  .vreg later, 2
  v_lshlrev_b32 shift, 3, \group     // Shifts take the low five bits.
  v_and_b32 later[0], 4, \group
  v_cmp_ne_u32 vcc_lo, 0, later[0]
  .irp i, 9, 10, 11
    v_lshrrev_b32 \raw[\i], shift, \raw[\i]
  .endr
  .irp i, 0, 1
    v_lshrrev_b32 later[\i], 2, \raw[9+\i]
    v_bfi_b32 later[\i], 15, \raw[11], later[\i]
    v_cvt_f32_f16 \scales[\i], \raw[8]
    .if \i == 0
      v_lshrrev_b32 \raw[11], 4, \raw[11]
      v_lshrrev_b32 \raw[8], 16, \raw[8]
    .endif
    v_cndmask_b32 later[\i], \raw[9+\i], later[\i], vcc_lo
    v_and_b32 later[\i], 63, later[\i]
    v_cvt_f32_u32 later[\i], later[\i]
  .endr
  v_and_b32 shift, 1, \group
  v_lshlrev_b32 shift, 2, shift
  v_mul_f32 \scales[0], \scales[0], later[0]
  v_mul_f32 \scales[1], -\scales[1], later[1]
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    v_lshrrev_b32 \raw[\i], shift, \raw[\i]
  .endr
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    v_and_b32 \raw[\i], 0x0f0f0f0f, \raw[\i]
  .endr
  .free shift, later
.endm

// q6_k is 128 bytes of low nibbles, 64 of high pairs of bits, a signed byte that
// scales each 16 weights, and an f16 that scales all. Each four groups have 64
// bytes of nibbles, of which the first two take the low ones, and share 32 bytes
// of pairs. The six bits are the weight plus 32.
.macro fetch_q6_k raw, group
  .vreg within, 3
  .vreg parts, 6
  v_and_b32 within[2], 7, \group
  v_and_b32 within[1], 4, \group
  v_and_b32 within[0], 1, \group
  v_lshlrev_b32 within[2], 1, within[2]
  v_lshlrev_b32 within[1], 3, within[1]
  v_lshlrev_b32 within[0], 5, within[0]
  v_lshl_or_b32 within[0], within[1], 1, within[0]
  .irp i, 0, 1, 2
    add_address parts[2*\i:2*\i+1], block, within[\i]
  .endr
  load_32_bytes \raw, parts[0:1], 0
  load_32_bytes \raw[8:15], parts[2:3], 128
  global_load_u16 \raw[16], parts[4:5], off offset:192
  global_load_u16 \raw[17], block, off offset:208
  .free within, parts
.endm

// With its top bit flipped, six bits at the top of a byte are 4 times the weight.
.macro unpack_q6_k raw, scales, group
  .vreg turns, 2
  v_and_b32 turns[0], 2, \group
  v_and_b32 turns[1], 3, \group
  v_lshl_add_u32 turns[0], turns[0], 1, -2
  v_mad_i32_i24 turns[1], turns[1], -2, 6
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    v_alignbit_b32 \raw[\i], \raw[\i], \raw[\i], turns[0]
    v_lshlrev_b32 \raw[8+\i], turns[1], \raw[8+\i]
  .endr
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    v_and_b32 \raw[8+\i], 0xc0c0c0c0, \raw[8+\i]
  .endr
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    v_and_or_b32 \raw[\i], \raw[\i], 0x3c3c3c3c, \raw[8+\i]
  .endr
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    v_xor_b32 \raw[\i], 0x80808080, \raw[\i]
  .endr
  v_cvt_f32_f16 \raw[17], \raw[17]
  v_mul_f32 \raw[17], 0.25, \raw[17]
  .irp i, 0, 1
    v_bfe_i32 \scales[\i], \raw[16], 8 * \i, 8
    v_cvt_f32_i32 \scales[\i], \scales[\i]
    v_mul_f32 \scales[\i], \raw[17], \scales[\i]
  .endr
  .free turns
.endm
