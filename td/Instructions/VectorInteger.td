// Vector integer arithmetic and bit operations.

// GFX10 gives these 16-bit instructions a clamp bit, which later families drop.
class Binary16<Op op, Operation operation, Type type> : Binary<op, operation, type> { let Gfx10Modifiers = [OpSel, Clamp]; }
class Shift64<Op op, Operation operation, Type type> : VOP3<op, operation, type, [U32, type]>, Is<[OneScalarSource]>;
class Align<Op op, Operation operation, Type count> : VOP3<op, operation, B32, [B32, B32, count]>, Clamps { let HasOpSel = true; }
class QuadSad<Op op, Type type, int masked>
    : VOP3<op, QuadSumOfDifferences, type, [U64, U32, type]>, Clamps, With<masked>, Is<[KeepsSourcesApart]>,
      Timed<QuarterRate>, NoWideDpp;
def V4U16 : Type<Unsigned, 16, 4, ConstI64>;
def V4U32 : Type<Unsigned, 32, 4>;

// Sums.
def v_add_nc_u32    : VOP2<Op<0x25>,            Add, U32>, Clamps, Also<"v_add_u32">;
def v_sub_nc_u32    : VOP2<Op<0x26>,            Subtract, U32>, Clamps, Also<"v_sub_u32">;
def v_subrev_nc_u32 : VOP2<Op<0x27>,            SubtractReversed, U32>, Clamps, Also<"v_subrev_u32">;
def v_add_nc_i32    : Binary<Op<0x37f, 0x326>,  Add, I32>, Clamps, Also<"v_add_i32">;
def v_sub_nc_i32    : Binary<Op<0x376, 0x325>,  Subtract, I32>, Clamps, Also<"v_sub_i32">;
def v_add_nc_i16    : Binary<Op<0x30d>,         Add, I16>, Clamps;
def v_add_nc_u16    : Binary<Op<0x303>,         Add, U16>, Clamps;
def v_sub_nc_i16    : Binary<Op<0x30e>,         Subtract, I16>, Clamps;
def v_sub_nc_u16    : Binary<Op<0x304>,         Subtract, U16>, Clamps;
def v_add3_u32      : Ternary<Op<0x36d, 0x255>, Add, U32>, Also<"v_add3_nc_u32">;
def v_lshl_add_u32  : Ternary<Op<0x346, 0x246>, ShiftLeftAdd, U32>;
def v_add_lshl_u32  : Ternary<Op<0x347, 0x247>, AddShiftLeft, U32>;
def v_xad_u32       : Ternary<Op<0x345, 0x245>, XorAdd, U32>, Also<"v_xor_add_u32">;

// With a carry.
def v_add_co_u32       : VOP3Carry<Op<0x30f, 0x300>, Add, U32, [U32, U32]>;
def v_sub_co_u32       : VOP3Carry<Op<0x310, 0x301>, Subtract, U32, [U32, U32]>;
def v_subrev_co_u32    : VOP3Carry<Op<0x319, 0x302>, SubtractReversed, U32, [U32, U32]>;
def v_add_co_ci_u32    : VOP2Carry<Op<0x28, 0x20>,   AddCarry>;
def v_sub_co_ci_u32    : VOP2Carry<Op<0x29, 0x21>,   SubtractBorrow>;
def v_subrev_co_ci_u32 : VOP2Carry<Op<0x2a, 0x22>,   SubtractBorrowReversed>;

