// WMMA and SWMMAC: D = A * B + C on tiles that the lanes of a wave share.

#include "Core/SelectAction.h"
#include "Core/Workgroup.h"
#include "Semantics/Computation.h"
#include "Semantics/DotAdder.h"
#include "Simd/SimdMatrixProduct.h"
#include "dotasm/Emu/MatrixLayout.h"

#include <cmath>

using namespace dotasm::isa;

namespace dotasm::emu {

namespace {

constexpr unsigned Side = MatrixLayout::Side, MaxDepth = 128;
using Place = MatrixLayout::Place;

class MatrixAction final : public Action {
public:
  MatrixAction(const Instruction &I, const RowKernels *Host);
  void run(Wave &W) const override;

private:
  struct Tile {
    Type Elements;
    RegRange Regs;
    uint32_t Flipped = 0; ///< In each register.
    /// Of line 0. Each further line is one lane further.
    llvm::SmallVector<Place, 16> Places = {};
  };

  bool checkCopies(Wave &W) const;
  Place placeOfSum(unsigned Row, unsigned Column) const {
    Place P = SumPlaces[Row];
    P.Lane += Column;
    return P;
  }
  uint32_t factor(Wave &W, unsigned Which, unsigned Line, unsigned K,
                  unsigned Copy) const;
  template <typename Element, typename Decode, typename Accumulate>
  void multiply(Wave &W, Decode Read, Accumulate Add) const;
  bool multiplyWithSimd(Wave &W) const;
  void multiplyIntegers(Wave &W) const;
  void multiplySingles(Wave &W) const;
  void multiplyFloats(Wave &W) const;

