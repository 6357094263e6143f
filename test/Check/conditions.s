// Two tests of one unchanged condition agree, and a call or a jump may have several targets.
// RUN: %verify %s %families -w -Wwait -Wunchecked -Wcontrol-flow

.include "dotasm.inc"

// The load is skipped on the first test, and its wait on the second.
.macro twice name, first, second, between, skip=s_cbranch_scc1, skip_again=s_cbranch_scc1
.kernel \name
  \first
  \skip 1f
  ds_load_b32 v1, v0
1:
  \between
  \second
  \skip_again 2f
  wait lds=0
2:
.endm
.macro done
  s_endpgm
.end_kernel
.endm

twice same, "s_cmp_eq_u32 s20, 3", "s_cmp_eq_u32 s20, 3", "s_add_u32 s21, s20, 1"
  v_mov_b32 v2, v1
done
twice negated, "s_cmp_eq_u32 s20, 3", "s_cmp_lg_i32 s20, 3", skip_again=s_cbranch_scc0
  v_mov_b32 v2, v1
done
twice implied, "s_cmp_le_u32 s20, s21", "s_cmp_lt_u32 s20, s21"
  v_mov_b32 v2, v1
done
twice not_implied, "s_cmp_lt_u32 s20, s21", "s_cmp_le_u32 s20, s21"
  v_mov_b32 v2, v1                        // -Wwait: v1 is read
done
twice other_sign, "s_cmp_lt_u32 s20, s21", "s_cmp_lt_i32 s20, s21"
  v_mov_b32 v2, v1                        // -Wwait: v1 is read
done
twice other_constant, "s_cmp_eq_u32 s20, 3", "s_cmp_eq_u32 s20, 4"
  v_mov_b32 v2, v1                        // -Wwait: v1 is read
done
twice changed, "s_cmp_eq_u32 s20, 3", "s_cmp_eq_u32 s20, 3", "s_add_u32 s20, s20, 1"
  v_mov_b32 v2, v1                        // -Wwait: v1 is read
done
twice opposite, "s_cmp_eq_u32 s20, 3", "s_cmp_eq_u32 s20, 3", skip_again=s_cbranch_scc0
  v_mov_b32 v2, v1                        // -Wwait: v1 is read
done
twice bit, "s_bitcmp1_b32 s20, 5", "s_bitcmp0_b32 s20, 5", skip_again=s_cbranch_scc0
  v_mov_b32 v2, v1
done
twice flag_kept, "s_add_u32 s20, s20, 1", "s_mov_b32 s20, 0"
  v_mov_b32 v2, v1
done
twice flag_lost, "s_add_u32 s20, s20, 1", "s_add_u32 s20, s20, 1"
  v_mov_b32 v2, v1                        // -Wwait: v1 is read
done
twice lanes, "v_cmp_eq_u32 vcc_lo, 0, v0", "v_cmp_eq_u32 vcc_lo, 0, v0", skip=s_cbranch_vccz, skip_again=s_cbranch_vccz
  v_mov_b32 v2, v1
done
twice other_lanes, "v_cmp_eq_u32 vcc_lo, 0, v0", "v_cmp_eq_u32 vcc_lo, 0, v0", "s_mov_b32 exec_lo, 2", s_cbranch_vccz, s_cbranch_vccz
  v_mov_b32 v2, v1                        // -Wwait: v1 is read
done

.kernel either_callee
  ds_load_b32 v1, v0
  s_getpc_b64 s[20:21]
here:
  s_mov_b32 s22, loads - here
  s_cselect_b32 s22, reads - here, s22
  s_add_u32 s20, s20, s22
  s_addc_u32 s21, s21, 0
  s_swappc_b64 s[24:25], s[20:21]
  v_mov_b32 v3, v2                        // -Wwait: v2 is read
  s_endpgm
reads:
  v_mov_b32 v3, v1                        // -Wwait: v1 is read
  s_setpc_b64 s[24:25]
loads:
  ds_load_b32 v2, v0
  s_setpc_b64 s[24:25]
.end_kernel

// The second jump is aimed by code that only the first one leads to.
.kernel far_from_their_jumps
  s_getpc_b64 s[20:21]
base:
  s_add_u32 s22, s20, one - base
  s_cbranch_scc0 1f
  s_add_u32 s22, s20, two - base
1:
  s_mov_b32 s23, s21
  ds_load_b32 v1, v0
  s_setpc_b64 s[22:23]
one:
  s_add_u32 s22, s20, three - base
  s_cbranch_scc0 2f
  s_nop 0
2:
  s_setpc_b64 s[22:23]
two:
  v_mov_b32 v2, v1                        // -Wwait: v1 is read
  s_endpgm
three:
  v_mov_b32 v3, v1                        // -Wwait: v1 is read
  s_endpgm
.end_kernel

// The first use is on no path with the load. A wait there would hide the second, which is.
.kernel hidden_by_a_cure
  s_cmp_eq_u32 s20, 3
  s_cbranch_scc1 1f
  ds_load_b32 v1, v0
  ds_load_b32 v2, v0
1:
  s_cbranch_scc0 2f
  v_mov_b32 v3, v2
2:
  s_cbranch_scc1 3f
  v_mov_b32 v3, v1                        // -Wwait: v1 is read
3:
  s_endpgm
.end_kernel

// The callee is entered alike three times, and then with a load in flight.
.kernel called_often
  .rept 3
    s_call_b64 s[24:25], long_callee
    v_mov_b32 v3, v2
  .endr
  ds_load_b32 v1, v0
  s_call_b64 s[24:25], long_callee
  s_endpgm
long_callee:
  .rept 8
    s_nop 0
  .endr
  v_mov_b32 v3, v1                        // -Wwait: v1 is read
  ds_load_b32 v2, v0
  wait lds=0
  s_setpc_b64 s[24:25]
.end_kernel

// The first call needs a weaker wait than the second.
.kernel advice_for_all_calls
  ds_load_b32 v1, v0
    // note: loaded here; 'wait lds=0' before the read would cover it
  ds_load_b32 v2, v0
  s_call_b64 s[24:25], reader
  wait lds=0
  ds_load_b32 v1, v0
  s_call_b64 s[24:25], reader
  s_endpgm
reader:
  v_mov_b32 v3, v1                        // -Wwait: v1 is read
  s_setpc_b64 s[24:25]
.end_kernel

// So does the second entry of a function, from which its instructions are decoded again.
.kernel advice_for_all_entries
  ds_load_b32 v1, v0
    // note: loaded here; 'wait lds=0' before the read would cover it
  ds_load_b32 v2, v0
  s_call_b64 s[24:25], early_entry
  wait lds=0
  ds_load_b32 v1, v0
  s_call_b64 s[24:25], late_entry
  s_endpgm
early_entry:
  s_nop 0
late_entry:
  v_mov_b32 v3, v1                        // -Wwait: v1 is read
  s_setpc_b64 s[24:25]
.end_kernel
