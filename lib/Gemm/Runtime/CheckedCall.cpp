#include "Runtime/CheckedCall.h"

#include "Runtime/Text.h"

#include <bit>
#include <cmath>

namespace dotasm::gemm {

Result<uint64_t> factorBits(std::string_view Name, double Value, Type T) {
  // The kernels look for a zero beta by its bits, so -0 must become +0.
  if (T == Type::F64 || T == Type::C64)
    return Value == 0 ? 0 : std::bit_cast<uint64_t>(Value);
  if (isFloat(T)) {
    auto Narrow = float(Value);
    if (std::isinf(Narrow) && !std::isinf(Value))
      return invalid(Name, " is ", Value, ", which is too large for f32");
    return uint64_t(Narrow == 0 ? 0 : std::bit_cast<uint32_t>(Narrow));
  }
  if (!(Value >= INT32_MIN && Value <= UINT32_MAX) ||
      Value != std::trunc(Value))
    return invalid(Name, " is ", Value, "; with type ", name(T),
                   " it must be an integer that fits in 32 bits");
  return uint64_t(uint32_t(int64_t(Value)));
}

static Result<FactorBits> bothParts(std::string_view Name, double Real,
                                    double Imag, Type T) {
  if (Imag != 0 && !isComplex(T))
    return invalid(Name, " has the imaginary part ", Imag, ", but type ",
                   name(T), " is real");
  Result<uint64_t> First = factorBits(Name, Real, T);
  if (!First.ok())
    return First.status();
  Result<uint64_t> Second = Imag == 0 ? 0 : factorBits(Name, Imag, T);
  if (!Second.ok())
    return Second.status();
  return FactorBits{*First, *Second};
}

constexpr std::string_view Names[] = {"a", "b", "c"};

template <class Pointer>
static Result<Storage> shapeOf(const Problem &P, Role Which,
                               const Matrix<Pointer> &X) {
  if (!X.Pointers)
    return Storage::of(P, Which, X.Ld, X.Stride);
  std::string_view Name = Names[size_t(Which)];
  if (X.Data)
    return invalid(Name, "_pointers and ", Name,
                   " are both given; give only one of the two");
  Problem One = P;
  One.Batch = std::min<int64_t>(P.Batch, 1);
  return Storage::of(One, Which, X.Ld);
}

template <class Pointer> static uint64_t addressOf(const Matrix<Pointer> &X) {
  return X.Pointers ? uintptr_t(X.Pointers) : uintptr_t(X.Data);
}

Result<CheckedCall> CheckedCall::check(const Problem &P, const Operands &Args) {
  if (Status Bad = validate(P); !Bad.ok())
    return Bad;
  Result<Storage> A = shapeOf(P, Role::A, Args.A),
                  B = shapeOf(P, Role::B, Args.B),
                  C = shapeOf(P, Role::C, Args.C);
  Result<FactorBits> Alpha = bothParts("alpha", Args.Alpha, Args.AlphaImag,
                                       P.Elements),
                     Beta = bothParts("beta", Args.Beta, Args.BetaImag,
                                      P.Elements);
  for (const Status *Each :
       {&A.status(), &B.status(), &C.status(), &Alpha.status(), &Beta.status()})
    if (!Each->ok())
      return *Each;
  if (Args.Bias && !P.HasBias)
    return invalid("bias is given, but has_bias is not set");
  if (Args.PointerAlignment & (Args.PointerAlignment - 1))
    return invalid("pointer_alignment is ", Args.PointerAlignment,
                   "; it must be 0 or a power of two");

  CheckedCall Call = {
      P,
      {*A, *B, *C},
      {addressOf(Args.A), addressOf(Args.B), addressOf(Args.C)},
      {bool(Args.A.Pointers), bool(Args.B.Pointers), bool(Args.C.Pointers)},
      Args.PointerAlignment,
      uintptr_t(Args.Bias),
      *Alpha,
      *Beta};
  // An empty sum is zero even if alpha is infinite.
  if (Call.Alpha.isZero() || !P.K) {
    Call.Alpha = {};
    Call.Size.K = 0;
  }
  bool KeepsC = Args.Beta == 1 && Args.BetaImag == 0 && !P.HasBias &&
                P.Function == Activation::None;
  Call.IsEmpty = !C->bytes() || (!Call.Size.K && KeepsC);
  return Call;
}

Status validate(const Problem &P, const Operands &Args) {
  return CheckedCall::check(P, Args).status();
}

Status CheckedCall::checkPointers() const {
  constexpr auto C = size_t(Role::C);
  if (IsEmpty)
    return {};
  for (size_t I = Size.K ? 0 : C; I <= C; ++I) {
    if (!Addresses[I])
      return invalid(Names[I], " is a null pointer");
    if (HasPointers[I] && Addresses[I] % PointerBytes)
      return invalid(Names[I], "_pointers is not aligned to ", PointerBytes,
                     " bytes");
    const Storage &S = Shapes[I];
    if (unsigned Alignment = S.alignment(); Addresses[I] % Alignment)
      return 8 * Alignment < S.Bits
                 ? invalid(Names[I], " is not aligned to ", Alignment, " bytes")
                 : invalid(Names[I], " is not aligned to its elements of ",
                           Alignment, " bytes");
    if (I != C && Addresses[I] == Addresses[C])
      return invalid("c is the same memory as ", Names[I],
                     "; a product cannot be computed in place");
  }
  if (!Size.HasBias)
    return {};
  if (!Bias)
    return invalid("bias is a null pointer");
  if (Bias == Addresses[C])
    return invalid("c is the same memory as bias, which every row reads");
  if (unsigned Alignment =
          resultBytes(Size.Elements) >> isComplex(Size.Elements);
      Bias % Alignment)
    return invalid("bias is not aligned to ", Alignment, " bytes");
  return {};
}

} // namespace dotasm::gemm
