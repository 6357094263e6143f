// op_sel on 8-bit and 4-bit dots: GFX10 encodes it, later families take its default alone.

// RUN: dotasm asm -mcpu=gfx1030 -show-encoding %s 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=GFX10 --implicit-check-not=warning: < %t
// RUN: not dotasm asm -mcpu=gfx1100 -show-encoding %s 2>&1 > /dev/null \
// RUN:   | FileCheck %s --check-prefix=LATER --implicit-check-not=error:
// RUN: dotasm asm -mcpu=gfx1030 -Werror -Wno-op-sel -show-encoding %s

v_dot4_u32_u8 v1, v2, v3, v1 op_sel:[0,0,0] op_sel_hi:[1,1,1]
// CHECK: encoding: [0x01,0x40,0x17,0xcc,0x02,0x07,0x06,0x1c]
v_dot8_u32_u4 v1, v2, v3, v1 op_sel_hi:[1,1]
// CHECK: encoding: [0x01,0x00,0x19,0xcc,0x02,0x07,0x06,0x1c]

v_dot8_u32_u4 v1, v2, v3, v1 op_sel:[0,1,0]
// CHECK: encoding: [0x01,0x50,0x19,0xcc,0x02,0x07,0x06,0x1c]
// GFX10: [[@LINE-2]]:30: warning: op_sel moves 16-bit halves{{.*}} [-Wop-sel]
// LATER: [[@LINE-3]]:30: error: from GFX11 on v_dot8_u32_u4 takes only op_sel:[0,0,0]
v_dot4_u32_u8 v1, v2, v3, v1 op_sel_hi:[0,1,1] neg_hi:[1,0,0]
// CHECK: encoding: [0x01,0x41,0x17,0xcc,0x02,0x07,0x06,0x14]
// GFX10: [[@LINE-2]]:30: warning: op_sel_hi moves
// LATER: [[@LINE-3]]:30: error: from GFX11 on v_dot4_u32_u8 takes only op_sel_hi:[1,1,1]
