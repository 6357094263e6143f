// What instructions compute. The checker and the emulator switch on these, with the operands' types
// for width and sign; packed types apply the operation to each element. a, b and c are src0, src1
// and src2. A scalar instruction that writes SCC sets it to "result is not zero" unless noted.

class Copy                : Operation, Is<[CopiesValues]>;
class Logic               : Operation, Is<[BitwiseLogic]>;
class Reversed            : Operation, Is<[ReversesSources]>;
class CounterWait         : Operation, Is<[WaitsForCounters]>, In<WaitClass>;
class Transfer<Flow flow> : Operation<flow>, In<BranchClass>;

def Unmodelled  : Operation;  // debug, trace, graphics and ray-tracing state
def NoOperation : Operation;  // also hints that change speed alone
def IdleCycles  : Operation;  // Immediate + 1 wait states

// Moves.
def Move            : Copy;  // a narrower source is extended by its type
def MoveIfScc       : Copy;
def SelectByScc     : Copy;  // SCC ? a : b
def SelectByMask    : Copy;  // c[lane] ? b : a
def Swap            : Copy;
def MoveFromIndexed : Copy;  // M0 is added to the source's number
def MoveToIndexed   : Copy;  // to the destination's
def MoveIndexed     : Copy;  // to both
def MoveIndexedApart : Copy; // M0[9:0] to the source's, M0[25:16] to the destination's
def SwapIndexedApart : Copy;
def PackHalves      : Copy;  // Parameter bits 0 and 1 pick the high half of a and of b

// Between lanes.
def ReadFirstLane    : Copy;
def ReadLane         : Copy;
def WriteLane        : Copy;
def PermuteInRows    : Copy;  // selectors in b and c, or per lane in a VGPR b; op_sel is [fi, bound_ctrl]
def PermuteAcrossRows : Copy;
def SwapWaveHalves   : Copy;
def SwapRows         : Copy;  // the odd rows of 16 lanes of dst with the even rows of a
def PermuteInGroups  : Copy;  // b picks the lane within groups of c lanes. Parameter: broadcast, up, down, xor
def CountLanesLow    : Operation;  // b + the bits of a set below this lane, lanes 0 to 31
def CountLanesHigh   : Operation;
def SwizzleLanes     : Copy;  // VectorAddress holds the data, the offset the pattern
def PushToLanes      : Copy;
def PullFromLanes    : Copy;  // Parameter 1: inactive lanes are read too

// Bits.
def Not     : Logic;
def And     : Logic;
def Or      : Logic;  // of two sources or three
def Xor     : Logic;  // of two sources or three
def Nand    : Logic;
def Nor     : Logic;
def Xnor    : Logic;
def AndNot0 : Logic;  // ~a & b
def AndNot1 : Logic;  // a & ~b
def OrNot0  : Logic;
def OrNot1  : Logic;
def AndOr   : Operation;  // a & b | c
def TruthTable : Operation;  // each bit is bit 4a + 2b + c of the table in bitop3
def ShiftLeft          : Operation;
def ShiftRight         : Operation;
def ShiftLeftReversed  : Reversed;  // b << a
def ShiftRightReversed : Reversed;
def ShiftLeftOr        : Operation;  // a << b | c
def ExtractField       : Operation;  // offset b, width c
def ExtractPackedField : Operation;  // offset in b's low bits, width in b[22:16]
def InsertField        : Operation;  // a & b | ~a & c
def FieldMask          : Operation;  // width a, offset b
def AlignBits          : Operation;
def AlignBytes         : Operation;
def PermuteBytes       : Operation;
def ReverseBits        : Operation;
def ReplicateBits      : Operation;
def CountZeros         : Operation;
def CountOnes          : Operation;  // plus b, where there is one
def FindFirstZero      : Operation;  // these four give -1 where there is no such bit
def CountTrailingZeros : Operation;
def CountLeadingZeros  : Operation;
def CountLeadingSigns  : Operation;
def AssignBit          : Operation;  // bit a of dst becomes Parameter
def TestBit            : Operation;  // SCC = bit b of a equals Parameter
def WholeQuads         : Operation;
def QuadMask           : Operation;

// Arithmetic. CarryOut, or SCC, gets the carry of unsigned sums; SCC the overflow of signed ones.
def Add                   : Operation;  // of two sources or three
def Subtract              : Operation;
def SubtractReversed      : Reversed;  // b - a
def AddCarry              : Operation;  // the carry comes in c, or in SCC
def SubtractBorrow        : Operation;
def SubtractBorrowReversed : Reversed;
def ScaledAdd             : Operation;  // (a << Parameter) + b
def ShiftLeftAdd          : Operation;  // (a << b) + c
def AddShiftLeft          : Operation;  // (a + b) << c
def XorAdd                : Operation;
def AddThenMin            : Operation;  // min(a + b, c), where the sum saturates
def AddThenMax            : Operation;
def Absolute              : Operation;
def AbsoluteDifference    : Operation;
def Multiply              : Operation;
def MultiplyHigh          : Operation;  // bits 63:32 of the product
def MultiplyAdd           : Operation;  // floats: rounded twice, denormals flushed
def FusedMultiplyAdd      : Operation;
def LegacyMultiply        : Operation;  // in these three, zero times anything is zero
def LegacyMultiplyAdd     : Operation;
def LegacyFusedMultiplyAdd : Operation;
def LightingMultiply      : Operation;
def Min                   : Operation;  // of two sources or three; a NaN loses; SCC = a was chosen
def Max                   : Operation;
def Median                : Operation;
def MinThenMax            : Operation;  // max(min(a, b), c)
def MaxThenMin            : Operation;
def Minimum               : Operation;  // in these four, a NaN wins
def Maximum               : Operation;
def MinimumThenMaximum    : Operation;
def MaximumThenMinimum    : Operation;
def AverageBytes          : Operation;
def SumOfDifferences      : Operation;  // over the elements, shifted left by Parameter, plus c
def MaskedSumOfDifferences : Operation;
def QuadSumOfDifferences  : Operation;  // Parameter 1: masked
def Compare               : Operation;  // by Condition, into dst, SCC or EXEC
def Classify              : Operation;