// Products.
def v_mul_lo_i32     : Binary<Op<0x16b, None>,     Multiply, I32>, Unextended, Needs<Gfx101Only>, Timed<QuarterRate>;
def v_mul_lo_u32     : Binary<Op<0x169, 0x32c>,    Multiply, U32>, Unextended, WithWideDpp, Timed<QuarterRate>;
def v_mul_hi_i32     : Binary<Op<0x16c, 0x32e>,    MultiplyHigh, I32>, Unextended, WithWideDpp, Timed<QuarterRate>;
def v_mul_hi_u32     : Binary<Op<0x16a, 0x32d>,    MultiplyHigh, U32>, Unextended, WithWideDpp, Timed<QuarterRate>;
def v_mul_lo_u16     : Binary16<Op<0x305>,         Multiply, U16>;
def v_mul_i32_i24    : VOP2<Op<0x09>,              Multiply, I32, I24>, Clamps;
def v_mul_u32_u24    : VOP2<Op<0x0b>,              Multiply, U32, U24>, Clamps;
def v_mul_hi_i32_i24 : VOP2<Op<0x0a>,              MultiplyHigh, I32, I24>;
def v_mul_hi_u32_u24 : VOP2<Op<0x0c>,              MultiplyHigh, U32, U24>;
def v_mad_i16        : Ternary<Op<0x35e, 0x253>,   MultiplyAdd, I16>, Clamps;
def v_mad_u16        : Ternary<Op<0x340, 0x241>,   MultiplyAdd, U16>, Clamps;
def v_mad_i32_i16    : VOP3<Op<0x375, 0x25a>,      MultiplyAdd, I32, [I16, I16, I32]>, Clamps;
def v_mad_i32_i24    : VOP3<Op<0x142, 0x20a>,      MultiplyAdd, I32, [I24, I24, I32]>, Clamps;
def v_mad_u32_u16    : VOP3<Op<0x373, 0x259>,      MultiplyAdd, U32, [U16, U16, U32]>, Clamps;
def v_mad_u32_u24    : VOP3<Op<0x143, 0x20b>,      MultiplyAdd, U32, [U24, U24, U32]>, Clamps;
def v_mad_i64_i32    : VOP3Carry<Op<0x177, 0x2ff>, MultiplyAdd, I64, [I32, I32, I64]>, Gfx12<"v_mad_co_i64_i32">,
                       Timed<QuarterRate>;
def v_mad_u64_u32    : VOP3Carry<Op<0x176, 0x2fe>, MultiplyAdd, U64, [U32, U32, U64]>, Gfx12<"v_mad_co_u64_u32">,
                       Timed<QuarterRate>;

// Order.
def v_min_i32    : VOP2<Op<0x11>,            Min, I32>;
def v_min_u32    : VOP2<Op<0x13>,            Min, U32>;
def v_max_i32    : VOP2<Op<0x12>,            Max, I32>;
def v_max_u32    : VOP2<Op<0x14>,            Max, U32>;
def v_min_i16    : Binary16<Op<0x30c>,       Min, I16>;
def v_min_u16    : Binary16<Op<0x30b>,       Min, U16>;
def v_max_i16    : Binary16<Op<0x30a>,       Max, I16>;
def v_max_u16    : Binary16<Op<0x309>,       Max, U16>;
def v_min3_i32   : Ternary<Op<0x152, 0x21a>, Min, I32>;
def v_min3_u32   : Ternary<Op<0x153, 0x21b>, Min, U32>;
def v_max3_i32   : Ternary<Op<0x155, 0x21d>, Max, I32>;
def v_max3_u32   : Ternary<Op<0x156, 0x21e>, Max, U32>;
def v_med3_i32   : Ternary<Op<0x158, 0x220>, Median, I32>;
def v_med3_u32   : Ternary<Op<0x159, 0x221>, Median, U32>;
def v_min3_i16   : Ternary<Op<0x352, 0x24a>, Min, I16>, Clamps;
def v_min3_u16   : Ternary<Op<0x353, 0x24b>, Min, U16>, Clamps;
def v_max3_i16   : Ternary<Op<0x355, 0x24d>, Max, I16>, Clamps;
def v_max3_u16   : Ternary<Op<0x356, 0x24e>, Max, U16>, Clamps;
def v_med3_i16   : Ternary<Op<0x358, 0x250>, Median, I16>, Clamps;
def v_med3_u16   : Ternary<Op<0x359, 0x251>, Median, U16>, Clamps;
def v_minmax_i32 : Ternary<Op<None, 0x265>,  MinThenMax, I32>;
def v_minmax_u32 : Ternary<Op<None, 0x263>,  MinThenMax, U32>;
def v_maxmin_i32 : Ternary<Op<None, 0x264>,  MaxThenMin, I32>;
def v_maxmin_u32 : Ternary<Op<None, 0x262>,  MaxThenMin, U32>;

