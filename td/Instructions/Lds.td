// LDS, and GDS where `gds` is written.

defvar DsResult = (ops Loaded<B32>:$vdst);
class DsLanes<Op op, Operation operation, dag sources> : DS<op, operation, !con(DsResult, sources)>, Is<[CrossesLanes]>;
class DsPermute<Op op, Operation operation> : DsLanes<op, operation, !con(LdsAddress, (ops Data<B32>:$data0))>, NoGds;
class DsByLane<Op op, MemoryAccess access, dag operands>
    : DsAccess<op, Move, access, B32, operands>, Is<[AddsLaneOffset]>, Reads<[M0]>;
class DsStack<Op op, Type result, Type nodes> : DS<op, Unmodelled>, NoGds, NotOn1250,
    Takes<(ops Loaded<result>:$vdst, VUpdated<U32>:$vaddr, Data<B32>:$data0, Data<nodes>:$data1)>;

// Loads.
def ds_load_b32                : DsLoad<Op<0x36>,   B32>, Gfx10<"ds_read_b32">;
def ds_load_b64                : DsLoad<Op<0x76>,   B64>, Gfx10<"ds_read_b64">;
def ds_load_b96                : DsLoad<Op<0xfe>,   B96>, Gfx10<"ds_read_b96">;
def ds_load_b128               : DsLoad<Op<0xff>,   B128>, Gfx10<"ds_read_b128">;
def ds_load_i8                 : DsLoad<Op<0x39>,   I8>, Gfx10<"ds_read_i8">;
def ds_load_i8_d16             : DsLoad<Op<0xa4>,   I8, LowHalf>, Gfx10<"ds_read_i8_d16">;
def ds_load_i8_d16_hi          : DsLoad<Op<0xa5>,   I8, HighHalf>, Gfx10<"ds_read_i8_d16_hi">;
def ds_load_i16                : DsLoad<Op<0x3b>,   I16>, Gfx10<"ds_read_i16">;
def ds_load_u8                 : DsLoad<Op<0x3a>,   U8>, Gfx10<"ds_read_u8">;
def ds_load_u8_d16             : DsLoad<Op<0xa2>,   U8, LowHalf>, Gfx10<"ds_read_u8_d16">;
def ds_load_u8_d16_hi          : DsLoad<Op<0xa3>,   U8, HighHalf>, Gfx10<"ds_read_u8_d16_hi">;
def ds_load_u16                : DsLoad<Op<0x3c>,   U16>, Gfx10<"ds_read_u16">;
def ds_load_u16_d16            : DsLoad<Op<0xa6>,   U16, LowHalf>, Gfx10<"ds_read_u16_d16">;
def ds_load_u16_d16_hi         : DsLoad<Op<0xa7>,   U16, HighHalf>, Gfx10<"ds_read_u16_d16_hi">;
def ds_load_2addr_b32          : DsLoad2<Op<0x37>,  B32>, Gfx10<"ds_read2_b32">;
def ds_load_2addr_b64          : DsLoad2<Op<0x77>,  B64>, Gfx10<"ds_read2_b64">;
def ds_load_2addr_stride64_b32 : DsLoad2<Op<0x38>,  B32, true>, Gfx10<"ds_read2st64_b32">;
def ds_load_2addr_stride64_b64 : DsLoad2<Op<0x78>,  B64, true>, Gfx10<"ds_read2st64_b64">;
def ds_load_addtid_b32         : DsByLane<Op<0xb1>, Loads, DsResult>, Gfx10<"ds_read_addtid_b32">;

