// How epilogue.inc reaches a tile of C whose rows may lie any distance apart: by
// 64-bit addresses, with the lanes off that are outside C. Its columns are
// neighbours.

.macro open_c lane_offset
  .vreg corner, 2
  .sreg column_inside, COLUMNS
  .vreg place
  v_mad_u64_u32 corner, null, left, c_column_bytes[0], c_start
  .set J, 0
  .rept COLUMNS
    place_sum 0, J
    v_add_nc_u32 place, SUM_COLUMN, left
    v_cmp_gt_u32 column_inside[J], columns_left, place
    .set J, J + 1
  .endr
.endm

.macro address_rows
  .vreg row_address, 2 * TOGETHER
  .sreg row_inside, TOGETHER
  .set I, 0
  .rept TOGETHER
    place_sum I, 0
    v_add3_u32 place, group_row, SUM_ROW, top
    v_cmp_gt_u32 row_inside[I], rows_left, place
    step_address row_address[2*I:2*I+1], corner, c_row_bytes, place
    .set I, I + 1
  .endr
.endm

// As in near.inc.
.macro move_pieces way, data, width, bytes
  .set I, 0
  .rept VALUES / \width
    .set REG, I * CELL_REGS
    .set P, I / COLUMNS * 2
    place_sum 0, I%COLUMNS
    s_and_b32 exec_lo, row_inside[I/COLUMNS], column_inside[I%COLUMNS]
    global_move \way, \width*\bytes, \data[REG:REG+(\width*\bytes-1)/4], row_address[P:P+1], SUM_COLUMN*\bytes
    .set I, I + \width
  .endr
  s_mov_b32 exec_lo, -1
.endm

.macro global_move way, bytes, data, address, offset
  .irp bits, 16, 32, 64, 128
    .if 8 * \bytes == \bits
      .ifc \way, store
        global_store_b\bits \address, \data, off offset:\offset
      .elseif \bits == 16
        global_load_u16 \data, \address, off offset:\offset
      .else
        global_load_b\bits \data, \address, off offset:\offset
      .endif
    .endif
  .endr
.endm
