#include "Kernel.h"

namespace dotasm::emu::DOTASM_HOST {

namespace {

/// The elements of each 16 bits, extended to that.
template <unsigned Width, bool IsSigned> struct Elements {
  static constexpr unsigned Count = 16 / Width;
  Shorts Of[Count];

  static Elements in(Words Bits) {
    Elements Result;
#pragma GCC unroll 4
    for (unsigned I = 0; I < Count; ++I) {
      Halves Top = Halves(Bits) << (16 - Width - I * Width);
      if (IsSigned)
        Result.Of[I] = Shorts(Top) >> (16 - Width);
      else
        Result.Of[I] = Shorts(I ? Top >> (16 - Width)
                                : Halves(Bits) & uint16_t((1 << Width) - 1));
    }
    return Result;
  }

  template <bool OtherIsSigned> Words dot(Words Other, Words Sum) const {
    auto Others = Elements<Width, OtherIsSigned>::in(Other);
#pragma GCC unroll 4
    for (unsigned I = 0; I < Count; ++I)
      Sum += multiplyPairs(Of[I], Others.Of[I]);
    return Sum;
  }
};

template <unsigned Width, bool SignedA, bool SignedB> Words narrowDot(Args X) {
  return Elements<Width, SignedA>::in(X.A).template dot<SignedB>(X.B, X.C);
}

/// An outer product uses each row several times running, and so takes it apart
/// only once.
template <unsigned Width, bool SignedA, bool SignedB>
[[gnu::flatten]] RowOutcome
outerProduct(const RowPlan *Plan, const RowPlan *End, uint32_t *Rows,
             uint32_t Lanes, uint32_t Flags, bool Flushes) {
  if (Lanes != UINT32_MAX) [[unlikely]]
    return plain([](Args X) { return narrowDot<Width, SignedA, SignedB>(X); })(
        Plan, End, Rows, Lanes, Flags, Flushes);
  constexpr size_t Spans = RowWords / Span;
  do {
    uint16_t Shared = Plan->In[0], Written;
    Elements<Width, SignedA> A[Spans];
#pragma GCC unroll 8
    for (size_t I = 0; I < Spans; ++I)
      A[I] = Elements<Width, SignedA>::in(load(Rows + Shared + I * Span));
    do {
      const uint32_t *B = Rows + Plan->In[1], *C = Rows + Plan->In[2];
      Written = Plan->Out;
#pragma GCC unroll 8
      for (size_t I = 0; I < Spans; ++I)
        store(
            Rows + Written + I * Span,
            A[I].template dot<SignedB>(load(B + I * Span), load(C + I * Span)));
      ++Plan;
    } while (Plan != End && Plan->In[0] == Shared && Written != Shared);
  } while (Plan != End);
  return {0, 0, End - 1};
}

template <unsigned Width, bool SignedA, bool SignedB>
RowKernel narrowDot(bool Clamps) {
  if (!Clamps)
    return outerProduct<Width, SignedA, SignedB>;
  // A sum that wraps, as a signed or an unsigned one, is left to the formula.
  return kernel([](Args X) {
    Words Sum = narrowDot<Width, SignedA, SignedB>(X);
    Ints Wraps = Ints((Sum ^ X.C) & (Sum ^ (Sum - X.C))) < 0;
    return Results{Sum, Ints{},
                   SignedA || SignedB ? Wraps : Wraps | (Sum < X.C)};
  });
}

template <unsigned Width>
RowKernel narrowDot(bool SignedA, bool SignedB, bool Clamps) {
  if (SignedA)
    return SignedB ? narrowDot<Width, true, true>(Clamps)
                   : narrowDot<Width, true, false>(Clamps);
  return SignedB ? narrowDot<Width, false, true>(Clamps)
                 : narrowDot<Width, false, false>(Clamps);
}

template <bool IsSigned> RowKernel pairDot() {
  return plain([](Args X) {
    auto Half = [](Words Bits) { return extend(Bits, 16, IsSigned); };
    return Half(X.A) * Half(X.B) + Half(X.A >> 16) * Half(X.B >> 16) + X.C;
  });
}

constexpr int NoUnit = -1000;

/// A term of a float dot: Digits * 2^Unit.
struct Term {
  Words Digits;
  Ints Negative, Unit;

