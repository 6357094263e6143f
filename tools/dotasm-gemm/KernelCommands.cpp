// `list`, `extract` and `bench`: the kernels themselves.

#include "Commands.h"
#include "Json.h"

#include "dotasm/GemmEmu/EmulatedDevice.h"

#include <cstdio>

namespace dotasm::gemm {
namespace {

using Table = std::vector<std::vector<std::string>>;

std::string kindName(KernelKind Kind) {
  return Kind == KernelKind::Direct  ? "direct"
         : Kind == KernelKind::Tiled ? "tiled"
                                     : "pack";
}

llvm::json::Object kernelJson(const Kernel &Code) {
  return llvm::json::Object{
      {"kernel", jsonText(Code.Name)},
      {"type", jsonText(name(Code.Elements))},
      {"kind", kindName(Code.Kind)},
      {"tile", llvm::json::Array{Code.TileM, Code.TileN}}};
}

llvm::json::Object buildJson(const Kernel &Code, const Processor &Cpu) {
  const KernelBuild &Build = *findBuild(Code, Cpu);
  llvm::json::Object Json = kernelJson(Code);
  Json["target"] = jsonText(Cpu.Name);
  Json["vgprs"] = Build.Vgprs;
  Json["lds_bytes"] = Build.LdsBytes;
  Json["waves_per_simd"] = Build.WavesPerSimd;
  Json["object_bytes"] = Build.Bytes;
  return Json;
}

class ListCommand : public GemmCommand {
public:
  void define(cli::Options &Opts) override {
    defineTarget(Opts, Target);
    defineList(Opts, "--type", "Only the kernels of this type; may be repeated",
               AllTypes, Types);
    Opts.flag("--json", "Print JSON", AsJson);
    Opts.example("dotasm-gemm list");
    Opts.example("dotasm-gemm list --device gfx1103 --type f16");
  }

  int run() override {
    if (Target.empty())
      return listAll();
    Result<DeviceInfo> Info = describeTarget(Target);
    if (!Info.ok())
      return refuse(Info.status());
    for (Type T : Types)
      if (Status Bad = checkSupport(T, *Info->Cpu); !Bad.ok())
        return refuse(Bad);
    return listFor(*Info->Cpu);
  }

private:
  int listAll() const {
    Table Rows = {{"kernel", "result"}},
          Cpus = {{"processor", "family", "types"}};
    llvm::json::Array Json;
    for (const Kernel &Code : Kernels) {
      if (!wants(Types, Code.Elements))
        continue;
      Rows.push_back({std::string(Code.Name),
                      Code.Kind == KernelKind::Pack
                          ? "-"
                          : std::string(name(resultType(Code.Elements)))});
      llvm::json::Array Targets;
      for (const Processor &Cpu : processors())
        if (findBuild(Code, Cpu))
          Targets.push_back(jsonText(Cpu.Name));
      llvm::json::Object Entry = kernelJson(Code);
      Entry["targets"] = std::move(Targets);
      Json.push_back(std::move(Entry));
    }
    for (const Processor &Cpu : processors()) {
      std::string Has;
      for (Type T : AllTypes)
        if (wants(Types, T) && checkSupport(T, Cpu).ok())
          Has.append(name(T)) += ' ';
      if (!Has.empty())
        Cpus.push_back({std::string(Cpu.Name), std::string(Cpu.Family), Has});
    }
    return write(AsJson ? printJson(std::move(Json))
                        : formatTable(Rows, 2) + "\n" + formatTable(Cpus, 3));
  }

  int listFor(const Processor &Cpu) const {
    Table Rows = {
        {"kernel", "VGPRs", "LDS bytes", "waves/SIMD", "object bytes"}};
    llvm::json::Array Json;
    for (const Kernel &Code : Kernels) {
      const KernelBuild *Build = findBuild(Code, Cpu);
      if (!Build || !wants(Types, Code.Elements))
        continue;
      Rows.push_back({std::string(Code.Name), std::to_string(Build->Vgprs),
                      std::to_string(Build->LdsBytes),
                      std::to_string(Build->WavesPerSimd),
                      std::to_string(Build->Bytes)});
      Json.push_back(buildJson(Code, Cpu));
    }
    return write(AsJson ? printJson(std::move(Json)) : formatTable(Rows, 1));
  }

