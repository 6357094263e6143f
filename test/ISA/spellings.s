// Operands and modifiers as people type them, which no disassembler prints.

// RUN: sh %S/Inputs/same-bytes.sh %s -mcpu=gfx1012
// RUN: sh %S/Inputs/same-bytes.sh %s -mcpu=gfx1030
// RUN: sh %S/Inputs/same-bytes.sh %s -mcpu=gfx1100
// RUN: sh %S/Inputs/same-bytes.sh %s -mcpu=gfx1151
// RUN: sh %S/Inputs/same-bytes.sh %s -mcpu=gfx1201

.set base, 8
.set one, 1
gen = .amdgcn.gfx_generation_number

// Numbers.
v_add_f32 v0, 1e-7, v1
v_add_f32 v0, -1.5E+3, v1
v_add_f32 v0, .5e-3, v1
v_add_f32 v0, 0x1.8p-3, v1
v_add_f32 v0, 1., v1
v_add_f32 v0, - 1.5, v1
v_add_f32 v0, 0x1e-3, v1
v_add_f16 v0, 6.2e-5, v1
v_add_f64 v[0:1], 2.5e+2, v[2:3]
v_mov_b32 v0, 0b101
v_mov_b32 v0, 017
v_mov_b32 v0, 'a'
v_mov_b32 v0, 0X1F
v_mov_b32 v0, 10UL
v_mov_b32 v0, ~0
v_mov_b32 v0, -base
v_mov_b32 v0, - -base
v_mov_b32 v0, -(base + 1)
v_mov_b32 v0, 1 << base | 3
v_mov_b32 v0, base * base + 1
v_mov_b32 v0, (base > 1) & 5
v_mov_b32 v0, 4294967295
v_mov_b32 v0, -2147483648
v_mov_b32 v0, lit(1)
v_mov_b32 v0, lit(1.0)
s_mov_b64 s[0:1], -1
s_mov_b64 s[0:1], 0xffffffff
s_mov_b64 s[0:1], 0xffffffffffffffff
s_mov_b64 s[0:1], 1.0
s_movk_i32 s0, -1
s_movk_i32 s0, 0xffff
s_and_b32 s0, 0x1234, 0x1234

// Registers.
v_mov_b32 v[base], v[ base + 1 ]
v_mov_b32 v[base:base], s[2*base-1]
v_mov_b32 v[(base)], v[1+base]
v_mov_b32 v [3], s [4]
v_mov_b32 v007, v[010]
v_mov_b32 v[base+010], v[base+0]
v_mov_b32 v[base+0x10], v[base+100]
v_mov_b32 v[base+2*3], v[base+one]
v_mov_b32 v[0x10], v[-1+base]
v_mov_b32 [v1], [s2]
s_mov_b64 [s2, s3], [exec_lo, exec_hi]
s_mov_b64 s[base : base+1], [vcc_lo,vcc_hi]
s_mov_b64 ttmp[4:5], ttmp[base:base+1]
s_mov_b32 s0, scc
s_mov_b32 s0, src_scc
s_mov_b64 s[0:1], shared_base
s_mov_b32 null, m0

// Signs.
v_add_f32 v0, -v1, -v2
v_add_f32 v0, - v1, | v2 |
v_add_f32 v0, neg(v1), abs(v2)
v_add_f32 v0, -abs(v1), neg(|v2|)
v_add_f32 v0, neg(abs(s1)), -|v[base+1]|
v_add_f32 v0, |-1.0|, v2
v_add_f32 v0, -|1.0|, v2
v_add_f32 v0, neg(1), v2
v_add_f32 v0, |base|, v2
v_add_f32 v0, v1, neg(-4.0)
v_add_f32 v0, v1, v2 mul:2
v_add_f32 v0, v1, v2 clamp mul : 4
v_add_f32 v0, v1, v2 mul:1
v_add_f32 v0, v1, v2 div:1
v_add_f32 v0, v1, v2 div:one+1
v_add_f32 v0, v1, v2 noclamp
v_add_f32 v0, v1, v2, clamp
v_cndmask_b32 v0, -v1, |v2|, s4

