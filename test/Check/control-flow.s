// RUN: %verify %s gfx1030,gfx1100,gfx1200 -Wno-metadata -Wno-hazard -Wno-uninitialized -Wno-bounds

.include "plain.inc"

begin no_end
  v_mov_b32 v1, 0                         // -Wcontrol-flow: a path runs off the end of the code
finish no_end

begin branch_past_the_end
  s_cbranch_scc0 1f                       // -Wcontrol-flow: leads to a path that runs off the end
  s_endpgm
1:
finish branch_past_the_end

.kernel into_the_padding
  v_mov_b32 v1, 0                         // -Wcontrol-flow: end it with 's_endpgm'
.end_kernel

begin numeric_offsets
  s_cbranch_scc0 2
  v_mov_b32 v1, 0x12345678
  s_cbranch_scc0 1                        // -Wcontrol-flow: into the middle of an instruction
  v_mov_b32 v1, 0x12345678                // note: the target is inside this one
  s_branch 1                              // -Wcontrol-flow: into the middle of an instruction
  v_mov_b32 v1, 0xbf800001
  s_cbranch_scc0 30000                    // -Wcontrol-flow: leads out of the code
  s_endpgm
finish numeric_offsets

begin data
  s_branch 1f
  .long 0xffffffff, 0xffffffff
1:
  v_mov_b32 v1, 0                         // -Wcontrol-flow: runs into 0xffffffff
  .long 0xffffffff
  s_endpgm
finish data

begin unreachable_code
  s_endpgm
  ds_load_b32 v1, v0
  v_mov_b32 v99, v1
finish unreachable_code

begin never_ends
1:
  s_branch 1b
finish never_ends

begin long_branch
  ds_load_b32 v1, v0
  s_getpc_b64 s[8:9]
1:
  s_add_u32 s8, s8, 2f - 1b
  s_addc_u32 s9, s9, 0
  s_setpc_b64 s[8:9]
  s_endpgm
2:
  v_mov_b32 v2, v1                        // -Wwait: v1 is read
  s_endpgm
finish long_branch

begin indirect
  ds_load_b32 v1, v0
  s_swappc_b64 s[30:31], s[8:9]           // -Wunchecked: the target of this indirect call
  v_mov_b32 v2, v1
  s_setpc_b64 s[10:11]                    // -Wunchecked: the target of this indirect branch
  ds_load_b32 v1, v0
  v_mov_b32 v2, v1
finish indirect

begin recursion
  s_call_b64 s[30:31], 1f
  s_endpgm
1:
  s_cbranch_scc0 2f
  s_call_b64 s[30:31], 1b
2:
  s_setpc_b64 s[30:31]
finish recursion

begin last
  s_nop 0
  v_nop                                   // -Wcontrol-flow: a path runs off the end of the code
finish last
