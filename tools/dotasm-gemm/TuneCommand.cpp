#include "Commands.h"

#include "dotasm/Gemm/Tuner.h"
#include "dotasm/GemmEmu/EmulatedDevice.h"
#include "dotasm/GemmEmu/Timing.h"

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include <unistd.h>

namespace dotasm::gemm {
namespace {

/// A run may take an hour, so an output that cannot be written is found first.
bool isWritable(const std::string &Path) {
  std::error_code Ignored;
  if (Path == "-")
    return true;
  if (std::filesystem::exists(Path, Ignored))
    return !std::filesystem::is_directory(Path, Ignored) &&
           access(Path.c_str(), W_OK) == 0;
  std::filesystem::path Folder =
      std::filesystem::path(Path).parent_path() / ".";
  return access(Folder.c_str(), W_OK) == 0;
}

class TuneCommand : public GemmCommand {
public:
  void define(cli::Options &Opts) override {
    Opts.value("--device", "DEV",
               "hip[:N] to time a GPU, or a processor to model it; may be "
               "repeated (default: every GPU, or without one every processor)",
               Targets);
    Opts.flag("--model", "Use the timing model even if there is a GPU",
              OnlyModel);
    defineList(Opts, "--type", "Only this type; may be repeated", AllTypes,
               Types);
    defineList(Opts, "--trans", "Only this transposition; may be repeated",
               AllTrans, Transpositions);
    Shapes.define(
        Opts, "A row-major problem to try; may be repeated (default: a "
              "standard set on a GPU, and the kernels' rates in the model)");
    Opts.value("-o,--output", "FILE", "The tuning file (default: stdout)",
               Output);
    Opts.flag("-q,--quiet", "Show no progress", Quiet);
    Opts.example("dotasm-gemm tune --device hip:0 -o mine.csv");
    Opts.example(
        "dotasm-gemm tune --device gfx1031 --type f16 --size 64x8192x512");
  }

  int run() override {
    if (cli::Complaint Wrong = checkOutputs({Output}, {}); !Wrong.empty())
      return wrongUsage(Wrong);
    if (!isWritable(Output))
      return fail("cannot write '" + Output +
                  "'; name a file in a folder that you may write to");
    bool HasSizes = !Shapes.Sizes.empty() || !Shapes.Batches.empty();
    HasStandardSizes = Shapes.Sizes.empty();
    if (HasStandardSizes)
      Shapes.Sizes.assign(standardSizes().begin(), standardSizes().end());
    if (Status Bad = checkCases(); !Bad.ok())
      return refuse(Bad);
    if (Status Bad = findDevices(); !Bad.ok())
      return refuse(Bad);
    if (!HasSizes && std::ranges::count(Gpus, nullptr) == std::ssize(Gpus))
      return writeRates();
    for (size_t I = 0; I < Surveys.size(); ++I)
      if (Status Bad = Gpus[I] ? time(Surveys[I], Gpus[I]) : model(Surveys[I]);
          !Bad.ok())
        return refuse(Bad);
    return writeRows(deriveTuning(Surveys));
  }

private:
  int writeRows(const TuningTable &Rows) const {
    return write(
        "# Made by `dotasm-gemm tune`. Measured rows were timed on the "
        "device; modelled rows are estimates.\n" +
            printTuning(Rows),
        Output);
  }

  /// Unless processors are named, one speaks for each family.
  int writeRates() {
    std::vector<const Processor *> All;
    All.reserve(Surveys.size());
    for (const Survey &Each : Surveys)
      All.push_back(Each.Device.Cpu);
    std::vector<const Processor *> Cpus =
        Targets.empty() ? familyRepresentatives() : All;
    Total = Cpus.size();
    TuningTable Rows;
    for (const Processor *Cpu : Cpus) {
      advance(1, "modelling " + std::string(Cpu->Name));
      for (const Kernel &Code : Kernels) {
        if (!wants(Types, Code.Elements) || !findBuild(Code, *Cpu))
          continue;
        Result<TuningTable> Rates = modelRates(*Cpu, Code);
        if (!Rates.ok())
          return refuse(Rates.status());
        for (TuningRow &Row : *Rates) {
          Row.Device = Targets.empty() ? Cpu->Family : Cpu->Name;
          Rows.push_back(std::move(Row));
        }
      }
    }
    Result<TuningTable> Thresholds = estimateThresholds(
        All, Types.empty() ? std::span<const Type>(AllTypes) : Types, Rows);
    if (!Thresholds.ok())
      return refuse(Thresholds.status());
    Rows.insert(Rows.end(), Thresholds->begin(), Thresholds->end());
    return writeRows(Rows);
  }

  /// Each type that is named must have one of the sizes and transpositions.
  Status checkCases() const {
    for (Type T : Types) {
      std::vector<Problem> Cases;
      for (Trans Ops : {Trans::NT, Trans::NN, Trans::TN, Trans::TT})
        if (wants(Transpositions, Ops))
          std::ranges::copy(Shapes.problems(T, Ops), std::back_inserter(Cases));
      if (Result<std::vector<Problem>> Valid = validOnly(Cases); !Valid.ok())
        return Valid.status();
    }
    return {};
  }

