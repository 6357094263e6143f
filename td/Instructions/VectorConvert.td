// Vector conversions.

class ConvertPair<Op op, Operation operation, Type dst, Type source> : VOP3<op, operation, dst, [source, source]>, NoScale;

// byte_sel's two bits are in reverse order in a source's op_sel bits.
class FromFloat8<Op op, Type type> : VOP1<op, ConvertElement, F32, type>, Modified<[ByteSel]>,
                                     Sets<[Setting<ByteSel, Field<12, 12, 11>>]>;
class FromTwoFloat8<Op op, Type type> : VOP1<op, Convert, V2F32, type>, NoClamp, NoScale,
                                        Sets<[Setting<OpSel, Field<11, 11, 14>>]>;
class ToFloat8Byte<Op op, Type type, Type source = F32> : VOP3<op, ConvertStochastic, type, [source, U32]>, Modified<[ByteSel]>,
    Takes<(ops VUpdated<type>:$vdst, Src<source>:$src0, Src<U32>:$src1)>, Sets<[Setting<ByteSel, Field<14, 13>>, SourceHalves]>;

// One value.
def v_cvt_f16_f32         : VOP1<Op<0x0a>,       Convert, F16, F32>;
def v_cvt_f16_i16         : VOP1<Op<0x51>,       Convert, F16, I16>;
def v_cvt_f16_u16         : VOP1<Op<0x50>,       Convert, F16, U16>;
def v_cvt_f32_f16         : VOP1<Op<0x0b>,       Convert, F32, F16>;
def v_cvt_f32_f64         : VOP1<Op<0x0f>,       Convert, F32, F64>;
def v_cvt_f32_i32         : VOP1<Op<0x05>,       Convert, F32, I32>;
def v_cvt_f32_u32         : VOP1<Op<0x06>,       Convert, F32, U32>;
def v_cvt_f64_f32         : VOP1<Op<0x10>,       Convert, F64, F32>;
def v_cvt_f64_i32         : VOP1<Op<0x04>,       Convert, F64, I32>;
def v_cvt_f64_u32         : VOP1<Op<0x16>,       Convert, F64, U32>;
def v_cvt_i16_f16         : VOP1<Op<0x53>,       Convert, I16, F16>, Scales;
def v_cvt_i32_f32         : VOP1<Op<0x08>,       Convert, I32, F32>, Scales;
def v_cvt_i32_f64         : VOP1<Op<0x03>,       Convert, I32, F64>, Scales;
def v_cvt_u16_f16         : VOP1<Op<0x52>,       Convert, U16, F16>, Scales;
def v_cvt_u32_f32         : VOP1<Op<0x07>,       Convert, U32, F32>, Scales;
def v_cvt_u32_f64         : VOP1<Op<0x15>,       Convert, U32, F64>, Scales;
def v_cvt_i32_i16         : VOP1<Op<None, 0x6a>, Convert, I32, I16>;
def v_cvt_u32_u16         : VOP1<Op<None, 0x6b>, Convert, U32, U16>;
def v_cvt_floor_i32_f32   : VOP1<Op<0x0d>,       ConvertFloor, I32, F32>, Gfx10<"v_cvt_flr_i32_f32">;
def v_cvt_nearest_i32_f32 : VOP1<Op<0x0c>,       ConvertNearest, I32, F32>, Gfx10<"v_cvt_rpi_i32_f32">;
def v_cvt_norm_i16_f16    : VOP1<Op<0x63>,       ConvertNormalized, I16, F16>, Scales;
def v_cvt_norm_u16_f16    : VOP1<Op<0x64>,       ConvertNormalized, U16, F16>, Scales;
def v_cvt_off_f32_i4      : VOP1<Op<0x0e>,       ConvertSixteenths, F32, I32>;
def v_cvt_f32_ubyte0      : VOP1<Op<0x11>,       ConvertElement, F32, V4U8>, With<0>;
def v_cvt_f32_ubyte1      : VOP1<Op<0x12>,       ConvertElement, F32, V4U8>, With<1>;
def v_cvt_f32_ubyte2      : VOP1<Op<0x13>,       ConvertElement, F32, V4U8>, With<2>;
def v_cvt_f32_ubyte3      : VOP1<Op<0x14>,       ConvertElement, F32, V4U8>, With<3>;

