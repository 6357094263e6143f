// The halves of a dual instruction, `X :: Y`. ISA/Validate.cpp has the rules for pairing them.

def MaskInVcc : Operand<Mask, [AnSgpr]> { let Hidden = true; }

def v_dual_fmac_f32         : VOPD< 0, FusedMultiplyAdd,  F32>, Accumulating<F32>;
def v_dual_fmaak_f32        : VOPD< 1, FusedMultiplyAdd,  F32, []>, ConstantAddend<F32>;
def v_dual_fmamk_f32        : VOPD< 2, FusedMultiplyAdd,  F32, []>, ConstantFactor<F32>;
def v_dual_mul_f32          : VOPD< 3, Multiply,          F32>;
def v_dual_add_f32          : VOPD< 4, Add,               F32>;
def v_dual_sub_f32          : VOPD< 5, Subtract,          F32>;
def v_dual_subrev_f32       : VOPD< 6, SubtractReversed,  F32>;
def v_dual_mul_dx9_zero_f32 : VOPD< 7, LegacyMultiply,    F32>;
def v_dual_mov_b32          : VOPD< 8, Move,              B32>, Takes<(ops VDst<B32>:$vdst, Src<B32>:$src0)>;
def v_dual_cndmask_b32      : VOPD< 9, SelectByMask,      B32, [LongDualX<true>, LongDualY<true>]>,
                              Takes<(ops VDst<B32>:$vdst, Src<B32, negates=true>:$src0, Src<B32, negates=true>:$src1,
                                         MaskInVcc:$src2)>;
def v_dual_max_f32          : VOPD<10, Max,               F32>, Gfx12<"v_dual_max_num_f32">;
def v_dual_min_f32          : VOPD<11, Min,               F32>, Gfx12<"v_dual_min_num_f32">;
def v_dual_dot2acc_f32_f16  : VOPD<12, DotAccumulate,     F32>, Accumulating<F32, V2F16>;
def v_dual_dot2acc_f32_bf16 : VOPD<13, DotAccumulate,     F32>, Accumulating<F32, V2BF16>, NotOn1250;
def v_dual_add_nc_u32       : VOPD<16, Add,               U32>;
def v_dual_lshlrev_b32      : VOPD<17, ShiftLeftReversed, B32>;
def v_dual_and_b32          : VOPD<18, And,               B32, []>, NotOn1250;

// gfx1250's own. Some can be only one of the halves, or only in three words.
class LateDual<int opcode, Operation operation, Type type, list<Encoding> encodings>
    : DualHalf<Op1250<opcode>, operation, type, encodings>;
class ThreeSources<Type type> : Takes<(ops VDst<type>:$vdst, Src<type>:$src0, Src<type>:$src1, Src<type>:$src2)>;
defvar ButShortX = [DualY, LongDualX<>, LongDualY<>];

def                         : LateDual<13, DotAccumulate,      F32, ButShortX>, Accumulating<F32, V2BF16>,
                              Spelt<"v_dual_dot2acc_f32_bf16">;
def v_dual_bitop2_b32       : LateDual<18, TruthTable,         B32, [LongDualY<>]>, Modified<[BitTable]>;
def v_dual_fma_f32          : LateDual<19, FusedMultiplyAdd,   F32, [LongDualX<>, LongDualY<>]>, ThreeSources<F32>;
def v_dual_sub_nc_u32       : LateDual<20, Subtract,           U32, ButShortX>;
def v_dual_lshrrev_b32      : LateDual<21, ShiftRightReversed, B32, ButShortX>;
def v_dual_ashrrev_i32      : LateDual<22, ShiftRightReversed, I32, ButShortX>;
def v_dual_max_i32          : LateDual<23, Max,                I32, [DualY, LongDualY<>]>;
def v_dual_min_i32          : LateDual<24, Min,                I32, [DualY, LongDualY<>]>;
def v_dual_fma_f64          : LateDual<32, FusedMultiplyAdd,   F64, [LongDualX<>]>, ThreeSources<F64>;
def v_dual_add_f64          : LateDual<33, Add,                F64, [LongDualX<>]>;
def v_dual_mul_f64          : LateDual<34, Multiply,           F64, [LongDualX<>]>;
def v_dual_max_num_f64      : LateDual<35, Max,                F64, [LongDualX<>]>;
def v_dual_min_num_f64      : LateDual<36, Min,                F64, [LongDualX<>]>;
