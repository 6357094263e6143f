// A constant that is set after its use means its value. llvm-mc subtracts the literal's address.
// RUN: dotasm asm -mcpu=gfx1030 --emit bin %s -o - | od -An -v -tx4 -w8 | FileCheck %s

  v_mov_b32 v0, depth               // CHECK:      7e0002ff 000003e8
  v_mov_b32 v0, depth * 2 + 1       // CHECK-NEXT: 7e0002ff 000007d1
  v_mov_b32 v0, -depth              // CHECK-NEXT: 7e0002ff fffffc18
  v_mov_b32 v0, max(depth, 4096)    // CHECK-NEXT: 7e0002ff 00001000
  v_mov_b32 v0, through             // CHECK-NEXT: 7e0002ff 000003eb
  s_mov_b32 s0, wide@abs32@hi       // CHECK-NEXT: be8003ff 00000012

// The size is fixed before the value is known, so a small one is a literal too.
  s_mov_b32 s0, one                 // CHECK-NEXT: be8003ff 00000001

// The next definition wins.
.set depth, 1000
  s_mov_b32 s0, depth               // CHECK-NEXT: be8003ff 000003e8
.set through, depth + three
.set depth, 2000
  s_mov_b32 s0, depth               // CHECK-NEXT: be8003ff 000007d0

// A difference of labels is a constant, and a label alone counts from the literal.
begin:
  s_mov_b32 s0, size                // CHECK-NEXT: be8003ff 00000018
  s_mov_b32 s0, (end - begin) / 4   // CHECK-NEXT: be8003ff 00000006
  s_mov_b32 s0, end                 // CHECK-NEXT: be8003ff 00000004
end:

size = end - begin
one = 1
three = 3
wide = 0x1234567890
