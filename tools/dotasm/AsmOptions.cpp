#include "AsmOptions.h"

#include "Commands.h"
#include "Depfile.h"

#include "dotasm/Driver/Header.h"
#include "dotasm/Driver/Targets.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace dotasm::cli {

Complaint AsmOptions::addProcessors(const std::string &List) {
  return toString(driver::addTargets(List, Targets));
}

Complaint AsmOptions::addAttributes(const std::string &List) {
  for (StringRef Attribute : split(List, ',')) {
    StringRef Name = Attribute;
    bool On = Name.consume_front("+") || !Name.consume_front("-");
    if (Name == "wavefrontsize64")
      Assembly.Wave64 = On;
    else if (Name == "wavefrontsize32")
      Assembly.Wave64 = !On;
    else if (Name == "cumode")
      Assembly.CuMode = On;
    else if (Name == "xnack")
      Xnack = On;
    // Both spellings of 16-bit registers are always accepted.
    else if (!Name.empty() && Name != "real-true16")
      return "unknown attribute '" + Attribute.str() +
             "'; + or - goes before wavefrontsize32, wavefrontsize64, cumode "
             "or xnack";
  }
  return {};
}

Complaint AsmOptions::addSymbol(const std::string &Definition) {
  auto [Name, Text] = StringRef(Definition).split('=');
  int64_t Value;
  if (uint64_t Bits; !Text.getAsInteger(0, Bits))
    Value = Bits;
  else if (Name.empty() || Text.getAsInteger(0, Value))
    return "expected NAME=INTEGER, not '" + Definition + "'";
  if (Name.empty())
    return "expected a name before the '=' of '" + Definition + "'";
  Assembly.Symbols.emplace_back(Name, Value);
  return {};
}

Complaint AsmOptions::addWarningFlag(const std::string &Flag) {
  // This one is about clang's own command line.
  if (Flag == "no-unused-command-line-argument")
    return {};
  return toString(Assembly.Warnings.addFlag(Flag, driver::warningClasses()));
}

Complaint AsmOptions::addAssemblerFlags(const std::string &List) {
  for (StringRef Word : split(List, ',')) {
    std::string Flag = std::exchange(PendingFlag, "");
    if (Flag.empty()) {
      Word = Word.starts_with("--") ? Word.drop_front() : Word;
      if (Word == "-defsym" || Word == "-I") {
        PendingFlag = Word;
        continue;
      }
      Flag = Word.consume_front("-defsym=") ? "-defsym"
             : Word.consume_front("-I")     ? "-I"
                                            : Word.str();
    }
    if (Flag == "-defsym") {
      if (Complaint Wrong = addSymbol(Word.str()); !Wrong.empty())
        return Wrong;
    } else if (Flag == "-I") {
      Assembly.IncludeDirs.push_back(Word.str());
    } else if (Flag == "-fatal-warnings") {
      FatalWarnings = true;
    } else if (Flag == "-no-warn" || Flag == "-W") {
      Assembly.Warnings.setAllEnabled(false);
    } else if (Flag != "-noexecstack") {
      return "unknown flag '" + Flag +
             "'; -Wa, takes -defsym, -I, --fatal-warnings and --no-warn";
    }
  }
  return {};
}

void AsmOptions::defineTarget(Options &Opts) {
  Opts.value("-mcpu", "CPU[,CPU...]",
             "Processors; several give one offload bundle",
             [this](const std::string &List) {
               Targets.clear();
               return addProcessors(List);
             })
      .completions(processorNames);
  Opts.value("--offload-arch", "CPU", "One more processor",
             std::bind_front(&AsmOptions::addProcessors, this))
      .completions(processorNames);
  defineSource(Opts);
}

void AsmOptions::defineSource(Options &Opts) {
  Opts.value("-mattr", "+A,-B", "Modes: wavefrontsize64, cumode, xnack",
             std::bind_front(&AsmOptions::addAttributes, this));
  for (std::string Mode : {"wavefrontsize64", "cumode", "xnack"}) {
    Opts.flag("-m" + Mode, "", [this, Mode] { addAttributes("+" + Mode); })
        .hidden();
    Opts.flag("-mno-" + Mode, "", [this, Mode] { addAttributes("-" + Mode); })
        .hidden();
  }
  Opts.value("-mcode-object-version,--amdhsa-code-object-version", "N",
             "Code object version, unless the source sets one (default 6)",
             Assembly.CodeObjectVersion)
      .choices({"4", "5", "6"});
  Opts.value("-I", "DIR", "Look for included files here too",
             Assembly.IncludeDirs);
  Opts.value("--defsym", "NAME=N", "Set a symbol before the first line",
             std::bind_front(&AsmOptions::addSymbol, this));
  Opts.value("--auto", "KIND[,KIND...]",
             "Insert what the code needs: " + assembler::AutoKinds::Words.str(),
             [this](const std::string &List) -> Complaint {
               for (StringRef Word : split(List, ','))
                 if (!Assembly.Auto.apply(Word.trim()))
                   return "expected " + assembler::AutoKinds::Words.str() +
                          ", not '" + Word.str() + "'";
               return {};
             });
}

