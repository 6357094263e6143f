// The kinds that instructions fall into, whatever their encoding.

defvar None = -1;

// Each def of a subclass becomes a member of the C++ enum with that class's name.
class Enum { string Member = NAME; }
// Names the member, where the def cannot have that name because another has it.
class Called<string name> { string Member = name; }

// Something that only some processors have: instructions, launch state, a bug.
class Feature : Enum;

// What reports and counts sort instructions by. Each is in one.
class InstructionClass : Enum;
foreach name = ["ScalarAlu", "VectorAlu", "Transcendental", "Dot", "Matrix", "ScalarMemory", "Lds", "VectorMemory",
                "Branch", "Wait", "Barrier", "Other"] in
  def name # Class : InstructionClass, Called<name>;

// What executes the instructions of a format.
class Unit<InstructionClass kind> : Enum { InstructionClass Class = kind; }
def ScalarAlu    : Unit<ScalarAluClass>;  // with branches and waits
def VectorAlu    : Unit<VectorAluClass>;
def ScalarMemory : Unit<ScalarMemoryClass>;
def LdsUnit      : Unit<LdsClass>, Called<"Lds">;
def VectorMemory : Unit<VectorMemoryClass>;
def UnknownUnit  : Unit<OtherClass>, Called<"Unknown">;
def GraphicsUnit : Unit<OtherClass>, Called<"Graphics">;  // exports and parameter loads

class Flow : Enum;
def FallsThrough    : Flow;
def Jumps           : Flow;  // always, by its Immediate
def Branches        : Flow;  // sometimes
def Calls           : Flow;
def JumpsIndirectly : Flow;
def CallsIndirectly : Flow;
def EndsWave        : Flow;

// What a wait counter counts. An atomic lists the store; it is a load where it returns a value.
class WaitEvent : Enum;
def VmemLoadEvent  : WaitEvent;
def VmemStoreEvent : WaitEvent;
def LdsEvent       : WaitEvent;
def GdsEvent       : WaitEvent;
def SmemEvent      : WaitEvent;
def MessageEvent   : WaitEvent;

class Trait : Enum;
def Transcendental  : Trait;  // runs on the transcendental unit
def CrossesLanes    : Trait;  // a lane's result comes from another lane's registers
def IndexesRegisters : Trait; // M0 is added to a register number
def SavesExec       : Trait;  // src1 is EXEC; the result goes to EXEC and the old EXEC to dst
def CopiesExec      : Trait;  // src1 is EXEC; the result goes to EXEC and to dst
def TwoAddresses    : Trait;  // offset0 and offset1, in elements
def Stride64        : Trait;  // offset0 and offset1, in 64 elements
def AddsLaneOffset  : Trait;  // four times the lane number is added to the address
def Formatted       : Trait;  // converts by the buffer's data format
def OneScalarSource : Trait;  // the constant bus carries one value, not two
def KeepsSourcesApart : Trait; // the result must not overlap a source
def UnselectedSources : Trait; // op_sel and op_sel_hi have no use; see docs/from-llvm.md
def AllBitsFixed    : Trait;  // with any other bit set, the word is no instruction
def AliasOnly       : Trait;  // another record decodes these bits
def CopiesValues    : Trait;  // the result is a source, or a part of one, or another lane's
def BitwiseLogic    : Trait;  // each bit of the result depends on the same bit of the sources alone
def ReversesSources : Trait;  // src1 is the first operand of the operation, and src0 the second
def WaitsForCounters : Trait;
def SharesRowsOnly  : Trait;  // of the DPP patterns it has only row_share
def UnalignedResult : Trait;  // its result may start at an odd VGPR, even with AlignedVgprs
def SlowProduct     : Trait;  // a matrix product that takes twice the usual passes, or may by its formats
def GathersTexels   : Trait;  // dmask picks one channel, of four texels
def Multisampled    : Trait;  // dim must be one of the MSAA kinds

// What an instruction computes. Its operands' types say on what.
class Operation<Flow flow = FallsThrough> : Enum {
  Flow             Flows  = flow;
  list<Trait>      Traits = [];  // of every instruction that has it
  InstructionClass Class  = ?;   // where not its format's
}
class Is<list<Trait> these>       { list<Trait> Traits = these; }
class In<InstructionClass kind>   { InstructionClass Class = kind; }
