// Types, kinds of operand, and modifiers.

def NoType : Type<Untyped, 0, 0>;
def Mask   : Type<LaneMask, 32>;
def B8     : Type<Untyped, 8>;
def B16    : Type<Untyped, 16, 1, ConstI16>;
def B32    : Type<Untyped, 32>;
def B64    : Type<Untyped, 64, 1, ConstI64>;
foreach n = [3, 4, 8, 16, 32] in
  def B # !mul(n, 32) : Type<Untyped, 32, n>;

def U8   : Type<Unsigned, 8>;
def U16  : Type<Unsigned, 16, 1, ConstI16>;
def U24  : Type<Unsigned, 24>;
def U32  : Type<Unsigned, 32>;
def U64  : Type<Unsigned, 64, 1, ConstI64>;
def I8   : Type<Signed, 8>;
def I16  : Type<Signed, 16, 1, ConstI16>;
def I24  : Type<Signed, 24>;
def I32  : Type<Signed, 32>;
def I64  : Type<Signed, 64, 1, ConstI64>;
def F16  : Type<Float, 16, 1, ConstF16>;
def BF16 : Type<BFloat, 16, 1, ConstBF16>;
def F32  : Type<Float, 32>;
def F64  : Type<Float, 64, 1, ConstF64>;
def Mix  : Type<MixedFloat, 32, 1, ConstF16>;
def MixBF16 : Type<MixedFloat, 32, 1, ConstBF16>;  // f32 or bf16
def Exponent16 : Type<Signed, 16, 1, ConstF16>;  // its inline constants are those of a half
def I16In32 : Type<Signed, 16>;  // the low half of an operand that is written as 32 bits

// llvm-mc reads some scalar halves as integers. We give its bytes for those, but convert 1.5 as a half.
def F16AsI16 : Type<Float, 16, 1, ConstF16AsI16>;
def F16AsI32 : Type<Float, 16, 1, ConstF16AsI32>;

def V2U16  : Type<Unsigned, 16, 2, ConstV2I16>;
def V2I16  : Type<Signed, 16, 2, ConstV2I16>;
def V2F16  : Type<Float, 16, 2, ConstV2F16>;
def V2F16Alike : Type<Float, 16, 2, ConstF16Twice>;
def V2BF16 : Type<BFloat, 16, 2, ConstV2BF16>;
def V2F32  : Type<Float, 32, 2>;
def V2U8   : Type<Unsigned, 8, 2> { let IsHalf = true; }
def V2Fp8  : Type<Fp8, 8, 2, ConstF16> { let IsHalf = true; }
def V2Bf8  : Type<Bf8, 8, 2, ConstF16> { let IsHalf = true; }
def V4U8   : Type<Unsigned, 8, 4>;
def V4I8   : Type<Signed, 8, 4>;
def V4IU8  : Type<EitherSign, 8, 4>;
def V4Fp8  : Type<Fp8, 8, 4>;
def V4Bf8  : Type<Bf8, 8, 4>;
def V8U4   : Type<Unsigned, 4, 8>;
def V8I4   : Type<Signed, 4, 8>;
def V8IU4  : Type<EitherSign, 4, 8>;
def V2U16In32 : Type<Unsigned, 16, 2>;  // two halves, written as one 32-bit number
def V2I16In32 : Type<Signed, 16, 2>;

defvar ScalarRegisters = [AnSgpr, TheNull, TheM0, TheExec];
defvar ScalarValues    = ScalarRegisters # [AStatus, AnInline, ALiteral];
defvar AnyValue        = ScalarValues # [AVgpr, LdsDirect];

class Result { bit IsRead = false; bit IsWritten = true; }

// Scalar operands.
class SSrc<Type type, list<Accept> accepts = ScalarValues> : Operand<type, accepts>;
class SReg<Type type, list<Accept> accepts = ScalarRegisters> : Operand<type, accepts>;
class SDst<Type type, list<Accept> accepts = ScalarRegisters> : Operand<type, accepts>, Result;
class SUpdated<Type type> : SDst<type> { let IsRead = true; }
def MaskIn  : Operand<Mask, ScalarRegisters # [AStatus]>;
def MaskOut : SDst<Mask, ScalarRegisters # [AStatus]>;

// Vector operands.
class VOperand<Type type, list<Accept> accepts> : Operand<type, accepts> {
  let Uses = !if(type.IsHalf, ChosenHalf, Whole);
}
class Src<Type type, list<Accept> accepts = AnyValue, bit negates = type.IsFloat> : VOperand<type, accepts> {
  let Negates = negates;
  let Extends = !not(negates);
}
class VSrc<Type type>     : Src<type, [AVgpr]>;
class VDst<Type type>     : VOperand<type, [AVgpr]>, Result;
class VUpdated<Type type> : VDst<type> { let IsRead = true; }

// The destination again, as a source that the text does not repeat.
class Tied<Type type, Role role> : VOperand<type, ScalarRegisters # [AVgpr]> {
  let Plays  = role;
  let Hidden = true;
}

// An operand that plays another role than its slot's.
class As<Role role, Operand other> : Operand<other.ValueType, other.Accepts> {
  let Plays = role;
  let Uses  = other.Uses;
}

