// `dotasm run`: launches one kernel in the emulator, with files as its buffers.

#include "Commands.h"
#include "RunBuffer.h"
#include "RunReport.h"

#include "dotasm/Asm/Assembler.h"
#include "dotasm/IO/Files.h"
#include "dotasm/Support/Spelling.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace dotasm::cli {
namespace {

class RunCommand final : public Command {
  void define(Options &Opts) override;
  int run() override;

  void defineSource(Options &Opts);
  void defineDebugging(Options &Opts);
  Complaint setFeatures(const std::string &List);
  Complaint addSymbol(const std::string &Definition);
  Complaint setTraced(const std::string &Text);
  std::vector<std::string> outputs() const;
  Complaint checkOutputs() const;

  int runObject(ArrayRef<uint8_t> File);
  int runKernel(const emu::Program &Code, const codeobject::Kernel &Kernel);
  Expected<emu::Statistics> launch(const emu::Program &Code,
                                   const emu::Memory &Global);
  int report(Error Failure) const;

  std::string Input, KernelName, StatsPath;
  assembler::Options Assembly;
  std::vector<std::string> Included;
  std::vector<RunArgument> Arguments;
  emu::LoadOptions Loading;
  emu::Launch Request;
  bool Traces = false;
};

} // namespace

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

Complaint RunCommand::setFeatures(const std::string &List) {
  for (StringRef Feature : split(List, ',')) {
    StringRef Name = Feature.ltrim("+-");
    bool On = !Feature.starts_with("-");
    if (Name == "wavefrontsize64" || Name == "wavefrontsize32")
      Assembly.Wave64 = Name.ends_with("64") == On;
    else if (Name == "cumode")
      Assembly.CuMode = On;
    else if (!is_contained({"", "xnack", "real-true16"}, Name))
      return "unknown attribute '" + Feature.str() +
             "'; + or - goes before wavefrontsize32, wavefrontsize64 or cumode";
  }
  return {};
}

Complaint RunCommand::addSymbol(const std::string &Definition) {
  auto [Name, Text] = StringRef(Definition).split('=');
  int64_t Value = 0;
  uint64_t Bits = 0;
  if (Name.empty() ||
      (Text.getAsInteger(0, Bits) && Text.getAsInteger(0, Value)))
    return "expected NAME=INTEGER, not '" + Definition + "'";
  Assembly.Symbols.emplace_back(Name, Value ? Value : Bits);
  return {};
}

Complaint RunCommand::setTraced(const std::string &Text) {
  Traces = true;
  auto [Group, Wave] = StringRef(Text).split(':');
  if (!StringRef(Text).contains(':'))
    Wave = std::exchange(Group, "0");
  if (!parseExtent(Request.Traced.Workgroup, 0, Group.str()).empty() ||
      !store(Wave.str(), Request.Traced.Wave).empty())
    return "expected WAVE or X[,Y[,Z]]:WAVE, not '" + Text + "'";
  return {};
}

void RunCommand::defineSource(Options &Opts) {
  Opts.value("-mcpu", "CPU",
             "Processor to assemble for, or the entry to take from a bundle",
             [this](const std::string &Id) {
               return toString(
                   isa::Target::parse(Id).moveInto(Assembly.Target));
             })
      .completions(processorNames);
  Opts.value("-mattr", "+A,-B", "Modes of a source: wavefrontsize64, cumode",
             std::bind_front(&RunCommand::setFeatures, this));
  Opts.value("-I", "DIR", "Look for included files here too",
             Assembly.IncludeDirs);
  Opts.value("--defsym", "NAME=N", "Set a symbol before the first line",
             std::bind_front(&RunCommand::addSymbol, this));
}

void RunCommand::defineDebugging(Options &Opts) {
  Opts.flag("--trace", "Print each instruction of one wave, and what it wrote",
            Traces);
  Opts.value("--trace-wave", "[X,Y,Z:]N",
             "Trace wave N of this workgroup (default 0,0,0:0)",
             std::bind_front(&RunCommand::setTraced, this));
  Opts.value("--stats", "FILE.json",
             "Write counts of instructions, bytes and LDS bank conflicts",
             StatsPath);
  Opts.value("--max-steps", "N",
             "Instructions that one wave may execute (default " +
                 utostr(Request.MaxSteps) + ")",
             Request.MaxSteps);
  Opts.flag("--no-check", "Do not look for missing waits and LDS races",
            [this] { Request.Check = false; });
  Opts.flag("--aligned-lds", "Stop at an LDS access that is not aligned",
            Request.RequireAlignedLds);
  Opts.value("-j,--threads", "N", "Host threads (default: one for each core)",
             Request.Threads);
  Opts.flag("--portable", "Use no SIMD extension of the host",
            Loading.Portable);
}