// Punctuation and case.
v_add_f32 v0 v1 v2
v_add_f32	v0,v1,v2
v_add_f32 v0 , v1 ,	v2
v_add_f32 v0, /* here */ v1 /* and here */, v2 // done
v_add_f32 v0, v1, v2;done
V_ADD_F32_E64 v0, v1, v2
s_endpgm 0

// Implied VCC, written or not.
v_cndmask_b32 v0, v1, v2
v_cndmask_b32 v0, v1, v2, vcc_lo
v_cmp_lt_f32 v1, v2
v_cmp_lt_f32 vcc_lo, v1, v2
v_cmp_lt_f32 vcc_lo, v1, s2
v_cmpx_lt_u32 v1, v2
v_add_co_ci_u32 v0, vcc_lo, v1, v2, vcc_lo
v_add_co_ci_u32 v0, v1, v2
v_add_co_u32 v0, vcc_lo, v1, v2
v_add_co_u32 v0, null, 1000, v2

// Lists.
v_pk_add_f16 v0, v1, v2 op_sel:[1,0]
v_pk_add_f16 v0, v1, v2 op_sel : [ one, 0 ] op_sel_hi:[0, 1]
v_pk_fma_f16 v0, v1, v2, v3 op_sel_hi:[0,1]
v_pk_fma_f16 v0, v1, v2, v3 op_sel:[1]
v_pk_mul_f16 v0, 0.5, v2 neg_lo:[0,1] neg_hi:[1,1] clamp
v_fma_mix_f32 v0, -v1, |v2|, 1.0 op_sel:[1,0,0] op_sel_hi:[1,1,0]
v_mad_u16 v0, v1, v2, v3

// DPP.
v_mov_b32 v0, v1 quad_perm:[0,one,2,3]
v_mov_b32 v0, v1 row_shr:one+1
v_mov_b32 v0, v1 row_shl:1 bound_ctrl:0
v_mov_b32 v0, v1 row_shl:1 bound_ctrl:1 fi:1
v_mov_b32 v0, v1 row_mirror row_mask:3
v_mov_b32 v0, v1 row_half_mirror bank_mask:0b101
v_mov_b32 v0, v1, row_xmask:15, row_mask:0xa, bank_mask:0x1
v_add_f32 v0, -v1, |v2| row_share:3
v_add_nc_u32_dpp v0, v1, v2 dpp8:[7, 6, 5, 4, 3, 2, 1, 0] fi:0

// Waits and packed numbers.
s_waitcnt 0
s_waitcnt vmcnt(0) & lgkmcnt(1)
s_waitcnt vmcnt(one), expcnt(0), lgkmcnt(base - 1)
s_waitcnt lgkmcnt (0) vmcnt ( 3 )
s_waitcnt vmcnt_sat(1000) lgkmcnt_sat(99)
s_waitcnt_depctr 0xfffe
s_waitcnt_depctr depctr_va_vdst(0) & depctr_sa_sdst(0)
s_getreg_b32 s0, hwreg(1)
s_getreg_b32 s0, hwreg(HW_REG_MODE, 4, base)
s_getreg_b32 s0, hwreg(one, 0, 32)
s_getreg_b32 s0, 0x1881
s_getreg_b32 s0, {id: 1, offset: 2, size: 3}
s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 4), 0xf
s_sendmsg sendmsg(MSG_INTERRUPT)
s_sendmsg sendmsg(1)
s_sendmsg 3
s_clause base - 1
s_branch -1
s_cbranch_scc0 base

