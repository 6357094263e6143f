// Each error points at the part that is wrong, and says what would be right.

// RUN: not dotasm asm -mcpu=gfx1010 -show-encoding %s 2>&1 > /dev/null \
// RUN:   | FileCheck %s --implicit-check-not=error:

v_dot4_u32_u8 v0, v1, v2, v3
// CHECK: [[@LINE-1]]:1: error: gfx1010 has no v_dot4_u32_u8; gfx1011, gfx1012 and gfx1030 onward do
  v_add_f23 v0, v1, v2
// CHECK: [[@LINE-1]]:3: error: unknown instruction 'v_add_f23'; did you mean 'v_add_f32'?
image_load v[0:2], v0, s[0:7] dmask:0xf dim:SQ_RSRC_IMG_1D
// CHECK: [[@LINE-1]]:12: error: with this dmask, d16 and tfe, the data must be 4 registers
exp mrt8 v0, v1, v2, v3
// CHECK: [[@LINE-1]]:5: error: expected one of mrt0,

v_fma_f32 v0, v1, v2
// CHECK: [[@LINE-1]]:1: error: v_fma_f32 takes 4 operands, not 3
v_mov_b32 s0, v1
// CHECK: [[@LINE-1]]:11: error: expected a VGPR
v_add_f64 v[0:1], v2, v[4:5]
// CHECK: [[@LINE-1]]:19: error: expected {{.*}}, but v2 is 1 register
s_load_dwordx4 s[2:5], s[0:1], 0
// CHECK: [[@LINE-1]]:16: error: s[2:5] is not aligned: 4 scalar registers must start at a multiple of 4
v_mov_b32 v[3:2], 0
// CHECK: [[@LINE-1]]:13: error: the range 3:2 runs backwards
v_mov_b32 v[later], 0
// CHECK: [[@LINE-1]]:13: error: 'later' must be a known number here
v_fma_f32 v0, s1, s2, s3
// CHECK: [[@LINE-1]]:23: error: the constant bus carries only two scalar values
v_fma_f32 v0, 100.0, 200.0, v1
// CHECK: [[@LINE-1]]:22: error: an instruction holds only one literal
v_pk_add_f16 v0, -v1, v2
// CHECK: [[@LINE-1]]:18: error: this operand cannot take a minus sign; use neg_lo and neg_hi

global_load_dword v0, v1, off
// CHECK: [[@LINE-1]]:23: error: with 'off' for a base, the address must be 2 VGPRs
global_load_dword v0, v1, exec
// CHECK: [[@LINE-1]]:27: error: expected
buffer_load_dword v0, v1, s[0:3], 0
// CHECK: [[@LINE-1]]:23: error: without idxen or offen, the address must be 'off'
global_atomic_add v0, v[2:3], v1, off
// CHECK: [[@LINE-1]]:19: error: an atomic with a destination needs glc
ds_read_b32 v0, v1 ofset:4
// CHECK: [[@LINE-1]]:20: error: unknown modifier 'ofset'; did you mean 'offset'?
ds_read_b32 v0, v1 offset:4 offset:8
// CHECK: [[@LINE-1]]:29: error: 'offset' sets again what 'offset:4' has set
ds_read_b32 v0, v1 glc
// CHECK: [[@LINE-1]]:20: error: ds_read_b32 takes no 'glc' on gfx1010
s_getreg_b32 s0, hwreg(HW_REG_MOOD)
// CHECK: [[@LINE-1]]:24: error: expected one of {{.*}}did you mean 'HW_REG_MODE'?
