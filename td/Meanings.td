// What `dotasm isa` says that an instruction does, and further words that `--search` finds it by.
//
// A text that ends in a full stop is a sentence. Any other is a value, which ISA/Reference/Meaning.cpp gives to the
// destination, to memory or to EXEC, and to which it adds the types and the carry. Loads and stores need no text.
//
//   $d $a $b $c   the destination and the sources      $t $s   the types of the destination and of the first source
//   $p            the Parameter; as "zero" or not, $z   $l $h   "low" or "high", by its bits 0 and 1
//   $r            the Condition on $a and $b            {...}   only with a third source; {b...} only with a second

class Meaning<string text, string words> {
  string Text  = text;
  string Words = words;
}
class Means<Operation of, string text, string words = ""> : Meaning<text, words> { Operation Of = of; }
// For an instruction of which its Operation says too little.
class ItMeans<Instruction of, string text, string words = ""> : Meaning<text, words> { Instruction Of = of; }

// Moves.
def : Means<Unmodelled,              "dotasm assembles it, but has no model of what it does.">;
def : Means<NoOperation,             "Does nothing.", "nop">;
def : Means<IdleCycles,              "Idles for imm + 1 cycles.", "nop delay padding">;
def : Means<Move,                    "$a", "copy move">;
def : Means<MoveIfScc,               "SCC ? $a : $d", "conditional move">;
def : Means<SelectByScc,             "SCC ? $a : $b", "select conditional move">;
def : Means<SelectByMask,            "the lane's bit of $c ? $b : $a", "select conditional move blend ternary">;
def : Means<Swap,                    "Exchanges $d and $a.", "swap">;
def : Means<MoveFromIndexed,         "the register M0 places after $a", "indexed indirect relative move array">;
def : Means<MoveToIndexed,           "Copies $a to the register M0 places after $d.",
                                     "indexed indirect relative move array">;
def : Means<MoveIndexed,             "Copies the register M0 places after $a to the one M0 places after $d.",
                                     "indexed indirect relative move">;
def : Means<MoveIndexedApart,        "Copies the register M0[9:0] places after $a to the one M0[25:16] places after "
                                     "$d.", "indexed indirect relative move">;
def : Means<SwapIndexedApart,        "Exchanges the register M0[9:0] places after $a and the one M0[25:16] places "
                                     "after $d.", "indexed indirect relative swap">;
def : Means<PackHalves,              "the $l half of $a, with the $h half of $b above it", "pack combine">;

// Between lanes.
def : Means<ReadFirstLane,           "$a in the lowest active lane", "broadcast uniform scalar">;
def : Means<ReadLane,                "$a in lane $b", "broadcast shuffle scalar">;
def : Means<WriteLane,               "Writes $a to $d in lane $b, whether that is active or not.", "insert">;
def : Means<PermuteInRows,           "$a from another lane of the same row of 16, which 4 bits for each lane in $b{ "
                                     "and $c} choose", "shuffle permute reduction">;
def : Means<PermuteAcrossRows,       "$a from a lane of the neighbouring row of 16, which 4 bits for each lane in "
                                     "$b{ and $c} choose", "shuffle permute reduction">;
def : Means<SwapWaveHalves,          "$a from the lane 32 away; in wave32 it does nothing",
                                     "shuffle permute swap reduction">;
def : Means<SwapRows,                "Exchanges lanes 16 to 31 of $d with lanes 0 to 15 of $a.", "shuffle permute transpose">;
def : Means<PermuteInGroups,         "$a from a lane of the same group of $c lanes, which $b chooses as the name says",
                                     "shuffle permute broadcast butterfly reduction">;
def : Means<CountLanesLow,           "$b + the number of bits of $a, for lanes 0 to 31, that are set below this lane",
                                     "prefix sum lane id index ballot">;
def : Means<CountLanesHigh,          "$b + the number of bits of $a, for lanes 32 to 63, that are set below this "
                                     "lane", "prefix sum lane id index ballot">;
def : Means<SwizzleLanes,            "vaddr from the lane that the pattern in offset chooses; it uses no LDS memory",
                                     "shuffle permute butterfly reduction">;
