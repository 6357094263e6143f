// `dotasm profile`: models how long a launch takes, and says where it stalls.

#include "Commands.h"
#include "LaunchCommand.h"

#include "dotasm/Driver/Profile.h"

using namespace llvm;

namespace dotasm::cli {

static std::vector<std::string> gpuNames() {
  std::vector<std::string> Names;
  // A name without its spaces needs no quotes.
  for (const timing::Gpu &Product : timing::gpus())
    erase(Names.emplace_back(Product.Name), ' ');
  return Names;
}

namespace {
class ProfileCommand final : public LaunchCommand {
  void define(Options &Opts) override {
    defineLaunch(Opts);
    Opts.value(
            "--gpu", "NAME",
            "The product to model, such as 'RX 7900 XTX' (default: a typical "
            "one of the processor)",
            Wanted.Gpu)
        .completions(gpuNames);
    Opts.value("--clock", "MHZ", "The shader clock (default: the product's)",
               std::bind_front(&ProfileCommand::setClock, this));
    Opts.flag("--json", "Print JSON instead of text", PrintsJson);
    Opts.value("--baseline", "OLD.json",
               "Say what has changed since an earlier --json", BaselinePath);
    Opts.value("--html", "FILE",
               "Write a page with the source in colour, and a timeline",
               HtmlPath);
    Opts.value("--timeline", "FILE.json",
               "Write a timeline in Chrome's trace format, for Perfetto",
               TimelinePath);
    Opts.example("dotasm profile scale.s -mcpu=gfx1100 --grid 4096 --block 64 "
                 "--arg zero:1048576 --arg zero:1048576 --arg f32:0.5");
    Opts.example("dotasm profile fill.hsaco --grid 64,64 --block 16,16 "
                 "--arg zero:4194304 --gpu 'RX 7900 XT' --html fill.html");
  }

  Complaint setClock(const std::string &Text) {
    if (!store(Text, Wanted.ClockMhz).empty() ||
        !(Wanted.ClockMhz >= driver::ProfileOptions::MinClockMhz &&
          Wanted.ClockMhz <= driver::ProfileOptions::MaxClockMhz))
      return "expected from 100 to 10000 MHz, not '" + Text + "'";
    return {};
  }

  /// Text gives way to a page or a timeline that is sent to stdout.
  bool printsReport() const {
    return PrintsJson || (!io::isStandardOutput(HtmlPath) &&
                          !io::isStandardOutput(TimelinePath));
  }

  std::vector<std::string> outputs() const override {
    std::vector<std::string> Paths = LaunchCommand::outputs();
    for (const std::string &Path : {HtmlPath, TimelinePath})
      if (!Path.empty())
        Paths.push_back(Path);
    if (printsReport())
      Paths.emplace_back("-");
    return Paths;
  }

  std::vector<std::string> inputs() const override {
    std::vector<std::string> Paths = LaunchCommand::inputs();
    if (!BaselinePath.empty())
      Paths.push_back(BaselinePath);
    return Paths;
  }

  Expected<driver::Baseline> readBaseline() const {
    constexpr size_t MaxBytes = 1 << 30;
    std::string Text;
    if (io::Failure Why = io::readFile(BaselinePath, Text, MaxBytes))
      return createStringError(*Why);
    return driver::Baseline::parse(Text, driver::displayName(BaselinePath));
  }

  int launch(const driver::LoadedKernel &Loaded,
             const driver::BoundArguments &Bound) override {
    std::optional<driver::Baseline> Earlier;
    if (!BaselinePath.empty())
      if (Error E = readBaseline().moveInto(Earlier))
        return report(std::move(E));
    const driver::Baseline *Old = Earlier ? &*Earlier : nullptr;

    Wanted.WantsTimeline = !HtmlPath.empty() || !TimelinePath.empty();
    Expected<driver::KernelProfile> Result =
        driver::profile(Loaded, Bound, Request, Wanted);
    if (!Result)
      return report(Result.takeError());
    // Traces and counts are of the whole launch, as `dotasm run` gives them.
    Expected<emu::Statistics> Counts =
        observesLaunch() ? execute(Loaded, Bound, Request) : emu::Statistics();
    if (!Counts)
      return report(Counts.takeError());

    std::string Report, Html, Timeline;
    std::vector<io::Output> Files;
    if (printsReport())
      Files.push_back({"-", Report = PrintsJson ? formatJson(*Result, Old)
                                                : formatText(*Result, Old)});
    if (!HtmlPath.empty())
      Files.push_back({HtmlPath, Html = formatHtml(*Result, Old)});
    if (!TimelinePath.empty())
      Files.push_back({TimelinePath, Timeline = formatTimeline(*Result)});
    return write(Files, Loaded, *Counts);
  }

  driver::ProfileOptions Wanted;
  std::string BaselinePath, HtmlPath, TimelinePath;
  bool PrintsJson = false;
};
} // namespace

std::unique_ptr<Command> createProfileCommand() {
  return std::make_unique<ProfileCommand>();
}

} // namespace dotasm::cli
