// RUN: dotasm check %s -mcpu=gfx1100 --report | FileCheck %s
// RUN: dotasm asm %s -mcpu=gfx1100 -o %t && dotasm check %t --report --json \
// RUN:   | FileCheck %s --check-prefix=JSON

.include "dotasm.inc"

.kernel loops, workgroup=256
.lds tile, 1024
.vreg sums, 127
  v_mov_b32 sums[126], 0
  s_mov_b32 s20, 4
outer:
  s_mov_b32 s21, 4
inner:
  ds_load_b32 sums[0], v0
  wait lds=0
  v_dot4_u32_u8 sums[126], sums[0], sums[0], sums[126]
  v_dual_mov_b32 v2, 0 :: v_dual_mov_b32 v3, 0
  s_sub_u32 s21, s21, 1
  s_cbranch_scc0 inner
  barrier
  s_sub_u32 s20, s20, 1
  s_cbranch_scc0 outer
  s_endpgm
.end_kernel
// CHECK:      loops on gfx1100, wave32, WGP mode
// CHECK-NEXT:   VGPRs           128 used, 144 allocated
// CHECK-NEXT:   SGPRs           22 used
// CHECK-NEXT:   LDS             1024 bytes
// CHECK-NEXT:   scratch         0 bytes
// CHECK-NEXT:   workgroup       256 work-items
// CHECK-NEXT:   waves per SIMD  10 of 16 (modelled), limited by VGPRs
// CHECK-NEXT:   code            13 instructions: 1 dot, 2 valu, 4 salu, 1 lds, 1 wait, 1 barrier,
// CHECK-NEXT:   loop at {{.*}}report.s:13, 10 instructions: 1 dot, 1 valu, 3 salu, 1 lds,
// CHECK-NEXT:     loop at {{.*}}report.s:15, 6 instructions: {{.*}} 1 wait, 1 branch (1 dual)

// JSON:      "findings": [],
// JSON:      "name": "loops",
// JSON:      "vgprs": 128,
// JSON:      "waves_per_simd": 10,
// JSON-NEXT: "limited_by": "VGPRs",
// JSON:      "loops": [
// JSON:        "offset": 8,
// JSON:        "depth": 1,
// JSON:        "offset": 12,
// JSON:        "depth": 2,
// JSON-NEXT:   "instructions": 6,

.kernel much_lds, workgroup=128
.lds tile, 32768
  s_endpgm
.end_kernel
// CHECK: much_lds on gfx1100
// CHECK: waves per SIMD  4 of 16 (modelled), limited by LDS
