// RUN: %verify %s gfx1250,gfx1251 -w -Wwait -Wcontrol-flow -Wregister-count
// RUN: %python %S/Inputs/wide_products.py gfx1250

.include "dotasm.inc"
.include "plain.inc"

.kernel replays
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  global_store_b32 v0, v1, s[0:1]         // note: 's_wait_xcnt 1'
  global_store_b32 v0, v2, s[0:1]
  v_mov_b32 v1, 0                         // -Wwait: v1 is overwritten while a memory instruction
  global_load_b32 v3, v4, s[0:1]
  wait vmem=0
  v_mov_b32 v2, 0
  s_load_b32 s4, s[2:3]
  s_mov_b32 s2, 0                         // -Wwait: s2 is overwritten
  s_endpgm
.end_kernel

.kernel replays_one_by_one
  global_store_b32 v0, v1, s[0:1]
  v_mov_b32 v1, 0
  s_endpgm
.end_kernel

.kernel copies
  global_load_async_to_lds_b32 v1, v0, s[0:1]  // note: 's_wait_asynccnt 0'
  tensor_load_to_lds s[4:7], s[8:15]
  s_wait_tensorcnt 0
  ds_load_b32 v2, v1                      // -Wwait: LDS is accessed while a load into it
  s_endpgm
.end_kernel

.kernel banks
  s_set_vgpr_msb 0x80
  global_load_b32 v515, v0, s[0:1]
  s_set_vgpr_msb 0x01
  v_mov_b32 v1, v259
  s_set_vgpr_msb 0x02
  v_mov_b32 v1, v3                        // -Wwait: v515 is read
  s_endpgm
.end_kernel

.kernel banks_that_disagree
  s_cbranch_scc0 1f                       // -Wcontrol-flow: other VGPR banks
  s_set_vgpr_msb 0x40
1:
  v_mov_b32 v1, 0
  s_endpgm
.end_kernel

begin beyond_the_count
  s_set_vgpr_msb 0x40
  v_mov_b32 v40, 0
  v_mov_b32 v64, 0                        // -Wregister-count: v320
  s_endpgm
finish beyond_the_count, vgprs=320
