// RUN: not dotasm asm -mcpu=gfx1030 -ferror-limit=0 %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error:

.vreg early
// CHECK: [[@LINE-1]]:1: error: '.vreg' needs a '.kernel' before it
.kernel a, workgroup=(64, 32)
// CHECK: [[@LINE-1]]:22: error: a workgroup has at most 1024 work-items, not 2048
.kernel b, wave=48
// CHECK: [[@LINE-1]]:17: error: the wave size must be 32 or 64, not 48
// CHECK: [[@LINE-2]]:1: error: 'a' has not ended; put '.end_kernel' before this line
.end_kernel
.kernel a, threads=64
// CHECK: [[@LINE-1]]:12: error: expected an option: workgroup=, wave=
// CHECK: [[@LINE-2]]:9: error: 'a' is already defined
.end_kernel

.kernel .Lprivate
// CHECK: [[@LINE-1]]:9: error: a name that starts with '.L' stays out of the object
.end_kernel

.kernel declarations, workgroup=64
.arg p, pointer
// CHECK: [[@LINE-1]]:9: error: expected the argument's type: ptr, u8,
.arg g, hidden_block_cuont_x
// CHECK: [[@LINE-1]]:9: error: {{.*}}did you mean 'hidden_block_count_x'?
.arg h, hidden_block_count_x
.arg late, u32
// CHECK: [[@LINE-1]]:12: error: explicit arguments must come before the hidden ones
.vreg v3
// CHECK: [[@LINE-1]]:7: error: 'v3' is a register or modifier; choose another name
.sreg p
// CHECK: [[@LINE-1]]:7: error: 'p' is already declared in this kernel
.vreg none, 0
// CHECK: [[@LINE-1]]:13: error: the count must be 1 to
.vreg odd, align=3
// CHECK: [[@LINE-1]]:18: error: the alignment must be a power of two, not 3
.vreg torn, align=2, bank=1
// CHECK: [[@LINE-1]]:7: error: 'torn' cannot be both in bank 1 and aligned to 2
.sreg banked, bank=1
// CHECK: [[@LINE-1]]:15: error: expected an option: align=, at=
.sreg crooked, 2, at=11
// CHECK: [[@LINE-1]]:7: error: 'crooked' must start at a multiple of 2
.sreg clash, at=1
// CHECK: [[@LINE-1]]:7: error: 'clash' would overlap kernarg (s[0:1])
.vreg over, 2, at=255
// CHECK: [[@LINE-1]]:7: error: 'over' would run past the last register, v255
.lds sizeless
// CHECK: [[@LINE-1]]:14: error: expected a comma and the size in bytes
.amdhsa_next_free_vgpr 4
// CHECK: [[@LINE-1]]:1: error: '.amdhsa_next_free_vgpr' is derived in a kernel block; remove this line
.free p
// CHECK: [[@LINE-1]]:7: error: 'p' is a constant; only registers and LDS are freed
.end_kernel

.kernel slices, workgroup=64
.vreg acc, 4
  v_mov_b32 acc[4], 0
// CHECK: [[@LINE-1]]:{{[0-9]+}}: error: {{.*}}acc
.alias wide, acc[2:4]
// CHECK: [[@LINE-1]]:20: error: the last index must be 2 to 3, not 4
.alias part, acc[0:1]
.free acc
.free part
// CHECK: [[@LINE-1]]:7: error: 'part' is not declared, or is already freed
  v_mov_b32 acc[0], 0
// CHECK: [[@LINE-1]]:13: error:
.end_kernel

.kernel full, workgroup=64
.vreg small, 55
.vreg acc, 192
.vreg more, 9
// CHECK: [[@LINE-1]]:7: error: out of VGPRs: 'more' needs 9 and 8 of 256 are free; held by acc (v[56:247]), small (v[1:55]), workitem_id (v0)
// CHECK: [[@LINE-3]]:7: note: the largest is declared here; '.free NAME' hands back
.sreg many, 99
// CHECK: [[@LINE-1]]:7: error: out of SGPRs: 'many' needs 99 and 101 of 106 are free, but not in one aligned run; held by
.lds a_tile, 40000
.lds b_tile, 40000
// CHECK: [[@LINE-1]]:6: error: out of LDS: 'b_tile' needs 40000 bytes and 25536 of 65536 are free; held by a_tile (40000 bytes)
.end_kernel

.kernel unended
// CHECK: [[@LINE-1]]:9: error: '.kernel' has no '.end_kernel'
