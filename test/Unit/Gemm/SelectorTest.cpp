#include "Testing.h"

using namespace dotasm::gemm;

namespace {

/// The line of the overlay that gives the kernel; 0 for a built-in row.
unsigned winningLine(const Selector &Chooser, const Problem &P) {
  const TuningRow *Row = must(Chooser.select(P, {Path::Packed})).KernelRow;
  return Row->File == "t.csv" ? Row->Line : 0;
}

std::string reason(const Selector &Chooser, const Problem &P,
                   const Choice &Forced = {}) {
  return Chooser.explain(P, Forced, must(Chooser.select(P, Forced)));
}

TEST(Selector, FallsBackFromNameToProcessorToFamilyToDefault) {
  TuningTable Rows =
      table("default,f32,*,8,8,8,f32_tiled_64x64\n"
            "gfx10.1,f32,*,8,8,8,f32_tiled_64x64\n"
            "GFX1012:xnack+,f32,*,8,8,8,f32_tiled_64x64\n"
            "AMD Radeon RX 5500 XT,f32,*,8,8,8,f32_tiled_64x64\n");
  Problem P = {Type::F32, 8, 8, 8};
  auto Line = [&](std::string_view Cpu, const std::string &Name) {
    return winningLine(Selector({cpu(Cpu), Name}, Rows), P);
  };
  EXPECT_EQ(Line("gfx1012:xnack-", " amd  radeon RX 5500 xt"), 6u);
  EXPECT_EQ(Line("amdgcn-amd-amdhsa--gfx1012", "AMD Radeon Pro W5500"), 5u);
  EXPECT_EQ(Line("gfx1010", ""), 4u);
  EXPECT_EQ(Line("gfx1201", ""), 3u);
  P.Elements = Type::F64;
  EXPECT_EQ(Line("gfx1012", ""), 0u);
}

TEST(Selector, ANamedTranspositionComesBeforeAny) {
  Selector Chooser({cpu("gfx1100")},
                   table("gfx1100,f32,*,8,8,8,f32_tiled_64x64\n"
                         "gfx1100,f32,NT,900,9,9,f32_tiled_64x64\n"
                         "gfx1100,f32,TT,900,9,9,f32_tiled_64x64\n"
                         "gfx1100,f32,TT,9,900,9,f32_tiled_64x64\n"));
  EXPECT_EQ(winningLine(Chooser, {Type::F32, 8, 8, 8, Trans::TN}), 3u);
  EXPECT_EQ(winningLine(Chooser, {Type::F32, 8, 8, 8, Trans::NT}), 4u);
  // Column-major problems are looked up as their transposes.
  EXPECT_EQ(winningLine(Chooser,
                        {Type::F32, 8, 8, 8, Trans::TN, Layout::ColumnMajor}),
            4u);
  EXPECT_EQ(winningLine(Chooser,
                        {Type::F32, 800, 8, 8, Trans::TT, Layout::ColumnMajor}),
            6u);
}

TEST(Selector, DistanceIsInLogarithms) {
  Selector Chooser({cpu("gfx1100")},
                   table("gfx11,i8,*,100,64,64,i8_tiled_64x64\n"
                         "gfx11,i8,*,10000,64,64,i8_tiled_128x128\n"
                         "gfx11,i8,*,100,64,9000,i8_tiled_64x128\n"));
  EXPECT_EQ(winningLine(Chooser, {Type::I8, 990, 64, 64}), 3u);
  EXPECT_EQ(winningLine(Chooser, {Type::I8, 1010, 64, 64}), 4u);
  EXPECT_EQ(winningLine(Chooser, {Type::I8, 100, 64, 800}), 5u);
  EXPECT_EQ(winningLine(Chooser, {Type::I8, 0, 0, 1}), 3u);
}

TEST(Selector, DirectIsForVolumesBelowTheThresholdCubed) {
  Selector Chooser({cpu("gfx1031")}, table("gfx1031,*,*,,,,,,100\n"
                                           "gfx1031,f64,*,,,,,,2147483647\n"));
  auto Route = [&](const Problem &P, const Choice &Forced = {}) {
    return must(Chooser.select(P, Forced)).route();
  };
  EXPECT_EQ(Route({Type::F32, 999999, 1, 1}), Path::Direct);
  EXPECT_EQ(Route({Type::F32, 100, 100, 100}), Path::Packed);
  EXPECT_EQ(Route({Type::F32, 100, 100, 100}, {.Threshold = 101}),
            Path::Direct);
  EXPECT_EQ(Route({Type::F64, MaxExtent, MaxExtent, MaxExtent - 1}),
            Path::Direct);
  EXPECT_EQ(Route({Type::F64, MaxExtent, MaxExtent, MaxExtent}), Path::Packed);
}

TEST(Selector, SaysWhichRowsWonAndWhy) {
  Selector Chooser(
      {cpu("gfx1031")},
      table("gfx1031,*,*,,,,,,100,measured\n"
            "gfx10-3,u8,NN,64,4096,64,u8_tiled_64x128,1024,,modelled\n"
            "gfx10-3,u8,NN,1,4096,4096,u8_direct_64x64\n"));
  const std::string Threshold =
      "100^3, the threshold of row t.csv:3 (processor "
      "gfx1031, any type, any transposition, measured)";
  const std::string Nearest = "the nearest size is 64x4096x64, in row t.csv:4 "
                              "(family gfx10-3, u8, NN, modelled)";
  EXPECT_EQ(reason(Chooser, {Type::U8, 9, 9, 9}),
            "m*n*k is below " + Threshold);
  EXPECT_EQ(reason(Chooser, {Type::U8, 50, 5000, 50}),
            "m*n*k is at least " + Threshold + "; " + Nearest +
                "; n is split into a batch of 4 x 1024 and a remainder of 904");
  EXPECT_EQ(reason(Chooser,
                   {Type::U8, 1, 4096, 4096, Trans::NN, Layout::RowMajor, 2},
                   {Path::Packed}),
            "the call asks for the packed path; " + Nearest +
                "; its split does not apply to a batch");
  EXPECT_EQ(must(Chooser.select({Type::U8, 1, 4096, 4096})).route(),
            Path::Direct);
  EXPECT_EQ(
      reason(Chooser, {Type::U8, 1, 2, 3, Trans::NT, Layout::ColumnMajor},
             {.Code = findKernel("u8_tiled_64x64")}),
      "as a row-major problem this is 2x1x3 TN; the call names the kernel");
  EXPECT_EQ(reason(Chooser, {Type::U8, 1, 2, 0}, {Path::Packed}),
            "k is 0, so the direct kernel only scales C");
}

TEST(Selector, RefusesChoicesThatDoNotFit) {
  Selector Chooser({cpu("gfx1031")});
  auto Refusal = [&](const Choice &Forced) {
    return Chooser.select({Type::U8, 8, 8, 8}, Forced).status().Message;
  };
  EXPECT_TRUE(Refusal({.Code = findKernel("i8_tiled_64x64")})
                  .starts_with("kernel i8_tiled_64x64 does not multiply u8"));
  EXPECT_TRUE(Refusal({.Code = findKernel("u8_pack_64x64")})
                  .starts_with("kernel u8_pack_64x64 does not multiply u8"));
  EXPECT_EQ(Refusal({Path::Direct, findKernel("u8_tiled_64x64")}),
            "kernel u8_tiled_64x64 is not on the direct path; give only one of "
            "the two");
  EXPECT_EQ(Refusal({.Split = 10}),
            "split is 10; it must be 0 or a positive multiple of 16");
  EXPECT_EQ(Refusal({.Threshold = -1}),
            "threshold is -1; it must be from 0 to 2147483647");
}

TEST(Selector, RowsInForceAreLegalAndNotHidden) {
  Selector Chooser({cpu("gfx1031")},
                   table("default,fp8,*,8,8,8,fp8_tiled_64x64\n"
                         "default,f32,*,8,8,8,f32_tiled_64x64\n"
                         "gfx1031,f32,*,9,9,9,f32_tiled_64x64\n"
                         "gfx1030,f64,*,9,9,9,f64_tiled_64x64\n"));
  std::vector<unsigned> Lines;
  for (const TuningRow &Row : Chooser.rowsInForce())
    if (Row.File == "t.csv" || (Row.Elements == Type::F32 && !Row.Speed))
      Lines.push_back(Row.Line);
  EXPECT_EQ(Lines, std::vector{5u});
}

TEST(Selector, TheBuiltInTableDecidesEveryCase) {
  for (const TuningRow &Row : builtInTuning())
    EXPECT_NE(Row.Source, Evidence::Manual) << Row.Line;
  for (const Processor &Cpu : processors()) {
    Selector Chooser({&Cpu});
    for (Type T : AllTypes)
      for (Trans Ops : AllTrans) {
        if (!checkSupport(T, Cpu).ok())
          continue;
        for (int64_t Side : {16, 4096}) {
          Selection Chosen =
              must(Chooser.select(fitted({T, Side, Side, Side, Ops})));
          EXPECT_TRUE((Chosen.KernelRow || Chosen.ThresholdRow) &&
                      findBuild(*Chosen.Code, Cpu));
        }
      }
    std::vector<bool> HasRate(std::size(Kernels));
    for (const TuningRow &Row : Chooser.rowsInForce())
      if (Row.Code)
        HasRate[Row.Code->Index] = Row.Speed.has_value();
    for (const Kernel &Code : Kernels)
      EXPECT_EQ(HasRate[Code.Index], bool(findBuild(Code, Cpu)))
          << Code.Name << " on " << Cpu.Name;
  }
}

TEST(Selector, EachShapeGetsItsKindOfKernel) {
  Selector Chooser({cpu("gfx1100")});
  auto Name = [&](const Problem &P) {
    return must(Chooser.select(P)).Code->Name;
  };
  EXPECT_EQ(Name({Type::F16, 4096, 4096, 4096}), "f16_paired_128x128");
  EXPECT_TRUE(Name({Type::F16, 512, 512, 256}).starts_with("f16_wmma_"));
  EXPECT_EQ(Name({Type::F16, 1, 4096, 4096, Trans::NT}), "f16_skinny_1x16");
  EXPECT_EQ(Name({Type::F16, 4096, 1, 4096}), "f16_skinny_1x16");
  EXPECT_EQ(Name({Type::F64, 8, 8, 8, Trans::NN, Layout::RowMajor, 2000}),
            "f64_tiny_8x8");
  EXPECT_EQ(Name({Type::F64, 1 << 20, 16, 16}), "f64_tall_256x16");
  EXPECT_GT(must(Chooser.select({Type::F32, 32, 32, 1 << 20})).Slices, 32);
  // One such product is too little for a large tile, but a batch is not.
  EXPECT_LT(
      must(Chooser.select({Type::F32, 256, 256, 256, Trans::NT})).Code->TileM,
      128);
  EXPECT_GE(must(Chooser.select({Type::F32, 256, 256, 256, Trans::NT,
                                 Layout::RowMajor, 1024}))
                .Code->TileM,
            128);
}

TEST(Selector, EachComplexTypeHasAThresholdOfItsOwn) {
  for (const Processor &Cpu : processors()) {
    Selector Chooser({&Cpu});
    for (Type T : {Type::C32, Type::C64}) {
      Selection Small = must(Chooser.select({T, 8, 8, 8}));
      ASSERT_TRUE(Small.ThresholdRow) << Cpu.Name;
      EXPECT_EQ(Small.ThresholdRow->Elements, T);
      EXPECT_EQ(Small.route(), Path::Direct);
      EXPECT_EQ(must(Chooser.select({T, 1, 4096, 4096})).route(), Path::Packed);
    }
  }
}

TEST(Selector, AShippedThresholdYieldsToABatchAndToAnOverlay) {
  Selector Chooser(
      {cpu("gfx1100")},
      table("gfx11,c32,*,8,8,8,c32_deep_32x32\ngfx11,c64,*,,,,,,500\n"));
  EXPECT_EQ(must(Chooser.select({Type::C32, 8, 8, 8})).Code->Name,
            "c32_deep_32x32");
  EXPECT_EQ(must(Chooser.select({Type::C32, 1, 1, 1})).route(), Path::Direct);
  Problem Many = {Type::C32, 64, 64, 4, Trans::NN, Layout::RowMajor, 5000};
  EXPECT_EQ(must(Chooser.select(Many)).route(), Path::Packed);
  Many.Elements = Type::C64;
  EXPECT_EQ(must(Chooser.select(Many)).Threshold, 500);
}

TEST(Selector, APairedKernelNeedsRoomForItsPartner) {
  for (Type T : {Type::F16, Type::I8})
    for (Trans Ops : AllTrans)
      EXPECT_FALSE(
          must(Selector({cpu("gfx1102")}).select({T, 2048, 2048, 2048, Ops}))
              .Code->IsPaired);
}

TEST(Selector, ARowDecidesOnlyNearItsSizeAndBatch) {
  Selector Chooser({cpu("gfx1100")},
                   table("gfx1100,f32,*,64,64,64,f32_tiled_128x128\n"));
  auto Line = [&](int64_t Side, int64_t Batch) {
    const TuningRow *Row =
        must(Chooser.select({Type::F32, Side, Side, Side, Trans::NN,
                             Layout::RowMajor, Batch}))
            .KernelRow;
    return Row->File == "t.csv" ? Row->Line : 0;
  };
  EXPECT_EQ(Line(64, 1), 3u);
  EXPECT_EQ(Line(128, 1), 3u);
  EXPECT_EQ(Line(256, 1), 0u);
  EXPECT_EQ(Line(64, 1000), 0u);
}

TEST(Selector, AnOverlayMayGiveARate) {
  TuningTable Rows = must(parseTuning(
      "version,1\ndevice,type,kernel,alone,alone_pass,busy,busy_pass\n"
      "gfx11,f32,f32_tiled_64x64,1,1,1,1\n",
      "t.csv"));
  EXPECT_EQ(must(Selector({cpu("gfx1100")}, Rows)
                     .select({Type::F32, 2048, 2048, 2048, Trans::NT}))
                .Code->Name,
            "f32_tiled_64x64");
}

} // namespace