// Packing.
def v_cvt_pk_rtz_f16_f32  : VOP2<Op<0x2f>,                ConvertTowardZero, V2F16, F32>, Gfx10<"v_cvt_pkrtz_f16_f32">;
def v_cvt_pk_i16_f32      : ConvertPair<Op<None, 0x306>,  Convert, V2I16, F32>;
def v_cvt_pk_i16_i32      : ConvertPair<Op<0x36b, 0x324>, Convert, V2I16, I32>;
def v_cvt_pk_u16_f32      : ConvertPair<Op<None, 0x307>,  Convert, V2U16, F32>;
def v_cvt_pk_u16_u32      : ConvertPair<Op<0x36a, 0x323>, Convert, V2U16, U32>;
def v_cvt_pk_norm_i16_f16 : ConvertPair<Op<0x312>,        ConvertNormalized, V2I16, F16>, Gfx10<"v_cvt_pknorm_i16_f16">;
def v_cvt_pk_norm_i16_f32 : ConvertPair<Op<0x368, 0x321>, ConvertNormalized, V2I16, F32>, Gfx10<"v_cvt_pknorm_i16_f32">;
def v_cvt_pk_norm_u16_f16 : ConvertPair<Op<0x313>,        ConvertNormalized, V2U16, F16>, Gfx10<"v_cvt_pknorm_u16_f16">;
def v_cvt_pk_norm_u16_f32 : ConvertPair<Op<0x369, 0x322>, ConvertNormalized, V2U16, F32>, Gfx10<"v_cvt_pknorm_u16_f32">;
def v_pack_b32_f16        : ConvertPair<Op<0x311>,        PackHalves, B32, F16>;
def v_cvt_pk_u8_f32       : VOP3<Op<0x15e, 0x226>,        ConvertIntoByte, B32, [F32, U32, B32]>;
def v_sat_pk_u8_i16       : VOP1<Op<0x62>,                Convert, V2U8, V2I16In32>;

// 8-bit floats. On gfx1250, `clamp` makes some of them use the unsigned format of scales.
class ClampPicksE5M3 { list<Modifier> Gfx1250Modifiers = [Clamp]; }
def v_cvt_f32_fp8    : FromFloat8<Op<None, None, 0x6c>,    V4Fp8>, ClampPicksE5M3;
def v_cvt_f32_bf8    : FromFloat8<Op<None, None, 0x6d>,    V4Bf8>;
def v_cvt_pk_f32_fp8 : FromTwoFloat8<Op<None, None, 0x6e>, V2Fp8>;
def v_cvt_pk_f32_bf8 : FromTwoFloat8<Op<None, None, 0x6f>, V2Bf8>;
def v_cvt_pk_fp8_f32 : ConvertPair<Op<None, None, 0x369>,  Convert, V2Fp8, F32>, NoClamp, ClampPicksE5M3;
def v_cvt_pk_bf8_f32 : ConvertPair<Op<None, None, 0x36a>,  Convert, V2Bf8, F32>, NoClamp;
def v_cvt_sr_fp8_f32 : ToFloat8Byte<Op<None, None, 0x36b>, V4Fp8>, ClampPicksE5M3;
def v_cvt_sr_bf8_f32 : ToFloat8Byte<Op<None, None, 0x36c>, V4Bf8>;

// gfx1250's own.
class RoundPair<int opcode, Type dst, list<Type> random = []>
    : VOP3<Op1250<opcode>, !if(!empty(random), Convert, ConvertStochastic), dst, [F32, F32] # random>;
class HalvesFromFloat8<int opcode, ElementKind kind>
    : VOP1<Op1250<opcode>, Convert, V2F16, TwoBytes<kind>>, NoClamp, NoScale;
class HalfFromFloat8<int opcode, Type type> : VOP1<Op1250<opcode>, ConvertElement, F16, type>, Modified<[ByteSel]>,
    Sets<[Setting<ByteSel, Field<12, 12, 11>>, Setting<OpSel, Field<14, 13>, max=0b10>]>;
class Float8FromHalves<int opcode, Type type> : VOP3<Op1250<opcode>, Convert, type, [V2F16]>,
    Takes<(ops VDst<type>:$vdst, Src<V2F16, !listremove(AnyValue, [AnInline])>:$src0)>;
class FourNibbles<ElementKind kind> : Type<kind, 4, 4> { let IsHalf = true; }

def v_cvt_f32_bf16       : VOP1<Op1250<0x72>,  Convert, F32, BF16>, NoClamp, NoScale;
def v_cvt_pk_bf16_f32    : RoundPair<0x36d, V2BF16>;
def v_cvt_pk_f16_f32     : RoundPair<0x36f, V2F16>;
def v_cvt_sr_pk_bf16_f32 : RoundPair<0x36e, V2BF16, [U32]>;
def v_cvt_sr_pk_f16_f32  : RoundPair<0x370, V2F16, [U32]>;
def v_cvt_f16_fp8        : HalfFromFloat8<0x77, V4Fp8>;
def v_cvt_f16_bf8        : HalfFromFloat8<0x78, V4Bf8>;
def v_cvt_pk_f16_fp8     : HalvesFromFloat8<0x75, Fp8>;
def v_cvt_pk_f16_bf8     : HalvesFromFloat8<0x76, Bf8>;
def v_cvt_pk_fp8_f16     : Float8FromHalves<0x372, V2Fp8>;
def v_cvt_pk_bf8_f16     : Float8FromHalves<0x373, V2Bf8>;
def v_cvt_sr_fp8_f16     : ToFloat8Byte<Op1250<0x374>, V4Fp8, F16>;
def v_cvt_sr_bf8_f16     : ToFloat8Byte<Op1250<0x375>, V4Bf8, F16>;
def v_sat_pk4_i4_i8      : VOP1<Op1250<0x73>,  Convert, FourNibbles<Signed>, V4I8>;
def v_sat_pk4_u4_u8      : VOP1<Op1250<0x74>,  Convert, FourNibbles<Unsigned>, V4U8>;
