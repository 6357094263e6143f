// The modelled bank conflicts of one wave, for lanes that are a stride apart.

// RUN: dotasm run %s -mcpu=gfx1100 --grid 1 --block 32 --stats - \
// RUN:   | grep -A2 '"ds_load' | FileCheck %s --implicit-check-not=conflicts

.kernel strides
.lds table, 16384
.macro load stride, instruction:vararg
  v_mul_u32_u24 v1, \stride, v0
  \instruction
.endm
  load 0, ds_load_b32 v4, v1
  load 1, ds_load_u8 v4, v1
  load 4, ds_load_b32 v4, v1
  load 132, ds_load_b32 v4, v1
  load 8, ds_load_b64 v[4:5], v1
  load 16, ds_load_b128 v[4:7], v1
  load 8, ds_load_b32 v4, v1 offset:4
// CHECK: offset:4"
// CHECK: "lds_bank_conflicts": 1{{$}}
  load 128, ds_load_b32 v4, v1 offset:8
// CHECK: "lds_bank_conflicts": 31
  load 128, ds_load_b32 v4, v1 offset:12
// CHECK: "lds_bank_conflicts": 31
  load 128, ds_load_b128 v[4:7], v1
// CHECK: "lds_bank_conflicts": 28
  load 16, ds_load_2addr_b32 v[4:5], v1 offset1:1
// CHECK: "lds_bank_conflicts": 6
  s_mov_b32 exec_lo, 0x8000000f
  load 128, ds_load_b32 v4, v1
// CHECK: "lds_bank_conflicts": 4
  s_endpgm
.end_kernel
