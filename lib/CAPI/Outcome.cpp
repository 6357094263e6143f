#include "Outcome.h"

#include "Details.h"

#include "dotasm/Driver/UsageError.h"
#include "dotasm/Emu/Emulator.h"

#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace dotasm::capi {

Outcome::Outcome() : dotasm_result() {}
Outcome::~Outcome() = default;

void Outcome::report(const Diagnostic &D) {
  Results.push_back({.Messages = {D}});
  raw_string_ostream OS(Log);
  print(OS, D);
}

void Outcome::fail(Error Cause, StringRef File) {
  handleAllErrors(
      std::move(Cause), [&](const emu::Fault &F) { report(F.Report); },
      [&](const driver::UsageError &Wrong) {
        status = DOTASM_WRONG_USAGE;
        report({Severity::Error, {}, Wrong.message()});
      },
      [&](const ErrorInfoBase &Other) {
        report({Severity::Error, {File.str()}, Other.message()});
      });
}

void Outcome::record(const assembler::Result &Built, const std::string &File,
                     std::vector<check::Finding> Findings) {
  Results.push_back({.File = File,
                     .Target = Built.Target ? Built.Target->id() : "",
                     .Messages = Built.Diagnostics,
                     .Findings = std::move(Findings)});
  for (const std::string &Path : Built.Dependencies)
    if (!is_contained(Dependencies, Path))
      Dependencies.push_back(Path);
}

void Outcome::seal() {
  static_assert(int(Severity::Warning) == DOTASM_WARNING &&
                int(Severity::Remark) == DOTASM_REMARK);
  auto View = [&](const Diagnostic &D, const char *Kernel) {
    Views.push_back({dotasm_severity(D.Level), D.Where.Line, D.Where.Column,
                     D.Where.File.c_str(), D.Message.c_str(), D.Class.c_str(),
                     Kernel});
    if (D.Level == Severity::Error && status == DOTASM_OK)
      status = DOTASM_INPUT_FAULT;
  };
  for (const driver::CheckResult &R : Results) {
    for (const Diagnostic &D : R.Messages)
      View(D, "");
    for (const check::Finding &F : R.Findings)
      View(F, F.Kernel.c_str());
  }
  if (status != DOTASM_OK)
    Data.clear();
  data = Data.c_str();
  size = Data.size();
  log = Log.c_str();
  diagnostics = Views.data();
  num_diagnostics = Views.size();
}

const dotasm_details &Outcome::details() {
  if (!More)
    More = std::make_unique<Details>(*this);
  return *More;
}

} // namespace dotasm::capi
