// An instruction in a text that is read often is filled in without being read again. Its numbers,
// and what its words mean, may still change.

// RUN: not dotasm asm -mcpu=gfx1100 %s -show-encoding 2> %t | grep encoding | uniq -c \
// RUN:   | FileCheck %s
// RUN: FileCheck %s --check-prefix=MESSAGE --implicit-check-not=error: < %t

.macro often name
  .rept 6
    \name
  .endr
.endm

.macro moves
  v_mov_b32 v[r + 1], 7   // A comment, and then an empty line.

.endm
r = 1
often moves
// CHECK: 6 v_mov_b32{{.*}} v2, 7 {{.*}}[0x87,0x02,0x04,0x7e]
r = 254
often moves
// CHECK-NEXT: 6 v_mov_b32{{.*}} v255, 7 {{.*}}[0x87,0x02,0xfe,0x7f]
r = 255
moves
// MESSAGE: [[#@LINE-11]]:{{[0-9]+}}: error: {{.*}}256
// MESSAGE: [[#@LINE-2]]:1: note: in macro 'moves', called here

// The mnemonic becomes a macro, and then an instruction again.
r = 3
.macro v_mov_b32 to, from
  s_nop \from
.endm
often moves
// CHECK-NEXT: 6 s_nop 7
.purgem v_mov_b32
often moves
// CHECK-NEXT: 6 v_mov_b32{{.*}} v4, 7

// The same for the second of a pair, and in a branch that is written in capitals.
.macro pair
  .IF r == 3
    s_sleep 1
    s_setprio 1
  .ELSE
label\@: s_sleep 2
  .ENDIF
.endm
.macro plain_pair
  s_sleep 1
  s_setprio 1
.endm
often plain_pair
// CHECK-COUNT-6: 1 s_setprio 1
.macro s_setprio level
  s_sleep \level
.endm
often plain_pair
often pair
// CHECK-NEXT: 24 s_sleep 1
r = 0
often pair
// CHECK-NEXT: 6 s_sleep 2

// A mask is one register in wave32, and two in wave64.
.macro compares
  v_cmp_eq_u32 s[r + 20], v0, v0
.endm
.kernel narrow, wave=32
  often compares
  s_endpgm
.end_kernel
// CHECK-NEXT: 6 v_cmp_eq_u32{{.*}} s20, v0, v0
.kernel wide, wave=64
  compares
// MESSAGE: [[#@LINE-9]]:{{[0-9]+}}: error:
// MESSAGE: [[#@LINE-2]]:3: note: in macro 'compares', called here

// A name that was a number now stands for a register.
.vreg r
  moves
// MESSAGE: error: 'r' names v{{[0-9]+}}, but a number is needed here
  s_endpgm
.end_kernel
