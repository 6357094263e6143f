// The vector ALU: VOP1, VOP2, VOPC and VOP3, each also with a DPP or SDWA word, and VOPD.

def Vop1  : Format<VectorAlu>;
def Vop2  : Format<VectorAlu>;
def Vopc  : Format<VectorAlu>;
def Vop3  : Format<VectorAlu>;
def Vintrp : Format<VectorAlu>;
def VopdX : Format<VectorAlu>;  // the half before `::`
def VopdY : Format<VectorAlu>;

//===-- DPP ---------------------------------------------------------------------------------------===//

// The DPP word starts at bit `at`, and src0's field at bit `src0` holds the code that announces it.
class DppWord<Extension kind, int src0, int at> {
  list<Fixed> Marks = !cond(
      !eq(kind, Dpp16) : [Fixed<Field<!add(src0, 8), src0>, 0xfa>],
      !eq(kind, Dpp8)  : [Fixed<Field<!add(src0, 8), !add(src0, 2)>, !srl(0xe8, 2)>],
      true             : []<Fixed>);
  list<Setting> Settings = !cond(
      !eq(kind, Dpp16) : [Setting<DppControl,    Field<!add(at, 16), !add(at, 8)>, always=true, required=true>,
                          Setting<RowMask,       Field<!add(at, 31), !add(at, 28)>, 0xf, true, shown=true>,
                          Setting<BankMask,      Field<!add(at, 27), !add(at, 24)>, 0xf, true, shown=true>,
                          Setting<BoundControl,  Field<!add(at, 19)>, always=true>,
                          Setting<FetchInactive, Field<!add(at, 18)>, always=true>],
      // The code is 0xe9, or 0xea with fi:1.
      !eq(kind, Dpp8)  : [Setting<Dpp8Lanes,     Field<!add(at, 31), !add(at, 8)>, always=true, required=true>,
                          Setting<FetchInactive, Field<!add(src0, 1), src0>, always=true, max=1, bias=1>],
      true             : []<Setting>);
}

//===-- One word: VOP1, VOP2 and VOPC -------------------------------------------------------------===//

// From GFX11 on, bit 7 of a 16-bit operand's VGPR number picks the half, so only v0-v127 are in reach.
class HalfBit<Family family, int position> { int Bit = !if(!eq(family.Edition, 10), None, position); }

