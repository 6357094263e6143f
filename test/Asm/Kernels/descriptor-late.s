// A field may name symbols that are set later, and is range-checked all the same.
// RUN: dotasm asm -mcpu=gfx1100 --no-check %s -o %t
// RUN: llvm-objdump -D -j .rodata %t | FileCheck %s
// RUN: not dotasm asm -mcpu=gfx1100 --defsym BROKEN=1 %s -o %t 2>&1 | FileCheck %s --check-prefix=BROKEN

.globl k
.rodata
.p2align 6
.amdhsa_kernel k
  .amdhsa_next_free_vgpr max(vgprs, 9)
// BROKEN: [[@LINE-1]]:26: error: '.amdhsa_next_free_vgpr' takes 0 to 256, not 300
  .amdhsa_group_segment_fixed_size lds_bytes
// BROKEN: [[@LINE-1]]:36: error: the value of '.amdhsa_group_segment_fixed_size' never becomes a number
  .amdhsa_inst_pref_size (end - k) / 128
  .amdhsa_next_free_sgpr 0 .amdhsa_wavefront_size32 is_wave32
.end_amdhsa_kernel

.text
.p2align 8
k:
  s_nop 0
  .p2align 8
end:
  s_endpgm

is_wave32 = 0
.ifdef BROKEN
  vgprs = 300
.else
  vgprs = 18
  lds_bytes = 4096
.endif

// CHECK-DAG: .amdhsa_group_segment_fixed_size 4096
// CHECK-DAG: .amdhsa_inst_pref_size 2
// CHECK-DAG: .amdhsa_next_free_vgpr 20
// CHECK-DAG: .amdhsa_wavefront_size32 0
