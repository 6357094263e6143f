// Memory by address. A `defm` makes the flat_, global_ and, but for atomics, scratch_ instruction.

class ByLane<Op op, MemoryAccess access, dag data> : FLAT<op, Move, GlobalSpace, access, B32>, Is<[AddsLaneOffset]> {
  let Operands = !con(data, (ops SReg<U64, [AnSgpr, TheExec, TheWordOff]>:$saddr));
  let Modifiers = [Offset] # CachePolicy;
}
// Each eight lanes transpose the 8 x 8 elements that they read. In wave64, only lanes 0 to 31 read.
class Transposing<Op op, Type type> : FlatLoad<op, GlobalSpace, type>, Is<[CrossesLanes]> {
  let Operands = !con((ops TileResult<type>:$vdst), VAddr, SAddr);
}

class NoModel { Operation Semantics = Unmodelled; }

// M0 has a bit for each of the 32 registers that moves.
class Block : Reads<[M0]>, NoModel;

// Loads.
defm load_b32        : Load<Op<0x0c, 0x14>, B32, gfx10="load_dword">;
defm load_b64        : Load<Op<0x0d, 0x15>, B64, gfx10="load_dwordx2">;
defm load_b96        : Load<Op<0x0f, 0x16>, B96, gfx10="load_dwordx3">;
defm load_b128       : Load<Op<0x0e, 0x17>, B128, gfx10="load_dwordx4">;
defm load_d16_b16    : Load<Op<0x24, 0x20>, B16, LowHalf, gfx10="load_short_d16">;
defm load_d16_hi_b16 : Load<Op<0x25, 0x23>, B16, HighHalf, gfx10="load_short_d16_hi">;
defm load_d16_hi_i8  : Load<Op<0x23, 0x22>, I8, HighHalf, gfx10="load_sbyte_d16_hi">;
defm load_d16_hi_u8  : Load<Op<0x21>,       U8, HighHalf, gfx10="load_ubyte_d16_hi">;
defm load_d16_i8     : Load<Op<0x22, 0x1f>, I8, LowHalf, gfx10="load_sbyte_d16">;
defm load_d16_u8     : Load<Op<0x20, 0x1e>, U8, LowHalf, gfx10="load_ubyte_d16">;
defm load_i8         : Load<Op<0x09, 0x11>, I8, gfx10="load_sbyte">;
defm load_i16        : Load<Op<0x0b, 0x13>, I16, gfx10="load_sshort">;
defm load_u8         : Load<Op<0x08, 0x10>, U8, gfx10="load_ubyte">;
defm load_u16        : Load<Op<0x0a, 0x12>, U16, gfx10="load_ushort">;

// Stores.
defm store_b8         : Store<Op<0x18>,       B8, gfx10="store_byte">;
defm store_b16        : Store<Op<0x1a, 0x19>, B16, gfx10="store_short">;
defm store_b32        : Store<Op<0x1c, 0x1a>, B32, gfx10="store_dword">;
defm store_b64        : Store<Op<0x1d, 0x1b>, B64, gfx10="store_dwordx2">;
defm store_b96        : Store<Op<0x1f, 0x1c>, B96, gfx10="store_dwordx3">;
defm store_b128       : Store<Op<0x1e, 0x1d>, B128, gfx10="store_dwordx4">;
defm store_d16_hi_b8  : Store<Op<0x19, 0x24>, B8, HighHalf, gfx10="store_byte_d16_hi">;
defm store_d16_hi_b16 : Store<Op<0x1b, 0x25>, B16, HighHalf, gfx10="store_short_d16_hi">;