class ShortEncoding<Format format, Family family, Extension kind>
    : Encoding<format, !if(!eq(kind, NoExtension), 1, 2), [family]> {
  defvar dpp    = DppWord<kind, 0, 32>;
  defvar isSdwa = !eq(kind, Sdwa);
  defvar isVopc = !eq(format, Vopc);
  defvar mark   = !cond(!eq(format, Vop1) : Fixed<Field<31, 25>, 0b0111111>,
                        isVopc            : Fixed<Field<31, 25>, 0b0111110>,
                        true              : Fixed<Field<31>, 0>);
  defvar src0 = !cond(
      !eq(kind, NoExtension) : Slot<"src0", Src0, SourceCode, Field<8, 0>, high=HalfBit<family, 7>.Bit>,
      !eq(kind, Dpp16) : Slot<"src0", Src0, VgprNumber, Field<39, 32>, neg=52, abs=53, high=HalfBit<family, 39>.Bit>,
      !eq(kind, Dpp8)  : Slot<"src0", Src0, VgprNumber, Field<39, 32>, high=HalfBit<family, 39>.Bit>,
      true : Slot<"src0", Src0, SdwaSource, Field<39, 32, 55>, [ALiteral, LdsDirect], neg=52, abs=53, sext=51>);
  defvar src1 = !cond(
      isSdwa : Slot<"src1", Src1, SdwaSource, Field<16, 9, 63>, [ALiteral, LdsDirect], neg=60, abs=61, sext=59>,
      !eq(kind, Dpp16) : Slot<"src1", Src1, VgprNumber, Field<16, 9>, neg=54, abs=55, high=HalfBit<family, 16>.Bit>,
      true             : Slot<"src1", Src1, VgprNumber, Field<16, 9>, high=HalfBit<family, 16>.Bit>);
  defvar result = [Setting<Clamp,       Field<45>, always=true>,
                   Setting<OutputScale, Field<47, 46>, always=true, floatResult=true>,
                   Setting<DstSel,      Field<42, 40>, 6, true, max=6, shown=true>,
                   Setting<DstUnused,   Field<44, 43>, 2, true, max=2, shown=true>];
  defvar selects = [Setting<Src0Sel, Field<50, 48>, 6, true, max=6, shown=true>,
                    Setting<Src1Sel, Field<58, 56>, 6, true, max=6, shown=true>];

  let Extended = kind;
  let Suffix   = !cond(!eq(kind, NoExtension) : "_e32", isSdwa : "_sdwa", isVopc : "", true : "_dpp");
  let Marks    = [mark] # !if(isSdwa, [Fixed<Field<8, 0>, 0xf9>], dpp.Marks);
  let Opcode   = !cond(!eq(format, Vop1) : Field<16, 9>, isVopc : Field<24, 17>, true : Field<30, 25>);
  let Slots    = [src0, src1, LiteralSlot,
                  Slot<"vdst", Dst, VgprNumber, Field<24, 17>, high=HalfBit<family, 24>.Bit>,
                  Slot<"sdst", Dst, SourceCode, Field<24, 17>>,
                  Slot<"carry", CarryOut, ImpliedVcc, NoField>,
                  Slot<"src2", Src2, ImpliedVcc, NoField>,
                  !if(isSdwa, Slot<"mask", Dst, SdwaMask, Field<47, 40>>, Slot<"mask", Dst, ImpliedVcc, NoField>)];
  let Settings = !cond(!not(isSdwa)      : dpp.Settings,
                       isVopc            : selects,
                       !eq(format, Vop1) : result # [selects[0]],
                       true              : result # selects);
}

//===-- Two words: VOP3 ---------------------------------------------------------------------------===//

// The three sources of VOP3 and VOP3P. With DPP, src0 moves to the DPP word and no literal can follow.
defvar SourceRoles = [Src0, Src1, Src2];
class LongSources<Extension kind, int neg, int abs, int high> {
  defvar refused = !if(!eq(kind, NoExtension), [LdsDirect], [LdsDirect, ALiteral]);
  list<Slot> Slots = !foreach(i, [0, 1, 2],
      Slot<"src" # i, SourceRoles[i],
           !if(!and(!eq(i, 0), !ne(kind, NoExtension)), VgprNumber, SourceCode),
           !if(!and(!eq(i, 0), !ne(kind, NoExtension)), Field<71, 64>,
               Field<!add(40, !mul(i, 9)), !add(32, !mul(i, 9))>),
           !if(i, refused, []<Accept>),
           neg=!if(!eq(neg, None), None, !add(neg, i)),
           abs=!if(!eq(abs, None), None, !add(abs, i)),
           high=!if(!eq(high, None), None, !add(high, i))>);
}

// An op_sel with no element for the result.
def SourceHalves : Setting<OpSel, Field<12, 11>>;

// `offset` is where a short format's opcodes start among those of VOP3.
class LongEncoding<list<Family> families, Extension kind, int offset, string suffix>
    : Encoding<Vop3, !if(!eq(kind, NoExtension), 2, 3), families> {
  defvar dpp    = DppWord<kind, 32, 64>;
  defvar isVopc = !and(!eq(offset, 0), !ne(suffix, ""));
  defvar opSel  = !if(!and(isVopc, !ne(kind, NoExtension)), SourceHalves,
                      Setting<OpSel, Field<13, 11, 14>, max=!if(isVopc, 0b011, None), perSource=true>);
  let Extended     = kind;
  let Suffix       = !if(!eq(kind, NoExtension), suffix, "_e64_dpp");
  let Marks        = [Fixed<Field<31, 26>, 0b110101>] # dpp.Marks;
  let Opcode       = Field<25, 16>;
  let OpcodeOffset = offset;
  let Slots        = LongSources<kind, 61, 8, 11>.Slots #
                     [Slot<"vdst", Dst, VgprNumber, Field<7, 0>, high=14>,
                      Slot<"sdst", Dst, SourceCode, Field<7, 0>>,
                      // A comparison that writes only EXEC names it here all the same.
                      Slot<"mask", Dst, SourceCode, Field<7, 0>, unused=!if(isVopc, 0x7e, 0)>,
                      Slot<"carry", CarryOut, SourceCode, Field<14, 8>>];
  let Settings     = [Setting<BitTable, Field<63, 59, 10, 8>, written=TableOfBits, rotated=true>,
                      opSel, Setting<ByteSel, NoField>, Setting<ScaleSel, Field<14, 11>>,
                      Setting<Clamp, Field<15>>, Setting<OutputScale, Field<60, 59>>] # dpp.Settings;
}

class LongEncodings<int offset, string suffix> {
  list<Encoding> Plain = [LongEncoding<AllFamilies, NoExtension, offset, suffix>];
  list<Encoding> Dpp   = [LongEncoding<SinceGfx11, Dpp16, offset, suffix>, LongEncoding<SinceGfx11, Dpp8, offset, suffix>];
}

class VectorEncodings<Format format, int offset> {
  defvar dppFamilies = !if(!eq(format, Vopc), SinceGfx11, AllFamilies);
  list<Encoding> Short = !foreach(family, AllFamilies, ShortEncoding<format, family, NoExtension>);
  list<Encoding> Dpp   = !foreach(family, dppFamilies, ShortEncoding<format, family, Dpp16>) #
                         !foreach(family, dppFamilies, ShortEncoding<format, family, Dpp8>);
  list<Encoding> All   = Short # LongEncodings<offset, "_e64">.Plain # [ShortEncoding<format, GFX10, Sdwa>] #
                         Dpp # LongEncodings<offset, "_e64">.Dpp;
}
def VopcEncodings : VectorEncodings<Vopc, 0>;
def Vop2Encodings : VectorEncodings<Vop2, 0x100>;
def Vop1Encodings : VectorEncodings<Vop1, 0x180>;
def Vop3Encodings : LongEncodings<0, "">;

//===-- Instructions ------------------------------------------------------------------------------===//

defvar Extensions = [Sdwa, Dpp16, Dpp8];

// The types decide the modifiers, unless one of the classes below follows.
class VectorAlu<Op op, Operation operation, Type dst, list<Type> sources> : Instruction<op, operation> {
  defvar types = [dst] # sources;
  bit HasHalves = !not(!empty(!filter(type, types, type.IsHalf)));
  bit HasClamp  = !not(!empty(!filter(type, types, type.IsFloat)));
  bit HasScale  = dst.IsFloat;
  bit HasOpSel  = HasHalves;
  let Modifiers      = !if(HasClamp, [Clamp], []<Modifier>) # !if(HasScale, [OutputScale], []<Modifier>);
  let Gfx11Modifiers = !if(HasOpSel, [OpSel], []<Modifier>);
  let Without        = !if(!empty(!filter(type, types, !gt(type.Registers, 1))), []<Extension>, Extensions);
  let WideDpp        = !not(!empty(!filter(type, types, !eq(type.Registers, 2))));
  let UnitReads      = [EXEC];

  defvar doubles = !filter(type, types, !and(type.IsFloat, !eq(type.Width, 64)));
  defvar wide    = !filter(type, types, !eq(type.Width, 64));
  // The operations that have a half in VOPD.
  defvar dual    = !if(dst.IsFloat, [FusedMultiplyAdd, Multiply, LegacyMultiply, Add, Subtract, SubtractReversed, Min,
                                     Max, DotAccumulate], [Move, SelectByMask, Add, ShiftLeftReversed, And]);
  let Scheduled = !cond(!not(!empty(doubles)) : DoubleRate,
                        !not(!empty(wide))    : HalfRate,
                        !and(!eq(dst.Width, 32), !not(!empty(!filter(each, dual, !eq(each, operation))))) : DualRate,
                        true                  : FullRate);
}
class Clamps     { bit HasClamp = true; }
class NoClamp    { bit HasClamp = false; }
class Scales     { bit HasScale = true; }
class NoScale    { bit HasScale = false; }
class Unextended : Lacks<Extensions>;
class WithWideDpp { bit WideDpp = true; }
class NoWideDpp   { bit WideDpp = false; }
class OneWord<list<Encoding> encodings> { list<Encoding> Encodings = encodings; }

class VOP1<Op op, Operation operation, Type dst, Type src0 = dst> : VectorAlu<op, operation, dst, [src0]> {
  let Encodings = Vop1Encodings.All;
  let Operands  = (ops VDst<dst>:$vdst, Src<src0>:$src0);
}
class VOP1Only<Op op, Operation operation, dag operands>
    : VOP1<op, operation, B32>, Takes<operands>, OneWord<Vop1Encodings.Short>;
class Trans<Op op, Operation operation, Type type> : VOP1<op, operation, type>, Is<[Transcendental]>, NoWideDpp,
    Timed<!if(!eq(type.Width, 64), DoubleFunction, VectorFunction)>;

class VOP2<Op op, Operation operation, Type dst, Type src0 = dst, Type src1 = src0>
    : VectorAlu<op, operation, dst, [src0, src1]> {
  let Encodings = Vop2Encodings.All;
  let Operands  = (ops VDst<dst>:$vdst, Src<src0>:$src0, Src<src1>:$src1);
}

// dst += src0 * src1
class Accumulating<Type dst, Type factor = dst>
    : Takes<(ops VDst<dst>:$vdst, Src<factor>:$src0, Src<factor>:$src1, Tied<dst, Src2>:$vdst)>;
class VOP2Accumulate<Op op, Operation operation, Type dst, Type factor = dst>
    : VOP2<op, operation, dst, factor>, Accumulating<dst, factor>, Lacks<[Sdwa]>;

// dst = src0 * K + src1, and dst = src0 * src1 + K
class ConstantFactor<Type type>
    : Takes<(ops VDst<type>:$vdst, Src<type>:$src0, Constant<type, Src1>:$literal, As<Src2, Src<type>>:$src1)>;
class ConstantAddend<Type type>
    : Takes<(ops VDst<type>:$vdst, Src<type>:$src0, Src<type>:$src1, Constant<type, Src2>:$literal)>;
class VOP2Only<Op op, Operation operation, Type type> : VOP2<op, operation, type>, OneWord<Vop2Encodings.Short>;

class VOP2Carry<Op op, Operation operation> : VOP2<op, operation, U32>, Clamps,
    Takes<(ops VDst<U32>:$vdst, MaskOut:$carry, Src<U32>:$src0, Src<U32>:$src1, MaskIn:$src2)>;

class Selecting<Type type> : Takes<(ops VDst<type>:$vdst, Src<type, negates=true>:$src0,
                                        Src<type, negates=true>:$src1, MaskIn:$src2)>;

class VOP3<Op op, Operation operation, Type dst, list<Type> sources> : VectorAlu<op, operation, dst, sources> {
  let Encodings      = Vop3Encodings.Plain # Vop3Encodings.Dpp;
  let Gfx10Modifiers = !if(HasOpSel, [OpSel], []<Modifier>);
  let Operands       = !con((ops VDst<dst>:$vdst),
                            !dag(ops, !foreach(type, sources, Src<type>), !foreach(i, !range(sources), "src" # i)));
}
class Binary<Op op, Operation operation, Type type>  : VOP3<op, operation, type, [type, type]>;
class Ternary<Op op, Operation operation, Type type> : VOP3<op, operation, type, [type, type, type]>;

// The carry takes the place of the |x| bits.
class SignedOnly<Type type> : Src<type> { let TakesAbs = false; }
class VOP3Carry<Op op, Operation operation, Type dst, list<Type> sources> : VOP3<op, operation, dst, sources>, Clamps {
  let Operands = !con((ops VDst<dst>:$vdst, MaskOut:$carry),
                      !dag(ops, !foreach(type, sources, SignedOnly<type>), !foreach(i, !range(sources), "src" # i)));
}

// A transcendental function of one scalar value.
class ScalarTrans<Op op, Operation operation, Type type> : VOP3<op, operation, type, [type]>, Unextended,
    Timed<ScalarFunction> {
  let Operands = (ops SDst<type, [AnSgpr, TheNull, TheM0, AStatus]>:$sdst, Src<type, ScalarValues>:$src0);
  let HasOpSel = false;
  let Traits   = [Transcendental];
}

// v_cmp_NAME writes a lane mask, and v_cmpx_NAME writes EXEC.
class VOPC<Op op, Operation operation, Predicate predicate, Type src0, Type src1>
    : VectorAlu<op, operation, Mask, [src0, src1]>, When<predicate>, NoWideDpp {
  let Encodings = VopcEncodings.All;
  let HasClamp  = !and(src0.IsFloat, !eq(operation, Compare));
}
class CmpxOpcode<int opcode, int distance> { int Value = !if(!eq(opcode, None), None, !add(opcode, distance)); }
multiclass VCompare<Op op, Predicate predicate, Type src0, Type src1 = src0, Operation operation = Compare,
                    string gfx10 = "", string name = ""> {
  defvar new = !if(!empty(name), NAME, name);
  defvar old = !if(!empty(gfx10), new, gfx10);
  // "Always" is t or tru, for integers too.
  defvar also = !if(!and(!eq(predicate, Always), !eq(operation, Compare)), [!subst("t_", "tru_", new)], []<string>);
  let Aliases = !foreach(other, also, "v_cmp_" # other) in
  def v_cmp_ # NAME : VOPC<op, operation, predicate, src0, src1>, Spelt<"v_cmp_" # new>, Gfx10<"v_cmp_" # old>,
                      Takes<(ops MaskOut:$mask, Src<src0>:$src0, Src<src1>:$src1)>;
  let Aliases = !foreach(other, also, "v_cmpx_" # other) in
  def v_cmpx_ # NAME : VOPC<Op<CmpxOpcode<op.Opcodes[0], 0x10>.Value, CmpxOpcode<op.Opcodes[1], 0x80>.Value,
                               CmpxOpcode<op.Opcodes[2], 0x80>.Value>, operation, predicate, src0, src1>,
                       Spelt<"v_cmpx_" # new>, Gfx10<"v_cmpx_" # old>,
                       Takes<(ops Src<src0>:$src0, Src<src1>:$src1)>, Writes<[EXEC]>, Sets<[SourceHalves]>;
}

//===-- Dual issue --------------------------------------------------------------------------------===//

class DualEncoding<Format format> : Encoding<format, 2, SinceGfx11> { let Marks = [Fixed<Field<31, 26>, 0b110010>]; }
def DualX : DualEncoding<VopdX> {
  let Opcode  = Field<25, 22>;
  let Slots   = [Slot<"vdst", Dst, VgprNumber, Field<63, 56>>, Slot<"src0", Src0, SourceCode, Field<8, 0>>,
                 Slot<"src1", Src1, VgprNumber, Field<16, 9>>, Slot<"src2", Src2, ImpliedVcc, NoField>, LiteralSlot];
  let Foreign = [Field<21, 17>, Field<55, 32>];
}
def DualY : DualEncoding<VopdY> {
  let Opcode  = Field<21, 17>;
  let Slots   = [Slot<"vdst", Dst, OtherParity, Field<55, 49>>, Slot<"src0", Src0, SourceCode, Field<40, 32>>,
                 Slot<"src1", Src1, VgprNumber, Field<48, 41>>, Slot<"src2", Src2, ImpliedVcc, NoField>, LiteralSlot];
  let Foreign = [Field<16, 0>, Field<25, 22>, Field<63, 56>];
}

// gfx1250's third word has room for any two results, signs and a third source, but a literal cannot follow.
class LongDualHalf<Format format, Field opcode, Field vdst, Field src0, Field src1, Field src2, int neg, bit selects>
    : Encoding<format, 3, [GFX1250]> {
  let Marks    = [Fixed<Field<31, 24>, 0b11001111>];
  let Opcode   = opcode;
  let Slots    = [Slot<"vdst", Dst, VgprNumber, vdst>, Slot<"src0", Src0, SourceCode, src0, [ALiteral], neg=neg>,
                  Slot<"src1", Src1, VgprNumber, src1, neg=!add(neg, 1)>,
                  Slot<"src2", Src2, !if(selects, SourceCode, VgprNumber), src2, neg=!add(neg, 2)>];
  let Settings = [Setting<BitTable, src2, written=TableOfBits>];
  let Replaces = !if(selects, (ops MaskIn:$src2), (ops));
}
class LongDualX<bit selects = false>
    : LongDualHalf<VopdX, Field<23, 18>, Field<71, 64>, Field<8, 0>, Field<55, 48>, Field<63, 56>, 41, selects> {
  let Foreign = [Field<17, 12>, Field<40, 32>, Field<46, 44>, Field<95, 72>];
}
class LongDualY<bit selects = false>
    : LongDualHalf<VopdY, Field<17, 12>, Field<95, 88>, Field<40, 32>, Field<79, 72>, Field<87, 80>, 44, selects> {
  let Foreign = [Field<23, 18>, Field<8, 0>, Field<43, 41>, Field<63, 48>, Field<71, 64>];
}

// Opcodes from 16 on do not fit the first half's field in two words.
class DualHalf<Op op, Operation operation, Type type, list<Encoding> encodings>
    : VOP2<op, operation, type>, OneWord<encodings>;
class VOPD<int opcode, Operation operation, Type type, list<Encoding> long = [LongDualX<>, LongDualY<>]>
    : DualHalf<Op<None, opcode>, operation, type, !if(!lt(opcode, 16), [DualX, DualY], [DualY]) # long>;