// Logic.
def v_not_b16     : VOP1<Op<None, 0x69>,      Not, B16>;
def v_not_b32     : VOP1<Op<0x37>,            Not, B32>;
def v_and_b16     : Binary<Op<None, 0x362>,   And, B16>;
def v_and_b32     : VOP2<Op<0x1b>,            And, B32>;
def v_or_b16      : Binary<Op<None, 0x363>,   Or, B16>;
def v_or_b32      : VOP2<Op<0x1c>,            Or, B32>;
def v_xor_b16     : Binary<Op<None, 0x364>,   Xor, B16>;
def v_xor_b32     : VOP2<Op<0x1d>,            Xor, B32>;
def v_xnor_b32    : VOP2<Op<0x1e>,            Xnor, B32>;
def v_or3_b32     : Ternary<Op<0x372, 0x258>, Or, B32>;
def v_xor3_b32    : Ternary<Op<0x178, 0x240>, Xor, B32>;
def v_and_or_b32  : Ternary<Op<0x371, 0x257>, AndOr, B32>;
def v_lshl_or_b32 : Ternary<Op<0x36f, 0x256>, ShiftLeftOr, B32>;

// Shifts, with the count first.
def v_lshlrev_b32 : VOP2<Op<0x1a, 0x18>,         ShiftLeftReversed, B32>;
def v_ashrrev_i32 : VOP2<Op<0x18, 0x1a>,         ShiftRightReversed, I32>;
def v_lshrrev_b32 : VOP2<Op<0x16, 0x19>,         ShiftRightReversed, B32>;
def v_lshlrev_b16 : Binary16<Op<0x314, 0x338>,   ShiftLeftReversed, B16>;
def v_ashrrev_i16 : Binary16<Op<0x308, 0x33a>,   ShiftRightReversed, I16>;
def v_lshrrev_b16 : Binary16<Op<0x307, 0x339>,   ShiftRightReversed, B16>;
def v_lshlrev_b64 : VOP3<Op<0x2ff, 0x33c, None>, ShiftLeftReversed, B64, [U32, B64]>, Is<[OneScalarSource]>;
def               : VOP2<Op<None, None, 0x1f>,   ShiftLeftReversed, B64, U32, B64>, Is<[OneScalarSource]>, Spelt<"v_lshlrev_b64">;
def v_ashrrev_i64 : Shift64<Op<0x301, 0x33e>,    ShiftRightReversed, I64>, NotOn1250;
def v_lshrrev_b64 : Shift64<Op<0x300, 0x33d>,    ShiftRightReversed, B64>, NotOn1250;
def               : VOP3<Op1250<0x33e>,          ShiftRightReversed, I64, [U32, I64]>, Spelt<"v_ashrrev_i64">;
def               : VOP3<Op1250<0x33d>,          ShiftRightReversed, B64, [U32, B64]>, Spelt<"v_lshrrev_b64">;

// Bit fields.
def v_bfe_i32          : Ternary<Op<0x149, 0x211>, ExtractField, I32>;
def v_bfe_u32          : Ternary<Op<0x148, 0x210>, ExtractField, U32>;
def v_bfi_b32          : Ternary<Op<0x14a, 0x212>, InsertField, B32>;
def v_bfm_b32          : Binary<Op<0x363, 0x31d>,  FieldMask, B32>;
def v_alignbit_b32     : Align<Op<None, 0x216>,  AlignBits, B16>;
def                    : Align<Op<0x14e, None>,  AlignBits, B32>, Spelt<"v_alignbit_b32">;
def v_alignbyte_b32    : Align<Op<None, 0x217>,  AlignBytes, B16>;
def                    : Align<Op<0x14f, None>,  AlignBytes, B32>, Spelt<"v_alignbyte_b32">;
def v_perm_b32         : Ternary<Op<0x344, 0x244>, PermuteBytes, B32>;
def v_bfrev_b32        : VOP1<Op<0x38>,            ReverseBits, B32>;
def v_bcnt_u32_b32     : Binary<Op<0x364, 0x31e>,  CountOnes, U32>;
def v_clz_i32_u32      : VOP1<Op<0x39>,            CountLeadingZeros, I32, U32>, Gfx10<"v_ffbh_u32">;
def v_ctz_i32_b32      : VOP1<Op<0x3a>,            CountTrailingZeros, I32, B32>, Gfx10<"v_ffbl_b32">;
def v_cls_i32          : VOP1<Op<0x3b>,            CountLeadingSigns, I32>, Gfx10<"v_ffbh_i32">;
def v_mbcnt_lo_u32_b32 : Binary<Op<0x365, 0x31f>,  CountLanesLow, U32>;
def v_mbcnt_hi_u32_b32 : Binary<Op<0x366, 0x320>,  CountLanesHigh, U32>;

