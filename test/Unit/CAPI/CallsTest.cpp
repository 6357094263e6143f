#include "dotasm/CAPI/dotasm.h"

#include <gtest/gtest.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <future>

namespace {

using Result = std::unique_ptr<dotasm_result, void (*)(dotasm_result *)>;

Result call(auto Function, std::string_view Input,
            const dotasm_options &Opts = {.target = "gfx1100"}) {
  return {Function(Input.data(), Input.size(), &Opts), dotasm_free};
}

std::string dataOf(const Result &R) { return {R->data, R->size}; }

bool mentions(std::string_view Text, std::string_view Part) {
  return Text.find(Part) != Text.npos;
}

constexpr std::string_view Clean = R"(.include "dotasm.inc"
.kernel clean, workgroup=64
.arg out, ptr
.sreg base, 2
  s_load_b64 base, kernarg, out
  wait smem=0
  global_store_b32 v0, v0, base
  s_endpgm
.end_kernel)";

constexpr std::string_view Hasty = R"(.kernel hasty, workgroup=64
.arg out, ptr
.sreg base, 2
  s_load_b64 base, kernarg, out
  global_store_b32 v0, v0, base
  s_endpgm
.end_kernel)";

TEST(CInterface, RoundTrips) {
  Result Object = call(dotasm_assemble, Clean);
  ASSERT_EQ(Object->status, DOTASM_OK) << Object->log;
  EXPECT_STREQ(Object->log, "");
  EXPECT_EQ(call(dotasm_check, dataOf(Object))->status, DOTASM_OK);
  Result Text = call(dotasm_disassemble, dataOf(Object), {});
  EXPECT_EQ(std::strlen(Text->data), Text->size);
  EXPECT_TRUE(mentions(Text->data, ".amdhsa_kernel clean"));
  Result Again(dotasm_assemble(Text->data, Text->size, nullptr), dotasm_free);
  EXPECT_EQ(dataOf(call(dotasm_disassemble, dataOf(Again))), dataOf(Text));
}

TEST(CInterface, GivesFindingsAsRecordsAndText) {
  Result R = call(dotasm_assemble, Hasty, {"gfx1030", "k.s"});
  EXPECT_EQ(R->status, DOTASM_OK);
  ASSERT_EQ(R->num_diagnostics, 1u) << R->log;
  const dotasm_diagnostic &D = R->diagnostics[0];
  EXPECT_EQ(D.severity, DOTASM_WARNING);
  EXPECT_STREQ(D.file, "k.s");
  EXPECT_EQ(D.line, 5u);
  EXPECT_EQ(D.column, 28u);
  EXPECT_STREQ(D.warning_class, "wait");
  EXPECT_STREQ(D.kernel, "hasty");
  EXPECT_TRUE(mentions(R->log, "k.s:5:28: warning: " + std::string(D.message)));

  for (const std::string &Input : {dataOf(R), std::string(Hasty)}) {
    Result Checked = call(dotasm_check, Input, {"gfx1030"});
    EXPECT_EQ(Checked->status, DOTASM_INPUT_FAULT);
    EXPECT_TRUE(mentions(Checked->log, "[-Wwait]"));
  }
}

TEST(CInterface, FollowsTheWarningFlags) {
  Result Strict = call(dotasm_assemble, Hasty,
                       {.target = "gfx1030", .warnings = " -Werror"});
  EXPECT_EQ(Strict->status, DOTASM_INPUT_FAULT);
  EXPECT_EQ(Strict->size, 0u);
  for (const dotasm_options &Opts :
       {dotasm_options{.target = "gfx1030", .warnings = "-Werror -Wno-wait"},
        dotasm_options{.target = "gfx1030", .flags = DOTASM_NO_CHECK}})
    EXPECT_STREQ(call(dotasm_assemble, Hasty, Opts)->log, "");
}

TEST(CInterface, WritesEachKindOfOutput) {
  auto With = [](auto Function, std::string_view Input, uint32_t Flags) {
    return dataOf(call(Function, Input, {.target = "gfx1030", .flags = Flags}));
  };
  std::string Source = "v_cmp_eq_u32_e32 vcc, v1, v2\n";
  std::string Code = With(dotasm_assemble, Source, DOTASM_RAW | DOTASM_WAVE64);
  EXPECT_EQ(Code, "\x01\x05\x84\x7d");
  EXPECT_EQ(With(dotasm_disassemble, Code, DOTASM_RAW | DOTASM_WAVE64), Source);
  EXPECT_TRUE(mentions(With(dotasm_assemble, "s_nop 3", DOTASM_SHOW_ENCODING),
                       "[0x03,0x00,0x80,0xbf]"));
  constexpr size_t AbiVersion = 8, Type = 16;
  EXPECT_EQ(With(dotasm_assemble, Clean, DOTASM_RELOCATABLE).at(Type), 1);
  EXPECT_EQ(With(dotasm_assemble, Clean, 0).at(Type), 3);
  EXPECT_TRUE(mentions(
      With(dotasm_disassemble, With(dotasm_assemble, Clean, DOTASM_CUMODE), 0),
      ".amdhsa_workgroup_processor_mode 0"));
  EXPECT_EQ(dataOf(call(dotasm_assemble, Clean,
                        {.target = "gfx1030", .code_object_version = 4}))
                .at(AbiVersion),
            2);
}

