// The activations of epilogue.inc. Integers have only relu.
//
//   relu   x, or 0 if x < 0. A NaN stays.
//   gelu   x * sigmoid(2 * sqrt(2 / pi) * (x + 0.044715 * x^3)), which is the
//          usual form with tanh, but loses no digits where that nears -1.
//   silu   x * sigmoid(x)

.set RELU, 1
.set GELU, 2
.set LOG2_E, 1.4426950408889634
.set GELU_LINEAR, 1.5957691216057308
.set GELU_CUBIC, GELU_LINEAR * 0.044715

.macro activate
  .if SUM != INT32
    s_cmp_eq_u32 activation, RELU
    s_cbranch_scc1 .Lrelu\@
    .vreg gates, results.count
    .if SUM == FLOAT32
      gate_singles
    .else
      gate_doubles
    .endif
    .free gates
    s_branch .Lactivated\@
.Lrelu\@:
  .endif
  each rectify
.Lactivated\@:
.endm

.macro rectify
  .if SUM == FLOAT32
    v_cmp_ngt_f32 vcc_lo, 0, results[REG]
    v_cndmask_b32 results[REG], 0, results[REG], vcc_lo
  .elseif SUM == FLOAT64
    v_cmp_ngt_f64 vcc_lo, 0, results[REG:LAST]
    v_cndmask_b32 results[REG], 0, results[REG], vcc_lo
    v_cndmask_b32 results[LAST], 0, results[LAST], vcc_lo
  .elseif A_SIGNED || B_SIGNED
    v_max_i32 results[REG], 0, results[REG]
  .endif
.endm

// sigmoid(z) is 1 / (1 + 2^(-z * log2(e))).
.macro gate_singles
  s_cmp_eq_u32 activation, GELU
  s_cbranch_scc0 .Lsilu\@
  s_mov_b32 scratch[0], -LOG2_E * GELU_LINEAR
  each v_mul_f32 gates[REG], results[REG], results[REG]
  each v_fma_f32 gates[REG], gates[REG], -LOG2_E * GELU_CUBIC, scratch[0]
  each v_mul_f32 gates[REG], gates[REG], results[REG]
  s_branch .Lgated\@
.Lsilu\@:
  each v_mul_f32 gates[REG], -LOG2_E, results[REG]
.Lgated\@:
  each v_exp_f32 gates[REG], gates[REG]
  each v_add_f32 gates[REG], 1.0, gates[REG]
  each v_rcp_f32 gates[REG], gates[REG]
  each v_mul_f32 results[REG], results[REG], gates[REG]
.endm

// Loads `scratch` with a double.
.macro constant value
  s_mov_b32 scratch[0], (\value) & 0xffffffff
  s_mov_b32 scratch[1], (\value) >> 32
.endm

// With t = exp(-|z|), which cannot overflow, sigmoid(z) is 1 / (1 + t) for a
// positive z and t / (1 + t) for a negative one. z has the sign of x.
.macro gate_doubles
  .vreg whole, results.count
  .vreg series, results.count
  each v_mul_f64 gates[REG:LAST], results[REG:LAST], 1.0
  s_cmp_eq_u32 activation, GELU
  s_cbranch_scc0 .Lgated\@
  each v_mul_f64 gates[REG:LAST], results[REG:LAST], results[REG:LAST]
  constant GELU_CUBIC
  each v_mul_f64 gates[REG:LAST], gates[REG:LAST], scratch
  constant GELU_LINEAR
  each v_add_f64 gates[REG:LAST], gates[REG:LAST], scratch
  each v_mul_f64 gates[REG:LAST], gates[REG:LAST], results[REG:LAST]
.Lgated\@:
  exponentiate

  // Two of Newton's steps bring the reciprocal to full precision.
  each v_add_f64 series[REG:LAST], gates[REG:LAST], 1.0
  each choose_numerator
  each v_mul_f64 results[REG:LAST], results[REG:LAST], gates[REG:LAST]
  each v_rcp_f64 gates[REG:LAST], series[REG:LAST]
  .rept 2
    each v_fma_f64 whole[REG:LAST], -series[REG:LAST], gates[REG:LAST], 1.0
    each v_fma_f64 gates[REG:LAST], gates[REG:LAST], whole[REG:LAST], gates[REG:LAST]
  .endr
  each v_mul_f64 results[REG:LAST], results[REG:LAST], gates[REG:LAST]
  .free whole, series
.endm

// Keeps t for a negative x, and otherwise makes it 1.
.macro choose_numerator
  v_cmp_gt_i32 vcc_lo, 0, results[LAST]
  v_cndmask_b32 gates[REG], 0, gates[REG], vcc_lo
  v_cndmask_b32 gates[LAST], 0x3ff00000, gates[LAST], vcc_lo
.endm

// gates = exp(-|gates|), as 2^whole * exp(rest). The rest is at most ln(2) / 2,
// where Taylor's series is exact to the last bit by its 13th power.
.macro exponentiate
  constant -800.0                    // from where on it is 0
  each v_max_f64 gates[REG:LAST], -abs(gates[REG:LAST]), scratch
  constant LOG2_E
  each v_mul_f64 whole[REG:LAST], gates[REG:LAST], scratch
  each v_rndne_f64 whole[REG:LAST], whole[REG:LAST]
  .irp part_of_ln2, 0.6931471805599453, 2.3190468138462996e-17
    constant \part_of_ln2
    each v_fma_f64 gates[REG:LAST], -whole[REG:LAST], scratch, gates[REG:LAST]
  .endr
  .set FACTORIAL, 6227020800
  constant 1.0/FACTORIAL
  each v_mul_f64 series[REG:LAST], scratch, 1.0
  .set POWER, 13
  .rept POWER
    .set FACTORIAL, FACTORIAL / POWER
    constant 1.0/FACTORIAL
    each v_fma_f64 series[REG:LAST], series[REG:LAST], gates[REG:LAST], scratch
    .set POWER, POWER - 1
  .endr
  each v_cvt_i32_f64 whole[REG], whole[REG:LAST]
  each v_ldexp_f64 gates[REG:LAST], series[REG:LAST], whole[REG]
.endm
