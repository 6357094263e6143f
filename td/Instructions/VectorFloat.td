// Vector floating-point arithmetic.

// Sums and products.
def v_add_f16           : VOP2<Op<0x32>,                       Add, F16>;
def v_add_f32           : VOP2<Op<0x03>,                       Add, F32>;
def v_add_f64           : Binary<Op<0x164, 0x327, None>,       Add, F64>;
def                     : VOP2<Op<None, None, 0x02>,           Add, F64>, Spelt<"v_add_f64">;
def v_sub_f16           : VOP2<Op<0x33>,                       Subtract, F16>;
def v_sub_f32           : VOP2<Op<0x04>,                       Subtract, F32>;
def v_subrev_f16        : VOP2<Op<0x34>,                       SubtractReversed, F16>;
def v_subrev_f32        : VOP2<Op<0x05>,                       SubtractReversed, F32>;
def v_mul_f16           : VOP2<Op<0x35>,                       Multiply, F16>;
def v_mul_f32           : VOP2<Op<0x08>,                       Multiply, F32>;
def v_mul_f64           : Binary<Op<0x165, 0x328, None>,       Multiply, F64>;
def                     : VOP2<Op<None, None, 0x06>,           Multiply, F64>, Spelt<"v_mul_f64">;
def v_mul_dx9_zero_f32  : VOP2<Op<0x07>,                       LegacyMultiply, F32>, Gfx10<"v_mul_legacy_f32">;
def v_mullit_f32        : Ternary<Op<0x150, 0x218>,            LightingMultiply, F32>;
def v_fma_f16           : Ternary<Op<0x34b, 0x248>,            FusedMultiplyAdd, F16>;
def v_fma_f32           : Ternary<Op<0x14b, 0x213>,            FusedMultiplyAdd, F32>;
def v_fma_f64           : Ternary<Op<0x14c, 0x214>,            FusedMultiplyAdd, F64>;
def v_fmac_f16          : VOP2Accumulate<Op<0x36>,             FusedMultiplyAdd, F16>;
def v_fmac_f32          : VOP2Accumulate<Op<0x2b>,             FusedMultiplyAdd, F32>;
def v_fmac_f64          : VOP2Accumulate<Op1250<0x17>,         FusedMultiplyAdd, F64>, Unextended;
def v_fmamk_f16         : VOP2Only<Op<0x37>,                   FusedMultiplyAdd, F16>, ConstantFactor<F16>;
def v_fmamk_f32         : VOP2Only<Op<0x2c>,                   FusedMultiplyAdd, F32>, ConstantFactor<F32>;
def v_fmaak_f16         : VOP2Only<Op<0x38>,                   FusedMultiplyAdd, F16>, ConstantAddend<F16>;
def v_fmaak_f32         : VOP2Only<Op<0x2d>,                   FusedMultiplyAdd, F32>, ConstantAddend<F32>;
def v_fmamk_f64         : VOP2Only<Op1250<0x23>,               FusedMultiplyAdd, F64>, ConstantFactor<F64>;
def v_fmaak_f64         : VOP2Only<Op1250<0x24>,               FusedMultiplyAdd, F64>, ConstantAddend<F64>;
def v_fma_dx9_zero_f32  : Ternary<Op<0x140, 0x209>,            LegacyFusedMultiplyAdd, F32>, Unextended, Gfx10<"v_fma_legacy_f32">,
                          Needs<Gfx103Onward>;
def v_fmac_dx9_zero_f32 : VOP2Accumulate<Op<0x06, 0x06, None>, LegacyFusedMultiplyAdd, F32>, Unextended,
                          Gfx10<"v_fmac_legacy_f32">, Needs<Gfx103Onward>;
def v_mad_f32           : Ternary<Op<0x141, None>,             MultiplyAdd, F32>, Needs<Gfx101Only>;
def v_mac_f32           : VOP2Accumulate<Op<0x1f, None>,       MultiplyAdd, F32>, Needs<Gfx101Only>;
def v_madmk_f32         : VOP2Only<Op<0x20, None>,             MultiplyAdd, F32>, ConstantFactor<F32>, Needs<Gfx101Only>;
def v_madak_f32         : VOP2Only<Op<0x21, None>,             MultiplyAdd, F32>, ConstantAddend<F32>, Needs<Gfx101Only>;
def v_mad_legacy_f32    : Ternary<Op<0x140, None>,             LegacyMultiplyAdd, F32>, Needs<Gfx101Only>;
def v_mac_legacy_f32    : VOP2Accumulate<Op<0x06, None>,       LegacyMultiplyAdd, F32>, Unextended, Needs<Gfx101Only>;

