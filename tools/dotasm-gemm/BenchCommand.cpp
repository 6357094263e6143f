// `bench`: counts in the kernels' main loops, and modelled times of whole
// calls.

#include "CallBench.h"
#include "Commands.h"
#include "Json.h"

#include "dotasm/GemmEmu/EmulatedDevice.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <random>

namespace dotasm::gemm {
namespace {

/// Sizes are even in their logarithms, and the work is bounded so that every
/// candidate can be modelled. Three shapes in four are aligned, and one in four
/// is a batch.
Problem randomShape(Problem P, std::mt19937_64 &Random) {
  auto UpTo = [&](double Bits) {
    return std::llround(
        std::exp2(Bits * std::ldexp(double(Random() >> 11), -53)));
  };
  bool IsAligned = Random() % 4, IsBatch = Random() % 4 == 0;
  do {
    P.M = UpTo(13);
    P.N = UpTo(13);
    P.K = UpTo(16);
    P.Batch = IsBatch ? UpTo(11) : 1;
    for (int64_t *Extent : {&P.M, &P.N, &P.K})
      if (IsAligned && *Extent > 4)
        *Extent = (*Extent + 7) / 8 * 8;
    P.K = llvm::alignTo(P.K, blockOfB(P.Elements).Length);
  } while (P.M * P.N * P.K * P.Batch > int64_t(1) << 33 ||
           (P.M * P.N + (P.M + P.N) * P.K) * P.Batch > int64_t(1) << 26);
  return P;
}

class BenchCommand : public GemmCommand {
public:
  void define(cli::Options &Opts) override {
    Opts.value("--device", "CPU",
               "A processor; may be repeated (default: one of each kind)",
               Targets);
    defineList(Opts, "--type", "Only the kernels of this type; may be repeated",
               AllTypes, Types);
    defineKernel(Opts, "Only this kernel", Only);
    defineList(Opts, "--trans",
               "Only this transposition of each size; may be repeated",
               AllTrans, Transpositions);
    Shapes.define(Opts,
                  "Model whole calls of this row-major size; may be repeated");
    defineEpilogue(Opts, Epilogue);
    Opts.flag("--bias", "Add a bias in each call", Epilogue.HasBias);
    Opts.flag("--candidates", "Model every candidate for each size",
              Asked.AllCandidates);
    Opts.value("--random", "N",
               "Hold selection against the candidates on N seeded shapes",
               RandomShapes);
    Opts.value("--seed", "N", "Of those shapes (default 1)", Seed);
    Opts.value("--gpu", "NAME", "The product to model (default: a typical one)",
               Asked.Gpu);
    Opts.flag("--json", "Print JSON", AsJson);
    Opts.example("dotasm-gemm bench --device gfx1100 --type f16");
    Opts.example(
        "dotasm-gemm bench --device gfx1100 --type f16 --size 4096x4096x4096");
    Opts.example("dotasm-gemm bench --device gfx1201 --random 200");
  }

