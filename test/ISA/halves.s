// A 16-bit operand may be a register or its half, with no flag.

// RUN: not dotasm asm -mcpu=gfx1100 -show-encoding %s 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=ERROR --implicit-check-not=error: < %t
// RUN: not dotasm asm -mcpu=gfx1200 -show-encoding %s 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=ERROR --implicit-check-not=error: < %t

v_add_f16 v1.l, v2.l, v3.l
v_add_f16 v1, v2, v3
// CHECK-COUNT-2: encoding: [0x02,0x07,0x02,0x64]
v_add_f16 v1.h, v2.l, v3.h
// CHECK: encoding: [0x02,0x07,0x03,0x65]

// The short encoding spends a register's top bit on the half.
v_add_f16 v200, v2, v3
// CHECK: encoding: [0xc8,0x00,0x32,0xd5,0x02,0x07,0x02,0x00]
v_fma_f16 v1.h, v2.l, v3.h, v4.l
v_fma_f16 v1, v2, v3, v4 op_sel:[0,1,0,1]
// CHECK-COUNT-2: encoding: [0x01,0x50,0x48,0xd6,0x02,0x07,0x12,0x04]

v_add_f16 v1.l, v2, v3.l
// ERROR: [[@LINE-1]]:17: error: write '.l' or '.h' on all the 16-bit VGPRs
v_add_f32 v1, v2.h, v3
// ERROR: [[@LINE-1]]:15: error: this operand is a whole register
v_add_f16_e32 v200, v2, v3
// ERROR: [[@LINE-1]]:15: error: a 16-bit operand of the one-word encoding must be in v0 to v127
v_fma_f16 v1.l, v2.l, v3.l, v4.l op_sel:[1,0,0,0]
// ERROR: [[@LINE-1]]:17: error: '.l' contradicts op_sel
