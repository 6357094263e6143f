// The figures that the kernels promise, and the cost model that uses them.

#include "Testing.h"

#include "dotasm/Gemm/Shape.h"
#include "dotasm/Gemm/Trial.h"
#include "dotasm/GemmEmu/EmulatedDevice.h"
#include "dotasm/GemmEmu/Timing.h"

using namespace dotasm::gemm;

namespace {

TEST(Kernels, EachProcessorHasTheTypesOfItsInstructions) {
  auto Types = [](std::string_view Name) {
    std::string Names;
    for (Type T : AllTypes)
      if (isPackable(T) && checkSupport(T, *cpu(Name)).ok())
        Names.append(name(T)) += ' ';
    return Names;
  };
  for (const Processor &Cpu : processors()) {
    bool HasNoDots = Cpu.Name == "gfx1010" || Cpu.Name == "gfx1013" ||
                     Cpu.Name == "gfx10-1-generic";
    EXPECT_EQ(Types(Cpu.Name),
              HasNoDots ? "f16 bf16 f32 f64 u8 i8 u8i8 "
              : Cpu.Name.starts_with("gfx10")
                  ? "f16 bf16 f32 f64 u8 i8 u4 i4 u16 i16 u8i8 "
              : Cpu.Name.starts_with("gfx11") || Cpu.Name.starts_with("gfx125")
                  ? "f16 bf16 f32 f64 u8 i8 u4 i4 u8i8 "
                  : "f16 bf16 f32 f64 u8 i8 u4 i4 fp8 bf8 u8i8 ");
    for (Type T : AllTypes)
      if (!isPackable(T)) {
        EXPECT_EQ(checkSupport(T, Cpu).ok(),
                  isComplex(T) ||
                      (!HasNoDots && !Cpu.Name.starts_with("gfx125")))
            << name(T) << " on " << Cpu.Name;
      }
  }
}

TEST(Kernels, AllKeepFourWavesOnASimd) {
  for (const Processor &Cpu : processors())
    for (const Kernel &Code : Kernels)
      if (const KernelBuild *Build = findBuild(Code, Cpu)) {
        EXPECT_GE(Build->WavesPerSimd, 4) << Code.Name << " on " << Cpu.Name;
      }
}

TEST(Kernels, TheLargeTileMostlyMultiplies) {
  for (const Processor &Cpu : processors())
    for (Type T : AllTypes) {
      bool IsInParts =
          T == Type::BF16 || T == Type::U8I8
              ? Cpu.Name.starts_with("gfx10")
              : T != Type::F32 && !checkSupport(Type::I4, Cpu).ok();
      bool LacksDots =
          Cpu.Name.starts_with("gfx125") && (T == Type::F16 || T == Type::BF16);
      if (T == Type::F64 || IsInParts || LacksDots || !isPackable(T) ||
          !checkSupport(T, Cpu).ok())
        continue;
      SCOPED_TRACE(testing::Message() << name(T) << " on " << Cpu.Name);
      KernelProfile Loop =
          must(profileKernel(Cpu, *must(tiledKernel(T, 128, 128)), Trans::NT));
      bool IsDual =
          !Cpu.Name.starts_with("gfx10") && (T == Type::F16 || T == Type::F32);
      // 8 x 8 sums a thread, and 16 cells a pass.
      EXPECT_EQ(Loop.Pass.Multiplying + Loop.Pass.Dual, 1024);
      EXPECT_EQ(Loop.Pass.Dual, IsDual ? 512 : 0);
      EXPECT_GE(100 * Loop.Pass.Multiplying,
                (IsDual ? 80 : 90) * Loop.Pass.Issued);
      EXPECT_EQ(Loop.LdsBankConflicts, 0);
    }
}

TEST(Kernels, NoneHasBankConflicts) {
  for (const Kernel &Code : Kernels)
    if (Code.multiplies() && findBuild(Code, *cpu("gfx1031")))
      for (Trans Ops : {Trans::NT, Trans::TN}) {
        EXPECT_EQ(must(profileKernel(
                           *cpu("gfx1031"), Code,
                           fitted({.Elements = Code.Elements, .Ops = Ops}).Ops))
                      .LdsBankConflicts,
                  0)
            << Code.Name << ' ' << name(Ops);
      }
}

TEST(Kernels, WmmaHasNoBankConflicts) {
  for (const char *Name : {"gfx1100", "gfx1201"})
    for (const Kernel &Code : Kernels)
      if (findBuild(Code, *cpu(Name)) &&
          (Code.Name.find("_wmma_") != Code.Name.npos ||
           Code.Name.find("_paired_") != Code.Name.npos))
        for (Trans Ops : {Trans::NT, Trans::TN}) {
          EXPECT_EQ(
              must(profileKernel(
                       *cpu(Name), Code,
                       fitted({.Elements = Code.Elements, .Ops = Ops}).Ops))
                  .LdsBankConflicts,
              0)
              << Code.Name << ' ' << name(Ops) << " on " << Name;
        }
}

TEST(Kernels, TheManifestAgreesWithTheTypes) {
  for (const Kernel &Code : Kernels) {
    EXPECT_TRUE(Code.Name.starts_with(name(Code.Elements))) << Code.Name;
    EXPECT_EQ(Code.Output, resultType(Code.Elements)) << Code.Name;
  }
  const Kernel &Wmma = *findKernel("i8_wmma_256x128");
  EXPECT_EQ(Wmma.Features, "MatrixProducts");
  EXPECT_EQ(findKernel("i4_blocked_64x64")->Features,
            "DotProducts no-MatrixProducts");
  EXPECT_TRUE(findBuild(Wmma, *cpu("gfx11-generic")));
  EXPECT_TRUE(
      checkSupport(Wmma, *cpu("gfx1030"))
          .Message.starts_with("kernel i8_wmma_256x128 is not built for "
                               "gfx1030, which has i8_direct_64x64, "));
}

TEST(Kernels, SmallShapesTakeFewInstructions) {
  auto Count = [](const char *Name, const Problem &P) {
    std::shared_ptr<EmulatedDevice> On = must(openEmulator(Name));
    Trial Case = must(Trial::seeded(P, 1));
    must(Case.verify(
        must(must(StagedTrial::upload(Context(On, {}), Case)).run())));
    KernelCounts Total;
    for (const auto &[Kernel, Counts] : On->takeCounts())
      Total += Counts;
    return Total.WaveInstructions;
  };
  for (const char *Name : {"gfx1030", "gfx1100", "gfx1201"}) {
    EXPECT_LT(Count(Name, {Type::F16, 1, 1024, 4096, Trans::NT}), 250'000u)
        << Name;
    EXPECT_LT(
        Count(Name, {Type::F64, 8, 8, 8, Trans::NN, Layout::RowMajor, 2000}),
        600'000u)
        << Name;
  }
}

TEST(CostModel, WeighsLaunchesWasteOccupancyAndCache) {
  CostModel Large(*cpu("gfx1030"), profileKernel),
      Small(*cpu("gfx1103"), profileKernel);
  auto Cost = [](CostModel &Model, const char *Name, int64_t M, int64_t N,
                 int64_t K, int64_t Split = 0) {
    return must(Model.cycles({Type::F32, M, N, K}, *findKernel(Name), Split));
  };
  const char *Direct = "f32_direct_64x64", *Big = "f32_tiled_128x128",
             *Little = "f32_tiled_64x64";
  // A second launch costs more than a small problem.
  EXPECT_LT(Cost(Large, Direct, 32, 32, 32), Cost(Large, Little, 32, 32, 32));
  // The large tile issues the fewest instructions for each product...
  EXPECT_LT(Cost(Large, Big, 4096, 4096, 4096),
            Cost(Large, Little, 4096, 4096, 4096));
  EXPECT_LT(Cost(Large, Little, 4096, 4096, 4096),
            Cost(Large, Direct, 4096, 4096, 4096));
  // ...unless half of it is wasted, or it leaves most of the GPU idle.
  EXPECT_LT(Cost(Large, Little, 64, 65536, 4096),
            Cost(Large, Big, 64, 65536, 4096));
  EXPECT_LT(Cost(Large, Little, 256, 256, 4096),
            Cost(Large, Big, 256, 256, 4096));
  // A split pays where it lets B stay in the cache.
  EXPECT_LT(Cost(Small, Big, 4096, 65536, 256, 512),
            Cost(Small, Big, 4096, 65536, 256));
  EXPECT_GT(Cost(Large, Big, 4096, 32768, 256, 512),
            Cost(Large, Big, 4096, 32768, 256));
}

} // namespace
