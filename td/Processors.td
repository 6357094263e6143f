// The processors and what sets them apart. A generic target has the instructions
// that all its members have and the bugs that any of them has.

// Instructions.
def Gfx101Only    : Feature;  // dropped by 10.3: scalar stores and atomics, v_mad_f32, ds_*_src2
def Gfx103Onward  : Feature;
def Gfx115Onward  : Feature;  // scalar floating point, an SGPR as src1 of a DPP form
def DotProducts   : Feature;

// Launch state.
def XnackReplay            : Feature;  // the target id takes :xnack+ and :xnack-
def PackedWorkItemIds      : Feature;  // x, y and z share v0
def WorkgroupIdsInTtmps    : Feature;  // x in ttmp9, y and z in ttmp7
def ArchitectedFlatScratch : Feature;  // no scratch descriptor among the user SGPRs

// Sequences that software must break up; docs/findings.md has trigger and cure.
def VmemToScalarWriteHazard : Feature;  // H1
def SmemToVectorWriteHazard : Feature;  // H2
def ExecReadToCmpxHazard    : Feature;  // H3
def LdsBranchVmemHazard     : Feature;  // H4
def AtomicToDenormHazard    : Feature;  // H5
def CmpxToPermlaneHazard    : Feature;  // H6
def TransUseHazard          : Feature;  // H7
def PartialForwardingHazard : Feature;  // H8, wave64 only
def MaskWriteHazard         : Feature;  // H9, wave64 only
def SgprReadHazard          : Feature;  // H10
def WmmaOverlapHazard       : Feature;  // H11
def VopdParityHazard        : Feature;  // H12

// Restrictions on single instructions and descriptors.
def BranchOffset3fBug : Feature;  // a branch offset must not be 0x3f
def FlatOffsetBug     : Feature;  // flat instructions ignore their offset
def LdsMisalignedBug  : Feature;  // in WGP mode, wide LDS accesses must be aligned
def PrefetchBug       : Feature;  // s_inst_prefetch can hang
def MadForwardingBug  : Feature;  // a 64-bit multiply-add must not overwrite its sources
def UserSgprInitBug   : Feature;  // wave32 needs 16 user and system SGPRs in all

defvar Rdna1 = [Gfx101Only, XnackReplay, VmemToScalarWriteHazard, SmemToVectorWriteHazard,
                ExecReadToCmpxHazard, LdsBranchVmemHazard, AtomicToDenormHazard, CmpxToPermlaneHazard,
                BranchOffset3fBug, FlatOffsetBug, LdsMisalignedBug, PrefetchBug];
defvar Rdna2 = [Gfx103Onward, DotProducts, AtomicToDenormHazard];
defvar SinceRdna3 = [Gfx103Onward, DotProducts, PackedWorkItemIds, ArchitectedFlatScratch,
                     CmpxToPermlaneHazard, WmmaOverlapHazard];
defvar AnyGfx11 = SinceRdna3 # [PartialForwardingHazard, MaskWriteHazard, VopdParityHazard];
defvar Rdna3    = AnyGfx11 # [TransUseHazard, MadForwardingBug];
defvar Rdna35   = AnyGfx11 # [Gfx115Onward];
defvar Rdna4    = SinceRdna3 # [Gfx115Onward, WorkgroupIdsInTtmps, SgprReadHazard];

//                        e_flags version     features                   generic target     VGPRs, granule, waves
def gfx1010 : Processor<0x33, [10, 1, 0], Rdna1,                     "gfx10-1-generic", 1024,  8, 20>;
def gfx1011 : Processor<0x34, [10, 1, 1], Rdna1 # [DotProducts],     "gfx10-1-generic", 1024,  8, 20>;
def gfx1012 : Processor<0x35, [10, 1, 2], Rdna1 # [DotProducts],     "gfx10-1-generic", 1024,  8, 20>;
def gfx1013 : Processor<0x42, [10, 1, 3], Rdna1,                     "gfx10-1-generic", 1024,  8, 20>;
def gfx1030 : Processor<0x36, [10, 3, 0], Rdna2,                     "gfx10-3-generic", 1024, 16>;
def gfx1031 : Processor<0x37, [10, 3, 1], Rdna2,                     "gfx10-3-generic", 1024, 16>;
def gfx1032 : Processor<0x38, [10, 3, 2], Rdna2,                     "gfx10-3-generic", 1024, 16>;
def gfx1033 : Processor<0x39, [10, 3, 3], Rdna2,                     "gfx10-3-generic", 1024, 16>;
def gfx1034 : Processor<0x3e, [10, 3, 4], Rdna2,                     "gfx10-3-generic", 1024, 16>;
def gfx1035 : Processor<0x3d, [10, 3, 5], Rdna2,                     "gfx10-3-generic", 1024, 16>;
def gfx1036 : Processor<0x45, [10, 3, 6], Rdna2,                     "gfx10-3-generic", 1024, 16>;
def gfx1100 : Processor<0x41, [11, 0, 0], Rdna3 # [UserSgprInitBug], "gfx11-generic",   1536, 24>;
def gfx1101 : Processor<0x46, [11, 0, 1], Rdna3,                     "gfx11-generic",   1536, 24>;
def gfx1102 : Processor<0x47, [11, 0, 2], Rdna3 # [UserSgprInitBug], "gfx11-generic",   1024, 16>;
def gfx1103 : Processor<0x44, [11, 0, 3], Rdna3,                     "gfx11-generic",   1024, 16>;
def gfx1150 : Processor<0x43, [11, 5, 0], Rdna35,                    "gfx11-generic",   1024, 16>;
def gfx1151 : Processor<0x4a, [11, 5, 1], Rdna35,                    "gfx11-generic",   1536, 24>;
def gfx1152 : Processor<0x55, [11, 5, 2], Rdna35,                    "gfx11-generic",   1024, 16>;
def gfx1153 : Processor<0x58, [11, 5, 3], Rdna35,                    "gfx11-generic",   1024, 16>;
def gfx1200 : Processor<0x48, [12, 0, 0], Rdna4,                     "gfx12-generic",   1536, 24>;
def gfx1201 : Processor<0x4e, [12, 0, 1], Rdna4,                     "gfx12-generic",   1536, 24>;

def "gfx10-1-generic" : Processor<0x52, [10, 1, 0], Rdna1,                     "gfx10-1-generic", 1024,  8, 20>;
def "gfx10-3-generic" : Processor<0x53, [10, 3, 0], Rdna2,                     "gfx10-3-generic", 1024, 16>;
def "gfx11-generic"   : Processor<0x54, [11, 0, 3], Rdna3 # [UserSgprInitBug], "gfx11-generic",   1024, 16>;
def "gfx12-generic"   : Processor<0x59, [12, 0, 0], Rdna4,                     "gfx12-generic",   1536, 24>;
