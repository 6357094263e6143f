// The classes that dotasm-tblgen reads.
//
// An Instruction says what it does and which operands it has. An Encoding says
// where operands go in the words. The backend crosses the two: one form for each
// encoding of each instruction on each family.

include "Kinds.td"
include "Operations.td"
include "Features.td"
include "Hazards.td"
include "Counters.td"
include "Families.td"
include "ScheduleClasses.td"

//===-- Processors --------------------------------------------------------------------------------===//

// Something that exists on the processors of these families that have these features.
class Available<list<Family> families = AllFamilies> {
  list<Family>  Families = families;
  list<Feature> Requires = [];
}
class Needs<Feature feature> { list<Feature> Requires = [feature]; }
class NotOn1250              { list<Family> Families = BeforeGfx1250; }

//===-- Bits --------------------------------------------------------------------------------------===//

// Bits hi:lo of the instruction, counted across its words. A second piece holds the upper bits of the
// value. No piece crosses a word.
class Field<int hi, int lo = hi, int hi2 = None, int lo2 = hi2> { list<int> Pieces = [hi, lo, hi2, lo2]; }
def NoField : Field<None>;

class Fixed<Field at, int value> {
  Field Bits  = at;
  int   Value = value;
}

//===-- Operands ----------------------------------------------------------------------------------===//

class ElementKind : Enum;
def Untyped    : ElementKind;
def Unsigned   : ElementKind;
def Signed     : ElementKind;
def EitherSign : ElementKind;  // signed where the operand's neg_lo bit is set
def Float      : ElementKind;
def BFloat     : ElementKind;
def Fp8        : ElementKind;  // E4M3
def Bf8        : ElementKind;  // E5M2
def MixedFloat : ElementKind;  // f32, or the f16 that op_sel picks where op_sel_hi is set
def LaneMask   : ElementKind;  // a bit per lane: one register in wave32, two in wave64

// How a number in the source becomes an inline constant or a literal.
class ConstantKind : Enum;
def Const32     : ConstantKind;
def ConstI16    : ConstantKind;
def ConstF16    : ConstantKind;
def ConstBF16   : ConstantKind;
def ConstV2I16  : ConstantKind;
def ConstV2F16  : ConstantKind;
def ConstV2BF16 : ConstantKind;
def ConstI64    : ConstantKind;
def ConstF64    : ConstantKind;
def ConstF16AsI16 : ConstantKind;  // a half whose bits, written as an integer, stay a literal
def ConstF16AsI32 : ConstantKind;
def ConstF16Twice : ConstantKind;  // two halves, which an inline constant fills alike

// How much of a register an operand uses.
class Part : Enum;
def Whole      : Part;
def LowHalf    : Part;
def HighHalf   : Part;
def ChosenHalf : Part;  // by .l and .h, or by op_sel

class Type<ElementKind kind, int width, int count = 1, ConstantKind constants = Const32> {
  ElementKind  Kind      = kind;
  int          Width     = width;
  int          Count     = count;
  ConstantKind Constants = constants;
  int          Registers = !div(!add(!mul(width, count), 31), 32);
  bit          IsFloat   = !or(!eq(kind, Float), !eq(kind, BFloat), !eq(kind, MixedFloat));
  bit          IsHalf    = !and(!eq(width, 16), !eq(count, 1), !ne(constants, Const32));
}

// What an operand is to the operation, wherever it is written and encoded.
// The bank is which two bits of s_set_vgpr_msb extend its VGPR's number.
class Role<int bank = None> : Enum { int Bank = bank; }
def Dst           : Role<3>;
def CarryOut      : Role;  // a second result, one bit per lane
def Src0          : Role<0>;
def Src1          : Role<1>;
def Src2          : Role<2>;
def VectorAddress : Role<0>;
def ScalarBase    : Role;  // a base address or a buffer resource
def ScalarOffset  : Role;
def Data0         : Role<1>;  // what a store or an atomic sends to memory
def Data1         : Role<2>;
def Immediate     : Role;  // a number that steers the instruction: a count, a branch offset
def Src3          : Role;
def Src4          : Role;
def Sampler       : Role;

// What may be written as an operand.
class Accept : Enum;
def AVgpr      : Accept;
def AnSgpr     : Accept;  // s0-s105, vcc and ttmp
def TheNull    : Accept;
def TheM0      : Accept;
def TheExec    : Accept;
def AStatus    : Accept;  // src_scc, src_shared_base and the like
def LdsDirect  : Accept;
def AnInline   : Accept;
def ALiteral   : Accept;
def TheWordOff : Accept;
def AWideLiteral : Accept;  // two words; a 64-bit operand that takes a literal also takes this, with WideLiterals

