// Packed math on two 16-bit halves, and mixed precision.

class Packed<Op op, Operation operation, Type type, int sources = 2> : VOP3P<op, operation> {
  let Operands = !con((ops VDst<type>:$vdst, Src<type>:$src0, Src<type>:$src1),
                      !if(!eq(sources, 3), (ops Src<type>:$src2), (ops)));
}
class MixResult<Type type, Part part> : VDst<type> { let Uses = part; }
class Mixed<Op op, Type type, Part part, Type source = Mix>
    : VOP3P<op, FusedMultiplyAdd, true>, HasDpp, Modified<[OpSel, OpSelHi, Clamp]>,
      Takes<(ops MixResult<type, part>:$vdst, Src<source>:$src0, Src<source>:$src1, Src<source>:$src2)>;

// Integers.
def v_pk_add_i16     : Packed<Op<0x02>, Add, V2I16>;
def v_pk_add_u16     : Packed<Op<0x0a>, Add, V2U16>;
def v_pk_sub_i16     : Packed<Op<0x03>, Subtract, V2I16>;
def v_pk_sub_u16     : Packed<Op<0x0b>, Subtract, V2U16>;
def v_pk_mul_lo_u16  : Packed<Op<0x01>, Multiply, V2U16>;
def v_pk_mad_i16     : Packed<Op<0x00>, MultiplyAdd, V2I16, 3>;
def v_pk_mad_u16     : Packed<Op<0x09>, MultiplyAdd, V2U16, 3>;
def v_pk_min_i16     : Packed<Op<0x08>, Min, V2I16>;
def v_pk_min_u16     : Packed<Op<0x0d>, Min, V2U16>;
def v_pk_max_i16     : Packed<Op<0x07>, Max, V2I16>;
def v_pk_max_u16     : Packed<Op<0x0c>, Max, V2U16>;
def v_pk_lshlrev_b16 : Packed<Op<0x04>, ShiftLeftReversed, V2U16>;
def v_pk_lshrrev_b16 : Packed<Op<0x05>, ShiftRightReversed, V2U16>;
def v_pk_ashrrev_i16 : Packed<Op<0x06>, ShiftRightReversed, V2I16>;

// Floats.
def v_pk_add_f16     : Packed<Op<0x0f>,             Add, V2F16>;
def v_pk_mul_f16     : Packed<Op<0x10>,             Multiply, V2F16>;
def v_pk_fma_f16     : Packed<Op<0x0e>,             FusedMultiplyAdd, V2F16, 3>;
def v_pk_min_f16     : Packed<Op<0x11, 0x11, 0x1b>, Min, V2F16>, Gfx12<"v_pk_min_num_f16">;
def v_pk_max_f16     : Packed<Op<0x12, 0x12, 0x1c>, Max, V2F16>, Gfx12<"v_pk_max_num_f16">;
def v_pk_minimum_f16 : Packed<Op<None, None, 0x1d>, Minimum, V2F16>;
def v_pk_maximum_f16 : Packed<Op<None, None, 0x1e>, Maximum, V2F16>;

// gfx1250's own. With f32, op_sel picks whole registers.
def v_pk_add_max_i16  : Packed<Op1250<0x14>, AddThenMax, V2I16, 3>;
def v_pk_add_max_u16  : Packed<Op1250<0x15>, AddThenMax, V2U16, 3>;
def v_pk_add_min_i16  : Packed<Op1250<0x2d>, AddThenMin, V2I16, 3>;
def v_pk_add_min_u16  : Packed<Op1250<0x2e>, AddThenMin, V2U16, 3>;
def v_pk_max3_i16     : Packed<Op1250<0x2f>, Max, V2I16, 3>;
def v_pk_max3_u16     : Packed<Op1250<0x30>, Max, V2U16, 3>;
def v_pk_min3_i16     : Packed<Op1250<0x31>, Min, V2I16, 3>;
def v_pk_min3_u16     : Packed<Op1250<0x32>, Min, V2U16, 3>;
def v_pk_minimum3_f16 : Packed<Op1250<0x36>, Minimum, V2F16, 3>;
def v_pk_maximum3_f16 : Packed<Op1250<0x37>, Maximum, V2F16, 3>;
def v_pk_min3_num_f16 : Packed<Op1250<0x38>, Min, V2F16, 3>;
def v_pk_max3_num_f16 : Packed<Op1250<0x39>, Max, V2F16, 3>;
def v_pk_add_bf16     : Packed<Op1250<0x23>, Add, V2BF16>;
def v_pk_mul_bf16     : Packed<Op1250<0x2a>, Multiply, V2BF16>;
def v_pk_fma_bf16     : Packed<Op1250<0x11>, FusedMultiplyAdd, V2BF16, 3>;
def v_pk_min_num_bf16 : Packed<Op1250<0x2b>, Min, V2BF16>;
def v_pk_max_num_bf16 : Packed<Op1250<0x2c>, Max, V2BF16>;
def v_pk_add_f32      : Packed<Op1250<0x29>, Add, V2F32>;
def v_pk_mul_f32      : Packed<Op1250<0x28>, Multiply, V2F32>;
def v_pk_fma_f32      : Packed<Op1250<0x1f>, FusedMultiplyAdd, V2F32, 3>;

// In one word. GFX11 loses DPP, and puts an inline constant in both halves.
class PackedAccumulate<Op op, Type type, list<Encoding> dpp = []> : VOP2Accumulate<op, FusedMultiplyAdd, type>,
    OneWord<Vop2Encodings.Short # dpp>, Spelt<"v_pk_fmac_f16">;
def : PackedAccumulate<Op<0x3c, None>, V2F16, Vop2Encodings.Dpp>;
def : PackedAccumulate<Op<None, 0x3c>, V2F16Alike>;

// Mixed precision.
def v_fma_mix_f32   : Mixed<Op<0x20>, F32, Whole>;
def v_fma_mixlo_f16 : Mixed<Op<0x21>, F16, LowHalf>;
def v_fma_mixhi_f16 : Mixed<Op<0x22>, F16, HighHalf>;
def v_fma_mix_f32_bf16 : Mixed<Op1250<0x3d>, F32,  Whole,    MixBF16>;
def v_fma_mixlo_bf16   : Mixed<Op1250<0x3e>, BF16, LowHalf,  MixBF16>;
def v_fma_mixhi_bf16   : Mixed<Op1250<0x3f>, BF16, HighHalf, MixBF16>;
