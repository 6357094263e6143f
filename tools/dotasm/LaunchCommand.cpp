#include "LaunchCommand.h"

#include "Commands.h"
#include "ProgressLine.h"

#include "dotasm/Driver/Statistics.h"
#include "dotasm/Driver/UsageError.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace dotasm::cli {

static Complaint parseExtent(emu::Extent &Sizes, uint32_t Least,
                             const std::string &Text) {
  SmallVector<StringRef, 3> Parts;
  StringRef(Text).split(Parts, ',');
  Sizes.fill(Least);
  for (auto [Axis, Part] : enumerate(Parts))
    if (Axis >= Sizes.size() || !store(Part.str(), Sizes[Axis]).empty() ||
        Sizes[Axis] < Least)
      return "expected X[,Y[,Z]], each from " + utostr(Least) +
             " to 4294967295, not '" + Text + "'";
  return {};
}

Complaint LaunchCommand::setTraced(const std::string &Text) {
  ChoosesWave = true;
  auto [Group, Wave] = StringRef(Text).split(':');
  if (!StringRef(Text).contains(':'))
    Wave = std::exchange(Group, "0");
  if (!parseExtent(Request.Traced.Workgroup, 0, Group.str()).empty() ||
      !store(Wave.str(), Request.Traced.Wave).empty())
    return "expected WAVE or X[,Y[,Z]]:WAVE, not '" + Text + "'";
  return {};
}

Complaint LaunchCommand::addAskedByte(const std::string &Text) {
  auto [File, Number] = StringRef(Text).rsplit(':');
  uint64_t Byte = 0;
  unsigned Radix = Number.consume_front("0x") ? 16 : 10;
  if (File.empty() || Number.getAsInteger(Radix, Byte))
    return "expected FILE:BYTE, not '" + Text + "'";
  AskedBytes.emplace_back(File, Byte);
  return {};
}

Complaint LaunchCommand::findAskedBytes(const driver::BoundArguments &Bound) {
  for (const auto &[File, Byte] : AskedBytes) {
    const driver::Argument *Found =
        find_if(Bound.arguments(), [&Path = File](const driver::Argument &A) {
          return !A.Output.empty() &&
                 (A.Output == Path || io::collide(A.Output, Path));
        });
    if (Found == Bound.arguments().end() || !Found->Memory)
      return "--who-wrote: '" + File + "' is not the output of an --arg";
    std::string Name = "byte " + utostr(Byte) + " of " + File;
    if (Byte >= Found->Memory->size())
      return "--who-wrote: there is no " + Name + ", whose buffer has " +
             utostr(Found->Memory->size()) + " bytes";
    Request.WriterQueries.push_back(
        {support::endian::read64le(Found->Value.data()) + Byte, Name});
  }
  return {};
}

void LaunchCommand::defineDebugging(Options &Opts) {
  Opts.flag("--trace", "Print each instruction of one wave, and what it wrote",
            Traces);
  Opts.value("--trace-wave", "[X,Y,Z:]N",
             "Trace or watch wave N of this workgroup (default 0,0,0:0)",
             std::bind_front(&LaunchCommand::setTraced, this));
  Opts.value("--trace-lines", "[FILE:]FIRST-LAST",
             "Trace only these lines of the source",
             [this](const std::string &Text) {
               Traces = true;
               return toString(emu::SourceLines::parse(Text).moveInto(
                   Request.TracedLines.emplace_back()));
             });
  Opts.value(
      "--watch", "LINE:NAME[:TYPE]",
      "Print registers or an LDS array after a line, as f32, f16x2, i8x4, ...",
      [this](const std::string &Text) {
        return toString(
            emu::Watch::parse(Text).moveInto(Request.Watches.emplace_back()));
      });
  Opts.value(
      "--who-wrote", "FILE:BYTE",
      "Print the line, wave and lane that last stored this byte of an output",
      std::bind_front(&LaunchCommand::addAskedByte, this));
  Opts.value("--stats", "FILE.json",
             "Write counts of instructions, bytes and LDS bank conflicts",
             StatsPath);
  Opts.value("--max-steps", "N",
             "Instructions that one wave may execute (default " +
                 utostr(Request.MaxSteps) + ")",
             Request.MaxSteps);
  Opts.flag("--no-check", "Do not look for missing waits and LDS races",
            [this] { Request.Check = false; });
  Opts.value("--allow", "CLASS[,CLASS]",
             "Go on as the hardware would after these faults: wait, race, "
             "lds-bounds, wmma-copies, scalar-offset",
             [this](const std::string &List) {
               return toString(emu::parseAllowances(List, Request.Allowed));
             });
  Opts.flag("--aligned-lds", "Stop at an LDS access that is not aligned",
            Request.RequireAlignedLds);
  Opts.value("-j,--threads", "N", "Host threads (default: one for each core)",
             Request.Threads);
  Opts.flag("--portable", "Use no SIMD extension of the host",
            Loading.Portable);
}