def : Means<PushToLanes,             "Sends data0 to dst in lane (vaddr + offset) / 4; it uses no LDS memory.",
                                     "shuffle permute scatter">;
def : Means<PullFromLanes,           "data0 from lane (vaddr + offset) / 4; it uses no LDS memory",
                                     "shuffle permute gather">;

// Bits.
def : Means<Not,                     "~$a", "bitwise invert complement">;
def : Means<And,                     "$a & $b", "bitwise mask">;
def : Means<Or,                      "$a | $b{ | $c}", "bitwise">;
def : Means<Xor,                     "$a ^ $b{ ^ $c}", "bitwise exclusive">;
def : Means<Nand,                    "~($a & $b)", "bitwise">;
def : Means<Nor,                     "~($a | $b)", "bitwise">;
def : Means<Xnor,                    "~($a ^ $b)", "bitwise">;
def : Means<AndNot0,                 "~$a & $b", "bitwise clear">;
def : Means<AndNot1,                 "$a & ~$b", "bitwise clear">;
def : Means<OrNot0,                  "~$a | $b", "bitwise">;
def : Means<OrNot1,                  "$a | ~$b", "bitwise">;
def : Means<AndOr,                   "($a & $b) | $c", "bitwise">;
def : Means<TruthTable,              "any function of the bits of the sources, whose truth table is bitop3: 0xf0 "
                                     "stands for the first source, 0xcc for the second and 0xaa for the third",
                                     "bitwise ternary logic lop3">;
def : Means<ShiftLeft,               "$a << $b">;
def : Means<ShiftRight,              "$a >> $b">;
def : Means<ShiftLeftReversed,       "$b << $a">;
def : Means<ShiftRightReversed,      "$b >> $a">;
def : Means<ShiftLeftOr,             "($a << $b) | $c">;
def : Means<ExtractField,            "the $c bits of $a from bit $b up", "bitfield unpack">;
def : Means<ExtractPackedField,      "the $b[22:16] bits of $a from the bit that the low bits of $b give",
                                     "bitfield unpack">;
def : Means<InsertField,             "($a & $b) | (~$a & $c)", "bitfield select blend copysign">;
def : Means<FieldMask,               "((1 << $a) - 1) << $b", "bitfield">;
def : Means<AlignBits,               "the low half of the pair $a:$b >> $c", "funnel shift rotate">;
def : Means<AlignBytes,              "the low half of the pair $a:$b >> 8 * $c", "funnel shift rotate unaligned">;
def : Means<PermuteBytes,            "four bytes of the pair $a:$b, each chosen by a byte of $c; 12 gives 0 and 13 "
                                     "gives 0xff", "shuffle pack unpack endian transpose">;
def : Means<ReverseBits,             "$a with its bits in reverse order">;
def : Means<ReplicateBits,           "$a with each bit doubled">;
def : Means<CountZeros,              "the number of bits of $a that are clear", "popcount population">;
def : Means<CountOnes,               "the number of bits of $a that are set{b, plus $b}", "popcount population">;
def : Means<FindFirstZero,           "the position of the lowest clear bit of $a, or -1 if there is none">;
def : Means<CountTrailingZeros,      "the position of the lowest set bit of $a, or -1 if there is none",
                                     "ctz ffs find first">;
def : Means<CountLeadingZeros,       "the number of clear bits above the highest set one of $a, or -1 if there is "
                                     "none", "clz find first log2">;
def : Means<CountLeadingSigns,       "the number of bits at the top of $a that equal its sign, or -1 if all do",
                                     "cls find first">;
def : Means<AssignBit,               "Makes bit $a of $d $p.", "set clear">;
def : Means<TestBit,                 "whether bit $b of $a is $p">;
def : Means<WholeQuads,              "$a with all four bits set in each group of four that has any">;
def : Means<QuadMask,                "a bit for each group of four bits of $a, set if any of them is">;

