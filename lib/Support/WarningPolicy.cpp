#include "dotasm/Support/WarningPolicy.h"

#include "dotasm/Support/Spelling.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm {

Error WarningPolicy::addFlag(StringRef Flag, ArrayRef<StringRef> Known) {
  StringRef Class = Flag;
  bool On = !Class.consume_front("no-");
  if (Class == "all" || Class == "extra")
    return Error::success();
  if (Class == "everything") {
    setAllEnabled(On);
    return Error::success();
  }
  if (Class == "error") {
    setAllErrors(On);
    return Error::success();
  }

  bool AboutErrors = Class.consume_front("error=");
  if (!is_contained(Known, Class)) {
    NearestName Nearest(Class);
    for (StringRef Name : Known)
      Nearest.consider(Name);
    return createStringError(
        "unknown warning class '" + Class + "' in -W" + Flag +
        (Nearest.best().empty() ? "; the classes are " + join(Known, ", ")
                                : Nearest.suggestion()));
  }
  if (AboutErrors)
    Errors[Class.str()] = On;
  if (On || !AboutErrors)
    setEnabled(Class, On);
  return Error::success();
}

void WarningPolicy::setEnabled(StringRef Class, bool On) {
  Enabled[Class.str()] = On;
}

bool WarningPolicy::isEnabled(StringRef Class, bool ByDefault) const {
  auto Found = Enabled.find(std::string_view(Class));
  return Found == Enabled.end() ? AllEnabled.value_or(ByDefault)
                                : Found->second;
}

/// Whether Line ends in a comment such as `// dotasm: no-wait, no-hazard`.
static bool silences(StringRef Line, StringRef Class) {
  StringRef Words = Line.rsplit("dotasm:").second;
  while (!Words.empty()) {
    StringRef Word;
    std::tie(Word, Words) = getToken(Words, " \t\r,;*");
    if (Word.consume_front("no-") && Word == Class)
      return true;
  }
  return false;
}

bool WarningPolicy::admit(Diagnostic &D, ArrayRef<Note> Calls,
                          bool ByDefault) const {
  if (D.Level == Severity::Error)
    return true;
  if (!isEnabled(D.Class, ByDefault) || silences(D.Where.Text, D.Class) ||
      any_of(Calls, [&](const Note &Call) {
        return silences(Call.Where.Text, D.Class);
      }))
    return false;
  auto Found = Errors.find(D.Class);
  if (D.Level == Severity::Warning &&
      (Found == Errors.end() ? AllErrors : Found->second))
    D.Level = Severity::Error;
  return true;
}

} // namespace dotasm