void LaunchCommand::defineLaunch(Options &Opts) {
  Opts.positional("FILE",
                  "Source, code object, bundle, or host library or program",
                  Input)
      .required();
  Opts.value("-mcpu", "CPU",
             "Processor to assemble for, or the entry to take from a bundle",
             [this](const std::string &Id) {
               return toString(
                   isa::Target::parse(Id).moveInto(Source.Assembly.Target));
             })
      .completions(processorNames);
  Source.defineSource(Opts);
  Opts.value("--kernel", "NAME", "The kernel, where there are several",
             KernelName);
  Opts.value("--bundle", "N", "Its bundle, where several have that name",
             Bundle);
  Opts.value("--grid", "X[,Y[,Z]]", "Workgroups",
             std::bind_front(parseExtent, std::ref(Request.Grid), 1))
      .required();
  Opts.value(
      "--block", "X[,Y[,Z]]",
      "Work-items in a workgroup (default: the shape that the kernel declares)",
      [this](const std::string &Text) {
        HasBlock = true;
        return parseExtent(Request.Block, 1, Text);
      });
  Opts.value("--arg", "ARG",
             "The next argument: in:FILE, out:FILE:BYTES, inout:FILE:RESULT, "
             "zero:BYTES, lds:BYTES, bytes:HEX, u32:7, i64:-1, f32:0.5, ...",
             [this](const std::string &Text) {
               return toString(driver::Argument::parse(Text).moveInto(
                   Arguments.emplace_back()));
             });
  Opts.value("--dynamic-lds", "BYTES", "LDS beyond the kernel's own, as in HIP",
             Request.DynamicLdsBytes);
  defineDebugging(Opts);
}

std::vector<std::string> LaunchCommand::outputs() const {
  std::vector<std::string> Paths;
  for (const driver::Argument &A : Arguments)
    if (!A.Output.empty())
      Paths.push_back(A.Output);
  if (!StatsPath.empty())
    Paths.push_back(StatsPath);
  return Paths;
}

std::vector<std::string> LaunchCommand::inputs() const {
  std::vector<std::string> Paths = {Input};
  // Only inout may replace its own input.
  for (const driver::Argument &A : Arguments)
    if (!A.Input.empty() &&
        (!io::overwrites(A.Output, A.Input) || io::isStream(A.Output)))
      Paths.push_back(A.Input);
  return Paths;
}

/// The trace keeps out of a buffer's bytes, and out of anything sent to "-".
bool LaunchCommand::tracesToStdout() const {
  return Traces && !is_contained(outputs(), "-") &&
         none_of(Arguments, [](const driver::Argument &A) {
           return io::isStandardOutput(A.Output);
         });
}

