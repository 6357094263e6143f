// The halves of a dual instruction, `X :: Y`. ISA/Validate.cpp has the rules for pairing them.

def MaskInVcc : Operand<Mask, [AnSgpr]> { let Hidden = true; }

def v_dual_fmac_f32         : VOPD< 0, FusedMultiplyAdd,  F32>, Accumulating<F32>;
def v_dual_fmaak_f32        : VOPD< 1, FusedMultiplyAdd,  F32>, ConstantAddend<F32>;
def v_dual_fmamk_f32        : VOPD< 2, FusedMultiplyAdd,  F32>, ConstantFactor<F32>;
def v_dual_mul_f32          : VOPD< 3, Multiply,          F32>;
def v_dual_add_f32          : VOPD< 4, Add,               F32>;
def v_dual_sub_f32          : VOPD< 5, Subtract,          F32>;
def v_dual_subrev_f32       : VOPD< 6, SubtractReversed,  F32>;
def v_dual_mul_dx9_zero_f32 : VOPD< 7, LegacyMultiply,    F32>;
def v_dual_mov_b32          : VOPD< 8, Move,              B32>, Takes<(ops VDst<B32>:$vdst, Src<B32>:$src0)>;
def v_dual_cndmask_b32      : VOPD< 9, SelectByMask,      B32>,
                              Takes<(ops VDst<B32>:$vdst, Src<B32>:$src0, Src<B32>:$src1, MaskInVcc:$src2)>;
def v_dual_max_f32          : VOPD<10, Max,               F32>, Gfx12<"v_dual_max_num_f32">;
def v_dual_min_f32          : VOPD<11, Min,               F32>, Gfx12<"v_dual_min_num_f32">;
def v_dual_dot2acc_f32_f16  : VOPD<12, DotAccumulate,     F32>, Accumulating<F32, V2F16>;
def v_dual_dot2acc_f32_bf16 : VOPD<13, DotAccumulate,     F32>, Accumulating<F32, V2BF16>;
def v_dual_add_nc_u32       : VOPD<16, Add,               U32>;
def v_dual_lshlrev_b32      : VOPD<17, ShiftLeftReversed, B32>;
def v_dual_and_b32          : VOPD<18, And,               B32>;