// Arithmetic.
def : Means<Add,                     "$a + $b{ + $c}", "sum addition plus">;
def : Means<Subtract,                "$a - $b", "difference minus">;
def : Means<SubtractReversed,        "$b - $a", "difference minus">;
def : Means<AddCarry,                "$a + $b + the carry in $c", "sum addition">;
def : Means<SubtractBorrow,          "$a - $b - the borrow in $c", "difference carry">;
def : Means<SubtractBorrowReversed,  "$b - $a - the borrow in $c", "difference carry">;
def : Means<ScaledAdd,               "($a << $p) + $b", "shift address">;
def : Means<ShiftLeftAdd,            "($a << $b) + $c", "address">;
def : Means<AddShiftLeft,            "($a + $b) << $c", "address">;
def : Means<XorAdd,                  "($a ^ $b) + $c">;
def : Means<AddThenMin,              "min($a + $b, $c), where the sum saturates">;
def : Means<AddThenMax,              "max($a + $b, $c), where the sum saturates">;
def : Means<Absolute,                "|$a|", "magnitude">;
def : Means<AbsoluteDifference,      "|$a - $b|", "distance">;
def : Means<Multiply,                "$a * $b", "product">;
def : Means<MultiplyHigh,            "($a * $b) >> 32", "product">;
def : Means<MultiplyAdd,             "$a * $b + $c", "product mad">;
def : Means<FusedMultiplyAdd,        "$a * $b + $c, rounded once", "product fma">;
def : Means<LegacyMultiply,          "$a * $b, where zero times anything is zero", "product">;
def : Means<LegacyMultiplyAdd,       "$a * $b + $c, where zero times anything is zero", "product">;
def : Means<LegacyFusedMultiplyAdd,  "$a * $b + $c, rounded once, where zero times anything is zero", "product fma">;
def : Means<LightingMultiply,        "$a * $b, or the lowest finite number if $b or $c is out of range for lighting">;
def : Means<Min,                     "min($a, $b{, $c})", "minimum smallest">;
def : Means<Max,                     "max($a, $b{, $c})", "maximum largest relu">;
def : Means<Median,                  "the middle one of $a, $b and $c", "clamp saturate">;
def : Means<MinThenMax,              "max(min($a, $b), $c)", "clamp">;
def : Means<MaxThenMin,              "min(max($a, $b), $c)", "clamp">;
def : Means<Minimum,                 "min($a, $b{, $c}), or a NaN if any is one", "smallest">;
def : Means<Maximum,                 "max($a, $b{, $c}), or a NaN if any is one", "largest">;
def : Means<MinimumThenMaximum,      "max(min($a, $b), $c), or a NaN if any is one", "clamp">;
def : Means<MaximumThenMinimum,      "min(max($a, $b), $c), or a NaN if any is one", "clamp">;
def : Means<AverageBytes,            "($a + $b + the lowest bit of $c) / 2", "mean interpolate">;
def : Means<SumOfDifferences,        "$c + (the sum over the elements of |$a - $b| << $p)", "absolute distance sad">;
def : Means<MaskedSumOfDifferences,  "$c + the sum of |$a - $b| over the bytes where $b is not zero",
                                     "absolute distance sad">;
def : Means<QuadSumOfDifferences,    "$c + four sums of absolute differences, of $b against four windows of $a that "
                                     "are a byte apart", "distance sad">;
def : Means<Compare,                 "$r", "comparison test">;
def : Means<Classify,                "whether $a is in a class whose bit is set in $b: signalling and quiet NaN, "
                                     "then from -infinity through normal, denormal and zero to +infinity",
                                     "isnan isinf isfinite test">;

// Sums of products.
def : Means<DotAccumulate,           "$c + the sum of the products of the elements of $a and $b", "inner multiply">;
def : Means<MatrixAccumulate,        "A * B + C for the whole wave, where A ($a) is 16 x $p, B ($b) is $p x 16 and C "
                                     "($c) is 16 x 16", "multiply product tensor gemm">;
def : Means<SparseMatrixAccumulate,  "A * B + $d for the whole wave, where B ($b) is $p x 16, and A ($a) is 16 x $p "
                                     "with two of every four elements, which $c places",
                                     "multiply product tensor gemm">;
def : Means<MixedMatrixAccumulate,   "A * B + C for the whole wave, where A ($a) and B ($b) are $p deep and hold floats of 8, "
                                     "6 or 4 bits. Any src3 and src4 scale their blocks",
                                     "multiply product tensor gemm microscaling">;

