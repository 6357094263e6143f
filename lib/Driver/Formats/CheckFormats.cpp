#include "dotasm/Driver/CheckFormats.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace dotasm::check;

namespace dotasm::driver {

/// Deeper loops are indented no further.
static constexpr unsigned MaxIndentedDepth = 16;

/// What several processors have in common is said once.
std::string formatFindings(ArrayRef<CheckResult> Results) {
  MapVector<std::string, std::vector<std::string>,
            std::map<std::string, unsigned>>
      Processors;
  for (const CheckResult &R : Results) {
    std::string Id = R.Target;
    if (R.Place.IsOneOfSeveral)
      Id += " in " + R.Place.describe();
    auto Add = [&](const Diagnostic &D) {
      std::string Text;
      raw_string_ostream OS(Text);
      print(OS, D);
      std::vector<std::string> &Ids = Processors[Text];
      if ((R.IsOneOfSeveral || R.Place.IsOneOfSeveral) &&
          !is_contained(Ids, Id))
        Ids.push_back(Id);
    };
    for_each(R.Messages, Add);
    for_each(check::fold(R.Findings), Add);
  }
  std::string All;
  for (const auto &[Text, Ids] : Processors)
    All += Ids.empty() ? Text
                       : Text + "dotasm: note: on " + join(Ids, ", ") + "\n";
  return All;
}

static void printMix(raw_ostream &OS, const InstructionMix &Mix) {
  OS << Mix.Total << (Mix.Total == 1 ? " instruction" : " instructions");
  StringRef Separator = ": ";
  for (auto [Kind, Count] : enumerate(Mix.ByKind))
    if (Count)
      OS << std::exchange(Separator, ", ") << Count << ' '
         << describe(InstructionKind(Kind));
  if (Mix.Dual)
    OS << " (" << Mix.Dual << " dual)";
  OS << '\n';
}

static void printReport(raw_ostream &OS, const KernelReport &K) {
  auto Row = [&](StringRef Label) -> raw_ostream & {
    return OS << "  " << left_justify(Label, 16);
  };
  OS << K.Name << " on " << K.Target.id() << ", wave" << K.Target.waveSize()
     << (K.Target.CuMode ? ", CU mode\n" : ", WGP mode\n");
  Row("VGPRs") << K.Vgprs << " used, " << K.Waves.AllocatedVgprs
               << " allocated\n";
  Row("SGPRs") << K.Sgprs << " used\n";
  Row("LDS") << K.LdsBytes << " bytes\n";
  Row("scratch") << K.ScratchBytes << " bytes\n";
  Row("workgroup") << K.WorkgroupSize << " work-items\n";
  Row("waves per SIMD") << K.Waves.WavesPerSimd << " of "
                        << unsigned(K.Target.Cpu->MaxWavesPerSimd)
                        << " (modelled), limited by "
                        << describe(K.Waves.LimitedBy) << '\n';
  printMix(Row("code"), K.Mix);
  for (const LoopReport &Loop : K.Loops) {
    OS.indent(2 * std::min(Loop.Depth, MaxIndentedDepth)) << "loop at ";
    if (Loop.Where.Line)
      OS << Loop.Where.File << ':' << Loop.Where.Line;
    else
      OS << K.Name << (Loop.Offset < 0 ? "-" : "+")
         << format_hex(std::abs(Loop.Offset), 0);
    printMix(OS << ", ", Loop.Mix);
  }
}

std::string formatReports(ArrayRef<CheckResult> Results) {
  std::string Text;
  raw_string_ostream OS(Text);
  ListSeparator BlankLine("\n");
  for (const CheckResult &R : Results)
    for (const KernelReport &K : R.Kernels)
      printReport(OS << BlankLine, K);
  return Text;
}

/// Names and comments may be in any encoding.
static void writeText(json::OStream &J, StringRef Key, StringRef Text) {
  if (Text.empty())
    J.attribute(Key, nullptr);
  else
    J.attribute(Key, json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text));
}