void RunCommand::define(Options &Opts) {
  Opts.positional("FILE", "Source, code object or offload bundle", Input)
      .required();
  defineSource(Opts);
  Opts.value("--kernel", "NAME", "The kernel, where there are several",
             KernelName);
  Opts.value("--grid", "X[,Y[,Z]]", "Workgroups",
             std::bind_front(parseExtent, std::ref(Request.Grid), 1))
      .required();
  Opts.value("--block", "X[,Y[,Z]]", "Work-items in a workgroup",
             std::bind_front(parseExtent, std::ref(Request.Block), 1))
      .required();
  Opts.value("--arg", "ARG",
             "The next argument: in:FILE, out:FILE:BYTES, inout:FILE:RESULT, "
             "zero:BYTES, lds:BYTES, bytes:HEX, u32:7, i64:-1, f32:0.5, ...",
             [this](const std::string &Text) {
               return toString(
                   RunArgument::parse(Text).moveInto(Arguments.emplace_back()));
             });
  Opts.value("--dynamic-lds", "BYTES", "LDS beyond the kernel's own, as in HIP",
             Request.DynamicLdsBytes);
  defineDebugging(Opts);
  Opts.example("dotasm run scale.s -mcpu=gfx1100 --grid 4 --block 64 "
               "--arg in:x.bin --arg out:y.bin:1024 --arg f32:0.5");
  Opts.example("dotasm run fill.hsaco --grid 2,2 --block 16,16 "
               "--arg 'out:c.npy:f32[32,32]' --trace-wave 1,0:3");
}

std::vector<std::string> RunCommand::outputs() const {
  std::vector<std::string> Paths;
  for (const RunArgument &A : Arguments)
    if (!A.Output.empty())
      Paths.push_back(A.Output);
  if (!StatsPath.empty())
    Paths.push_back(StatsPath);
  return Paths;
}

static std::string normalized(StringRef Path) {
  SmallString<128> Full(Path);
  std::ignore = sys::fs::make_absolute(Full);
  sys::path::remove_dots(Full, true);
  return Full.str().str();
}

Complaint RunCommand::checkOutputs() const {
  std::vector<std::string> Paths = outputs(), Inputs = Included;
  Inputs.push_back(Input);
  // Only inout may replace its own input.
  for (const RunArgument &A : Arguments)
    if (!io::isSameFile(A.Input, A.Output))
      Inputs.push_back(A.Input);
  for (auto [Index, Path] : enumerate(Paths)) {
    for (const std::string &Read : Inputs)
      if (io::isSameFile(Read, Path))
        return "the output '" + Path + "' would replace an input";
    for (const std::string &Other : ArrayRef(Paths).take_front(Index))
      if (Path != "/dev/null" && (normalized(Path) == normalized(Other) ||
                                  io::isSameFile(Path, Other)))
        return "two outputs would be written to '" + Path + "'";
  }
  return {};
}

int RunCommand::report(Error Failure) const {
  handleAllErrors(
      std::move(Failure), [](const emu::Fault &F) { print(errs(), F.Report); },
      [&](const ErrorInfoBase &Other) { fail(Other.message()); });
  return InputFault;
}

Expected<emu::Statistics> RunCommand::launch(const emu::Program &Code,
                                             const emu::Memory &Global) {
  std::vector<uint8_t> Kernargs = packArguments(Arguments);
  emu::Launch Whole = Request;
  Whole.Arguments = Kernargs;
  Whole.CountBankConflicts = !StatsPath.empty();
  ProgressLine Progress;
  if (Traces)
    Whole.Trace = is_contained(outputs(), "-") ? &errs() : &outs();
  else if (sys::Process::StandardErrIsDisplayed())
    Whole.Progress = std::bind_front(&ProgressLine::update, &Progress);
  Expected<emu::Statistics> Counts = Code.launch(Global, Whole);
  if (Traces)
    Whole.Trace->flush();
  return Counts;
}

