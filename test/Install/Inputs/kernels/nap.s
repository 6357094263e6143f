.include "dotasm.inc"
.include "length.inc"
.kernel nap
  s_sleep LENGTH * SCALE
  s_endpgm
.end_kernel
