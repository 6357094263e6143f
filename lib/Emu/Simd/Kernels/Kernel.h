// Makes a RowKernel of a function on one vector of lanes.

#ifndef DOTASM_LIB_EMU_KERNELS_KERNEL_H
#define DOTASM_LIB_EMU_KERNELS_KERNEL_H

#include "Vector.h"

namespace dotasm::emu::DOTASM_HOST {

using isa::Operation;

// RowKernels describes these.
RowKernel integerKernel(Operation Op, bool IsSigned, bool SetsFlag);
RowKernel addConstantKernel();
RowKernel wideIntegerKernel(Operation Op, bool IsSigned);
RowKernel singleKernel(Operation Op);
RowKernel doubleKernel(Operation Op);
RowKernel halfFmaKernel();
RowKernel toSingleKernel(bool IsSigned);
RowKernel fromSingleKernel(bool IsSigned);
RowKernel integerDotKernel(unsigned Width, bool SignedA, bool SignedB,
                           bool Clamps);
RowKernel floatDotKernel(bool IsBrain, bool OnesComplement, unsigned Words);

/// Some lanes of the sources.
struct Sources {
  const RowPlan &Plan;
  const uint32_t *Rows;
  uint32_t Flags;
  bool Flushes;
  unsigned At;
  Words A = word(0, 0), B = word(1, 0), C = word(2, 0);

  Words word(unsigned Source, unsigned Index) const {
    return load(Rows + Plan.In[Source] + Index * RowWords + At);
  }
  Ints flag() const { return spread(Flags, At); }
};
using Args = const Sources &;

/// The same as a common formula takes them.
template <typename Vector> struct Typed {
  Vector A, B, C;
  Ints Flag = {};

  static Typed of(Args X) {
    return {Vector(X.A), Vector(X.B), Vector(X.C), X.flag()};
  }
  Vector count(Vector Value) const { return Value & 31; }
  Vector choose(Vector Set, Vector Clear) const { return Flag ? Set : Clear; }
  Vector carry() const { return Vector(-Flag); }
  Vector fma() const { return fusedMultiplyAdd(A, B, C); }
};

struct Results {
  Words Value = {};
  Ints Flag = {}, Declined = {};
  Words High = {};
};

template <bool IsWide, typename Function>
RowOutcome runPlan(const RowPlan &Plan, uint32_t *Rows, uint32_t Lanes,
                   uint32_t Flags, bool Flushes) {
  RowOutcome Outcome = {0, 0, &Plan};
  constexpr unsigned Spans = RowWords / Span;
  Words Values[2 * Spans];
#pragma GCC unroll 8
  for (unsigned I = 0; I < Spans; ++I) {
    Results R = Function()(Sources{Plan, Rows, Flags, Flushes, I * Span});
    Values[I] = R.Value;
    Values[Spans + I] = R.High;
    Outcome.Flags |= gather(R.Flag) << I * Span;
    Outcome.Declined |= gather(R.Declined) << I * Span;
  }
  uint32_t *Out = Rows + Plan.Out;
  Outcome.Declined &= Lanes;
  Lanes &= ~Outcome.Declined;
  constexpr unsigned Count = IsWide ? 2 * Spans : Spans;
  if (Lanes != UINT32_MAX) [[unlikely]] {
#pragma GCC unroll 16
    for (unsigned I = 0; I < Count; ++I)
      Values[I] =
          spread(Lanes, I % Spans * Span) ? Values[I] : load(Out + I * Span);
  }
#pragma GCC unroll 16
  for (unsigned I = 0; I < Count; ++I)
    store(Out + I * Span, Values[I]);
  return Outcome;
}

template <bool IsWide = false, typename Function> RowKernel kernel(Function) {
  return [](const RowPlan *Plan, const RowPlan *End, uint32_t *Rows,
            uint32_t Lanes, uint32_t Flags,
            bool Flushes) __attribute__((flatten)) {
    RowOutcome Outcome;
    do
      Outcome = runPlan<IsWide, Function>(*Plan, Rows, Lanes, Flags, Flushes);
    while (++Plan != End && !Outcome.Declined);
    return Outcome;
  };
}

template <typename Function> RowKernel plain(Function) {
  return kernel([](Args X) { return Results{Words(Function()(X))}; });
}

/// The bits of a predicate are less, equal, greater and unordered.
inline Ints holds(Args X, Ints Less, Ints Equal, Ints Greater) {
  auto Wants = [&](int Bit) { return -int(X.Plan.Condition >> Bit & 1); };
  return (Less & Wants(0)) | (Equal & Wants(1)) | (Greater & Wants(2)) |
         (~(Less | Equal | Greater) & Wants(3));
}
template <typename Vector> Ints compare(Args X) {
  auto A = Vector(X.A), B = Vector(X.B);
  return holds(X, A<B, A == B, A> B);
}

/// 64-bit values of the even lanes and of the odd ones.
struct Pairs {
  Longs Even, Odd;

  static Pairs join(Words Low, Words High) {
    return {(Longs(Low) & UINT32_MAX) | Longs(High) << 32,
            Longs(Low) >> 32 | Longs(High) >> 32 << 32};
  }
  static Pairs of(Args X, unsigned Source) {
    return join(X.word(Source, 0), X.word(Source, 1));
  }
  Words low() const { return Words((Even & UINT32_MAX) | Odd << 32); }
  Words high() const { return Words(Even >> 32 | Odd >> 32 << 32); }
};

inline Ints isNan(Words Bits) {
  return Ints(Bits & Magnitude) > int32_t(Infinity);
}
inline Ints isDenormal(Words Bits) {
  return (Bits & Magnitude) - 1 < SmallestNormal - 1;
}

} // namespace dotasm::emu::DOTASM_HOST

#endif // DOTASM_LIB_EMU_KERNELS_KERNEL_H