// Floating-point functions.
def : Means<Truncate,                "$a rounded toward zero to a whole number">;
def : Means<Ceiling,                 "$a rounded up to a whole number">;
def : Means<Floor,                   "$a rounded down to a whole number">;
def : Means<RoundToEven,             "$a rounded to the nearest whole number, and a tie to the even one", "rint">;
def : Means<Fraction,                "$a - floor($a)", "fractional">;
def : Means<Exp2,                    "2 to the power $a", "exponential">;
def : Means<Log2,                    "the logarithm of $a to base 2">;
def : Means<Reciprocal,              "1 / $a, approximately", "divide division inverse">;
def : Means<ReciprocalRoot,          "1 / sqrt($a), approximately", "inverse square rsqrt normalize">;
def : Means<SquareRoot,              "sqrt($a), approximately">;
def : Means<Sine,                    "sin(2 * pi * $a)", "trigonometric">;
def : Means<Cosine,                  "cos(2 * pi * $a)", "trigonometric">;
def : Means<HyperbolicTangent,       "tanh($a), approximately", "activation">;
def : Means<Mantissa,                "$a scaled by a power of two to a magnitude from 0.5 up to 1",
                                     "frexp significand">;
def : Means<Exponent,                "the power of two that leaves $a a magnitude from 0.5 up to 1", "frexp">;
def : Means<ScaleByPower,            "$a * 2 to the power $b", "ldexp">;
def : Means<DivideScale,             "$a, scaled if the division $c / $b would leave the range; the first step of an "
                                     "exact division", "divide">;
def : Means<DivideFma,               "$a * $b + $c, scaled back where VCC is set; a step of an exact division",
                                     "divide">;
def : Means<DivideFixup,             "the quotient $a, or the special result of $c / $b where it has one; the last "
                                     "step of an exact division", "divide">;
def : Means<TrigReduce,              "part $b of the bits of 2 / pi, scaled for reducing the angle $a",
                                     "trigonometric">;
def : Means<CubeFace,                "the face of a cube map that the vector ($a, $b, $c) points at">;
def : Means<CubeS,                   "the s coordinate of the vector ($a, $b, $c) on its face of a cube map">;
def : Means<CubeT,                   "the t coordinate of the vector ($a, $b, $c) on its face of a cube map">;
def : Means<CubeMajorAxis,           "twice the largest component of the vector ($a, $b, $c)">;

// Conversions.
def : Means<Convert,                 "$a{b and $b} converted from $s to $t", "conversion cast">;
def : Means<ConvertElement,          "element $p of $a, or the one that any byte_sel picks, converted from $s to $t",
                                     "conversion cast unpack">;
def : Means<ConvertTowardZero,       "$a{b and $b} converted from $s to $t, rounded toward zero",
                                     "conversion cast pack">;
def : Means<ConvertFloor,            "floor($a) converted from $s to $t", "conversion cast round">;
def : Means<ConvertNearest,          "floor($a + 0.5) converted from $s to $t", "conversion cast round">;
def : Means<ConvertNormalized,       "$a{b and $b} converted from $s to $t, with 1.0 as the largest integer",
                                     "conversion cast quantize">;
def : Means<ConvertSixteenths,       "the signed low four bits of $a / 16", "conversion">;
def : Means<ConvertIntoByte,         "$c with its byte $b replaced by $a converted to u8",
                                     "conversion cast pack quantize">;
def : Means<ConvertStochastic,       "$a converted from $s to $t, rounded by the random bits in $b, into the byte "
                                     "that byte_sel picks", "conversion cast quantize">;
def : Means<ConvertScaled,           "$a converted from $s to $t, with the scale in the last source{, and rounded by the "
                                     "random bits in $b}", "conversion cast quantize microscaling">;
def : Means<ShiftRightAndPack,       "$a >> $c and $b >> $c, each saturated to a byte", "quantize">;