void AsmOptions::defineOutputs(Options &Opts) {
  Opts.value("-o,--output", "FILE",
             "Output (default STEM.hsaco); a folder for several inputs",
             Output);
  Opts.choice<Emit>(
      "--emit", "Loadable object, relocatable object, bare code or C header",
      Format,
      {{"hsaco", Emit::CodeObject},
       {"obj", Emit::Relocatable},
       {"bin", Emit::Code},
       {"header", Emit::Header}});
  Opts.value("--name", "NAME",
             "The header defines NAME_data and NAME_size (default STEM)",
             HeaderName);
  Opts.flag("-show-encoding", "Print each instruction with its bytes instead",
            ShowEncoding);
  Opts.flag("-fsyntax-only", "Report faults and write nothing",
            [this] { Format = Emit::Nothing; });
  Opts.flag("-g", "Add DWARF line numbers for a debugger", Assembly.DebugLines);
  Opts.flag("-g1,-g2,-g3,-ggdb,-gline-tables-only", "", Assembly.DebugLines)
      .hidden();
  Opts.flag("-g0", "", [this] { Assembly.DebugLines = false; }).hidden();

  Opts.flag("-MD,-MMD", "Write a depfile for make or ninja", Depfile.IsWanted);
  Opts.value("-MF", "FILE", "The depfile (default: the output's name with .d)",
             Depfile.Path);
  Opts.value("-MT", "TARGET", "The depfile's target (default: the output)",
             Depfile.Targets);
  Opts.value("-MQ", "TARGET", "",
             [this](const std::string &Target) {
               Depfile.Targets.push_back(escapeForMake(Target));
               return Complaint();
             })
      .hidden();
  Opts.flag("-MP", "Add an empty rule for each included file",
            Depfile.HasPhonyRules);
}

void AsmOptions::defineWarnings(Options &Opts) {
  Opts.prefix("-W", "[no-]CLASS",
              "Turn a class of warnings on or off; -Werror makes them errors",
              std::bind_front(&AsmOptions::addWarningFlag, this));
  Opts.flag("-w,--no-warn", "Turn all warnings off",
            [this] { Assembly.Warnings.setAllEnabled(false); });
}

void AsmOptions::defineDiagnostics(Options &Opts) {
  defineWarnings(Opts);
  Opts.flag("--fatal-warnings", "Make the warnings that llvm-mc has errors",
            FatalWarnings);
  Opts.flag("--no-check", "Do not run the checker", NoCheck);
  Opts.value("-ferror-limit", "N", "Stop after N errors; 0 never (default 20)",
             ErrorLimit);
}

/// Reads a number, perhaps with K, M or G after it.
static Complaint storeSize(uint64_t &Size, const std::string &Text) {
  StringRef Number = Text;
  size_t Unit = Text.empty() ? StringRef::npos
                             : StringRef("KMG").find(toUpper(Text.back()));
  if (Unit != StringRef::npos)
    Number = Number.drop_back();
  if (Number.getAsInteger(10, Size))
    return "expected a size such as 4096, 64M or 2G, not '" + Text + "'";
  Size = SaturatingMultiply<uint64_t>(Size, uint64_t(1) << 10 * (Unit + 1));
  return {};
}

void AsmOptions::defineLimits(Options &Opts) {
  assembler::Limits &Limit = Assembly.Limit;
  auto Default = [](uint64_t Value, const char *Unit = "") {
    return " (default " + std::to_string(Value) + Unit + ")";
  };
  Opts.value("-j,--threads", "N",
             "Assemblies to run at once (default: one for each core)", Threads);
  Opts.value("--max-macro-depth", "N",
             "Nesting of macros and repeats" + Default(Limit.MacroDepth),
             Limit.MacroDepth);
  Opts.value("-asm-macro-max-nesting-depth", "N", "", Limit.MacroDepth)
      .hidden();
  Opts.value("--max-include-depth", "N",
             "Nesting of includes" + Default(Limit.IncludeDepth),
             Limit.IncludeDepth);
  Opts.value("--max-expression-depth", "N",
             "Operators in a row or nested" + Default(Limit.ExpressionDepth),
             [&Limit](const std::string &Text) {
               return parseUnsigned(Text, assembler::Limits::MaxExpressionDepth,
                                    Limit.ExpressionDepth);
             });
  Opts.value("--max-expansion", "SIZE",
             "Text from macros, repeats and includes" +
                 Default(Limit.Expansion >> 30, "G"),
             std::bind_front(storeSize, std::ref(Limit.Expansion)));
  Opts.value("--max-output-size", "SIZE",
             "Bytes in all sections" + Default(Limit.OutputSize >> 20, "M"),
             std::bind_front(storeSize, std::ref(Limit.OutputSize)));
}

static Complaint checkTriple(StringRef Triple) {
  SmallVector<StringRef, 4> Parts;
  Triple.split(Parts, '-');
  if (Parts[0] == "amdgcn" && all_of(drop_begin(Parts), [](StringRef Part) {
        return is_contained({"", "amd", "unknown", "amdhsa"}, Part);
      }))
    return {};
  return "the only target is amdgcn-amd-amdhsa, not '" + Triple.str() + "'";
}

