// `dotasm check`: runs the checker on sources and code objects.

#include "AsmOptions.h"
#include "Commands.h"

#include "dotasm/Driver/CheckFormats.h"
#include "dotasm/Driver/Targets.h"
#include "dotasm/IO/Files.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using dotasm::driver::CheckResult;

namespace dotasm::cli {
namespace {

class CheckCommand final : public Command {
  void define(Options &Opts) override;
  int run() override;

  void checkInput(const std::string &Path);

  AsmOptions Flags;
  driver::CheckOptions Checking;
  bool WantsJson = false, ListsClasses = false;
  std::vector<CheckResult> Results;
};

} // namespace

void CheckCommand::define(Options &Opts) {
  Opts.positional("FILE",
                  "Sources, code objects, bundles or host files; - is stdin",
                  Flags.Inputs)
      .many();
  Flags.defineTarget(Opts);
  Flags.defineWarnings(Opts);
  Opts.value("--kernel", "NAME", "Only this kernel", Checking.Kernel);
  Opts.value("--bundle", "N", "Only this bundle of a library", Checking.Bundle);
  Opts.flag("--report", "Print each kernel's resources, occupancy and loops",
            Checking.WantsReport);
  Opts.flag("--json", "Print findings and report as JSON on stdout", WantsJson);
  Opts.value("--max-findings", "N",
             "Findings of one class in one kernel; 0 all (default " +
                 std::to_string(Checking.MaxPerClass) + ")",
             Checking.MaxPerClass);
  Opts.flag("--list-classes", "Print the classes of findings", ListsClasses);
  Flags.defineLimits(Opts);
  Opts.example("dotasm check gemm.s -mcpu=gfx1030,gfx1100,gfx1200");
  Opts.example("dotasm check kernels.hsaco --report");
  Opts.example("dotasm check gemm.s -mcpu=gfx1100 -Weverything --json");
}

void CheckCommand::checkInput(const std::string &Path) {
  Expected<driver::Input> In = driver::Input::open(Path);
  if (!In)
    return Results.push_back(
        {.Messages = {{Severity::Error, {}, toString(In.takeError())}}});
  Checking.Assembly = Flags.Assembly;
  for (CheckResult &Result : driver::checkEach(*In, Checking, Flags.Targets))
    Results.push_back(std::move(Result));
}

int CheckCommand::run() {
  std::string Output;
  if (ListsClasses) {
    Output = driver::formatClasses();
  } else if (Flags.Inputs.empty()) {
    return wrongUsage(
        "no input; name a source or a code object, or - for stdin");
  } else if (Complaint Wrong = Flags.settle(); !Wrong.empty()) {
    return wrongUsage(Wrong);
  } else {
    for (const std::string &Input : Flags.Inputs)
      checkInput(Input);
    if (!WantsJson)
      errs() << driver::formatFindings(Results);
    Output = WantsJson ? driver::formatJson(Results, Checking.WantsReport)
                       : driver::formatReports(Results);
  }
  if (io::Failure Why = io::writeFile("-", Output))
    return fail(*Why);
  return any_of(Results, std::mem_fn(&CheckResult::hasFaults)) ? InputFault
                                                               : Success;
}

std::unique_ptr<Command> createCheckCommand() {
  return std::make_unique<CheckCommand>();
}

} // namespace dotasm::cli
