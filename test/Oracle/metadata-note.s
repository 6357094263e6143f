// Every way to write a YAML value gives llvm-mc's MessagePack, and survives `dis`.
//
// RUN: llvm-mc -triple amdgcn-amd-amdhsa -mcpu=gfx1030 -filetype=obj %s -o %t.o
// RUN: ld.lld -shared %t.o -o %t.lld
// RUN: dotasm asm -mcpu=gfx1030 %s -o %t.ours
// RUN: %python %S/Inputs/compare_objects.py %t.ours %t.lld
// RUN: dotasm dis %t.lld | tee %t.s | dotasm asm - -o %t.again
// RUN: grep -x '  .amdgpu_metadata' %t.s
// RUN: %python %S/Inputs/compare_objects.py --loaded %t.again %t.lld

.amdgpu_metadata
---
amdhsa.version: [!str 1, "2"]
amdhsa.kernels:
integers: [0, 127, 128, 255, 256, 65536, 4294967296, 0x10, 010, 0b11, 0o7, "12", '0x10', !int 5, !!str 7]
negative: [-0, -1, -32, -33, -129, -32769, -2147483649]
floats: [1.5, +4, 1e3, 0.1, 1e-50, 1e50, inf, 0x1p3, 18446744073709551616, !float 1, ""]
booleans: [true, false, !bool true]
strings: [True, yes, no, y, N, on, ~, null, .inf, 1_000, !str 12, "a\tb", 'it''s', a b]
nothing: !nil x
keys: {b: 1, a, B: , 5: 6, "7": 1, true: 2, -1: 3}
block: |
  a text that is longer than the 31 bytes of a short string,
  on two lines
nested:
  - - 1
    - {}
  - a: &anchor []
...
.end_amdgpu_metadata
