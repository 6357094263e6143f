// Complex products against the host.

#include "OnDevice.h"

#include <cmath>

using namespace dotasm::gemm;

namespace {

using Number = std::complex<double>;

class Complex : public OnDevice {};
INSTANTIATE_TEST_SUITE_P(Gemm, Complex, testing::ValuesIn(oneOfEachKind()),
                         testName);

TEST_P(Complex, RandomProblemsMatchTheHost) {
  for (const Kernel *Code : kernels(isComplex))
    for (Trans Ops : AllTrans)
      for (Layout Order : {Layout::RowMajor, Layout::ColumnMajor}) {
        int64_t Pass = passElements(*Code);
        Problem P = {
            Code->Elements,
            side(Code->TileM),
            side(Code->TileN),
            pick<int64_t>({0, 1, Pass - 1, Pass, Pass + 1, 3 * Pass + 2}),
            Ops,
            Order,
            pick({1, 1, 2})};
        P.ConjugateA = Random() % 2;
        P.ConjugateB = Random() % 2;
        P.HasBias = Random() % 2;
        expectRight(
            must(Trial::seeded(
                P, Random(), pick<Number>({1, {0, 2}, {-0.3, 1.1}}),
                pick<Number>({0, 1, {0, -1}, {1.7, 0.2}}), anyPlaces())),
            {.Code = Code, .Slices = pick({1, 1, 3})});
      }
}

TEST_P(Complex, ManyTilesAndEitherPathMatchTheHost) {
  for (Type T : {Type::C32, Type::C64}) {
    Trial Wide = must(Trial::seeded({T, 150, 70, 3}, 1, {1, 2}, {3, 4}));
    expectRight(Wide, {Path::Direct});
    expectRight(Wide, {.Route = Path::Packed, .Split = 32});
    // A's and B's NaNs stay unread.
    Trial Scaled = must(Trial::seeded({T, 3, 5, 9}, 1, 0, {1, 1}));
    std::ranges::fill(Scaled.A.Bytes, 0xff);
    expectRight(Scaled);
  }
}

TEST_P(Complex, KnownNumbersGiveAKnownProduct) {
  const std::complex<float> Values[] = {{1, 2}, {3, 4}, {INFINITY, 1}};
  auto Multiply = [&](bool ConjugateA, bool ConjugateB, double Beta) {
    Buffer Memory = must(Buffer::upload(Ctx.device(), Values, sizeof Values));
    auto *At = static_cast<std::complex<float> *>(Memory.data());
    must(Ctx.gemm({.Elements = Type::C32,
                   .M = 1,
                   .N = 1,
                   .K = 1,
                   .ConjugateA = ConjugateA,
                   .ConjugateB = ConjugateB},
                  {.A = {At},
                   .B = {At + 1},
                   .C = {At + 2},
                   .Alpha = 0,
                   .Beta = Beta,
                   .AlphaImag = 1}));
    std::complex<float> C;
    must(Ctx.device()->download(&C, At + 2, sizeof C));
    return Number(C);
  };
  EXPECT_EQ(Multiply(false, false, 0), Number(-10, -5));
  EXPECT_EQ(Multiply(true, false, 0), Number(2, 11));
  EXPECT_EQ(Multiply(false, true, 0), Number(-2, 11));
  EXPECT_EQ(Multiply(true, true, 1), Number(INFINITY, -4));
}

TEST(Reference, NoticesAWrongConjugate) {
  Context Ctx(must(openEmulator("gfx1030")), {});
  Trial Case = must(Trial::seeded({Type::C64, 2, 2, 5}, 1));
  std::vector<uint8_t> After = must(must(StagedTrial::upload(Ctx, Case)).run());
  EXPECT_EQ(must(Case.verify(After)), 4);
  Case.Size.ConjugateA = Case.Size.ConjugateB = true;
  EXPECT_TRUE(Case.verify(After).status().Message.starts_with(
      "C[0][0] of matrix 0: the imaginary part is "));
}

} // namespace
