// Instructions that assemble, but not to what their writer is likely to have meant.

// RUN: dotasm asm -mcpu=gfx1200 -show-encoding %s 2>&1 > /dev/null \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: not dotasm asm -mcpu=gfx1200 -Werror -show-encoding %s

s_wait_kmcnt 31
s_wait_kmcnt 32
// CHECK: [[@LINE-1]]:14: warning: kmcnt counts to 31{{.*}} [-Wwait-count]
v_add_f64 v[0:1], 0.75, v[2:3]
v_add_f64 v[0:1], 0.1, v[2:3]
// CHECK: [[@LINE-1]]:19: warning: a literal holds only the high 32 bits{{.*}} [-Winexact-literal]
s_and_b64 s[0:1], s[0:1], -16
s_and_b64 s[0:1], s[0:1], -256
// CHECK: [[@LINE-1]]:27: warning: {{.*}}its high 32 bits become zero [-Winexact-literal]
v_fma_mix_f32 v0, v1, v2, lit(0) row_shl:1
// CHECK: [[@LINE-1]]:27: warning: a DPP instruction has no room for a literal
v_pk_add_f16 v0, v1, v2 neg_lo:[0,0,1]
// CHECK: [[@LINE-1]]:25: warning: neg_lo has 2 elements{{.*}} [-Wignored-modifier]
v_cmp_eq_u32 scc, v0, v1
// CHECK: [[@LINE-1]]:14: warning: src_scc cannot be written{{.*}} [-Wlost-result]
v_qsad_pk_u16_u8 v[0:1], v[0:1], v2, v[4:5]
// CHECK: [[@LINE-1]]:26: warning: {{.*}}must not overlap [-Wlost-result]
