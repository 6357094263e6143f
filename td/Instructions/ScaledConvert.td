// gfx1250's conversions of eight or sixteen elements that share a scale.

class Scaled<int opcode, Type to, Type from, dag more, list<Modifier> modifiers = []>
    : VOP3<Op1250<opcode>, ConvertScaled, to, [from]>, Unextended, NoWideDpp, Modified<modifiers>,
      Takes<!con((ops VDst<to>:$vdst, Operand<from, [AVgpr]>:$src0), more)>;
def ScaleFactor : Src<F32, negates=false>;

defvar WideFloats = [F16, BF16, F32];

// The opcodes are for f16, bf16 and f32: of widening, of narrowing, and of narrowing by random bits.
multiclass ScaledFormat<Type narrow, list<int> up, list<int> down, list<int> random> {
  foreach i = [0, 1, 2] in {
    defvar wide  = Several<WideFloats[i], narrow.Count>;
    defvar name  = ["f16", "bf16", "f32"][i];
    defvar count = "pk" # narrow.Count # "_";
    def "v_cvt_scale_" # count # name # "_" # NAME : Scaled<up[i], wide, narrow, (ops Src<B32>:$src1), [ScaleSel]>;
    def "v_cvt_scalef32_" # count # NAME # "_" # name : Scaled<down[i], narrow, wide, (ops ScaleFactor:$src1)>;
    def "v_cvt_scalef32_sr_" # count # NAME # "_" # name
        : Scaled<random[i], narrow, wide, (ops Src<U32>:$src1, ScaleFactor:$src2)>;
  }
}

defm fp4 : ScaledFormat<Type<Float, 4, 8>,   [0x29f, 0x2a0, 0x2a1], [0x2b3, 0x2b8, 0x2b0], [0x2b9, 0x2bc, 0x297]>;
defm fp8 : ScaledFormat<Type<Fp8, 8, 8>,     [0x2a8, 0x2a9, 0x2aa], [0x2c4, 0x2b4, 0x2c3], [0x2bf, 0x2c0, 0x298]>;
defm bf8 : ScaledFormat<Type<Bf8, 8, 8>,     [0x2ab, 0x2ac, 0x2ad], [0x2c6, 0x2b5, 0x2c5], [0x2c1, 0x2c2, 0x299]>;
defm fp6 : ScaledFormat<Type<Float, 6, 16>,  [0x2c7, 0x2c8, 0x2c9], [0x2cf, 0x2d1, 0x2cd], [0x2d5, 0x2d7, 0x2d3]>;
defm bf6 : ScaledFormat<Type<BFloat, 6, 16>, [0x2ca, 0x2cb, 0x2cc], [0x2d0, 0x2d2, 0x2ce], [0x2d6, 0x2d8, 0x2d4]>;
