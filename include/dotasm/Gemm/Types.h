// The types of the matrices' elements.

#ifndef DOTASM_GEMM_TYPES_H
#define DOTASM_GEMM_TYPES_H

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace dotasm::gemm {

/// The type of A and B. resultType() gives that of their products' sums.
enum class Type : uint8_t {
  F16,
  BF16,
  F32,
  F64,
  U8,
  I8,
  U4,
  I4,
  U16,
  I16,
  /// Pairs of f32 or f64, the real part first.
  C32,
  C64,
  /// OCP's E4M3 and E5M2.
  FP8,
  BF8,
  U8I8, ///< A is u8 and B is i8.
  /// A is f32, and each row of B is a run of ggml's blocks of that name.
  Q4_0,
  Q8_0,
  Q4_K,
  Q6_K,
};
inline constexpr Type AllTypes[] = {
    Type::F16,  Type::BF16, Type::F32,  Type::F64, Type::U8,
    Type::I8,   Type::U4,   Type::I4,   Type::U16, Type::I16,
    Type::C32,  Type::C64,  Type::FP8,  Type::BF8, Type::U8I8,
    Type::Q4_0, Type::Q8_0, Type::Q4_K, Type::Q6_K};

enum class ResultType : uint8_t { F32, F64, U32, I32, F16, BF16, C32, C64 };
inline constexpr ResultType AllResultTypes[] = {
    ResultType::F32, ResultType::F64,  ResultType::U32, ResultType::I32,
    ResultType::F16, ResultType::BF16, ResultType::C32, ResultType::C64};

/// The elements of B that are stored together. Only those of a quantised type
/// are more than one.
struct Block {
  unsigned Length, Bits;
};

namespace detail {

struct TypeInfo {
  std::string_view Name;
  unsigned Bits;
  ResultType Sum;
  Block OfB = {1, Bits};
};

inline constexpr TypeInfo Types[] = {
    {"f16", 16, ResultType::F32},
    {"bf16", 16, ResultType::F32},
    {"f32", 32, ResultType::F32},
    {"f64", 64, ResultType::F64},
    {"u8", 8, ResultType::U32},
    {"i8", 8, ResultType::I32},
    {"u4", 4, ResultType::U32},
    {"i4", 4, ResultType::I32},
    {"u16", 16, ResultType::U32},
    {"i16", 16, ResultType::I32},
    {"c32", 64, ResultType::C32},
    {"c64", 128, ResultType::C64},
    {"fp8", 8, ResultType::F32},
    {"bf8", 8, ResultType::F32},
    {"u8i8", 8, ResultType::I32},
    {"q4_0", 32, ResultType::F32, {32, 8 * 18}},
    {"q8_0", 32, ResultType::F32, {32, 8 * 34}},
    {"q4_k", 32, ResultType::F32, {256, 8 * 144}},
    {"q6_k", 32, ResultType::F32, {256, 8 * 210}}};
static_assert(std::size(Types) == std::size(AllTypes));

} // namespace detail

constexpr std::string_view name(Type T) {
  return detail::Types[size_t(T)].Name;
}
std::string_view name(ResultType T);

/// Of an element of A.
constexpr unsigned elementBits(Type T) { return detail::Types[size_t(T)].Bits; }
constexpr Block blockOfB(Type T) { return detail::Types[size_t(T)].OfB; }
/// Of the sums, alpha, beta and the bias, and by default of C.
constexpr ResultType resultType(Type T) { return detail::Types[size_t(T)].Sum; }
constexpr unsigned resultBytes(ResultType T) {
  constexpr unsigned Bytes[] = {4, 8, 4, 4, 2, 2, 8, 16};
  return Bytes[size_t(T)];
}
constexpr unsigned resultBytes(Type T) { return resultBytes(resultType(T)); }

/// Whether the sums are floats, be they real or complex.
constexpr bool isFloat(Type T) {
  return resultType(T) != ResultType::U32 && resultType(T) != ResultType::I32;
}
constexpr bool isComplex(Type T) { return T == Type::C32 || T == Type::C64; }
constexpr bool isQuantised(Type T) { return blockOfB(T).Length > 1; }

} // namespace dotasm::gemm

#endif // DOTASM_GEMM_TYPES_H
