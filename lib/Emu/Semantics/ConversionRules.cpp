// Conversions between types, and packing.

#include "Semantics/Formula.h"

#include <algorithm>
#include <cmath>

using dotasm::isa::Type;

namespace dotasm::emu {

/// Toward zero and saturating; a NaN gives 0.
static uint64_t toInteger(double Value, Type To) {
  if (std::isnan(Value))
    return 0;
  auto Max = double(lowBits(To.Width - isSigned(To)));
  return int64_t(std::clamp(Value, isSigned(To) ? -Max - 1 : 0, Max)) &
         lowBits(To.Width);
}

static uint64_t convertOne(const Formula &F, double Value, FloatMode Mode) {
  Type To = F.Result;
  switch (F.Op) {
  case Operation::ConvertFloor:
    return toInteger(std::floor(Value), To);
  case Operation::ConvertNearest:
    return toInteger(std::floor(Value + 0.5), To);
  case Operation::ConvertNormalized:
    Value = std::clamp(Value, -1.0, 1.0) * lowBits(To.Width - isSigned(To));
    return toInteger(roundToEven(Value), To);
  case Operation::ConvertTowardZero: {
    // Every bit of the rounding fields set means toward zero.
    Mode.Bits |= 15 << FloatMode::RoundingAt;
    Formula Unscaled = F;
    Unscaled.OutputScale = 0;
    return writeFloat(Unscaled, Value, Mode);
  }
  default:
    if (To.isFloat())
      return writeFloat(F, Value, Mode);
    if (!isFloating(To))
      return toInteger(Value, To);
    return formatOf(To).narrow(Value, Rounding::NearestEven,
                               Mode.halfSaturates());
  }
}

/// Each element of the result comes from a source of its own, or else from an
/// element of the only one.
static LaneResult convert(const Formula &F, const LaneInputs &In) {
  Type From = F.Sources[0];
  uint64_t Result = 0;
  for (unsigned I = 0; I < F.Result.Count; ++I) {
    uint64_t Bits = F.NumSources == 2
                        ? In.Values[I]
                        : In.Values[0] >> (I + F.Parameter) * From.Width;
    Result |= convertOne(F, readNumber(From, Bits, In.Mode), In.Mode)
              << I * F.Result.Width;
  }
  return {Result};
}

static LaneResult convertSixteenths(const Formula &F, const LaneInputs &In) {
  auto Sixteenths = int64_t(extend(In.Values[0], 4, true));
  return {writeFloat(F, double(Sixteenths) / 16, In.Mode)};
}

static uint64_t replaceByte(uint64_t Word, unsigned Index, uint64_t Byte) {
  return (uint32_t(Word) & ~(0xffU << 8 * Index)) | Byte << 8 * Index;
}

static LaneResult convertIntoByte(const Formula &F, const LaneInputs &In) {
  double Value = roundToEven(readNumber(F.Sources[0], In.Values[0], In.Mode));
  return {replaceByte(In.Values[2], In.Values[1] & 3,
                      toInteger(Value, {ElementKind::Unsigned, 8, 1}))};
}

/// The high bits of B are added below the last digit kept, and the sum is cut.
/// C is the old destination.
static LaneResult convertStochastic(const Formula &F, const LaneInputs &In) {
  FloatFormat Format = formatOf(F.Result);
  double Value = readNumber(F.Sources[0], In.Values[0], In.Mode);
  if (std::isfinite(Value) && Value != 0) {
    int Unit =
        std::max(std::ilogb(Value), Format.minExponent()) - Format.FractionBits;
    int Digits = Single.FractionBits - Format.FractionBits;
    double Noise = std::ldexp(uint32_t(In.Values[1]) >> (32 - Digits), -Digits);
    double Units = std::floor(std::ldexp(std::fabs(Value), -Unit) + Noise);
    Value = std::copysign(std::ldexp(Units, Unit), Value);
  }
  return {replaceByte(
      In.Values[2], F.Parameter,
      Format.narrow(Value, Rounding::NearestEven, In.Mode.halfSaturates()))};
}

static LaneResult packHalves(const Formula &F, const LaneInputs &In) {
  auto HalfOf = [&](unsigned I) {
    return In.Values[I] >> 16 * (F.Parameter >> I & 1) & 0xffff;
  };
  return {HalfOf(0) | HalfOf(1) << 16};
}

Rule conversionRule(const Formula &F) {
  switch (F.Op) {
  case Operation::Convert:
  case Operation::ConvertElement:
  case Operation::ConvertTowardZero:
  case Operation::ConvertFloor:
  case Operation::ConvertNearest:
  case Operation::ConvertNormalized:
    return convert;
  case Operation::ConvertSixteenths:
    return convertSixteenths;
  case Operation::ConvertIntoByte:
    return convertIntoByte;
  case Operation::ConvertStochastic:
    // How the other kinds use their random bits is not known.
    return F.Result.Width == 8 && F.Sources[0].Width == 32 ? convertStochastic
                                                           : nullptr;
  case Operation::PackHalves:
    return packHalves;
  default:
    return nullptr;
  }
}

} // namespace dotasm::emu
