// gfx1250's matrix products. A type counts the elements in one lane.

// A product is VOP3P with an opcode of eight bits, from bit `at` on. A scaled one comes after the two words that load
// its scales, and the two are written as one instruction.
class WideMatrixEncoding<int words, int at> : Encoding<Vop3p, words, [GFX1250]> {
  let Marks    = [Fixed<Field<!add(at, 31), !add(at, 24)>, 0b11001100>];
  let Opcode   = Field<!add(at, 23), !add(at, 16)>;
  let Slots    = [Slot<"vdst", Dst, VgprNumber, Field<!add(at, 7), at>>] #
                 !foreach(i, [0, 1, 2], Slot<"src" # i, SourceRoles[i], SourceCode,
                                             Field<!add(at, 40, !mul(i, 9)), !add(at, 32, !mul(i, 9))>>);
  defvar upper = Field<!add(at, 60), !add(at, 59), !add(at, 14)>;
  list<Setting> Formats = [Setting<OpSelHi, upper, 0b111>, Setting<FormatOfA, Field<!add(at, 13), !add(at, 11)>, max=4>,
                           Setting<FormatOfB, upper, max=4>];
}
defvar Reuses       = [Policy<ReuseA, 13>, Policy<ReuseB, 14>];
defvar ScaleChoices = [Policy<ScaleRowOfA, 11>, Policy<ScaleRowOfB, 59>, Setting<ScaleFormatOfA, Field<62, 61>, max=2>,
                       Setting<ScaleFormatOfB, Field<9, 8>, max=2>] # Reuses;
defvar ScaleModifiers = !foreach(setting, ScaleChoices, setting.Sets);
defvar NoThirdScale   = Slot<"none", Immediate, PlainNumber, Field<58, 50>, unused=0x100>;

def PlainProduct : WideMatrixEncoding<2, 0> {
  let Settings = Formats # [Policy<IndexKey, 11>] # Reuses # [OnlyNegLo<0b111>, OnlyNegHi<0b111>, Policy<Clamp, 15>];
}
class ScaledProduct<int loader> : WideMatrixEncoding<4, 64> {
  let Marks    = [Fixed<Field<31, 16>, !or(0xcc00, loader)>] # WideMatrixEncoding<4, 64>.Marks;
  let Slots    = WideMatrixEncoding<4, 64>.Slots #
                 [Slot<"src3", Src3, SourceCode, Field<40, 32>>, Slot<"src4", Src4, SourceCode, Field<49, 41>>, NoThirdScale];
  let Settings = Formats # ScaleChoices # [Setting<NegLo, Field<127, 125>, max=0b100>, Setting<NegHi, Field<74, 72>, max=0b100>];
}
def ScaleLoad : WideMatrixEncoding<2, 0> {
  let Slots    = LongSources<NoExtension, None, None, None>.Slots # [NoThirdScale];
  let Settings = ScaleChoices;
}

class Factor<ElementKind kind, int width, int k> : Operand<Elements<kind, width, !div(k, 2)>, [AVgpr]>;
class WideProduct<int opcode, Operation operation, int k, ElementKind kind, int width, int negatable, list<Modifier> more>
    : Gfx12Matrix<NAME, opcode, operation, k, kind, width, negatable>, Needs<WideMatrixProducts> {
  let Encodings = [PlainProduct];
  let Modifiers = more # Arithmetic;
  let Overrides = Negations;
  let Traits    = [CrossesLanes] # !if(!eq(kind, EitherSign), [SlowProduct], []);
}
class Dense<int opcode, Type d, int k, ElementKind a, int width, ElementKind b = a, Type c = d>
    : WideProduct<opcode, MatrixAccumulate, k, a, width, 0b111, [ReuseA, ReuseB]>,
      Takes<(ops TileResult<d>:$vdst, Factor<a, width, k>:$src0, Factor<b, width, k>:$src1, Accumulator<c>:$src2)>;
class Sparse<int opcode, Type d, int k, ElementKind a, int width, ElementKind b = a>
    : WideProduct<opcode, SparseMatrixAccumulate, k, a, width, 0b011, [IndexKey, ReuseA, ReuseB]>,
      Takes<(ops TileUpdated<d>:$vdst, Factor<a, width, !div(k, 2)>:$src0, Factor<b, width, k>:$src1,
                 VSrc<!if(!eq(width, 8), B64, B32)>:$src2)>;

