// Scalar memory.

// Parameter 0 is a clock, and 1 the wave's number in its workgroup.
class SRead<Op op, Type type> : SMEM<op, GetHardwareRegister>, Takes<(ops SDst<type, SmemData>:$sdst)>;
defvar ProbeMode = (ops Number<SmallDecimal, U8>:$count);

// Loads.
def s_buffer_load_b32      : SLoad<Op<0x08, 0x08, 0x10>, BufferSpace, B32>, Gfx10<"s_buffer_load_dword">;
def s_buffer_load_b64      : SLoad<Op<0x09, 0x09, 0x11>, BufferSpace, B64>, Gfx10<"s_buffer_load_dwordx2">;
def s_buffer_load_b96      : SLoad<Op<None, None, 0x15>, BufferSpace, B96>;
def s_buffer_load_b128     : SLoad<Op<0x0a, 0x0a, 0x12>, BufferSpace, B128>, Gfx10<"s_buffer_load_dwordx4">;
def s_buffer_load_b256     : SLoad<Op<0x0b, 0x0b, 0x13>, BufferSpace, B256>, Gfx10<"s_buffer_load_dwordx8">;
def s_buffer_load_b512     : SLoad<Op<0x0c, 0x0c, 0x14>, BufferSpace, B512>, Gfx10<"s_buffer_load_dwordx16">;
def s_buffer_load_i8       : SLoad<Op<None, None, 0x18>, BufferSpace, I8>;
def s_buffer_load_i16      : SLoad<Op<None, None, 0x1a>, BufferSpace, I16>;
def s_buffer_load_u8       : SLoad<Op<None, None, 0x19>, BufferSpace, U8>;
def s_buffer_load_u16      : SLoad<Op<None, None, 0x1b>, BufferSpace, U16>;
def s_load_b32             : SLoad<Op<0x00>,             GlobalSpace, B32>, Gfx10<"s_load_dword">;
def s_load_b64             : SLoad<Op<0x01>,             GlobalSpace, B64>, Gfx10<"s_load_dwordx2">;
def s_load_b96             : SLoad<Op<None, None, 0x05>, GlobalSpace, B96>;
def s_load_b128            : SLoad<Op<0x02>,             GlobalSpace, B128>, Gfx10<"s_load_dwordx4">;
def s_load_b256            : SLoad<Op<0x03>,             GlobalSpace, B256>, Gfx10<"s_load_dwordx8">;
def s_load_b512            : SLoad<Op<0x04>,             GlobalSpace, B512>, Gfx10<"s_load_dwordx16">;
def s_load_i8              : SLoad<Op<None, None, 0x08>, GlobalSpace, I8>;
def s_load_i16             : SLoad<Op<None, None, 0x0a>, GlobalSpace, I16>;
def s_load_u8              : SLoad<Op<None, None, 0x09>, GlobalSpace, U8>;
def s_load_u16             : SLoad<Op<None, None, 0x0b>, GlobalSpace, U16>;
def s_scratch_load_dword   : SLoad<Op<0x05, None>,       ScratchSpace, B32>, Needs<Gfx101Only>;
def s_scratch_load_dwordx2 : SLoad<Op<0x06, None>,       ScratchSpace, B64>, Needs<Gfx101Only>;
def s_scratch_load_dwordx4 : SLoad<Op<0x07, None>,       ScratchSpace, B128>, Needs<Gfx101Only>;

