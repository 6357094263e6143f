// A 64-bit lane mask in wave32 is a finding only where its upper half can change a result.
// RUN: %verify %s %families -Wno-hazard

.kernel harmless
  v_cmp_gt_u32 vcc_lo, 7, v0
  s_and_saveexec_b64 s[20:21], vcc
  s_cbranch_execz 1f
  s_xor_b64 exec, exec, s[20:21]
1:
  s_and_b64 vcc, exec, vcc
  s_cbranch_vccz 2f
  s_cmp_eq_u32 s20, 0
  s_cselect_b64 exec, s[20:21], -1
2:
  s_mov_b32 exec_lo, s20
  s_mov_b32 exec_hi, s21
  s_endpgm
.end_kernel

// An address is no mask, so half of one is simply unset.
.kernel jumps
  v_cmp_gt_u32 vcc_lo, 7, v0
  s_setpc_b64 vcc                         // -Wuninitialized: vcc_hi is read, but nothing has set it
                                          // -Wunchecked: the target of this indirect branch
.end_kernel

.kernel counted
  v_cmp_gt_u32 vcc_lo, 7, v0
  s_bcnt1_i32_b64 s20, vcc                // -Wlane-mask: its upper half changes the result
  s_mov_b64 exec, -1
  s_mov_b64 s[22:23], exec
  s_ff1_i32_b64 s20, s[22:23]             // -Wlane-mask: s[22:23] is used as a 64-bit lane mask
  v_cmp_gt_u32 s24, 7, v0
  s_cmp_eq_u64 s[24:25], 0                // -Wlane-mask: s[24:25] is used as a 64-bit lane mask
  s_endpgm
.end_kernel

.kernel branched_on
  v_cmp_gt_u32 vcc_lo, 7, v0
  s_or_b64 s[20:21], vcc, vcc             // note: computed here
  s_cbranch_scc0 1f                       // -Wlane-mask: scc depends on the upper half
1:
  v_add_nc_u32 v1, s21, v0                // -Wlane-mask: s21 depends on the upper half
  s_endpgm
.end_kernel

.kernel upper_half_set
  s_mov_b32 vcc_hi, 0
  v_cmp_gt_u32 vcc_lo, 7, v0
  s_bcnt1_i32_b64 s20, vcc
  s_mov_b64 s[22:23], exec
  s_mov_b32 s23, 0
  s_bcnt1_i32_b64 s20, s[22:23]
  s_endpgm
.end_kernel
