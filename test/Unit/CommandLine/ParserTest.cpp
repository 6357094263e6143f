#include "Internal.h"

#include <gtest/gtest.h>

using namespace dotasm::cli;

namespace {

class Parser : public testing::Test {
protected:
  Parser() {
    auto Log = [this](const std::string &Tag) -> Handler {
      return [this, Tag](const std::string &Value) {
        Seen.push_back(Tag + ":" + Value);
        return Value == "bad" ? "it is bad" : "";
      };
    };
    Opts.positional("INPUT", "", Log("in")).many();
    Opts.value("-mcpu", "CPU", "", Log("cpu"));
    Opts.value("-o,--output", "FILE", "", Log("out"));
    Opts.prefix("-W", "CLASS", "", Log("W"));
    Opts.prefix("-Wa,", "FLAGS", "", Log("Wa"));
    Opts.flag("-show-encoding", "", [this] { Seen.emplace_back("show"); });
    Opts.value("-m", "M", "", Rows);
    Opts.value("--alpha", "X", "", Alpha);
    Opts.choice<int>("--emit", "", Emit, {{"obj", 1}, {"bin", 2}});
  }

  /// The handlers' calls, or the complaint.
  std::string run(const Words &Arguments) {
    Seen.clear();
    Complaint Why = parse(Opts, Arguments);
    return Why.empty() ? join(Seen, " ") : Why;
  }

  Options Opts;
  Words Seen;
  uint8_t Rows = 0;
  std::optional<double> Alpha;
  int Emit = 0;
};

TEST_F(Parser, TakesEverySpelling) {
  EXPECT_EQ(run({"-mcpu=a", "--mcpu=b", "-mcpu", "c", "--mcpu="}),
            "cpu:a cpu:b cpu:c cpu:");
  EXPECT_EQ(
      run({"-o", "-", "-ox=y", "-o=z", "-output", "-mcpu", "-o", "[a,b]"}),
      "out:- out:x=y out:z out:-mcpu out:[a,b]");
  EXPECT_EQ(run({"-Wno-wait", "-Wa,-defsym,N=1", "-Wall"}),
            "W:no-wait Wa:-defsym,N=1 W:all");
}

TEST_F(Parser, KeepsTheOrderOfTheCommandLine) {
  EXPECT_EQ(
      run({"a.s", "-show-encoding", "-Wx", "-", "--show-encoding", "b.s"}),
      "in:a.s show W:x in:- show in:b.s");
}

TEST_F(Parser, TakesAnyFileName) {
  EXPECT_EQ(run({"[a,b]", "++", "", "--", "-o", "--"}),
            "in:[a,b] in:++ in: in:-o in:--");
}

TEST_F(Parser, StoresValues) {
  EXPECT_EQ(run({"-m", "0xff", "--alpha", "-1.5", "--emit=bin"}), "");
  EXPECT_EQ(Rows, 255);
  EXPECT_EQ(Alpha, -1.5);
  EXPECT_EQ(Emit, 2);
}

TEST_F(Parser, SaysWhatIsWrong) {
  EXPECT_EQ(run({"--emt=x"}), "unknown option '--emt'; did you mean '--emit'?");
  EXPECT_EQ(run({"-mcp=x"}), "unknown option '-mcp'; did you mean '-mcpu'?");
  EXPECT_EQ(run({"-o"}), "'-o' needs a value");
  EXPECT_EQ(run({"-show-encoding=1"}), "'-show-encoding' takes no value");
  EXPECT_EQ(run({"-m", "256"}), "-m '256': expected an integer from 0 to 255");
  EXPECT_EQ(run({"-m-1"}), "-m '-1': expected an integer from 0 to 255");
  EXPECT_EQ(run({"--alpha=1x"}), "--alpha '1x': expected a number");
  EXPECT_EQ(run({"--emit=elf"}), "--emit 'elf': expected one of obj, bin");
  EXPECT_EQ(run({"-Wbad"}), "'-Wbad': it is bad");
}

TEST(Positionals, AreCounted) {
  Options Opts;
  std::string Input;
  Opts.positional("IN.s", "", Input).required();
  EXPECT_EQ(parse(Opts, {}), "IN.s is required");
  EXPECT_EQ(parse(Opts, {"a", "b"}), "unexpected argument 'b'");
  EXPECT_EQ(parse(Opts, {"a"}), "");
  EXPECT_EQ(Input, "a");
}

} // namespace
