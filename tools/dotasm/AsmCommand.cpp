// `dotasm asm`: assembles each source for each processor, and writes the files.

#include "AsmOptions.h"
#include "Commands.h"
#include "Depfile.h"

#include "dotasm/Driver/Header.h"
#include "dotasm/Driver/Targets.h"
#include "dotasm/IO/Files.h"
#include "dotasm/Support/Threads.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"

#include <atomic>
#include <map>

using namespace llvm;

namespace dotasm::cli {
namespace {

/// One source, and what became of it on each processor.
struct Unit {
  std::string Input, Output, Depfile;
  std::vector<driver::Assembled> Results;

  StringRef stem() const {
    return sys::path::stem(Input == "-" ? Output : Input);
  }
};

class AsmCommand final : public Command {
  void define(Options &Opts) override { Flags.define(Opts); }
  int run() override;
  Complaint describeOverwrite(const std::string &Output,
                              const std::string &Input) const override {
    return "'" + (Output == "-" ? Input : Output) +
           "' is an input; name another output";
  }

  std::string outputFor(StringRef Input) const;
  std::string headerName(const Unit &U) const {
    return Flags.HeaderName.empty() ? driver::toIdentifier(U.stem())
                                    : Flags.HeaderName;
  }
  Complaint nameDepfile(Unit &U) const;
  Complaint planUnits();
  void assemble(Unit &U, size_t TargetIndex) const;
  void assembleAll();
  bool showPrinted(const Unit &U) const;
  int write(Unit &U) const;

  AsmOptions Flags;
  std::vector<Unit> Units;
  /// A pipe can be read only once, however many processors there are.
  std::map<std::string, driver::Input> Piped;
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

Complaint AsmCommand::nameDepfile(Unit &U) const {
  U.Depfile = Flags.Depfile.Path;
  if (!Flags.Depfile.IsWanted)
    return {};
  if (U.Depfile.empty()) {
    // A build that only probes its flags throws the depfile away as well.
    if (U.Output == "/dev/null")
      return {};
    if (io::isStream(U.Output) && !isFolder(U.Output))
      return "-MD needs -o or -MF to name the depfile, since '" + U.Output +
             "' is not a file";
    SmallString<128> Path(U.Output);
    sys::path::replace_extension(Path, ".d");
    U.Depfile = Path.str();
  }
  if (U.Depfile == U.Output && U.Output != "/dev/null")
    return "the depfile would replace the output; name it with -MF";
  return {};
}

Complaint AsmCommand::planUnits() {
  std::map<std::string, std::string> Writers, Definers;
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
    Units.push_back({Input, Output});
    if (auto [Other, IsNew] = Definers.emplace(headerName(Units.back()), Input);
        !IsNew && Flags.Format == Emit::Header)
      return "the headers of '" + Other->second + "' and '" + Input +
             "' would both define " + Other->first +
             "_data; assemble one of them apart, with --name";
    if (Complaint Wrong = nameDepfile(Units.back()); !Wrong.empty())
      return Wrong;
    Units.back().Results.resize(std::max<size_t>(Flags.Targets.size(), 1));
  }
  return {};
}

void AsmCommand::assemble(Unit &U, size_t TargetIndex) const {
  assembler::Options Opts = Flags.Assembly;
  if (!Flags.Targets.empty())
    Opts.Target = Flags.Targets[TargetIndex];
  driver::Assembled &Out = U.Results[TargetIndex];
  auto Read = Piped.find(U.Input);
  Out = Read != Piped.end() ? driver::assemble(Read->second, Opts)
                            : driver::assembleFile(U.Input, Opts);
  Out.Map.reset();
}

void AsmCommand::assembleAll() {
  size_t PerUnit = Units.front().Results.size(), Jobs = Units.size() * PerUnit;
  std::atomic<size_t> Next = 0;
  auto Work = [&](size_t) {
    for (size_t Job; (Job = Next++) < Jobs;)
      assemble(Units[Job / PerUnit], Job % PerUnit);
  };
  size_t Threads =
      Jobs == 1 ? 1
                : hardware_concurrency(Flags.Threads).compute_thread_count();
  runOnThreads(std::min(Threads, Jobs), Work);
}

/// Returns whether the text of the `.print` directives could be written.
bool AsmCommand::showPrinted(const Unit &U) const {
  const std::string &Printed = U.Results.front().Printed;
  if (Printed.empty())
    return true;
  // It must not end up inside an object that goes to stdout.
  if (io::isStandardOutput(U.Output) && Flags.Format != Emit::Listing) {
    errs() << Printed;
    return true;
  }
  io::Failure Failed = io::writeFile("-", Printed);
  if (Failed)
    fail(*Failed);
  return !Failed;
}

int AsmCommand::write(Unit &U) const {
  std::vector<std::string> Included;
  for (const assembler::Result &R : U.Results)
    for (const std::string &Path : R.Dependencies)
      if (!is_contained(Included, Path))
        Included.push_back(Path);
  std::vector<std::string> Read = Flags.Inputs;
  append_range(Read, Included);
  if (Complaint Wrong = checkOutputs({U.Output, U.Depfile}, Read);
      !Wrong.empty())
    return wrongUsage(Wrong);
  if (Flags.Format == Emit::Listing) {
    io::Failure Failed =
        io::writeFile(U.Output, driver::joinListings(U.Results));
    return Failed ? fail(*Failed) : Success;
  }

  std::vector<uint8_t> Bytes = driver::takeObject(U.Results);
  std::vector<io::Output> Files = {
      {U.Output, toStringRef(Bytes), /*IsRebuildable=*/true}};
  std::string Header, Depfile;
  if (Flags.Format == Emit::Header)
    Files[0].Contents = Header =
        driver::formatHeader(headerName(U), U.stem(), Bytes);

  if (const DepfileOptions &Wanted = Flags.Depfile; !U.Depfile.empty()) {
    if (Error Failure = formatDepfile(Wanted.Targets.empty()
                                          ? std::vector{escapeForMake(U.Output)}
                                          : Wanted.Targets,
                                      U.Input, Included, Wanted.HasPhonyRules)
                            .moveInto(Depfile))
      return fail(toString(std::move(Failure)));
    Files.push_back({U.Depfile, Depfile});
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

  for (const std::string &Input : Flags.Inputs) {
    if (Flags.Targets.size() < 2 ||
        (Input != "-" && sys::fs::is_regular_file(Input)))
      continue;
    Expected<driver::Input> Read = driver::Input::open(Input);
    if (!Read)
      return fail(toString(Read.takeError()));
    Piped.emplace(Input, std::move(*Read));
  }
  assembleAll();

  int Status = Success;
  for (Unit &U : Units) {
    bool Succeeded = showPrinted(U) &&
                     all_of(U.Results, std::mem_fn(&driver::Assembled::passed));
    errs() << driver::formatDiagnostics(U.Results);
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