// Loads that transpose elements of so many bits among the lanes.
class DsTransposing<int opcode, Type type, list<string> aliases> : DsLoad<Op1250<opcode>, type>, Is<[CrossesLanes]> {
  let Semantics = Unmodelled;
  let Aliases   = aliases;
}
def ds_load_tr4_b64   : DsTransposing<0xfa, B64,  ["ds_load_b64_tr_b4"]>;
def ds_load_tr6_b96   : DsTransposing<0xfb, B96,  ["ds_load_b128_tr_b6"]> { let Traits = [CrossesLanes, UnalignedResult]; }
def ds_load_tr8_b64   : DsTransposing<0xfd, B64,  ["ds_load_b64_tr_b8", "ds_load_tr_b64"]>;
def ds_load_tr16_b128 : DsTransposing<0xfc, B128, ["ds_load_b128_tr_b16", "ds_load_tr_b128"]>;

// Stores.
def ds_store_b8                 : DsStore<Op<0x1e>,  B8>, Gfx10<"ds_write_b8">;
def ds_store_b8_d16_hi          : DsStore<Op<0xa0>,  B8, HighHalf>, Gfx10<"ds_write_b8_d16_hi">;
def ds_store_b16                : DsStore<Op<0x1f>,  B16>, Gfx10<"ds_write_b16">;
def ds_store_b16_d16_hi         : DsStore<Op<0xa1>,  B16, HighHalf>, Gfx10<"ds_write_b16_d16_hi">;
def ds_store_b32                : DsStore<Op<0x0d>,  B32>, Gfx10<"ds_write_b32">;
def ds_store_b64                : DsStore<Op<0x4d>,  B64>, Gfx10<"ds_write_b64">;
def ds_store_b96                : DsStore<Op<0xde>,  B96>, Gfx10<"ds_write_b96">;
def ds_store_b128               : DsStore<Op<0xdf>,  B128>, Gfx10<"ds_write_b128">;
def ds_store_2addr_b32          : DsStore2<Op<0x0e>, B32>, Gfx10<"ds_write2_b32">;
def ds_store_2addr_b64          : DsStore2<Op<0x4e>, B64>, Gfx10<"ds_write2_b64">;
def ds_store_2addr_stride64_b32 : DsStore2<Op<0x0f>, B32, true>, Gfx10<"ds_write2st64_b32">;
def ds_store_2addr_stride64_b64 : DsStore2<Op<0x4f>, B64, true>, Gfx10<"ds_write2st64_b64">;
def ds_store_addtid_b32         : DsByLane<Op<0xb0>, Stores, (ops Data<B32>:$data0)>, Gfx10<"ds_write_addtid_b32">;

// Between lanes, without touching LDS.
def ds_swizzle_b32     : DsLanes<Op<0x35>,               SwizzleLanes, LdsAddress>,
                         Sets<[Setting<Offset, Field<15, 0>, written=SwizzlePattern>]>;
def ds_permute_b32     : DsPermute<Op<0xb2>,             PushToLanes>;
def ds_bpermute_b32    : DsPermute<Op<0xb3>,             PullFromLanes>;
def ds_bpermute_fi_b32 : DsPermute<Op<None, None, 0xcd>, PullFromLanes>, With<1>;