// How an operand becomes the value of its field.
class Coding : Enum;
def SourceCode   : Coding;  // the operand codes: scalars below 128, constants, VGPRs from 256
def VgprNumber   : Coding;
def EnabledVgpr  : Coding;  // 256 plus the number, or 0 for `off`
def SgprPair     : Coding;  // the code over 2
def SgprQuad     : Coding;  // the code over 4
def SdwaSource   : Coding;  // a VGPR's number, or 256 plus any other code
def SdwaMask     : Coding;  // 0 for VCC, or 128 plus the code
def OtherParity  : Coding;  // a VGPR's number over 2: it is odd if the first half's result is even
def ImpliedVcc   : Coding;  // no field
def LiteralWord  : Coding;  // the word after the instruction, whatever the value
def PlainNumber  : Coding;
def RepeatedVgpr   : Coding;  // as EnabledVgpr, and the same as the operand before it
def ScatteredVgprs : Coding;  // a list with a byte for each VGPR
def GroupedVgprs   : Coding;  // a list with a byte for each run of VGPRs

// How a number is written.
class Notation : Enum;
def Decimal        : Notation;
def Hexadecimal    : Notation;
def SmallDecimal   : Notation;  // decimal up to 64, then hexadecimal
def BranchTarget   : Notation;
def CounterList    : Notation;  // vmcnt(0) lgkmcnt(1)
def DependencyList : Notation;  // depctr_va_vdst(0)
def DelayList      : Notation;  // instid0(VALU_DEP_1) | instskip(NEXT)
def HardwareRegister : Notation;
def MessageCall    : Notation;
def VersionList    : Notation;
def SwizzlePattern : Notation;
def Attribute      : Notation;  // attr3.y
def VertexParameter : Notation;  // p10
def RegisterOrOffset : Notation;  // a scalar offset, or a number that stands for `null offset:N`
def ExportTarget   : Notation;  // mrt0
def TableOfBits    : Notation;  // decimal up to 10, then hexadecimal

// What decides how many registers an operand has. With none it is `off`, or left out.
class Sizing : Enum;
def ByType         : Sizing;
def ByWaveSize     : Sizing;  // half as many in wave64, but at least one
def ByScalarBase   : Sizing;  // a 64-bit address, or a 32-bit offset from a scalar base
def UnlessBase     : Sizing;  // none beside a scalar base
def ByIndexing     : Sizing;  // one each for idxen and offen
def ByDestination  : Sizing;  // one more with tfe, none with lds
def IfReturning    : Sizing;  // none unless the atomic returns the old value
def ByMatrixFormat : Sizing;  // fewer for the 6-bit and 4-bit formats
def ByDimension    : Sizing;  // an image's address; see Formats/Image.td
def ByChannels     : Sizing;  // one for each bit of dmask, or the type's if it has four; halved by d16, plus tfe's
def ByReturnedChannels : Sizing;  // what an image atomic returns

class Operand<Type type, list<Accept> accepts> {
  Type         ValueType = type;
  list<Accept> Accepts   = accepts;
  Role         Plays     = ?;        // where not what its slot says
  Notation     Written   = Decimal;
  Sizing       Size      = ByType;
  Part         Uses      = Whole;
  bit          IsRead    = true;
  bit          IsWritten = false;
  bit          Negates   = false;    // -x, where the slot has a bit for it
  bit          TakesAbs  = Negates;  // |x|
  bit          Extends   = false;    // sext(x)
  bit          Hidden    = false;    // not in the text
  bit          Optional  = false;    // may be left out of the text
}
def ops;

// The place of one operand in an encoding. Instructions name it: `Src<F32>:$src0`.
class Slot<string name, Role role, Coding coding, Field at, list<Accept> refuses = [], int unused = 0,
           int neg = None, int abs = None, int sext = None, int high = None> {
  string       Name    = name;
  Role         Plays   = role;
  Coding       Coded   = coding;
  Field        Bits    = at;
  list<Accept> Refuses = refuses;
  int          Unused  = unused;  // what an instruction without this operand holds here
  int          NegBit  = neg;
  int          AbsBit  = abs;
  int          SextBit = sext;
  int          HighBit = high;    // set for the high half of a register
  int          Bank    = role.Bank;
}

