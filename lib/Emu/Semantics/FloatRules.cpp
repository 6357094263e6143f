// Floating-point arithmetic. Every format is computed in double and narrowed
// once. For f16 and f32 that gives the correctly rounded sum, product, quotient
// and root, because double has more than twice their digits.

#include "Semantics/CommonFormulas.h"
#include "Semantics/Formula.h"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <numbers>

namespace dotasm::emu {

namespace {

struct Floats {
  Floats(const Formula &F, const LaneInputs &In)
      : F(F), In(In), A(source(0)), B(source(1)), C(source(2)) {}

  const Formula &F;
  const LaneInputs &In;
  double A, B, C;

  bool hasC() const { return F.NumSources == 3; }
  FloatFormat format() const { return formatOf(F.Sources[0]); }
  double fma() const {
    if (F.IsMixed || format() == Single)
      return std::fma(float(A), float(B), float(C));
    return std::fma(A, B, C);
  }

private:
  double source(unsigned Index) const {
    return readNumber(F.Sources[Index], In.Values[Index], In.Mode);
  }
};
using Args = const Floats &;

template <typename Function> Rule flagged(Function) {
  return [](const Formula &F, const LaneInputs &In) -> LaneResult {
    return Function()(Floats(F, In));
  };
}

/// The function decides which NaN comes out.
template <typename Function> Rule choice(Function) {
  return flagged([](Args X) {
    return LaneResult{writeFloat(X.F, Function()(X), X.In.Mode)};
  });
}

/// A NaN result is the first NaN among the sources, whatever the host makes.
template <typename Function> Rule arithmetic(Function) {
  return choice([](Args X) {
    double Value = Function()(X);
    if (!std::isnan(Value))
      return Value;
    for (double Source : {X.A, X.B, X.C})
      if (std::isnan(Source))
        return Source;
    return defaultNan();
  });
}

double flushSingle(double Value) {
  return std::fabs(Value) < FLT_MIN ? std::copysign(0.0, Value) : Value;
}

/// In f32 these ignore the mode and flush denormals. The hardware's results are
/// within one unit in the last place of ours.
template <typename Function> Rule transcendental(Function) {
  return arithmetic([](Args X) {
    return X.format() == Single ? flushSingle(Function()(flushSingle(X.A)))
                                : Function()(X.A);
  });
}

bool hasZeroFactor(Args X) { return X.A == 0 || X.B == 0; }

double unfusedMultiplyAdd(Args X, bool ZeroWins) {
  double A = flushSingle(X.A), B = flushSingle(X.B);
  float Product = ZeroWins && (A == 0 || B == 0) ? 0 : A * B;
  return flushSingle(float(flushSingle(Product) + flushSingle(X.C)));
}

/// -0 is less than +0.
bool precedes(double A, double B) {
  return A < B || (A == B && std::signbit(A) && !std::signbit(B));
}

double quieted(double Value) { return Double.widen(Double.narrow(Value)); }

/// A NaN loses, except that IEEE mode passes a signalling one on.
double pickNumber(Args X, double A, double B, bool Greater) {
  if (X.In.Mode.isIeee() && (isSignalling(A) || isSignalling(B)))
    return quieted(isSignalling(A) ? A : B);
  if (std::isnan(B) || std::isnan(A))
    return std::isnan(B) ? A : B;
  return precedes(A, B) == Greater ? B : A;
}
double lesser(Args X, double A, double B) { return pickNumber(X, A, B, false); }
double greater(Args X, double A, double B) { return pickNumber(X, A, B, true); }

/// A NaN wins.
double pickAny(double A, double B, bool Greater) {
  if (std::isnan(A) || std::isnan(B))
    return !std::isnan(A) || (isSignalling(B) && !isSignalling(A)) ? B : A;
  return precedes(A, B) == Greater ? B : A;
}
double minimum(double A, double B) { return pickAny(A, B, false); }
double maximum(double A, double B) { return pickAny(A, B, true); }

double median(Args X) {
  if (std::isnan(X.A) || std::isnan(X.B) || std::isnan(X.C))
    return lesser(X, lesser(X, X.A, X.B), X.C);
  return maximum(minimum(X.A, X.B), minimum(maximum(X.A, X.B), X.C));
}

/// The sine of Turns + Quarters / 4 turns, exact at the multiples of a quarter.
double sine(double Turns, int Quarters) {
  if (!std::isfinite(Turns) || (Turns == 0 && !Quarters))
    return Turns * 0;
  double Fraction = std::remainder(Turns, 1.0);
  double Nearest = std::round(Fraction * 4);
  double Angle = (Fraction - Nearest / 4) * 2 * std::numbers::pi;
  int Quadrant = (int(Nearest) + Quarters) & 3;
  double Value = Quadrant & 1 ? std::cos(Angle) : std::sin(Angle);
  return Quadrant & 2 ? 0 - Value : Value;
}

double fraction(Args X) {
  double BelowOne = 1 - std::ldexp(1.0, -1 - X.format().FractionBits);
  return std::min(X.A - std::floor(X.A), BelowOne);
}

double scaleByPower(Args X) {
  // A narrow format must not leave the range of double on the way.
  double Limit = X.format() == Double ? 4096 : 512;
  return std::ldexp(X.A, int(std::clamp(X.B, -Limit, Limit)));
}

/// The position of A's class in the mask of v_cmp_class.
unsigned classOf(FloatFormat Format, uint64_t Bits) {
  double Value = Format.widen(Bits);
  if (std::isnan(Value))
    return !isSignalling(Value);
  unsigned Rank = Value == 0                    ? 0
                  : !Format.exponentField(Bits) ? 1
                  : std::isfinite(Value)        ? 2
                                                : 3;
  return std::signbit(Value) ? 5 - Rank : 6 + Rank;
}

/// Where the direction (A, B, C) meets a cube map.
struct CubePoint {
  double Face, S, T, Major;
};

CubePoint projectOnCube(Args X) {
  double A = X.A, B = X.B, C = X.C;
  if (std::fabs(C) >= std::fabs(A) && std::fabs(C) >= std::fabs(B))
    return {C < 0 ? 5.0 : 4.0, C < 0 ? -A : A, -B, 2 * C};
  if (std::fabs(B) >= std::fabs(A))
    return {B < 0 ? 3.0 : 2.0, A, B < 0 ? -C : C, 2 * B};
  return {A < 0 ? 1.0 : 0.0, A < 0 ? C : -C, -B, 2 * A};
}

/// 53 bits of 2/pi from the segment B on, placed for the exponent of A.
double trigReduce(Args X) {
  static constexpr uint64_t TwoOverPi[] = {
      0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
      0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c,
      0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41,
      0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
      0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
      0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08,
      0x56033046fc7b6bab};
  constexpr int KnownBits = 1201, Digits = 53;
  int Exponent = Double.exponentField(X.In.Values[0]);
  int First = (X.In.Values[1] & 31) * Digits + std::max(Exponent - 1077, 0);
  uint64_t Segment = 0;
  for (int At = First; At < First + Digits; ++At)
    Segment = Segment << 1 |
              (At < KnownBits && TwoOverPi[At / 64] >> (63 - At % 64) & 1);
  return std::ldexp(double(Segment),
                    (Exponent >= 1968 ? 128 : 0) - Digits - First);
}

Rule productRule(Operation Op) {
  switch (Op) {
  case Operation::MultiplyAdd:
    return arithmetic([](Args X) { return unfusedMultiplyAdd(X, false); });
  case Operation::LegacyMultiplyAdd:
    return arithmetic([](Args X) { return unfusedMultiplyAdd(X, true); });
  case Operation::LegacyMultiply:
    return arithmetic([](Args X) { return hasZeroFactor(X) ? 0 : X.A * X.B; });
  case Operation::LegacyFusedMultiplyAdd:
    return arithmetic([](Args X) { return hasZeroFactor(X) ? X.C : X.fma(); });
  case Operation::LightingMultiply:
    return arithmetic([](Args X) -> double {
      if (X.B > -FLT_MAX && X.C > 0)
        return hasZeroFactor(X) ? 0 : X.A * X.B;
      return -FLT_MAX;
    });
  default:
    return nullptr;
  }
}

Rule orderRule(Operation Op) {
  switch (Op) {
  case Operation::Min:
    return choice([](Args X) {
      double Least = lesser(X, X.A, X.B);
      return X.hasC() ? lesser(X, Least, X.C) : Least;
    });
  case Operation::Max:
    return choice([](Args X) {
      double Most = greater(X, X.A, X.B);
      return X.hasC() ? greater(X, Most, X.C) : Most;
    });
  case Operation::Median:
    return choice([](Args X) { return median(X); });
  case Operation::MinThenMax:
    return choice([](Args X) { return greater(X, lesser(X, X.A, X.B), X.C); });
  case Operation::MaxThenMin:
    return choice([](Args X) { return lesser(X, greater(X, X.A, X.B), X.C); });
  case Operation::Minimum:
    return choice([](Args X) {
      return minimum(minimum(X.A, X.B), X.hasC() ? X.C : X.B);
    });
  case Operation::Maximum:
    return choice([](Args X) {
      return maximum(maximum(X.A, X.B), X.hasC() ? X.C : X.B);
    });
  case Operation::MinimumThenMaximum:
    return choice([](Args X) { return maximum(minimum(X.A, X.B), X.C); });
  case Operation::MaximumThenMinimum:
    return choice([](Args X) { return minimum(maximum(X.A, X.B), X.C); });
  case Operation::Compare:
    return flagged([](Args X) {
      unsigned Outcome = X.A < X.B ? 1 : X.A == X.B ? 2 : X.A > X.B ? 4 : 8;
      return LaneResult{0, bool(unsigned(X.F.Condition) & Outcome)};
    });
  case Operation::Classify:
    return flagged([](Args X) {
      const uint64_t *Bits = X.In.Values;
      return LaneResult{0, bool(Bits[1] >> classOf(X.format(), Bits[0]) & 1)};
    });
  case Operation::CompareSwap:
    return flagged([](Args X) { return LaneResult{X.In.Values[X.A == X.C]}; });
  case Operation::CompareSwapReversed:
    return flagged(
        [](Args X) { return LaneResult{X.In.Values[X.A == X.B ? 2 : 0]}; });
  default:
    return nullptr;
  }
}

Rule partsRule(Operation Op) {
  switch (Op) {
  case Operation::Truncate:
    return arithmetic([](Args X) { return std::trunc(X.A); });
  case Operation::Ceiling:
    return arithmetic([](Args X) { return std::ceil(X.A); });
  case Operation::Floor:
    return arithmetic([](Args X) { return std::floor(X.A); });
  case Operation::RoundToEven:
    return arithmetic([](Args X) { return roundToEven(X.A); });
  case Operation::Fraction:
    return arithmetic([](Args X) { return fraction(X); });
  case Operation::Mantissa:
    return arithmetic([](Args X) {
      int Exponent = 0;
      return std::frexp(X.A, &Exponent);
    });
  case Operation::Exponent:
    return flagged([](Args X) {
      int Exponent = std::isfinite(X.A) && X.A != 0 ? std::ilogb(X.A) + 1 : 0;
      return LaneResult{Exponent & lowBits(X.F.Result.Width)};
    });
  case Operation::ScaleByPower:
    return arithmetic([](Args X) { return scaleByPower(X); });
  default:
    return nullptr;
  }
}

Rule functionRule(Operation Op) {
  switch (Op) {
  case Operation::Exp2:
    return transcendental([](double A) { return std::exp2(A); });
  case Operation::Log2:
    return transcendental([](double A) { return std::log2(A); });
  case Operation::Reciprocal:
    return transcendental([](double A) { return 1 / A; });
  case Operation::ReciprocalRoot:
    return transcendental([](double A) { return 1 / std::sqrt(A); });
  case Operation::SquareRoot:
    return transcendental([](double A) { return std::sqrt(A); });
  case Operation::HyperbolicTangent:
    return arithmetic([](Args X) { return std::tanh(X.A); });
  case Operation::Sine:
    return arithmetic([](Args X) { return sine(X.A, 0); });
  case Operation::Cosine:
    return arithmetic([](Args X) { return sine(X.A, 1); });
  case Operation::TrigReduce:
    return choice([](Args X) { return trigReduce(X); });
  case Operation::CubeFace:
    return choice([](Args X) { return projectOnCube(X).Face; });
  case Operation::CubeS:
    return choice([](Args X) { return projectOnCube(X).S; });
  case Operation::CubeT:
    return choice([](Args X) { return projectOnCube(X).T; });
  case Operation::CubeMajorAxis:
    return choice([](Args X) { return projectOnCube(X).Major; });
  default:
    return nullptr;
  }
}

} // namespace

Rule floatRule(const Formula &F) {
  for (auto *Find : {productRule, orderRule, partsRule, functionRule})
    if (Rule Found = Find(F.Op))
      return Found;
  return floatFormula<Rule>(F.Op, [](auto Value) { return arithmetic(Value); });
}

} // namespace dotasm::emu
