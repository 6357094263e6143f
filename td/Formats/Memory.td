// Memory instructions: SMEM, DS, FLAT with its global and scratch segments, MUBUF and MTBUF.

def Smem  : Format<ScalarMemory>;
def Ds    : Format<LdsUnit>;
def Flat  : Format<VectorMemory>;
def Mubuf : Format<VectorMemory>;
def Mtbuf : Format<VectorMemory>;

class NullCode<Family family> { int Value = !if(!eq(family.Edition, 10), 0x7d, 0x7c); }
class Policy<Modifier modifier, int position> : Setting<modifier, Field<position>>;
defvar Gfx12Policy = [Setting<TemporalHint, Field<54, 52>>, Setting<Scope, Field<51, 50>>];
defvar CachePolicy = [Glc, Slc, Dlc, TemporalHint, Scope, NonVolatile];
class On1250<Family family, Modifier modifier, int position> {
  list<Setting> Settings = !if(!eq(family, GFX1250), [Policy<modifier, position>], []<Setting>);
}

class Accessing<MemorySpace space, MemoryAccess access, Type type> {
  MemorySpace  Space    = space;
  MemoryAccess Access   = access;
  Type         InMemory = type;
}

// `count` values of a type side by side.
class Several<Type type, int count> : Type<type.Kind, type.Width, !mul(count, type.Count)>;

class Data<Type type, Part part = Whole> : Operand<type, [AVgpr]> { let Uses = part; }
class Loaded<Type type, Part part = Whole, Sizing size = ByType> : Data<type, part>, Result {
  let Size     = size;
  let Optional = !ne(size, ByType);
}
class Address<Sizing size> : Operand<U32, [AVgpr, TheWordOff]> { let Size = size; }

//===-- SMEM --------------------------------------------------------------------------------------===//

// A buffer's offset cannot be negative.
class SmemEncoding<Family family, bit buffer> : Encoding<Smem, 2, [family]> {
  defvar offset = Field<!if(!eq(family.Edition, 12), 55, 52), 32>;
  let Marks    = [Fixed<Field<31, 26>, 0b111101>];
  let Opcode   = !if(!eq(family.Edition, 12), Field<18, 13>, Field<25, 18>);
  let Slots    = [Slot<"sdst",    Dst,          SourceCode,  Field<12, 6>>,
                  Slot<"sdata",   Data0,        SourceCode,  Field<12, 6>>,
                  Slot<"count",   Immediate,    PlainNumber, Field<!if(!eq(family.Edition, 12), 10, 12), 6>>,
                  Slot<"sbase",   ScalarBase,   SgprPair,    Field<5, 0>>,
                  Slot<"offset",  Src0,         PlainNumber, !if(buffer, Field<54, 32>, offset)>,
                  Slot<"soffset", ScalarOffset, SourceCode,  Field<63, 57>>];
  let Settings = [Setting<Offset, offset, signed=!not(buffer), written=Hexadecimal, shown=!eq(family.Edition, 12),
                          max=!if(buffer, !if(!eq(family.Edition, 12), 0x7fffff, 0xfffff), None)>] #
                 !if(buffer, []<Setting>, On1250<family, ScaleOffset, 56>.Settings) #
                 !cond(!eq(family.Edition, 10) : [Policy<Glc, 16>, Policy<Dlc, 14>],
                       !eq(family.Edition, 11) : [Policy<Glc, 14>, Policy<Dlc, 13>],
                       true            : [Setting<TemporalHint, Field<24, 23>>, Setting<Scope, Field<22, 21>>]) #
                 On1250<family, NonVolatile, 20>.Settings;
}

defvar SmemData = [AnSgpr, TheNull];
def SmemOffset : SReg<U32> {
  let Written  = RegisterOrOffset;
  let Optional = true;
}

class SMEM<Op op, Operation operation, MemorySpace space = NoSpace> : Instruction<op, operation> {
  let Encodings = !foreach(family, AllFamilies, SmemEncoding<family, !eq(space, BufferSpace)>);
  let Events    = [SmemEvent];
  dag Where     = (ops !if(!eq(space, BufferSpace), SReg<B128, [AnSgpr]>, SReg<U64>):$sbase, SmemOffset:$soffset);
}
class SmemAccess<Op op, Operation operation, MemorySpace space, MemoryAccess access, Type type, dag data>
    : SMEM<op, operation, space>, Accessing<space, access, type> {
  let Operands  = !con(data, Where);
  let Modifiers = [Offset, ScaleOffset] # CachePolicy;
}
class SLoad<Op op, MemorySpace space, Type type>
    : SmemAccess<op, Move, space, Loads, type, (ops SDst<type, SmemData>:$sdst)>;