void AsmOptions::defineCompatibility(Options &Opts) {
  Opts.value("-triple,-arch", "TRIPLE", "As llvm-mc: amdgcn-amd-amdhsa",
             [this](const std::string &Triple) {
               ReadsStdin = true;
               return checkTriple(Triple);
             });
  Opts.value("-filetype", "", "As llvm-mc; obj is --emit obj",
             [this](const std::string &Type) {
               ReadsStdin = WritesStdout = true;
               Format = Type == "obj"   ? Emit::Relocatable
                        : Type == "asm" ? Emit::Listing
                                        : Emit::Nothing;
               return Complaint();
             })
      .choices({"obj", "asm", "null"});
  Opts.value("-target", "TRIPLE", "As clang: amdgcn-amd-amdhsa", checkTriple);
  Opts.flag("-c", "As clang: --emit obj",
            [this] { Format = Emit::Relocatable; });
  Opts.value("-x", "assembler", "As clang", [](const std::string &Language) {
    return Language == "assembler"
               ? Complaint()
               : "the only language is 'assembler'; for the C preprocessor, "
                 "pipe the source through 'clang -E' first";
  });
  Opts.prefix("-Wa,", "FLAGS", "As clang: -Wa,-defsym,N=V and -Wa,-I,DIR",
              std::bind_front(&AsmOptions::addAssemblerFlags, this));
  Opts.value("-Xassembler", "FLAG", "",
             std::bind_front(&AsmOptions::addAssemblerFlags, this))
      .hidden();

  // These mean nothing to clang or llvm-mc either when they assemble for a GPU.
  Opts.flag("-assemble,-nogpulib,-nostdlib,-fPIC,-fpic,-shared,-fintegrated-as,"
            "-Qunused-arguments,-O0,-O1,-O2,-O3,-Os",
            "", [] {})
      .hidden();
}

void AsmOptions::define(Options &Opts) {
  Opts.positional("IN.s", "Sources; - is stdin", Inputs).many();
  defineTarget(Opts);
  defineOutputs(Opts);
  defineDiagnostics(Opts);
  defineLimits(Opts);
  defineCompatibility(Opts);
  Opts.example("dotasm asm gemm.s -mcpu=gfx1100 -o gemm.hsaco");
  Opts.example("dotasm asm gemm.s -mcpu=gfx1030,gfx1100 --emit header -MD");
  Opts.example("echo 's_nop 3' | dotasm asm -mcpu=gfx1200 -show-encoding");
}

Complaint AsmOptions::settle() {
  if (!PendingFlag.empty())
    return "-Wa," + PendingFlag + " needs a value";
  // As in llvm-mc, -filetype=obj wins over -show-encoding.
  if (ShowEncoding && !(WritesStdout && Format == Emit::Relocatable))
    Format = Emit::Listing;
  if (Inputs.empty() && (ReadsStdin || ShowEncoding))
    Inputs = {"-"};
  if (Inputs.empty())
    return "no input; name a source file, or - for stdin";
  if (Output.empty() &&
      (Format == Emit::Listing || (WritesStdout && Inputs.size() == 1 &&
                                   !sys::Process::StandardOutIsDisplayed())))
    Output = "-";

  bool IsBare = Format == Emit::Relocatable || Format == Emit::Code;
  if (Targets.size() > 1 && IsBare)
    return "several processors give a bundle of loadable objects; use one "
           "processor for --emit obj or bin";
  Depfile.IsWanted |= !Depfile.Path.empty();
  if (Inputs.size() > 1 && !(Depfile.Path.empty() && HeaderName.empty()))
    return "-MF and --name take one input";
  if (!HeaderName.empty() && HeaderName != driver::toIdentifier(HeaderName))
    return "--name must be a C identifier, not '" + HeaderName + "'";
  for (isa::Target &Target : Targets)
    if (Xnack && Target.XnackMode == isa::Xnack::Any)
      Target.XnackMode = *Xnack ? isa::Xnack::On : isa::Xnack::Off;

  // Only the warnings that llvm-mc has too, so that a build line that passed
  // with it still does.
  for (std::string Class : {"directive", "inexact-literal"})
    if (FatalWarnings && Assembly.Warnings.isEnabled(Class))
      addWarningFlag("error=" + Class);

  using assembler::OutputKind;
  Assembly.Output = Format == Emit::Relocatable ? OutputKind::Relocatable
                    : Format == Emit::Code      ? OutputKind::Code
                    : Format == Emit::Listing   ? OutputKind::Listing
                                                : OutputKind::CodeObject;
  Assembly.ErrorLimit =
      ErrorLimit.value_or(Format == Emit::Listing ? 0 : Assembly.ErrorLimit);
  NoCheck |= Format == Emit::Listing;
  Assembly.WantSourceMap = !NoCheck;
  return {};
}

} // namespace dotasm::cli
