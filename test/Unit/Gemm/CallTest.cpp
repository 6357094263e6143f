// What a call launches, and what it refuses.

#include "Testing.h"

#include "dotasm/Gemm/Shape.h"

#include <algorithm>
#include <cmath>

using namespace dotasm::gemm;

namespace {

class Launches : public testing::Test {
protected:
  /// The launches of the call, or its error if it made none.
  std::string call() {
    On->Log.clear();
    Status Outcome = Ctx.gemm(P, Args, Opts);
    return On->Log + Outcome.Message;
  }

  void giveWorkspace() {
    Opts.Workspace = RecordingDevice::address(4);
    Opts.WorkspaceBytes = SIZE_MAX;
  }

  std::shared_ptr<RecordingDevice> On = std::make_shared<RecordingDevice>();
  Context Ctx{On, table("default,,,,,,,,1000\n"
                        "default,u8,,1,1,1,u8_tiled_128x128\n")};
  Problem P = {Type::U8, 100, 200, 128};
  Operands Args = {{RecordingDevice::address(1)},
                   {RecordingDevice::address(2)},
                   {RecordingDevice::address(3)}};
  Options Opts;
};

TEST_F(Launches, DirectIsOneLaunchWithNoWorkspace) {
  Opts.Stream = &Opts;
  EXPECT_EQ(call(), "u8_direct_64x64 8 1 1 in stream; ");
  EXPECT_EQ(must(Ctx.workspaceBytes(P)), 0u);
  P.Batch = 70000;
  EXPECT_EQ(call(), "u8_direct_64x64 8 23334 3 in stream; ");
}

TEST_F(Launches, OnlyOperandsThatDoNotSuitArePacked) {
  Opts.Forced.Route = Path::Packed;
  giveWorkspace();
  const std::string PackA = "u8_pack_64x64 4 1 1; ",
                    PackB = "u8_pack_64x64 8 1 1; ",
                    Multiply = "u8_tiled_128x128 2 1 1; ";
  EXPECT_EQ(call(), PackB + Multiply);
  P.Ops = Trans::TN;
  EXPECT_EQ(call(), PackA + PackB + Multiply);
  P.Ops = Trans::NT;
  EXPECT_EQ(call(), Multiply);
  EXPECT_EQ(must(Ctx.workspaceBytes(P, Args, Opts.Forced)), 0u);
  EXPECT_EQ(must(Ctx.workspaceBytes(P, {}, Opts.Forced)), 300u * 128);

  Args.A.Ld = 136;
  EXPECT_EQ(call(), PackA + Multiply);
  Args.A = {RecordingDevice::address(1, 8)};
  EXPECT_EQ(call(), PackA + Multiply);
  Args.A = {RecordingDevice::address(1), 144};
  EXPECT_EQ(call(), Multiply);
  P.K = 112;
  EXPECT_EQ(call(), PackA + PackB + Multiply);
}

TEST_F(Launches, ASharedOperandIsPackedOnce) {
  Opts.Forced.Route = Path::Packed;
  giveWorkspace();
  P.Ops = Trans::TN;
  P.Batch = 5;
  Args.B.Stride = 0;
  EXPECT_EQ(call(), "u8_pack_64x64 4 5 1; u8_pack_64x64 8 1 1; "
                    "u8_tiled_128x128 2 5 1; ");
  EXPECT_EQ(must(Ctx.workspaceBytes(P, Args, Opts.Forced)),
            (5 * 100u + 200) * 128);
}

TEST_F(Launches, ASplitIsABatchAndARemainder) {
  P = {Type::U8, 100, 1000, 128, Trans::NT};
  Opts.Forced = {.Route = Path::Packed, .Split = 256};
  EXPECT_EQ(call(), "u8_tiled_128x128 2 3 1; u8_tiled_128x128 2 1 1; ");
  P.N = 1024;
  EXPECT_EQ(call(), "u8_tiled_128x128 2 4 1; ");
}

TEST_F(Launches, WithoutAWorkspaceNothingIsAllocatedOrAwaited) {
  Ctx = Context(On, {});
  Opts = {.Stream = &Opts};
  for (const Problem &Each :
       {P, {Type::U8, 999, 999, 999}, {Type::U8, 32, 32, 1 << 20}})
    for (const Choice &Forced : {Choice(),
                                 {Path::Packed},
                                 {.Code = findKernel("u8_tiled_64x64")},
                                 {.Slices = 9}}) {
      P = Each;
      Opts.Forced = Forced;
      std::string Log = call();
      EXPECT_EQ(std::ranges::count(Log, ';'), 1) << Log;
      EXPECT_TRUE(Log.starts_with("u8_") && Log.ends_with(" in stream; "))
          << Log;
    }
}

TEST_F(Launches, AHeldWorkspaceServesOnlyItsStream) {
  Opts = {.Stream = &Opts, .Forced = {Path::Packed}};
  Context Bare = Ctx;
  Ctx = must(Bare.holdingWorkspace(25600, &Opts));
  EXPECT_EQ(On->Log, "allocate 25600; ");
  EXPECT_EQ(
      call(),
      "u8_pack_64x64 8 1 1 in stream; u8_tiled_128x128 2 1 1 in stream; ");
  EXPECT_FALSE(must(Ctx.select(P, Args, Opts)).LacksWorkspace);

  Options Other = {.Forced = Opts.Forced};
  EXPECT_TRUE(must(Ctx.select(P, Args, Other)).LacksWorkspace);
  EXPECT_TRUE(must(Bare.select(P, Args, Opts)).LacksWorkspace);
  ++P.N;
  EXPECT_TRUE(must(Ctx.select(P, Args, Opts)).LacksWorkspace);
  EXPECT_TRUE(Ctx.holdingWorkspace(1, RecordingDevice::address(0, 2))
                  .status()
                  .Message.starts_with("stream is hipStreamPerThread"));
}

TEST_F(Launches, ASmallWorkspaceGetsFewerSlices) {
  Ctx = Context(On, {});
  P = {Type::U8, 32, 32, 1 << 20, Trans::TN};
  giveWorkspace();
  EXPECT_GT(must(Ctx.select(P, Args, Opts)).Slices, 16);
  Opts.WorkspaceBytes = size_t(16) * 32 * 32 * 4;
  EXPECT_EQ(call(), "u8_deep_32x32 1 16 1; u8_reduce_8x32 4 1 1; ");
}

TEST_F(Launches, LargeAlignedProductsAreOneLaunch) {
  for (const char *Name : {"gfx1030", "gfx1100", "gfx1201"})
    for (Type T : {Type::F16, Type::F32, Type::I8, Type::U4})
      for (Trans Ops : AllTrans) {
        On = std::make_shared<RecordingDevice>(Name);
        Ctx = Context(On, {});
        giveWorkspace();
        P = {T, 4096, 4096, 4096, Ops};
        EXPECT_EQ(std::ranges::count(call(), ';'), 1) << On->Log << Name;
      }
}

TEST_F(Launches, TheDefaultWorkspaceBytesServeAnyPointers) {
  Ctx = Context(On, {});
  for (const Problem &Each :
       {P, {Type::U8, 2048, 2048, 2048}, {Type::F16, 4, 600, 90000, Trans::TN}})
    for (uintptr_t Offset : {0, 2})
      EXPECT_GE(must(Ctx.workspaceBytes(Each)),
                must(Ctx.workspaceBytes(
                    Each, {{RecordingDevice::address(1, Offset)}, Args.B})));
}

TEST_F(Launches, AKernelThatCannotReachIsNamed) {
  Args.C.Ld = 1 << 28;
  Opts.Forced.Code = findKernel("u8_blocked_64x64");
  EXPECT_TRUE(call().starts_with("kernel u8_blocked_64x64 cannot reach"))
      << call();
}

TEST_F(Launches, NothingToDoNeedsNoPointers) {
  Args = {};
  for (int64_t Problem::*Size : {&Problem::M, &Problem::N, &Problem::Batch}) {
    int64_t Before = std::exchange(P.*Size, 0);
    EXPECT_EQ(call(), "");
    P.*Size = Before;
  }
  Args = {.Alpha = 0, .Beta = 1};
  EXPECT_EQ(call(), "");
  Args = {.C = {RecordingDevice::address(3)}, .Alpha = 0};
  EXPECT_EQ(call(), "u8_direct_64x64 8 1 1; ");
}

TEST_F(Launches, ResultsOfABatchMayLieSideBySide) {
  P.Batch = 3;
  Args.C = {Args.C.Data, 600, 200};
  EXPECT_EQ(call(), "u8_direct_64x64 8 3 1; ");
  Args.C.Ld = 599;
  EXPECT_EQ(call(),
            "stride_c is 200, so the results of the batch overlap; make "
            "it at least 59501");
}

#define EXPECT_REFUSAL(Change, Text)                                           \
  do {                                                                         \
    auto Saved = std::tuple(P, Args, Opts);                                    \
    Change;                                                                    \
    EXPECT_EQ(call(), Text);                                                   \
    std::tie(P, Args, Opts) = Saved;                                           \
  } while (false)

TEST_F(Launches, BadSizesAreNamed) {
  EXPECT_REFUSAL(P.M = -1, "m is -1; it must be from 0 to 2147483647");
  EXPECT_REFUSAL(P.N = 1LL << 31,
                 "n is 2147483648; it must be from 0 to 2147483647");
  EXPECT_REFUSAL(P.K = -5, "k is -5; it must be from 0 to 2147483647");
  EXPECT_REFUSAL(P.Batch = -1, "batch is -1; it must be from 0 to 1073741824");
  EXPECT_REFUSAL(P.Elements = Type(77), "type is 77; it must be from 0 to 18");
  EXPECT_REFUSAL(
      (P = {Type::U8, 1 << 20, 1 << 20, 1}, Opts.Forced = {Path::Direct}),
      "m and n make 268435456 tiles of u8_direct_64x64, but a launch "
      "has at most 16777215; divide the problem");
}

TEST_F(Launches, BadDistancesAreNamed) {
  EXPECT_REFUSAL(
      Args.A.Ld = 127,
      "lda is 127; it must be at least 128, the length of a stored row");
  EXPECT_REFUSAL(
      (P.Order = Layout::ColumnMajor, Args.B.Ld = 0),
      "ldb is 0; it must be at least 128, the length of a stored column");
  EXPECT_REFUSAL(
      Args.C.Ld = INT64_MAX,
      "ldc is 9223372036854775807; it must be from 0 to 4503599627370496");
  EXPECT_REFUSAL(
      Args.C.Ld = 1LL << 50,
      "ldc is 1125899906842624, so 100 such lines do not fit in memory");
  EXPECT_REFUSAL(Args.A.Stride = -8,
                 "stride_a is -8; it must be from 0 to 4503599627370496");
  EXPECT_REFUSAL((P.Batch = 2, Args.C.Stride = 0),
                 "stride_c is 0, so the results of the batch overlap; make it "
                 "at least 20000");
  EXPECT_REFUSAL((P.Elements = Type::I4, Args.A.Ld = 129),
                 "lda is 129; with a 4-bit type it must be even, so that each "
                 "stored row starts on a byte");
}

TEST_F(Launches, BadPointersAndFactorsAreNamed) {
  EXPECT_REFUSAL(Args.A.Data = nullptr, "a is a null pointer");
  EXPECT_REFUSAL(Args.B.Data = nullptr, "b is a null pointer");
  EXPECT_REFUSAL(Args.C.Data = nullptr, "c is a null pointer");
  EXPECT_REFUSAL(Args.C.Data = RecordingDevice::address(3, 2),
                 "c is not aligned to its elements of 4 bytes");
  EXPECT_REFUSAL(
      Args.B.Data = Args.C.Data,
      "c is the same memory as b; a product cannot be computed in place");
  EXPECT_REFUSAL(
      Args.Alpha = 0.5,
      "alpha is 0.5; with type u8 it must be an integer that fits in 32 bits");
  EXPECT_REFUSAL(
      Args.Beta = NAN,
      "beta is nan; with type u8 it must be an integer that fits in 32 bits");
  EXPECT_REFUSAL((P.Elements = Type::F16, Args.Beta = 1e39),
                 "beta is 1e+39, which is too large for f32");
}

TEST_F(Launches, BadCombinationsAreNamed) {
  EXPECT_REFUSAL(P.Output = ResultType::F16,
                 "out_type is f16; with type u8 it must be u32");
  EXPECT_REFUSAL((P.Elements = Type::F16, P.Output = ResultType::F64),
                 "out_type is f64; with type f16 it must be f32, f16 or bf16");
  EXPECT_REFUSAL(P.Output = ResultType(8),
                 "out_type is 8; it must be from 0 to 7");
  EXPECT_REFUSAL(P.Function = Activation(4),
                 "activation is 4; it must be from 0 to 3");
  EXPECT_REFUSAL(P.Function = Activation::Gelu,
                 "activation is gelu; with type u8 it must be relu or none");
  EXPECT_REFUSAL((P.Elements = Type::C32, P.Function = Activation::Relu),
                 "activation is relu; type c32 has none");
  EXPECT_REFUSAL(Args.Bias = RecordingDevice::address(5),
                 "bias is given, but has_bias is not set");
  EXPECT_REFUSAL(Args.BetaImag = 2,
                 "beta has the imaginary part 2, but type u8 is real");
}

TEST_F(Launches, AMissingBiasIsNamed) {
  P.Elements = Type::C64;
  P.HasBias = true;
  EXPECT_EQ(call(), "bias is a null pointer");
  EXPECT_REFUSAL(Args.Bias = RecordingDevice::address(5, 4),
                 "bias is not aligned to 8 bytes");
  EXPECT_REFUSAL(Args.Bias = Args.C.Data,
                 "c is the same memory as bias, which every row reads");
}

TEST_F(Launches, QuantisedWeightsNeedNoWorkspaceToBeOneLaunch) {
  Ctx = Context(On, {});
  for (int64_t M : {1, 8, 4096}) {
    P = {Type::Q6_K, M, 4096, 4096, Trans::NT};
    EXPECT_EQ(std::ranges::count(call(), ';'), 1) << On->Log;
    EXPECT_TRUE(On->Log.starts_with(M > 8 ? "q6_k_blocked" : "q6_k_skinny"))
        << On->Log;
  }
  EXPECT_REFUSAL(Args.B.Data = RecordingDevice::address(2, 1),
                 "b is not aligned to 2 bytes");
}

TEST_F(Launches, BadBlocksAreNamed) {
  P = {Type::Q4_K, 1, 8, 512, Trans::NT};
  EXPECT_REFUSAL(
      P.K = 288,
      "k is 288; with type q4_k it must be a whole number of blocks of 256");
  EXPECT_REFUSAL(P.Ops = Trans::NN, "trans is NN; with type q4_k it must be "
                                    "NT, so that A and B both run along k");
  EXPECT_REFUSAL(P.Order = Layout::ColumnMajor,
                 "layout is column-major; with type q4_k it must be row-major");
  EXPECT_REFUSAL(Args.B.Ld = 576, "ldb is 576; it counts elements, and must be "
                                  "a whole number of blocks of 256");
}

TEST_F(Launches, PointersOfUnknownAlignmentMayNeedPacking) {
  auto *Array = static_cast<void **>(RecordingDevice::address(5));
  giveWorkspace();
  Opts.Forced.Code = findKernel("u8_blocked_64x64");
  P.Batch = 2;
  Args.A = {.Pointers = Array};
  EXPECT_EQ(call(), "u8_pack_64x64 4 2 1; u8_blocked_64x64 8 2 1; ");
  Args.PointerAlignment = 4;
  EXPECT_EQ(call(), "u8_blocked_64x64 8 2 1; ");

  EXPECT_REFUSAL(Args.PointerAlignment = 12,
                 "pointer_alignment is 12; it must be 0 or a power of two");
  EXPECT_REFUSAL(Args.B.Pointers = Array,
                 "b_pointers and b are both given; give only one of the two");
  EXPECT_REFUSAL(Args.C = {.Pointers = static_cast<void **>(
                               RecordingDevice::address(6, 4))},
                 "c_pointers is not aligned to 8 bytes");

  // Each wave follows its own pointers.
  Opts.Forced.Code = findKernel("u8_tiny_8x8");
  P = {Type::U8, 8, 8, 8, Trans::NN, Layout::RowMajor, 17};
  EXPECT_EQ(call(), "u8_tiny_8x8 1 3 1; ");
}

TEST_F(Launches, ABadWorkspaceIsNamed) {
  Opts.Forced.Route = Path::Packed;
  giveWorkspace();
  EXPECT_REFUSAL(Opts.WorkspaceBytes = 25599,
                 "workspace has 25599 bytes, but this call needs 25600");
  EXPECT_REFUSAL(Opts.Workspace = RecordingDevice::address(4, 8),
                 "workspace is not aligned to 16 bytes");
  EXPECT_REFUSAL((Opts.Workspace = nullptr, Opts.WorkspaceBytes = 9),
                 "workspace is a null pointer, but its size is 9");
}

TEST_F(Launches, AMissingTypeNamesTheProcessorsThatHaveIt) {
  EXPECT_REFUSAL(
      P.Elements = Type::FP8,
      "type fp8 needs an instruction that gfx1031 lacks. It has f16, bf16, "
      "f32, f64, u8, i8, u4, i4, u16, i16, c32, c64, u8i8, q4_0, q8_0, q4_k, "
      "q6_k; fp8 is on gfx1200, gfx1201");
}

static_assert(IsStatic<Int32<4>> && IsStatic<const Int64<4> &> &&
              !IsStatic<int>);
static_assert(std::is_same_v<ValueTypeOf<Int64<4>>, int64_t> &&
              std::is_same_v<ValueTypeOf<int32_t>, int32_t>);
static_assert(Extent<size_t> && Extent<Int32<0>> && !Extent<float> &&
              !Extent<bool>);
static_assert(sizeof(Extents<Int32<8>, int64_t, Int64<16>>) == sizeof(int64_t));
static_assert(HasTile<Type::F16, Int32<64>, Int64<128>> &&
              HasTile<Type::F16, Int32<128>, int> &&
              !HasTile<Type::F16, Int32<128>, Int32<48>> &&
              !HasTile<Type::F16, int, Int32<96>>);
static_assert(makeProblem<Type::I8>(Extents{Int32<3>{}, 4, Int64<5>{}}).K == 5);
static_assert(
    makeProblem<Type::C32>(Extents{3, 4, 5}, {.HasBias = true}).HasBias);

TEST_F(Launches, ConstantAndRunTimeExtentsMix) {
  Extents Size = {100, Int32<200>{}, Int64<128>{}};
  must(gemm<Type::U8>(Ctx, Size, Args));
  must(gemm<Type::U8>(Ctx, Size, Tile{Int32<64>{}, Int32<64>{}}, Args,
                      {Trans::NT}));
  must(gemm<Type::U8>(Ctx, Size, Tile{Int32<64>{}, 128}, Args, {Trans::NT}));
  EXPECT_EQ(On->Log, "u8_direct_64x64 8 1 1; u8_tiled_64x64 8 1 1; "
                     "u8_tiled_64x128 4 1 1; ");
  EXPECT_TRUE(gemm<Type::U8>(Ctx, Size, Tile{Int32<64>{}, 96}, Args)
                  .Message.starts_with("tile is 64x96, but the kernels are "));
}

} // namespace