  Ints signedDigits() const { return (Ints(Digits) ^ Negative) - Negative; }
};

/// The product of the low halves, in units 24 bits below its exponents.
template <unsigned FractionBits>
Term product(Words A, Words B, bool DeclinesDenormals, Ints &Declined) {
  constexpr uint32_t Top = 0x7fff >> FractionBits, One = 1 << FractionBits;
  Term Product{Words{} + (1 << (24 - 2 * FractionBits)),
               Ints((A ^ B) << 16) >> 31, Ints{} - 24 - int(Top - 1)};
  const Words Factors[] = {A, B};
#pragma GCC unroll 2
  for (Words Bits : Factors) {
    Words Field = Bits >> FractionBits & Top, Fraction = Bits & (One - 1);
    Declined |= Field == Top;
    if (DeclinesDenormals)
      Declined |= (Field == 0) & (Fraction != 0);
    Product.Digits *= Field == 0 ? Fraction : Fraction | One;
    Product.Unit += greaterOf(Ints(Field), Ints{} + 1);
  }
  Product.Unit = Product.Digits == 0 ? NoUnit : Product.Unit;
  return Product;
}

/// Follows DotAdder::step, for finite terms and a result far from the ends of
/// the range of f32.
template <unsigned FractionBits, bool OnesComplement, unsigned NumWords>
Results floatDot(Args X) {
  Words Field = X.C >> 23 & 0xff;
  Ints Declined = (Field == 0xff) | isDenormal(X.C);
  Term Sum{Field == 0 ? 0
                      : ((X.C & (SmallestNormal - 1)) | SmallestNormal) << 3,
           Ints(X.C) >> 31, Field == 0 ? NoUnit : Ints(Field) - 127 - 26};
  Term Products[2 * NumWords];
  Ints Unit = Sum.Unit;
#pragma GCC unroll 4
  for (unsigned I = 0; I < 2 * NumWords; ++I) {
    Products[I] = product<FractionBits>(
        X.word(0, I / 2) >> I % 2 * 16, X.word(1, I / 2) >> I % 2 * 16,
        OnesComplement && FractionBits < 10, Declined);
    Unit = greaterOf(Unit, Products[I].Unit);
  }

  Ints Total;
  auto Below = [](Ints Larger, const Term &T) {
    return Words(Larger - T.Unit);
  };
  if constexpr (OnesComplement) {
    Total = Ints(shiftRight(Sum.Digits, Below(Unit, Sum)));
    for (const Term &P : Products)
      Total += Ints(shiftRight(P.Digits, Below(Unit, P))) ^ P.Negative ^
               Sum.Negative;
    Total = Unit == NoUnit ? 0 : (Total ^ Sum.Negative) - Sum.Negative;
  } else {
    Total = Sum.Unit + 26 < Unit
                ? 0
                : shiftRight(Sum.signedDigits(), Below(Unit, Sum));
    for (unsigned I = 0; I < 2 * NumWords; I += 2) {
      const Term &P = Products[I], &Q = Products[I + 1];
      Ints Shared = greaterOf(P.Unit, Q.Unit);
      Total += shiftRight(shiftRight(P.signedDigits(), Below(Shared, P)) +
                              shiftRight(Q.signedDigits(), Below(Shared, Q)),
                          Words(Unit - Shared));
    }
  }
  Words Bits =
      Words(__builtin_convertvector(Total, Floats)) + (Words(Unit) << 23);
  Declined |= (Unit != NoUnit) & ((Unit < -126) | (Unit > 96));
  return {Total == 0 ? 0 : Bits, Ints{}, Declined};
}

template <unsigned FractionBits>
RowKernel floatDot(bool OnesComplement, unsigned NumWords) {
  if (OnesComplement)
    return kernel([](Args X) { return floatDot<FractionBits, true, 1>(X); });
  if (NumWords == 1)
    return kernel([](Args X) { return floatDot<FractionBits, false, 1>(X); });
  return kernel([](Args X) { return floatDot<FractionBits, false, 2>(X); });
}

} // namespace

RowKernel integerDotKernel(unsigned Width, bool SignedA, bool SignedB,
                           bool Clamps) {
  if (Width == 16)
    return Clamps ? nullptr : SignedA ? pairDot<true>() : pairDot<false>();
  return Width == 8 ? narrowDot<8>(SignedA, SignedB, Clamps)
                    : narrowDot<4>(SignedA, SignedB, Clamps);
}

RowKernel floatDotKernel(bool IsBrain, bool OnesComplement, unsigned Words) {
  return IsBrain ? floatDot<7>(OnesComplement, Words)
                 : floatDot<10>(OnesComplement, Words);
}

} // namespace dotasm::emu::DOTASM_HOST
