// Vector comparisons. Each line makes v_cmp_NAME and v_cmpx_NAME.

defm f_f16   : VCompare<Op<0xc8, 0x00, None>, Never, F16>;
defm lt_f16  : VCompare<Op<0xc9, 0x01>,       Less, F16>;
defm eq_f16  : VCompare<Op<0xca, 0x02>,       Equal, F16>;
defm le_f16  : VCompare<Op<0xcb, 0x03>,       LessEqual, F16>;
defm gt_f16  : VCompare<Op<0xcc, 0x04>,       Greater, F16>;
defm lg_f16  : VCompare<Op<0xcd, 0x05>,       LessGreater, F16>;
defm ge_f16  : VCompare<Op<0xce, 0x06>,       GreaterEqual, F16>;
defm o_f16   : VCompare<Op<0xcf, 0x07>,       Ordered, F16>;
defm u_f16   : VCompare<Op<0xe8, 0x08>,       Unordered, F16>;
defm nge_f16 : VCompare<Op<0xe9, 0x09>,       NotGreaterEqual, F16>;
defm nlg_f16 : VCompare<Op<0xea, 0x0a>,       NotLessGreater, F16>;
defm ngt_f16 : VCompare<Op<0xeb, 0x0b>,       NotGreater, F16>;
defm nle_f16 : VCompare<Op<0xec, 0x0c>,       NotLessEqual, F16>;
defm neq_f16 : VCompare<Op<0xed, 0x0d>,       NotEqual, F16>;
defm nlt_f16 : VCompare<Op<0xee, 0x0e>,       NotLess, F16>;
defm t_f16   : VCompare<Op<0xef, 0x0f, None>, Always, F16, gfx10="tru_f16">;

defm f_f32   : VCompare<Op<0x00, 0x10, None>, Never, F32>;
defm lt_f32  : VCompare<Op<0x01, 0x11>,       Less, F32>;
defm eq_f32  : VCompare<Op<0x02, 0x12>,       Equal, F32>;
defm le_f32  : VCompare<Op<0x03, 0x13>,       LessEqual, F32>;
defm gt_f32  : VCompare<Op<0x04, 0x14>,       Greater, F32>;
defm lg_f32  : VCompare<Op<0x05, 0x15>,       LessGreater, F32>;
defm ge_f32  : VCompare<Op<0x06, 0x16>,       GreaterEqual, F32>;
defm o_f32   : VCompare<Op<0x07, 0x17>,       Ordered, F32>;
defm u_f32   : VCompare<Op<0x08, 0x18>,       Unordered, F32>;
defm nge_f32 : VCompare<Op<0x09, 0x19>,       NotGreaterEqual, F32>;
defm nlg_f32 : VCompare<Op<0x0a, 0x1a>,       NotLessGreater, F32>;
defm ngt_f32 : VCompare<Op<0x0b, 0x1b>,       NotGreater, F32>;
defm nle_f32 : VCompare<Op<0x0c, 0x1c>,       NotLessEqual, F32>;
defm neq_f32 : VCompare<Op<0x0d, 0x1d>,       NotEqual, F32>;
defm nlt_f32 : VCompare<Op<0x0e, 0x1e>,       NotLess, F32>;
defm t_f32   : VCompare<Op<0x0f, 0x1f, None>, Always, F32, gfx10="tru_f32">;

defm f_f64   : VCompare<Op<0x20, 0x20, None>, Never, F64>;
defm lt_f64  : VCompare<Op<0x21>,             Less, F64>;
defm eq_f64  : VCompare<Op<0x22>,             Equal, F64>;
defm le_f64  : VCompare<Op<0x23>,             LessEqual, F64>;
defm gt_f64  : VCompare<Op<0x24>,             Greater, F64>;
defm lg_f64  : VCompare<Op<0x25>,             LessGreater, F64>;
defm ge_f64  : VCompare<Op<0x26>,             GreaterEqual, F64>;
defm o_f64   : VCompare<Op<0x27>,             Ordered, F64>;
defm u_f64   : VCompare<Op<0x28>,             Unordered, F64>;
defm nge_f64 : VCompare<Op<0x29>,             NotGreaterEqual, F64>;
defm nlg_f64 : VCompare<Op<0x2a>,             NotLessGreater, F64>;
defm ngt_f64 : VCompare<Op<0x2b>,             NotGreater, F64>;
defm nle_f64 : VCompare<Op<0x2c>,             NotLessEqual, F64>;
defm neq_f64 : VCompare<Op<0x2d>,             NotEqual, F64>;
defm nlt_f64 : VCompare<Op<0x2e>,             NotLess, F64>;
defm t_f64   : VCompare<Op<0x2f, 0x2f, None>, Always, F64, gfx10="tru_f64">;

