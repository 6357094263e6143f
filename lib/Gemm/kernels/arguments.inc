// What every kernel starts with: its arguments, and its workgroup's tile.
//
// A and B are both seen as rows that run along k, so B's rows are the columns
// of op(B), and a transposition is only a choice of steps. Steps count bytes,
// or nibbles where elements have 4 bits. KernelArguments.h is the host's view.

.if BITS == 4
  .set STEPS_PER_BYTE, 2
.else
  .set STEPS_PER_BYTE, 1
.endif
.set ELEMENT_STEP, BITS * STEPS_PER_BYTE / 8

// The bits of `flags`. A matrix with POINTERS starts at an array of them.
.set POINTERS_a, 0
.set POINTERS_b, 1
.set POINTERS_c, 2
.set CONJUGATES_a, 3
.set CONJUGATES_b, 4
.set ANY_POINTERS, 1 << POINTERS_a | 1 << POINTERS_b | 1 << POINTERS_c

.macro read_arguments
  .arg grid, u32, 4
  .arg a, ptr
  .arg a_steps, u64, 3
  .arg b, ptr
  .arg b_steps, u64, 3
  .arg c, ptr
  .arg c_steps, u64, 2
  .arg factors, u64, 2
  .arg sizes, u32, 4
  .arg slicing, u32, 4
  .arg slice_steps, u64, 2
  .arg c_column_step, u64
  .arg flags, u64
  .arg bias, ptr
  .arg options, u32, 4               // bias per row, activation, output, exchanged
  .arg imaginary_factors, u64, 2

  .sreg grid_args, 4
  .alias tiles_across, grid_args[0]
  .alias across_magic, grid_args[1]
  .alias across_shift, grid_args[2]
  .alias batch_per_layer, grid_args[3]
  s_load_b128 grid_args, kernarg, grid

  read_operand a
  read_operand b

  .sreg c_args, 4
  .alias c_start, c_args[0:1]
  .alias c_batch_bytes, c_args[2:3]
  .sreg c_row_bytes, 2
  s_load_b128 c_args, kernarg, c
  s_load_b64 c_row_bytes, kernarg, c_steps + 8

  .sreg factor_args, 4
  .alias alpha, factor_args[0:1]
  .alias beta, factor_args[2:3]
  s_load_b128 factor_args, kernarg, factors

  .sreg size_args, 4
  .alias size_m, size_args[0]
  .alias size_n, size_args[1]
  .alias size_k, size_args[2]
  .alias batch_count, size_args[3]
  s_load_b128 size_args, kernarg, sizes

  .sreg slice_args, 8
  .alias slices, slice_args[0]
  .alias slices_magic, slice_args[1]
  .alias slices_shift, slice_args[2]
  .alias slice_depth, slice_args[3]
  .alias a_slice_bytes, slice_args[4:5]
  .alias b_slice_bytes, slice_args[6:7]
  .sreg c_column_bytes, 2
  s_load_b256 slice_args, kernarg, slicing
  s_load_b64 c_column_bytes, kernarg, c_column_step

  .sreg scratch, 2
  .sreg call_flags, 2                // until find_tile
  s_load_b64 call_flags, kernarg, flags
  .vreg thread
  workitem_id thread, x
  .free workitem_id
  wait smem=0
.endm

.macro read_operand x
  .sreg \x\()_args, 8
  .alias \x\()_start, \x\()_args[0:1]
  .alias \x\()_batch_bytes, \x\()_args[2:3]
  .alias \x\()_row_step, \x\()_args[4:5]
  .alias \x\()_depth_step, \x\()_args[6:7]
  s_load_b256 \x\()_args, kernarg, \x
.endm

// Sets first_row and first_column to the corner of this workgroup's tile, and
// moves the three matrices to its place in the batch and its slice of k. The
// grid's x counts tiles. Its y and z hold only 16 bits each, so the batch takes
// both. A workgroup has `products` matrices of the batch, from `batch` on.
//
// Tiles go row by row, or column by column within bands of 2^band_bits rows, so
// that the workgroups that run together share both A and B in the caches.
.macro find_tile rows, columns, band_bits=0, products=1
  .sreg batch
  .sreg first_row
  .sreg first_column
  workgroup_id batch, y
  workgroup_id scratch[0], z
  s_mul_i32 scratch[0], scratch[0], batch_per_layer
  s_add_u32 batch, batch, scratch[0]
  .if \products > 1
    share_products \products
  .endif
  s_cmp_lt_u32 batch, batch_count
  s_cbranch_scc1 .Lin_batch
  s_endpgm
