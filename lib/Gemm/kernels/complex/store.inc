// C = alpha * sums + beta * C + bias, for the part of the tile that lies inside C.
//
// A kernel describes its sums:
//
//   acc              The registers.
//   ROWS, COLUMNS    How many sums a lane has, down and across.
//   top, left        VGPRs with the place of the lane's first sum in the tile. The
//                    others are THREADS_DOWN and THREADS_ACROSS apart.
//   place_sum i, j   Sets REAL and IMAGINARY to where a sum's parts are in acc.
//
// A factor with no imaginary part is applied as a real number, so that an infinite
// part does not make the other a NaN.

// Ends the kernel.
.macro store_complex
  .sreg imaginary_args, 4
  .alias alpha_imaginary, imaginary_args[0:1]
  .alias beta_imaginary, imaginary_args[2:3]
  .sreg bias_start, 2
  .sreg bias_per_row
  .sreg column_inside, COLUMNS
  .sreg row_inside
  .vreg column_offsets, 2 * COLUMNS
  .vreg addresses, 2 * COLUMNS
  .vreg row_address, 2
  .vreg results, COLUMNS * NUMBER_REGS
  .vreg terms, COLUMNS * NUMBER_REGS
  .vreg place
  s_load_b128 imaginary_args, kernarg, imaginary_factors
  s_load_b64 bias_start, kernarg, bias
  s_load_b32 bias_per_row, kernarg, options
  v_add_nc_u32 top, first_row, top
  v_add_nc_u32 left, first_column, left
  for_columns locate_column
  .set I, 0
  .rept ROWS
    store_row
    .set I, I + 1
  .endr
.Lstored:
  s_endpgm
.endm

.macro for_columns step
  .set J, 0
  .rept COLUMNS
    .set P, J * NUMBER_REGS
    .set Q, P + CELL_REGS
    \step
    .set J, J + 1
  .endr
.endm

.macro locate_column
  v_add_nc_u32 place, J * THREADS_ACROSS, left
  v_cmp_gt_u32 column_inside[J], size_n, place
  step_address column_offsets[2*J:2*J+1], 0, c_column_bytes, place
.endm

.macro store_row
  v_cmp_gt_u32 row_inside, size_m, top
  s_cmp_eq_u32 row_inside, 0         // Then the wave's later rows are outside too.
  s_cbranch_scc1 .Lstored
  step_address row_address, c_start, c_row_bytes, top
  for_columns scale_sum
  s_cmp_eq_u64 alpha_imaginary, 0
  s_cbranch_scc1 1f
  for_columns turn_sum
1:
  s_or_b64 scratch, beta, beta_imaginary
  s_cbranch_scc0 1f
  for_columns load_old
  s_mov_b32 exec_lo, -1
  for_columns scale_old
  s_cmp_eq_u64 beta_imaginary, 0
  s_cbranch_scc1 1f
  for_columns turn_old
1:
  s_cmp_eq_u64 bias_start, 0
  s_cbranch_scc1 1f
  s_cmp_eq_u32 bias_per_row, 0
  s_cselect_b32 vcc_lo, 0, -1
  for_columns load_bias
  s_mov_b32 exec_lo, -1
  for_columns add_bias
1:
  for_columns store_result
  s_mov_b32 exec_lo, -1
  v_add_nc_u32 top, THREADS_DOWN, top
.endm

.macro scale_sum
  add_wide addresses[2*J:2*J+1], row_address, column_offsets[2*J:2*J+1]
  place_sum I, J
  scale results[P:P+LAST], alpha, acc[REAL:REAL+LAST]
  scale results[Q:Q+LAST], alpha, acc[IMAGINARY:IMAGINARY+LAST]
.endm

.macro turn_sum
  place_sum I, J
  add_turned alpha_imaginary, acc[REAL:REAL+LAST], acc[IMAGINARY:IMAGINARY+LAST]
.endm

// The column's result += i * factor * (real + i * imaginary).
.macro add_turned factor, real, imaginary
  add_scaled results[P:P+LAST], \factor, -\imaginary
  add_scaled results[Q:Q+LAST], \factor, \real
.endm

.macro mask_to_c
  s_and_b32 exec_lo, row_inside, column_inside[J]
.endm

.macro load_old
  mask_to_c
  move_number global, load, terms, J, addresses[2*J:2*J+1]
.endm

.macro scale_old
  add_scaled results[P:P+LAST], beta, terms[P:P+LAST]
  add_scaled results[Q:Q+LAST], beta, terms[Q:Q+LAST]
.endm

.macro turn_old
  add_turned beta_imaginary, terms[P:P+LAST], terms[Q:Q+LAST]
.endm

.macro load_bias
  mask_to_c
  v_add_nc_u32 place, J * THREADS_ACROSS, left
  v_cndmask_b32 place, place, top, vcc_lo
  v_mad_u64_u32 row_address, null, place, NUMBER, bias_start
  move_number global, load, terms, J, row_address
.endm

.macro add_bias
  accumulate results[P:P+LAST], terms[P:P+LAST]
  accumulate results[Q:Q+LAST], terms[Q:Q+LAST]
.endm

.macro store_result
  mask_to_c
  move_number global, store, results, J, addresses[2*J:2*J+1]
.endm
