#include "dotasm/Driver/Statistics.h"

#include "dotasm/ISA/Printer.h"

#include "llvm/Support/JSON.h"

using namespace llvm;

namespace dotasm::driver {

static void addText(json::OStream &Json, StringRef Key, StringRef Text) {
  Json.attribute(Key, json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text));
}

static void addInstruction(json::OStream &Json,
                           const emu::InstructionCount &Count,
                           const codeobject::Kernel &Kernel,
                           const SourceMap *Map) {
  Json.attribute("offset", int64_t(Count.Address - Kernel.CodeAddress));
  if (auto Origin = Map ? Map->instruction(Count.Address) : std::nullopt) {
    addText(Json, "file", Origin->Where.File);
    Json.attribute("line", Origin->Where.Line);
  }
  Json.attribute("text", isa::toString(Count.Code, Kernel.Target));
  Json.attribute("executed", Count.Executed);
  if (Count.LdsBankConflicts)
    Json.attribute("lds_bank_conflicts", Count.LdsBankConflicts);
}

std::string formatStatistics(const emu::Statistics &Counts,
                             const codeobject::Kernel &Kernel,
                             const SourceMap *Map) {
  std::string Text;
  raw_string_ostream OS(Text);
  json::OStream Json(OS, 2);
  Json.object([&] {
    addText(Json, "kernel", Kernel.Name);
    Json.attribute("target", Kernel.Target.id());
    Json.attribute("wave_size", Kernel.Target.waveSize());
    Json.attribute("workgroups", Counts.Workgroups);
    Json.attribute("waves", Counts.Waves);
    Json.attribute("wave_instructions", Counts.WaveInstructions);
    Json.attribute("dual_instructions", Counts.DualInstructions);
    Json.attributeObject("classes", [&] {
      for (auto [Class, Count] : enumerate(Counts.ByClass))
        Json.attribute(emu::className(emu::InstructionClass(Class)), Count);
    });
    Json.attributeObject("bytes", [&] {
      auto Add = [&](const std::string &Space, const emu::Traffic &Moved) {
        Json.attribute(Space + "_read", Moved.Read);
        Json.attribute(Space + "_written", Moved.Written);
      };
      Add("global", Counts.Global);
      Add("scalar", Counts.Scalar);
      Add("lds", Counts.Lds);
      Add("scratch", Counts.Scratch);
    });
    Json.attribute("lds_bank_conflicts", Counts.LdsBankConflicts);
    Json.attributeArray("instructions", [&] {
      for (const emu::InstructionCount &Count : Counts.Instructions)
        Json.object([&] { addInstruction(Json, Count, Kernel, Map); });
    });
  });
  return Text + "\n";
}

} // namespace dotasm::driver
