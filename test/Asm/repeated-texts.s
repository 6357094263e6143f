// The assembler remembers what it found in a text that it reads often: calls, repeats, branches and
// expressions. What the text means may still change.

// RUN: not dotasm asm -mcpu=gfx1100 %s -o %t.o 2> %t | uniq -c | FileCheck %s --match-full-lines
// RUN: FileCheck %s --check-prefix=MESSAGE --implicit-check-not=error: < %t

.macro inner what
  .print "first \what"
.endm
.macro calls
  inner %n
.endm
.macro often name
  .rept 5
    \name
  .endr
.endm

n = 1
often calls
// CHECK: 5 first %n
.purgem inner
.macro inner what, more=default
  .print "second \what \more"
.endm
often calls
// CHECK-NEXT: 5 second %n default
.altmacro
often calls
// CHECK-NEXT: 5 second 1 default
n = 2
often calls
// CHECK-NEXT: 5 second 2 default
.noaltmacro
often calls
// CHECK-NEXT: 5 second %n default

.macro branches
  .if 6 / n == 3
    .print "two"
  .elseif n == 3
    .rept n - 1
      .irp each, a
        .print "three \each"
      .endr
    .endr
  .else
    .rept n
      .print "many"
    .endr
  .endif
.endm
often branches
// CHECK-NEXT: 5 two
n = 3
often branches
// CHECK-NEXT: 10 three a
n = 4
often branches
n = 7
often branches
// CHECK-NEXT: 55 many

.macro counts
  .print "call \+"
.endm
often counts
// CHECK-NEXT: 1 call 0
// CHECK-NEXT: 1 call 1
// CHECK-NEXT: 1 call 2
// CHECK-NEXT: 1 call 3
// CHECK-NEXT: 1 call 4

.macro uses
  v_mov_b32 v[64 / n + 1], 0 ; Room for a whole block of text.
.endm
often uses
n = 0
uses
// MESSAGE: [[@LINE-5]]:{{[0-9]+}}: error: division by zero
// MESSAGE: [[@LINE-2]]:1: note: in macro 'uses', called here
n = later
uses
// MESSAGE: [[@LINE-9]]:{{[0-9]+}}: error: {{.*}}'later'
// MESSAGE: [[@LINE-2]]:1: note: in macro 'uses', called here
