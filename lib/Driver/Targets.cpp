#include "dotasm/Driver/Targets.h"

#include "dotasm/CodeObject/Bundle.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace llvm;

namespace dotasm::driver {

Error addTargets(StringRef List, std::vector<isa::Target> &Targets) {
  if (List.empty())
    return createStringError("expected a processor, such as gfx1030");
  for (StringRef Id : split(List, ',')) {
    Expected<isa::Target> Target = isa::Target::parse(Id);
    if (!Target)
      return Target.takeError();
    if (!is_contained(Targets, *Target))
      Targets.push_back(*Target);
  }
  return Error::success();
}

std::vector<CheckResult> checkEach(const Input &In, CheckOptions Opts,
                                   ArrayRef<isa::Target> Targets) {
  std::vector<CheckResult> Results;
  for (size_t I = 0; I < std::max<size_t>(Targets.size(), 1); ++I) {
    if (!Targets.empty())
      Opts.Assembly.Target = Targets[I];
    for (CheckResult &Result : check(In, Opts)) {
      Result.IsOneOfSeveral |= Targets.size() > 1 && !Result.File.empty();
      if (Result.LacksKernels)
        Result.Messages.push_back(
            {Severity::Remark,
             {In.name()},
             "there is no kernel to check; a kernel needs a .kernel or an "
             ".amdhsa_kernel block"});
      Results.push_back(std::move(Result));
    }
  }
  return Results;
}

std::string formatDiagnostics(ArrayRef<Assembled> Results) {
  MapVector<std::string, std::vector<std::string>,
            std::map<std::string, unsigned>>
      Seen;
  for (const Assembled &R : Results) {
    auto Add = [&](const Diagnostic &D) {
      std::string Text;
      raw_string_ostream OS(Text);
      print(OS, D);
      Seen[Text].push_back(R.Target ? R.Target->id() : "");
    };
    for_each(R.Diagnostics, Add);
    // This spares a clean run from mapping the code that folds.
    if (!R.Findings.empty())
      for_each(check::fold(R.Findings), Add);
  }

  std::string All;
  for (const auto &[Text, Processors] : Seen) {
    All += Text;
    if (Processors.size() < Results.size())
      All +=
          "dotasm: note: when assembling for " + join(Processors, ", ") + "\n";
  }
  return All;
}

std::string joinListings(ArrayRef<Assembled> Results) {
  std::string Text;
  for (const Assembled &R : Results) {
    if (Results.size() > 1 && R.Target)
      Text += "; " + R.Target->id() + "\n";
    Text += toStringRef(R.Bytes);
  }
  return Text;
}

std::vector<uint8_t> takeObject(MutableArrayRef<Assembled> Results) {
  if (Results.size() == 1)
    return std::move(Results.front().Bytes);
  std::vector<codeobject::BundleEntry> Entries;
  for (const Assembled &R : Results)
    Entries.push_back({codeobject::bundleId(*R.Target), R.Bytes});
  return codeobject::writeBundle(Entries);
}

} // namespace dotasm::driver