// Order.
def v_min_f16            : VOP2<Op<0x3a, 0x3a, 0x30>,       Min, F16>, Gfx12<"v_min_num_f16">;
def v_min_f32            : VOP2<Op<0x0f, 0x0f, 0x15>,       Min, F32>, Gfx12<"v_min_num_f32">;
def v_min_f64            : Binary<Op<0x166, 0x329, None>,   Min, F64>;
def                      : VOP2<Op<None, None, 0x0d>,       Min, F64>, Spelt<"v_min_f64">, Gfx12<"v_min_num_f64">;
def v_max_f16            : VOP2<Op<0x39, 0x39, 0x31>,       Max, F16>, Gfx12<"v_max_num_f16">;
def v_max_f32            : VOP2<Op<0x10, 0x10, 0x16>,       Max, F32>, Gfx12<"v_max_num_f32">;
def v_max_f64            : Binary<Op<0x167, 0x32a, None>,   Max, F64>;
def                      : VOP2<Op<None, None, 0x0e>,       Max, F64>, Spelt<"v_max_f64">, Gfx12<"v_max_num_f64">;
def v_min3_f16           : Ternary<Op<0x351, 0x249, 0x22b>, Min, F16>, Gfx12<"v_min3_num_f16">;
def v_min3_f32           : Ternary<Op<0x151, 0x219, 0x229>, Min, F32>, Gfx12<"v_min3_num_f32">;
def v_max3_f16           : Ternary<Op<0x354, 0x24c, 0x22c>, Max, F16>, Gfx12<"v_max3_num_f16">;
def v_max3_f32           : Ternary<Op<0x154, 0x21c, 0x22a>, Max, F32>, Gfx12<"v_max3_num_f32">;
def v_med3_f16           : Ternary<Op<0x357, 0x24f, 0x232>, Median, F16>, Gfx12<"v_med3_num_f16">;
def v_med3_f32           : Ternary<Op<0x157, 0x21f, 0x231>, Median, F32>, Gfx12<"v_med3_num_f32">;
def v_minmax_f16         : Ternary<Op<None, 0x261, 0x26a>,  MinThenMax, F16>, Gfx12<"v_minmax_num_f16">;
def v_minmax_f32         : Ternary<Op<None, 0x25f, 0x268>,  MinThenMax, F32>, Gfx12<"v_minmax_num_f32">;
def v_maxmin_f16         : Ternary<Op<None, 0x260, 0x26b>,  MaxThenMin, F16>, Gfx12<"v_maxmin_num_f16">;
def v_maxmin_f32         : Ternary<Op<None, 0x25e, 0x269>,  MaxThenMin, F32>, Gfx12<"v_maxmin_num_f32">;
def v_minimum_f16        : Binary<Op<None, None, 0x367>,    Minimum, F16>;
def v_minimum_f32        : Binary<Op<None, None, 0x365>,    Minimum, F32>;
def v_minimum_f64        : Binary<Op<None, None, 0x341>,    Minimum, F64>;
def v_maximum_f16        : Binary<Op<None, None, 0x368>,    Maximum, F16>;
def v_maximum_f32        : Binary<Op<None, None, 0x366>,    Maximum, F32>;
def v_maximum_f64        : Binary<Op<None, None, 0x342>,    Maximum, F64>;
def v_minimum3_f16       : Ternary<Op<None, None, 0x22f>,   Minimum, F16>;
def v_minimum3_f32       : Ternary<Op<None, None, 0x22d>,   Minimum, F32>;
def v_maximum3_f16       : Ternary<Op<None, None, 0x230>,   Maximum, F16>;
def v_maximum3_f32       : Ternary<Op<None, None, 0x22e>,   Maximum, F32>;
def v_minimummaximum_f16 : Ternary<Op<None, None, 0x26e>,   MinimumThenMaximum, F16>;
def v_minimummaximum_f32 : Ternary<Op<None, None, 0x26c>,   MinimumThenMaximum, F32>;
def v_maximumminimum_f16 : Ternary<Op<None, None, 0x26f>,   MaximumThenMinimum, F16>;
def v_maximumminimum_f32 : Ternary<Op<None, None, 0x26d>,   MaximumThenMinimum, F32>;

