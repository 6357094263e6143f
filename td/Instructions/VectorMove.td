// Vector moves, within a lane and between lanes.

class Bare<Op op, Operation operation> : VOP1<op, operation, NoType>, Takes<(ops)> {
  let Encodings = Vop1Encodings.Short # LongEncodings<0x180, "_e64">.Plain # Vop1Encodings.Dpp;
  let Without   = Extensions;
  let UnitReads = [];
}
class Indexed<Op op, Operation operation, list<Accept> source = [AVgpr]> : VOP1<op, operation, B32>,
    Takes<(ops VDst<B32>:$vdst, Src<B32, source>:$src0)>, Reads<[M0]>, Is<[IndexesRegisters]>;
class Swapping<Op op, Operation operation, Type type>
    : VOP1Only<op, operation, (ops VUpdated<type>:$vdst, VUpdated<type>:$src0)>;

def LaneResult : SDst<B32, ScalarRegisters # [AStatus]>;
def LaneSource : Src<B32, [AVgpr, LdsDirect]>;
def LaneNumber : SSrc<U32, ScalarRegisters # [AStatus, AnInline]>;

// These name their lane, so they ignore EXEC.
class OneLane<Op op, Operation operation, dag operands> : Binary<op, operation, B32>, Takes<operands>, Unextended {
  let UnitReads = [];
}

// A lane whose source is inactive can keep its old value.
class Permute<Op op, Operation operation, dag selectors = (ops SSrc<B32>:$src1, SSrc<B32>:$src2)>
    : Binary<op, operation, B32>, Unextended, Modified<[OpSel]>, Sets<[SourceHalves]>,
      Is<[CrossesLanes]>, Takes<!con((ops VDst<B32>:$vdst, VSrc<B32>:$src0), selectors)>;

def RowSwapEncoding : LongEncoding<[GFX1250], NoExtension, 0x180, "_e64"> {
  let Settings = [Setting<BoundControl, Field<12>>, Setting<FetchInactive, Field<11>>];
}

def v_mov_b16     : VOP1<Op<None, 0x1c>,     Move, B16>;
def v_mov_b32     : VOP1<Op<0x01>,           Move, B32>;
def v_mov_b64     : VOP1<Op1250<0x1d>,       Move, B64>;
def v_cndmask_b32 : VOP2<Op<0x01>,           SelectByMask, B32>, Selecting<B32>;
def v_cndmask_b16 : Binary<Op<None, 0x25d>,  SelectByMask, B16>, Selecting<B16> { let HasOpSel = false; }
def v_swap_b16    : Swapping<Op<None, 0x66>, Swap, B16>;
def v_swap_b32    : Swapping<Op<0x65>,       Swap, B32>;

// Through M0.
def v_movreld_b32    : Indexed<Op<0x42>,  MoveToIndexed, AnyValue>;
def v_movrels_b32    : Indexed<Op<0x43>,  MoveFromIndexed>;
def v_movrelsd_b32   : Indexed<Op<0x44>,  MoveIndexed>;
def v_movrelsd_2_b32 : Indexed<Op<0x48>,  MoveIndexedApart>;
def v_swaprel_b32    : Swapping<Op<0x68>, SwapIndexedApart, B32>, Reads<[M0]>, Is<[IndexesRegisters]>;

// Between lanes.
def v_readfirstlane_b32   : VOP1Only<Op<0x02>,             ReadFirstLane, (ops LaneResult:$sdst, LaneSource:$src0)>;
def v_readlane_b32        : OneLane<Op<0x360>,             ReadLane, (ops LaneResult:$sdst, LaneSource:$src0, LaneNumber:$src1)>;
def v_writelane_b32       : OneLane<Op<0x361>,             WriteLane, (ops VDst<B32>:$vdst, SSrc<B32>:$src0, LaneNumber:$src1)>;
def v_permlane16_b32      : Permute<Op<0x377, 0x25b>,      PermuteInRows>;
def v_permlanex16_b32     : Permute<Op<0x378, 0x25c>,      PermuteAcrossRows>;
def v_permlane16_var_b32  : Permute<Op<None, None, 0x30f>, PermuteInRows, (ops VSrc<B32>:$src1)>;
def v_permlanex16_var_b32 : Permute<Op<None, None, 0x310>, PermuteAcrossRows, (ops VSrc<B32>:$src1)>;
def v_permlane64_b32      : VOP1Only<Op<None, 0x67>,       SwapWaveHalves, (ops VDst<B32>:$vdst, VSrc<B32>:$src0)>,
                            Is<[CrossesLanes]>;

class InGroups<int opcode, int kind, dag width = (ops SSrc<U32>:$src2)>
    : Permute<Op1250<opcode>, PermuteInGroups, !con((ops SSrc<U32>:$src1), width)>, With<kind> { let Modifiers = []; }
def v_permlane_bcast_b32   : InGroups<0x270, 0>;
def v_permlane_up_b32      : InGroups<0x271, 1>;
def v_permlane_down_b32    : InGroups<0x272, 2>;
def v_permlane_xor_b32     : InGroups<0x273, 3>;
def v_permlane_idx_gen_b32 : InGroups<0x314, 0, (ops)> { let Semantics = Unmodelled; }
def v_permlane16_swap_b32  : VOP1<Op1250<0x49>, SwapRows, B32>, Unextended, Is<[CrossesLanes]>,
                             Takes<(ops VUpdated<B32>:$vdst, VUpdated<B32>:$src0)>, Modified<[BoundControl, FetchInactive]>,
                             OneWord<Vop1Encodings.Short # [RowSwapEncoding]>;

// Without operands. v_illegal is the word 0.
def v_nop       : Bare<Op<0x00>,       NoOperation>, Lacks<[]>;
def v_pipeflush : Bare<Op<0x1b>,       NoOperation>;
def v_clrexcp   : Bare<Op<0x41, None>, Unmodelled>;
def v_illegal   : Bare<Op<0x00>,       Illegal>, OneWord<Vop2Encodings.Short>, Is<[AllBitsFixed]>;
