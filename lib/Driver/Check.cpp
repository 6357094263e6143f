#include "dotasm/Driver/Check.h"

#include "llvm/ADT/STLExtras.h"

#include <functional>

using namespace llvm;

namespace dotasm::driver {

bool Assembled::passed() const {
  return succeeded() && none_of(Findings, [](const Diagnostic &D) {
           return D.Level == Severity::Error;
         });
}

bool CheckResult::hasFaults() const {
  return hasErrors(Messages) || any_of(Findings, [](const Diagnostic &D) {
           return D.Level != Severity::Remark;
         });
}

static CheckResult checkObject(const codeobject::CodeObject &Object,
                               const std::string &Name, const SourceMap *Map,
                               uint64_t Allowance, const CheckOptions &Opts) {
  CheckResult Result = {Name, Object.Target.id()};
  const codeobject::Kernel *Only =
      Opts.Kernel.empty() ? nullptr : Object.findKernel(Opts.Kernel);
  Result.Findings =
      check::checkObject(Object, {Name, Map, Opts.Assembly.Warnings,
                                  Opts.MaxPerClass, Allowance, Only});
  if (Opts.WantsReport)
    Result.Kernels = check::reportKernels(Object, Map, Allowance);
  Result.LacksKernels = Object.Kernels.empty();
  if (Only)
    erase_if(Result.Kernels, [&](const check::KernelReport &K) {
      return K.Name != Only->Name;
    });
  return Result;
}

/// The one way from the assembler to the checker.
static Expected<CheckResult> checkAssembled(const assembler::Result &Built,
                                            const std::string &Name,
                                            const CheckOptions &Opts) {
  CheckResult Result;
  if (Error E = codeobject::forEachBundle(
          Built.loadable(), {nullptr, Opts.Kernel, Opts.Bundle},
          [&](const codeobject::BundlePlace &,
              ArrayRef<codeobject::CodeObject> Objects) {
            Result = checkObject(Objects.front(), Name, Built.Map.get(),
                                 Built.Allowance, Opts);
            return Error::success();
          }))
    return E;
  return Result;
}

static Assembled withFindings(assembler::Result Built, const std::string &Name,
                              const assembler::Options &Opts) {
  Assembled Out = {std::move(Built)};
  if (!Out.Map || !Out.succeeded())
    return Out;
  Expected<CheckResult> Checked = checkAssembled(Out, Name, {Opts});
  if (Checked) {
    Out.Findings = std::move(Checked->Findings);
    return Out;
  }
  // Source can write an object that no reader takes, as llvm-mc lets it.
  Diagnostic Skipped = {Severity::Remark,
                        {Name},
                        "not checked: " + toString(Checked.takeError()),
                        "unchecked"};
  if (Opts.Warnings.admit(Skipped))
    Out.Findings.push_back({std::move(Skipped)});
  return Out;
}

Assembled assemble(const Input &Source, const assembler::Options &Opts) {
  return withFindings(assembler::assemble(Source.text(), Source.name(), Opts),
                      Source.name(), Opts);
}

Assembled assembleFile(const std::string &Path,
                       const assembler::Options &Opts) {
  return withFindings(assembler::assembleFile(Path, Opts), displayName(Path),
                      Opts);
}

static Error checkSource(const Input &In, const CheckOptions &Opts,
                         std::vector<CheckResult> &Results) {
  assembler::Options Assembly = Opts.Assembly;
  Assembly.Output = assembler::OutputKind::CodeObject;
  Assembly.WantSourceMap = true;
  assembler::Result Built = assembler::assemble(In.text(), In.name(), Assembly);
  Results.push_back({.File = In.name(),
                     .Target = Built.Target ? Built.Target->id() : "",
                     .Messages = Built.Diagnostics,
                     .Printed = Built.Printed});
  if (!Built.succeeded())
    return Error::success();
  Expected<CheckResult> Checked = checkAssembled(Built, In.name(), Opts);
  if (!Checked)
    return Checked.takeError();
  Results.push_back(std::move(*Checked));
  return Error::success();
}

static Error checkBinary(const Input &In, const CheckOptions &Opts,
                         std::vector<CheckResult> &Results) {
  const std::optional<isa::Target> &Target = Opts.Assembly.Target;
  auto Visit = [&](const codeobject::BundlePlace &Place,
                   std::vector<codeobject::CodeObject> &Objects) -> Error {
    for (codeobject::CodeObject &Object : Objects) {
      if (Error E = codeobject::makeLoadable(Object, /*AllowHoles=*/true))
        return E;
      Results.push_back(checkObject(
          Object, In.name(), nullptr,
          Opts.Assembly.Limit.allowanceFor(In.bytes().size()), Opts));
      Results.back().IsOneOfSeveral = Objects.size() > 1;
      Results.back().Place = Place;
    }
    return Error::success();
  };
  Error Failure = codeobject::forEachBundle(
      In.bytes(), {Target ? Target->Cpu : nullptr, Opts.Kernel, Opts.Bundle},
      Visit);
  if (!all_of(Results, std::mem_fn(&CheckResult::LacksKernels)))
    for (CheckResult &Result : Results)
      Result.LacksKernels &= !Result.Place.IsOneOfSeveral;
  return Failure;
}

std::vector<CheckResult> check(const Input &In, const CheckOptions &Opts) {
  std::vector<CheckResult> Results;
  if (Error E = (In.isSource() ? checkSource : checkBinary)(In, Opts, Results))
    Results.push_back(
        {.Messages = {{Severity::Error, {In.name()}, toString(std::move(E))}}});
  return Results;
}

std::vector<StringRef> warningClasses() {
  std::vector<StringRef> Names(assembler::warningClasses().begin(),
                               assembler::warningClasses().end());
  for (const check::FindingClass &Class : check::findingClasses())
    Names.push_back(Class.Name);
  return Names;
}

} // namespace dotasm::driver
