// RUN: %verify %s gfx1030,gfx1100,gfx1200 -w -Wredundant-wait -Wstrong-wait -Wlegacy-wait
// RUN: dotasm check %s -mcpu=gfx1030,gfx1100,gfx1200 2>&1 | count 0

.include "dotasm.inc"

.kernel redundant
.arg data, ptr
  wait vmem=0                             // -Wredundant-wait: this wait does nothing
  global_load_b32 v1, v0, kernarg
  wait vmem=1                             // -Wredundant-wait: this wait does nothing
  wait vmem=0
  global_store_b32 v0, v1, kernarg
  s_endpgm
.end_kernel

.kernel needed_by_a_later_round
.arg data, ptr
  v_mov_b32 v1, 0
again:
  wait vmem=0
  v_cmp_eq_u32 vcc_lo, 0, v1
  global_load_b32 v1, v0, kernarg
  s_cbranch_vccz again
  s_endpgm
.end_kernel

.kernel strong
.lds tile, 1024
  ds_load_b32 v1, v0
  ds_load_b32 v2, v0 offset:4
  ds_load_b32 v3, v0 offset:8
  wait lds=0
    // -Wstrong-wait gfx1[01]: 's_waitcnt lgkmcnt(1)' would do
    // -Wstrong-wait gfx12: 's_wait_dscnt 1' would do
  v_add_f32 v4, v1, v2
  s_endpgm
.end_kernel

.kernel for_a_barrier
.lds tile, 1024
  ds_store_b32 v0, v0
  wait lds=0
  barrier
  s_endpgm
.end_kernel

.kernel legacy
.lds tile, 1024
  ds_load_b32 v1, v0
  s_waitcnt lgkmcnt(0)                    // -Wlegacy-wait gfx12: waits for everything
  v_add_f32 v4, v1, v1
  s_endpgm
.end_kernel