TEST(CInterface, ReadsFilesOnlyIfAllowed) {
  std::string Folder = testing::TempDir() + "dotasm-XXXXXX";
  const char *Dir = mkdtemp(Folder.data());
  ASSERT_TRUE(Dir);
  std::ofstream(Folder + "/body.inc") << ".byte N\n";
  dotasm_symbol N = {"N", 'x'};
  dotasm_options Opts = {.target = "gfx1030",
                         .flags = DOTASM_RAW,
                         .symbols = &N,
                         .num_symbols = 1,
                         .include_dirs = &Dir,
                         .num_include_dirs = 1};
  EXPECT_EQ(dataOf(call(dotasm_assemble, ".include \"body.inc\"", Opts)), "x");
  Opts.flags |= DOTASM_NO_FILES;
  EXPECT_EQ(call(dotasm_assemble, ".include \"body.inc\"", Opts)->status,
            DOTASM_INPUT_FAULT);
  EXPECT_EQ(call(dotasm_assemble, Clean, Opts)->status, DOTASM_OK);
  std::filesystem::remove_all(Folder);
}

TEST(CInterface, ReturnsFromBadInput) {
  for (const char *Source :
       {".macro m\nm\nm\n.endm\nm", ".zero 2000", "nonsense"}) {
    Result R = call(dotasm_assemble, Source,
                    {.target = "gfx1030", .max_output_size = 1000});
    EXPECT_EQ(R->status, DOTASM_INPUT_FAULT);
    ASSERT_GT(R->num_diagnostics, 0u);
    EXPECT_GT(R->diagnostics[0].line, 0u);
  }
  for (auto Function : {dotasm_disassemble, dotasm_check})
    EXPECT_TRUE(mentions(call(Function, "\177ELF")->log, "truncated"));
}

TEST(CInterface, RefusesWrongUsage) {
  const std::pair<dotasm_options, const char *> Cases[] = {
      {{.target = "gfx9999"}, "gfx9999"},
      {{.flags = 1 << 20}, "unknown bits"},
      {{.flags = DOTASM_RAW}, "needs a target"},
      {{.flags = DOTASM_RAW | DOTASM_RELOCATABLE}, "exclude"},
      {{.code_object_version = 3}, "4, 5 or 6"},
      {{.warnings = "error"}, "starts with -W"},
      {{.warnings = "-Wwiat"}, "unknown warning class"},
      {{.num_symbols = 1}, "symbol 0"},
      {{.num_include_dirs = 1}, "directory 0"}};
  for (const auto &[Opts, Message] : Cases) {
    Result R = call(dotasm_disassemble, "", Opts);
    EXPECT_EQ(R->status, DOTASM_WRONG_USAGE) << Message;
    EXPECT_TRUE(mentions(R->log, Message)) << R->log;
  }
  EXPECT_EQ(Result(dotasm_check(nullptr, 1, nullptr), dotasm_free)->status,
            DOTASM_WRONG_USAGE);
  dotasm_free(nullptr);
}

TEST(CInterface, ServesManyThreads) {
  auto Work = [] {
    std::string All;
    for (const char *Target : {"gfx1012", "gfx1030", "gfx1100", "gfx1201"})
      for (std::string_view Source : {Clean, Hasty, Hasty.substr(0, 70)}) {
        Result Object = call(dotasm_assemble, Source, {Target});
        Result Text = call(dotasm_disassemble, dataOf(Object), {});
        All += dataOf(Object) + Object->log + dataOf(Text) +
               call(dotasm_check, dataOf(Text), {})->log;
      }
    return All;
  };
  std::array<std::future<std::string>, 8> Threads;
  for (auto &Thread : Threads)
    Thread = std::async(std::launch::async, Work);
  std::string Expected = Work();
  for (auto &Thread : Threads)
    EXPECT_TRUE(Thread.get() == Expected);
}

} // namespace