static void writeLocation(json::OStream &J, const Location &Where) {
  auto Number = [&](StringRef Key, unsigned Value) {
    J.attribute(Key, Where.Line ? json::Value(Value) : nullptr);
  };
  writeText(J, "file", Where.File);
  Number("line", Where.Line);
  Number("column", Where.Column);
  Number("length", Where.Length);
}

static void writeFinding(json::OStream &J, const CheckResult &R,
                         const Finding &F) {
  static constexpr StringLiteral Severities[] = {"error", "warning", "remark"};
  J.object([&] {
    J.attribute("severity", Severities[unsigned(F.Level)]);
    writeText(J, "class", F.Class);
    writeText(J, "message", F.Message);
    writeLocation(J, F.Where);
    writeText(J, "target", R.Target);
    if (R.Place.IsOneOfSeveral)
      J.attribute("bundle", R.Place.Index);
    writeText(J, "kernel", F.Kernel);
    J.attribute("offset", F.Offset);
    J.attributeArray("notes", [&] {
      for (const Note &N : F.Notes)
        J.object([&] {
          writeText(J, "message", N.Message);
          writeLocation(J, N.Where);
        });
    });
  });
}

static void writeMix(json::OStream &J, const InstructionMix &Mix) {
  J.attribute("instructions", Mix.Total);
  J.attribute("dual", Mix.Dual);
  J.attributeObject("mix", [&] {
    for (auto [Kind, Count] : enumerate(Mix.ByKind))
      J.attribute(describe(InstructionKind(Kind)), Count);
  });
}

static void writeReport(json::OStream &J, const CheckResult &R,
                        const KernelReport &K) {
  J.object([&] {
    writeText(J, "name", K.Name);
    writeText(J, "file", R.File);
    writeText(J, "target", R.Target);
    if (R.Place.IsOneOfSeveral)
      J.attribute("bundle", R.Place.Index);
    J.attribute("wave_size", K.Target.waveSize());
    J.attribute("vgprs", K.Vgprs);
    J.attribute("allocated_vgprs", K.Waves.AllocatedVgprs);
    J.attribute("sgprs", K.Sgprs);
    J.attribute("lds_bytes", K.LdsBytes);
    J.attribute("scratch_bytes", K.ScratchBytes);
    J.attribute("workgroup_size", K.WorkgroupSize);
    J.attribute("waves_per_simd", K.Waves.WavesPerSimd);
    J.attribute("limited_by", describe(K.Waves.LimitedBy));
    writeMix(J, K.Mix);
    J.attributeArray("loops", [&] {
      for (const LoopReport &Loop : K.Loops)
        J.object([&] {
          J.attribute("offset", Loop.Offset);
          writeLocation(J, Loop.Where);
          J.attribute("depth", Loop.Depth);
          writeMix(J, Loop.Mix);
        });
    });
  });
}

std::string formatJson(ArrayRef<CheckResult> Results, bool WithReports) {
  std::string Text;
  raw_string_ostream OS(Text);
  json::OStream J(OS, /*IndentSize=*/2);
  J.object([&] {
    J.attributeArray("findings", [&] {
      for (const CheckResult &R : Results) {
        for (const Diagnostic &D : R.Messages)
          writeFinding(J, R, {D});
        for (const Finding &F : R.Findings)
          writeFinding(J, R, F);
      }
    });
    if (WithReports)
      J.attributeArray("kernels", [&] {
        for (const CheckResult &R : Results)
          for (const KernelReport &K : R.Kernels)
            writeReport(J, R, K);
      });
  });
  return Text + "\n";
}

std::string formatClasses() {
  std::string Text;
  raw_string_ostream OS(Text);
  for (const FindingClass &Class : findingClasses())
    OS << left_justify(Class.Name, 17) << (Class.ByDefault ? "on   " : "off  ")
       << Class.Summary << '\n';
  return Text;
}

} // namespace dotasm::driver