def v_wmma_f32_16x16x4_f32         : Dense<0x5d,  F32Tile,    4, Float,     32>;
def v_wmma_f32_16x16x32_f16        : Dense<0x60,  F32Tile,   32, Float,     16>;
def v_wmma_f16_16x16x32_f16        : Dense<0x61,  F16Tile,   32, Float,     16>;
def v_wmma_f32_16x16x32_bf16       : Dense<0x62,  F32Tile,   32, BFloat,    16>;
def v_wmma_bf16_16x16x32_bf16      : Dense<0x63,  BF16Tile,  32, BFloat,    16>;
def v_wmma_bf16f32_16x16x32_bf16   : Dense<0x64,  BF16Tile,  32, BFloat,    16, c=F32Tile>;
def v_wmma_i32_16x16x64_iu8        : Dense<0x72,  I32Tile,   64, EitherSign, 8>;
def v_swmmac_f32_16x16x64_f16      : Sparse<0x65, F32Tile,   64, Float,     16>;
def v_swmmac_f32_16x16x64_bf16     : Sparse<0x66, F32Tile,   64, BFloat,    16>;
def v_swmmac_f16_16x16x64_f16      : Sparse<0x67, F16Tile,   64, Float,     16>;
def v_swmmac_bf16_16x16x64_bf16    : Sparse<0x68, BF16Tile,  64, BFloat,    16>;
def v_swmmac_bf16f32_16x16x64_bf16 : Sparse<0x69, F32Tile,   64, BFloat,    16>;
def v_swmmac_i32_16x16x128_iu8     : Sparse<0x7b, I32Tile,  128, EitherSign, 8>;

// 8-bit floats, in every pairing and for both sums.
foreach i = !range(8) in {
  defvar sum   = !if(!and(i, 4), F16Tile, F32Tile);
  defvar a     = !if(!and(i, 2), Bf8, Fp8);
  defvar b     = !if(!and(i, 1), Bf8, Fp8);
  defvar types = "_" # !tolower(a.Member) # "_" # !tolower(b.Member);
  def "v_wmma_f" # sum.Width # "_16x16x64" # types    : Dense<!add(0x6a, i),  sum,  64, a, 8, b>;
  def "v_wmma_f" # sum.Width # "_16x16x128" # types   : Dense<!add(0x80, i),  sum, 128, a, 8, b>;
  def "v_swmmac_f" # sum.Width # "_16x16x128" # types : Sparse<!add(0x73, i), sum, 128, a, 8, b>;
}

// Floats of 8, 6 or 4 bits. A scale's register has a byte for each block of 32 elements, or with scale16 of 16.
def AnyFactor : Factor<Untyped, 8, 128> { let Size = ByMatrixFormat; }
class BlockScale<Type type> : Src<type, ScalarRegisters # [AStatus, AnInline, AVgpr]>;
multiclass Narrow<int opcode, Type sums, Operand a, Operand b, list<Modifier> formats> {
  defvar operands = (ops TileResult<sums>:$vdst, a:$src0, b:$src1, Accumulator<sums>:$src2);
  def v_wmma_ # NAME : WideProduct<opcode, MixedMatrixAccumulate, 128, Float, 8, 0b100, formats>, Takes<operands>;
  foreach scale = [B32, B64] in
    def "v_wmma_scale" # !if(!eq(scale, B32), "_", "16_") # NAME
        : WideProduct<opcode, MixedMatrixAccumulate, 128, Float, 8, 0b100, formats # ScaleModifiers>, Sets<[]>,
          OneWord<[ScaledProduct<!if(!eq(scale, B32), 0x35, 0x3a)>]>,
          Takes<!con(operands, (ops BlockScale<scale>:$src3, BlockScale<scale>:$src4))>;
}
defm f32_16x16x128_f8f6f4 : Narrow<0x33, F32Tile, AnyFactor, AnyFactor, [FormatOfA, FormatOfB]>;
defm f32_32x16x128_f4     : Narrow<0x88, Elements<Float, 32, 16>, Factor<Float, 4, 256>, Factor<Float, 4, 128>, []>;

// The first two words alone. They come last, so that the decoder tries the whole first.
class LoadScales<int opcode, Type type> : VOP3P<Op1250<opcode>, Unmodelled>, OneWord<[ScaleLoad]>, Modified<ScaleModifiers>,
    Takes<(ops BlockScale<type>:$src0, BlockScale<type>:$src1)>;
def v_wmma_ld_scale_paired_b32   : LoadScales<0x35, B32>;
def v_wmma_ld_scale16_paired_b64 : LoadScales<0x3a, B64>;
