// Memory through a buffer resource.

// Loads.
def buffer_load_b32        : BufferLoad<Op<0x0c, 0x14>, B32>, Gfx10<"buffer_load_dword">;
def buffer_load_b64        : BufferLoad<Op<0x0d, 0x15>, B64>, Gfx10<"buffer_load_dwordx2">;
def buffer_load_b96        : BufferLoad<Op<0x0f, 0x16>, B96>, Gfx10<"buffer_load_dwordx3">;
def buffer_load_b128       : BufferLoad<Op<0x0e, 0x17>, B128>, Gfx10<"buffer_load_dwordx4">;
def buffer_load_d16_b16    : BufferLoad<Op<0x24, 0x20>, B16, LowHalf>, Gfx10<"buffer_load_short_d16">;
def buffer_load_d16_hi_b16 : BufferLoad<Op<0x25, 0x23>, B16, HighHalf>, Gfx10<"buffer_load_short_d16_hi">;
def buffer_load_d16_hi_i8  : BufferLoad<Op<0x23, 0x22>, I8, HighHalf>, Gfx10<"buffer_load_sbyte_d16_hi">;
def buffer_load_d16_hi_u8  : BufferLoad<Op<0x21>,       U8, HighHalf>, Gfx10<"buffer_load_ubyte_d16_hi">;
def buffer_load_d16_i8     : BufferLoad<Op<0x22, 0x1f>, I8, LowHalf>, Gfx10<"buffer_load_sbyte_d16">;
def buffer_load_d16_u8     : BufferLoad<Op<0x20, 0x1e>, U8, LowHalf>, Gfx10<"buffer_load_ubyte_d16">;
def buffer_load_i8         : BufferLoad<Op<0x09, 0x11>, I8>, Gfx10<"buffer_load_sbyte">;
def buffer_load_i16        : BufferLoad<Op<0x0b, 0x13>, I16>, Gfx10<"buffer_load_sshort">;
def buffer_load_u8         : BufferLoad<Op<0x08, 0x10>, U8>, Gfx10<"buffer_load_ubyte">;
def buffer_load_u16        : BufferLoad<Op<0x0a, 0x12>, U16>, Gfx10<"buffer_load_ushort">;

// Stores.
def buffer_store_b8         : BufferStore<Op<0x18>,       B8>, Gfx10<"buffer_store_byte">;
def buffer_store_b16        : BufferStore<Op<0x1a, 0x19>, B16>, Gfx10<"buffer_store_short">;
def buffer_store_b32        : BufferStore<Op<0x1c, 0x1a>, B32>, Gfx10<"buffer_store_dword">;
def buffer_store_b64        : BufferStore<Op<0x1d, 0x1b>, B64>, Gfx10<"buffer_store_dwordx2">;
def buffer_store_b96        : BufferStore<Op<0x1f, 0x1c>, B96>, Gfx10<"buffer_store_dwordx3">;
def buffer_store_b128       : BufferStore<Op<0x1e, 0x1d>, B128>, Gfx10<"buffer_store_dwordx4">;
def buffer_store_d16_hi_b8  : BufferStore<Op<0x19, 0x24>, B8, HighHalf>, Gfx10<"buffer_store_byte_d16_hi">;
def buffer_store_d16_hi_b16 : BufferStore<Op<0x1b, 0x25>, B16, HighHalf>, Gfx10<"buffer_store_short_d16_hi">;

// Atomics.
def buffer_atomic_add_f32      : BufferAtomic<Op<None, 0x56>,       Add, F32>;
def buffer_atomic_add_f64      : BufferAtomic<Op1250<0x55>,         Add, F64>;
def buffer_atomic_add_u32      : BufferAtomic<Op<0x32, 0x35>,       Add, U32>, Gfx10<"buffer_atomic_add">;
def buffer_atomic_add_u64      : BufferAtomic<Op<0x52, 0x43>,       Add, U64>, Gfx10<"buffer_atomic_add_x2">;
def buffer_atomic_and_b32      : BufferAtomic<Op<0x39, 0x3c>,       And, B32>, Gfx10<"buffer_atomic_and">;
def buffer_atomic_and_b64      : BufferAtomic<Op<0x59, 0x49>,       And, B64>, Gfx10<"buffer_atomic_and_x2">;
def buffer_atomic_cmpswap_b32  : BufferAtomic<Op<0x31, 0x34>,       CompareSwap, B32>, Gfx10<"buffer_atomic_cmpswap">;
def buffer_atomic_cmpswap_b64  : BufferAtomic<Op<0x51, 0x42>,       CompareSwap, B64>, Gfx10<"buffer_atomic_cmpswap_x2">;
def buffer_atomic_cmpswap_f32  : BufferAtomic<Op<0x3e, 0x50, None>, CompareSwap, F32>, Gfx10<"buffer_atomic_fcmpswap">;
def buffer_atomic_cond_sub_u32 : BufferAtomic<Op<None, None, 0x50>, SubtractIfEnough, U32>;
def buffer_atomic_csub_u32     : BufferAtomic<Op<0x34, 0x37>,       SubtractSaturating, U32>, Gfx10<"buffer_atomic_csub">,
                                 Gfx12<"buffer_atomic_sub_clamp_u32">, Needs<Gfx103Onward>;