Complaint LaunchCommand::checkFiles(const driver::Binary &Code) const {
  std::vector<std::string> Written = outputs(), Read = inputs();
  if (count_if(Written, io::isStandardOutput) > 1)
    return "two outputs would be written to stdout";
  if (Traces)
    Written.emplace_back(tracesToStdout() ? "-" : "/dev/stderr");
  append_range(Read, Code.assembly().Dependencies);
  return checkOutputs(Written, Read);
}

int LaunchCommand::report(Error Failure) const {
  int Status = InputFault;
  handleAllErrors(
      std::move(Failure), [](const emu::Fault &F) { print(errs(), F.Report); },
      [&](const driver::UsageError &U) { Status = wrongUsage(U.message()); },
      [&](const ErrorInfoBase &Other) { fail(Other.message()); });
  return Status;
}

Expected<emu::Statistics>
LaunchCommand::execute(const driver::LoadedKernel &Loaded,
                       const driver::BoundArguments &Bound,
                       emu::Launch Whole) const {
  Whole = Bound.complete(std::move(Whole));
  Whole.CountBankConflicts |= !StatsPath.empty();
  std::vector<Diagnostic> Warnings;
  Whole.Warn = [&](const Diagnostic &D) { Warnings.push_back(D); };
  std::optional<ProgressLine> Progress(std::in_place);
  raw_fd_ostream &Trace = tracesToStdout() ? outs() : errs();
  if (Traces)
    Whole.Trace = &Trace;
  else if (sys::Process::StandardErrIsDisplayed())
    Whole.Progress = std::bind_front(&ProgressLine::update, &*Progress);
  Expected<emu::Statistics> Counts =
      Loaded.program().launch(Bound.memory(), Whole);
  Progress.reset();
  Trace.flush();
  for (const Diagnostic &D : Warnings)
    print(errs(), D);
  if (!Traces || !Trace.has_error())
    return Counts;
  Error Lost =
      createStringError("cannot write the trace: " + Trace.error().message());
  Trace.clear_error();
  return joinErrors(Counts.takeError(), std::move(Lost));
}

int LaunchCommand::write(std::vector<io::Output> Files,
                         const driver::LoadedKernel &Loaded,
                         const emu::Statistics &Counts) const {
  std::string Json;
  if (!StatsPath.empty()) {
    Json = driver::formatStatistics(Counts, Loaded.kernel(), Loaded.map());
    Files.push_back({StatsPath, Json});
  }
  io::Failure Why = io::writeFiles(Files);
  return Why ? fail(*Why) : Success;
}

int LaunchCommand::run() {
  Request.TracesInstructions =
      Traces || (ChoosesWave && Request.Watches.empty());
  Traces = Request.TracesInstructions || !Request.Watches.empty() ||
           !AskedBytes.empty();
  if (count(inputs(), "-") > 1)
    return wrongUsage("two inputs would be read from stdin");
  Expected<driver::Input> In = driver::Input::open(Input);
  if (!In)
    return report(In.takeError());
  driver::Binary Code(std::move(*In), Source.Assembly);
  errs() << Code.assembly().Printed;
  for (const Diagnostic &D : Code.assembly().Diagnostics)
    print(errs(), D);
  if (!Code.assembly().succeeded())
    return InputFault;
  if (Complaint Wrong = checkFiles(Code); !Wrong.empty())
    return wrongUsage(Wrong);

  auto Loaded = driver::LoadedKernel::load(Code, KernelName, Loading, Bundle);
  if (!Loaded)
    return report(Loaded.takeError());
  if (!HasBlock)
    if (Error E = Loaded->declaredBlock().moveInto(Request.Block))
      return report(std::move(E));
  auto Bound = driver::BoundArguments::bind(Loaded->kernel(), Arguments);
  if (!Bound)
    return report(Bound.takeError());
  Complaint Wrong = findAskedBytes(*Bound);
  return Wrong.empty() ? launch(*Loaded, *Bound) : wrongUsage(Wrong);
}

} // namespace dotasm::cli
