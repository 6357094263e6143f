// Compares a device's result with the product on the host.

#include "Runtime/Text.h"
#include "Tune/Elements.h"
#include "Tune/HostProduct.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace dotasm::gemm {
namespace {

using Complex = std::complex<double>;

double activate(Activation F, double X) {
  switch (F) {
  case Activation::None:
    return X;
  case Activation::Relu:
    return X < 0 ? 0 : X;
  case Activation::Gelu:
    return X / 2 *
           (1 + std::tanh(std::sqrt(2 / std::numbers::pi) *
                          (X + 0.044715 * X * X * X)));
  case Activation::Silu:
    return X / (1 + std::exp(-X));
  }
  return NAN;
}

/// A real factor leaves an infinite part out of the other.
Complex times(Complex Factor, Complex X) {
  return Factor.imag() == 0 ? Factor.real() * X : Factor * X;
}

/// At most Most numbers from 0 to Count - 1, evenly spread, with both ends.
std::vector<int64_t> spread(int64_t Count, int64_t Most) {
  int64_t Taken = std::min(Count, std::max<int64_t>(Most, 2));
  std::vector<int64_t> Indices(Taken);
  for (int64_t I = 1; I < Taken; ++I)
    Indices[I] = I * (Count - 1) / (Taken - 1);
  return Indices;
}

class Verifier {
public:
  Verifier(const Trial &T, std::span<const uint8_t> After)
      : T(T), Elements(T.Size.Elements), After(After) {}

  Status checkGaps() const {
    const Storage &S = T.C.Shape;
    std::vector<uint8_t> Expected = T.C.Bytes;
    size_t Width = S.Bits / 8;
    for (int64_t Item = 0; S.bytes() && Item < S.Count; ++Item)
      for (int64_t Line = 0; Line < S.Lines; ++Line) {
        size_t At = T.C.Offset + (Item * S.Stride + Line * S.Ld) * Width;
        std::copy_n(&After[At], S.Length * Width, &Expected[At]);
      }
    auto Changed = std::ranges::mismatch(Expected, After).in1;
    if (Changed == Expected.end())
      return {};
    return {ErrorCode::WrongResult,
            concat("byte ", Changed - Expected.begin(),
                   " of C's memory is in no element, but was written")};
  }

  /// Checks where the rows and the columns cross, in one matrix of the batch.
  Status checkBlock(int64_t Item, std::span<const int64_t> Rows,
                    std::span<const int64_t> Columns) const {
    HostProduct Product(T, Item, Rows, Columns);
    const Sum *Each = Product.sums().data();
    for (int64_t Row : Rows)
      for (int64_t Column : Columns) {
        int64_t Index = T.C.Shape.indexOf(Item, Row, Column);
        if (std::string Why = isFloat(Elements)
                                  ? compareFloat(*Each++, Index, Column)
                                  : compareInteger(*Each++, Index, Column);
            !Why.empty())
          return {ErrorCode::WrongResult,
                  concat("C[", Row, "][", Column, "] of matrix ", Item, Why)};
      }
    return {};
  }

private:
  using Sum = HostProduct::Sum;

  /// These two say what is wrong with an element of C, if anything is.
  std::string compareInteger(const Sum &Product, int64_t Index,
                             int64_t Column) const {
    auto Shown = [&](uint32_t Bits) {
      return resultType(Elements) == ResultType::I32 ? int64_t(int32_t(Bits))
                                                     : int64_t(Bits);
    };
    int64_t Expected =
        Shown(wrap(T.Alpha) * wrap(Product.Real) +
              wrap(T.Beta) * load<uint32_t>(&T.C.Bytes[T.C.Offset], Index) +
              (T.Size.HasBias ? load<uint32_t>(T.Bias.data(), Column) : 0));
    Expected = int64_t(activate(T.Size.Function, double(Expected)));
    int64_t Actual = Shown(load<uint32_t>(&After[T.C.Offset], Index));
    return Actual == Expected
               ? ""
               : concat(" is ", Actual, ", but should be ", Expected);
  }