// Sums of products.
def DotAccumulate          : Operation, In<DotClass>;
def MatrixAccumulate       : Operation, In<MatrixClass>;  // 16 x 16 x Parameter; the types give the registers in wave32
def SparseMatrixAccumulate : Operation, In<MatrixClass>;
def MixedMatrixAccumulate  : Operation, In<MatrixClass>;  // of 8-, 6- or 4-bit floats, scaled by src3 and src4 if it has them

// Floating-point functions.
def Truncate      : Operation;
def Ceiling       : Operation;
def Floor         : Operation;
def RoundToEven   : Operation;
def Fraction      : Operation;
def Exp2          : Operation;
def Log2          : Operation;
def Reciprocal    : Operation;
def ReciprocalRoot : Operation;
def SquareRoot    : Operation;
def Sine          : Operation;  // of a full turn times a
def Cosine        : Operation;
def HyperbolicTangent : Operation;
def Mantissa      : Operation;
def Exponent      : Operation;
def ScaleByPower  : Operation;  // ldexp
def DivideScale   : Operation;
def DivideFma     : Operation;
def DivideFixup   : Operation;
def TrigReduce    : Operation;
def CubeFace      : Operation;
def CubeS         : Operation;
def CubeT         : Operation;
def CubeMajorAxis : Operation;

// Conversions. With a packed result and two sources, each source gives one element.
def Convert           : Operation;  // to an integer: toward zero, saturating
def ConvertElement    : Operation;  // element Parameter of a, or the one that byte_sel picks
def ConvertTowardZero : Operation;
def ConvertFloor      : Operation;
def ConvertNearest    : Operation;  // floor(a + 0.5)
def ConvertNormalized : Operation;
def ConvertSixteenths : Operation;
def ConvertIntoByte   : Operation;  // c with its byte b replaced
def ConvertStochastic : Operation;
def ConvertScaled     : Operation;  // eight or sixteen elements, with a scale in the last source
def ShiftRightAndPack : Operation;  // a >> c and b >> c, each saturated to a byte

// Memory. Loads and stores are a Move, and most atomics are arithmetic from above. Exchange stores
// the data. The compare-and-swaps differ in the order of their two values.
def Exchange          : Operation;
def CompareSwap       : Operation;  // the new value, then the one compared: data0 and data1, or data0's halves
def CompareSwapReversed : Operation;
def IncrementWrapping : Operation;
def DecrementWrapping : Operation;
def SubtractSaturating : Operation;
def SubtractIfEnough  : Operation;
def MaskOr            : Operation;  // memory & ~data0 | data1
def SubtractOrAdd     : Operation;  // memory >= data0 ? memory - data0 : memory + data1
def CacheControl      : Operation;  // invalidate, write back, prefetch
def CopyAsync         : Operation;  // between global memory and LDS, where data0 is the address in LDS
def CopyTensor        : Operation;

// Graphics. An image's Parameter says what its address holds; see Formats/Image.td.
def AccessImage   : Operation;  // an atomic has its arithmetic instead
def SampleImage   : Operation;
def QueryImage    : Operation;
def IntersectRay  : Operation;
def ExportValues  : Operation;
def LoadParameter : Operation;

// Control.
def Jump              : Transfer<Jumps>;
def BranchOnScc       : Transfer<Branches>;  // taken if SCC equals Parameter
def BranchOnVcc       : Transfer<Branches>;  // taken if "VCC is not zero" equals Parameter
def BranchOnExec      : Transfer<Branches>;
def BranchUnmodelled  : Transfer<Branches>;
def Call              : Transfer<Calls>;
def GetPc             : Operation;
def SetPc             : Transfer<JumpsIndirectly>;
def AddPc             : Transfer<JumpsIndirectly>;  // to the next instruction's address plus a
def SwapPc            : Transfer<CallsIndirectly>;
def ReturnFromTrap    : Transfer<JumpsIndirectly>;
def EndProgram        : Operation<EndsWave>;
def Illegal           : Operation<EndsWave>;  // also the padding after the code
def Trap              : Operation;
def Barrier           : Operation, In<BarrierClass>;
def BarrierSignal     : Operation, In<BarrierClass>;
def BarrierWait       : Operation, In<BarrierClass>;
def SendMessage       : Operation;
def GetHardwareRegister : Operation;
def SetHardwareRegister : Operation;
def SetRoundMode      : Operation;
def SetDenormMode     : Operation;
def SetVgprBanks      : Operation;
def StartClause       : Operation;
def PrefetchCode      : Operation;

// Waits; include/dotasm/ISA/Waits.h reads their counts.
def WaitCounters      : CounterWait;
def WaitLoads         : CounterWait;
def WaitStores        : CounterWait;
def WaitLds           : CounterWait;
def WaitScalar        : CounterWait;
def WaitExports       : CounterWait;
def WaitSamples       : CounterWait;
def WaitBvh           : CounterWait;
def WaitAsync         : CounterWait;
def WaitTensors       : CounterWait;
def WaitReplays       : CounterWait;
def WaitLoadsAndLds   : CounterWait;
def WaitStoresAndLds  : CounterWait;
def WaitIdle          : CounterWait;
def WaitAlu           : Operation, In<WaitClass>;
