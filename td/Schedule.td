// The numbers of the timing model, in cycles of the shader clock and for wave32. docs/timing.md has the
// rules that use them, and the sources.

// Where a number comes from. Measured is from thread traces of that generation's silicon, Documented is from
// AMD, and all else is Assumed: a compiler's figure, another generation's, or a guess.
class Figure<int value, string evidence> {
  int    Value    = value;
  string Evidence = evidence;
}
class Measured<int value>   : Figure<value, "Measured">;
class Documented<int value> : Figure<value, "Documented">;
class Assumed<int value>    : Figure<value, "Assumed">;

// Measured where there are traces, and carried over to the other generations.
class Traced<bit traced, int value> : Figure<value, !if(traced, "Measured", "Assumed")>;

// An instruction holds its pipe for Cycles, and one that needs its result can start Latency after it did.
class SchedCost<SchedClass kind, Figure cycles, Figure latency> {
  SchedClass Class   = kind;
  Figure     Cycles  = cycles;
  Figure     Latency = latency;
}
class MatrixCost<SchedClass kind, Figure cycles> : SchedCost<kind, cycles, Assumed<!add(cycles.Value, 4)>>;

// Each Figure becomes a member of timing::Pipeline. A later entry of Costs replaces an earlier one.
class Pipeline<list<Processor> members, bit traced, list<SchedCost> costs> {
  list<Processor> Members = members;
  list<SchedCost> Costs   = [
      SchedCost<ScalarSimple,   Traced<traced, 1>, Traced<traced, ScalarCycles>>,
      SchedCost<ScalarMultiply, Traced<traced, 2>, Traced<traced, 3>>,
      SchedCost<ScalarFloating, Assumed<1>,        Assumed<4>>,
      SchedCost<FullRate,       Traced<traced, 1>, Traced<traced, VectorCycles>>,
      SchedCost<DualRate,       Traced<traced, 1>, Traced<traced, VectorCycles>>,
      SchedCost<HalfRate,       Traced<traced, 2>, Traced<traced, 6>>,
      SchedCost<QuarterRate,    Traced<traced, 4>, Assumed<8>>,
      SchedCost<VectorFunction, Traced<traced, 4>, Traced<traced, FunctionCycles>>] # costs;

  // From issue to the start of execution.
  Figure VectorLead         = Traced<traced, 8>;
  Figure ConstantLead       = Traced<traced, 6>;   // of a vector instruction that reads no VGPR
  Figure MatrixLead         = Assumed<12>;
  Figure ScalarLead         = Traced<traced, 4>;   // one less where the operands are forwarded
  Figure ScalarConstantLead = Traced<traced, 2>;
  Figure MemoryLead         = Traced<traced, 3>;   // until its registers start on their way
  Figure FunctionToMatrix   = Assumed<6>;          // from a transcendental's start to a matrix product's

  // Instructions that may have been issued and not yet executed, on one SIMD.
  Figure VectorQueue        = Traced<traced, 12>;
  Figure MatrixQueue        = Assumed<8>;          // behind a matrix product
  Figure FunctionQueue      = Assumed<5>;          // a transcendental this far behind one keeps its port
  Figure ScalarQueue        = Traced<traced, 6>;
  Figure MemoryQueue        = Traced<traced, 9>;
  Figure StallsAtIssue      = Traced<traced, 0>;   // 1 if a wave waits for its operands before it issues

  // A unit waits for all of a wave's work in another, whichever registers that uses.
  Figure VectorDrain        = Traced<traced, 4>;   // after a vector result could be forwarded
  Figure ScalarDrain        = Traced<traced, 3>;
  Figure MemoryDrain        = Traced<traced, 3>;   // after the last register has gone to memory
  Figure SgprReadDrain      = Traced<traced, 5>;   // after a vector instruction that reads SGPRs is issued

  // The sequencer.
  Figure ControlGap         = Traced<traced, 3>;   // from any other instruction to a wait or a hint
  Figure LongNop            = Traced<traced, 7>;   // an s_nop of this count or more takes LongNopExtra longer
  Figure LongNopExtra       = Traced<traced, 4>;
  Figure BranchNotTaken     = Traced<traced, 3>;
  Figure NearBranch         = Traced<traced, 10>;  // to the line of code before, or to one of the next two
  Figure FarBranch          = Assumed<21>;
  Figure FetchBytes         = Assumed<16>;         // a target that lies across two such pieces costs a cycle more
  Figure BarrierRelease     = Traced<traced, 13>;  // from the last arrival
  Figure MessagePair        = Traced<traced, 8>;   // a SIMD sends two barrier messages in this time
  Figure SleepTick          = Documented<64>;
  Figure WaveEnd            = Traced<traced, 4>;
  Figure WaveLaunch         = Traced<traced, 8>;   // between waves that start on one WGP of a busy GPU