// In an atomic, $a is the value in memory.
def : Means<Exchange,                "$b", "swap">;
def : Means<CompareSwap,             "the first value of the data if $a equals the second, else $a", "cas exchange">;
def : Means<CompareSwapReversed,     "$c if $a equals $b, else $a", "cas exchange">;
def : Means<IncrementWrapping,       "$a >= $b ? 0 : $a + 1", "counter">;
def : Means<DecrementWrapping,       "$a == 0 || $a > $b ? $b : $a - 1", "counter">;
def : Means<SubtractSaturating,      "max($a - $b, 0)", "clamp">;
def : Means<SubtractIfEnough,        "$a >= $b ? $a - $b : $a", "conditional">;
def : Means<MaskOr,                  "($a & ~$b) | $c">;
def : Means<SubtractOrAdd,           "$a >= $b ? $a - $b : $a + $c", "wrap">;
def : Means<CacheControl,            "Invalidates, writes back or prefetches into a cache, as its name says.",
                                     "flush fence coherence">;
def : Means<CopyAsync,               "Copies between global memory and the LDS address in data0, without a register for the "
                                     "data. s_wait_asynccnt waits for it.", "asynchronous dma">;
def : Means<CopyTensor,              "Copies the tile that its SGPRs describe between global memory and LDS. "
                                     "s_wait_tensorcnt waits for it.", "asynchronous dma tdm">;

// Graphics.
def : Means<AccessImage,             "Loads or stores the channels in dmask of the texel at the coordinates in vaddr.",
                                     "texture">;
def : Means<SampleImage,             "Reads an image through a sampler. In the name, o puts offsets first in vaddr, then b a "
                                     "bias, c a value to compare and d derivatives; l puts a level after the coordinates, "
                                     "and cl a least level.", "texture filter">;
def : Means<QueryImage,              "Gives an image's size at a level, or the level that a sample would read.", "texture">;
def : Means<IntersectRay,            "Tests the ray in vaddr against nodes of a bounding-volume hierarchy.", "tracing bvh">;
def : Means<ExportValues,            "Sends up to four values to a render target or to the rasteriser.", "pixel vertex">;
def : Means<LoadParameter,           "Reads from LDS at M0: a vertex attribute for each quad, or one value for all lanes.",
                                     "interpolation pixel">;

// Control.
def : Means<Jump,                    "Goes on at the label.", "branch goto">;
def : Means<BranchOnScc,             "Goes on at the label if SCC is $p.", "conditional jump loop">;
def : Means<BranchOnVcc,             "Goes on at the label if VCC is $z.", "conditional jump loop">;
def : Means<BranchOnExec,            "Goes on at the label if EXEC is $z.", "conditional jump skip">;
def : Means<BranchUnmodelled,        "Branches on a state of debugging or of subvector execution, which dotasm does "
                                     "not model.">;
def : Means<Call,                    "Puts the next instruction's address in $d, and goes on at the label.",
                                     "function subroutine">;
def : Means<GetPc,                   "the next instruction's address", "program counter">;
def : Means<SetPc,                   "Goes on at the address in $a.", "indirect jump return">;
def : Means<AddPc,                   "Goes on $a bytes after the next instruction.", "jump far branch relative">;
def : Means<SwapPc,                  "Puts the next instruction's address in $d, and goes on at the one in $a.",
                                     "indirect call function">;
def : Means<ReturnFromTrap,          "Leaves the trap handler for the address in $a.", "exception">;
def : Means<EndProgram,              "Ends the wave.", "exit return stop">;
def : Means<Illegal,                 "Must never be executed.", "padding">;
def : Means<Trap,                    "Enters the trap handler.", "abort breakpoint assert">;
def : Means<Barrier,                 "Waits until every wave of the workgroup has reached a barrier. It does not "
                                     "wait for memory.", "synchronize syncthreads">;
def : Means<BarrierSignal,           "Says that the wave has reached barrier $a, and goes on; -1 is the workgroup's.",
                                     "synchronize syncthreads arrive">;
def : Means<BarrierWait,             "Waits until every wave has signalled barrier imm; -1 is the workgroup's.",
                                     "synchronize syncthreads">;
def : Means<SendMessage,             "Sends a message to the hardware outside the wave.", "interrupt deallocate">;
def : Means<GetHardwareRegister,     "the bits of a hardware register that imm names", "mode status id">;
def : Means<SetHardwareRegister,     "Writes $a to the bits of a hardware register that imm names.",
                                     "mode rounding denormal">;
