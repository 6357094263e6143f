// One source finds its ids and hidden arguments on every kind of launch state.
// RUN: for cpu in gfx1010 gfx1030 gfx1100 gfx1101 gfx1150 gfx1200; do for wave in 32 64; do \
// RUN:   dotasm asm -Werror -mcpu=$cpu --defsym WAVE=$wave %s -o %t && \
// RUN:   dotasm run %t --grid 2,3,4 --block 5,6,7 --arg out:%t.out:20160 && \
// RUN:   %python -c "import sys, array; \
// RUN:     assert list(array.array('I', open(sys.argv[1], 'rb').read())) == list(range(5040))" %t.out \
// RUN:   || exit 1; done; done

.include "dotasm.inc"

// index = index * extent + digit
.macro append extent, digit
  v_mad_u32_u24 index, index, \extent, \digit
.endm

// Each work-item writes its number in the whole grid, there.
.kernel number, workgroup=(5, 6, 7), wave=WAVE
.arg out, ptr
.arg groups_x, hidden_block_count_x
.arg groups_y, hidden_block_count_y
.sreg args, 4
.sreg group
.vreg index
.vreg item
.vreg address, 2
  s_load_b128 args, kernarg, out
  wait smem=0
  workgroup_id group, z
  v_mov_b32 index, group
  workgroup_id group, y
  append args[groups_y/4], group
  workgroup_id group, x
  append args[groups_x/4], group
  .irp axis, z, y, x
    workitem_id item, \axis
    append workgroup.\axis, item
  .endr
  v_lshlrev_b32 item, 2, index
  add_address address, args[0:1], item
  global_store_b32 address, index, off
  s_endpgm
.end_kernel