  // LDS, for each CU.
  Figure LdsLatency         = Traced<traced, 26>;  // beyond its passes and the registers that it returns
  Figure FarLdsPercent      = Assumed<150>;        // of a register's cycle, to return it to the WGP's other CU
  Figure LdsBacklog         = Assumed<32>;         // cycles of work that it accepts ahead

  // Memory. Sizes are in KiB, and rates in bytes a cycle.
  Figure LineBytes          = Documented<128>;
  Figure L0Size             = Documented<32>;      // for each CU
  Figure L1Size             = Documented<256>;     // for each shader array
  Figure ScalarCacheSize    = Documented<16>;
  Figure CodeCacheSize      = Documented<32>;
  Figure MemoryBacklog      = Assumed<256>;
  Figure LoadsInOrder       = Assumed<1>;          // 1 if a CU's loads return in order, whichever wave they are from
  Figure L1Rate             = Assumed<128>;        // to one WGP
  Figure L2Rate             = Assumed<64>;         // for each WGP that the product has
  Figure InfinityCacheRate  = Assumed<32>;         // likewise
  Figure ScalarLatency      = Assumed<29>;
  Figure L0Latency          = Assumed<70>;
  Figure L1Latency          = Assumed<130>;
  Figure L2Latency          = Assumed<200>;
  Figure InfinityCacheLatency = Assumed<375>;
  Figure DramLatency        = Assumed<650>;
  Figure StoreLatency       = Assumed<260>;
}

defvar SlowDoubles = [SchedCost<DoubleRate, Assumed<32>, Assumed<38>>, SchedCost<DoubleFunction, Assumed<32>, Assumed<40>>];

class Gfx10Pipeline<list<Processor> members> : Pipeline<members, false, [
    SchedCost<FullRate,       Documented<1>, Documented<5>>,
    SchedCost<DualRate,       Documented<1>, Documented<5>>,
    SchedCost<VectorFunction, Documented<4>, Assumed<10>>,
    SchedCost<DoubleRate,     Assumed<16>,   Assumed<22>>,
    SchedCost<DoubleFunction, Assumed<16>,   Assumed<24>>]> {
  let StallsAtIssue = Documented<1>;
  let L0Size        = Documented<16>;
  let L1Size        = Documented<128>;
}
def Rdna1Pipeline : Gfx10Pipeline<[gfx1010, gfx1011, gfx1012, gfx1013]>;
def Rdna2Pipeline : Gfx10Pipeline<[gfx1030, gfx1031, gfx1032, gfx1033, gfx1034, gfx1035, gfx1036]> {
  let ControlGap     = Measured<3>;
  let BranchNotTaken = Measured<3>;
  let NearBranch     = Measured<10>;
}

class Gfx11Pipeline<list<Processor> members, bit traced, Figure matrix> : Pipeline<members, traced, SlowDoubles # [
    MatrixCost<Matrix16, matrix>, MatrixCost<Matrix8, matrix>, MatrixCost<Matrix4, Documented<16>>]>;
def Rdna3Pipeline : Gfx11Pipeline<[gfx1100, gfx1101, gfx1102, gfx1103], true, Measured<32>> {
  let FarBranch     = Measured<27>;
  let ScalarLatency = Measured<29>;
  let L0Latency     = Measured<70>;
  let DramLatency   = Measured<650>;
  let StoreLatency  = Measured<260>;
  let InfinityCacheLatency = Measured<375>;
}
def Rdna35Pipeline : Gfx11Pipeline<[gfx1150, gfx1151, gfx1152, gfx1153], false, Documented<32>> {
  let FarBranch = Measured<11>;
  let L0Size    = Assumed<32>;
  let L1Size    = Measured<256>;
}

def Rdna4Pipeline : Pipeline<[gfx1200, gfx1201], true, SlowDoubles # [
    SchedCost<ScalarFunction, Measured<1>, Assumed<10>>,
    MatrixCost<Matrix16, Measured<16>>, MatrixCost<Matrix8, Measured<8>>, MatrixCost<Matrix4, Documented<8>>,
    MatrixCost<Sparse16, Documented<16>>, MatrixCost<SparseNarrow, Documented<8>>]> {
  let MatrixLead       = Measured<12>;
  let FunctionToMatrix = Measured<6>;
  let MatrixQueue      = Measured<8>;
  let FunctionQueue    = Measured<5>;
  let SgprReadDrain    = Measured<7>;
  let FetchBytes       = Measured<16>;
  let NearBranch       = Measured<9>;
  let FarBranch        = Measured<9>;
  let MessagePair      = Measured<9>;
  let LongNop          = Assumed<7>;
  let LongNopExtra     = Assumed<4>;
  let L0Size           = Assumed<32>;
  let L1Size           = Assumed<0>;
  let LoadsInOrder     = Assumed<0>;
  let StoreLatency     = Measured<350>;
}