// Atomics.
def ds_add_f32       : DsAtomic<Op<0x15>,             Add, F32>;
def ds_add_f64       : DsAtomic<Op1250<0x54>,         Add, F64>;
def ds_add_u32       : DsAtomic<Op<0x00>,             Add, U32>;
def ds_add_u64       : DsAtomic<Op<0x40>,             Add, U64>;
def ds_and_b32       : DsAtomic<Op<0x09>,             And, B32>;
def ds_and_b64       : DsAtomic<Op<0x49>,             And, B64>;
def ds_cmpst_b32     : DsAtomic<Op<0x10, None>,       CompareSwapReversed, B32>;
def ds_cmpst_b64     : DsAtomic<Op<0x50, None>,       CompareSwapReversed, B64>;
def ds_cmpst_f32     : DsAtomic<Op<0x11, None>,       CompareSwapReversed, F32>;
def ds_cmpst_f64     : DsAtomic<Op<0x51, None>,       CompareSwapReversed, F64>;
def ds_cmpstore_b32  : DsAtomic<Op<None, 0x10>,       CompareSwap, B32>;
def ds_cmpstore_b64  : DsAtomic<Op<None, 0x50>,       CompareSwap, B64>;
def ds_cmpstore_f32  : DsAtomic<Op<None, 0x11, None>, CompareSwap, F32>;
def ds_cmpstore_f64  : DsAtomic<Op<None, 0x51, None>, CompareSwap, F64>;
def ds_cond_sub_u32  : DsAtomic<Op<None, None, 0x98>, SubtractIfEnough, U32>;
def ds_dec_u32       : DsAtomic<Op<0x04>,             DecrementWrapping, U32>;
def ds_dec_u64       : DsAtomic<Op<0x44>,             DecrementWrapping, U64>;
def ds_inc_u32       : DsAtomic<Op<0x03>,             IncrementWrapping, U32>;
def ds_inc_u64       : DsAtomic<Op<0x43>,             IncrementWrapping, U64>;
def ds_max_f32       : DsAtomic<Op<0x13>,             Max, F32>, Gfx12<"ds_max_num_f32">;
def ds_max_f64       : DsAtomic<Op<0x53>,             Max, F64>, Gfx12<"ds_max_num_f64">;
def ds_max_i32       : DsAtomic<Op<0x06>,             Max, I32>;
def ds_max_i64       : DsAtomic<Op<0x46>,             Max, I64>;
def ds_max_u32       : DsAtomic<Op<0x08>,             Max, U32>;
def ds_max_u64       : DsAtomic<Op<0x48>,             Max, U64>;
def ds_min_f32       : DsAtomic<Op<0x12>,             Min, F32>, Gfx12<"ds_min_num_f32">;
def ds_min_f64       : DsAtomic<Op<0x52>,             Min, F64>, Gfx12<"ds_min_num_f64">;
def ds_min_i32       : DsAtomic<Op<0x05>,             Min, I32>;
def ds_min_i64       : DsAtomic<Op<0x45>,             Min, I64>;
def ds_min_u32       : DsAtomic<Op<0x07>,             Min, U32>;
def ds_min_u64       : DsAtomic<Op<0x47>,             Min, U64>;
def ds_mskor_b32     : DsAtomic<Op<0x0c>,             MaskOr, B32>;
def ds_mskor_b64     : DsAtomic<Op<0x4c>,             MaskOr, B64>;
def ds_or_b32        : DsAtomic<Op<0x0a>,             Or, B32>;
def ds_or_b64        : DsAtomic<Op<0x4a>,             Or, B64>;
def ds_pk_add_bf16   : DsAtomic<Op<None, None, 0x9b>, Add, V2BF16>;
def ds_pk_add_f16    : DsAtomic<Op<None, None, 0x9a>, Add, V2F16>;
def ds_rsub_u32      : DsAtomic<Op<0x02>,             SubtractReversed, U32>, Also<"ds_subrev_u32">;
def ds_rsub_u64      : DsAtomic<Op<0x42>,             SubtractReversed, U64>, Also<"ds_subrev_u64">;
def ds_sub_clamp_u32 : DsAtomic<Op<None, None, 0x99>, SubtractSaturating, U32>;
def ds_sub_u32       : DsAtomic<Op<0x01>,             Subtract, U32>;
def ds_sub_u64       : DsAtomic<Op<0x41>,             Subtract, U64>;
def ds_xor_b32       : DsAtomic<Op<0x0b>,             Xor, B32>;
def ds_xor_b64       : DsAtomic<Op<0x4b>,             Xor, B64>;

