#include "Translate.h"

#include "dotasm/Disasm/Disassembler.h"
#include "dotasm/Driver/CheckFormats.h"
#include "dotasm/Driver/Header.h"
#include "dotasm/Driver/Targets.h"
#include "dotasm/Driver/UsageError.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::capi {

using driver::UsageError;

Error assemble(Request &Asked, Outcome &Out) {
  bool IsListing = Asked.has(DOTASM_SHOW_ENCODING);
  if (IsListing && !Asked.HeaderName.empty())
    return make_error<UsageError>(
        "DOTASM_SHOW_ENCODING and header_name exclude each other");
  if (Asked.has(DOTASM_RAW | DOTASM_RELOCATABLE) && !IsListing)
    if (Error E = Asked.requireOneTarget())
      return E;

  Asked.Assembly.WantSourceMap = !IsListing && !Asked.has(DOTASM_NO_CHECK);
  std::vector<driver::Assembled> Built;
  do {
    if (!Asked.Targets.empty())
      Asked.Assembly.Target = Asked.Targets[Built.size()];
    Built.push_back(driver::assemble(Asked.In, Asked.Assembly));
  } while (Built.size() < Asked.Targets.size());

  Out.Log = Built.front().Printed + driver::formatDiagnostics(Built);
  bool Passed = all_of(Built, std::mem_fn(&driver::Assembled::passed));
  for (driver::Assembled &One : Built)
    Out.record(One, Asked.In.name(), std::move(One.Findings));
  if (!Passed)
    return Error::success();
  if (IsListing)
    Out.Data = driver::joinListings(Built);
  else if (Asked.HeaderName.empty())
    Out.Data = toStringRef(driver::takeObject(Built));
  else
    Out.Data = driver::formatHeader(Asked.HeaderName, Asked.In.name(),
                                    driver::takeObject(Built));
  return Error::success();
}

static Error disassembleRaw(Request &Asked, Outcome &Out) {
  std::optional<isa::Target> &Target = Asked.Assembly.Target;
  if (!Target)
    return make_error<UsageError>("DOTASM_RAW needs a target, since bare code "
                                  "does not say what it is for");
  if (Asked.has(DOTASM_LIST) || Asked.Bundle || !Asked.Kernel.empty())
    return make_error<UsageError>(
        "bare code has no kernels or bundles; leave out DOTASM_RAW");
  Target->Wave64 = Asked.has(DOTASM_WAVE64);
  Out.Data = disasm::disassembleRaw(Asked.In.bytes(), *Target,
                                    Asked.has(DOTASM_SHOW_ENCODING));
  return Error::success();
}

Error disassemble(Request &Asked, Outcome &Out) {
  if (Error E = Asked.requireOneTarget())
    return E;
  if (Asked.has(DOTASM_RAW))
    return disassembleRaw(Asked, Out);
  disasm::Options Opts = {Asked.processor(), Asked.has(DOTASM_WAVE64),
                          Asked.has(DOTASM_SHOW_ENCODING), Asked.Kernel,
                          Asked.Bundle};
  auto *Print =
      Asked.has(DOTASM_LIST) ? disasm::listKernels : disasm::disassemble;
  if (Error E = Print(Asked.In.bytes(), Opts).moveInto(Out.Data))
    Out.fail(std::move(E), Asked.In.name());
  return Error::success();
}

/// Sets the status, and starts the log with the text of `.print` directives.
static void checkInto(Request &Asked, Outcome &Out) {
  Out.Results = driver::checkEach(Asked.In, Asked, Asked.Targets);
  Out.HasKernelReports = Asked.WantsReport;
  if (!Out.Results.empty())
    Out.Log = Out.Results.front().Printed;
  if (any_of(Out.Results, std::mem_fn(&driver::CheckResult::hasFaults)))
    Out.status = DOTASM_INPUT_FAULT;
}

Error checkAnything(Request &Asked, Outcome &Out) {
  checkInto(Asked, Out);
  Out.Log += driver::formatFindings(Out.Results);
  return Error::success();
}

Error checkBriefly(Request &Asked, Outcome &Out) {
  checkInto(Asked, Out);
  std::vector<check::Finding> All;
  for (driver::CheckResult &R : Out.Results) {
    if (R.LacksKernels)
      R.Messages.pop_back();
    for (const Diagnostic &D : R.Messages)
      All.push_back({D});
    append_range(All, R.Findings);
  }
  raw_string_ostream OS(Out.Log);
  for (const check::Finding &F : check::fold(All)) {
    print(OS, F);
    // The assembler's warnings count here too.
    if (F.Level != Severity::Remark)
      Out.status = DOTASM_INPUT_FAULT;
  }
  return Error::success();
}

} // namespace dotasm::capi
