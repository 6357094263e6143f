#include "Tune/Elements.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace dotasm::gemm {
namespace {

int biasOf(Format F) { return (1 << (F.Exponent - 1)) - 1; }

double fromFields(Type Scalar, unsigned Bits) {
  Format F = formatOf(Scalar);
  int Top = (1 << F.Exponent) - 1, One = 1 << F.Fraction;
  int Exponent = Bits >> F.Fraction & Top, Fraction = Bits & (One - 1);
  double Size = std::ldexp(Exponent ? One + Fraction : Fraction,
                           std::max(Exponent, 1) - biasOf(F) - F.Fraction);
  // E4M3 has no infinity, and only one NaN of each sign.
  if (Exponent == Top && (Scalar != Type::FP8 || Fraction == One - 1))
    Size = Fraction ? NAN : INFINITY;
  return Bits >> (F.Exponent + F.Fraction) ? -Size : Size;
}

double half(const uint8_t *At) { return element(Type::F16, At, 0); }

/// Two f16, 12 bytes with a 6-bit scale and minimum for each 32 elements, and
/// 128 bytes in runs of 32: low nibbles for one group, high ones for the next.
Weight q4KWeight(const uint8_t *Block, unsigned I) {
  unsigned Group = I / 32;
  const uint8_t *Six = Block + 4 + Group % 4;
  auto Field = [&](unsigned Which) {
    unsigned Byte = Six[4 * Which];
    return Group < 4 ? Byte % 64 : Byte / 64 * 16 + (Six[8] >> 4 * Which & 15);
  };
  unsigned Nibble = Block[16 + Group / 2 * 32 + I % 32] >> Group % 2 * 4 & 15;
  return {half(Block) * Field(0) * Nibble, half(Block + 2) * Field(1)};
}

/// 128 bytes of low nibbles, 64 of high pairs of bits, an i8 scale for each 16
/// elements, and an f16. The first two are in halves, for 128 elements each.
Weight q6KWeight(const uint8_t *Block, unsigned I) {
  unsigned Half = I / 128, Within = I % 128;
  int Low = Block[64 * Half + Within % 64] >> Within / 64 * 4 & 15;
  int High = Block[128 + 32 * Half + Within % 32] >> Within / 32 * 2 & 3;
  return {half(Block + 208) * load<int8_t>(Block + 192, I / 16) *
              (16 * High + Low - 32),
          0};
}

} // namespace

Type scalarType(Type T, Role Which) {
  if (T == Type::U8I8)
    return Which == Role::A ? Type::U8 : Type::I8;
  return isComplex(T) || isQuantised(T) ? scalarType(resultType(T)) : T;
}

Type scalarType(ResultType T) {
  switch (T) {
  case ResultType::F16:
    return Type::F16;
  case ResultType::BF16:
    return Type::BF16;
  case ResultType::F64:
  case ResultType::C64:
    return Type::F64;
  default:
    return Type::F32;
  }
}

Format formatOf(Type Scalar) {
  switch (Scalar) {
  case Type::FP8:
    return {4, 3};
  case Type::BF8:
    return {5, 2};
  case Type::F16:
    return {5, 10};
  case Type::BF16:
    return {8, 7};
  case Type::F64:
    return {11, 52};
  default:
    return {8, 23};
  }
}

double element(Type Scalar, const uint8_t *Bytes, int64_t Index) {
  auto Nibble = [&] { return Bytes[Index / 2] >> Index % 2 * 4 & 15; };
  switch (Scalar) {
  case Type::FP8:
  case Type::BF8:
    return fromFields(Scalar, Bytes[Index]);
  case Type::F16:
    return fromFields(Scalar, load<uint16_t>(Bytes, Index));
  case Type::BF16:
    return std::bit_cast<float>(uint32_t(load<uint16_t>(Bytes, Index)) << 16);
  case Type::F32:
    return load<float>(Bytes, Index);
  case Type::F64:
    return load<double>(Bytes, Index);
  case Type::U8:
    return Bytes[Index];
  case Type::I8:
    return load<int8_t>(Bytes, Index);
  case Type::U4:
    return Nibble();
  case Type::I4:
    return (Nibble() ^ 8) - 8;
  case Type::U16:
    return load<uint16_t>(Bytes, Index);
  case Type::I16:
    return load<int16_t>(Bytes, Index);
  default:
    return NAN;
  }
}

double roundTo(Format F, double Value) {
  if (!std::isfinite(Value) || Value == 0)
    return Value;
  int Last = std::max(std::ilogb(Value), 1 - biasOf(F)) - F.Fraction;
  double Rounded = std::ldexp(std::nearbyint(std::ldexp(Value, -Last)), Last);
  return std::abs(Rounded) < std::ldexp(2, biasOf(F))
             ? Rounded
             : std::copysign(INFINITY, Value);
}

Weight weight(Type T, const uint8_t *Bytes, int64_t Index) {
  auto [Length, Bits] = blockOfB(T);
  const uint8_t *Block = Bytes + Index / Length * (Bits / 8);
  unsigned I = Index % Length;
  switch (T) {
  case Type::Q4_0: // An f16, and 16 bytes whose low nibbles come first.
    return {half(Block) * ((Block[2 + I % 16] >> I / 16 * 4 & 15) - 8), 0};
  case Type::Q8_0: // An f16, and 32 i8.
    return {half(Block) * load<int8_t>(Block + 2, I), 0};
  case Type::Q4_K:
    return q4KWeight(Block, I);
  default:
    return q6KWeight(Block, I);
  }
}

std::span<const unsigned> scaleOffsets(Type T) {
  static constexpr unsigned First[] = {0, 2}, Last[] = {208};
  if (T == Type::Q6_K)
    return Last;
  return {First, T == Type::Q4_K ? 2U : 1U};
}

} // namespace dotasm::gemm