// Atomics that return the old value.
def ds_add_rtn_f32                      : DsReturn<Op<0x55, 0x79>,       Add, F32>;
def ds_add_rtn_f64                      : DsReturn<Op1250<0x74>,         Add, F64>;
def ds_add_rtn_u32                      : DsReturn<Op<0x20>,             Add, U32>;
def ds_add_rtn_u64                      : DsReturn<Op<0x60>,             Add, U64>;
def ds_and_rtn_b32                      : DsReturn<Op<0x29>,             And, B32>;
def ds_and_rtn_b64                      : DsReturn<Op<0x69>,             And, B64>;
def ds_cmpst_rtn_b32                    : DsReturn<Op<0x30, None>,       CompareSwapReversed, B32>;
def ds_cmpst_rtn_b64                    : DsReturn<Op<0x70, None>,       CompareSwapReversed, B64>;
def ds_cmpst_rtn_f32                    : DsReturn<Op<0x31, None>,       CompareSwapReversed, F32>;
def ds_cmpst_rtn_f64                    : DsReturn<Op<0x71, None>,       CompareSwapReversed, F64>;
def ds_cmpstore_rtn_b32                 : DsReturn<Op<None, 0x30>,       CompareSwap, B32>;
def ds_cmpstore_rtn_b64                 : DsReturn<Op<None, 0x70>,       CompareSwap, B64>;
def ds_cmpstore_rtn_f32                 : DsReturn<Op<None, 0x31, None>, CompareSwap, F32>;
def ds_cmpstore_rtn_f64                 : DsReturn<Op<None, 0x71, None>, CompareSwap, F64>;
def ds_cond_sub_rtn_u32                 : DsReturn<Op<None, None, 0xa8>, SubtractIfEnough, U32>;
def ds_condxchg32_rtn_b64               : DsReturn<Op<0x7e>,             Unmodelled, B64>;
def ds_dec_rtn_u32                      : DsReturn<Op<0x24>,             DecrementWrapping, U32>;
def ds_dec_rtn_u64                      : DsReturn<Op<0x64>,             DecrementWrapping, U64>;
def ds_inc_rtn_u32                      : DsReturn<Op<0x23>,             IncrementWrapping, U32>;
def ds_inc_rtn_u64                      : DsReturn<Op<0x63>,             IncrementWrapping, U64>;
def ds_max_rtn_f32                      : DsReturn<Op<0x33>,             Max, F32>, Gfx12<"ds_max_num_rtn_f32">;
def ds_max_rtn_f64                      : DsReturn<Op<0x73>,             Max, F64>, Gfx12<"ds_max_num_rtn_f64">;
def ds_max_rtn_i32                      : DsReturn<Op<0x26>,             Max, I32>;
def ds_max_rtn_i64                      : DsReturn<Op<0x66>,             Max, I64>;
def ds_max_rtn_u32                      : DsReturn<Op<0x28>,             Max, U32>;
def ds_max_rtn_u64                      : DsReturn<Op<0x68>,             Max, U64>;
def ds_min_rtn_f32                      : DsReturn<Op<0x32>,             Min, F32>, Gfx12<"ds_min_num_rtn_f32">;
def ds_min_rtn_f64                      : DsReturn<Op<0x72>,             Min, F64>, Gfx12<"ds_min_num_rtn_f64">;
def ds_min_rtn_i32                      : DsReturn<Op<0x25>,             Min, I32>;
def ds_min_rtn_i64                      : DsReturn<Op<0x65>,             Min, I64>;
def ds_min_rtn_u32                      : DsReturn<Op<0x27>,             Min, U32>;
def ds_min_rtn_u64                      : DsReturn<Op<0x67>,             Min, U64>;
def ds_mskor_rtn_b32                    : DsReturn<Op<0x2c>,             MaskOr, B32>;
def ds_mskor_rtn_b64                    : DsReturn<Op<0x6c>,             MaskOr, B64>;
def ds_or_rtn_b32                       : DsReturn<Op<0x2a>,             Or, B32>;
def ds_or_rtn_b64                       : DsReturn<Op<0x6a>,             Or, B64>;
def ds_pk_add_rtn_bf16                  : DsReturn<Op<None, None, 0xab>, Add, V2BF16>;
def ds_pk_add_rtn_f16                   : DsReturn<Op<None, None, 0xaa>, Add, V2F16>;
def ds_rsub_rtn_u32                     : DsReturn<Op<0x22>,             SubtractReversed, U32>, Also<"ds_subrev_rtn_u32">;
def ds_rsub_rtn_u64                     : DsReturn<Op<0x62>,             SubtractReversed, U64>, Also<"ds_subrev_rtn_u64">;
def ds_storexchg_rtn_b32                : DsReturn<Op<0x2d>,             Exchange, B32>, Gfx10<"ds_wrxchg_rtn_b32">;
def ds_storexchg_rtn_b64                : DsReturn<Op<0x6d>,             Exchange, B64>, Gfx10<"ds_wrxchg_rtn_b64">;
def ds_sub_clamp_rtn_u32                : DsReturn<Op<None, None, 0xa9>, SubtractSaturating, U32>;
def ds_sub_rtn_u32                      : DsReturn<Op<0x21>,             Subtract, U32>;
def ds_sub_rtn_u64                      : DsReturn<Op<0x61>,             Subtract, U64>;
def ds_wrap_rtn_b32                     : DsReturn<Op<0x34, 0x34, None>, SubtractOrAdd, B32>;
def ds_xor_rtn_b32                      : DsReturn<Op<0x2b>,             Xor, B32>;
def ds_xor_rtn_b64                      : DsReturn<Op<0x6b>,             Xor, B64>;
def ds_storexchg_2addr_rtn_b32          : DsExchange2<Op<0x2e>,          B32>, Gfx10<"ds_wrxchg2_rtn_b32">;
def ds_storexchg_2addr_rtn_b64          : DsExchange2<Op<0x6e>,          B64>, Gfx10<"ds_wrxchg2_rtn_b64">;
def ds_storexchg_2addr_stride64_rtn_b32 : DsExchange2<Op<0x2f>,          B32, true>, Gfx10<"ds_wrxchg2st64_rtn_b32">;
def ds_storexchg_2addr_stride64_rtn_b64 : DsExchange2<Op<0x6f>,          B64, true>, Gfx10<"ds_wrxchg2st64_rtn_b64">;

