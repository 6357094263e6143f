// One run reports every error, each at its line and column, and writes nothing.
// RUN: rm -f %t && %exits 1 dotasm asm -mcpu=gfx1030 -ferror-limit=0 %s -o %t 2> %t.log
// RUN: FileCheck %s --implicit-check-not=error: < %t.log && test ! -e %t

.set v_acc, 4
.macro clear first, count=2
.endm

  v_mov_b32 v[v_ac], 0
// CHECK: :[[@LINE-1]]:15: error: {{.*}}undefined symbol 'v_ac'; did you mean 'v_acc'?
// CHECK-NEXT: {{^  v_mov_b32 v\[v_ac\], 0$}}
// CHECK-NEXT: ^~~~{{$}}
  v_dot4_u32_u9 v0, v1, v2, v3
// CHECK: :[[@LINE-1]]:3: error: unknown instruction 'v_dot4_u32_u9'; did you mean 'v_dot4_u32_u8'?
  s_movk_i32 s0, exec_lo
// CHECK: :[[@LINE-1]]:18: error: expected an integer
  s_sleep [s0]
// CHECK: :[[@LINE-1]]:11: error: expected an integer
  s_waitcnt null
// CHECK: :[[@LINE-1]]:13: error: expected
  s_delay_alu 0
// CHECK: :[[@LINE-1]]:3: error: gfx1030 has no s_delay_alu; gfx1100 onward do
  claer 1
// CHECK: :[[@LINE-1]]:3: error: unknown instruction or macro 'claer'; did you mean 'clear'?
  clear 1, cuont=3
// CHECK: :[[@LINE-1]]:12: error: macro 'clear' has no parameter 'cuont'; did you mean 'count'?
// CHECK: :6:8: note: the macro is defined here
  clear 1, 2, 3
// CHECK: :[[@LINE-1]]:15: error: too many arguments: macro 'clear' takes 2 (first, count)
  .p2aling 2
// CHECK: :[[@LINE-1]]:3: error: unknown directive '.p2aling'; did you mean '.p2align'?
  .balign 3
// CHECK: :[[@LINE-1]]:11: error: alignment must be a power of 2
  .long 1 +
// CHECK: :[[@LINE-1]]:12: error: expected an expression before the end of the line
  .long 8 / (v_acc - 4)
// CHECK: :[[@LINE-1]]:11: error: division by zero
  .long 089
// CHECK: :[[@LINE-1]]:9: error: '089' is not a number: a leading 0 makes it octal
  .short 70000
// CHECK: :[[@LINE-1]]:10: error: the value 70000 does not fit in 16 bits; the range is -32768 to 65535
  .rept count
  .endr
// CHECK: :[[@LINE-2]]:9: error: the value of 'count' is needed here, so define it first
  .include "absent.inc"
// CHECK: :[[@LINE-1]]:12: error: cannot find 'absent.inc' in the working directory, {{.*}} with -I
  .cv_func_id 0
// CHECK: :[[@LINE-1]]:3: error: '.cv_func_id' is CodeView
  .error "tile too large"
// CHECK: :[[@LINE-1]]:3: error: tile too large
loop:
loop:
// CHECK: :[[@LINE-1]]:1: error: redefinition of 'loop'
// CHECK: :[[@LINE-3]]:1: note: first defined here
  .endif
// CHECK: :[[@LINE-1]]:3: error: '.endif' without an '.if'
  .if 1
// CHECK: :[[@LINE-1]]:3: error: this conditional has no '.endif'

// These show only once the whole source is read.
  s_branch lop
// CHECK: :[[@LINE-1]]:12: error: undefined symbol 'lop'; did you mean 'loop'?
  s_branch 1f
// CHECK: :[[@LINE-1]]:12: error: no label '1:' follows
  v_mov_b32 v0, v_acx
// CHECK: :[[@LINE-1]]:17: error: undefined symbol 'v_acx'; did you mean 'v_acc'?