def buffer_atomic_dec_u32      : BufferAtomic<Op<0x3d, 0x40>,       DecrementWrapping, U32>, Gfx10<"buffer_atomic_dec">;
def buffer_atomic_dec_u64      : BufferAtomic<Op<0x5d, 0x4d>,       DecrementWrapping, U64>, Gfx10<"buffer_atomic_dec_x2">;
def buffer_atomic_fcmpswap_x2  : BufferAtomic<Op<0x5e, None>,       CompareSwap, F64>;
def buffer_atomic_fmax_x2      : BufferAtomic<Op<0x60, None>,       Max, F64>;
def buffer_atomic_fmin_x2      : BufferAtomic<Op<0x5f, None>,       Min, F64>;
def buffer_atomic_inc_u32      : BufferAtomic<Op<0x3c, 0x3f>,       IncrementWrapping, U32>, Gfx10<"buffer_atomic_inc">;
def buffer_atomic_inc_u64      : BufferAtomic<Op<0x5c, 0x4c>,       IncrementWrapping, U64>, Gfx10<"buffer_atomic_inc_x2">;
def buffer_atomic_max_f32      : BufferAtomic<Op<0x40, 0x52>,       Max, F32>, Gfx10<"buffer_atomic_fmax">,
                                 Gfx12<"buffer_atomic_max_num_f32">;
def buffer_atomic_max_f64      : BufferAtomic<Op1250<0x5c>,         Max, F64>, Gfx12<"buffer_atomic_max_num_f64">;
def buffer_atomic_max_i32      : BufferAtomic<Op<0x37, 0x3a>,       Max, I32>, Gfx10<"buffer_atomic_smax">;
def buffer_atomic_max_i64      : BufferAtomic<Op<0x57, 0x47>,       Max, I64>, Gfx10<"buffer_atomic_smax_x2">;
def buffer_atomic_max_u32      : BufferAtomic<Op<0x38, 0x3b>,       Max, U32>, Gfx10<"buffer_atomic_umax">;
def buffer_atomic_max_u64      : BufferAtomic<Op<0x58, 0x48>,       Max, U64>, Gfx10<"buffer_atomic_umax_x2">;
def buffer_atomic_min_f32      : BufferAtomic<Op<0x3f, 0x51>,       Min, F32>, Gfx10<"buffer_atomic_fmin">,
                                 Gfx12<"buffer_atomic_min_num_f32">;
def buffer_atomic_min_f64      : BufferAtomic<Op1250<0x5b>,         Min, F64>, Gfx12<"buffer_atomic_min_num_f64">;
def buffer_atomic_min_i32      : BufferAtomic<Op<0x35, 0x38>,       Min, I32>, Gfx10<"buffer_atomic_smin">;
def buffer_atomic_min_i64      : BufferAtomic<Op<0x55, 0x45>,       Min, I64>, Gfx10<"buffer_atomic_smin_x2">;
def buffer_atomic_min_u32      : BufferAtomic<Op<0x36, 0x39>,       Min, U32>, Gfx10<"buffer_atomic_umin">;
def buffer_atomic_min_u64      : BufferAtomic<Op<0x56, 0x46>,       Min, U64>, Gfx10<"buffer_atomic_umin_x2">;
def buffer_atomic_or_b32       : BufferAtomic<Op<0x3a, 0x3d>,       Or, B32>, Gfx10<"buffer_atomic_or">;
def buffer_atomic_or_b64       : BufferAtomic<Op<0x5a, 0x4a>,       Or, B64>, Gfx10<"buffer_atomic_or_x2">;
def buffer_atomic_pk_add_bf16  : BufferAtomic<Op<None, None, 0x5a>, Add, V2BF16>;
def buffer_atomic_pk_add_f16   : BufferAtomic<Op<None, None, 0x59>, Add, V2F16>;
def buffer_atomic_sub_u32      : BufferAtomic<Op<0x33, 0x36>,       Subtract, U32>, Gfx10<"buffer_atomic_sub">;
def buffer_atomic_sub_u64      : BufferAtomic<Op<0x53, 0x44>,       Subtract, U64>, Gfx10<"buffer_atomic_sub_x2">;
def buffer_atomic_swap_b32     : BufferAtomic<Op<0x30, 0x33>,       Exchange, B32>, Gfx10<"buffer_atomic_swap">;
def buffer_atomic_swap_b64     : BufferAtomic<Op<0x50, 0x41>,       Exchange, B64>, Gfx10<"buffer_atomic_swap_x2">;
def buffer_atomic_xor_b32      : BufferAtomic<Op<0x3b, 0x3e>,       Xor, B32>, Gfx10<"buffer_atomic_xor">;
def buffer_atomic_xor_b64      : BufferAtomic<Op<0x5b, 0x4b>,       Xor, B64>, Gfx10<"buffer_atomic_xor_x2">;

