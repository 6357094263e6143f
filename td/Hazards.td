// Sequences that the hardware does not interlock, so that software must break them up. docs/hazards.md has
// a section under each name, with its trigger and its cure.

// The number is a short form for tables and for searching the messages of earlier releases.
class Hazard<string name, int number, bit wave64 = false> : Feature {
  string Name       = name;
  int    Number     = number;
  bit    OnlyWave64 = wave64;
}

def VmemToScalarWriteHazard : Hazard<"vmem-to-scalar-write",  1>;
def SmemToVectorWriteHazard : Hazard<"smem-to-vector-write",  2>;
def ExecReadToCmpxHazard    : Hazard<"exec-read-to-cmpx",     3>;
def LdsBranchVmemHazard     : Hazard<"lds-branch-vmem",       4>;
def AtomicToDenormHazard    : Hazard<"atomic-to-denorm",      5>;
def CmpxToPermlaneHazard    : Hazard<"cmpx-to-permlane",      6>;
def TransUseHazard          : Hazard<"trans-use",             7>;
def PartialForwardingHazard : Hazard<"partial-forwarding",    8, wave64=true>;
def MaskWriteHazard         : Hazard<"mask-write",            9, wave64=true>;
def SgprReadHazard          : Hazard<"sgpr-read",            10>;
def WmmaOverlapHazard       : Hazard<"wmma-overlap",         11>;
def VopdParityHazard        : Hazard<"vopd-parity",          12>;
def DppToDualHazard         : Hazard<"dpp-to-dual",          13>;
def ExpertModeHazard        : Hazard<"expert-mode",          14>;
def WmmaCoexecutionHazard   : Hazard<"wmma-coexecution",     15>;
def TransCoexecutionHazard  : Hazard<"trans-coexecution",    16>;
def ScratchBaseHazard       : Hazard<"scratch-base",         17>;
