// A hazard that several paths lead to is one finding, whose notes cure it on them all.
// RUN: %verify %s gfx1010,gfx1100 -mattr=+wavefrontsize64 -w -Whazard --defsym=cured=0
// RUN: dotasm check %s -mcpu=gfx1010 -mattr=+wavefrontsize64 -w -Whazard --defsym=cured=1
// RUN: dotasm check %s -mcpu=gfx1100 -mattr=+wavefrontsize64 -w -Whazard --defsym=cured=1

.include "dotasm.inc"

.kernel two_writers
  v_cndmask_b32 v1, v0, v1, vcc
  s_cbranch_scc1 1f
  s_mov_b64 vcc, 0                        // note gfx11: put 'after_sgpr_write'
  s_branch 2f
1:
  v_cmp_eq_u32 vcc, v0, v1                // note gfx11: put 'after_mask_write'
2:
  .if cured
    after_sgpr_write
    after_mask_write
  .endif
  v_cndmask_b32 v1, v0, v1, vcc           // -Whazard gfx11: vcc may be read before
  s_endpgm
.end_kernel

// The first call comes longer after its atomic than the second.
.kernel two_distances
  global_atomic_fmin v0, v1, s[4:5]
  s_nop 0
  s_call_b64 s[24:25], setter
  global_atomic_fmin v0, v1, s[4:5]       // note gfx10: put 's_nop 1'
  s_call_b64 s[24:25], setter
  s_endpgm
setter:
  .if cured
    s_nop 1
  .endif
  s_denorm_mode 0                         // -Whazard gfx10: the denormal mode changes
  s_setpc_b64 s[24:25]
.end_kernel
