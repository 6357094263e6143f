#include "dotasm/Gemm/Trial.h"

#include "Runtime/Text.h"
#include "Tune/Elements.h"
#include "Tune/HostMemory.h"

#include <algorithm>
#include <random>

namespace dotasm::gemm {
namespace {

uint64_t randomFloat(Format F, uint64_t Random) {
  uint64_t Exponent = (uint64_t(1) << (F.Exponent - 1)) - 2 - (Random >> 62);
  uint64_t Sign = Random >> 61 & 1;
  return (Sign << F.Exponent | Exponent) << F.Fraction |
         (Random & ((uint64_t(1) << F.Fraction) - 1));
}

void setElement(uint8_t *Bytes, unsigned Bits, int64_t Index, uint64_t Value) {
  if (Bits == 4) {
    unsigned Shift = Index % 2 * 4;
    Bytes[Index / 2] = (Bytes[Index / 2] & ~(15 << Shift)) | (Value & 15)
                                                                 << Shift;
  } else {
    std::memcpy(Bytes + Index * (Bits / 8), &Value, Bits / 8);
  }
}

std::array<std::pair<HostMatrix *, Role>, 3> matricesOf(Trial &T) {
  return {{{&T.A, Role::A}, {&T.B, Role::B}, {&T.C, Role::C}}};
}

Result<HostMatrix> place(const Problem &P, Role Which, const Placement &Place) {
  Result<Storage> Tight = Storage::of(P, Which);
  if (!Tight.ok())
    return Tight.status();
  // 4-bit distances must stay even, and blocks whole.
  int64_t Unit = Tight->Bits == 4 ? 2 : Tight->BlockLength;
  int64_t Ld = Tight->Ld + Place.ExtraLd * Unit;
  Result<Storage> Shape = Storage::of(
      P, Which, Ld,
      Place.Shared ? 0 : Tight->Lines * Ld + Place.ExtraStride * Unit);
  if (!Shape.ok())
    return Shape.status();
  return HostMatrix{
      *Shape, Shape->bytesOf(Place.Offset * Unit), {}, Place.ByPointers};
}

/// Sets Count elements from First on. They are of Scalar, or of two if complex.
void fillPlain(uint8_t *Bytes, int64_t First, int64_t Count, Type T,
               Type Scalar, std::mt19937_64 &Random) {
  int64_t Parts = 1 + isComplex(T);
  Format F = formatOf(Scalar);
  for (int64_t I = First * Parts; I < (First + Count) * Parts; ++I)
    setElement(Bytes, elementBits(Scalar), I,
               isFloat(T) ? randomFloat(F, Random()) : Random());
}

/// Any bytes make a block, but for its scales. Those are small, as in a model.
void fillBlocks(std::span<uint8_t> Bytes, Type T, std::mt19937_64 &Random) {
  constexpr unsigned Smaller = 6 << 10;
  std::ranges::generate(Bytes, std::ref(Random));
  for (size_t At = 0; At < Bytes.size(); At += blockOfB(T).Bits / 8)
    for (unsigned Offset : scaleOffsets(T))
      setElement(&Bytes[At + Offset], 16, 0,
                 randomFloat(formatOf(Type::F16), Random()) - Smaller);
}

void fill(HostMatrix &X, const Problem &P, Role Which,
          std::mt19937_64 &Random) {
  const Storage &S = X.Shape;
  if (!S.bytes())
    return;
  Type T = P.Elements, Scalar = Which == Role::C ? scalarType(P.outputType())
                                                 : scalarType(T, Which);
  for (int64_t Item = 0; Item < (S.Stride ? S.Count : 1); ++Item)
    for (int64_t Line = 0; Line < S.Lines; ++Line) {
      int64_t First = Item * S.Stride + Line * S.Ld;
      if (S.BlockLength > 1)
        fillBlocks({&X.Bytes[X.Offset + S.bytesOf(First)], S.bytesOf(S.Length)},
                   T, Random);
      else
        fillPlain(&X.Bytes[X.Offset], First, S.Length, T, Scalar, Random);
    }
}

} // namespace

Result<Trial> Trial::sized(const Problem &P, std::complex<double> Alpha,
                           std::complex<double> Beta,
                           const std::array<Placement, 3> &Places) {
  if (Status Bad = validate(P); !Bad.ok())
    return Bad;
  Trial New = {.Size = P,
               .Alpha = Alpha.real(),
               .Beta = Beta.real(),
               .AlphaImag = Alpha.imag(),
               .BetaImag = Beta.imag()};
  uint64_t Total = P.HasBias ? P.N * resultBytes(P.Elements) : 0;
  for (auto [X, Which] : matricesOf(New)) {
    Result<HostMatrix> Placed = place(P, Which, Places[size_t(Which)]);
    if (!Placed.ok())
      return Placed.status();
    *X = std::move(*Placed);
    Total += X->Shape.bytes();
  }
  if (Status Bad = checkRoom("the matrices", Total); !Bad.ok())
    return Bad;
  return New;
}

Result<Trial> Trial::seeded(const Problem &P, uint64_t Seed,
                            std::complex<double> Alpha,
                            std::complex<double> Beta,
                            const std::array<Placement, 3> &Places) {
  Result<Trial> New = sized(P, Alpha, Beta, Places);
  if (!New.ok())
    return New;
  std::mt19937_64 Random(Seed);
  for (auto [X, Which] : matricesOf(*New)) {
    X->Bytes.assign(X->Offset + X->Shape.bytes(), 0xff);
    if (Which != Role::C || Beta != 0.0)
      fill(*X, P, Which, Random);
  }
  if (P.HasBias) {
    New->Bias.resize(P.N * resultBytes(P.Elements));
    fillPlain(New->Bias.data(), 0, P.N, P.Elements,
              scalarType(resultType(P.Elements)), Random);
  }
  return New;
}

} // namespace dotasm::gemm
