// RUN: %verify %s gfx1030,gfx1100,gfx1101,gfx1200 -Wno-metadata -Wno-hazard

.include "plain.inc"
.include "dotasm.inc"

begin work_item_y_from_v1
  v_lshl_add_u32 v3, v1, 4, v0
    // -Wuninitialized gfx1[12]: work-item id y is in bits 19:10 of v0
  s_endpgm
finish work_item_y_from_v1, 8, 8, "system_vgpr_workitem_id 1"

begin work_item_y_from_v0
  v_bfe_u32 v3, v0, 10, 10                // -Wuninitialized gfx10: y and z are in v1 and v2
  v_bfe_u32 v3, v0, 20, 10                // -Wuninitialized: nothing has set these bits of v0
  s_endpgm
finish work_item_y_from_v0, 8, 8, "system_vgpr_workitem_id 1"

begin work_item_y_not_enabled
  v_add_nc_u32 v3, v1, v0                 // -Wuninitialized: '.amdhsa_system_vgpr_workitem_id 1'
  s_endpgm
finish work_item_y_not_enabled

begin workgroup_from_sgprs
  s_lshl_b32 s8, s2, 6                    // -Wuninitialized gfx12: workgroup id x is in ttmp9
  s_lshl_b32 s9, s3, 6
    // -Wuninitialized gfx1[01]: '.amdhsa_system_sgpr_workgroup_id_y 1'
    // -Wuninitialized gfx12: s3 is read, but nothing has set it
  s_endpgm
finish workgroup_from_sgprs, 8, 16, "user_sgpr_kernarg_segment_ptr 1"

begin workgroup_from_ttmp
  s_lshl_b32 s8, ttmp9, 6                 // -Wuninitialized gfx1[01]: in SGPRs, from s0 on
  s_endpgm
finish workgroup_from_ttmp

begin padding_moves_the_ids
  s_lshl_b32 s8, s2, 6
    // -Wuninitialized gfx1[01]: workgroup id x is in s15 // -Wuninitialized gfx12: s2 is read
  s_endpgm
finish padding_moves_the_ids, 8, 16, "user_sgpr_kernarg_segment_ptr 1", "user_sgpr_count 15"

begin no_kernarg_pointer
  s_load_b32 s8, s[0:1]                   // -Wuninitialized: user_sgpr_kernarg_segment_ptr 1
  s_endpgm
finish no_kernarg_pointer

begin ids_as_kernarg_pointer
  s_load_b32 s8, s[0:1]                   // -Wuninitialized: user_sgpr_kernarg_segment_ptr 1
  s_endpgm
finish ids_as_kernarg_pointer, 8, 16, "system_sgpr_workgroup_id_y 1"

begin kernarg_pointer_elsewhere
  s_load_b32 s8, s[4:5]                   // -Wuninitialized: the kernarg pointer is in s[0:1]
  s_endpgm
finish kernarg_pointer_elsewhere, 8, 16, "user_sgpr_kernarg_segment_ptr 1"

.kernel accumulator
  s_mov_b32 s20, 8
again:
  v_fmac_f32 v8, v0, v0                   // -Wuninitialized: v8 is read, but nothing has set it
  s_sub_u32 s20, s20, 1
  s_cbranch_scc0 again
  s_endpgm
.end_kernel

.kernel copied_first
  v_mov_b32 v9, v8                        // -Wuninitialized: v8 is read
  ds_load_b32 v10, v9                     // note: its value is used here // -Wbounds: has 0 bytes
  s_endpgm
.end_kernel

.kernel conditions_and_addresses
  s_cbranch_scc0 1f                       // -Wuninitialized: scc is read
1:
  v_cndmask_b32 v1, 0, v0, vcc_lo         // -Wuninitialized: vcc_lo is read
  v_mov_b32 v2, 0
  global_load_b32 v4, v[2:3], off         // -Wuninitialized: v3 is read
  global_store_b32 v0, v9, kernarg        // -Wuninitialized: v9 is read
  s_endpgm
.end_kernel

.kernel harmless
  v_mov_b32 v9, v8
  v_xor_b32 v10, v10, v10
  s_sub_u32 s20, s20, s20
  v_and_b32 v11, 0, v11
  v_add3_u32 v12, v10, v11, s20
  v_pack_b32_f16 v14, v12, v20
  global_store_b64 v0, v[14:15], kernarg
  v_writelane_b32 v16, s20, 0
  s_cbranch_scc0 1f
  v_mov_b32 v17, 0
1:
  v_add_f32 v17, v17, v16
  s_endpgm
.end_kernel