  std::string Target;
  std::vector<Type> Types;
  bool AsJson = false;
};

class ExtractCommand : public GemmCommand {
public:
  void define(cli::Options &Opts) override {
    defineTarget(Opts, Target).required();
    defineKernel(Opts, "The kernel to write", Code, /*IsRequired=*/true);
    Opts.value("-o,--output", "FILE", "The code object (default NAME.hsaco)",
               Output);
    Opts.example("dotasm-gemm extract --device gfx1201 --kernel "
                 "i8_tiled_128x128 -o kernel.hsaco");
  }

  int run() override {
    Result<DeviceInfo> Info = describeTarget(Target);
    if (!Info.ok())
      return refuse(Info.status());
    Result<std::vector<uint8_t>> Object = codeObject(*Code, *Info->Cpu);
    if (!Object.ok())
      return refuse(Object.status());
    return write(std::string(Object->begin(), Object->end()),
                 Output.value_or(std::string(Code->Name) + ".hsaco"));
  }

private:
  std::string Target;
  const Kernel *Code = nullptr;
  std::optional<std::string> Output;
};

class BenchCommand : public GemmCommand {
public:
  void define(cli::Options &Opts) override {
    Opts.value("--device", "CPU",
               "A processor; may be repeated (default: one of each kind)",
               Targets);
    defineList(Opts, "--type", "Only the kernels of this type; may be repeated",
               AllTypes, Types);
    defineKernel(Opts, "Only this kernel", Only);
    Opts.flag("--json", "Print JSON", AsJson);
    Opts.example("dotasm-gemm bench --device gfx1100 --type f16");
  }

  int run() override {
    if (Only && Only->Kind == KernelKind::Pack)
      return wrongUsage("a pack kernel has no main loop");
    bool IsNamed = !Targets.empty();
    if (!IsNamed)
      Targets = {"gfx1012", "gfx1031", "gfx1103", "gfx1151", "gfx1201"};
    std::vector<Type> Needed = Only ? std::vector{Only->Elements} : Types;
    for (const std::string &Target : Targets) {
      Result<DeviceInfo> Info = describeTarget(Target);
      if (!Info.ok())
        return refuse(Info.status());
      for (Type T : Needed)
        if (Status Bad = checkSupport(T, *Info->Cpu); IsNamed && !Bad.ok())
          return refuse(Bad);
      for (const Kernel &Code : Kernels)
        if (isWanted(Code) && findBuild(Code, *Info->Cpu))
          if (Status Bad = count(Code, *Info->Cpu); !Bad.ok())
            return refuse(Bad);
    }
    if (AsJson)
      return write(printJson(std::move(Json)));
    return write(
        "Instructions that a wave issues in one pass of the main loop, "
        "counted on the\nemulator with aligned NT operands. These are "
        "counts, not GPU times.\n\n" +
        formatTable(Rows, 2));
  }

private:
  bool isWanted(const Kernel &Code) const {
    return Code.Kind != KernelKind::Pack && wants(Types, Code.Elements) &&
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
  const Kernel *Only = nullptr;
  bool AsJson = false;

  Table Rows = {{"processor", "kernel", "issued", "multiplying", "share",
                 "dual", "bank conflicts", "VGPRs", "waves/SIMD"}};
  llvm::json::Array Json;
};

} // namespace

std::unique_ptr<cli::Command> createListCommand() {
  return std::make_unique<ListCommand>();
}

std::unique_ptr<cli::Command> createExtractCommand() {
  return std::make_unique<ExtractCommand>();
}

std::unique_ptr<cli::Command> createBenchCommand() {
  return std::make_unique<BenchCommand>();
}

} // namespace dotasm::gemm
