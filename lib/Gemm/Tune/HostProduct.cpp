#include "Tune/HostProduct.h"

#include "Tune/Elements.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace dotasm::gemm {

static std::vector<double> sizesOf(std::vector<double> Values) {
  for (double &Each : Values)
    Each = std::abs(Each);
  return Values;
}

HostProduct::HostProduct(const Trial &T, int64_t Item,
                         std::span<const int64_t> Rows,
                         std::span<const int64_t> Columns)
    : T(T), Item(Item), Rows(Rows), Columns(Columns),
      Sums(Rows.size() * Columns.size()) {
  int64_t K = T.Alpha == 0 && T.AlphaImag == 0 ? 0 : T.Size.K;
  for (; First < K; First += Depth) {
    Count = std::min(Depth, K - First);
    if (isComplex(T.Size.Elements))
      addComplex();
    else if (isQuantised(T.Size.Elements))
      addQuantised();
    else
      addReal();
  }
}

template <class Reader>
HostProduct::Panel HostProduct::gather(Role Which, const Reader &Read) const {
  bool IsA = Which == Role::A;
  const HostMatrix &X = IsA ? T.A : T.B;
  Panel Values;
  Values.reserve((IsA ? Rows : Columns).size() * Count);
  for (int64_t Line : IsA ? Rows : Columns)
    for (int64_t At = First; At < First + Count; ++At)
      Values.push_back(
          Read(&X.Bytes[X.Offset], IsA ? X.Shape.indexOf(Item, Line, At)
                                       : X.Shape.indexOf(Item, At, Line)));
  return Values;
}

HostProduct::Panel HostProduct::scalars(Role Which, unsigned Part) const {
  Type Scalar = scalarType(T.Size.Elements, Which);
  int64_t Parts = 1 + isComplex(T.Size.Elements);
  return gather(Which, [&](const uint8_t *Bytes, int64_t Index) {
    return element(Scalar, Bytes, Index * Parts + Part);
  });
}

void HostProduct::addProducts(double Sum::*To, const Panel &Left,
                              const Panel &Right, double Sign) {
  Sum *Next = Sums.data();
  for (auto Row = Left.begin(); Row != Left.end(); Row += Count)
    for (auto Column = Right.begin(); Column != Right.end(); Column += Count)
      Next++->*To +=
          Sign * std::transform_reduce(Row, Row + Count, Column, 0.0);
}

void HostProduct::addReal() {
  Panel A = scalars(Role::A), B = scalars(Role::B);
  addProducts(&Sum::Real, A, B);
  if (isFloat(T.Size.Elements))
    return addProducts(&Sum::Magnitude, sizesOf(A), sizesOf(B));
  for (Sum &Each : Sums)
    Each.Real = wrap(Each.Real);
}

void HostProduct::addComplex() {
  const Panel A[] = {scalars(Role::A, 0), scalars(Role::A, 1)},
              B[] = {scalars(Role::B, 0), scalars(Role::B, 1)};
  double SignA = T.Size.ConjugateA ? -1 : 1, SignB = T.Size.ConjugateB ? -1 : 1;
  addProducts(&Sum::Real, A[0], B[0]);
  addProducts(&Sum::Real, A[1], B[1], -SignA * SignB);
  addProducts(&Sum::Imag, A[0], B[1], SignB);
  addProducts(&Sum::Imag, A[1], B[0], SignA);
  auto Moduli = [](const Panel(&Parts)[2]) {
    Panel Values = Parts[0];
    for (size_t I = 0; I < Values.size(); ++I)
      Values[I] = std::hypot(Values[I], Parts[1][I]);
    return Values;
  };
  addProducts(&Sum::Magnitude, Moduli(A), Moduli(B));
}

void HostProduct::addQuantised() {
  constexpr size_t Group = 32;
  // A device finds the quotient in f32, by way of a reciprocal.
  constexpr double NearTie = 0x1p-14;
  Panel A = scalars(Role::A), Doubts(A.size());
  for (size_t Start = 0; Start < A.size(); Start += Group) {
    double Step = 0x1p-126;
    for (double Each : std::span(&A[Start], Group))
      Step = std::isnan(Each) ? Each : std::max(Step, std::abs(Each) / 127);
    for (size_t I = Start; I < Start + Group; ++I) {
      double Exact = A[I] / Step, Rounded = std::nearbyint(Exact);
      A[I] = Rounded * Step;
      Doubts[I] = std::abs(Exact - Rounded) > 0.5 - NearTie ? Step : 0;
    }
  }
  Panel Sizes;
  Panel B = gather(Role::B, [&](const uint8_t *Bytes, int64_t Index) {
    auto [Scaled, Offset] = weight(T.Size.Elements, Bytes, Index);
    Sizes.push_back(std::abs(Scaled) + std::abs(Offset));
    return Scaled - Offset;
  });
  addProducts(&Sum::Real, A, B);
  addProducts(&Sum::Magnitude, sizesOf(A), Sizes);
  addProducts(&Sum::Doubt, Doubts, Sizes);
}

} // namespace dotasm::gemm
