#include "dotasm/Asm/Assembler.h"

#include "llvm/Support/thread.h"

#include <gtest/gtest.h>

#include <thread>

using namespace dotasm;
using namespace dotasm::assembler;

namespace {

using Bytes = std::vector<uint8_t>;

Options optionsFor(llvm::StringRef Cpu, OutputKind Output = OutputKind::Code) {
  Options Opts;
  Opts.Target = llvm::cantFail(isa::Target::parse(Cpu));
  Opts.Output = Output;
  return Opts;
}

std::string times(size_t Count, const std::string &Text) {
  std::string All;
  while (Count--)
    All += Text;
  return All;
}

Result onSmallStack(const std::string &Source, const Options &Opts) {
  Result Out;
  llvm::thread(std::optional<unsigned>(64 << 10), [&] {
    Out = assemble(Source, "k.s", Opts);
  }).join();
  return Out;
}

TEST(Assembler, TakesTextThatNoNulFollows) {
  Result Out = assemble(llvm::StringRef("s_nop 12345").drop_back(4), "k.s",
                        optionsFor("gfx1030"));
  EXPECT_EQ(Out.Bytes, (Bytes{1, 0, 0x80, 0xbf}));
}

TEST(Assembler, TakesTheTargetFromTheSource) {
  Options Opts;
  Opts.Wave64 = true;
  Opts.Symbols = {{"given", 3}};
  Result Out = assemble(".amdgcn_target \"amdgcn-amd-amdhsa--gfx1101\"\n"
                        ".if given == 3\n.print \"three\"\n.endif\n",
                        "k.s", Opts);
  ASSERT_TRUE(Out.succeeded());
  isa::Target Found = Out.Target.value_or(*optionsFor("gfx1030").Target);
  EXPECT_EQ(Found.id(), "gfx1101");
  EXPECT_TRUE(Found.Wave64);
  EXPECT_EQ(Out.Printed, "three\n");
}

TEST(Assembler, ReturnsErrorsAsValues) {
  Result Out = assemble(".macro m\n  s_nop later\n.endm\nm\n.bad\n", "k.s",
                        optionsFor("gfx1030"));
  EXPECT_TRUE(Out.Bytes.empty());
  ASSERT_EQ(Out.Diagnostics.size(), 2u);
  const Diagnostic &First = Out.Diagnostics[0];
  EXPECT_EQ(First.Where.File, "k.s");
  EXPECT_EQ(First.Where.Line, 2u);
  EXPECT_EQ(First.Where.Column, 9u);
  EXPECT_EQ(First.Where.Text, "  s_nop later");
  ASSERT_EQ(First.Notes.size(), 1u);
  EXPECT_EQ(First.Notes[0].Where.Line, 4u);
  EXPECT_EQ(Out.Diagnostics[1].Where.Line, 5u);
}

TEST(Assembler, CanBeKeptFromFiles) {
  Options Opts = optionsFor("gfx1030");
  std::string Source = ".incbin \"" __FILE__ "\", 0, 8";
  EXPECT_EQ(assemble(Source, "k.s", Opts).Dependencies,
            std::vector<std::string>{__FILE__});
  Opts.ReadFiles = false;
  EXPECT_FALSE(assemble(Source, "k.s", Opts).succeeded());
  EXPECT_TRUE(assemble(".include \"dotasm.inc\"", "k.s", Opts).succeeded());
}

TEST(Assembler, RefusesRunawaysOnASmallStack) {
  constexpr size_t Many = 100000;
  std::string Chain = ".long c0\n";
  for (size_t I = 0; I < 5000; ++I)
    Chain += "c" + std::to_string(I) + " = c" + std::to_string(I + 1) + "\n";
  const std::pair<std::string, std::string> Cases[] = {
      {".macro m\nm\nm\n.endm\nm", "--max-macro-depth"},
      {".macro m a\nm \\a\\a\n.endm\nm x", "--max-expansion"},
      {".rept 1 << 40\ns_nop 0\n.endr", "--max-expansion"},
      {times(4, ".rept 999\n") + "s_nop 0\n" + times(4, ".endr\n"),
       "--max-expansion"},
      {"a = b\n.rept 80\na = a + a\n.endr", "--max-expansion"},
      {".fill 1 << 40, 8", "--max-output-size"},
      {".space 1 << 40", "--max-output-size"},
      {".org 1 << 29", "--max-output-size"},
      {"s_nop 0\n.p2align 31", "--max-output-size"},
      {".long " + times(Many, "("), "--max-expression-depth"},
      {".long " + times(Many, "-"), "--max-expression-depth"},
      {".long " + times(Many, "a+"), "--max-expression-depth"},
      {".long " + times(Many, "max("), "--max-expression-depth"},
      {Chain, "--max-expression-depth"},
      {".quad (1 << 63) / -1", "does not fit"},
      {".amdgpu_metadata\n" + times(Many, "[") + "\n.end_amdgpu_metadata",
       "levels deep"},
  };
  for (const auto &[Source, Message] : Cases) {
    SCOPED_TRACE(Source.substr(0, 40));
    Options Opts = optionsFor("gfx1100");
    if (Message == "--max-expansion")
      Opts.Limit.Expansion = 64 << 20;
    Result Out = onSmallStack(Source, Opts);
    ASSERT_FALSE(Out.succeeded());
    const Diagnostic &First = Out.Diagnostics.front();
    EXPECT_NE(First.Where.Line, 0u);
    EXPECT_NE(First.Message.find(Message), std::string::npos) << First.Message;
  }
}

TEST(Assembler, ReachesItsLimitsOnASmallStack) {
  constexpr size_t Depth = 900;
  Result Out = onSmallStack(".byte " + times(Depth, "max(") + "late" +
                                times(Depth, ")") + "\nlate = 7",
                            optionsFor("gfx1100"));
  EXPECT_EQ(Out.Bytes, Bytes{7});
}

TEST(Assembler, GivesEachThreadWhatItGivesAlone) {
  const std::string Source = R"(.include "dotasm.inc"
    .kernel k
    .vreg sum, count
    .rept count
      v_mov_b32 sum[\+], \+
    .endr
    wait vmem=0
    .if count == 5
      .error "five"
    .endif
    s_endpgm
    .end_kernel)";
  auto Run = [&](unsigned Job) {
    Options Opts =
        optionsFor(Job % 2 ? "gfx1030" : "gfx1200", OutputKind::CodeObject);
    Opts.Symbols = {{"count", Job + 1}};
    return assemble(Source, "k.s", Opts);
  };
  constexpr unsigned Jobs = 8, Rounds = 20;
  std::vector<Result> Alone;
  Alone.reserve(Jobs);
  for (unsigned Job = 0; Job < Jobs; ++Job) {
    Alone.push_back(Run(Job));
    ASSERT_EQ(Alone.back().succeeded(), Job + 1 != 5);
  }

  std::vector<std::jthread> Threads;
  Threads.reserve(Jobs);
  for (unsigned First = 0; First < Jobs; ++First)
    Threads.emplace_back([&, First] {
      for (unsigned Job = First; Job < First + Rounds; ++Job) {
        Result Out = Run(Job % Jobs);
        EXPECT_EQ(Out.Bytes, Alone[Job % Jobs].Bytes);
        EXPECT_EQ(Out.Diagnostics.size(), Alone[Job % Jobs].Diagnostics.size());
      }
    });
}

} // namespace