// Rounding, and the parts of a number.
def v_trunc_f16         : VOP1<Op<0x5d>,         Truncate, F16>;
def v_trunc_f32         : VOP1<Op<0x21>,         Truncate, F32>;
def v_trunc_f64         : VOP1<Op<0x17>,         Truncate, F64>;
def v_ceil_f16          : VOP1<Op<0x5c>,         Ceiling, F16>;
def v_ceil_f32          : VOP1<Op<0x22>,         Ceiling, F32>;
def v_ceil_f64          : VOP1<Op<0x18>,         Ceiling, F64>;
def v_floor_f16         : VOP1<Op<0x5b>,         Floor, F16>;
def v_floor_f32         : VOP1<Op<0x24>,         Floor, F32>;
def v_floor_f64         : VOP1<Op<0x1a>,         Floor, F64>;
def v_rndne_f16         : VOP1<Op<0x5e>,         RoundToEven, F16>;
def v_rndne_f32         : VOP1<Op<0x23>,         RoundToEven, F32>;
def v_rndne_f64         : VOP1<Op<0x19>,         RoundToEven, F64>;
def v_fract_f16         : VOP1<Op<0x5f>,         Fraction, F16>;
def v_fract_f32         : VOP1<Op<0x20>,         Fraction, F32>;
def v_fract_f64         : VOP1<Op<0x3e>,         Fraction, F64>;
def v_frexp_mant_f16    : VOP1<Op<0x59>,         Mantissa, F16>;
def v_frexp_mant_f32    : VOP1<Op<0x40>,         Mantissa, F32>;
def v_frexp_mant_f64    : VOP1<Op<0x3d>,         Mantissa, F64>;
def v_frexp_exp_i32_f32 : VOP1<Op<0x3f>,         Exponent, I32, F32>;
def v_frexp_exp_i16_f16 : VOP1<Op<0x5a>,         Exponent, I16, F16>, Scales;
def v_frexp_exp_i32_f64 : VOP1<Op<0x3c>,         Exponent, I32, F64>, Scales;
def v_ldexp_f16         : VOP2<Op<0x3b>,         ScaleByPower, F16, F16, Exponent16>;
def v_ldexp_f32         : VOP3<Op<0x362, 0x31c>, ScaleByPower, F32, [F32, I32]>;
def v_ldexp_f64         : VOP3<Op<0x168, 0x32b>, ScaleByPower, F64, [F64, I32]>;

