// Dot products: dst = src2 + the sum of the products of src0's and src1's elements.

class Dot<Type acc, Type elements, Op op, Type elements1 = elements> : VOP3P<op, DotAccumulate>, Needs<DotProducts> {
  let Operands = (ops VDst<acc>:$vdst, Src<elements>:$src0, Src<elements1>:$src1, Src<acc>:$src2);
}

// Selecting 16-bit halves makes no sense among 8-bit or 4-bit elements, but GFX10 kernels write it.
class NarrowDot<Type acc, Type elements, Op op> : Dot<acc, elements, op>, Is<[UnselectedSources]>;

// From GFX11 on, signed products are the mixed-sign instruction with both sign bits set.
class SignedAlias<string name, Type elements, Op op> : Dot<I32, elements, op>, Spelt<name>,
    Is<[UnselectedSources, AliasOnly]>, Sets<[Setting<NegLo, Field<63, 61>, 0b011>]>;

class Fp8Dot<Type elements0, Type elements1, Op op> : Dot<F32, elements0, op, elements1>, HasDpp, NotOn1250,
    Modified<[NegLo, NegHi]>, Sets<[OnlyNegLo<0b100>, OnlyNegHi<0b100>]>;

def v_dot2_f32_f16     : Dot<F32, V2F16,  Op<0x13>>, HasDpp { let Requires = [HalfDotProducts]; }
def v_dot2_f32_bf16    : Dot<F32, V2BF16, Op<None, 0x1a>>, HasDpp { let Requires = [Bf16DotProducts]; }
def v_dot2_i32_i16     : Dot<I32, V2I16,  Op<0x14, None>> { let Requires = [Int16DotProducts]; }
def v_dot2_u32_u16     : Dot<U32, V2U16,  Op<0x15, None>> { let Requires = [Int16DotProducts]; }

def v_dot4_u32_u8      : NarrowDot<U32, V4U8,  Op<0x17>>;
def v_dot8_u32_u4      : NarrowDot<U32, V8U4,  Op<0x19>>;
def v_dot4_i32_i8      : NarrowDot<I32, V4I8,  Op<0x16, None>>;
def v_dot8_i32_i4      : NarrowDot<I32, V8I4,  Op<0x18, None>>;
def v_dot4_i32_iu8     : NarrowDot<I32, V4IU8, Op<None, 0x16>>;
def v_dot8_i32_iu4     : NarrowDot<I32, V8IU4, Op<None, 0x18>>;
def                    : SignedAlias<"v_dot4_i32_i8", V4IU8, Op<None, 0x16>>;
def                    : SignedAlias<"v_dot8_i32_i4", V8IU4, Op<None, 0x18>>;

def v_dot4_f32_fp8_bf8 : Fp8Dot<V4Fp8, V4Bf8, Op<None, None, 0x24>>;
def v_dot4_f32_bf8_fp8 : Fp8Dot<V4Bf8, V4Fp8, Op<None, None, 0x25>>;
def v_dot4_f32_fp8_fp8 : Fp8Dot<V4Fp8, V4Fp8, Op<None, None, 0x26>>;
def v_dot4_f32_bf8_bf8 : Fp8Dot<V4Bf8, V4Bf8, Op<None, None, 0x27>>;

// One word, accumulating in place.
class ShortDot<Type acc, Type elements, Op op> : VOP2Accumulate<op, DotAccumulate, acc, elements>,
    OneWord<Vop2Encodings.Short # Vop2Encodings.Dpp>, Needs<DotProducts>;

def v_dot2acc_f32_f16  : ShortDot<F32, V2F16, Op<0x02, gfx12=None>>, Gfx10<"v_dot2c_f32_f16">;
def v_dot4c_i32_i8     : ShortDot<I32, V4I8,  Op<0x0d, None>>;

// A 16-bit sum. Only src2 and the result have a half to choose.
class HalfDot<Type acc, Type elements, Op op> : VOP3<op, DotAccumulate, acc, [elements, elements, acc]>,
    NotOn1250, NoClamp, NoScale, Sets<[Setting<OpSel, Field<14, 11>, max=0b1100>]>;

def v_dot2_f16_f16     : HalfDot<F16,  V2F16,  Op<None, 0x266>>;
def v_dot2_bf16_bf16   : HalfDot<BF16, V2BF16, Op<None, 0x267>>;