// Barriers that live in LDS. The asynchronous one arrives once the wave's earlier copies have.
def ds_atomic_barrier_arrive_rtn_b64   : DsReturn<Op1250<0x75>, Unmodelled, B64>;
def ds_atomic_async_barrier_arrive_b64 : DsAccess<Op1250<0x56>, Unmodelled, Updates, B64, LdsAddress>, CountedBy<AsyncCounter>;

// Atomics between two places in LDS.
def ds_add_src2_f32   : DsSrc2<Op<0x95, None>, F32>;
def ds_add_src2_u32   : DsSrc2<Op<0x80, None>, U32>;
def ds_add_src2_u64   : DsSrc2<Op<0xc0, None>, U64>;
def ds_and_src2_b32   : DsSrc2<Op<0x89, None>, B32>;
def ds_and_src2_b64   : DsSrc2<Op<0xc9, None>, B64>;
def ds_dec_src2_u32   : DsSrc2<Op<0x84, None>, U32>;
def ds_dec_src2_u64   : DsSrc2<Op<0xc4, None>, U64>;
def ds_inc_src2_u32   : DsSrc2<Op<0x83, None>, U32>;
def ds_inc_src2_u64   : DsSrc2<Op<0xc3, None>, U64>;
def ds_max_src2_f32   : DsSrc2<Op<0x93, None>, F32>;
def ds_max_src2_f64   : DsSrc2<Op<0xd3, None>, F64>;
def ds_max_src2_i32   : DsSrc2<Op<0x86, None>, I32>;
def ds_max_src2_i64   : DsSrc2<Op<0xc6, None>, I64>;
def ds_max_src2_u32   : DsSrc2<Op<0x88, None>, U32>;
def ds_max_src2_u64   : DsSrc2<Op<0xc8, None>, U64>;
def ds_min_src2_f32   : DsSrc2<Op<0x92, None>, F32>;
def ds_min_src2_f64   : DsSrc2<Op<0xd2, None>, F64>;
def ds_min_src2_i32   : DsSrc2<Op<0x85, None>, I32>;
def ds_min_src2_i64   : DsSrc2<Op<0xc5, None>, I64>;
def ds_min_src2_u32   : DsSrc2<Op<0x87, None>, U32>;
def ds_min_src2_u64   : DsSrc2<Op<0xc7, None>, U64>;
def ds_or_src2_b32    : DsSrc2<Op<0x8a, None>, B32>;
def ds_or_src2_b64    : DsSrc2<Op<0xca, None>, B64>;
def ds_rsub_src2_u32  : DsSrc2<Op<0x82, None>, U32>;
def ds_rsub_src2_u64  : DsSrc2<Op<0xc2, None>, U64>;
def ds_sub_src2_u32   : DsSrc2<Op<0x81, None>, U32>;
def ds_sub_src2_u64   : DsSrc2<Op<0xc1, None>, U64>;
def ds_write_src2_b32 : DsSrc2<Op<0x8d, None>, B32>;
def ds_write_src2_b64 : DsSrc2<Op<0xcd, None>, B64>;
def ds_xor_src2_b32   : DsSrc2<Op<0x8b, None>, B32>;
def ds_xor_src2_b64   : DsSrc2<Op<0xcb, None>, B64>;