// Atomics.
defm atomic_add_f32       : Atomic<Op<None, 0x56>,       Add, F32>;
defm atomic_add_f64       : Atomic<Op1250<0x55>,         Add, F64>;
defm atomic_add_u32       : Atomic<Op<0x32, 0x35>,       Add, U32, gfx10="atomic_add">;
defm atomic_add_u64       : Atomic<Op<0x52, 0x43>,       Add, U64, gfx10="atomic_add_x2">;
defm atomic_and_b32       : Atomic<Op<0x39, 0x3c>,       And, B32, gfx10="atomic_and">;
defm atomic_and_b64       : Atomic<Op<0x59, 0x49>,       And, B64, gfx10="atomic_and_x2">;
defm atomic_cmpswap_b32   : Atomic<Op<0x31, 0x34>,       CompareSwap, B32, gfx10="atomic_cmpswap">;
defm atomic_cmpswap_b64   : Atomic<Op<0x51, 0x42>,       CompareSwap, B64, gfx10="atomic_cmpswap_x2">;
defm atomic_cmpswap_f32   : Atomic<Op<0x3e, 0x50, None>, CompareSwap, F32, gfx10="atomic_fcmpswap">;
defm atomic_cond_sub_u32  : Atomic<Op<None, None, 0x50>, SubtractIfEnough, U32>;
defm atomic_dec_u32       : Atomic<Op<0x3d, 0x40>,       DecrementWrapping, U32, gfx10="atomic_dec">;
defm atomic_dec_u64       : Atomic<Op<0x5d, 0x4d>,       DecrementWrapping, U64, gfx10="atomic_dec_x2">;
defm atomic_fcmpswap_x2   : Atomic<Op<0x5e, None>,       CompareSwap, F64>;
defm atomic_fmax_x2       : Atomic<Op<0x60, None>,       Max, F64>;
defm atomic_fmin_x2       : Atomic<Op<0x5f, None>,       Min, F64>;
defm atomic_inc_u32       : Atomic<Op<0x3c, 0x3f>,       IncrementWrapping, U32, gfx10="atomic_inc">;
defm atomic_inc_u64       : Atomic<Op<0x5c, 0x4c>,       IncrementWrapping, U64, gfx10="atomic_inc_x2">;
defm atomic_max_f32       : Atomic<Op<0x40, 0x52>,       Max, F32, gfx10="atomic_fmax", gfx12="atomic_max_num_f32">;
defm atomic_max_f64       : Atomic<Op1250<0x5c>,         Max, F64, gfx12="atomic_max_num_f64">;
defm atomic_max_i32       : Atomic<Op<0x37, 0x3a>,       Max, I32, gfx10="atomic_smax">;
defm atomic_max_i64       : Atomic<Op<0x57, 0x47>,       Max, I64, gfx10="atomic_smax_x2">;
defm atomic_max_u32       : Atomic<Op<0x38, 0x3b>,       Max, U32, gfx10="atomic_umax">;
defm atomic_max_u64       : Atomic<Op<0x58, 0x48>,       Max, U64, gfx10="atomic_umax_x2">;
defm atomic_min_f32       : Atomic<Op<0x3f, 0x51>,       Min, F32, gfx10="atomic_fmin", gfx12="atomic_min_num_f32">;
defm atomic_min_f64       : Atomic<Op1250<0x5b>,         Min, F64, gfx12="atomic_min_num_f64">;
defm atomic_min_i32       : Atomic<Op<0x35, 0x38>,       Min, I32, gfx10="atomic_smin">;
defm atomic_min_i64       : Atomic<Op<0x55, 0x45>,       Min, I64, gfx10="atomic_smin_x2">;
defm atomic_min_u32       : Atomic<Op<0x36, 0x39>,       Min, U32, gfx10="atomic_umin">;
defm atomic_min_u64       : Atomic<Op<0x56, 0x46>,       Min, U64, gfx10="atomic_umin_x2">;
defm atomic_or_b32        : Atomic<Op<0x3a, 0x3d>,       Or, B32, gfx10="atomic_or">;
defm atomic_or_b64        : Atomic<Op<0x5a, 0x4a>,       Or, B64, gfx10="atomic_or_x2">;
defm atomic_pk_add_bf16   : Atomic<Op<None, None, 0x5a>, Add, V2BF16>;
defm atomic_pk_add_f16    : Atomic<Op<None, None, 0x59>, Add, V2F16>;
defm atomic_sub_u32       : Atomic<Op<0x33, 0x36>,       Subtract, U32, gfx10="atomic_sub">;
defm atomic_sub_u64       : Atomic<Op<0x53, 0x44>,       Subtract, U64, gfx10="atomic_sub_x2">;
defm atomic_swap_b32      : Atomic<Op<0x30, 0x33>,       Exchange, B32, gfx10="atomic_swap">;
defm atomic_swap_b64      : Atomic<Op<0x50, 0x41>,       Exchange, B64, gfx10="atomic_swap_x2">;
defm atomic_xor_b32       : Atomic<Op<0x3b, 0x3e>,       Xor, B32, gfx10="atomic_xor">;
defm atomic_xor_b64       : Atomic<Op<0x5b, 0x4b>,       Xor, B64, gfx10="atomic_xor_x2">;

