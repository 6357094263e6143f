// Whole products against the host.

#include "OnDevice.h"

#include "dotasm/Gemm/Shape.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <thread>

using namespace dotasm::gemm;

namespace {

/// On a processor of each kind.
class Product : public OnDevice {};
INSTANTIATE_TEST_SUITE_P(Gemm, Product, testing::ValuesIn(oneOfEachKind()),
                         testName);

/// Without dot products, the narrow types are multiplied in parts.
INSTANTIATE_TEST_SUITE_P(NoDots, Product, testing::Values("emu:gfx1010"),
                         testName);

/// For what is mostly the host's work.
class Call : public OnDevice {};
INSTANTIATE_TEST_SUITE_P(Gemm, Call,
                         testing::ValuesIn(devices({"emu:gfx1201"})), testName);

TEST_P(Product, RandomAwkwardProblemsMatchTheHost) {
  for (const Kernel *Code : kernels())
    for (Trans Ops : AllTrans)
      for (Layout Order : {Layout::RowMajor, Layout::ColumnMajor}) {
        Type T = Code->Elements;
        auto Side = [&](int64_t Tile) {
          // A narrow kernel would need many workgroups for these.
          return std::clamp<int64_t>(
              pick<int64_t>({1, 2, 13, 31, 36, Tile - 1, Tile, Tile + 1}), 1,
              5 * Tile);
        };
        int64_t Pass = passElements(*Code);
        Problem P = {T,
                     Side(Code->TileM),
                     Side(Code->TileN),
                     pick<int64_t>({1, 7, Pass - 1, Pass, Pass + 1, 2 * Pass,
                                    2 * Pass + 3}),
                     Ops,
                     Order,
                     pick({1, 1, 1, 2, 3})};
        double Alpha = isFloat(T) ? pick({1.0, -0.3}) : pick({1, -3, 70001});
        double Beta = isFloat(T) ? pick({0.0, 1.7}) : pick({0, 0, 1, -5});
        expectRight(
            must(Trial::seeded(P, Random(), Alpha, Beta,
                               {place(true), place(true), place(false)})),
            {.Code = Code, .Split = pick({0, 0, 0, 48})});
      }
}

/// Whole words are all that the blocked kernels ask, in any transposition.
TEST_P(Product, AlignedOperandsAreMultipliedWhereTheyLie) {
  for (const Kernel *Code : kernels())
    for (Trans Ops : AllTrans) {
      if (Code->Kind != KernelKind::Blocked &&
          (Code->Kind != KernelKind::Skinny || Ops != Trans::NT))
        continue;
      Type T = Code->Elements;
      int64_t Word = std::max(32 / elementBits(T), 1U),
              Pass = passElements(*Code);
      auto Extent = [&](std::initializer_list<int64_t> Choices, bool InWords) {
        int64_t Value = std::max<int64_t>(pick(Choices), 1);
        return InWords ? (Value + Word - 1) / Word * Word : Value;
      };
      auto Side = [&](int64_t Tile, bool InWords) {
        return Extent({3, Tile - Word, Tile, Tile + 1}, InWords);
      };
      auto Place = [&]() -> Placement {
        return {Word * pick({0, 1, 4}), Word * pick({0, 1, 3}),
                Word * pick({0, 1})};
      };
      Problem P = {
          T,
          Side(Code->TileM, transposesA(Ops)),
          Side(Code->TileN, !transposesB(Ops)),
          Extent({1, Pass - Word, Pass, Pass + 1, 2 * Pass, 3 * Pass + 5},
                 Ops != Trans::TN),
          Ops,
          Layout::RowMajor,
          pick({1, 1, 2})};
      if (Code->Turns && Ops == Trans::NT && Random() % 2)
        std::swap(P.M, P.N);
      Trial Case = must(Trial::seeded(P, Random(), pick({1, -3}), pick({0, 2}),
                                      {Place(), Place(), place(false)}));
      Choice Whole = {.Code = Code, .Slices = 1};
      EXPECT_EQ(
          must(Ctx.workspaceBytes(
              P, {{RecordingDevice::address(1)}, {RecordingDevice::address(2)}},
              Whole)),
          0u)
          << Code->Name << ' ' << name(Ops);
      expectRight(Case, Whole);
    }
}

/// These are read with transposing loads where there are any, but for the
/// partial tiles at the edges.
TEST_P(Product, WholeTilesAndPassesMatchTheHostAcrossK) {
  for (const Kernel *Code : kernels())
    if (Code->Kind == KernelKind::Blocked && Code->TileM >= 128 &&
        Code->TileN >= 64)
      expectRight(must(Trial::seeded({Code->Elements, Code->TileM + 16,
                                      Code->TileN + 16, 3 * passElements(*Code),
                                      Trans::TN},
                                     Random())),
                  {.Code = Code, .Slices = pick({1, 1, 2})});
}

TEST_P(Product, SlicesOfKAddUp) {
  for (const Kernel *Code : kernels()) {
    int64_t Pass = passElements(*Code);
    Problem P = {Code->Elements,
                 pick({1, 8, 9}),
                 pick({2, 8, 33}),
                 pick<int64_t>({2 * Pass, 3 * Pass + 8, 5 * Pass - 1}),
                 AllTrans[Random() % 4],
                 Layout(Random() % 2),
                 pick({1, 2})};
    expectRight(must(Trial::seeded(P, Random(), -3, pick({0, 2}),
                                   {place(true), place(true), place(false)})),
                {.Code = Code, .Slices = pick({2, 3, 100})});
  }
}

TEST_P(Product, ABatchMayBeArraysOfPointers) {
  for (const Kernel *Code : kernels()) {
    Problem P = {Code->Elements,
                 pick({1, 8, 9}),
                 pick({2, 8, 17}),
                 pick<int64_t>({8, passElements(*Code) + 8}),
                 AllTrans[Random() % 4],
                 Layout(Random() % 2),
                 pick({1, 2 + Code->Products})};
    std::array Places = {place(true), place(true), place(false)};
    unsigned Which = 1 + Random() % 7;
    for (unsigned I = 0; I < Places.size(); ++I)
      Places[I].ByPointers = Which >> I & 1;
    expectRight(must(Trial::seeded(P, Random(), -3, pick({0, 2}), Places)),
                {.Code = Code, .Slices = pick({1, 2})});
  }
}

TEST_P(Call, PointersMayComeInAnyOrderAndRepeat) {
  const float Values[] = {2, 3, 5, 0, 0, 0};
  Buffer Memory = must(Buffer::upload(Ctx.device(), Values, sizeof Values));
  auto *At = static_cast<float *>(Memory.data());
  void *const Host[] = {At + 2, At,     At + 2, At + 1, At + 1,
                        At,     At + 5, At + 3, At + 4};
  Buffer Arrays = must(Buffer::upload(
      Ctx.device(), static_cast<const void *>(Host), sizeof Host));
  auto *Pointers = static_cast<void **>(Arrays.data());
  must(Ctx.gemm({.M = 1, .N = 1, .K = 1, .Batch = 3},
                {{.Pointers = Pointers},
                 {.Pointers = Pointers + 3},
                 {.Pointers = Pointers + 6}}));
  std::vector<float> C(3);
  must(Ctx.device()->download(C.data(), At + 3, 3 * sizeof(float)));
  EXPECT_EQ(C, (std::vector<float>{2 * 3, 5 * 2, 5 * 3}));
}

TEST_P(Product, SelectedKernelsMatchTheHostOnEachShape) {
  const std::array<int64_t, 4> Shapes[] = {{1, 200, 2056, 1}, {200, 3, 520, 1},
                                           {16, 24, 9000, 1}, {7, 9, 11, 37},
                                           {700, 8, 16, 1},   {130, 72, 80, 1}};
  for (Type T : AllTypes)
    for (const auto &[M, N, K, Batch] : Shapes)
      if (has(T))
        expectRight(
            must(Trial::seeded(fitted({T, M, N, K, AllTrans[Random() % 4],
                                       Layout(Random() % 2), Batch}),
                               Random(), 2, 1)));
}

TEST_P(Product, OperandsThatNeedNoPackingMatchTheHost) {
  for (const Kernel *Code : kernels()) {
    Type T = Code->Elements;
    Problem P = {T, Code->TileM + 1, 5, 2 * passElements(T), Trans::NT};
    Trial Aligned = must(Trial::seeded(P, 1, 1, 0, {{{16, 16}, {}, {}}}));
    expectRight(Aligned, {.Code = Code});
  }
}

TEST_P(Product, ManyTilesFindTheirPlaces) {
  Trial T = must(Trial::seeded({Type::F32, 257, 389, 5}, 1, 1, 1));
  for (const Kernel *Code : kernels())
    if (Code->Elements == Type::F32)
      expectRight(T, {.Code = Code});
  // Two whole bands of tiles, and part of a third.
  expectRight(must(Trial::seeded({Type::F32, 19 * 32 - 1, 70, 2}, 1, 1, 1)),
              {.Code = findKernel("f32_deep_32x32")});
}

/// Lines and matrices over 4 GiB apart, of which only the elements are touched.
TEST_P(Product, ReachesElementsBeyond4GiB) {
  constexpr int64_t Far = (int64_t(1) << 32) + 64;
  Device &On = *Ctx.device();
  Result<Buffer> Memory = Buffer::allocate(Ctx.device(), Far + 4096);
  if (Memory.status().Code == ErrorCode::OutOfMemory)
    GTEST_SKIP() << Memory.status().Message;
  auto *Start = static_cast<char *>(must(Memory.status()), Memory->data());

  // Each matrix has two lines, or the batch has two matrices of one line.
  const std::pair<Problem, bool> Cases[] = {
      {{Type::F32, 2, 2, 16, Trans::NT}, false},
      {{Type::F32, 2, 3, 2, Trans::TN}, false},
      {{Type::U4, 2, 4, 2, Trans::TN}, false},
      {{Type::C32, 2, 2, 9, Trans::NT}, false},
      {{Type::C64, 2, 3, 2, Trans::TN}, false},
      {{Type::I8, 1, 1, 64, Trans::NT, Layout::RowMajor, 2}, true}};
  for (const auto &[P, IsBatch] : Cases)
    for (std::optional<Path> Route :
         {std::optional(Path::Direct), {Path::Packed}, {}}) {
      if (!has(P.Elements))
        continue;
      Trial T = must(Trial::seeded(P, 1, 2, 3));
      auto Scatter = [&](const HostMatrix &X, char *At) -> Matrix<void *> {
        size_t Half = X.Bytes.size() / 2;
        must(On.upload(At, X.Bytes.data(), Half));
        must(On.upload(At + Far, X.Bytes.data() + Half, Half));
        int64_t Apart = Far * 8 / X.Shape.Bits;
        return {At, IsBatch ? X.Shape.Ld : Apart, IsBatch ? Apart : 0};
      };
      Matrix<void *> A = Scatter(T.A, Start), B = Scatter(T.B, Start + 1024),
                     C = Scatter(T.C, Start + 2048);
      must(Ctx.gemm(
          P, {{A.Data, A.Ld, A.Stride}, {B.Data, B.Ld, B.Stride}, C, 2, 3},
          {.Forced = {Route}}));
      must(On.synchronize(nullptr));
      std::vector<uint8_t> After(T.C.Bytes.size());
      size_t Half = After.size() / 2;
      must(On.download(After.data(), Start + 2048, Half));
      must(On.download(&After[Half], Start + 2048 + Far, Half));
      EXPECT_EQ(T.verify(After).status().Message, "")
          << name(P.Elements) << ' ' << name(P.Ops) << ' '
          << (Route ? name(*Route) : "any");
    }
}

/// The carry of a kernel's address, from one pass to the next.
TEST_P(Product, ARowMayCrossA4GiBBoundary) {
  constexpr uint64_t Boundary = uint64_t(1) << 32;
  Result<Buffer> Memory = Buffer::allocate(Ctx.device(), Boundary + 8192);
  if (Memory.status().Code == ErrorCode::OutOfMemory)
    GTEST_SKIP() << Memory.status().Message;
  auto *Start = static_cast<char *>(must(Memory.status()), Memory->data()) + 64;
  char *Row = Start + -uintptr_t(Start) % Boundary - 64;

  std::vector<float> Values(48);
  for (size_t I = 0; I < Values.size(); ++I)
    Values[I] = float(I);
  must(Ctx.device()->upload(Row, Values.data(), 48 * sizeof(float)));
  for (const Kernel *Code : kernels()) {
    if (Code->Elements != Type::F32)
      continue;
    float Sum = 0;
    Buffer C = must(Buffer::upload(Ctx.device(), &Sum, sizeof(Sum)));
    must(Ctx.gemm({Type::F32, 1, 1, 48, Trans::NT}, {{Row}, {Row}, {C.data()}},
                  {.Forced = {.Code = Code}}));
    must(Ctx.device()->download(&Sum, C.data(), sizeof(Sum)));
    EXPECT_EQ(Sum, 35720); // The squares of 0 to 47.
  }
}

TEST_P(Product, ZeroKOrAlphaOnlyScalesC) {
  for (Type T : {Type::F32, Type::F64, Type::I8})
    for (Path Route : {Path::Direct, Path::Packed})
      for (double Beta : {0.0, -0.0, 1.0, 3.0}) {
        if (!has(T))
          continue;
        expectRight(must(Trial::seeded({T, 3, 5, 0}, 1,
                                       isFloat(T) ? INFINITY : 7, Beta)),
                    {Route});
        Trial Poisoned = must(Trial::seeded({T, 3, 5, 9}, 1, 0, Beta));
        std::ranges::fill(Poisoned.A.Bytes, 0xff);
        expectRight(Poisoned, {Route});
      }
}

TEST_P(Product, ANaNStaysInItsRowAndColumn) {
  for (const Kernel *Code : kernels())
    for (int64_t Side : {3, 4}) {
      Type T = Code->Elements;
      if (!isFloat(T))
        continue;
      // The last elements are those that the kernels repeat at the edges.
      Trial Poisoned = must(Trial::seeded({T, Side, Side, Side}, 1));
      for (HostMatrix *X : {&Poisoned.A, &Poisoned.B})
        std::fill(X->Bytes.end() - elementBits(T) / 8, X->Bytes.end(), 0xff);
      expectRight(Poisoned, {.Code = Code});
    }
}

TEST_P(Call, SlicesGiveTheSameBitsOnEveryRun) {
  Trial Deep = must(Trial::seeded({Type::F32, 8, 8, 40000}, 1));
  ASSERT_GT(must(Ctx.selector().select(Deep.Size)).Slices, 16);
  StagedTrial Staged = must(StagedTrial::upload(Ctx, Deep));
  std::vector<uint8_t> First = must(Staged.run());
  EXPECT_EQ(Deep.verify(First).status().Message, "");
  EXPECT_EQ(must(Staged.run()), First);
}

TEST_P(Call, ThreadsMayShareTheWorkspaceThatAContextHolds) {
  std::vector<std::thread> Threads(4);
  std::vector<float> Sums(Threads.size());
  for (int I = 0; I < std::ssize(Threads); ++I)
    Threads[I] = std::thread([&, I] {
      std::vector<float> Values(1024, float(I));
      Buffer In = must(Buffer::upload(Ctx.device(), Values.data(), 4096));
      Buffer Out = must(Buffer::allocate(Ctx.device(), 4));
      for (int Round = 0; Round < 20; ++Round)
        must(Ctx.gemm(
            {Type::F32, 1, 1, 1024},
            {{In.data()}, {In.data()}, {Out.data()}, 1, double(Round > 0)},
            {.Forced = {.Code = findKernel("f32_deep_32x32"), .Slices = 8}}));
      must(Ctx.device()->download(&Sums[I], Out.data(), 4));
    });
  for (std::thread &Each : Threads)
    Each.join();
  EXPECT_EQ(Sums, (std::vector<float>{0, 20480, 4 * 20480, 9 * 20480}));
}

TEST_P(Call, KnownNibblesGiveAKnownProduct) {
  if (!has(Type::I4))
    GTEST_SKIP();
  // [1 -2 3] and its transpose [-8 7 2]: the earlier element is the low nibble.
  const uint8_t A[] = {0xe1, 0xf3}, B[] = {0x78, 0xf2};
  for (auto [T, Expected] :
       {std::pair{Type::I4, -16}, {Type::U4, 8 + 98 + 6}}) {
    Buffer OnA = must(Buffer::upload(Ctx.device(), A, 2));
    Buffer OnB = must(Buffer::upload(Ctx.device(), B, 2));
    Buffer OnC = must(Buffer::allocate(Ctx.device(), 4));
    must(Ctx.gemm({T, 1, 1, 3, Trans::NT},
                  {{OnA.data()}, {OnB.data()}, {OnC.data()}}));
    int32_t C = 0;
    must(Ctx.device()->download(&C, OnC.data(), 4));
    EXPECT_EQ(C, Expected);
  }
}

TEST_P(Call, KnownBytesGiveAKnownProduct) {
  const uint8_t A[] = {0x7b, 0x01, 0xc4}, B[] = {0x38, 0x70, 0xb0};
  auto Multiply = [&](Type T, Layout Order, auto C) {
    Buffer OnA = must(Buffer::upload(Ctx.device(), A, 3));
    Buffer OnB = must(Buffer::upload(Ctx.device(), B, 3));
    Buffer OnC = must(Buffer::allocate(Ctx.device(), 4));
    must(Ctx.gemm({T, 1, 1, 3, Trans::NT, Order},
                  {{OnA.data()}, {OnB.data()}, {OnC.data()}}));
    must(Ctx.device()->download(&C, OnC.data(), 4));
    return C;
  };
  for (Layout Order : {Layout::RowMajor, Layout::ColumnMajor}) {
    EXPECT_EQ(Multiply(Type::U8I8, Order, 0), 123 * 56 + 112 + 196 * -80);
    if (has(Type::FP8)) {
      EXPECT_EQ(Multiply(Type::FP8, Order, 0.F), 352 + 0x1p-9 * 128 + 3 * 0.5);
      EXPECT_EQ(Multiply(Type::BF8, Order, 0.F),
                57344 * 0.5 + 0x1p-16 * 8192 + 4 * 0.125);
    }
  }
}

TEST_P(Call, ABatchMayExceedAGridDimension) {
  Problem P = {Type::F32, 1, 1, 0, Trans::NN, Layout::RowMajor, 32771};
  expectRight(must(Trial::seeded(P, 1, 1, 2)));
}

TEST_P(Call, LongSumsWrapAt32Bits) {
  Type T = has(Type::U16) ? Type::U16 : Type::U8;
  if (!has(T))
    GTEST_SKIP();
  Trial Full = must(Trial::seeded({T, 1, 1, 66100}, 1));
  std::ranges::fill(Full.A.Bytes, 0xff);
  std::ranges::fill(Full.B.Bytes, 0xff);
  expectRight(Full, {.Code = must(tiledKernel(T, 64, 64))});
}

TEST_P(Call, ThreadsMayShareAContext) {
  std::vector<Status> Outcomes(4);
  std::vector<std::thread> Threads(Outcomes.size());
  for (int I = 0; I < std::ssize(Outcomes); ++I)
    Threads[I] = std::thread([&, I] {
      for (int Round = 0; Round < 4 && Outcomes[I].ok(); ++Round)
        Outcomes[I] = check(
            Ctx, must(Trial::seeded({Type::F32, 30 + I, 40, 20 + Round}, I)),
            {Round % 2 ? Path::Direct : Path::Packed});
    });
  for (std::thread &Each : Threads)
    Each.join();
  for (const Status &Each : Outcomes)
    EXPECT_EQ(Each.Message, "");
}

TEST(EveryProcessor, RunsEachOfItsKernels) {
  for (const Processor &Cpu : processors()) {
    Context Ctx(must(openEmulator(Cpu.Name)), {});
    for (const Kernel &Code : Kernels)
      if (Code.multiplies() && findBuild(Code, Cpu)) {
        Problem P = {Code.Elements,
                     3,
                     2,
                     5,
                     Trans::NN,
                     Layout::RowMajor,
                     Code.Kind == KernelKind::Direct ? 2 : 1};
        EXPECT_EQ(check(Ctx, must(Trial::seeded(fitted(P), 1)), {.Code = &Code})
                      .Message,
                  "")
            << Cpu.Name;
      }
  }
}

TEST(Emulator, RefusesAMatrixThatOutgrowsItsAllocation) {
  Context Ctx(must(openEmulator("gfx1100")), {});
  Buffer In = must(Buffer::allocate(Ctx.device(), 63));
  Buffer Out = must(Buffer::allocate(Ctx.device(), 64));
  Status Outcome =
      Ctx.gemm({Type::F32, 4, 4, 4}, {{In.data()}, {In.data()}, {Out.data()}});
  EXPECT_EQ(Outcome.Code, ErrorCode::DeviceFailure);
  EXPECT_NE(Outcome.Message.find("an allocation of 63 bytes"),
            std::string::npos)
      << Outcome.Message;
  char Host[64] = {};
  EXPECT_EQ(Ctx.device()->upload(In.data(), Host, 64).Message,
            "to does not point at 64 bytes that this device allocated");
}

// The tests above are only as good as the reference.
TEST(Reference, NoticesEachKindOfError) {
  Context Ctx(must(openEmulator("gfx1030")), {});
  for (Type T : {Type::F16, Type::F64, Type::I4}) {
    Trial Right =
        must(Trial::seeded({T, 3, 2, 9}, 1, 1, 0, {{{}, {}, {0, 1}}}));
    std::vector<uint8_t> After =
        must(must(StagedTrial::upload(Ctx, Right)).run());
    EXPECT_EQ(must(Right.verify(After)), 6);
    EXPECT_EQ(must(Right.verify(After, /*MaxProducts=*/9)), 4);

    std::vector<uint8_t> Wrong = After;
    Wrong[Wrong.size() - resultBytes(T) + (isFloat(T) ? 2 : 0)] ^= 0x10;
    EXPECT_TRUE(Right.verify(Wrong).status().Message.starts_with(
        "C[2][1] of matrix 0 is "));
    EXPECT_EQ(Right.verify(Right.C.Bytes).status().Code,
              ErrorCode::WrongResult);
    Wrong = After;
    Wrong[2 * resultBytes(T)] = 0;
    EXPECT_TRUE(Right.verify(Wrong).status().Message.ends_with(
        "is in no element, but was written"));
  }
}

} // namespace