// Converting by the resource's format.
def buffer_load_d16_format_x     : BufferLoad<Op<0x80, 0x08>,  B16, LowHalf>, Converting, Gfx10<"buffer_load_format_d16_x">;
def buffer_load_d16_format_xy    : BufferLoad<Op<0x81, 0x09>,  V2F16>, Converting, Gfx10<"buffer_load_format_d16_xy">;
def buffer_load_d16_format_xyz   : BufferLoad<Op<0x82, 0x0a>,  Several<F16, 3>>, Converting, Gfx10<"buffer_load_format_d16_xyz">;
def buffer_load_d16_format_xyzw  : BufferLoad<Op<0x83, 0x0b>,  Several<F16, 4>>, Converting, Gfx10<"buffer_load_format_d16_xyzw">;
def buffer_load_d16_hi_format_x  : BufferLoad<Op<0x26>,        B16, HighHalf>, Converting, Gfx10<"buffer_load_format_d16_hi_x">;
def buffer_load_format_x         : BufferLoad<Op<0x00>,        B32>, Converting;
def buffer_load_format_xy        : BufferLoad<Op<0x01>,        B64>, Converting;
def buffer_load_format_xyz       : BufferLoad<Op<0x02>,        B96>, Converting;
def buffer_load_format_xyzw      : BufferLoad<Op<0x03>,        B128>, Converting;
def buffer_store_d16_format_x    : BufferStore<Op<0x84, 0x0c>, B16, LowHalf>, Converting, Gfx10<"buffer_store_format_d16_x">;
def buffer_store_d16_format_xy   : BufferStore<Op<0x85, 0x0d>, V2F16>, Converting, Gfx10<"buffer_store_format_d16_xy">;
def buffer_store_d16_format_xyz  : BufferStore<Op<0x86, 0x0e>, Several<F16, 3>>, Converting, Gfx10<"buffer_store_format_d16_xyz">;
def buffer_store_d16_format_xyzw : BufferStore<Op<0x87, 0x0f>, Several<F16, 4>>, Converting,
                                   Gfx10<"buffer_store_format_d16_xyzw">;
def buffer_store_d16_hi_format_x : BufferStore<Op<0x27>,       B16, HighHalf>, Converting, Gfx10<"buffer_store_format_d16_hi_x">;
def buffer_store_format_x        : BufferStore<Op<0x04>,       B32>, Converting;
def buffer_store_format_xy       : BufferStore<Op<0x05>,       B64>, Converting;
def buffer_store_format_xyz      : BufferStore<Op<0x06>,       B96>, Converting;
def buffer_store_format_xyzw     : BufferStore<Op<0x07>,       B128>, Converting;

// Converting by the instruction's format.
def tbuffer_load_d16_format_x     : BufferLoad<Op<0x08>,  B16, LowHalf>, Typed, Gfx10<"tbuffer_load_format_d16_x">;
def tbuffer_load_d16_format_xy    : BufferLoad<Op<0x09>,  V2F16>, Typed, Gfx10<"tbuffer_load_format_d16_xy">;
def tbuffer_load_d16_format_xyz   : BufferLoad<Op<0x0a>,  Several<F16, 3>>, Typed, Gfx10<"tbuffer_load_format_d16_xyz">;
def tbuffer_load_d16_format_xyzw  : BufferLoad<Op<0x0b>,  Several<F16, 4>>, Typed, Gfx10<"tbuffer_load_format_d16_xyzw">;
def tbuffer_load_format_x         : BufferLoad<Op<0x00>,  B32>, Typed;
def tbuffer_load_format_xy        : BufferLoad<Op<0x01>,  B64>, Typed;
def tbuffer_load_format_xyz       : BufferLoad<Op<0x02>,  B96>, Typed;
def tbuffer_load_format_xyzw      : BufferLoad<Op<0x03>,  B128>, Typed;
def tbuffer_store_d16_format_x    : BufferStore<Op<0x0c>, B16, LowHalf>, Typed, Gfx10<"tbuffer_store_format_d16_x">;
def tbuffer_store_d16_format_xy   : BufferStore<Op<0x0d>, V2F16>, Typed, Gfx10<"tbuffer_store_format_d16_xy">;
def tbuffer_store_d16_format_xyz  : BufferStore<Op<0x0e>, Several<F16, 3>>, Typed, Gfx10<"tbuffer_store_format_d16_xyz">;
def tbuffer_store_d16_format_xyzw : BufferStore<Op<0x0f>, Several<F16, 4>>, Typed, Gfx10<"tbuffer_store_format_d16_xyzw">;
def tbuffer_store_format_x        : BufferStore<Op<0x04>, B32>, Typed;
def tbuffer_store_format_xy       : BufferStore<Op<0x05>, B64>, Typed;
def tbuffer_store_format_xyz      : BufferStore<Op<0x06>, B96>, Typed;
def tbuffer_store_format_xyzw     : BufferStore<Op<0x07>, B128>, Typed;

// Caches.
def buffer_gl0_inv : BufferCache<Op<0x71, 0x2b, None>>;
def buffer_gl1_inv : BufferCache<Op<0x72, 0x2c, None>>;