  int run() override {
    if (Only && !Only->multiplies())
      return wrongUsage("a " + std::string(name(Only->Kind)) +
                        " kernel has no main loop that multiplies");
    bool ModelsCalls = RandomShapes || !Shapes.Sizes.empty();
    if (!ModelsCalls &&
        (Asked.AllCandidates || !Asked.Gpu.empty() || !Shapes.Batches.empty() ||
         !Transpositions.empty() || Epilogue.Output || Epilogue.hasEpilogue()))
      return wrongUsage("--batch, --trans, --candidates, --gpu and an epilogue "
                        "need --size or --random");
    if (RandomShapes && (Only || !Shapes.Sizes.empty()))
      return wrongUsage("--random makes its own sizes and tries every kernel");
    if (Asked.AllCandidates && Only)
      return wrongUsage("give --candidates or --kernel, not both");
    Asked.Code = Only;
    Asked.IsSurvey = RandomShapes > 0;
    Asked.AllCandidates |= Asked.IsSurvey;
    CallBench Calls(Asked);
    bool IsNamed = !Targets.empty();
    if (!IsNamed)
      Targets = ModelsCalls
                    ? std::vector<std::string>{"gfx1030", "gfx1100", "gfx1201"}
                    : std::vector<std::string>{"gfx1012", "gfx1031", "gfx1103",
                                               "gfx1151", "gfx1201"};
    std::vector<Type> Needed = Only ? std::vector{Only->Elements} : Types;
    for (const std::string &Target : Targets) {
      Result<DeviceInfo> Info = describeTarget(Target);
      if (!Info.ok())
        return refuse(Info.status());
      for (Type T : Needed)
        if (Status Bad = checkSupport(T, *Info->Cpu); IsNamed && !Bad.ok())
          return refuse(Bad);
      if (Only)
        if (Status Bad = checkSupport(*Only, *Info->Cpu); IsNamed && !Bad.ok())
          return refuse(Bad);
      Result<std::vector<Problem>> Valid =
          validOnly(problems(*Info->Cpu, Needed));
      if (!Valid.ok())
        return refuse(Valid.status());
      for (const Problem &P : *Valid)
        if (Status Bad = Calls.add(*Info->Cpu, P); !Bad.ok())
          return refuse(Bad);
      for (const Kernel &Code : Kernels)
        if (!ModelsCalls && isWanted(Code) && findBuild(Code, *Info->Cpu))
          if (Status Bad = count(Code, *Info->Cpu); !Bad.ok())
            return refuse(Bad);
    }
    if (ModelsCalls)
      return write(AsJson ? Calls.json() : Calls.text());
    if (AsJson)
      return write(printJson(std::move(Json)));
    return write(
        "Instructions that a wave issues in one pass of the main loop, "
        "counted on the\nemulator with aligned NT operands. These are "
        "counts, not GPU times;\n--size models whole calls.\n\n" +
        formatTable(Rows, 2));
  }

private:
  std::vector<Problem> problems(const Processor &Cpu,
                                const std::vector<Type> &Needed) const {
    std::vector<Problem> Cases, All;
    for (Type T : AllTypes)
      for (Trans Ops : AllTrans)
        if (wants(Needed, T) && wants(Transpositions, Ops) &&
            checkSupport(T, Cpu).ok() && (!Only || findBuild(*Only, Cpu)))
          Cases.push_back({.Elements = T, .Ops = Ops});
    for (const Problem &Case : Cases)
      std::ranges::copy(Shapes.problems(Case.Elements, Case.Ops),
                        std::back_inserter(All));
    std::erase_if(Cases, [](const Problem &P) { return !validate(P).ok(); });
    std::mt19937_64 Random(Seed);
    for (uint64_t I = 0; I < RandomShapes && !Cases.empty(); ++I)
      All.push_back(randomShape(Cases[Random() % Cases.size()], Random));
    for (Problem &P : All) {
      P.Output = Epilogue.Output;
      P.HasBias = Epilogue.HasBias;
      P.Function = Epilogue.Function;
    }
    return All;
  }

  bool isWanted(const Kernel &Code) const {
    return Code.multiplies() && wants(Types, Code.Elements) &&
           (!Only || Only == &Code);
  }

  Status count(const Kernel &Code, const Processor &Cpu) {
    Result<KernelProfile> Loop = profileKernel(Cpu, Code, Trans::NT);
    if (!Loop.ok())
      return Loop.status();
    const KernelBuild &Build = *findBuild(Code, Cpu);
    double Share = double(Loop->Pass.Multiplying) / double(Loop->Pass.Issued);
    char Percent[16];
    std::snprintf(Percent, sizeof(Percent), "%.1f%%", 100 * Share);
    Rows.push_back({std::string(Cpu.Name), std::string(Code.Name),
                    std::to_string(Loop->Pass.Issued),
                    std::to_string(Loop->Pass.Multiplying), Percent,
                    std::to_string(Loop->Pass.Dual),
                    std::to_string(Loop->LdsBankConflicts),
                    std::to_string(Build.Vgprs),
                    std::to_string(Build.WavesPerSimd)});
    llvm::json::Object Entry = buildJson(Code, Cpu);
    Entry["loop_instructions"] = Loop->Pass.Issued;
    Entry["multiplying"] = Loop->Pass.Multiplying;
    Entry["share"] = Share;
    Entry["dual"] = Loop->Pass.Dual;
    Entry["lds_bank_conflicts"] = Loop->LdsBankConflicts;
    Json.push_back(std::move(Entry));
    return {};
  }

  std::vector<std::string> Targets;
  std::vector<Type> Types;
  std::vector<Trans> Transpositions;
  SizeOptions Shapes;
  Problem Epilogue;
  CallBench::Request Asked;
  uint64_t RandomShapes = 0, Seed = 1;
  const Kernel *Only = nullptr;
  bool AsJson = false;

  Table Rows = {{"processor", "kernel", "issued", "multiplying", "share",
                 "dual", "bank conflicts", "VGPRs", "waves/SIMD"}};
  llvm::json::Array Json;
};

} // namespace

std::unique_ptr<cli::Command> createBenchCommand() {
  return std::make_unique<BenchCommand>();
}

} // namespace dotasm::gemm
