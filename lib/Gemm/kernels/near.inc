// How epilogue.inc reaches a tile of C that lies within 32-bit offsets.
//
// A row or a column outside C gets an offset outside the buffer resource, so the
// edges need no branch and no mask.

.set OUTSIDE, 1 << 30

.macro open_c lane_offset
  .sreg c_resource, 4
  .vreg column_at, COLUMNS
  .vreg first_at
  .vreg inside                       // how many there are from the lane's first on
  buffer_resource c_resource, c_start, OUTSIDE
  v_mul_lo_u32 first_at, c_column_bytes[0], left
  v_sub_nc_u32 inside, columns_left, left
  .set J, 0
  .rept COLUMNS
    place_sum 0, J
    s_mul_i32 scratch[0], c_column_bytes[0], SUM_COLUMN
    offset_or_outside column_at[J], SUM_COLUMN, inside
    .set J, J + 1
  .endr
  v_mul_lo_u32 first_at, c_row_bytes[0], top
  .ifnc \lane_offset, 0
    v_add_nc_u32 first_at, \lane_offset, first_at
  .endif
  v_sub_nc_u32 inside, rows_left, top
.endm

// dest = first_at + scratch[0], if index is below `count`.
.macro offset_or_outside dest, index, count
  v_cmp_ge_i32 vcc_lo, \index, \count
  v_add_nc_u32 \dest, scratch[0], first_at
  v_cndmask_b32 \dest, \dest, OUTSIDE, vcc_lo
.endm

.macro address_rows
  .vreg row_at, TOGETHER
  .set I, 0
  .rept TOGETHER
    place_sum I, 0
    s_add_u32 scratch[1], group_row, SUM_ROW
    s_mul_i32 scratch[0], c_row_bytes[0], scratch[1]
    offset_or_outside row_at[I], scratch[1], inside
    .set I, I + 1
  .endr
.endm

// Loads or stores the group, `width` elements of that many bytes at a time. Each
// piece starts in the register where its first sum would be.
.macro move_pieces way, data, width, bytes
  .vreg at, VALUES / \width
  .set I, 0
  .rept at.count
    v_add_nc_u32 at[I], row_at[I*\width/COLUMNS], column_at[I*\width%COLUMNS]
    .set I, I + 1
  .endr
  .set I, 0
  .rept at.count
    .set REG, I * \width * CELL_REGS
    buffer_move \way, \width*\bytes, \data[REG:REG+(\width*\bytes-1)/4], at[I], c_resource
    .if PACED
      .ifc \way, store
        wait store=0
      .endif
    .endif
    .set I, I + 1
  .endr
  .free at
.endm