// Stores and atomics.
def s_buffer_store_dword       : SStore<Op<0x18, None>,  BufferSpace, B32>;
def s_buffer_store_dwordx2     : SStore<Op<0x19, None>,  BufferSpace, B64>;
def s_buffer_store_dwordx4     : SStore<Op<0x1a, None>,  BufferSpace, B128>;
def s_scratch_store_dword      : SStore<Op<0x15, None>,  ScratchSpace, B32>;
def s_scratch_store_dwordx2    : SStore<Op<0x16, None>,  ScratchSpace, B64>;
def s_scratch_store_dwordx4    : SStore<Op<0x17, None>,  ScratchSpace, B128>;
def s_store_dword              : SStore<Op<0x10, None>,  GlobalSpace, B32>;
def s_store_dwordx2            : SStore<Op<0x11, None>,  GlobalSpace, B64>;
def s_store_dwordx4            : SStore<Op<0x12, None>,  GlobalSpace, B128>;
def s_atomic_add               : SAtomic<Op<0x82, None>, GlobalSpace, Add, U32>;
def s_atomic_add_x2            : SAtomic<Op<0xa2, None>, GlobalSpace, Add, U64>;
def s_atomic_and               : SAtomic<Op<0x88, None>, GlobalSpace, And, B32>;
def s_atomic_and_x2            : SAtomic<Op<0xa8, None>, GlobalSpace, And, B64>;
def s_atomic_cmpswap           : SAtomic<Op<0x81, None>, GlobalSpace, CompareSwap, B32>;
def s_atomic_cmpswap_x2        : SAtomic<Op<0xa1, None>, GlobalSpace, CompareSwap, B64>;
def s_atomic_dec               : SAtomic<Op<0x8c, None>, GlobalSpace, DecrementWrapping, U32>;
def s_atomic_dec_x2            : SAtomic<Op<0xac, None>, GlobalSpace, DecrementWrapping, U64>;
def s_atomic_inc               : SAtomic<Op<0x8b, None>, GlobalSpace, IncrementWrapping, U32>;
def s_atomic_inc_x2            : SAtomic<Op<0xab, None>, GlobalSpace, IncrementWrapping, U64>;
def s_atomic_or                : SAtomic<Op<0x89, None>, GlobalSpace, Or, B32>;
def s_atomic_or_x2             : SAtomic<Op<0xa9, None>, GlobalSpace, Or, B64>;
def s_atomic_smax              : SAtomic<Op<0x86, None>, GlobalSpace, Max, I32>;
def s_atomic_smax_x2           : SAtomic<Op<0xa6, None>, GlobalSpace, Max, I64>;
def s_atomic_smin              : SAtomic<Op<0x84, None>, GlobalSpace, Min, I32>;
def s_atomic_smin_x2           : SAtomic<Op<0xa4, None>, GlobalSpace, Min, I64>;
def s_atomic_sub               : SAtomic<Op<0x83, None>, GlobalSpace, Subtract, U32>;
def s_atomic_sub_x2            : SAtomic<Op<0xa3, None>, GlobalSpace, Subtract, U64>;
def s_atomic_swap              : SAtomic<Op<0x80, None>, GlobalSpace, Exchange, B32>;
def s_atomic_swap_x2           : SAtomic<Op<0xa0, None>, GlobalSpace, Exchange, B64>;
def s_atomic_umax              : SAtomic<Op<0x87, None>, GlobalSpace, Max, U32>;
def s_atomic_umax_x2           : SAtomic<Op<0xa7, None>, GlobalSpace, Max, U64>;
def s_atomic_umin              : SAtomic<Op<0x85, None>, GlobalSpace, Min, U32>;
def s_atomic_umin_x2           : SAtomic<Op<0xa5, None>, GlobalSpace, Min, U64>;
def s_atomic_xor               : SAtomic<Op<0x8a, None>, GlobalSpace, Xor, B32>;
def s_atomic_xor_x2            : SAtomic<Op<0xaa, None>, GlobalSpace, Xor, B64>;
def s_buffer_atomic_add        : SAtomic<Op<0x42, None>, BufferSpace, Add, U32>;
def s_buffer_atomic_add_x2     : SAtomic<Op<0x62, None>, BufferSpace, Add, U64>;
def s_buffer_atomic_and        : SAtomic<Op<0x48, None>, BufferSpace, And, B32>;
def s_buffer_atomic_and_x2     : SAtomic<Op<0x68, None>, BufferSpace, And, B64>;
def s_buffer_atomic_cmpswap    : SAtomic<Op<0x41, None>, BufferSpace, CompareSwap, B32>;
def s_buffer_atomic_cmpswap_x2 : SAtomic<Op<0x61, None>, BufferSpace, CompareSwap, B64>;
def s_buffer_atomic_dec        : SAtomic<Op<0x4c, None>, BufferSpace, DecrementWrapping, U32>;
def s_buffer_atomic_dec_x2     : SAtomic<Op<0x6c, None>, BufferSpace, DecrementWrapping, U64>;
def s_buffer_atomic_inc        : SAtomic<Op<0x4b, None>, BufferSpace, IncrementWrapping, U32>;
def s_buffer_atomic_inc_x2     : SAtomic<Op<0x6b, None>, BufferSpace, IncrementWrapping, U64>;
def s_buffer_atomic_or         : SAtomic<Op<0x49, None>, BufferSpace, Or, B32>;
def s_buffer_atomic_or_x2      : SAtomic<Op<0x69, None>, BufferSpace, Or, B64>;
def s_buffer_atomic_smax       : SAtomic<Op<0x46, None>, BufferSpace, Max, I32>;
def s_buffer_atomic_smax_x2    : SAtomic<Op<0x66, None>, BufferSpace, Max, I64>;
def s_buffer_atomic_smin       : SAtomic<Op<0x44, None>, BufferSpace, Min, I32>;
def s_buffer_atomic_smin_x2    : SAtomic<Op<0x64, None>, BufferSpace, Min, I64>;
def s_buffer_atomic_sub        : SAtomic<Op<0x43, None>, BufferSpace, Subtract, U32>;
def s_buffer_atomic_sub_x2     : SAtomic<Op<0x63, None>, BufferSpace, Subtract, U64>;
def s_buffer_atomic_swap       : SAtomic<Op<0x40, None>, BufferSpace, Exchange, B32>;
def s_buffer_atomic_swap_x2    : SAtomic<Op<0x60, None>, BufferSpace, Exchange, B64>;
def s_buffer_atomic_umax       : SAtomic<Op<0x47, None>, BufferSpace, Max, U32>;
def s_buffer_atomic_umax_x2    : SAtomic<Op<0x67, None>, BufferSpace, Max, U64>;
def s_buffer_atomic_umin       : SAtomic<Op<0x45, None>, BufferSpace, Min, U32>;
def s_buffer_atomic_umin_x2    : SAtomic<Op<0x65, None>, BufferSpace, Min, U64>;
def s_buffer_atomic_xor        : SAtomic<Op<0x4a, None>, BufferSpace, Xor, B32>;
def s_buffer_atomic_xor_x2     : SAtomic<Op<0x6a, None>, BufferSpace, Xor, B64>;