// In some segments only.
def flat_atomic_sub_clamp_u32     : FlatAtomic<Op<None, None, 0x37>,  FlatSpace, SubtractSaturating, U32>,
                                    Also<"flat_atomic_csub_u32">;
def global_atomic_csub_u32        : FlatAtomic<Op<0x34, 0x37>,        GlobalSpace, SubtractSaturating, U32>,
                                    Gfx10<"global_atomic_csub">, Gfx12<"global_atomic_sub_clamp_u32">, Needs<Gfx103Onward>;
def global_atomic_ordered_add_b64 : FlatAtomic<Op<None, None, 0x73>,  GlobalSpace, Unmodelled, B64>, NotOn1250;
def global_load_addtid_b32        : ByLane<Op<0x16, 0x28>,            Loads, (ops Loaded<B32>:$vdst)>,
                                    Gfx10<"global_load_dword_addtid">, Needs<Gfx103Onward>;
def global_store_addtid_b32       : ByLane<Op<0x17, 0x29>,            Stores, (ops Data<B32>:$vdata)>,
                                    Gfx10<"global_store_dword_addtid">, Needs<Gfx103Onward>;
def global_load_tr_b64            : Transposing<Op<None, None, 0x58>, B64>, Gfx1250<"global_load_tr8_b64">,
                                    Also<"global_load_b64_tr_b8">;
def global_load_tr_b128           : Transposing<Op<None, None, 0x57>, B128>, Gfx1250<"global_load_tr16_b128">,
                                    Also<"global_load_b128_tr_b16">;
def global_load_tr4_b64           : Transposing<Op1250<0x73>, B64>, NoModel, Also<"global_load_b64_tr_b4">;
def global_load_tr6_b96           : Transposing<Op1250<0x74>, B96>, NoModel, Also<"global_load_b128_tr_b6"> {
  let Traits = [CrossesLanes, UnalignedResult];
}
def global_load_block             : FlatLoad<Op<None, None, 0x53>,    GlobalSpace, B1024>, Block;
def scratch_load_block            : FlatLoad<Op<None, None, 0x53>,    ScratchSpace, B1024>, Block;
def global_store_block            : FlatStore<Op<None, None, 0x54>,   GlobalSpace, B1024>, Block;
def scratch_store_block           : FlatStore<Op<None, None, 0x54>,   ScratchSpace, B1024>, Block;

defvar WholeWords = [B32, B64, B128];

// A monitored load lets s_monitor_sleep wake when the line changes. A cluster's load also serves the workgroups that M0
// has a bit for.
foreach i = [0, 1, 2] in {
  defvar type = WholeWords[i];
  defvar size = !shl(32, i);
  def "flat_load_monitor_b" # size   : FlatLoad<Op1250<!add(0x70, i)>, FlatSpace, type>;
  def "global_load_monitor_b" # size : FlatLoad<Op1250<!add(0x70, i)>, GlobalSpace, type>;
  def "cluster_load_b" # size        : FlatLoad<Op1250<!add(0x67, i)>, GlobalSpace, type>, Reads<[M0]>, NoModel;
}

// Caches.
class Prefetch<MemorySpace space> : FLAT<Op1250<0x5d>, CacheControl, space, NoAccess, NoType> {
  let Operands = !con(VAddr, SAddr);
  let Events   = [];
}
def flat_prefetch_b8   : Prefetch<FlatSpace>;
def global_prefetch_b8 : Prefetch<GlobalSpace>;
def global_inv   : GlobalCache<Op<None, None, 0x2b>, Loads>;
def global_wb    : GlobalCache<Op<None, None, 0x2c>, Stores>;
def global_wbinv : GlobalCache<Op<None, None, 0x4f>, Stores>;