//===-- Modifiers ---------------------------------------------------------------------------------===//

class ModifierStyle : Enum;
def AsFlag    : ModifierStyle;  // glc
def AsNumber  : ModifierStyle;  // offset:16
def AsHex     : ModifierStyle;  // row_mask:0xf
def AsList    : ModifierStyle;  // neg_lo:[1,0,0]
def AsSymbol  : ModifierStyle;  // dst_sel:WORD_1
def AsSpecial : ModifierStyle;  // a syntax of its own

class SymbolGroup : Enum;
def NoSymbols : SymbolGroup;

// A name for a value of an operand or a modifier.
class Symbol<SymbolGroup group, string name, int value, list<Family> families = AllFamilies>
    : Available<families> {
  SymbolGroup Group = group;
  string      Name  = name;
  int         Value = value;
}

class Modifier<string spelling, ModifierStyle style, SymbolGroup symbols = NoSymbols> : Enum {
  string        Spelling = spelling;
  ModifierStyle Style    = style;
  SymbolGroup   Symbols  = symbols;
  bit           Reserved = true;
}
// A flag whose word is too useful to take from labels and registers. It is a modifier only where it can be one.
class LocalFlag<string spelling> : Modifier<spelling, AsFlag> { let Reserved = false; }

// The place of one modifier in an encoding.
class Setting<Modifier modifier, Field at, int initial = 0, bit always = false, int max = None,
              bit signed = false, bit shown = false, bit required = false, int bias = 0,
              bit perSource = false, bit floatResult = false, Notation written = Decimal,
              bit rotated = false> {
  Modifier Sets        = modifier;
  Field    Bits        = at;
  int      Default     = initial;      // also fills the field where an instruction lacks the modifier
  bit      Always      = always;       // there even for instructions that do not list it
  int      Max         = max;          // where less than the field holds; for a list, the bits allowed
  bit      IsSigned    = signed;
  bit      Shown       = shown;        // printed even at its default
  bit      Required    = required;
  int      Bias        = bias;         // added to the value in the field
  bit      PerSource   = perSource;    // three bits for sources, less those that the instruction lacks
  bit      FloatResult = floatResult;  // only with a floating-point result
  Notation Written     = written;
  bit      Rotated     = rotated;      // the field holds a byte whose top two bits come first
}

//===-- Encodings ---------------------------------------------------------------------------------===//

class Format<Unit unit = UnknownUnit, InstructionClass kind = unit.Class> : Enum {
  Unit             Runs  = unit;
  InstructionClass Class = kind;  // of those instructions whose Operation has none
}

// The extra word that changes how a vector instruction reads its sources.
class Extension : Enum;
def NoExtension : Extension;
def Sdwa        : Extension;
def Dpp16       : Extension;
def Dpp8        : Extension;

class Encoding<Format format, int words, list<Family> families = AllFamilies> : Available<families> {
  Format        Kind         = format;
  int           Words        = words;
  Extension     Extended     = NoExtension;
  string        Suffix       = "";  // printed after the mnemonic
  list<Fixed>   Marks        = [];  // the bits that identify the encoding
  list<Field>   Foreign      = [];  // bits of the other half of a dual instruction, or of further addresses
  Field         Opcode       = NoField;
  int           OpcodeOffset = 0;
  list<Slot>    Slots        = [];
  list<Setting> Settings     = [];  // in the order that they are printed
  dag           Replaces     = (ops);  // the instruction's operands of these names
  dag           Adds         = (ops);  // after the instruction's operands
}

// The length of a graphics encoding, for stepping over words in it that are no instruction.
class Opaque<string what, Fixed mark, int words, list<Family> families, list<string> prefixes,
             Field extraWords = NoField> : Available<families> {
  string       What       = what;
  Fixed        Mark       = mark;
  int          Words      = words;
  Field        ExtraWords = extraWords;
  list<string> Prefixes   = prefixes;  // of its mnemonics
}

//===-- Instructions ------------------------------------------------------------------------------===//

// An opcode is inherited from the family before until it is overridden.
class Op<int gfx10 = None, int gfx11 = gfx10, int gfx12 = gfx11, int gfx1250 = gfx12> {
  list<int> Opcodes = [gfx10, gfx11, gfx12, gfx1250];
}
class Op1250<int opcode> : Op<gfx1250=opcode>;

