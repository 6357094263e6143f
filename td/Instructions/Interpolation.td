// Interpolation. GFX10 reads the attribute from LDS as it computes; later families load it into a VGPR first.

def VertexParameters : SymbolGroup;
defm : Names<VertexParameters, "", 0, ["p10", "p20", "p0"]>;

// An attribute's value is four times its number plus its channel.
def ShortInterpolation : Encoding<Vintrp, 1, [GFX10]> {
  let Suffix = "_e32";
  let Marks  = [Fixed<Field<31, 26>, 0b110010>];
  let Opcode = Field<17, 16>;
  let Slots  = [Slot<"vdst", Dst, VgprNumber, Field<25, 18>>, Slot<"attribute", Immediate, PlainNumber, Field<15, 8>>,
                Slot<"src1", Src1, VgprNumber, Field<7, 0>>, Slot<"parameter", Src1, PlainNumber, Field<1, 0>>];
}
class LongInterpolation<int offset, string suffix> : LongEncoding<[GFX10], NoExtension, offset, suffix> {
  let Slots    = LongSources<NoExtension, 61, 8, None>.Slots #
                 [Slot<"vdst", Dst, VgprNumber, Field<7, 0>>, Slot<"parameter", Src1, PlainNumber, Field<42, 41>>,
                  Slot<"attribute", Immediate, PlainNumber, Field<39, 38, 37, 32>>];
  let Settings = [Setting<HighAttribute, Field<40>>, Setting<Clamp, Field<15>>, Setting<OutputScale, Field<60, 59>>];
}

def Weight       : VSrc<F32>;
def AnAttribute  : Number<Attribute, U8>;
class Interpolate<int opcode, dag source, dag after = (ops)> : VectorAlu<Op<opcode, None>, Unmodelled, F32, []> {
  let Operands     = !con((ops VDst<F32>:$vdst), source, (ops AnAttribute:$attribute), after);
  let Encodings    = [ShortInterpolation, LongInterpolation<0x200, "_e64">];
  let ImpliedReads = [M0];
}
class InterpolateHalf<int opcode, list<Modifier> scale, dag after = (ops Weight:$src2)>
    : Interpolate<opcode, (ops Weight:$src1), after>, OneWord<[LongInterpolation<0, "">]>,
      Modified<[HighAttribute, Clamp] # scale>;

def v_interp_p1_f32   : Interpolate<0, (ops Weight:$src1)>;
def v_interp_p2_f32   : Interpolate<1, (ops Weight:$src1)>;
def v_interp_mov_f32  : Interpolate<2, (ops Number<VertexParameter, U8>:$parameter)>;
def v_interp_p1ll_f16 : InterpolateHalf<0x342, [OutputScale], (ops)>;
def v_interp_p1lv_f16 : InterpolateHalf<0x343, [OutputScale]>;
def v_interp_p2_f16   : InterpolateHalf<0x35a, []>;

def Vinterp : Format<VectorAlu>;
def Ldsdir  : Format<GraphicsUnit>;

def RegisterInterpolation : Encoding<Vinterp, 2, SinceGfx11> {
  let Marks    = [Fixed<Field<31, 24>, 0b11001101>];
  let Opcode   = Field<20, 16>;
  let Slots    = [Slot<"vdst", Dst, VgprNumber, Field<7, 0>, high=14>] # LongSources<NoExtension, 61, None, 11>.Slots;
  let Settings = [Policy<Clamp, 15>, Setting<OpSel, Field<14, 11>>, Setting<ExportsLeft, Field<10, 8>, always=true, shown=true>];
}
class VINTERP<int opcode, Type dst, Type src0, Type src2>
    : VectorAlu<Op<None, opcode>, Unmodelled, dst, [src0, F32, src2]>, OneWord<[RegisterInterpolation]>, Is<[CrossesLanes]>,
      Takes<(ops VDst<dst>:$vdst, VSrc<src0>:$src0, Weight:$src1, VSrc<src2>:$src2)>, NotOn1250;

def v_interp_p10_f32         : VINTERP<0, F32, F32, F32>;
def                          : VINTERP<1, F32, F32, F32>, Spelt<"v_interp_p2_f32">;
def v_interp_p10_f16_f32     : VINTERP<2, F32, F16, F16>;
def v_interp_p2_f16_f32      : VINTERP<3, F16, F16, F32>;
def v_interp_p10_rtz_f16_f32 : VINTERP<4, F32, F16, F16>;
def v_interp_p2_rtz_f16_f32  : VINTERP<5, F16, F16, F32>;

class ParameterEncoding<Family family, list<Setting> waits> : Encoding<Ldsdir, 1, [family]> {
  let Marks    = [Fixed<Field<31, 24>, 0b11001110>];
  let Opcode   = Field<21, 20>;
  let Slots    = [Slot<"vdst", Dst, VgprNumber, Field<7, 0>>, Slot<"attribute", Immediate, PlainNumber, Field<15, 8>>];
  let Settings = waits;
}
class BuiltInWait<Modifier modifier, Field at> : Setting<modifier, at, always=true, shown=true>;
class LDSDIR<int opcode, dag source>
    : Instruction<Op<None, opcode>, LoadParameter>, Gfx12<!substr(NAME, 1)>, Reads<[M0]>, CountedBy<ExportCounter> {
  let Encodings = [ParameterEncoding<GFX11, [BuiltInWait<WritesLeft, Field<19, 16>>]>,
                   ParameterEncoding<GFX12, [BuiltInWait<VaVdstLeft, Field<19, 16>>, BuiltInWait<VmVsrcLeft, Field<23>>]>];
  let Operands  = !con((ops Loaded<B32>:$vdst), source);
  let UnitReads = [EXEC];
}

def lds_param_load  : LDSDIR<0, (ops AnAttribute:$attribute)>;
def lds_direct_load : LDSDIR<1, (ops)>;
