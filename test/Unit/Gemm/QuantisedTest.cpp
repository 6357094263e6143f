// Products with quantised weights against the host. test/Gemm/Inputs/blocks.py
// holds both to a second reading of the blocks' layouts.

#include "OnDevice.h"

#include <cmath>
#include <cstring>

using namespace dotasm::gemm;

namespace {

class Quantised : public OnDevice {};
INSTANTIATE_TEST_SUITE_P(Gemm, Quantised, testing::ValuesIn(oneOfEachKind()),
                         testName);

void setElement(Trial &T, int64_t Row, int64_t Depth, float Value) {
  std::memcpy(&T.A.Bytes[T.A.Shape.indexOf(0, Row, Depth) * sizeof Value],
              &Value, sizeof Value);
}

TEST_P(Quantised, RandomProblemsMatchTheHost) {
  for (const Kernel *Code : kernels(isQuantised))
    for (int Round = 0; Round < 3; ++Round) {
      int64_t Pass = passElements(*Code);
      Problem P = fitted(
          {Code->Elements, side(Code->TileM), side(Code->TileN),
           Round ? pick<int64_t>({0, 32, 96, Pass - 32, Pass}) : Pass + 32,
           Trans::NT, Layout::RowMajor, pick({1, 1, 2})});
      P.Output = pick({ResultType::F32, ResultType::F16, ResultType::BF16});
      P.HasBias = Random() % 2;
      P.Function = AllActivations[Random() % std::size(AllActivations)];
      expectRight(must(Trial::seeded(P, Random(), pick({1.0, -0.3}),
                                     pick({0.0, 1.7}), anyPlaces())),
                  {.Code = Code, .Slices = pick({1, 2})});
    }
}

TEST_P(Quantised, ManyTilesAndEitherPathMatchTheHost) {
  if (!has(Type::Q4_0))
    GTEST_SKIP();
  Trial Wide = must(
      Trial::seeded({Type::Q4_0, 9 * 64 + 1, 130, 32, Trans::NT}, 1, 1, 1));
  expectRight(Wide, {Path::Direct});
  expectRight(Wide, {.Route = Path::Packed, .Split = 48});
}

/// Each row of A has one odd group, which must not reach the other rows.
TEST_P(Quantised, AnyFloatsAreRounded) {
  for (const Kernel *Code : kernels(isQuantised)) {
    Trial Case = must(Trial::seeded({Code->Elements, 8, 3, 256, Trans::NT}, 1));
    for (int64_t I = 0; I < 256; ++I) {
      setElement(Case, 0, I, 0);
      setElement(Case, 1, I, -1e-25F * float(I));
      setElement(Case, 2, I, 1e30F * float(I));
    }
    setElement(Case, 3, 255, NAN);
    setElement(Case, 4, 0, -NAN);
    setElement(Case, 5, 40, -1000);
    setElement(Case, 6, 77, INFINITY);
    expectRight(Case, {.Code = Code});
  }
}

TEST_P(Quantised, RowsMayLieOver4GiBApart) {
  if (!has(Type::Q4_0))
    GTEST_SKIP();
  // A whole number of blocks, and of floats.
  constexpr int64_t Blocks = 1 << 28, Far = 18 * Blocks;
  Result<Buffer> Memory = Buffer::allocate(Ctx.device(), Far + 4096);
  if (Memory.status().Code == ErrorCode::OutOfMemory)
    GTEST_SKIP() << Memory.status().Message;
  auto *Start = static_cast<char *>(must(Memory.status()), Memory->data());
  Trial Case = must(Trial::seeded({Type::Q4_0, 2, 2, 64, Trans::NT}, 1, 1, 1));
  for (Path Route : {Path::Direct, Path::Packed}) {
    char *At = Start;
    for (const HostMatrix *X : {&Case.A, &Case.B, &Case.C}) {
      size_t Row = X->Bytes.size() / 2;
      must(Ctx.device()->upload(At, X->Bytes.data(), Row));
      must(Ctx.device()->upload(At + Far, &X->Bytes[Row], Row));
      At += 1024;
    }
    must(Ctx.gemm(Case.Size,
                  {{Start, Far / 4},
                   {Start + 1024, 32 * Blocks},
                   {Start + 2048, Far / 4},
                   1,
                   1},
                  {.Forced = {Route}}));
    std::vector<uint8_t> After(16);
    must(Ctx.device()->download(After.data(), Start + 2048, 8));
    must(Ctx.device()->download(&After[8], Start + 2048 + Far, 8));
    EXPECT_EQ(Case.verify(After).status().Message, "") << name(Route);
  }
}

TEST_P(Quantised, ATieIsRoundedToEven) {
  if (!has(Type::Q8_0))
    GTEST_SKIP();
  // Every weight is 1, and A's step is 1.
  std::vector<uint8_t> Block(34, 1);
  Block[0] = 0;
  Block[1] = 0x3c;
  const float A[32] = {-127, 0.5, 1.5, 2.5, 10.4F};
  Buffer OnA = must(Buffer::upload(Ctx.device(), A, sizeof A));
  Buffer OnB = must(Buffer::upload(Ctx.device(), Block.data(), Block.size()));
  Buffer OnC = must(Buffer::allocate(Ctx.device(), sizeof(float)));
  must(Ctx.gemm({Type::Q8_0, 1, 1, 32, Trans::NT},
                {{OnA.data()}, {OnB.data()}, {OnC.data()}}));
  float C = 0;
  must(Ctx.device()->download(&C, OnC.data(), sizeof C));
  EXPECT_EQ(C, -127 + 0 + 2 + 2 + 10);
}

TEST(Reference, NoticesOneWrongWeight) {
  Context Ctx(must(openEmulator("gfx1030")), {});
  for (Type T : {Type::Q4_0, Type::Q8_0, Type::Q4_K, Type::Q6_K}) {
    Trial Case = must(Trial::seeded({T, 2, 2, 256, Trans::NT}, 1));
    std::vector<uint8_t> After =
        must(must(StagedTrial::upload(Ctx, Case)).run());
    EXPECT_EQ(must(Case.verify(After)), 4);
    Case.B.Bytes[17] ^= 1;
    EXPECT_EQ(Case.verify(After).status().Code, ErrorCode::WrongResult)
        << name(T);
  }
}

} // namespace
