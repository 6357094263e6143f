// RUN: not dotasm asm -mcpu=gfx1030 %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error:

.include "dotasm.inc"
  workgroup_id s0, x
// CHECK: error: workgroup_id works only inside a .kernel block
// CHECK: macro-errors.s:[[@LINE-2]]:3: note:
.kernel k
.vreg item
  wait smem=1
// CHECK: error: wait: scalar loads finish in any order, so only smem=0 proves anything
  wait lds=-1
// CHECK: error: wait: the count of lds must not be negative
  workitem_id item, w
// CHECK: error: workitem_id: the axis must be x, y or z, not 'w'
.free workitem_id
  workitem_id item, x
// CHECK: error: workitem_id is gone: '.free workitem_id' gave its registers away
.end_kernel
