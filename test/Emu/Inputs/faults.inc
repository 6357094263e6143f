// Kernels with one buffer, whose cures are assembled with --defsym CURED=1.
.include "dotasm.inc"

.macro begin name
.kernel \name
.arg data, ptr
.sreg base, 2
.vreg item
.vreg at                            // 4 * item
.vreg x
.vreg y
.lds cells, 1024
  s_load_b64 base, kernarg, data
  workitem_id item
  v_lshlrev_b32 at, 2, item
  v_mov_b32 v0, 0
  wait
.endm

.macro end
  s_endpgm
.end_kernel
.endm

.macro cure code:vararg
  .ifdef CURED
    \code
  .endif
.endm
