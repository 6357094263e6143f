// A pipelined kernel in which the checker finds faults, so that it searches
// again without the paths that are never taken. It computes nothing of use.

.macro literal_move to, value
  .long (0b101111101 << 23) | (\to << 16) | (MOVE << 8) | 255
  .long \value
.endm
MOVE = 3 & (.amdgcn.gfx_generation_number == 10)

.macro stage n
  .irp part, 0, 1, 2, 3, 4, 5, 6, 7
    global_load_b32 v[40 + 8 * (\n % 6) + \part], v1, s[0:1] offset:4 * \part
  .endr
  wait vmem=40
  .irp part, 0, 1, 2, 3, 4, 5, 6, 7
    v_fmac_f32 v[8 + \part], v1, v[40 + 8 * ((\n + 1) % 6) + \part]
  .endr
  ds_store_b32 v1, v8 offset:256 * \n
  s_bitcmp1_b32 s4, \n % 3
  s_cbranch_scc1 .Lskip\@
  s_call_b64 s[10:11], rescale
  barrier
.Lskip\@:
  literal_move 12, \n
.endm

.include "dotasm.inc"
.kernel faulty, workgroup=128
.lds tiles, 8192
  v_lshlrev_b32 v1, 2, v0
  s_load_b64 s[4:5], s[0:1], 0
  wait
turn:
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
    stage \n
  .endr
  s_sub_u32 s5, s5, 1
  s_cbranch_scc0 turn
  s_endpgm
rescale:
  .irp bit, 0, 1, 2, 3, 0, 1, 2, 3
    s_bitcmp1_b32 s4, \bit
    s_cbranch_scc0 1f
    v_rcp_f32 v2, v8
    v_cmp_lt_f32 vcc_lo, v2, v9
    v_cndmask_b32 v9, v2, v9, vcc_lo
1:
    s_add_u32 s13, s12, s5
    s_lshl_b32 s13, s13, 1
    v_add_nc_u32 v3, s13, v1
  .endr
  s_setpc_b64 s[10:11]
.end_kernel
