// RUN: not dotasm asm -mcpu=gfx1100 -ferror-limit=0 %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error:

a: b: c: d: e: s_endpgm
.rodata
.amdhsa_ieee_mode 1
// CHECK: [[@LINE-1]]:1: error: '.amdhsa_ieee_mode' belongs between '.amdhsa_kernel NAME' and '.end_amdhsa_kernel'
.end_amdhsa_kernel
// CHECK: [[@LINE-1]]:1: error: '.end_amdhsa_kernel' has no '.amdhsa_kernel'

.amdhsa_kernel a
.amdhsa_next_free_vgpr 200 + 57
// CHECK: [[@LINE-1]]:24: error: '.amdhsa_next_free_vgpr' takes 0 to 256, not 257
.amdhsa_ieee_mode -1
// CHECK: [[@LINE-1]]:19: error: '.amdhsa_ieee_mode' takes 0 or 1, not -1
.amdhsa_ieee_mode 1
// CHECK: [[@LINE-1]]:1: error: '.amdhsa_ieee_mode' is given twice for 'a'
// CHECK: [[@LINE-4]]:19: note: first given here
.amdhsa_user_sgpr_private_segment_buffer 1
// CHECK: [[@LINE-1]]:1: error: '.amdhsa_user_sgpr_private_segment_buffer' does not exist on gfx1100, only on GFX10
.amdhsa_accum_offset 4
// CHECK: [[@LINE-1]]:1: error: '.amdhsa_accum_offset' is not a descriptor field of GFX10, GFX11 or GFX12
.amdhsa_kernarg_sise 8
// CHECK: [[@LINE-1]]:1: error: {{.*}}did you mean '.amdhsa_kernarg_size'?
.end_amdhsa_kernel
// CHECK: [[@LINE-1]]:1: error: the descriptor of 'a' needs '.amdhsa_next_free_sgpr'

.macro counts vgprs=8
  .amdhsa_next_free_vgpr \vgprs
  .amdhsa_next_free_sgpr 8
.endm

.amdhsa_kernel a
// CHECK: [[@LINE-1]]:16: error: 'a' already has a descriptor
counts
.end_amdhsa_kernel

.amdhsa_kernel b
counts
.amdhsa_user_sgpr_dispatch_ptr 1
.amdhsa_user_sgpr_count 1
// CHECK: [[@LINE-1]]:25: error: the enabled user SGPRs take 2 registers; raise the count or leave it out
.amdhsa_reserve_xnack_mask 1
// CHECK: [[@LINE-1]]:28: error: '.amdhsa_reserve_xnack_mask' must be 0 for gfx1100
.amdhsa_wavefront_size32 1
.amdhsa_shared_vgpr_count 1
// CHECK: [[@LINE-1]]:27: error: shared VGPRs exist only in wave64
.end_amdhsa_kernel

.amdhsa_kernel c
counts 240
.amdhsa_wavefront_size32 0
.amdhsa_shared_vgpr_count 3
// CHECK: [[@LINE-1]]:27: error: the kernel's own VGPRs leave room for a shared count of at most 2
.end_amdhsa_kernel

.amdhsa_kernel d
.amdhsa_kernel e
// CHECK: [[@LINE-1]]:16: error: 'd' has not ended; put '.end_amdhsa_kernel' before this line
// CHECK: [[@LINE-2]]:16: error: '.amdhsa_kernel' has no '.end_amdhsa_kernel'
