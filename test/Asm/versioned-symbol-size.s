// LLVM's writer reads the size of a symbol that only `.symver` names, and ends
// the process if that is no number.
// RUN: %exits 1 dotasm asm -mcpu=gfx1100 %s -o %t 2>&1 | FileCheck %s --implicit-check-not=LLVM
.addrsig_sym a
// CHECK: versioned-symbol-size.s:[[#@LINE+1]]:{{[0-9]+}}: error:
.size a, max(a,2)
.symver a, a@V1