// Counters, the global wave sync and ray tracing. A counter is at M0 and moves by the active lanes.
def ds_nop                          : DS<Op<0x14>,                  NoOperation>, Modified<[]>;
def ds_append                       : DS<Op<0x3e>,                  Add, DsResult>, Reads<[M0]>;
def ds_consume                      : DS<Op<0x3d>,                  Subtract, DsResult>, Reads<[M0]>;
def ds_ordered_count                : DS<Op<0x3f, 0x3f, None>,      Unmodelled, !con(DsResult, LdsAddress)>, OnlyGds;
def ds_gws_barrier                  : DS<Op<0x1d, 0x1d, None>,      Unmodelled, LdsAddress>, OnlyGds;
def ds_gws_init                     : DS<Op<0x19, 0x19, None>,      Unmodelled, LdsAddress>, OnlyGds;
def ds_gws_sema_br                  : DS<Op<0x1b, 0x1b, None>,      Unmodelled, LdsAddress>, OnlyGds;
def ds_gws_sema_p                   : DS<Op<0x1c, 0x1c, None>,      Unmodelled>, OnlyGds;
def ds_gws_sema_release_all         : DS<Op<0x18, 0x18, None>,      Unmodelled>, OnlyGds;
def ds_gws_sema_v                   : DS<Op<0x1a, 0x1a, None>,      Unmodelled>, OnlyGds;
def ds_add_gs_reg_rtn               : DS<Op<None, 0x7a, None>,      Unmodelled,
                                      (ops Loaded<B64>:$vdst, Data<B32>:$data0)>, OnlyGds;
def ds_sub_gs_reg_rtn               : DS<Op<None, 0x7b, None>,      Unmodelled,
                                      (ops Loaded<B64>:$vdst, Data<B32>:$data0)>, OnlyGds;
def ds_bvh_stack_rtn_b32            : DsStack<Op<None, 0xad, 0xe0>, B32, B128>, Gfx12<"ds_bvh_stack_push4_pop1_rtn_b32">;
def ds_bvh_stack_push8_pop1_rtn_b32 : DsStack<Op<None, None, 0xe1>, B32, B256>;
def ds_bvh_stack_push8_pop2_rtn_b64 : DsStack<Op<None, None, 0xe2>, B64, B256>;
