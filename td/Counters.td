// The wait counters, and the order in which what they count finishes.

// A wait instruction that has one count is for the counter that names it here.
class Counter<Operation wait, Operation waitWithLds = Unmodelled> : Enum {
  Operation Wait        = wait;
  Operation WaitWithLds = waitWithLds;  // has this count in its high byte, and that of LdsCounter in its low one
}
def LoadCounter   : Counter<WaitLoads, WaitLoadsAndLds>,   Called<"Load">;
def StoreCounter  : Counter<WaitStores, WaitStoresAndLds>, Called<"Store">;
def LdsCounter    : Counter<WaitLds>,                      Called<"Lds">;
def ScalarCounter : Counter<WaitScalar>,                   Called<"Scalar">;
def ExportCounter : Counter<WaitExports>,                  Called<"Export">;
def SampleCounter : Counter<WaitSamples>,                  Called<"Sample">;
def BvhCounter    : Counter<WaitBvh>,                      Called<"Bvh">;
def AsyncCounter  : Counter<WaitAsync>,                    Called<"Async">;
def TensorCounter : Counter<WaitTensors>,                  Called<"Tensor">;
def ReplayCounter : Counter<WaitReplays>,                  Called<"Replay">;  // accesses that may yet be issued again

// Operations that write registers or LDS some time after they issue. Queues that share a counter only add to
// each other's counts, so a count of N proves an operation finished if N later ones are in its own queue.
// Without an order, only 0 proves anything.
class Queue<list<WaitEvent> events, bit ordered = true> : Enum {
  list<WaitEvent> Events    = events;
  bit             IsOrdered = ordered;
}
def VectorMemoryQueue : Queue<[VmemLoadEvent]>,                          Called<"VectorMemory">;
def LdsQueue          : Queue<[LdsEvent]>,                               Called<"Lds">;
def GdsQueue          : Queue<[GdsEvent]>,                               Called<"Gds">;
def ScalarQueue       : Queue<[SmemEvent, MessageEvent], ordered=false>, Called<"Scalar">;

// One counter of a family. Issue stalls rather than count past the limit. In the wait, # stands for the count.
class Counting<Counter counter, string name, int limit, string wait, list<WaitEvent> events = []> {
  Counter         Which  = counter;
  string          Name   = name;
  int             Limit  = limit;
  string          Wait   = wait;
  list<WaitEvent> Events = events;
}
class SharedWait<Counter counter, string name, int limit, list<WaitEvent> events = []>
    : Counting<counter, name, limit, "s_waitcnt " # name # "(#)", events>;
class OwnWait<Counter counter, string name, int limit, list<WaitEvent> events = []>
    : Counting<counter, name, limit, "s_wait_" # name # " #", events>;

// A family lacks the counters that it does not list. So it does one with a limit of 0, whose name is of the one that
// does its job.
defvar SharedCounters = [
    SharedWait<LoadCounter,    "vmcnt",   63, [VmemLoadEvent]>,
    Counting<StoreCounter,   "vscnt",   63, "s_waitcnt_vscnt null, #", [VmemStoreEvent]>,
    SharedWait<LdsCounter,     "lgkmcnt", 63, [LdsEvent, GdsEvent, SmemEvent, MessageEvent]>,
    SharedWait<ScalarCounter,  "lgkmcnt",  0>,
    SharedWait<ExportCounter,  "expcnt",   7>,
    SharedWait<SampleCounter,  "vmcnt",    0>,
    SharedWait<BvhCounter,     "vmcnt",    0>];
defvar SeparateCounters = [
    OwnWait<LoadCounter,   "loadcnt",   63, [VmemLoadEvent]>,
    OwnWait<StoreCounter,  "storecnt",  63, [VmemStoreEvent]>,
    OwnWait<LdsCounter,    "dscnt",     63, [LdsEvent, GdsEvent]>,
    OwnWait<ScalarCounter, "kmcnt",     31, [SmemEvent, MessageEvent]>];
defvar Gfx12Counters = SeparateCounters # [
    OwnWait<ExportCounter, "expcnt",     7>,
    OwnWait<SampleCounter, "samplecnt", 63>,
    OwnWait<BvhCounter,    "bvhcnt",     7>];
defvar Gfx1250Counters = SeparateCounters # [
    OwnWait<AsyncCounter,  "asynccnt",  63>,
    OwnWait<TensorCounter, "tensorcnt", 63>,
    OwnWait<ReplayCounter, "xcnt",      63>];