// Numbers. A Signed or Untyped one may be written either way, as -1 or as 0xffff.
class Number<Notation notation, Type type = B16> : Operand<type, []> { let Written = notation; }
class Constant<Type type, Role role> : Operand<type, [ALiteral]> {
  let Plays   = role;
  let Written = Hexadecimal;
}

def SdwaSelects    : SymbolGroup;
def SdwaUnusedBits : SymbolGroup;
def Scopes         : SymbolGroup;
def MatrixFormats  : SymbolGroup;
def ScaleRows      : SymbolGroup;
def ScaleFormats   : SymbolGroup;
def Dimensions     : SymbolGroup;

// Arithmetic.
def Clamp       : Modifier<"clamp", AsFlag>;
def OutputScale : Modifier<"omod", AsSpecial>;  // 1 is mul:2, 2 is mul:4, 3 is div:2
def OpSel       : Modifier<"op_sel", AsList>;   // bit i of a list is its element i
def OpSelHi     : Modifier<"op_sel_hi", AsList>;
def NegLo       : Modifier<"neg_lo", AsList>;
def NegHi       : Modifier<"neg_hi", AsList>;
def ByteSel     : Modifier<"byte_sel", AsNumber>;
def IndexKey    : Modifier<"index_key", AsNumber>;
def HighAttribute : Modifier<"high", AsFlag>;

// DPP and SDWA.
def DppControl    : Modifier<"quad_perm", AsSpecial>;  // the hardware's dpp_ctrl code; see DppPatterns
def Dpp8Lanes     : Modifier<"dpp8", AsSpecial>;       // three bits a lane
def RowMask       : Modifier<"row_mask", AsHex>;
def BankMask      : Modifier<"bank_mask", AsHex>;
def BoundControl  : Modifier<"bound_ctrl", AsNumber>;
def FetchInactive : Modifier<"fi", AsNumber>;
def DstSel        : Modifier<"dst_sel", AsSymbol, SdwaSelects>;
def DstUnused     : Modifier<"dst_unused", AsSymbol, SdwaUnusedBits>;
def Src0Sel       : Modifier<"src0_sel", AsSymbol, SdwaSelects>;
def Src1Sel       : Modifier<"src1_sel", AsSymbol, SdwaSelects>;

// Memory.
def Offset       : Modifier<"offset", AsNumber>;
def Offset0      : Modifier<"offset0", AsNumber>;
def Offset1      : Modifier<"offset1", AsNumber>;
def OffsetEnable : Modifier<"offen", AsFlag>;
def IndexEnable  : Modifier<"idxen", AsFlag>;
def DataFormat   : Modifier<"format", AsSpecial>;
def Glc          : Modifier<"glc", AsFlag>;
def Slc          : Modifier<"slc", AsFlag>;
def Dlc          : Modifier<"dlc", AsFlag>;
def TemporalHint : Modifier<"th", AsSpecial>;
def Scope        : Modifier<"scope", AsSymbol, Scopes>;
def ToLds        : Modifier<"lds", AsFlag>;
def Gds          : Modifier<"gds", AsFlag>;
def Tfe          : Modifier<"tfe", AsFlag>;
def ScaleOffset  : LocalFlag<"scale_offset">;  // the offset register counts elements
def NonVolatile  : LocalFlag<"nv">;

// gfx1250's arithmetic.
def BitTable     : Modifier<"bitop3", AsNumber>;
def ScaleSel     : Modifier<"scale_sel", AsNumber>;
def FormatOfA    : Modifier<"matrix_a_fmt", AsSymbol, MatrixFormats>;
def FormatOfB    : Modifier<"matrix_b_fmt", AsSymbol, MatrixFormats>;
def ScaleRowOfA  : Modifier<"matrix_a_scale", AsSymbol, ScaleRows>;
def ScaleRowOfB  : Modifier<"matrix_b_scale", AsSymbol, ScaleRows>;
def ScaleFormatOfA : Modifier<"matrix_a_scale_fmt", AsSymbol, ScaleFormats>;
def ScaleFormatOfB : Modifier<"matrix_b_scale_fmt", AsSymbol, ScaleFormats>;
def ReuseA       : LocalFlag<"matrix_a_reuse">;
def ReuseB       : LocalFlag<"matrix_b_reuse">;

// Images.
def ChannelMask  : Modifier<"dmask", AsHex>;
def Dimension    : Modifier<"dim", AsSymbol, Dimensions>;
def Unnormalized : LocalFlag<"unorm">;
def ShortResource : LocalFlag<"r128">;
def HalfAddress  : LocalFlag<"a16">;
def LodWarning   : LocalFlag<"lwe">;
def HalfData     : LocalFlag<"d16">;

// Exports, interpolation and parameter loads.
def LastExport   : LocalFlag<"done">;
def Compressed   : LocalFlag<"compr">;
def ValidMask    : LocalFlag<"vm">;
def RowEnable    : LocalFlag<"row_en">;
def ExportsLeft  : Modifier<"wait_exp", AsNumber>;
def WritesLeft   : Modifier<"wait_vdst", AsNumber>;
def VaVdstLeft   : Modifier<"wait_va_vdst", AsNumber>;
def VmVsrcLeft   : Modifier<"wait_vm_vsrc", AsNumber>;
