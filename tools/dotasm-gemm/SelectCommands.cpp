// `select` and `tuning`: what the tables decide.

#include "Commands.h"
#include "Json.h"

namespace dotasm::gemm {
namespace {

llvm::json::Value rowJson(const TuningRow *Row) {
  if (!Row)
    return nullptr;
  llvm::json::Object Json{{"file", jsonText(Row->File)},
                          {"line", Row->Line},
                          {"device", jsonText(Row->Device)},
                          {"source", jsonText(name(Row->Source))}};
  if (!Row->isThreshold() && !Row->Speed)
    Json["size"] = llvm::json::Array{Row->M, Row->N, Row->K};
  return Json;
}

/// A command that consults the tables of one device.
class TableCommand : public GemmCommand {
protected:
  cli::Option &defineTables(cli::Options &Opts) {
    cli::Option &Device = defineTarget(Opts, Target);
    Opts.value("--device-name", "NAME", "The product's name, as HIP gives it",
               DeviceName);
    Overlay.define(Opts);
    return Device;
  }

  Result<DeviceInfo> device() const {
    Result<DeviceInfo> Info = describeTarget(Target);
    if (Info.ok() && DeviceName)
      Info->Name = *DeviceName;
    return Info;
  }

  std::string Target;
  std::optional<std::string> DeviceName;
  OverlayOption Overlay;
};

class SelectCommand : public TableCommand {
public:
  void define(cli::Options &Opts) override {
    defineTables(Opts).required();
    Asked.define(Opts);
    Opts.flag("--json", "Print JSON", AsJson);
    Opts.example("dotasm-gemm select --device gfx1031 --type f16 -m 4096 -n "
                 "4096 -k 4096");
  }

  int run() override {
    if (Status Bad = Asked.complete(); !Bad.ok())
      return refuse(Bad);
    // As in the call, A and B then stay unread.
    if (Asked.Alpha == 0.0)
      Asked.Size.K = 0;
    Result<DeviceInfo> Info = device();
    if (!Info.ok())
      return refuse(Info.status());
    Result<TuningTable> Rows = Overlay.read();
    if (!Rows.ok())
      return refuse(Rows.status());
    Selector Chooser(*Info, *Rows);
    Result<Selection> Chosen = Chooser.select(Asked.Size, Asked.Forced);
    if (!Chosen.ok())
      return refuse(Chosen.status());

    std::string Reason = Chooser.explain(Asked.Size, Asked.Forced, *Chosen);
    std::string Kernel(Chosen->Code->Name), Cpu(Info->Cpu->Name),
        Route(name(Chosen->route()));
    if (!AsJson)
      return write("kernel: " + Kernel + "\ntarget: " + Cpu +
                   "\npath:   " + Route + "\nreason: " + Reason + "\n");
    return write(printJson(llvm::json::Object{
        {"kernel", Kernel},
        {"target", Cpu},
        {"path", Route},
        {"reason", jsonText(Reason)},
        {"tile", llvm::json::Array{Chosen->Code->TileM, Chosen->Code->TileN}},
        {"split", Chosen->Split},
        {"slices", Chosen->Slices},
        {"threshold", Chosen->Threshold},
        {"threshold_row", rowJson(Chosen->ThresholdRow)},
        {"row", rowJson(Chosen->KernelRow)}}));
  }

private:
  ProblemOptions Asked;
  bool AsJson = false;
};

class TuningCommand : public TableCommand {
public:
  void define(cli::Options &Opts) override {
    defineTables(Opts);
    defineList(Opts, "--type", "Only the rows for this type; may be repeated",
               AllTypes, Types);
    Opts.example("dotasm-gemm tuning --device gfx1031 --tuning mine.csv");
  }

  int run() override {
    Result<TuningTable> Rows = Overlay.read();
    if (!Rows.ok())
      return refuse(Rows.status());
    if (Target.empty()) {
      if (DeviceName)
        return wrongUsage("--device-name needs --device");
      Rows->insert(Rows->end(), builtInTuning().begin(), builtInTuning().end());
    } else {
      Result<DeviceInfo> Info = device();
      if (!Info.ok())
        return refuse(Info.status());
      *Rows = Selector(*Info, *Rows).rowsInForce();
    }
    std::erase_if(*Rows, [&](const TuningRow &Row) {
      return Row.Elements && !wants(Types, *Row.Elements);
    });
    return write(printTuning(*Rows, /*WithOrigins=*/true));
  }

private:
  std::vector<Type> Types;
};

} // namespace

std::unique_ptr<cli::Command> createSelectCommand() {
  return std::make_unique<SelectCommand>();
}

std::unique_ptr<cli::Command> createTuningCommand() {
  return std::make_unique<TuningCommand>();
}

} // namespace dotasm::gemm
