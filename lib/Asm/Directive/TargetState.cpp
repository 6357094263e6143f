#include "Directive/TargetState.h"

#include "dotasm/CodeObject/ElfFile.h"
#include "dotasm/ISA/Waits.h"
#include "dotasm/Support/Spelling.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::assembler {

/// The operand of s_version.
static constexpr std::pair<StringLiteral, int> MicrocodeVersions[] = {
    {"UC_VERSION_GFX7", 0},         {"UC_VERSION_GFX10", 4},
    {"UC_VERSION_GFX11", 6},        {"UC_VERSION_GFX12", 9},
    {"UC_VERSION_W64_BIT", 0x2000}, {"UC_VERSION_W32_BIT", 0x4000},
    {"UC_VERSION_MDP_BIT", 0x8000}};

TargetState::TargetState(InputStack &Input, Reporter &Report,
                         const Options &Opts, SymbolTable &Symbols,
                         ExpressionParser &Expressions)
    : Input(Input), Report(Report), Symbols(Symbols), Expressions(Expressions),
      Version(Opts.CodeObjectVersion),
      NextFreeVgpr(&Symbols.predefine(".amdgcn.next_free_vgpr", 0)),
      NextFreeSgpr(&Symbols.predefine(".amdgcn.next_free_sgpr", 0)) {
  Symbols[".amdgcn_target"].AsDirective =
      std::bind_front(&TargetState::parseTarget, this);
  Symbols[".amdhsa_code_object_version"].AsDirective =
      std::bind_front(&TargetState::parseVersion, this);
  Symbols[".wavefront_size"].AsDirective =
      std::bind_front(&TargetState::parseWaveSize, this);
  Expressions.addQuery(".amdgcn.has",
                       [this](StringRef Name) { return hasFeature(Name); });
  Expressions.addQuery(".amdgcn.counter_limit",
                       [this](StringRef Name) { return counterLimit(Name); });
  for (auto [Name, Value] : MicrocodeVersions)
    Symbols.predefine(Name, Value);

  isa::Target Given = Opts.Target.value_or(isa::Target());
  Current.CuMode = Opts.CuMode.value_or(Given.CuMode);
  setWave64(Opts.Wave64.value_or(Given.Wave64));
  if (Given.Cpu)
    adopt(Given);
}

void TargetState::adopt(isa::Target Named) {
  Current.Cpu = Named.Cpu;
  Current.XnackMode = Named.XnackMode;
  Current.CuMode |= Named.has(isa::Feature::OnlyCuMode);
  Symbols.predefine(".amdgcn.gfx_generation_number", Named.Cpu->Major);
  Symbols.predefine(".amdgcn.gfx_generation_minor", Named.Cpu->Minor);
  Symbols.predefine(".amdgcn.gfx_generation_stepping", Named.Cpu->Stepping);
  Symbols.predefine(".amdgcn.target_flags",
                    codeobject::elfFlags(Named, codeobject::MinVersion));
}

void TargetState::setWave64(bool On) {
  Current.Wave64 = On;
  Symbols.predefine(".amdgcn.wavefront_size", Current.waveSize());
}

bool TargetState::reportMissing(Place Where) {
  return Report.fatal(Where, "no processor is named; pass -mcpu=gfx1030 or the "
                             "like, or start the source with .amdgcn_target "
                             "\"amdgcn-amd-amdhsa--gfx1030\"");
}

std::optional<int64_t> TargetState::hasFeature(StringRef Name) {
  if (!require(Name))
    return std::nullopt;
  if (std::optional<isa::Feature> Wanted = isa::findFeature(Name)) {
    for (const isa::Hazard &Known : isa::hazards())
      if (Known.Id == *Wanted)
        return Known.affects(Current);
    return Current.has(*Wanted);
  }
  NearestName Nearest(Name);
  for (unsigned Index = 0; Index < isa::NumFeatures; ++Index)
    Nearest.consider(isa::nameOf(isa::Feature(Index)));
  Input.error(Name, "unknown feature " + quote(Name) + Nearest.suggestion());
  return std::nullopt;
}

std::optional<int64_t> TargetState::counterLimit(StringRef Name) {
  if (!require(Name))
    return std::nullopt;
  SmallVector<StringRef, isa::NumCounters> Names;
  for (unsigned Index = 0; Index < isa::NumCounters; ++Index)
    if (Names.emplace_back(isa::nameOf(isa::Counter(Index))) == Name)
      return isa::counterLimit(isa::Counter(Index), Current.family());
  Input.error(Name, "unknown counter " + quote(Name) + "; the counters are " +
                        join(Names, ", "));
  return std::nullopt;
}

bool TargetState::parseTarget(StringRef, Cursor &Args) {
  StringRef Where = Args.token();
  std::string Id;
  if (!Input.scanString(Args, Id))
    return false;
  Expected<isa::Target> Named = isa::Target::parse(Id);
  if (!Named) {
    std::string Message = toString(Named.takeError());
    return Current.Cpu ? Input.error(Where, Message)
                       : Report.fatal(Input.place(Where), Message);
  }

  // A bare -mcpu leaves the xnack setting to the source.
  bool MaySetXnack = !TargetAt && Current.XnackMode == isa::Xnack::Any;
  if (Current.Cpu &&
      (Named->Cpu != Current.Cpu ||
       (Named->XnackMode != Current.XnackMode && !MaySetXnack))) {
    Input.error(Where,
                "the source is for " + Named->id() +
                    ", but it is being assembled for " + Current.id() +
                    (TargetAt ? "" : "; drop this line or change -mcpu"));
    if (TargetAt)
      Report.note(TargetAt, "the target was named here");
    return false;
  }
  TargetAt = Input.place(Where);
  adopt(*Named);
  return true;
}

static bool isSupported(int64_t Version) {
  return Version >= codeobject::MinVersion && Version <= codeobject::MaxVersion;
}

static std::string unsupported(int64_t Version) {
  return "code object version " + std::to_string(Version) +
         " is not supported; the versions are 4, 5 and 6";
}

bool TargetState::parseVersion(StringRef, Cursor &Args) {
  StringRef Where = Args.token();
  int64_t Value;
  if (!Expressions.scanConstant(Args, Value))
    return false;
  if (!isSupported(Value))
    return Input.error(Where, unsupported(Value));
  Version = Value;
  VersionAt = Input.place(Where);
  return true;
}

bool TargetState::parseWaveSize(StringRef, Cursor &Args) {
  StringRef Where = Args.token();
  int64_t Size;
  if (!Expressions.scanConstant(Args, Size))
    return false;
  if (Size != 32 && Size != 64)
    return Input.error(Where, "a wave has 32 or 64 lanes, not " + Twine(Size));
  setWave64(Size == 64);
  return checkWaveSize(Input.place(Where));
}

bool TargetState::checkWaveSize(Place Where) {
  if (!Current.Wave64 || !Current.Cpu || !Current.has(isa::Feature::OnlyWave32))
    return true;
  setWave64(false);
  return Report.error(Where, Current.Cpu->Name + " has only wave32");
}

bool TargetState::finish() {
  if (!require(Place()) || !checkWaveSize(Place()))
    return false;
  if (!isSupported(Version))
    return Report.error(Place(), unsupported(Version));
  if (Current.Cpu->isGeneric() && Version < 6)
    Report.error(VersionAt, Current.Cpu->Name +
                                " needs code object version 6, not " +
                                Twine(Version));
  return true;
}

} // namespace dotasm::assembler