class SStore<Op op, MemorySpace space, Type type>
    : SmemAccess<op, Move, space, Stores, type, (ops SReg<type, SmemData>:$sdata)>, Needs<Gfx101Only>;

// The old value comes back in the data's first registers.
class Returned<Type type> : Tied<type, Dst>, Result { let Size = IfReturning; }
class AtomicData<Operation operation, Type type> : Several<type, !if(!eq(operation, CompareSwap), 2, 1)>;
class SAtomic<Op op, MemorySpace space, Operation operation, Type type>
    : SmemAccess<op, operation, space, Updates, type,
                 (ops SReg<AtomicData<operation, type>, SmemData>:$sdata, Returned<type>:$sdata)>, Needs<Gfx101Only>;

class SCacheLine<Op op, MemorySpace space, dag before = (ops)> : SMEM<op, CacheControl, space> {
  let Operands  = !con(before, Where);
  let Modifiers = [Offset];
}
class SPrefetch<Op op, dag base = (ops), MemorySpace space = NoSpace> : SMEM<op, CacheControl, space> {
  let Operands = !con(base, (ops Number<Hexadecimal, !if(!eq(space, BufferSpace), U24, I24)>:$offset,
                                 SReg<U32>:$soffset, Number<SmallDecimal, U8>:$count));
  let Events   = [];
}

//===-- DS ----------------------------------------------------------------------------------------===//

class DsEncoding<list<Family> families, list<Setting> gds> : Encoding<Ds, 2, families> {
  let Marks    = [Fixed<Field<31, 26>, 0b110110>];
  let Opcode   = Field<25, 18>;
  let Slots    = [Slot<"vdst",  Dst,           VgprNumber, Field<63, 56>>,
                  Slot<"vaddr", VectorAddress, VgprNumber, Field<39, 32>>,
                  Slot<"data0", Data0,         VgprNumber, Field<47, 40>>,
                  Slot<"data1", Data1,         VgprNumber, Field<55, 48>>];
  let Settings = [Setting<Offset, Field<15, 0>>, Setting<Offset0, Field<7, 0>>, Setting<Offset1, Field<15, 8>>] # gds;
}

class DS<Op op, Operation operation, dag operands = (ops)> : Instruction<op, operation> {
  bit HasGds    = true;
  let Operands  = operands;
  let Encodings = [DsEncoding<BeforeGfx12, [Policy<Gds, 17>]>, DsEncoding<SinceGfx12, []>];
  let Modifiers = !if(!empty(!filter(trait, Traits, !eq(trait, TwoAddresses))), [Offset], [Offset0, Offset1]) #
                  !if(HasGds, [Gds], []<Modifier>);
  let Events    = [LdsEvent];
  let UnitReads = [EXEC];
}
class NoGds   { bit HasGds = false; }
class OnlyGds : Sets<[Setting<Gds, Field<17>, required=true>]>, Reads<[M0]>;

defvar LdsAddress = (ops Data<U32>:$vaddr);
class DsAccess<Op op, Operation operation, MemoryAccess access, Type type, dag operands>
    : DS<op, operation, operands>, Accessing<LdsSpace, access, type>;
class DsLoad<Op op, Type type, Part part = Whole>
    : DsAccess<op, Move, Loads, type, !con((ops Loaded<type, part>:$vdst), LdsAddress)>;
class DsStore<Op op, Type type, Part part = Whole>
    : DsAccess<op, Move, Stores, type, !con(LdsAddress, (ops Data<type, part>:$data0))>;

class Paired<bit stride64> : Is<!if(stride64, [TwoAddresses, Stride64], [TwoAddresses])>;
class DsLoad2<Op op, Type type, bit stride64 = false>
    : DsAccess<op, Move, Loads, type, !con((ops Loaded<Several<type, 2>>:$vdst), LdsAddress)>, Paired<stride64>;
class DsStore2<Op op, Type type, bit stride64 = false>
    : DsAccess<op, Move, Stores, type, !con(LdsAddress, (ops Data<type>:$data0, Data<type>:$data1))>, Paired<stride64>;
class DsExchange2<Op op, Type type, bit stride64 = false>
    : DsAccess<op, Exchange, Updates, type, !con((ops Loaded<Several<type, 2>>:$vdst), LdsAddress,
                                                 (ops Data<type>:$data0, Data<type>:$data1))>, Paired<stride64>;

