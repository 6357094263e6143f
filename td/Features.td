// What sets families and processors apart. C++, dotasm.inc and the kernel build ask for these by name.

// Instructions.
def Gfx101Only       : Feature;  // dropped by 10.3: scalar stores and atomics, v_mad_f32, ds_*_src2
def Gfx103Onward     : Feature;
def Gfx115Onward     : Feature;  // scalar floating point, an SGPR as src1 of a DPP form
def DotProducts      : Feature;  // of 8-bit and 4-bit integers
def HalfDotProducts  : Feature;
def Int16DotProducts : Feature;
def Bf16DotProducts  : Feature;
def MixedSignDotProducts : Feature;  // v_dot4_i32_iu8
def Fp8Products      : Feature;  // v_dot4_f32_fp8_fp8, and its WMMA on 16 x 16 x 16
def TransposingLoads : Feature;  // global_load_tr_b128
def MatrixProducts   : Feature;  // WMMA on 16 x 16 x 16
def WideMatrixProducts : Feature;  // WMMA that is 32 to 128 deep, in its place
def RayTracing       : Feature;
def WideRowShare     : Feature;  // 64-bit instructions take DPP's row_share
def DualIssue        : Feature;  // VOPD
def DelayHints       : Feature;  // s_delay_alu
def SplitCounters    : Feature;  // each counter has a wait of its own, and s_waitcnt waits for everything
def SplitBarriers    : Feature;  // s_barrier_signal and s_barrier_wait stand for s_barrier
def VgprDeallocation : Feature;  // the message that frees a wave's VGPRs before it ends

// Operands.
def HalfRegisterNames  : Feature;  // v0.l and v0.h
def HalvesByOpSel      : Feature;  // those are printed as op_sel wherever there is one
def LdsDirectSource    : Feature;
def OldStatusSources   : Feature;  // src_vccz, src_execz and src_pops_exiting_wave_id
def PartedMessages     : Feature;  // a message has an operation and a stream beside its id
def WaitsAddRegister   : Feature;  // s_waitcnt_vmcnt and its kin add an SGPR to their count
def BoundCtrlAlwaysSet : Feature;  // bound_ctrl:0 sets the bit, as bound_ctrl:1 does
def DualSharesSources  : Feature;  // both halves may read one register, and two moves any two
def WideLiterals       : Feature;  // source code 254 announces a literal of two words
def AlignedVgprs       : Feature;  // an operand of several VGPRs starts at an even one
def VgprBanks          : Feature;  // s_set_vgpr_msb adds a multiple of 256 to each operand's VGPR number

// Arithmetic.
def RepeatsInlineHalves : Feature;  // an inline constant fills both halves of a pair that has no op_sel_hi
def OnesComplementDots  : Feature;  // the float dot adder negates a product by inverting its bits
def WmmaRepeatsFactors  : Feature;  // each group of 16 lanes holds all of A and B
def MaxChoosesFirst     : Feature;  // s_max of two equal values sets SCC
def IeeeModeBits        : Feature;  // MODE has the IEEE and DX10-clamp bits, which rule omod and clamp
def PermutesWholeWave   : Feature;  // in wave64, ds_permute and ds_bpermute reach all 64 lanes

// Memory.
def UnorderedLoadWrites  : Feature;  // vector loads count in order, but may write their registers out of order
def LoadsDisturbAllLanes : Feature;  // the lanes that a load leaves alone must not be written while it is in flight
def SystemStoresOvertake : Feature;  // reportedly, a system-scope store needs the counters drained first
def WideBufferSwizzle    : Feature;  // a resource has two bits for the swizzle's size, not one
def WideBufferFormat     : Feature;  // a resource has seven bits for its format, not six
def BufferTypeMustBeZero : Feature;  // with any other TYPE in the resource, the instruction does nothing
def BufferStrideScale    : Feature;  // two bits of a resource multiply its stride by 1, 4, 8 or 32
def IndexReplacesLane    : Feature;  // idxen's index stands for ADD_TID's lane number, and is not added to it
def RangeChecksStartOnly : Feature;  // range mode 0 compares only an access's first byte
def WideBufferResource   : Feature;  // a resource has a 57-bit base and a 45-bit count of records
def SignedVectorOffsets  : Feature;  // the VGPR that is added to a scalar base is signed
def ScratchInFlatMemory  : Feature;  // a lane's scratch has a flat address from src_flat_scratch_base

// Launch state.
def XnackReplay            : Feature;  // the target id takes :xnack+ and :xnack-
def PackedWorkItemIds      : Feature;  // x, y and z share v0
def WorkgroupIdsInTtmps    : Feature;  // x in ttmp9, y and z in ttmp7
def ArchitectedFlatScratch : Feature;  // no scratch descriptor among the user SGPRs
def OnlyWave32             : Feature;
def OnlyCuMode             : Feature;
def ReplaysAlways          : Feature;  // XNACK and SRAM ECC are always there, and the target id names neither
def Clusters               : Feature;  // ttmp6 has a workgroup's place in its cluster, and the other ttmps the cluster's

// Restrictions on single instructions and descriptors.
def BranchOffset3fBug  : Feature;  // a branch offset must not be 0x3f
def FlatOffsetBug      : Feature;  // flat instructions ignore their offset
def LdsMisalignedBug   : Feature;  // in WGP mode, wide LDS accesses must be aligned
def PrefetchBug        : Feature;  // s_inst_prefetch can hang
def MadForwardingBug   : Feature;  // a 64-bit multiply-add must not overwrite its sources
def UserSgprInitBug    : Feature;  // wave32 needs 16 user and system SGPRs in all
def ScratchCarryBug    : Feature;  // a scratch address goes wrong if its VGPR and SGPR parts carry out of bit 1
def NegativeScratchBug : Feature;  // a negative scratch offset must be a multiple of 4
