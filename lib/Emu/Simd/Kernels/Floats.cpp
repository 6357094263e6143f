#include "Kernel.h"

namespace dotasm::emu::DOTASM_HOST {

namespace {

Ints needsFlush(Args X, Words Result) {
  return X.Flushes ? isDenormal(X.A) | isDenormal(X.B) | isDenormal(X.C) |
                         isDenormal(Result)
                   : Ints{};
}

template <typename Function> RowKernel singles(Function) {
  return kernel([](Args X) {
    const auto Values = Typed<Floats>::of(X);
    auto Value = Words(Function()(Values));
    return Results{Value, Ints{}, isNan(Value) | needsFlush(X, Value)};
  });
}

/// As integers that are ordered as the floats are, with -0 below +0. It is its
/// own inverse.
Ints ordinal(Words Bits) { return Ints(Bits ^ Words(Ints(Bits) >> 31) >> 1); }

template <Ints Pick(Ints, Ints)> Results pickSingle(Args X) {
  Ints Picked = Pick(Pick(ordinal(X.A), ordinal(X.B)), ordinal(X.C));
  return {Words(ordinal(Words(Picked))), Ints{},
          isNan(X.A) | isNan(X.B) | isNan(X.C) | needsFlush(X, X.A)};
}

template <typename Function> RowKernel doubles(Function) {
  return kernel<true>([](Args X) {
    Pairs A = Pairs::of(X, 0), B = Pairs::of(X, 1), C = Pairs::of(X, 2);
    const Typed<Doubles> Even{Doubles(A.Even), Doubles(B.Even),
                              Doubles(C.Even)},
        Odd{Doubles(A.Odd), Doubles(B.Odd), Doubles(C.Odd)};
    Pairs Value{Longs(Function()(Even)), Longs(Function()(Odd))};
    constexpr uint32_t Exponent = 0x7ff00000;
    return Results{Value.low(), Ints{}, (Value.high() & Exponent) == Exponent,
                   Value.high()};
  });
}

template <typename Function> RowKernel rounded(Function) {
  return singles([](const Typed<Floats> &X) {
    return build<Floats>([&](unsigned I) { return Function()(X.A[I]); });
  });
}

/// What is out of range is left to the formula.
template <bool IsSigned> Results fromSingle(Args X) {
  Ints Fits =
      (Floats(X.A) > (IsSigned ? -0x1p31F : -1)) & (Floats(X.A) < 0x1p31F);
  return {Words(__builtin_convertvector(Floats(X.A & Words(Fits)), Ints)),
          Ints{}, ~Fits};
}

} // namespace

RowKernel singleKernel(Operation Op) {
  switch (Op) {
  case Operation::Convert:
    return singles([](const Typed<Floats> &X) { return X.A; });
  case Operation::Floor:
    return rounded([](float A) { return __builtin_floorf(A); });
  case Operation::Truncate:
    return rounded([](float A) { return __builtin_truncf(A); });
  case Operation::RoundToEven:
    return rounded([](float A) { return __builtin_rintf(A); });
  case Operation::Reciprocal:
    return kernel([](Args X) {
      auto Value = Words(1 / Floats(X.A));
      return Results{Value, Ints{},
                     isNan(Value) | isDenormal(X.A) | isDenormal(Value)};
    });
  case Operation::Min:
    return kernel([](Args X) { return pickSingle<lesserOf<Ints>>(X); });
  case Operation::Max:
    return kernel([](Args X) { return pickSingle<greaterOf<Ints>>(X); });
  case Operation::Compare:
    return kernel([](Args X) {
      return Results{{}, compare<Floats>(X), needsFlush(X, X.A)};
    });
  default:
    return floatFormula<RowKernel>(Op, [](auto F) { return singles(F); });
  }
}

// The product is exact. An inexact sum is rounded to the neighbour that is odd.
RowKernel halfFmaKernel() {
  return kernel([](Args X) {
    Floats Product = Floats(X.A) * Floats(X.B), C = Floats(X.C);
    Floats Sum = Product + C, OfC = Sum - Product;
    Floats Lost = (Product - (Sum - OfC)) + (C - OfC);
    Ints TooFar = (Ints(Lost) ^ Ints(Sum)) < 0;
    Words Odd = (Words(Sum) + Words(TooFar)) | 1;
    return Results{Lost == 0 ? Words(Sum) : Odd, Ints{}, isNan(Words(Lost))};
  });
}

RowKernel toSingleKernel(bool IsSigned) {
  static constexpr auto Convert = [](Words Bits) {
    return __builtin_convertvector(Ints(Bits), Floats);
  };
  if (IsSigned)
    return plain([](Args X) { return Convert(X.A); });
  return plain([](Args X) {
    return Convert(X.A >> 16) * 65536 + Convert(X.A & 0xffff);
  });
}

RowKernel fromSingleKernel(bool IsSigned) {
  return IsSigned ? kernel([](Args X) { return fromSingle<true>(X); })
                  : kernel([](Args X) { return fromSingle<false>(X); });
}

RowKernel doubleKernel(Operation Op) {
  return floatFormula<RowKernel>(Op, [](auto F) { return doubles(F); });
}

} // namespace dotasm::emu::DOTASM_HOST
