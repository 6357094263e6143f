// Where VGPRs have banks, the cure of cmpx-to-permlane names none. Moving v0
// onto itself would write v256 here, and read it too soon after v_rcp_f32.
// RUN: dotasm asm -mcpu=gfx1250 --auto=hazards -Werror %s -o %t
// RUN: dotasm asm -mcpu=gfx1250 --auto=hazards -show-encoding %s | FileCheck %s

.kernel k
  s_cmp_eq_u32 ttmp9, 0
  s_cbranch_scc1 1f
  v_cmpx_lt_u32 3, v0
  s_branch 2f
1:
  v_rcp_f32 v0, v0
2:
  s_set_vgpr_msb 0x40
  v_permlane16_b32 v257, v0, 0, 0
  s_endpgm
.end_kernel
// CHECK:      s_set_vgpr_msb
// CHECK-NEXT: v_cmp_eq_u32_e64 null, 0, 0
// CHECK-NEXT: v_permlane16_b32
