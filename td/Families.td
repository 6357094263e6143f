// The processors of one family share their encodings, their counters, and the features and limits here.

// The cycles until a plain ALU instruction's result can be used. Schedule.td says how they are known.
defvar ScalarCycles   = 2;
defvar VectorCycles   = 5;
defvar FunctionCycles = 10;  // of a transcendental

class Family<int edition, list<Feature> features, list<Counting> counters> : Enum {
  int            Edition  = edition;  // whose encodings it has: 10, 11 or 12
  int            Column   = !sub(edition, 10);  // its place in an instruction's lists of opcodes and spellings
  list<Feature>  Features = features;
  list<Counting> Counters = counters;

  int LdsPerWorkgroup  = 65536;  // bytes
  int LdsPerCu         = 65536;
  int LdsGranule       = 1024;
  int MaxWorkgroupSize = 1024;   // work-items
  int SimdsPerCu       = 2;
  int BarriersPerCu    = 16;
  int CodeCacheLine    = 128;    // bytes
  int LongestClause    = 32;     // that LLVM forms
  int Vgprs            = 256;    // of a wave
  int ScalarLatency    = ScalarCycles;
  int VectorLatency    = VectorCycles;
  int FunctionLatency  = FunctionCycles;
}

defvar SinceRdna3 = [Gfx103Onward, DotProducts, MixedSignDotProducts, DualIssue, DelayHints, VgprDeallocation,
                     HalfRegisterNames, RepeatsInlineHalves, MaxChoosesFirst, LoadsDisturbAllLanes, WideBufferSwizzle,
                     IndexReplacesLane, PackedWorkItemIds, ArchitectedFlatScratch, CmpxToPermlaneHazard];
defvar Rdna3And4  = [HalfDotProducts, Bf16DotProducts, MatrixProducts, RayTracing, WmmaOverlapHazard];
defvar SinceRdna4 = SinceRdna3 # [Gfx115Onward, SplitCounters, SplitBarriers, HalvesByOpSel, DualSharesSources,
                                  PermutesWholeWave, UnorderedLoadWrites, BufferTypeMustBeZero, WorkgroupIdsInTtmps,
                                  TransposingLoads, ExpertModeHazard];

let CodeCacheLine = 64, LongestClause = 63 in
def GFX10 : Family<10, [LdsDirectSource, PartedMessages, WaitsAddRegister, BoundCtrlAlwaysSet, IeeeModeBits,
                        OldStatusSources, WideBufferFormat, RangeChecksStartOnly, AtomicToDenormHazard], SharedCounters>;
def GFX11 : Family<11, SinceRdna3 # Rdna3And4 # [OnesComplementDots, WmmaRepeatsFactors, IeeeModeBits, BufferTypeMustBeZero,
                                                 ScratchCarryBug, PartialForwardingHazard, MaskWriteHazard,
                                                 VopdParityHazard], SharedCounters>;
def GFX12 : Family<12, SinceRdna4 # Rdna3And4 # [Fp8Products, SystemStoresOvertake, BufferStrideScale, SgprReadHazard],
                   Gfx12Counters>;

// Its compute unit is what the others call a WGP.
let Column = 3, LdsPerWorkgroup = 327680, LdsPerCu = 327680, LdsGranule = 2048, SimdsPerCu = 4, LongestClause = 63,
    Vgprs = 1024 in
def GFX1250 : Family<12, SinceRdna4 # [WideMatrixProducts, WideLiterals, AlignedVgprs, VgprBanks, ScratchInFlatMemory,
                                       WideBufferResource, SignedVectorOffsets, OnlyWave32, OnlyCuMode, ReplaysAlways,
                                       Clusters, WmmaCoexecutionHazard, TransCoexecutionHazard,
                                       ScratchBaseHazard], Gfx1250Counters>;

// A new family joins these, and so inherits what the one before it has.
defvar SinceGfx12    = [GFX12, GFX1250];
defvar SinceGfx11    = [GFX11] # SinceGfx12;
defvar AllFamilies   = [GFX10] # SinceGfx11;
defvar BeforeGfx12   = [GFX10, GFX11];
defvar BeforeGfx1250 = [GFX10, GFX11, GFX12];
