// What only C sees: the records, and the checks of its structures. The Python
// tests hold the results equal to the commands'.

#include "dotasm/CAPI/dotasm.h"

#include <gtest/gtest.h>

#include <array>
#include <memory>
#include <string_view>

namespace {

using Result = std::unique_ptr<dotasm_result, void (*)(dotasm_result *)>;

/// It lacks the wait for its arguments.
constexpr std::string_view Fill = R"(.include "dotasm.inc"
.macro store
  global_store_b32 at, value, args[0:1]
.endm
.kernel fill, workgroup=4
.arg out, ptr
.arg number, u32
.sreg args, 4
.vreg at
.vreg value
  s_load_b64 args[0:1], kernarg, out
  s_load_b32 args[2], kernarg, number
  v_lshlrev_b32 at, 2, v0
again:
  v_mov_b32 value, args[2]
  s_cbranch_execz again
  store
  s_endpgm
.end_kernel)";

dotasm_options_ex options(uint32_t Flags) {
  return {sizeof(dotasm_options_ex), {"gfx1100", "fill.s", Flags}};
}

class CLaunch : public testing::Test {
protected:
  Result call(auto Function) {
    return {Function(Fill.data(), Fill.size(), &Opts, &Launch), dotasm_free};
  }

  void expectRefusal(std::string_view Message) {
    Result R = call(dotasm_run);
    EXPECT_EQ(R->status, DOTASM_WRONG_USAGE) << Message;
    EXPECT_NE(std::string_view(R->log).find(Message), Message.npos) << R->log;
  }

  std::array<uint32_t, 4> Out = {};
  uint32_t Number = 7;
  dotasm_argument Arguments[2] = {{DOTASM_ARG_BUFFER, Out.data(), sizeof Out},
                                  {DOTASM_ARG_INTEGER, &Number, sizeof Number}};
  dotasm_options_ex Opts = options(DOTASM_AUTO_WAITS);
  dotasm_launch Launch = {sizeof Launch, {1}, {}, Arguments, 2};
};

TEST_F(CLaunch, RunsInPlaceAndProfilesWithoutATrace) {
  Result Timed = call(dotasm_profile);
  ASSERT_EQ(Timed->status, DOTASM_OK) << Timed->log;
  const dotasm_details &More = *dotasm_get_details(Timed.get());
  EXPECT_GT(More.cycles, 100);
  EXPECT_GT(More.microseconds, 0);
  EXPECT_STREQ(More.report, Timed->data);
  EXPECT_EQ(Out, (std::array{0u, 0u, 0u, 0u}));

  EXPECT_EQ(call(dotasm_run)->status, DOTASM_OK);
  EXPECT_EQ(Out, (std::array{7u, 7u, 7u, 7u}));
}

TEST_F(CLaunch, GivesAFaultItsLineAndKeepsTheTrace) {
  Opts = options(0);
  Launch.flags = DOTASM_LAUNCH_TRACE;
  Result R = call(dotasm_run);
  EXPECT_EQ(R->status, DOTASM_INPUT_FAULT);
  ASSERT_EQ(R->num_diagnostics, 1u);
  EXPECT_EQ(R->diagnostics[0].line, 15u);
  EXPECT_NE(std::string(dotasm_get_details(R.get())->trace).find("s_load_b64"),
            std::string::npos);
}

TEST_F(CLaunch, RefusesWrongUsage) {
  const dotasm_byte Beyond = {0, sizeof Out};
  const dotasm_launch Good = Launch;
  auto With = [&](auto Change, std::string_view Message) {
    Launch = Good;
    Change();
    expectRefusal(Message);
  };
  With([&] { Launch.size = 0; }, "sizeof(dotasm_launch)");
  With([&] { Launch.grid[0] = 0; }, "no grid");
  With([&] { Launch.block[2] = 4; }, "after a 0");
  With([&] { Launch.flags = 1 << 20; }, "unknown bits");
  With([&] { Launch.arguments = nullptr; }, "`arguments` is null");
  With([&] { Launch.num_watches = 1; }, "watch 0 is null");
  With([&] { Launch.allow = "all"; }, "lds-bounds");
  With([&] { Launch.who_wrote = &Beyond, Launch.num_who_wrote = 1; },
       "byte 16");
  With([&] { Arguments[1].alignment = 3; }, "argument 2: its alignment");
  With([&] { Arguments[0].data = nullptr; }, "argument 1: its data is null");
  EXPECT_EQ(Result(dotasm_run("", 0, nullptr, nullptr), dotasm_free)->status,
            DOTASM_WRONG_USAGE);
}

TEST(CDetails, TakesALaterStructureOnlyIfItsNewFieldsAreZero) {
  struct {
    dotasm_options_ex Known;
    uint64_t Later;
  } Opts = {options(0), 0};
  Opts.Known.size = sizeof Opts;
  for (dotasm_status Status : {DOTASM_OK, DOTASM_WRONG_USAGE}) {
    EXPECT_EQ(
        Result(dotasm_assemble_ex("", 0, &Opts.Known), dotasm_free)->status,
        Status);
    Opts.Later = 1;
  }
}

TEST(CDetails, HoldFindingsWithRangesAndNotesAndReports) {
  dotasm_options_ex Opts = options(DOTASM_REPORT);
  Result R(dotasm_check_ex(Fill.data(), Fill.size(), &Opts), dotasm_free);
  const dotasm_details &More = *dotasm_get_details(R.get());
  ASSERT_EQ(More.num_findings, R->num_diagnostics);
  ASSERT_GE(More.num_findings, 1u);
  const dotasm_finding &F = More.findings[0];
  EXPECT_EQ(std::string(F.where.text + F.where.column - 1, F.where.length),
            "args[2]");
  EXPECT_STREQ(F.warning_class, "wait");
  EXPECT_STREQ(F.kernel, "fill");
  EXPECT_STREQ(F.target, "gfx1100");
  EXPECT_TRUE(F.has_offset);
  EXPECT_EQ(F.offset, 20);
  ASSERT_GE(F.num_notes, 1u);
  EXPECT_EQ(F.notes[0].where.line, 12u);

  ASSERT_EQ(More.num_kernels, 1u);
  const dotasm_kernel &K = More.kernels[0];
  EXPECT_STREQ(K.name, "fill");
  EXPECT_EQ(K.workgroup_size, 4u);
  EXPECT_EQ(K.mix.instructions, 7u);
  ASSERT_EQ(K.num_loops, 1u);
  EXPECT_EQ(K.loops[0].where.line, 15u);
  std::string Kinds;
  for (size_t I = 0; I < K.loops[0].mix.num_counts; ++I)
    if (K.loops[0].mix.counts[I].instructions)
      Kinds += K.loops[0].mix.counts[I].kind + std::string(" ");
  EXPECT_EQ(Kinds, "valu branch ");
}

TEST(CDetails, WritesAHeaderForSeveralProcessors) {
  dotasm_options_ex Opts = options(DOTASM_AUTO_ALL);
  Opts.base.target = "gfx1030,gfx1201";
  Opts.header_name = "fill";
  Result R(dotasm_assemble_ex(Fill.data(), Fill.size(), &Opts), dotasm_free);
  EXPECT_STREQ(R->log, "");
  // The bytes of a bundle start with two underscores.
  EXPECT_NE(std::string(R->data).find("fill_data[] = {\n    0x5f, 0x5f,"),
            std::string::npos);
}

} // namespace
