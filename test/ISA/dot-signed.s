// The signed dots stay signed on the families that have only the mixed-sign opcode.

// RUN: dotasm asm -mcpu=gfx1100 -show-encoding %s 2>&1 | FileCheck %s
// RUN: dotasm asm -mcpu=gfx1201 -show-encoding %s 2>&1 | FileCheck %s

v_dot4_i32_i8 v1, v2, v3, v1
// CHECK-DAG: v_dot4_i32_iu8 v1, v2, v3, v1 neg_lo:[1,1,0] ; encoding: [0x01,0x40,0x16,0xcc,0x02,0x07,0x06,0x7c]
v_dot8_i32_i4 v1, v2, v3, v1 clamp
// CHECK-DAG: v_dot8_i32_iu4 v1, v2, v3, v1 neg_lo:[1,1,0] clamp ; encoding: [0x01,0xc0,0x18,0xcc,0x02,0x07,0x06,0x7c]
v_dot4_i32_iu8 v4, v2, v3, v1
// CHECK-DAG: encoding: [0x04,0x40,0x16,0xcc,0x02,0x07,0x06,0x1c]
v_dot4_i32_i8 v5, v2, v3, v1 neg_lo:[1,0,0]
// CHECK-DAG: [[@LINE-1]]:30: warning: this makes a source of v_dot4_i32_i8 unsigned
