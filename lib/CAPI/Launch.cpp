#include "Launch.h"

#include "LaunchRequest.h"

#include "dotasm/Driver/Profile.h"
#include "dotasm/Driver/Statistics.h"
#include "dotasm/Driver/UsageError.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

#include <cmath>

using namespace llvm;

namespace dotasm::capi {

using driver::BoundArguments;
using driver::LoadedKernel;
using driver::UsageError;

/// Goes from the input to a kernel with its arguments, and calls Use with them.
static Error
withKernel(const dotasm_launch *Given, Request &Asked, Outcome &Out,
           function_ref<Error(LaunchRequest &, const LoadedKernel &,
                              const BoundArguments &)>
               Use) {
  Expected<LaunchRequest> Wanted = LaunchRequest::read(Given);
  if (!Wanted)
    return make_error<UsageError>(toString(Wanted.takeError()));
  if (Error E = Asked.requireOneTarget())
    return E;
  Wanted->Launch.Check = !Asked.has(DOTASM_NO_CHECK);

  driver::Binary Code(Asked.In, Asked.Assembly);
  Out.record(Code.assembly(), Code.name());
  Out.Log = Code.assembly().Printed;
  raw_string_ostream OS(Out.Log);
  for (const Diagnostic &D : Code.assembly().Diagnostics)
    print(OS, D);
  if (!Code.assembly().succeeded())
    return Error::success();

  Expected<LoadedKernel> Loaded = LoadedKernel::load(
      Code, Asked.Kernel, {.Portable = Wanted->has(DOTASM_LAUNCH_PORTABLE)},
      Asked.Bundle);
  if (!Loaded)
    return Loaded.takeError();
  if (!Wanted->Given.block[0])
    if (Error E = Loaded->declaredBlock().moveInto(Wanted->Launch.Block))
      return E;
  Expected<BoundArguments> Bound =
      BoundArguments::bind(Loaded->kernel(), std::move(Wanted->Arguments));
  return Bound ? Use(*Wanted, *Loaded, *Bound) : Bound.takeError();
}

Error run(const dotasm_launch *Given, Request &Asked, Outcome &Out) {
  auto Run = [&](LaunchRequest &Wanted, const LoadedKernel &Loaded,
                 const BoundArguments &Bound) -> Error {
    emu::Launch Whole = Bound.complete(Wanted.Launch);
    for (const dotasm_byte &Byte :
         ArrayRef(Wanted.Given.who_wrote, Wanted.Given.num_who_wrote)) {
      const driver::Argument &Buffer = Bound.arguments()[Byte.argument];
      Whole.WriterQueries.push_back(
          {support::endian::read64le(Buffer.Value.data()) + Byte.offset,
           "byte " + utostr(Byte.offset) + " of " + Buffer.Name});
    }
    raw_string_ostream Trace(Out.Trace);
    if (Wanted.traces())
      Whole.Trace = &Trace;
    Whole.CountBankConflicts = Asked.has(DOTASM_JSON);
    Whole.Warn = [&](const Diagnostic &D) { Out.report(D); };
    Expected<emu::Statistics> Counts =
        Loaded.program().launch(Bound.memory(), Whole);
    if (Counts && Asked.has(DOTASM_JSON))
      Out.Data =
          driver::formatStatistics(*Counts, Loaded.kernel(), Loaded.map());
    return Counts.takeError();
  };
  return withKernel(Given, Asked, Out, Run);
}

static Expected<driver::ProfileOptions>
profileOptions(const LaunchRequest &Wanted) {
  using Options = driver::ProfileOptions;
  double Clock = Wanted.Given.clock_mhz;
  if (Clock != 0 &&
      !(Clock >= Options::MinClockMhz && Clock <= Options::MaxClockMhz))
    return make_error<UsageError>(
        "the clock must be from " + Twine(unsigned(Options::MinClockMhz)) +
        " to " + Twine(unsigned(Options::MaxClockMhz)) + " MHz");
  if (Wanted.traces())
    return make_error<UsageError>("a profile runs only part of the grid, so "
                                  "traces and watches are for dotasm_run");
  return Options{StringRef(Wanted.Given.gpu).str(), Clock,
                 Wanted.has(DOTASM_LAUNCH_HTML | DOTASM_LAUNCH_TIMELINE)};
}

Error profile(const dotasm_launch *Given, Request &Asked, Outcome &Out) {
  auto Model = [&](LaunchRequest &Wanted, const LoadedKernel &Loaded,
                   const BoundArguments &Bound) -> Error {
    Expected<driver::ProfileOptions> Opts = profileOptions(Wanted);
    if (!Opts)
      return Opts.takeError();
    std::optional<driver::Baseline> Earlier;
    if (const char *Json = Wanted.Given.baseline)
      if (Error E = driver::Baseline::parse(Json, "baseline").moveInto(Earlier))
        return E;
    const driver::Baseline *Old = Earlier ? &*Earlier : nullptr;
    Expected<driver::KernelProfile> New =
        driver::profile(Loaded, Bound, Wanted.Launch, *Opts);
    if (!New)
      return New.takeError();

    Out.Cycles = std::round(New->Times.Cycles);
    Out.Microseconds = Out.Cycles / New->Times.ClockMhz;
    Out.Report = formatText(*New, Old);
    Out.Data = Asked.has(DOTASM_JSON) ? formatJson(*New, Old) : Out.Report;
    if (Wanted.has(DOTASM_LAUNCH_HTML))
      Out.Html = formatHtml(*New, Old);
    if (Wanted.has(DOTASM_LAUNCH_TIMELINE))
      Out.Timeline = formatTimeline(*New);
    return Error::success();
  };
  return withKernel(Given, Asked, Out, Model);
}

} // namespace dotasm::capi