.Lin_batch:
  .if \products > 1
    s_add_u32 scratch[0], batch, 1
    s_and_b32 scratch[1], call_flags[0], ANY_POINTERS
    s_cselect_b32 batch_count, scratch[0], batch_count
  .endif
  workgroup_id first_column, x
  divide first_row, first_column, tiles_across, across_magic, across_shift
  .if \band_bits
    order_in_band \rows, \band_bits
  .endif
  s_mul_i32 first_row, first_row, \rows
  s_mul_i32 first_column, first_column, \columns

  // Each slice has a C of its own, but shares A and B with the others.
  move_by c_start, c_batch_bytes, batch
  .sreg slice
  s_mov_b32 slice, batch
  s_cmp_eq_u32 slices, 1
  s_cbranch_scc1 .Ldivided
  divide batch, slice, slices, slices_magic, slices_shift
.Ldivided:
  move_by a_start, a_batch_bytes, batch
  move_by b_start, b_batch_bytes, batch
  s_and_b32 scratch[0], call_flags[0], ANY_POINTERS
  s_cbranch_scc0 .Lfollowed
  follow_pointer a
  follow_pointer b
  follow_pointer c
.Lfollowed:
  s_cmp_eq_u32 slices, 1
  s_cbranch_scc1 .Lsliced
  move_by a_start, a_slice_bytes, slice
  move_by b_start, b_slice_bytes, slice
  s_mul_i32 slice, slice, slice_depth
  s_sub_u32 size_k, size_k, slice
  s_min_u32 size_k, size_k, slice_depth
.Lsliced:
  .free slice, call_flags
.endm

// Matrices that pointers lead to are no fixed distance apart. So each wave then
// acts as a workgroup of its own, whose batch ends after one product.
.macro share_products products
  s_and_b32 scratch[0], call_flags[0], ANY_POINTERS
  s_cselect_b32 scratch[0], THREADS / 32, \products
  s_mul_i32 batch, batch, scratch[0]
  s_cbranch_scc0 .Lshared
  v_readfirstlane_b32 scratch[0], thread
  v_and_b32 thread, 31, thread
  s_lshr_b32 scratch[0], scratch[0], 5
  s_add_u32 batch, batch, scratch[0]
.Lshared:
.endm

.macro follow_pointer x
  s_bitcmp1_b32 call_flags[0], POINTERS_\x
  s_cbranch_scc0 .Lstrided_\x
  s_load_b64 scratch, \x\()_start, 0
  wait smem=0
  s_mov_b64 \x\()_start, scratch
.Lstrided_\x:
.endm

// Divides by a reciprocal, and leaves the remainder in `value`.
.macro divide quotient, value, divisor, magic, shift
  s_lshl_b32 \quotient, \value, 1
  s_mul_hi_u32 \quotient, \quotient, \magic
  s_lshr_b32 \quotient, \quotient, \shift
  s_mul_i32 scratch[0], \quotient, \divisor
  s_sub_u32 \value, \value, scratch[0]
.endm

// A last band that is not whole keeps its order.
.macro order_in_band rows, bits
  .set IN_BAND, (1 << \bits) - 1
  s_or_b32 scratch[0], first_row, IN_BAND
  s_mul_i32 scratch[0], scratch[0], \rows
  s_cmp_lt_u32 scratch[0], size_m
  s_cbranch_scc0 .Lordered
  s_and_b32 scratch[0], first_row, IN_BAND
  s_mul_i32 scratch[0], scratch[0], tiles_across
  s_add_u32 scratch[0], scratch[0], first_column
  s_lshr_b32 first_column, scratch[0], \bits
  s_and_b32 scratch[0], scratch[0], IN_BAND
  s_andn2_b32 first_row, first_row, IN_BAND
  s_or_b32 first_row, first_row, scratch[0]
.Lordered:
.endm

// start += bytes * count, in 64 bits.
.macro move_by start, bytes, count
  s_mul_i32 scratch[0], \bytes[1], \count
  s_mul_hi_u32 scratch[1], \bytes[0], \count
  s_add_u32 scratch[1], scratch[1], scratch[0]
  s_mul_i32 scratch[0], \bytes[0], \count
  s_add_u32 \start[0], \start[0], scratch[0]
  s_addc_u32 \start[1], \start[1], scratch[1]
.endm

// The bytes of that many elements, rounded up to whole words.
.macro bytes_in_words dest, elements
  .if BITS < 32
    s_add_u32 \dest, \elements, 32 / BITS - 1
    s_lshr_b32 \dest, \dest, 5 - LOG_BITS
    s_lshl_b32 \dest, \dest, 2
  .else
    s_lshl_b32 \dest, \elements, LOG_BITS - 3
  .endif
.endm

// dest = base + count * step, in 64 bits. dest must not be base: GFX11.0 may
// forward half a result to the instruction's own sources.
.macro step_address dest, base, step, count
  .vreg high_product
  v_mad_u64_u32 \dest, null, \count, \step[0], \base
  v_mul_lo_u32 high_product, \count, \step[1]
  v_add_nc_u32 \dest[1], \dest[1], high_product
  .free high_product
.endm