def : Means<SetRoundMode,            "Sets the rounding of f32 from imm[1:0], and of f16 and f64 from imm[3:2]: to "
                                     "nearest, up, down or toward zero.">;
def : Means<SetDenormMode,           "Sets which denormals are kept: imm[1:0] for f32, imm[3:2] for f16 and f64. The "
                                     "low bit of each is for sources, the high one for results.", "flush">;
def : Means<SetVgprBanks,            "Adds 256 times imm[1:0], [3:2], [5:4] and [7:6] to the VGPR numbers of src0, src1, src2 "
                                     "and dst from here on.", "bank high registers">;
def : Means<StartClause,             "Keeps other waves from coming between the next imm + 1 instructions, which "
                                     "must be of one kind.">;
def : Means<PrefetchCode,            "Controls how code is fetched ahead.", "instruction cache">;

// Waits.
def : Means<WaitCounters,            "Waits until each counter that is named is down to its count.",
                                     "memory load fence">;
def : Means<WaitLoads,               "Waits until no more than so many vector loads are unfinished.", "memory fence">;
def : Means<WaitStores,              "Waits until no more than so many vector stores are unfinished.", "memory fence">;
def : Means<WaitLds,                 "Waits until no more than so many LDS operations are unfinished. Before GFX12 "
                                     "scalar loads count too.", "shared memory fence">;
def : Means<WaitScalar,              "Waits until no more than so many scalar loads and messages are unfinished. "
                                     "They finish in any order.", "memory">;
def : Means<WaitExports,             "Waits until no more than so many exports are unfinished.">;
def : Means<WaitSamples,             "Waits until no more than so many image samples are unfinished.">;
def : Means<WaitBvh,                 "Waits until no more than so many ray-tracing operations are unfinished.">;
def : Means<WaitAsync,               "Waits until no more than so many asynchronous copies are unfinished.">;
def : Means<WaitTensors,             "Waits until no more than so many tensor copies are unfinished.">;
def : Means<WaitReplays,             "Waits until no more than so many memory instructions may still be issued again, and so "
                                     "need their source registers.", "xnack translation">;
def : Means<WaitLoadsAndLds,         "Waits until no more than imm[13:8] vector loads and imm[5:0] LDS operations "
                                     "are unfinished.", "memory fence">;
def : Means<WaitStoresAndLds,        "Waits until no more than imm[13:8] vector stores and imm[5:0] LDS operations "
                                     "are unfinished.", "memory fence">;
def : Means<WaitIdle,                "Waits until all that the wave has begun is finished.", "fence">;
def : Means<WaitAlu,                 "Waits until the ALUs are down to the named counts of unfinished reads and "
                                     "writes of registers.", "hazard dependency">;

def : ItMeans<s_delay_alu,           "Holds back the next instruction, and one a little later, until the named "
                                     "earlier results are ready. It changes speed alone.", "dependency stall latency">;
def : ItMeans<s_setprio,             "Sets the wave's priority among those of its SIMD, from 0 to 3.", "arbitration">;
def : ItMeans<s_sleep,               "Sleeps for about 64 * imm cycles.", "delay">;
def : ItMeans<s_sleep_var,           "Sleeps for about 64 * $a cycles.", "delay">;
def : ItMeans<s_wakeup,              "Ends the s_sleep of the workgroup's other waves.">;
def : ItMeans<s_version,             "Marks which generation the code is for, and does nothing.">;
def : ItMeans<s_memtime,             "a 64-bit count of clock cycles", "timer timestamp">;
def : ItMeans<s_memrealtime,         "a 64-bit count of a clock of fixed speed", "timer timestamp">;
def : ItMeans<s_get_shader_cycles_u64, "a 64-bit count of clock cycles", "timer timestamp">;
def : ItMeans<s_get_waveid_in_workgroup, "the wave's number in its workgroup", "id">;
def : ItMeans<s_barrier_signal_isfirst, "Says that the wave has reached barrier $a, and sets SCC if it is the first.",
                                        "synchronize arrive">;
def : ItMeans<ds_append,             "Adds the number of active lanes to the counter at M0 + offset; dst gets its old value.">;
def : ItMeans<ds_consume,            "Takes the number of active lanes from the counter at M0 + offset; dst gets its old "
                                     "value.">;
