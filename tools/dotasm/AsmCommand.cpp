// `dotasm asm`: assembles each source for each processor, and writes the files.

#include "AsmFormats.h"
#include "AsmOptions.h"
#include "Commands.h"

#include "dotasm/Check/Checker.h"
#include "dotasm/CodeObject/Bundle.h"
#include "dotasm/IO/Files.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"

#include <atomic>
#include <map>
#include <thread>

using namespace llvm;

namespace dotasm::cli {
namespace {

/// One source, and what became of it on each processor.
struct Unit {
  std::string Input, Output;
  std::vector<assembler::Result> Results;
};

class AsmCommand final : public Command {
  void define(Options &Opts) override { Flags.define(Opts); }
  int run() override;

  std::string outputFor(StringRef Input) const;
  Complaint planUnits();
  void assemble(Unit &U, size_t TargetIndex) const;
  void assembleAll();
  void printDiagnostics(const Unit &U) const;
  int write(Unit &U) const;
  int writeListing(const Unit &U) const;

  AsmOptions Flags;
  std::vector<Unit> Units;
  /// A pipe can be read only once, however many processors there are.
  std::map<std::string, std::string> Piped;
};

} // namespace

static bool isFolder(StringRef Path) {
  return Path.ends_with('/') || (!Path.empty() && sys::fs::is_directory(Path));
}

std::string AsmCommand::outputFor(StringRef Input) const {
  bool IntoFolder = Flags.Inputs.size() > 1 && isFolder(Flags.Output);
  if (!Flags.Output.empty() && !IntoFolder)
    return Flags.Output;
  if (Input == "-")
    return "-";
  static constexpr StringLiteral Extensions[] = {".hsaco", ".o",   ".bin",
                                                 ".h",     ".txt", ""};
  SmallString<128> Path(Flags.Output);
  sys::path::append(Path,
                    sys::path::stem(Input) + Extensions[int(Flags.Format)]);
  return Path.str().str();
}

Complaint AsmCommand::planUnits() {
  std::map<std::string, std::string> Writers;
  for (const std::string &Input : Flags.Inputs) {
    std::string Output = outputFor(Input);
    bool MayShare = Flags.Format == Emit::Nothing ||
                    (Flags.Format == Emit::Listing && Output == "-");
    if (auto [Other, IsNew] = Writers.emplace(Output, Input);
        !IsNew && !MayShare)
      return ("'" + Twine(Other->second) + "' and '" + Input +
              "' would both be written to '" + Output +
              "'; with several inputs, -o names a folder and the stems must "
              "differ")
          .str();
    if (Flags.Depfile.IsWanted && Flags.Depfile.Path.empty() && Output == "-")
      return "-MD needs -o or -MF to name the depfile";
    Units.push_back({Input, Output});
    Units.back().Results.resize(std::max<size_t>(Flags.Targets.size(), 1));
  }
  return {};
}

static void addFindings(assembler::Result &Built, const std::string &Name,
                        const WarningPolicy &Warnings) {
  Expected<std::vector<check::Finding>> Findings =
      check::checkFile(Built.loadable(), {Name, Built.Map.get(), Warnings});
  if (Findings) {
    Built.Diagnostics.insert(Built.Diagnostics.end(), Findings->begin(),
                             Findings->end());
    return;
  }
  // Source can write an object that no reader takes, as llvm-mc lets it.
  Diagnostic Skipped = {Severity::Remark,
                        {Name},
                        "not checked: " + toString(Findings.takeError()),
                        "unchecked"};
  if (Warnings.admit(Skipped))
    Built.Diagnostics.push_back(std::move(Skipped));
}

void AsmCommand::assemble(Unit &U, size_t TargetIndex) const {
  assembler::Options Opts = Flags.Assembly;
  if (!Flags.Targets.empty())
    Opts.Target = Flags.Targets[TargetIndex];
  assembler::Result &Out = U.Results[TargetIndex];
  std::string Name = U.Input == "-" ? "<stdin>" : U.Input;
  if (auto Text = Piped.find(U.Input); Text != Piped.end())
    Out = assembler::assemble(Text->second, Name, Opts);
  else
    Out = assembler::assembleFile(U.Input, Opts);
  if (Out.Map && Out.succeeded())
    addFindings(Out, Name, Opts.Warnings);
  Out.Map.reset();
}

void AsmCommand::assembleAll() {
  size_t PerUnit = Units.front().Results.size(), Jobs = Units.size() * PerUnit;
  std::atomic<size_t> Next = 0;
  auto Work = [&] {
    for (size_t Job; (Job = Next++) < Jobs;)
      assemble(Units[Job / PerUnit], Job % PerUnit);
  };
  size_t Threads =
      Jobs == 1 ? 1
                : hardware_concurrency(Flags.Threads).compute_thread_count();
  std::vector<std::jthread> Helpers;
  while (Helpers.size() + 1 < std::min(Threads, Jobs))
    Helpers.emplace_back(Work);
  Work();
}

/// What several processors have in common is said once.
void AsmCommand::printDiagnostics(const Unit &U) const {
  MapVector<std::string, std::vector<std::string>,
            std::map<std::string, unsigned>>
      Seen;
  for (const assembler::Result &R : U.Results)
    for (const Diagnostic &D : R.Diagnostics) {
      std::string Text;
      raw_string_ostream OS(Text);
      print(OS, D);
      Seen[Text].push_back(R.Target ? R.Target->id() : "");
    }

  std::string All;
  for (const auto &[Text, Processors] : Seen) {
    All += Text;
    if (Processors.size() < U.Results.size())
      All +=
          "dotasm: note: when assembling for " + join(Processors, ", ") + "\n";
  }
  errs() << All;
}

int AsmCommand::writeListing(const Unit &U) const {
  std::string Text;
  for (const assembler::Result &R : U.Results) {
    if (U.Results.size() > 1 && R.Target)
      Text += "; " + R.Target->id() + "\n";
    Text += toStringRef(R.Bytes);
  }
  io::Failure Failed = io::writeFile(U.Output, Text);
  return Failed ? fail(*Failed) : Success;
}

static std::vector<uint8_t> bundle(ArrayRef<assembler::Result> Results) {
  std::vector<codeobject::BundleEntry> Entries;
  for (const assembler::Result &R : Results)
    Entries.push_back({codeobject::bundleId(*R.Target), R.Bytes});
  return codeobject::writeBundle(Entries);
}

int AsmCommand::write(Unit &U) const {
  std::vector<std::string> Included;
  for (const assembler::Result &R : U.Results)
    for (const std::string &Path : R.Dependencies)
      if (!is_contained(Included, Path))
        Included.push_back(Path);
  auto IsInput = [&](const std::string &Path) {
    auto IsPath = [&](const std::string &Other) {
      return io::isSameFile(Path, Other);
    };
    return any_of(Flags.Inputs, IsPath) || any_of(Included, IsPath);
  };
  auto RefuseToClobber = [&](const std::string &Path) {
    return wrongUsage("'" + Path + "' is an input; name another output");
  };
  if (IsInput(U.Output))
    return RefuseToClobber(U.Output);
  if (Flags.Format == Emit::Listing)
    return writeListing(U);

  std::vector<uint8_t> Bytes = U.Results.size() > 1
                                   ? bundle(U.Results)
                                   : std::move(U.Results.front().Bytes);
  std::vector<io::Output> Files = {
      {U.Output, toStringRef(Bytes), /*IsRebuildable=*/true}};
  std::string Header, Depfile;
  if (Flags.Format == Emit::Header) {
    std::string Name = Flags.HeaderName;
    if (Name.empty())
      Name = toIdentifier(sys::path::stem(U.Input == "-" ? U.Output : U.Input));
    Files[0].Contents = Header = formatHeader(Name, Bytes);
  }

  if (const DepfileOptions &Wanted = Flags.Depfile; Wanted.IsWanted) {
    SmallString<128> Path(Wanted.Path.empty() ? U.Output : Wanted.Path);
    if (Wanted.Path.empty())
      sys::path::replace_extension(Path, ".d");
    if (IsInput(Path.c_str()))
      return RefuseToClobber(Path.c_str());
    if (Path == U.Output)
      return wrongUsage(
          "the depfile would replace the output; name it with -MF");
    if (Error Failure = formatDepfile(Wanted.Targets.empty()
                                          ? std::vector{escapeForMake(U.Output)}
                                          : Wanted.Targets,
                                      U.Input, Included, Wanted.HasPhonyRules)
                            .moveInto(Depfile))
      return fail(toString(std::move(Failure)));
    Files.push_back({Path.c_str(), Depfile});
  }
  io::Failure Failed = io::writeFiles(Files);
  return Failed ? fail(*Failed) : Success;
}

int AsmCommand::run() {
  Complaint Wrong = Flags.settle();
  if (Wrong.empty())
    Wrong = planUnits();
  if (!Wrong.empty())
    return wrongUsage(Wrong);

  constexpr size_t MaxPipedBytes = 256 << 20;
  for (const std::string &Input : Flags.Inputs)
    if (Flags.Targets.size() > 1 &&
        (Input == "-" || !sys::fs::is_regular_file(Input)))
      if (io::Failure Failed = io::readFile(Input, Piped[Input], MaxPipedBytes))
        return fail(*Failed);
  assembleAll();

  int Status = Success;
  for (Unit &U : Units) {
    // `.print` must not end up inside an object that goes to stdout.
    if (StringRef Printed = U.Results.front().Printed; !Printed.empty())
      (U.Output == "-" && Flags.Format != Emit::Listing ? errs() : outs())
          .operator<<(Printed)
          .flush();
    printDiagnostics(U);
    bool Succeeded =
        all_of(U.Results, std::mem_fn(&assembler::Result::succeeded));
    if (!Succeeded)
      Status = std::max<int>(Status, InputFault);
    // Like llvm-mc, show the lines that worked even if others did not.
    bool IsShown = Flags.Format == Emit::Listing && U.Output == "-";
    if (Flags.Format != Emit::Nothing && (Succeeded || IsShown))
      Status = std::max(Status, write(U));
  }
  return Status;
}

std::unique_ptr<Command> createAsmCommand() {
  return std::make_unique<AsmCommand>();
}

} // namespace dotasm::cli