// The outcomes that make a comparison true, as bits: less 1, equal 2, greater 4, unordered 8.
class Predicate : Enum;
foreach name = ["Never", "Less", "Equal", "LessEqual", "Greater", "LessGreater", "GreaterEqual", "Ordered",
                "Unordered", "NotGreaterEqual", "NotLessGreater", "NotGreater", "NotLessEqual", "NotEqual",
                "NotLess", "Always"] in
  def name : Predicate;

// The registers that an instruction uses without naming them. VCC and EXEC are as wide as the wave.
class Implied : Enum;
def SCC  : Implied;
def VCC  : Implied;
def EXEC : Implied;
def M0   : Implied;

class MemorySpace : Enum;
def NoSpace      : MemorySpace;
def LdsSpace     : MemorySpace;
def GlobalSpace  : MemorySpace;
def FlatSpace    : MemorySpace;  // global, LDS or scratch, by the address
def ScratchSpace : MemorySpace;
def BufferSpace  : MemorySpace;
def ImageSpace   : MemorySpace;

class MemoryAccess : Enum;
def NoAccess : MemoryAccess;
def Loads    : MemoryAccess;
def Stores   : MemoryAccess;
def Updates  : MemoryAccess;  // atomically, by its Operation with memory as src0 and the data as src1

class Instruction<Op op, Operation operation> : Available {
  list<int>       Opcodes        = op.Opcodes;
  list<Encoding>  Encodings      = [];     // in the order that the matcher tries them
  list<Extension> Without        = [];
  bit             WideDpp        = false;  // with WideRowShare it has DPP16 after all, for row_share alone
  string          Spelling       = NAME;
  string          Gfx10Spelling  = Spelling;
  string          Gfx12Spelling  = Spelling;
  string          Gfx1250Spelling = Gfx12Spelling;
  list<string>    Aliases        = [];     // accepted from GFX11 on, never printed
  dag             Operands       = (ops);
  list<Modifier>  Modifiers      = [];
  list<Modifier>  Gfx10Modifiers = [];     // besides, on GFX10
  list<Modifier>  Gfx11Modifiers = [];     // besides, from GFX11 on
  list<Modifier>  Gfx1250Modifiers = [];
  list<Setting>   Overrides      = [];     // replace the encoding's settings of the same modifiers

  // By a family's Column.
  defvar older = Aliases # [Spelling, Gfx10Spelling];
  list<string>         Spellings      = [Gfx10Spelling, Spelling, Gfx12Spelling, Gfx1250Spelling];
  list<list<string>>   OtherSpellings = [[Spelling], older, older, older # [Gfx12Spelling]];
  list<list<Modifier>> OtherModifiers = [Gfx10Modifiers, Gfx11Modifiers, Gfx11Modifiers, Gfx11Modifiers # Gfx1250Modifiers];

  Operation       Semantics      = operation;
  SchedClass      Scheduled      = Ordinary;
  Predicate       Condition      = Always;
  int             Parameter      = 0;      // as the operation says
  list<Implied>   ImpliedReads   = [];
  list<Implied>   ImpliedWrites  = [];
  list<Implied>   UnitReads      = [];     // what its whole format reads
  list<Trait>     Traits         = [];
  list<WaitEvent> Events         = [];
  list<Counter>   OwnCounters    = [];     // on a family that has such a counter, it counts in place of the Events
  MemorySpace     Space          = NoSpace;
  MemoryAccess    Access         = NoAccess;
  Type            InMemory       = Type<Untyped, 0, 0>;  // at one address
}

// These follow the class on an instruction's line.
class Spelt<string name>             { string Spelling = name; }
class Gfx10<string name>             { string Gfx10Spelling = name; }
class Gfx12<string name>             { string Gfx12Spelling = name; }
class Gfx1250<string name>           { string Gfx1250Spelling = name; }
class Also<string name>              { list<string> Aliases = [name]; }
class Lacks<list<Extension> these>   { list<Extension> Without = these; }
class Reads<list<Implied> these>     { list<Implied> ImpliedReads = these; }
class Writes<list<Implied> these>    { list<Implied> ImpliedWrites = these; }
class Raises<WaitEvent event>        { list<WaitEvent> Events = [event]; }
class CountedBy<Counter counter>     { list<Counter> OwnCounters = [counter]; }
class With<int parameter>            { int Parameter = parameter; }
class When<Predicate predicate>      { Predicate Condition = predicate; }
class Takes<dag operands>            { dag Operands = operands; }
class Sets<list<Setting> settings>   { list<Setting> Overrides = settings; }
