// RUN: not dotasm asm -mcpu=gfx1030 %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error:

.hsa_code_object_version 2,1
// CHECK: [[@LINE-1]]:1: error: '.hsa_code_object_version' is code object v2 syntax, which ROCm no longer loads; use '.amdhsa_code_object_version'
.amdgpu_hsa_kernel k
// CHECK: [[@LINE-1]]:1: error: {{.*}} v2 syntax{{.*}} use '.amdhsa_kernel' or '.kernel'
k:
.amd_kernel_code_t
// CHECK: [[@LINE-1]]:1: error: {{.*}} v2 syntax{{.*}} use '.amdhsa_kernel' or '.kernel'
  enable_sgpr_kernarg_segment_ptr = 1
  not a statement
.end_amd_kernel_code_t
  s_endpgm