defm lt_i16 : VCompare<Op<0x89, 0x31>, Less, I16>;
defm eq_i16 : VCompare<Op<0x8a, 0x32>, Equal, I16>;
defm le_i16 : VCompare<Op<0x8b, 0x33>, LessEqual, I16>;
defm gt_i16 : VCompare<Op<0x8c, 0x34>, Greater, I16>;
defm ne_i16 : VCompare<Op<0x8d, 0x35>, NotEqual, I16>;
defm ge_i16 : VCompare<Op<0x8e, 0x36>, GreaterEqual, I16>;

defm lt_u16 : VCompare<Op<0xa9, 0x39>, Less, U16>;
defm eq_u16 : VCompare<Op<0xaa, 0x3a>, Equal, U16>;
defm le_u16 : VCompare<Op<0xab, 0x3b>, LessEqual, U16>;
defm gt_u16 : VCompare<Op<0xac, 0x3c>, Greater, U16>;
defm ne_u16 : VCompare<Op<0xad, 0x3d>, NotEqual, U16>;
defm ge_u16 : VCompare<Op<0xae, 0x3e>, GreaterEqual, U16>;

defm f_i32  : VCompare<Op<0x80, 0x40, None>, Never, I32>;
defm lt_i32 : VCompare<Op<0x81, 0x41>,       Less, I32>;
defm eq_i32 : VCompare<Op<0x82, 0x42>,       Equal, I32>;
defm le_i32 : VCompare<Op<0x83, 0x43>,       LessEqual, I32>;
defm gt_i32 : VCompare<Op<0x84, 0x44>,       Greater, I32>;
defm ne_i32 : VCompare<Op<0x85, 0x45>,       NotEqual, I32>;
defm ge_i32 : VCompare<Op<0x86, 0x46>,       GreaterEqual, I32>;
defm t_i32  : VCompare<Op<0x87, 0x47, None>, Always, I32>;

defm f_u32  : VCompare<Op<0xc0, 0x48, None>, Never, U32>;
defm lt_u32 : VCompare<Op<0xc1, 0x49>,       Less, U32>;
defm eq_u32 : VCompare<Op<0xc2, 0x4a>,       Equal, U32>;
defm le_u32 : VCompare<Op<0xc3, 0x4b>,       LessEqual, U32>;
defm gt_u32 : VCompare<Op<0xc4, 0x4c>,       Greater, U32>;
defm ne_u32 : VCompare<Op<0xc5, 0x4d>,       NotEqual, U32>;
defm ge_u32 : VCompare<Op<0xc6, 0x4e>,       GreaterEqual, U32>;
defm t_u32  : VCompare<Op<0xc7, 0x4f, None>, Always, U32>;

defm f_i64  : VCompare<Op<0xa0, 0x50, None>, Never, I64>;
defm lt_i64 : VCompare<Op<0xa1, 0x51>,       Less, I64>;
defm eq_i64 : VCompare<Op<0xa2, 0x52>,       Equal, I64>;
defm le_i64 : VCompare<Op<0xa3, 0x53>,       LessEqual, I64>;
defm gt_i64 : VCompare<Op<0xa4, 0x54>,       Greater, I64>;
defm ne_i64 : VCompare<Op<0xa5, 0x55>,       NotEqual, I64>;
defm ge_i64 : VCompare<Op<0xa6, 0x56>,       GreaterEqual, I64>;
defm t_i64  : VCompare<Op<0xa7, 0x57, None>, Always, I64>;

defm f_u64  : VCompare<Op<0xe0, 0x58, None>, Never, U64>;
defm lt_u64 : VCompare<Op<0xe1, 0x59>,       Less, U64>;
defm eq_u64 : VCompare<Op<0xe2, 0x5a>,       Equal, U64>;
defm le_u64 : VCompare<Op<0xe3, 0x5b>,       LessEqual, U64>;
defm gt_u64 : VCompare<Op<0xe4, 0x5c>,       Greater, U64>;
defm ne_u64 : VCompare<Op<0xe5, 0x5d>,       NotEqual, U64>;
defm ge_u64 : VCompare<Op<0xe6, 0x5e>,       GreaterEqual, U64>;
defm t_u64  : VCompare<Op<0xe7, 0x5f, None>, Always, U64>;

// src1 has a bit for each class of number.
defm           : VCompare<Op<0x8f, None>, Always, F16, U32, Classify, name="class_f16">;
defm class_f16 : VCompare<Op<None, 0x7d>, Always, F16, F16, Classify>;
defm class_f32 : VCompare<Op<0x88, 0x7e>, Always, F32, U32, Classify>;
defm class_f64 : VCompare<Op<0xa8, 0x7f>, Always, F64, U32, Classify>;