  Status findDevices() {
    for (const std::string &Target : Targets)
      if (Status Bad = addNamed(Target); !Bad.ok())
        return Bad;
    if (!Targets.empty())
      return {};

    // Machines often have an integrated GPU too, which may not be one of ours.
    for (int Index = 0; !OnlyModel; ++Index) {
      Result<std::shared_ptr<Device>> Gpu = openHip(Index);
      if (Gpu.ok())
        add((*Gpu)->info(), *Gpu);
      else if (Gpu.status().Code == ErrorCode::NoDevice)
        break;
      else
        say("passing over GPU " + std::to_string(Index) + ": " +
            Gpu.status().Message);
    }
    if (!Surveys.empty())
      return {};
    if (!OnlyModel)
      say("there is no GPU to time, so every row will be modelled");
    for (const Processor &Cpu : processors())
      if (!Cpu.isGeneric() && Cpu.IsModelled)
        add({&Cpu}, nullptr);
    return {};
  }

  Status addNamed(const std::string &Target) {
    Result<DeviceInfo> Info = describeTarget(Target);
    if (!Info.ok())
      return Info.status();
    for (Type T : Types)
      if (Status Bad = checkSupport(T, *Info->Cpu); !Bad.ok())
        return Bad;
    if (OnlyModel || !namesHip(Target)) {
      add(*Info, nullptr);
      return {};
    }
    Result<std::shared_ptr<Device>> Gpu = openDevice(Target);
    if (Gpu.ok())
      add(*Info, *Gpu);
    return Gpu.status();
  }

  std::vector<Problem> problems(Type T, Trans Ops) const {
    SizeOptions Own = Shapes;
    if (HasStandardSizes && isComplex(T))
      for (const std::array<int64_t, 3> &Size : thresholdSizes())
        if (!std::ranges::count(Own.Sizes, Size))
          Own.Sizes.push_back(Size);
    return Own.problems(T, Ops);
  }

  void add(const DeviceInfo &Info, std::shared_ptr<Device> Gpu) {
    Survey New = {Info, Gpu ? Evidence::Measured : Evidence::Modelled};
    for (Type T : AllTypes)
      for (Trans Ops : AllTrans)
        if (wants(Types, T) && wants(Transpositions, Ops) &&
            checkSupport(T, *Info.Cpu).ok())
          for (const Problem &P : problems(T, Ops))
            if (validate(P).ok())
              New.Contests.push_back(Contest::of(P, Info));
    if (New.Contests.empty())
      return;
    Total += New.Contests.size();
    Surveys.push_back(std::move(New));
    Gpus.push_back(std::move(Gpu));
  }

  Status time(Survey &Results, const std::shared_ptr<Device> &Gpu) {
    Context Ctx(Gpu, {});
    Status Outcome;
    for (Contest &Race : std::exchange(Results.Contests, {})) {
      const Problem &P = Race.Size;
      advance(1, "timing " + std::string(name(P.Elements)) + " " +
                     std::string(name(P.Ops)) + " " + sizeText(P) + " on " +
                     std::string(Results.Device.Cpu->Name));
      Outcome = measure(Ctx, Race);
      if (Outcome.ok())
        Results.Contests.push_back(std::move(Race));
      else if (Outcome.Code == ErrorCode::OutOfMemory)
        say("passing over this size: " + Outcome.Message);
      else
        return Outcome;
    }
    return Results.Contests.empty() ? Outcome : Status();
  }

  Status model(Survey &Results) {
    advance(Results.Contests.size(),
            "modelling " + std::string(Results.Device.Cpu->Name));
    for (Contest &Race : Results.Contests)
      if (Status Bad = simulate(*Results.Device.Cpu, Race); !Bad.ok())
        return Bad;
    return {};
  }

  void advance(size_t Contests, const std::string &Doing) {
    Begun += Contests;
    say("[" + std::to_string(Begun) + "/" + std::to_string(Total) + "] " +
        Doing);
  }

  void say(const std::string &Line) const {
    if (!Quiet)
      std::fprintf(stderr, "%s\n", Line.c_str());
  }

  std::vector<std::string> Targets;
  std::vector<Type> Types;
  std::vector<Trans> Transpositions;
  SizeOptions Shapes;
  std::string Output = "-";
  bool OnlyModel = false, Quiet = false, HasStandardSizes = false;

  std::vector<Survey> Surveys;
  std::vector<std::shared_ptr<Device>> Gpus; ///< Null where modelled.
  size_t Begun = 0, Total = 0;
};

} // namespace

std::unique_ptr<cli::Command> createTuneCommand() {
  return std::make_unique<TuneCommand>();
}

} // namespace dotasm::gemm
