// dotasm isa

#include "Commands.h"

#include "dotasm/Driver/IsaLookup.h"
#include "dotasm/IO/Files.h"
#include "dotasm/ISA/Matcher.h"

using namespace llvm;

namespace dotasm::cli {

static std::vector<std::string> mnemonicNames() {
  std::vector<std::string> Names;
  for (const isa::Mnemonic &Name : isa::mnemonics())
    Names.push_back(Name.name().str());
  return Names;
}

namespace {
class IsaCommand : public Command {
public:
  void define(Options &Opts) override {
    Opts.positional("MNEMONIC",
                    "An instruction, or a pattern with * and ?; without one, "
                    "list them all",
                    Query.Wanted)
        .completions(mnemonicNames);
    Opts.value("-mcpu", "CPU", "Only what this processor has",
               [this](const std::string &Id) {
                 return toString(isa::Target::parse(Id).moveInto(Target));
               })
        .completions(processorNames);
    Opts.flag("-mwavefrontsize64", "Give operand sizes for wave64",
              Query.Wave64);
    Opts.value("--search", "WORDS",
               "List the instructions that are about all these words",
               Query.Search);
    Opts.flag("--json", "Print every detail as JSON", Query.AsJson);
    Opts.example("dotasm isa v_dot4_u32_u8");
    Opts.example("dotasm isa 'v_dot*' -mcpu=gfx1100");
    Opts.example("dotasm isa --search 'atomic float' -mcpu=gfx1201");
    Opts.example("dotasm isa -mcpu=gfx1030 --json");
  }

  int run() override {
    Query.Cpu = Target.Cpu;
    Expected<std::string> Text = driver::lookUp(Query);
    if (!Text)
      return fail(toString(Text.takeError()));
    io::Failure Why = io::writeFile("-", *Text);
    return Why ? fail(*Why) : Success;
  }

private:
  isa::Target Target;
  driver::IsaLookup Query;
};
} // namespace

std::unique_ptr<Command> createIsaCommand() {
  return std::make_unique<IsaCommand>();
}

} // namespace dotasm::cli