// Caches.
def s_dcache_inv           : SMEM<Op<0x20, 0x21>,            CacheControl>;
def s_dcache_wb            : SMEM<Op<0x21, None>,            CacheControl>, Needs<Gfx101Only>;
def s_gl1_inv              : SMEM<Op<0x1f, 0x20, None>,      CacheControl>;
def s_dcache_discard       : SCacheLine<Op<0x28, None>,      GlobalSpace>, Needs<Gfx101Only>;
def s_dcache_discard_x2    : SCacheLine<Op<0x29, None>,      GlobalSpace>, Needs<Gfx101Only>;
def s_atc_probe            : SCacheLine<Op<0x26, 0x22>,      GlobalSpace, ProbeMode>;
def s_atc_probe_buffer     : SCacheLine<Op<0x27, 0x23>,      BufferSpace, ProbeMode>;
def s_prefetch_data        : SPrefetch<Op<None, None, 0x26>, (ops SReg<U64>:$sbase)>;
def s_prefetch_inst        : SPrefetch<Op<None, None, 0x24>, (ops SReg<U64>:$sbase)>;
def s_buffer_prefetch_data : SPrefetch<Op<None, None, 0x27>, (ops SReg<B128, [AnSgpr]>:$sbase), BufferSpace>;
def s_prefetch_data_pc_rel : SPrefetch<Op<None, None, 0x28>>;
def s_prefetch_inst_pc_rel : SPrefetch<Op<None, None, 0x25>>;

// Clocks and ids.
def s_memrealtime             : SRead<Op<0x25, None>, U64>;
def s_memtime                 : SRead<Op<0x24, None>, U64>;
def s_get_waveid_in_workgroup : SRead<Op<0x2a, None>, U32>, With<1>, Needs<Gfx101Only>;
