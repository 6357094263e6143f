// The assembler remembers lines that repeat. What a line means may still change.

// RUN: not dotasm asm -mcpu=gfx1200 -show-encoding %s 2> %t | tail -n 8 | FileCheck %s
// RUN: FileCheck %s --check-prefix=MESSAGE < %t

.macro lines
  v_mov_b32 v[n], 0
  v_mov_b32 v0, EXEC_LO
  v_mov_b32 v0, /* one
  */ n
  v_mov_b32 v9, 1 ; a comment
.endm
.macro compare
  v_cmp_eq_u32 s4, v0, v1
.endm

n = 1
.rept 2000
  lines
  compare
.endr
n = 2
EXEC_LO = 5
.amdgcn.next_free_vgpr = 0
lines
// CHECK:      v_mov_b32_e32 v2, 0
// CHECK-NEXT: v_mov_b32_e32 v0, 5
// CHECK-NEXT: v_mov_b32_e32 v0, 2
// CHECK-NEXT: v_mov_b32_e32 v9, 1
s_movk_i32 s0, .amdgcn.next_free_vgpr
// CHECK-NEXT: s_movk_i32 s0, 0xa

s_wait_kmcnt 99
s_wait_kmcnt 99
s_wait_kmcnt 99
// MESSAGE: [[@LINE-3]]:14: warning: kmcnt counts
// MESSAGE: [[@LINE-3]]:14: warning: kmcnt counts
// MESSAGE: [[@LINE-3]]:14: warning: kmcnt counts

.wavefront_size 64
compare
// MESSAGE: error: expected {{.*}}, but s4 is 1 register
