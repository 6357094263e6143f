// `dotasm check`: runs the checker on sources and code objects.

#include "AsmOptions.h"
#include "CheckFormats.h"
#include "Commands.h"

#include "dotasm/IO/Files.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::cli {
namespace {

class CheckCommand final : public Command {
  static constexpr size_t MaxInputBytes = size_t(1) << 30;

  void define(Options &Opts) override;
  int run() override;

  void checkInput(const std::string &Input);
  void checkSource(StringRef Text, const std::string &Name,
                   std::optional<isa::Target> Target);
  void checkBinary(ArrayRef<uint8_t> File, const std::string &Name,
                   const SourceMap *Map, const isa::Processor *Cpu = nullptr);
  void addError(const std::string &File, std::string Message) {
    Results.push_back(
        {.Messages = {{Severity::Error, {File}, std::move(Message)}}});
  }

  AsmOptions Flags;
  bool WantsReport = false, WantsJson = false, ListsClasses = false;
  unsigned MaxPerClass = check::Options().MaxPerClass;
  std::vector<CheckResult> Results;
};

} // namespace

void CheckCommand::define(Options &Opts) {
  Opts.positional("FILE", "Sources, code objects or bundles; - is stdin",
                  Flags.Inputs)
      .many();
  Flags.defineTarget(Opts);
  Flags.defineWarnings(Opts);
  Opts.flag("--report", "Print each kernel's resources, occupancy and loops",
            WantsReport);
  Opts.flag("--json", "Print findings and report as JSON on stdout", WantsJson);
  Opts.value("--max-findings", "N",
             "Findings of one class in one kernel; 0 all (default " +
                 std::to_string(MaxPerClass) + ")",
             MaxPerClass);
  Opts.flag("--list-classes", "Print the classes of findings", ListsClasses);
  Flags.defineLimits(Opts);
  Opts.example("dotasm check gemm.s -mcpu=gfx1030,gfx1100,gfx1200");
  Opts.example("dotasm check kernels.hsaco --report");
  Opts.example("dotasm check gemm.s -mcpu=gfx1100 -Weverything --json");
}

void CheckCommand::checkBinary(ArrayRef<uint8_t> File, const std::string &Name,
                               const SourceMap *Map,
                               const isa::Processor *Cpu) {
  auto Objects = check::readObjects(File, Cpu);
  if (!Objects)
    return addError(Name, toString(Objects.takeError()));
  for (const codeobject::CodeObject &Object : *Objects) {
    CheckResult &Result = Results.emplace_back();
    Result.File = Name;
    Result.Target = Object.Target.id();
    Result.IsOneOfSeveral = Objects->size() > 1 || Flags.Targets.size() > 1;
    Result.Findings = check::checkObject(
        Object, {Name, Map, Flags.Assembly.Warnings, MaxPerClass});
    if (WantsReport)
      Result.Kernels = check::reportKernels(Object, Map);
    if (Object.Kernels.empty())
      Result.Messages.push_back(
          {Severity::Remark,
           {Name},
           "there is no kernel to check; a kernel needs a .kernel or an "
           ".amdhsa_kernel block"});
  }
}

void CheckCommand::checkSource(StringRef Text, const std::string &Name,
                               std::optional<isa::Target> Target) {
  assembler::Options Opts = Flags.Assembly;
  Opts.Target = Target;
  assembler::Result Built = assembler::assemble(Text, Name, Opts);
  bool Succeeded = Built.succeeded();
  Results.push_back({.File = Name,
                     .Target = Built.Target ? Built.Target->id() : "",
                     .IsOneOfSeveral = Flags.Targets.size() > 1,
                     .Messages = std::move(Built.Diagnostics)});
  if (Succeeded)
    checkBinary(Built.loadable(), Name, Built.Map.get());
}

void CheckCommand::checkInput(const std::string &Input) {
  std::string Contents, Name = Input == "-" ? "<stdin>" : Input;
  if (io::Failure Why = io::readFile(Input, Contents, MaxInputBytes))
    return addError("", *Why);
  ArrayRef<uint8_t> Bytes = arrayRefFromStringRef(Contents);
  std::vector<std::optional<isa::Target>> Targets(Flags.Targets.begin(),
                                                  Flags.Targets.end());
  if (Targets.empty())
    Targets.emplace_back();
  for (const std::optional<isa::Target> &Target : Targets) {
    if (codeobject::isBinaryFile(Bytes))
      checkBinary(Bytes, Name, nullptr, Target ? Target->Cpu : nullptr);
    else
      checkSource(Contents, Name, Target);
  }
}

int CheckCommand::run() {
  std::string Output;
  if (ListsClasses) {
    Output = formatClasses();
  } else if (Flags.Inputs.empty()) {
    return wrongUsage(
        "no input; name a source or a code object, or - for stdin");
  } else if (Complaint Wrong = Flags.settle(); !Wrong.empty()) {
    return wrongUsage(Wrong);
  } else {
    for (const std::string &Input : Flags.Inputs)
      checkInput(Input);
    if (!WantsJson)
      errs() << formatFindings(Results);
    Output =
        WantsJson ? formatJson(Results, WantsReport) : formatReports(Results);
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
