// A stencil remembers the symbol that an index began with, and adds up plain terms itself.

// RUN: dotasm asm -mcpu=gfx1100 -show-encoding %s | FileCheck %s

base = 8
base_2 = 16
a_name_that_is_longer_1_than_its_key_holds = 1
a_name_that_is_longer_2_than_its_key_holds = 2
v_mov_b32 v[base], 0                                       // CHECK:      v8,
v_mov_b32 v[base+1], 0                                     // CHECK-NEXT: v9,
v_mov_b32 v[base_2+1], 0                                   // CHECK-NEXT: v17,
v_mov_b32 v[base+1+2*8+3], 0                               // CHECK-NEXT: v28,
v_mov_b32 v[base+2*3*4], 0                                 // CHECK-NEXT: v32,
v_mov_b32 v[base+010], 0                                   // CHECK-NEXT: v16,
v_mov_b32 v[base+2*010], 0                                 // CHECK-NEXT: v24,
v_mov_b32 v[base+0x10], 0                                  // CHECK-NEXT: v24,
v_mov_b32 v[base+1000-990], 0                              // CHECK-NEXT: v18,
v_mov_b32 v[base+1<<2], 0                                  // CHECK-NEXT: v12,
base = 40
v_mov_b32 v[base+1], 0                                     // CHECK-NEXT: v41,
v_mov_b32 v[a_name_that_is_longer_1_than_its_key_holds], 0 // CHECK-NEXT: v1,
v_mov_b32 v[a_name_that_is_longer_2_than_its_key_holds], 0 // CHECK-NEXT: v2,

// Each line of a run sees the registers of those before it.
// RUN: dotasm asm -mcpu=gfx1100 --no-check %s -o %t && dotasm dis %t | FileCheck %s --check-prefix=COUNT
v_mov_b32 v[.amdgcn.next_free_vgpr], 0 // COUNT:      v_mov_b32{{.*}} v42,
v_mov_b32 v[.amdgcn.next_free_vgpr], 0 // COUNT-NEXT: v43,
v_mov_b32 v[.amdgcn.next_free_vgpr], 0 // COUNT-NEXT: v44,