  Family Generation;
  MatrixLayout Layout;
  bool Clamp;
  unsigned Depth; ///< The products in a sum.
  Tile Factors[2];
  Type SumType, AddendType;
  Source Addend;
  unsigned FirstResultRow;
  Place SumPlaces[Side], AddendPlaces[Side];
  unsigned SelectorRow = 0;
  std::optional<SimdMatrixProduct> Simd;
};

MatrixAction::MatrixAction(const Instruction &I, const RowKernels *Host)
    : Generation(I.form().Generation), Layout(I),
      Clamp(I.modifier(Modifier::Clamp)), Depth(Layout.length(Role::Src0)),
      SumType(I.operand(Role::Dst).ValueType),
      AddendType(
          I.operand(Layout.isSparse() ? Role::Dst : Role::Src2).ValueType),
      Addend(Source::of(I, Layout.isSparse() ? Role::Dst : Role::Src2)),
      FirstResultRow(rowOf(I.operand(Role::Dst).Regs)) {
  unsigned NegLo = I.modifier(Modifier::NegLo),
           NegHi = I.modifier(Modifier::NegHi);
  for (unsigned Which : {0, 1}) {
    Role Of = Which ? Role::Src1 : Role::Src0;
    Operand From = I.operand(Of);
    Tile &T = Factors[Which] = {From.ValueType, From.Regs};
    for (unsigned K = 0; K < Layout.length(Of); ++K)
      T.Places.push_back(Layout.place(Of, 0, K));
    if (T.Elements.Kind == ElementKind::EitherSign)
      T.Elements.Kind =
          NegLo >> Which & 1 ? ElementKind::Signed : ElementKind::Unsigned;
    else if (T.Elements.isFloat())
      T.Flipped = T.Elements.Width == 32
                      ? (NegLo >> Which & 1) << 31
                      : (NegLo >> Which & 1) << 15 | (NegHi >> Which & 1) << 31;
  }
  if (Factors[0].Elements.isFloat() ||
      (SumType.isFloat() && has(Generation, Feature::WideMatrixProducts))) {
    Addend.Flipped = (NegLo >> 2 & 1) << (AddendType.Width - 1);
    Addend.Cleared = (NegHi >> 2 & 1) << (AddendType.Width - 1);
  }
  for (unsigned Row = 0; Row < Side; ++Row) {
    SumPlaces[Row] = Layout.place(Role::Dst, Row, 0);
    AddendPlaces[Row] = Layout.place(Role::Src2, Row, 0);
  }

  // The operand's inline floats are those of f32, whose upper half is a bf16.
  if (AddendType.Kind == ElementKind::BFloat && Addend.Value >> 16)
    Addend.Value >>= 16;
  if (Layout.isSparse())
    SelectorRow = rowOf(I.operand(Role::Src2).Regs);
  else if (Host)
    Simd = SimdMatrixProduct::of(*Host, Generation, Factors[0].Elements,
                                 Factors[1].Elements, SumType, Depth);
}

bool MatrixAction::checkCopies(Wave &W) const {
  for (auto [Which, T] : llvm::enumerate(Factors))
    for (unsigned Index = 0; Index < T.Regs.Count; ++Index) {
      const Row &Words = W.Banks[0][rowOf(T.Regs) + Index];
      if (!std::memcmp(Words.data(), Words.data() + Side, sizeof(Row) / 2))
        continue;
      if (W.isAllowed(Allowance::WmmaCopies))
        return true;
      unsigned Lane = std::mismatch(Words.begin(), Words.begin() + Side,
                                    Words.begin() + Side)
                          .first -
                      Words.begin();
      W.fail(Allowance::WmmaCopies,
             W.Group.kernel().registerName(W.Current->Address,
                                           T.Regs.First + Index) +
                 " differs in lanes " + llvm::Twine(Lane) + " and " +
                 llvm::Twine(Lane + Side) +
                 ", but lanes 16 to 31 must repeat the " + (Which ? "B" : "A") +
                 " of lanes 0 to 15",
             Lane + Side)
          .Operand = 1 + Which;
      return false;
    }
  return true;
}

/// Line is a row of A or a column of B.
uint32_t MatrixAction::factor(Wave &W, unsigned Which, unsigned Line,
                              unsigned K, unsigned Copy) const {
  const Tile &T = Factors[Which];
  Place P = T.Places[K];
  return (W.vgpr(rowOf(T.Regs) + P.Register, P.Lane + Side * Copy + Line) ^
          T.Flipped) >>
         P.Shift;
}

/// EXEC has no effect. Where the factors are repeated, even rows of D come from
/// lanes 0 to 15 and odd ones from lanes 16 to 31, in wave64 too.
template <typename Element, typename Decode, typename Accumulate>
void MatrixAction::multiply(Wave &W, Decode Read, Accumulate Add) const {
  unsigned Copies = Layout.repeatsFactors() ? 2 : 1;
  uint32_t Sums[Side][Side];
  for (unsigned Copy = 0; Copy < Copies; ++Copy) {
    Element B[Side][MaxDepth], A[MaxDepth], Chosen[MaxDepth];
    uint8_t Partners[MaxDepth] = {};
    for (unsigned Column = 0; Column < Side; ++Column)
      for (unsigned K = 0; K < Factors[1].Places.size(); ++K)
        B[Column][K] = Read(1, factor(W, 1, Column, K, Copy));
    for (unsigned Row = Copy; Row < Side; Row += Copies) {
      for (unsigned K = 0; K < Depth; ++K)
        A[K] = Read(0, factor(W, 0, Row, K, Copy));
      unsigned NumChosen = Layout.isSparse() ? Depth : 0;
      for (unsigned K = 0; K < NumChosen; ++K) {
        Place P = Layout.selector(Row, K);
        Partners[K] = K / 2 * 4 + (W.vgpr(SelectorRow, P.Lane) >> P.Shift & 3);
      }
      for (unsigned Column = 0; Column < Side; ++Column) {
        for (unsigned K = 0; K < NumChosen; ++K)
          Chosen[K] = B[Column][Partners[K]];
        Place P = AddendPlaces[Row];
        P.Lane += Column;
        uint32_t C = Addend.Kind == Source::Vector
                         ? W.vgpr(Addend.Index + P.Register, P.Lane) >> P.Shift
                         : Addend.Value;
        Sums[Row][Column] = Add(A, NumChosen ? Chosen : B[Column],
                                (C & ~Addend.Cleared) ^ Addend.Flipped);
      }
    }
  }

  for (unsigned Row = 0; Row < Side; ++Row)
    for (unsigned Column = 0; Column < Side; ++Column) {
      Place P = placeOfSum(Row, Column);
      Destination To{Destination::Vector, false,
                     uint16_t(FirstResultRow + P.Register)};
      To.selectField(P.Shift, SumType.Width);
      To.write(W, Sums[Row][Column], P.Lane);
    }
}

/// Sixteen neighbouring lanes hold a word of every line of a factor, or a row
/// of the sums.
bool MatrixAction::multiplyWithSimd(Wave &W) const {
  auto Lanes = [&](unsigned FirstRow, Place P) {
    return &W.vgpr(FirstRow + P.Register, P.Lane);
  };
  unsigned CopyLanes = Layout.repeatsFactors() ? Side : 0;
  unsigned PerWord = 32 / Factors[0].Elements.Width;
  MatrixTiles Tiles;
  for (unsigned Word = 0; Word < Depth / PerWord; ++Word)
    for (unsigned Copy : {0, 1}) {
      Place P = Factors[0].Places[Word * PerWord];
      P.Lane += Copy * CopyLanes;
      const uint32_t *A = Lanes(rowOf(Factors[0].Regs), P),
                     *B = Lanes(rowOf(Factors[1].Regs), P);
      for (unsigned Row = Copy; Row < Side; Row += 2)
        Tiles.A[Row][Word] = A[Row] ^ Factors[0].Flipped;
      for (unsigned Column = 0; Column < Side; ++Column)
        Tiles.B[Word][Copy][Column] = B[Column] ^ Factors[1].Flipped;
    }
  for (unsigned Row = 0; Row < Side; ++Row) {
    uint32_t *Sums = Tiles.Sums[Row];
    if (Addend.Kind == Source::Vector)
      std::copy_n(Lanes(Addend.Index, placeOfSum(Row, 0)), Side, Sums);
    else
      std::fill_n(Sums, Side, Addend.Value);
    for (unsigned Column = 0; Column < Side; ++Column)
      Sums[Column] = (Sums[Column] & ~Addend.Cleared) ^ Addend.Flipped;
  }
  if (!Simd->apply(Tiles, Clamp))
    return false;
  for (unsigned Row = 0; Row < Side; ++Row)
    std::copy_n(Tiles.Sums[Row], Side,
                Lanes(FirstResultRow, placeOfSum(Row, 0)));
  return true;
}

void MatrixAction::multiplyIntegers(Wave &W) const {
  // With clamp the sum saturates after each step, not only at the end.
  unsigned Width = Factors[0].Elements.Width;
  unsigned PerStep = !Clamp                    ? Depth
                     : Layout.repeatsFactors() ? 16 / Width
                                               : Depth / 2;
  multiply<int16_t>(
      W,
      [&](unsigned Which, uint32_t Bits) {
        return elementOf(Bits, Factors[Which].Elements, 0);
      },
      [&](const int16_t *A, const int16_t *B, uint32_t C) {
        int64_t Sum = int32_t(C);
        for (unsigned First = 0; First < Depth; First += PerStep) {
          for (unsigned K = First; K < First + PerStep; ++K)
            Sum += A[K] * B[K];
          Sum = fitSum(Sum, SumType, Clamp);
        }
        return Sum;
      });
}

void MatrixAction::multiplySingles(Wave &W) const {
  multiply<float>(
      W, [](unsigned, uint32_t Bits) { return std::bit_cast<float>(Bits); },
      [&](const float *A, const float *B, uint32_t C) {
        auto Sum = std::bit_cast<float>(C);
        for (unsigned K = 0; K < Depth; ++K)
          Sum = std::fma(A[K], B[K], Sum);
        return std::bit_cast<uint32_t>(Sum);
      });
}

void MatrixAction::multiplyFloats(Wave &W) const {
  if (Factors[0].Elements.Width == 32)
    return multiplySingles(W);
  DotAdder Adder(Generation, formatOf(Factors[0].Elements),
                 formatOf(Factors[1].Elements));
  FloatFormat Format = formatOf(AddendType);
  unsigned PerStep = Adder.productsPerStep();
  bool Saturate = Format == Half && W.Mode.halfSaturates();
  multiply<Factor>(
      W,
      [&](unsigned Which, uint32_t Bits) {
        return Which ? Adder.factorOfB(Bits) : Adder.factorOfA(Bits);
      },
      [&](const Factor *A, const Factor *B, uint64_t Sum) {
        for (unsigned K = 0; K < Depth; K += PerStep) {
          double Exact = Adder.step(A + K, B + K, PerStep, Format.widen(Sum));
          // A bf16 sum is an f32 without its low half.
          Sum = Format == Brain ? Adder.round(Exact, Single) >> 16
                                : Adder.round(Exact, Format, Saturate);
        }
        return SumType == AddendType
                   ? Sum
                   : formatOf(SumType).narrow(Format.widen(Sum));
      });
}

void MatrixAction::run(Wave &W) const {
  if (!W.exec() || (Layout.repeatsFactors() && !checkCopies(W)) ||
      (Simd && multiplyWithSimd(W)))
    return;
  SumType.isFloat() ? multiplyFloats(W) : multiplyIntegers(W);
}

} // namespace

ActionPtr matrixAction(const Instruction &I, const RowKernels *Host) {
  if (!MatrixLayout::isKnown(I.form()))
    return nullptr;
  return std::make_unique<MatrixAction>(I, Host);
}

} // namespace dotasm::emu