class DsAtomicData<Operation operation, Type type> {
  defvar two = [CompareSwap, CompareSwapReversed, MaskOr, SubtractOrAdd];
  dag Operands = !con(LdsAddress, (ops Data<type>:$data0),
                      !if(!empty(!filter(other, two, !eq(other, operation))), (ops), (ops Data<type>:$data1)));
}
class DsAtomic<Op op, Operation operation, Type type>
    : DsAccess<op, operation, Updates, type, DsAtomicData<operation, type>.Operands>;
class DsReturn<Op op, Operation operation, Type type>
    : DsAccess<op, operation, Updates, type, !con((ops Loaded<type>:$vdst), DsAtomicData<operation, type>.Operands)>;

// The second operand comes from LDS too.
class DsSrc2<Op op, Type type> : DsAccess<op, Unmodelled, Updates, type, LdsAddress>, Needs<Gfx101Only>;

//===-- FLAT, GLOBAL and SCRATCH ------------------------------------------------------------------===//

// Before GFX12 a flat offset cannot be negative.
class FlatEncoding<Family family, MemorySpace space, list<Fixed> marks = []>
    : Encoding<Flat, !if(!eq(family.Edition, 12), 3, 2), [family]> {
  defvar is12    = !eq(family.Edition, 12);
  defvar isFlat  = !eq(space, FlatSpace);
  defvar segment = !cond(isFlat : 0, !eq(space, ScratchSpace) : 1, true : 2);
  defvar enabled = !and(!eq(space, ScratchSpace), !ne(family.Edition, 10));
  let Marks    = !if(is12, [Fixed<Field<31, 26>, 0b111011>, Fixed<Field<25, 24>, segment>] # marks,
                     [Fixed<Field<31, 26>, 0b110111>, Fixed<!if(!eq(family.Edition, 10), Field<15, 14>, Field<17, 16>), segment>]);
  let Opcode   = !if(is12, Field<21, 14>, Field<24, 18>);
  let Slots    = [Slot<"vdst",  Dst,   VgprNumber, !if(is12, Field<39, 32>, Field<63, 56>)>,
                  Slot<"vdata", Data0, VgprNumber, !if(is12, Field<62, 55>, Field<47, 40>)>,
                  Slot<"saddr", ScalarBase, SourceCode, !if(is12, Field<6, 0>, Field<54, 48>),
                       unused=NullCode<family>.Value>,
                  !if(enabled,
                      Slot<"vaddr", VectorAddress, EnabledVgpr, !if(is12, Field<71, 64, 49>, Field<39, 32, 55>)>,
                      Slot<"vaddr", VectorAddress, VgprNumber,  !if(is12, Field<71, 64>, Field<39, 32>)>)];
  let Settings = !cond(
      !eq(family.Edition, 10) : [Setting<Offset, Field<11, 0>, signed=!not(isFlat), max=!if(isFlat, 0x7ff, None)>,
                         Policy<Glc, 16>, Policy<Slc, 17>, Policy<Dlc, 12>, Policy<ToLds, 13>],
      !eq(family.Edition, 11) : [Setting<Offset, Field<12, 0>, signed=!not(isFlat), max=!if(isFlat, 0xfff, None)>,
                         Policy<Glc, 14>, Policy<Slc, 15>, Policy<Dlc, 13>],
      true            : [Setting<Offset, Field<95, 72>, signed=true>] # On1250<family, ScaleOffset, 48>.Settings #
                        Gfx12Policy # On1250<family, NonVolatile, 7>.Settings);
}

// On gfx1250 a flat address too can be an offset from a scalar base.
def FlatWithoutBase : FlatEncoding<GFX1250, FlatSpace, [Fixed<Field<6, 0>, NullCode<GFX1250>.Value>]>;
class FlatWithBase<MemoryAccess access> : FlatEncoding<GFX1250, FlatSpace> {
  let Replaces = (ops Data<U32>:$vaddr);
  let Adds     = (ops SReg<U64, [AnSgpr] # !if(!or(!eq(access, Loads), !eq(access, Stores)), [], [TheExec])>:$saddr);
}

class VmemEvents<MemoryAccess access, MemorySpace space> {
  list<WaitEvent> Events = [!if(!eq(access, Loads), VmemLoadEvent, VmemStoreEvent)] #
                           !if(!eq(space, FlatSpace), [LdsEvent], []<WaitEvent>);
}
class FLAT<Op op, Operation operation, MemorySpace space, MemoryAccess access, Type type>
    : Instruction<op, operation>, Accessing<space, access, type>, VmemEvents<access, space> {
  let Encodings = !foreach(family, BeforeGfx1250, FlatEncoding<family, space>) #
                  !if(!eq(space, FlatSpace), [FlatWithoutBase, FlatWithBase<access>], [FlatEncoding<GFX1250, space>]);
  let Modifiers = [Offset, ScaleOffset] # CachePolicy;
  let UnitReads = [EXEC];
  dag VAddr = (ops !cond(!eq(space, FlatSpace)   : Data<U64>,
                         !eq(space, GlobalSpace) : Address<ByScalarBase>,
                         true                    : Address<UnlessBase>):$vaddr);
  dag SAddr = !cond(!eq(space, FlatSpace)   : (ops),
                    !eq(space, GlobalSpace) : (ops SReg<U64, [AnSgpr, TheWordOff]>:$saddr),
                    true                    : (ops SReg<U32, [AnSgpr, TheM0, TheExec, TheWordOff]>:$saddr));
}

// GFX10 can send a load of up to 32 bits straight to LDS.
class CanLoadToLds<Type type, Part part> { bit Value = !and(!eq(type.Registers, 1), !eq(part, Whole)); }
class FlatLoad<Op op, MemorySpace space, Type type, Part part = Whole,
               bit toLds = !and(CanLoadToLds<type, part>.Value, !ne(space, FlatSpace))>
    : FLAT<op, Move, space, Loads, type> {
  let Operands       = !con((ops Loaded<type, part, !if(toLds, ByDestination, ByType)>:$vdst), VAddr, SAddr);
  let Gfx10Modifiers = !if(toLds, [ToLds], []<Modifier>);
}
class FlatStore<Op op, MemorySpace space, Type type, Part part = Whole> : FLAT<op, Move, space, Stores, type> {
  let Operands = !con(VAddr, (ops Data<type, part>:$vdata), SAddr);
}
class FlatAtomic<Op op, MemorySpace space, Operation operation, Type type> : FLAT<op, operation, space, Updates, type> {
  let Operands = !con((ops Loaded<type, Whole, IfReturning>:$vdst), VAddr,
                      (ops Data<AtomicData<operation, type>>:$vdata), SAddr);
}
class GlobalCache<Op op, MemoryAccess counted> : FLAT<op, CacheControl, GlobalSpace, NoAccess, NoType> {
  let Modifiers = CachePolicy;
  let Events    = VmemEvents<counted, GlobalSpace>.Events;
  let UnitReads = [];
}

// The spellings of one segment's instruction, from those without the segment.
class InSegment<string segment, string name, string gfx10, string gfx12 = "">
    : Gfx10<segment # !if(!empty(gfx10), name, gfx10)>, Gfx12<segment # !if(!empty(gfx12), name, gfx12)>;

multiclass Load<Op op, Type type, Part part = Whole, string gfx10 = ""> {
  def flat_    # NAME : FlatLoad<op, FlatSpace, type, part>,    InSegment<"flat_", NAME, gfx10>;
  def global_  # NAME : FlatLoad<op, GlobalSpace, type, part>,  InSegment<"global_", NAME, gfx10>;
  def scratch_ # NAME : FlatLoad<op, ScratchSpace, type, part>, InSegment<"scratch_", NAME, gfx10>;
}
multiclass Store<Op op, Type type, Part part = Whole, string gfx10 = ""> {
  def flat_    # NAME : FlatStore<op, FlatSpace, type, part>,    InSegment<"flat_", NAME, gfx10>;
  def global_  # NAME : FlatStore<op, GlobalSpace, type, part>,  InSegment<"global_", NAME, gfx10>;
  def scratch_ # NAME : FlatStore<op, ScratchSpace, type, part>, InSegment<"scratch_", NAME, gfx10>;
}
multiclass Atomic<Op op, Operation operation, Type type, string gfx10 = "", string gfx12 = ""> {
  def flat_   # NAME : FlatAtomic<op, FlatSpace, operation, type>,   InSegment<"flat_", NAME, gfx10, gfx12>;
  def global_ # NAME : FlatAtomic<op, GlobalSpace, operation, type>, InSegment<"global_", NAME, gfx10, gfx12>;
}

//===-- MUBUF and MTBUF ---------------------------------------------------------------------------===//

class BufferData<Field at> : Slot<"vdata", Data0, VgprNumber, at> { let Bank = Dst.Bank; }
class BufferEncoding<Family family, Format format> : Encoding<format, !if(!eq(family.Edition, 12), 3, 2), [family]> {
  defvar typed = !eq(format, Mtbuf);
  defvar is12  = !eq(family.Edition, 12);
  defvar data  = !if(is12, Field<39, 32>, Field<47, 40>);
  let Marks    = !if(is12, [Fixed<Field<31, 26>, 0b110001>], [Fixed<Field<31, 26>, !if(typed, 0b111010, 0b111000)>]);
  let Opcode   = !cond(is12 : Field<21, 14>, !not(typed) : Field<25, 18>, !eq(family.Edition, 10) : Field<18, 16, 53>,
                       true : Field<18, 15>);
  let OpcodeOffset = !if(!and(is12, typed), 0x80, 0);
  let Slots    = [Slot<"vdst",  Dst,   VgprNumber, data>,
                  BufferData<data>,
                  Slot<"vaddr", VectorAddress, VgprNumber, !if(is12, Field<71, 64>, Field<39, 32>)>,
                  !if(is12, Slot<"srsrc", ScalarBase, SourceCode, Field<47, 41>>,
                            Slot<"srsrc", ScalarBase, SgprQuad, Field<52, 48>>),
                  !if(is12, Slot<"soffset", ScalarOffset, SourceCode, Field<6, 0>, [AStatus, AnInline]>,
                            Slot<"soffset", ScalarOffset, SourceCode, Field<63, 56>>)];
  let Settings = !cond(
      is12 : [Setting<DataFormat, Field<61, 55>, 1>], typed : [Setting<DataFormat, Field<25, 19>, 1>],
      true : []<Setting>) # !cond(
      !eq(family.Edition, 10) : [Policy<IndexEnable, 13>, Policy<OffsetEnable, 12>, Setting<Offset, Field<11, 0>>,
                         Policy<Glc, 14>, Policy<Slc, 54>, Policy<Dlc, 15>, Policy<ToLds, 16>, Policy<Tfe, 55>],
      !eq(family.Edition, 11) : [Policy<IndexEnable, 55>, Policy<OffsetEnable, 54>, Setting<Offset, Field<11, 0>>,
                         Policy<Glc, 14>, Policy<Slc, 12>, Policy<Dlc, 13>, Policy<Tfe, 53>],
      true            : [Policy<IndexEnable, 63>, Policy<OffsetEnable, 62>,
                         Setting<Offset, Field<95, 72>, max=0x7fffff>] # Gfx12Policy #
                        On1250<family, NonVolatile, 7>.Settings # [Policy<Tfe, 22>]);
}

class BUFFER<Op op, Operation operation, MemoryAccess access, Type type, dag data>
    : Instruction<op, operation>, Accessing<BufferSpace, access, type>, VmemEvents<access, BufferSpace> {
  Format Kind   = Mubuf;
  let Encodings = !foreach(family, AllFamilies, BufferEncoding<family, Kind>);
  let Operands  = !con(data, (ops Address<ByIndexing>:$vaddr, SReg<B128, [AnSgpr]>:$srsrc,
                                  SSrc<U32, ScalarRegisters # [AStatus, AnInline]>:$soffset));
  let Modifiers = [IndexEnable, OffsetEnable, Offset] # CachePolicy #
                  !cond(!eq(Kind, Mtbuf) : [DataFormat], !eq(access, Loads) : [Tfe], true : []<Modifier>);
  let UnitReads = [EXEC];
}
class Converting : Is<[Formatted]>, NotOn1250;
class Typed      : Converting { Format Kind = Mtbuf; }

class BufferLoad<Op op, Type type, Part part = Whole>
    : BUFFER<op, Move, Loads, type, (ops Loaded<type, part, ByDestination>:$vdst)> {
  let Gfx10Modifiers = !if(!and(CanLoadToLds<type, part>.Value, !eq(Kind, Mubuf), !ne(type, V2F16)), [ToLds], []<Modifier>);
}
class BufferStore<Op op, Type type, Part part = Whole> : BUFFER<op, Move, Stores, type, (ops Data<type, part>:$vdata)>;
class BufferAtomic<Op op, Operation operation, Type type>
    : BUFFER<op, operation, Updates, type, (ops Data<AtomicData<operation, type>>:$vdata, Returned<type>:$vdata)>;
class BufferCache<Op op> : BUFFER<op, CacheControl, NoAccess, NoType, (ops)> {
  let Operands  = (ops);
  let Modifiers = [];
  let Events    = [];
  let UnitReads = [];
}