// Transcendental functions.
def v_exp_f16        : Trans<Op<0x58>,                    Exp2, F16>;
def v_exp_f32        : Trans<Op<0x25>,                    Exp2, F32>;
def v_log_f16        : Trans<Op<0x57>,                    Log2, F16>;
def v_log_f32        : Trans<Op<0x27>,                    Log2, F32>;
def v_rcp_f16        : Trans<Op<0x54>,                    Reciprocal, F16>;
def v_rcp_f32        : Trans<Op<0x2a>,                    Reciprocal, F32>;
def v_rcp_f64        : Trans<Op<0x2f>,                    Reciprocal, F64>;
def v_rcp_iflag_f32  : Trans<Op<0x2b>,                    Reciprocal, F32>;
def v_rsq_f16        : Trans<Op<0x56>,                    ReciprocalRoot, F16>;
def v_rsq_f32        : Trans<Op<0x2e>,                    ReciprocalRoot, F32>;
def v_rsq_f64        : Trans<Op<0x31>,                    ReciprocalRoot, F64>;
def v_sqrt_f16       : Trans<Op<0x55>,                    SquareRoot, F16>;
def v_sqrt_f32       : Trans<Op<0x33>,                    SquareRoot, F32>;
def v_sqrt_f64       : Trans<Op<0x34>,                    SquareRoot, F64>;
def v_sin_f16        : Trans<Op<0x60>,                    Sine, F16>;
def v_sin_f32        : Trans<Op<0x35>,                    Sine, F32>;
def v_cos_f16        : Trans<Op<0x61>,                    Cosine, F16>;
def v_cos_f32        : Trans<Op<0x36>,                    Cosine, F32>;
def v_tanh_f16       : Trans<Op1250<0x1f>,                HyperbolicTangent, F16>;
def v_tanh_f32       : Trans<Op1250<0x1e>,                HyperbolicTangent, F32>;
def v_s_exp_f16      : ScalarTrans<Op<None, None, 0x281>, Exp2, F16>;
def v_s_exp_f32      : ScalarTrans<Op<None, None, 0x280>, Exp2, F32>;
def v_s_log_f16      : ScalarTrans<Op<None, None, 0x283>, Log2, F16>;
def v_s_log_f32      : ScalarTrans<Op<None, None, 0x282>, Log2, F32>;
def v_s_rcp_f16      : ScalarTrans<Op<None, None, 0x285>, Reciprocal, F16>;
def v_s_rcp_f32      : ScalarTrans<Op<None, None, 0x284>, Reciprocal, F32>;
def v_s_rsq_f16      : ScalarTrans<Op<None, None, 0x287>, ReciprocalRoot, F16>;
def v_s_rsq_f32      : ScalarTrans<Op<None, None, 0x286>, ReciprocalRoot, F32>;
def v_s_sqrt_f16     : ScalarTrans<Op<None, None, 0x289>, SquareRoot, F16>;
def v_s_sqrt_f32     : ScalarTrans<Op<None, None, 0x288>, SquareRoot, F32>;
def v_trig_preop_f64 : VOP3<Op<0x174, 0x32f>,             TrigReduce, F64, [F64, U32]>, NoWideDpp;

class BFloatTrans<int opcode, Operation operation> : Trans<Op1250<opcode>, operation, BF16>, NoClamp, NoScale;
def v_tanh_bf16 : BFloatTrans<0x4a, HyperbolicTangent>;
def v_rcp_bf16  : BFloatTrans<0x79, Reciprocal>;
def v_sqrt_bf16 : BFloatTrans<0x7a, SquareRoot>;
def v_rsq_bf16  : BFloatTrans<0x7b, ReciprocalRoot>;
def v_log_bf16  : BFloatTrans<0x7c, Log2>;
def v_exp_bf16  : BFloatTrans<0x7d, Exp2>;
def v_sin_bf16  : BFloatTrans<0x7e, Sine>;
def v_cos_bf16  : BFloatTrans<0x7f, Cosine>;

// The steps of a correctly rounded division.
def v_div_scale_f32 : VOP3Carry<Op<0x16d, 0x2fc>, DivideScale, F32, [F32, F32, F32]>, Unextended;
def v_div_scale_f64 : VOP3Carry<Op<0x16e, 0x2fd>, DivideScale, F64, [F64, F64, F64]>, Unextended;
def v_div_fmas_f32  : Ternary<Op<0x16f, 0x237>,   DivideFma, F32>, Reads<[VCC]>, Unextended;
def v_div_fmas_f64  : Ternary<Op<0x170, 0x238>,   DivideFma, F64>, Reads<[VCC]>, Unextended, NoWideDpp;
def v_div_fixup_f16 : Ternary<Op<0x35f, 0x254>,   DivideFixup, F16>;
def v_div_fixup_f32 : Ternary<Op<0x15f, 0x227>,   DivideFixup, F32>, Unextended;
def v_div_fixup_f64 : Ternary<Op<0x160, 0x228>,   DivideFixup, F64>, Unextended;

// Cube maps.
def v_cubeid_f32 : Ternary<Op<0x144, 0x20c>, CubeFace, F32>;
def v_cubesc_f32 : Ternary<Op<0x145, 0x20d>, CubeS, F32>;
def v_cubetc_f32 : Ternary<Op<0x146, 0x20e>, CubeT, F32>;
def v_cubema_f32 : Ternary<Op<0x147, 0x20f>, CubeMajorAxis, F32>;