// Pixels.
def v_lerp_u8         : Ternary<Op<0x14d, 0x215>, AverageBytes, V4U8>;
def v_sad_u8          : VOP3<Op<0x15a, 0x222>,    SumOfDifferences, U32, [V4U8, V4U8, U32]>, Clamps;
def v_sad_hi_u8       : VOP3<Op<0x15b, 0x223>,    SumOfDifferences, U32, [V4U8, V4U8, U32]>, Clamps, With<16>;
def v_sad_u16         : VOP3<Op<0x15c, 0x224>,    SumOfDifferences, U32, [V2U16In32, V2U16In32, U32]>, Clamps;
def v_sad_u32         : Ternary<Op<0x15d, 0x225>, SumOfDifferences, U32>, Clamps;
def v_msad_u8         : VOP3<Op<0x171, 0x239>,    MaskedSumOfDifferences, U32, [V4U8, V4U8, U32]>, Clamps;
def v_qsad_pk_u16_u8  : QuadSad<Op<0x172, 0x23a>, V4U16, 0>;
def v_mqsad_pk_u16_u8 : QuadSad<Op<0x173, 0x23b>, V4U16, 1>;
def v_mqsad_u32_u8    : QuadSad<Op<0x175, 0x23d>, V4U32, 1>,
                        Takes<(ops VDst<V4U32>:$vdst, Src<U64>:$src0, Src<U32>:$src1, VSrc<V4U32>:$src2)>;

// gfx1250's own.
class TwoBytes<ElementKind kind> : Type<kind, 8, 2, ConstI16> { let IsHalf = true; }
class BitOp<int opcode, Type type> : Ternary<Op1250<opcode>, TruthTable, type>, Modified<[BitTable]>;
class ShiftPack<int opcode, ElementKind kind>
    : VOP3<Op1250<opcode>, ShiftRightAndPack, TwoBytes<kind>, [I32, I32, U32]>;
class LookUp<int opcode, int width, Type low, Type high>
    : VOP3<Op1250<opcode>, Unmodelled, Type<Untyped, width, 16>, [low, high, Several<B32, 2>]>, NoWideDpp;

def v_add_nc_u64      : VOP2<Op1250<0x28>,     Add, U64>, Clamps;
def v_sub_nc_u64      : VOP2<Op1250<0x29>,     Subtract, U64>, Clamps;
def v_mul_u64         : VOP2<Op1250<0x2a>,     Multiply, U64>, NoWideDpp;
def v_lshl_add_u64    : VOP3<Op1250<0x252>,    ShiftLeftAdd, U64, [U64, U32, U64]>;
def v_mad_u32         : Ternary<Op1250<0x235>, MultiplyAdd, U32>, Unextended, WithWideDpp;
def v_mad_nc_u64_u32  : VOP3<Op1250<0x2fa>,    MultiplyAdd, U64, [U32, U32, U64]>, Clamps;
def v_mad_nc_i64_i32  : VOP3<Op1250<0x2fb>,    MultiplyAdd, I64, [I32, I32, I64]>, Clamps;
def v_min_u64         : Binary<Op1250<0x318>,  Min, U64>;
def v_max_u64         : Binary<Op1250<0x319>,  Max, U64>;
def v_min_i64         : Binary<Op1250<0x31a>,  Min, I64>;
def v_max_i64         : Binary<Op1250<0x31b>,  Max, I64>;
def v_add_max_i32     : Ternary<Op1250<0x25e>, AddThenMax, I32>, Clamps;
def v_add_max_u32     : Ternary<Op1250<0x25f>, AddThenMax, U32>, Clamps;
def v_add_min_i32     : Ternary<Op1250<0x260>, AddThenMin, I32>, Clamps;
def v_add_min_u32     : Ternary<Op1250<0x261>, AddThenMin, U32>, Clamps;
def v_bitop3_b16      : BitOp<0x233, B16>;
def v_bitop3_b32      : BitOp<0x234, B32>;
def v_ashr_pk_i8_i32  : ShiftPack<0x290, Signed>;
def v_ashr_pk_u8_i32  : ShiftPack<0x291, Unsigned>;
def v_perm_pk16_b4_u4 : LookUp<0x23f, 4, B32, B32>;
def v_perm_pk16_b6_u4 : LookUp<0x242, 6, B32, B64>;
def v_perm_pk16_b8_u4 : LookUp<0x243, 8, B64, B64>;
def v_prng_b32        : VOP1<Op1250<0x4b>,     Unmodelled, B32>;