// Memory.
s_load_dword s0, s[2:3]
s_load_dword s0, s[2:3], base * 4
s_load_dwordx2 s[0:1], s[2:3], s4
s_load_dwordx2 s[0:1], s[2:3], s4 offset:16
s_load_dwordx4 s[4:7], s[2:3], -4
s_load_dwordx4 s[4:7], s[2:3], null
s_buffer_load_dword s0, s[4:7], 0
ds_read_b32 v0, v1 offset: base * 4
ds_read_b32 v0, v1, offset:0
ds_read2_b32 v[0:1], v1 offset1:3
ds_read2st64_b64 v[0:3], v1 offset0:one offset1:one+1
ds_write_b128 v0, v[4:7] offset:0+16*(base-1)
ds_swizzle_b32 v0, v1 offset:0x801b
ds_swizzle_b32 v0, v1 offset:swizzle(QUAD_PERM, 0, 1, 2, one)
ds_swizzle_b32 v0, v1 offset:swizzle(BITMASK_PERM, "01pip")
ds_swizzle_b32 v0, v1 offset:swizzle(BROADCAST, 8, 3)
ds_swizzle_b32 v0, v1 offset:swizzle(SWAP, 16)
ds_swizzle_b32 v0, v1 offset:swizzle(REVERSE, base)
global_load_dword v0, v[2:3], off offset:-base
global_load_dwordx4 v[4:7], v2, s[0:1], offset:16
global_store_dword v[2:3], v0, off
flat_load_dword v0, v[2:3]
buffer_load_dword v0, v1, s[0:3], s4, offen offset:4
buffer_load_dword v0, off, s[0:3], s4 offset:4095
buffer_store_dwordx2 v[0:1], v[2:3], s[0:3], null idxen offen

.if gen < 12
  s_waitcnt_vscnt null, 0
  v_cmp_tru_f32 v0, v1
  s_load_dword s0, s[2:3], 0 glc dlc
  global_load_dword v0, v[2:3], off slc glc
  global_load_dword v0, v[2:3], off noglc noslc
  global_atomic_add v0, v[2:3], v1, off glc
  buffer_load_dword v0, v1, s[0:3], 4 offen
  tbuffer_load_format_x v0, off, s[0:3], 0 format:22
  tbuffer_load_format_x v0, off, s[0:3], 0 format:[BUF_FMT_32_FLOAT]
  tbuffer_load_format_x v0, off, s[0:3], 0 format:[BUF_DATA_FORMAT_32, BUF_NUM_FORMAT_FLOAT]
  tbuffer_load_format_x v0, off, s[0:3], format:22, 0
.else
  global_load_b32 v0, v[2:3], off scope:SCOPE_DEV th:TH_LOAD_NT
  global_store_b32 v[2:3], v0, off th:TH_DEFAULT
  s_wait_loadcnt_dscnt 0x100
  s_barrier_signal -1
  s_barrier_wait -1
  s_add_u64 s[0:1], s[2:3], s[4:5]
  ds_subrev_rtn_u32 v0, v1, v2
  flat_atomic_csub_u32 v0, v[2:3], v1 th:TH_ATOMIC_RETURN
.endif

.if gen == 11
  v_cmp_tru_u32 v0, v1
  v_cmpx_tru_i64 v[0:1], v[2:3]
.endif

.if gen == 10
  v_mov_b32 v0, v1 dst_sel:WORD_1
  v_add_f32 v0, v1, s2 src1_sel:BYTE_0
  v_add_nc_u32 v0, sext(v1), v2 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0
  v_cmp_eq_u32_sdwa s4, v1, v2 src0_sel:BYTE_1
  v_add_co_u32_e64 v0, vcc_lo, v1, v2
  v_dot2c_f32_f16 v0, v1, v2
.else
  v_dual_mov_b32 v0, v1::v_dual_mov_b32 v1, v2
  v_dual_fmac_f32 v[base], v1, v2 :: v_dual_fmac_f32 v[base+1], v2, v3
  v_dual_fmaak_f32 v0, v1, v2, 1.5 :: v_dual_mul_f32 v1, 1.5, v3
  v_dual_cndmask_b32 v0, v1, v2 :: v_dual_mov_b32 v1, 0
  s_delay_alu instid0(VALU_DEP_1)|instskip(NEXT)|instid1(SALU_CYCLE_1)
  s_delay_alu 0
  s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)
  v_fma_f32 v0, v1, v2, v3 row_shl:1
  v_add_u32 v0, v1, v2
  v_add3_nc_u32 v0, v1, v2, v3
  v_xor_add_u32 v0, v1, v2, v3
.endif
