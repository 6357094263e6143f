// RUN: dotasm asm -mcpu=gfx1101 -show-encoding %s | FileCheck %s
// RUN: dotasm asm -mcpu=gfx1101 --no-check %s -o %t && llvm-nm %t | FileCheck %s --check-prefix=SYMBOL --implicit-check-not=acc
// RUN: llvm-objdump -d %t | FileCheck %s --check-prefix=LABEL
// SYMBOL: T one

size = 7
.macro clear_high pair
  v_mov_b32 \pair[1], 0
.endm

.kernel one, workgroup=(2 + 2) * 16
// Allocation starts past the launch registers, s[0:4] and v0, and fills gaps.
.sreg quad, 4
.sreg pair, 2
.sreg single
  s_load_b128 quad, pair, single
// CHECK: s_load_b128 s[8:11], s[6:7], s5
.vreg acc, 8, align=8
.vreg odd, bank=3
.vreg fixed, 2, at=100
.vreg low
  v_add3_u32 low, odd, fixed[1], acc[acc.count - 1]
// CHECK: v_add3_u32 v1, v3, v101, v15

.alias upper, acc[4:7]
.alias last, upper[1:3][2]
  ds_store_b128 last, upper
// CHECK: ds_store_b128 v15, v[12:15]
  clear_high upper[2:3]
// CHECK: v_mov_b32_e32 v15, 0

// A local name hides a symbol. LDS is aligned as its size suggests.
.arg s, u16
.arg size, f64
.lds flag, 1
.lds counter, 4
.lds tile, 64
.lds far, 4, align=256
  ds_store_2addr_b32 low, low, low offset0:counter offset1:tile
// CHECK: offset0:4 offset1:16
  s_add_u32 single, size, far + tile.size + workgroup.x
// CHECK: s_add_u32 s5, 8, 0x180

// What is freed is used again, under any name.
.free acc, tile, kernarg, workitem_id
.vreg upper, 6
.vreg zero
.sreg address, 2
.lds reused, 32
  global_load_b32 upper[0], zero, address offset:reused
// CHECK: global_load_b32 v4, v0, s[0:1] offset:16
again:
  s_branch again
.end_kernel

// Names, labels and the wave size end with their block.
.kernel two, wave=64
.vreg acc
  s_branch again
again:
  v_cmp_eq_u32 vcc, size, acc
// CHECK: v_cmp_eq_u32_e32 vcc, 7, v1
.end_kernel
  v_cmp_eq_u32 vcc_lo, 0, v0
// CHECK: v_cmp_eq_u32_e32 vcc_lo, 0, v0

// LABEL: BFA0FFFF
// LABEL: BFA00000
