#include "Commands.h"
#include "Json.h"
#include "MatrixFile.h"

#include "dotasm/GemmEmu/EmulatedDevice.h"
#include "dotasm/IO/Files.h"

#include <algorithm>

namespace dotasm::gemm {
namespace {

/// A few seconds of the host's time.
constexpr int64_t VerifiedProducts = int64_t(1) << 31;

llvm::json::Object countsJson(const KernelCounts &Counts) {
  return llvm::json::Object{
      {"launches", Counts.Launches},
      {"workgroups", Counts.Workgroups},
      {"waves", Counts.Waves},
      {"wave_instructions", Counts.WaveInstructions},
      {"multiplying", Counts.Multiplying},
      {"dual", Counts.Dual},
      {"lds_instructions", Counts.LdsInstructions},
      {"global_instructions", Counts.GlobalInstructions},
      {"lds_bank_conflicts", Counts.LdsBankConflicts},
      {"global_bytes_read", Counts.GlobalBytesRead},
      {"global_bytes_written", Counts.GlobalBytesWritten}};
}

std::string statisticsJson(EmulatedDevice &On, const Selection &Chosen) {
  KernelCounts Total;
  llvm::json::Object ByKernel;
  for (const auto &[Name, Counts] : On.takeCounts()) {
    Total += Counts;
    ByKernel[std::string(Name)] = countsJson(Counts);
  }
  llvm::json::Object Json = countsJson(Total);
  Json["kernel"] = jsonText(Chosen.Code->Name);
  Json["path"] = jsonText(name(Chosen.route()));
  Json["target"] = jsonText(On.info().Cpu->Name);
  Json["kernels"] = std::move(ByKernel);
  return printJson(std::move(Json));
}

class RunCommand : public GemmCommand {
public:
  void define(cli::Options &Opts) override {
    Opts.value("--device", "DEV", "hip[:N] or emu:CPU (default emu:gfx1100)",
               DeviceName)
        .completions([] {
          std::vector<std::string> Names = {"hip"};
          for (const Processor &Cpu : processors())
            Names.push_back("emu:" + std::string(Cpu.Name));
          return Names;
        });
    Asked.define(Opts);
    Opts.value("--a", "FILE", "A, as raw bytes or .npy (default: seeded)", A);
    Opts.value("--b", "FILE", "B (default: seeded)", B);
    Opts.value("--c", "FILE", "C before the call", C);
    Opts.value("-o,--output", "FILE", "C after the call", Output);
    Opts.flag("--pointers",
              "Give the batch to the library as arrays of pointers",
              ByPointers);
    Opts.value("--seed", "N", "Of the seeded matrices (default 1)", Seed);
    Opts.value("--stats", "FILE.json", "Write the emulator's counts", Stats);
    Overlay.define(Opts);
    Opts.example("dotasm-gemm run --device emu:gfx1031 --type i8 -m 100 -n 200 "
                 "-k 300");
    Opts.example("dotasm-gemm run --device hip --type f16 -m 64 -n 64 -k 64 "
                 "--a a.npy --b b.npy -o c.npy");
  }

  int run() override {
    if (std::string Why = misuse(); !Why.empty())
      return wrongUsage(Why);
    if (Status Bad = Asked.complete(); !Bad.ok())
      return refuse(Bad);
    Result<Context> Ctx = open();
    if (!Ctx.ok())
      return refuse(Ctx.status());
    // The query finds every bad number before any matrix is made.
    if (Result<size_t> Checked =
            Ctx->workspaceBytes(Asked.Size, Asked.factors(), Asked.Forced);
        !Checked.ok())
      return refuse(Checked.status());
    Result<Trial> Matrices = matrices();
    if (!Matrices.ok())
      return refuse(Matrices.status());
    Result<StagedTrial> Staged = StagedTrial::upload(*Ctx, *Matrices);
    if (!Staged.ok())
      return refuse(Staged.status());
    Result<std::vector<uint8_t>> After = Staged->run(Asked.Forced);
    if (!After.ok())
      return refuse(After.status());
    return finish(Staged->chosen(), *Matrices, *After);
  }

private:
  std::string misuse() const {
    if (A.empty() != B.empty())
      return "give both --a and --b, or neither for seeded matrices";
    if (!A.empty() && Output.empty())
      return "--a and --b need -o FILE for the result";
    if (!A.empty() && C.empty() && Asked.Beta != 0.0)
      return "--beta needs --c FILE, the matrix that it scales";
    if (!Stats.empty() && !DeviceName.starts_with("emu:"))
      return "--stats counts instructions, so it needs --device emu:CPU";
    if (io::isStandardOutput(Stats) && io::isStandardOutput(Output))
      return "-o and --stats name the same file";
    std::vector<std::string> Inputs = {A, B, Asked.Bias, Overlay.file()};
    if (std::ranges::count(Inputs, "-") + (C == "-") > 1)
      return "two inputs would be read from stdin";
    // The result may replace the old C, as it does in the call.
    if (!io::overwrites(Output, C) || io::isStream(Output))
      Inputs.push_back(C);
    return checkOutputs({Output, Stats}, Inputs);
  }

