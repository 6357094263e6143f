// What a kernel block derives, as LLVM's tools read it.
// RUN: dotasm asm -mcpu=gfx1030 --no-check %s -o %t
// RUN: llvm-readelf --dyn-syms %t | FileCheck %s --check-prefix=SYMBOL
// RUN: llvm-readelf --notes %t | FileCheck %s --check-prefix=NOTE
// RUN: llvm-objdump -D -j .rodata %t | FileCheck %s --check-prefix=KD
// RUN: llvm-objcopy --dump-section .text=%t.text %t && od -Ad -tx4 %t.text | FileCheck %s --check-prefix=PAD10

// RUN: dotasm asm -mcpu=gfx1102 --no-check %s -o %t
// RUN: llvm-objcopy --dump-section .text=%t.text %t && od -Ad -tx4 %t.text | FileCheck %s --check-prefix=PAD11
// With three workgroup ids, 13 user SGPRs make the 16 that gfx1102 needs in wave32.
// RUN: dotasm dis %t | FileCheck %s --check-prefix=USER

.data
.kernel first, workgroup=(8, 2 * 2)
.arg out, ptr
.arg flag, u8
.arg scale, f32, 3
.arg total, u64
.arg depth, hidden_block_count_z
.lds table, 100
.lds tile, 4096
.vreg acc, 9
.sreg pair, 2
  .amdhsa_workgroup_processor_mode 0
  s_endpgm
.end_kernel

.kernel second, wave=64
  v_mov_b32 v20, s30
  s_endpgm
.end_kernel

// SYMBOL-DAG: 00  4 FUNC   GLOBAL PROTECTED {{[0-9]+}} first{{$}}
// SYMBOL-DAG: 00  8 FUNC   GLOBAL PROTECTED {{[0-9]+}} second{{$}}
// SYMBOL-DAG: 0  64 OBJECT GLOBAL PROTECTED {{[0-9]+}} first.kd
// SYMBOL-DAG: 0  64 OBJECT GLOBAL PROTECTED {{[0-9]+}} second.kd

// NOTE:      .address_space: global
// NOTE-NEXT: .name: out
// NOTE-NEXT: .offset: 0
// NOTE-NEXT: .size: 8
// NOTE:      .value_kind: global_buffer
// NOTE:      .offset: 8
// NOTE-NEXT: .size: 1
// NOTE:      .value_kind: by_value
// NOTE:      .offset: 12
// NOTE-NEXT: .size: 12
// NOTE:      .offset: 24
// NOTE-NEXT: .size: 8
// NOTE:      .offset: 40
// NOTE-NEXT: .size: 4
// NOTE-NEXT: .value_kind: hidden_block_count_z
// NOTE-NEXT: .group_segment_fixed_size: 4208
// NOTE-NEXT: .kernarg_segment_align: 8
// NOTE-NEXT: .kernarg_segment_size: 44
// NOTE-NEXT: .max_flat_workgroup_size: 32
// NOTE-NEXT: .name: first
// NOTE:      .reqd_workgroup_size:
// NOTE-NEXT: - 8
// NOTE-NEXT: - 4
// NOTE-NEXT: - 1
// NOTE-NEXT: .sgpr_count: 10
// NOTE-NEXT: .symbol: first.kd
// NOTE-NEXT: .vgpr_count: 11
// NOTE-NEXT: .wavefront_size: 32
// NOTE:      .max_flat_workgroup_size: 1024
// NOTE-NOT:  .reqd_workgroup_size
// NOTE:      .sgpr_count: 33
// NOTE:      .vgpr_count: 21
// NOTE-NEXT: .wavefront_size: 64
// NOTE-NEXT: amdhsa.target: amdgcn-amd-amdhsa--gfx1030

// KD-LABEL: .amdhsa_kernel first
// KD: .amdhsa_group_segment_fixed_size 4208
// KD: .amdhsa_kernarg_size 44
// KD: .amdhsa_next_free_vgpr 16
// KD: .amdhsa_float_denorm_mode_32 3
// KD: .amdhsa_workgroup_processor_mode 0
// KD: .amdhsa_system_vgpr_workitem_id 1
// KD: .amdhsa_user_sgpr_kernarg_segment_ptr 1
// KD: .amdhsa_wavefront_size32 1
// KD-LABEL: .amdhsa_kernel second
// KD: .amdhsa_next_free_vgpr 24
// KD: .amdhsa_workgroup_processor_mode 1
// KD: .amdhsa_system_vgpr_workitem_id 2
// KD: .amdhsa_wavefront_size32 0

// PAD10:      0000256 {{.*}} bf9f0000 bf9f0000
// PAD10-NEXT: 0000272 bf9f0000 bf9f0000 bf9f0000 bf9f0000
// PAD10-NEXT: *
// PAD10-NEXT: 0000512
// PAD11:      0000272 bf9f0000 bf9f0000 bf9f0000 bf9f0000
// PAD11-NEXT: *
// PAD11-NEXT: 0000768

// USER-LABEL: .amdhsa_kernel first
// USER:       .amdhsa_user_sgpr_count 13
// USER-LABEL: .amdhsa_kernel second
// USER-NOT:   .amdhsa_user_sgpr_count 13