int RunCommand::runKernel(const emu::Program &Code,
                          const codeobject::Kernel &Kernel) {
  Expected<uint32_t> LdsBytes = placeArguments(Kernel, Arguments);
  if (!LdsBytes)
    return report(LdsBytes.takeError());
  Request.DynamicLdsBytes = SaturatingAdd(Request.DynamicLdsBytes, *LdsBytes);

  emu::Memory Global;
  std::deque<RunBuffer> Buffers;
  std::vector<io::Output> Files;
  for (RunArgument &A : Arguments) {
    if (A.Kind != RunArgument::Buffer)
      continue;
    Expected<RunBuffer> Made = RunBuffer::create(A);
    if (!Made)
      return report(Made.takeError());
    RunBuffer &B = Buffers.emplace_back(std::move(*Made));
    const std::string &File = A.Input.empty() ? A.Output : A.Input;
    A.setAddress(Global.map(
        B.elements(), File.empty() ? A.Name : A.Name + " (" + File + ")"));
    if (!A.Output.empty())
      Files.push_back({A.Output, B.contents()});
  }

  Expected<emu::Statistics> Counts = launch(Code, Global);
  if (!Counts)
    return report(Counts.takeError());
  std::string Json;
  if (!StatsPath.empty()) {
    Json = formatStatistics(*Counts, Kernel, Loading.Map.get());
    Files.push_back({StatsPath, Json});
  }
  io::Failure Why = io::writeFiles(Files);
  return Why ? fail(*Why) : Success;
}

static Expected<const codeobject::Kernel *>
chooseKernel(const codeobject::CodeObject &Object, StringRef Name) {
  if (Object.Kernels.empty())
    return createStringError("there is no kernel; one needs a .kernel block or "
                             "an .amdhsa_kernel descriptor");
  if (Name.empty() && Object.Kernels.size() == 1)
    return &Object.Kernels.front();
  if (const codeobject::Kernel *Found = Object.findKernel(Name))
    return Found;
  std::vector<StringRef> Names;
  NearestName Nearest(Name);
  for (const codeobject::Kernel &K : Object.Kernels) {
    Names.push_back(K.Name);
    Nearest.consider(K.Name);
  }
  if (Name.empty())
    return createStringError("choose a kernel with --kernel: " +
                             join(Names, ", "));
  return createStringError("there is no kernel '" + Name + "', only " +
                           join(Names, ", ") + Nearest.suggestion());
}

int RunCommand::runObject(ArrayRef<uint8_t> File) {
  auto Refuse = [&](Error Why) {
    return fail(Loading.FileName + ": " + toString(std::move(Why)));
  };
  Expected<std::vector<codeobject::CodeObject>> Objects =
      codeobject::readCodeObjects(
          File, {.Cpu = Assembly.Target ? Assembly.Target->Cpu : nullptr,
                 .Link = true});
  if (!Objects)
    return Refuse(Objects.takeError());
  if (Objects->size() > 1 && !Assembly.Target) {
    std::vector<std::string> Ids;
    for (const codeobject::CodeObject &Object : *Objects)
      Ids.push_back(Object.Target.id());
    return wrongUsage("choose an entry of the bundle with -mcpu: " +
                      join(Ids, ", "));
  }

  const codeobject::CodeObject &Object = Objects->front();
  Expected<const codeobject::Kernel *> Kernel =
      chooseKernel(Object, KernelName);
  if (!Kernel)
    return Refuse(Kernel.takeError());
  Expected<emu::Program> Code = emu::Program::load(Object, **Kernel, Loading);
  return Code ? runKernel(*Code, **Kernel) : Refuse(Code.takeError());
}

int RunCommand::run() {
  constexpr size_t MaxInputBytes = size_t(1) << 30;
  std::string Contents;
  if (io::Failure Why = io::readFile(Input, Contents, MaxInputBytes))
    return fail(*Why);
  Loading.FileName = Input == "-" ? "<stdin>" : Input;
  ArrayRef<uint8_t> File = arrayRefFromStringRef(Contents);

  assembler::Result Assembled;
  if (!codeobject::isBinaryFile(File)) {
    Assembly.WantSourceMap = true;
    Assembled = assembler::assemble(Contents, Loading.FileName, Assembly);
    errs() << Assembled.Printed;
    for (const Diagnostic &D : Assembled.Diagnostics)
      print(errs(), D);
    if (!Assembled.succeeded())
      return InputFault;
    File = Assembled.loadable();
    Loading.Map = Assembled.Map;
    Included = Assembled.Dependencies;
  }
  Complaint Wrong = checkOutputs();
  return Wrong.empty() ? runObject(File) : wrongUsage(Wrong);
}

std::unique_ptr<Command> createRunCommand() {
  return std::make_unique<RunCommand>();
}

} // namespace dotasm::cli