  Result<Context> open() {
    Result<TuningTable> Rows = Overlay.read();
    if (!Rows.ok())
      return Rows.status();
    if (Stats.empty()) {
      Result<std::shared_ptr<Device>> On = openDevice(DeviceName);
      if (!On.ok())
        return On.status();
      return Context(*On, *Rows);
    }
    auto On = openEmulator(DeviceName.substr(4), {.CountBankConflicts = true});
    if (!On.ok())
      return On.status();
    Counting = *On;
    return Context(Counting, *Rows);
  }

  Result<Trial> matrices() const {
    const Problem &P = Asked.Size;
    Placement Place = {.ByPointers = ByPointers};
    Result<Trial> T =
        A.empty()
            ? Trial::seeded(P, Seed, Asked.Alpha, Asked.Beta,
                            {Place, Place, Place})
            : Trial::sized(P, Asked.Alpha, Asked.Beta, {Place, Place, Place});
    if (!T.ok())
      return T;
    for (auto [Path, Which, Into] : {std::tuple{&A, Role::A, &T->A},
                                     {&B, Role::B, &T->B},
                                     {&C, Role::C, &T->C}})
      if (!Path->empty())
        if (Status Bad = readMatrix(*Path, P, Which, *Into); !Bad.ok())
          return Bad;
    if (P.HasBias)
      if (Status Bad = readBias(Asked.Bias, P, T->Bias); !Bad.ok())
        return Bad;
    T->C.Bytes.resize(T->C.Shape.bytes());
    return T;
  }

  int finish(const Selection &Chosen, const Trial &T,
             const std::vector<uint8_t> &After) const {
    const Problem &P = T.Size;
    std::string Summary = std::string(name(P.Elements)) + " " + transName(P) +
                          " " + sizeText(T.Size) + " on " + DeviceName + ": " +
                          std::string(Chosen.Code->Name) + ", " +
                          std::string(name(Chosen.route())) + " path";
    if (Chosen.Slices > 1)
      Summary += ", k in " + std::to_string(Chosen.Slices) + " slices";
    if (A.empty()) {
      Result<int64_t> Compared = T.verify(After, VerifiedProducts);
      if (!Compared.ok())
        return fail(Summary + ": " + Compared.status().Message);
      int64_t All = P.M * P.N * P.Batch;
      Summary +=
          "\nverified " +
          (*Compared == All ? "all " : std::to_string(*Compared) + " of ") +
          std::to_string(All) + " elements against the host";
    }

    std::string Matrix, Json;
    std::vector<io::Output> Files;
    if (!Output.empty())
      Files.push_back(
          {Output, Matrix = encodeResult(Output, P, T.C.Shape, After)});
    if (Counting)
      Files.push_back({Stats, Json = statisticsJson(*Counting, Chosen)});
    if (io::Failure Failed = io::writeFiles(Files))
      return fail(*Failed);
    return io::isStandardOutput(Output) || io::isStandardOutput(Stats)
               ? cli::Success
               : write(Summary + "\n");
  }

  std::string DeviceName = "emu:gfx1100";
  ProblemOptions Asked;
  OverlayOption Overlay;
  std::string A, B, C, Output, Stats;
  bool ByPointers = false;
  uint64_t Seed = 1;
  std::shared_ptr<EmulatedDevice> Counting; ///< With --stats.
};

} // namespace

std::unique_ptr<cli::Command> createRunCommand() {
  return std::make_unique<RunCommand>();
}

} // namespace dotasm::gemm
