// What dotasm.inc gives on each family; NEXT pins the macros that give nothing.
// DEFINE: %{list} = dotasm asm -show-encoding %s -mcpu
// RUN: %{list}=gfx1012 | FileCheck %s --check-prefixes=ALL,OLD,GFX10,GFX101
// RUN: %{list}=gfx1030 | FileCheck %s --check-prefixes=ALL,OLD,GFX10
// RUN: %{list}=gfx1100 | FileCheck %s --check-prefixes=ALL,OLD,PACKED,GFX110
// RUN: %{list}=gfx1151 | FileCheck %s --check-prefixes=ALL,OLD,PACKED,GFX115
// RUN: %{list}=gfx1201 | FileCheck %s --check-prefixes=ALL,PACKED,GFX12

.include "dotasm.inc"
.include "dotasm.inc"
.kernel k, workgroup=(8, 8)
.vreg item, 2, at=10
.sreg group, 2, at=20
  s_nop 0
// ALL: s_nop 0

  wait vmem=1 + 1, lds=3
// OLD-NEXT:   s_waitcnt vmcnt(2) lgkmcnt(3)
// GFX12-NEXT: s_wait_loadcnt_dscnt 0x203
  wait lds=3, smem=0
// OLD-NEXT:   s_waitcnt lgkmcnt(0)
// GFX12-NEXT: s_wait_dscnt 0x3
// GFX12-NEXT: s_wait_kmcnt 0x0
  wait store=1
// OLD-NEXT:   s_waitcnt_vscnt null, 0x1
// GFX12-NEXT: s_wait_storecnt 0x1
  wait vmem=100
// OLD-NEXT:   s_waitcnt vmcnt(62)
// GFX12-NEXT: s_wait_loadcnt 0x3e
  wait
// OLD-NEXT:   s_waitcnt vmcnt(0) lgkmcnt(0)
// OLD-NEXT:   s_waitcnt_vscnt null, 0x0
// GFX12-NEXT: s_wait_loadcnt_dscnt 0x0
// GFX12-NEXT: s_wait_kmcnt 0x0
// GFX12-NEXT: s_wait_storecnt 0x0
  barrier
// OLD-NEXT:   s_barrier
// GFX12-NEXT: s_barrier_signal -1
// GFX12-NEXT: s_barrier_wait

  workitem_id item[0], y
// GFX10-NEXT:  v_mov_b32_e32 v10, v1
// PACKED-NEXT: v_bfe_u32 v10, v0, 10, 10
  workitem_id item[1], z
// ALL-NEXT:    v_mov_b32_e32 v11, 0
  workgroup_id group[1], z
// GFX10-NEXT:  s_mov_b32 s21, s4
// GFX110-NEXT: s_mov_b32 s21, s15
// GFX115-NEXT: s_mov_b32 s21, s4
// GFX12-NEXT:  s_pack_hh_b32_b16 s21, ttmp7, 0
// GFX12-NEXT:  s_wait_alu depctr_sa_sdst(0)
  add_address item, group, item[0]
// ALL-NEXT:    v_add_co_u32 v10, vcc_lo, s20, v10
// GFX12-NEXT:  s_wait_alu depctr_va_sdst(0) depctr_va_vcc(0)
// ALL-NEXT:    v_add_co_ci_u32_e64 v11, null, s21, 0, vcc_lo

  before_sgpr_write
// GFX101-NEXT: s_waitcnt_depctr depctr_vm_vsrc(0)
  before_mask_write
// GFX101-NEXT: s_mov_b32 null, 0
// GFX101-NEXT: s_waitcnt_depctr depctr_sa_sdst(0)
  before_branch
// GFX101-NEXT: s_waitcnt_vscnt null, 0x0
  after_transcendental
// GFX110-NEXT: s_waitcnt_depctr depctr_va_vdst(0)
  after_sgpr_write
// GFX12-NEXT:  s_wait_alu depctr_sa_sdst(0)
  s_endpgm
// ALL-NEXT: s_endpgm
.end_kernel
