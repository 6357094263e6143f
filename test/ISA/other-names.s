// Each family takes the others' spellings of an instruction, in any case, and prints its own.

// RUN: dotasm asm -mcpu=gfx1030 -show-encoding %s | FileCheck %s --check-prefixes=CHECK,OLD
// RUN: dotasm asm -mcpu=gfx1100 -show-encoding %s | FileCheck %s --check-prefixes=CHECK,NEW

global_load_b64 v[0:1], v2, s[0:1]
global_load_dwordx2 v[0:1], v2, s[0:1]
// OLD-COUNT-2: global_load_dwordx2 v[0:1], v2, s[0:1] ; encoding: [0x00,0x80,0x34,0xdc,0x02,0x00,0x00,0x00]
// NEW-COUNT-2: global_load_b64 v[0:1], v2, s[0:1] ; encoding: [0x00,0x00,0x56,0xdc,0x02,0x00,0x00,0x00]
s_and_not1_b32 s0, s1, s2
S_ANDN2_B32 S0, S1, S2
// OLD-COUNT-2: s_andn2_b32 s0, s1, s2
// NEW-COUNT-2: s_and_not1_b32 s0, s1, s2

V_AND_B32 V12, EXEC_LO, V[3]
// CHECK: v_and_b32_e32 v12, exec_lo, v3
.set V12, 7
v_and_b32 v12, V12, v3
// CHECK: v_and_b32_e32 v12, 7, v3
