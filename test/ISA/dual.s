// RUN: not dotasm asm -mcpu=gfx1100 -show-encoding %s 2>&1 > /dev/null \
// RUN:   | FileCheck %s --check-prefixes=CHECK,GFX11 --implicit-check-not=error:
// RUN: not dotasm asm -mcpu=gfx1200 -show-encoding %s 2> %t | FileCheck %s --check-prefix=GFX12
// RUN: FileCheck %s --implicit-check-not=error: < %t

v_dual_fmac_f32 v0, v6, v8 :: v_dual_fmac_f32 v1, v6, v9
// GFX11: [[@LINE-1]]:51: error: v6 and v6 are in the same bank{{.*}}only GFX12 lets both halves read one register
// GFX12: encoding: [0x06,0x11,0x00,0xc8,0x06,0x13,0x00,0x00]

v_dual_fmac_f32 v0, v6, v8 :: v_dual_fmac_f32 v1, v7, v12
// CHECK: [[@LINE-1]]:55: error: v8 and v12 are in the same bank; the src1 VGPRs
v_dual_mul_f32 v0, v6, v8 :: v_dual_mul_f32 v2, v7, v9
// CHECK: [[@LINE-1]]:45: error: one destination of a dual instruction must be even
v_dual_mul_f32 v0, 1.5, v8 :: v_dual_mul_f32 v1, 2.5, v9
// CHECK: [[@LINE-1]]:50: error: an instruction holds only one literal
v_dual_add_nc_u32 v0, v6, v8 :: v_dual_mul_f32 v1, v7, v9
// CHECK: [[@LINE-1]]:1: error: v_dual_add_nc_u32 can only be the second half; swap the halves
v_dual_mul_f32 v0, v6, v8 :: v_mul_f32 v1, v7, v9
// CHECK: [[@LINE-1]]:30: error: v_mul_f32 cannot be half of a dual instruction
v_dual_mul_f32 v0, v6, v8
// CHECK: [[@LINE-1]]:1: error: v_dual_mul_f32 is half of a dual instruction; join two with '::'

.wavefront_size 64
v_dual_mul_f32 v0, v6, v8 :: v_dual_mul_f32 v1, v7, v9
// CHECK: [[@LINE-1]]:1: error: dual instructions need wave32