  std::string compareFloat(const Sum &Product, int64_t Index,
                           int64_t Column) const {
    const Problem &P = T.Size;
    bool IsWide = scalarType(resultType(Elements)) == Type::F64;
    auto Factor = [&](double Real, double Imag) {
      return IsWide ? Complex(Real, Imag) : Complex(float(Real), float(Imag));
    };
    Complex Alpha = P.K ? Factor(T.Alpha, T.AlphaImag) : 0,
            Beta = Factor(T.Beta, T.BetaImag);
    Complex Kept =
        Beta == 0.0
            ? 0
            : times(Beta, read(P.outputType(), &T.C.Bytes[T.C.Offset], Index));
    Complex Bias =
        P.HasBias ? read(resultType(Elements), T.Bias.data(), Column) : 0;
    Complex Expected = times(Alpha, {Product.Real, Product.Imag}) + Kept + Bias;

    double Epsilon = IsWide ? 0x1p-51 : 0x1p-22;
    // Within a block, the products of a quantised type are exact.
    int64_t Roundings =
        isQuantised(Elements) ? P.K / 16 + 4 : (P.K + 2) << isComplex(Elements);
    double Bound = double(Roundings) * Epsilon *
                       (std::abs(Alpha) * Product.Magnitude + std::abs(Kept) +
                        std::abs(Bias)) +
                   std::abs(Alpha) * Product.Doubt;
    // The slope of these is below 1.2.
    if (P.Function > Activation::Relu)
      Bound = 1.2 * Bound + 8 * Epsilon * std::abs(Expected);
    // An infinity that relu takes to zero leaves no room for error.
    if (!std::isfinite(Bound))
      Bound = 0;

    Complex Actual = read(P.outputType(), &After[T.C.Offset], Index);
    std::string Why = comparePart(Actual.real(),
                                  activate(P.Function, Expected.real()), Bound);
    if (!isComplex(Elements))
      return Why;
    if (!Why.empty())
      return ": the real part" + Why;
    Why = comparePart(Actual.imag(), Expected.imag(), Bound);
    return Why.empty() ? Why : ": the imaginary part" + Why;
  }

  Complex read(ResultType Of, const uint8_t *Bytes, int64_t Index) const {
    Type Scalar = scalarType(Of);
    if (!isComplex(Elements))
      return element(Scalar, Bytes, Index);
    return {element(Scalar, Bytes, 2 * Index),
            element(Scalar, Bytes, 2 * Index + 1)};
  }

  std::string comparePart(double Actual, double Expected, double Bound) const {
    double Low = Expected - Bound, High = Expected + Bound;
    ResultType Output = T.Size.outputType();
    bool IsNarrowed = Output != resultType(Elements);
    if (IsNarrowed) {
      Low = roundTo(formatOf(scalarType(Output)), Low);
      High = roundTo(formatOf(scalarType(Output)), High);
    }
    if (std::isnan(Expected) ? std::isnan(Actual)
                             : Actual >= Low && Actual <= High)
      return "";
    return concat(
        " is ", Actual, ", but should be within ", Bound, " of ", Expected,
        IsNarrowed ? concat(" before it is rounded to ", name(Output)) : "");
  }

  const Trial &T;
  Type Elements;
  std::span<const uint8_t> After;
};

/// Up to Size elements from First on.
std::span<const int64_t> part(const std::vector<int64_t> &All, size_t First,
                              size_t Size) {
  return std::span(All).subspan(First, std::min(Size, All.size() - First));
}

} // namespace

Result<int64_t> Trial::verify(std::span<const uint8_t> After,
                              int64_t MaxProducts) const {
  if (After.size() != C.Bytes.size())
    return invalid("the result has ", After.size(), " bytes, but C has ",
                   C.Bytes.size());
  if (Size.HasBias &&
      Bias.size() != size_t(Size.N) * resultBytes(Size.Elements))
    return invalid("bias has ", Bias.size(),
                   " bytes, but needs an element for each of ", Size.N,
                   " columns");
  Verifier Check(*this, After);
  if (Status Bad = Check.checkGaps(); !Bad.ok())
    return Bad;
  if (!C.Shape.bytes())
    return 0;

  int64_t Budget = MaxProducts / std::max<int64_t>(Size.K, 1);
  std::vector<int64_t> Items = spread(Size.Batch, Budget / Size.M / Size.N);
  Budget /= std::ssize(Items);
  std::vector<int64_t> Rows = spread(
      Size.M, std::max(Budget / Size.N, int64_t(std::sqrt(double(Budget)))));
  std::vector<int64_t> Columns = spread(Size.N, Budget / std::ssize(Rows));

  constexpr size_t Block = 256;
  for (int64_t Item : Items)
    for (size_t Row = 0; Row < Rows.size(); Row += Block)
      for (size_t Column = 0; Column < Columns.size(); Column += Block)
        if (Status Bad = Check.checkBlock(Item, part(Rows, Row, Block),
                                          part(Columns, Column, Block));
            !Bad.ok())
          return Bad;
  return int64_t(Items.size() * Rows.size() * Columns.size());
}

} // namespace dotasm::gemm
