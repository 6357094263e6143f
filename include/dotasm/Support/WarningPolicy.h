// Which warnings are shown, and which of them count as errors.

#ifndef DOTASM_SUPPORT_WARNINGPOLICY_H
#define DOTASM_SUPPORT_WARNINGPOLICY_H

#include "dotasm/Support/Diagnostic.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <map>
#include <string>

namespace dotasm {

/// One policy serves the assembler's warnings and the checker's findings.
class WarningPolicy {
public:
  /// Takes what follows `-W`: `CLASS`, `no-CLASS`, `error`, `no-error`,
  /// `error=CLASS`, `no-error=CLASS`, `everything`, `no-everything`, or `all`
  /// and `extra`, which change nothing. The last flag about a class wins. Fails
  /// for a class that is not among Known, and names the nearest.
  llvm::Error addFlag(llvm::StringRef Flag,
                      llvm::ArrayRef<llvm::StringRef> Known);

  void setEnabled(llvm::StringRef Class, bool On);
  /// For every class that has no flag of its own, opt-in ones included.
  void setAllEnabled(bool On) { AllEnabled = On; }
  void setAllErrors(bool On) { AllErrors = On; }

  bool isEnabled(llvm::StringRef Class, bool ByDefault = true) const;

  /// Whether to report D, which becomes an error if the flags say so. A warning
  /// is dropped if its class is off, or if its line has the comment
  /// `dotasm: no-CLASS`. So is one under a macro call with that comment, given
  /// as Calls.
  bool admit(Diagnostic &D, llvm::ArrayRef<Note> Calls = {},
             bool ByDefault = true) const;

private:
  std::map<std::string, bool, std::less<>> Enabled, Errors;
  std::optional<bool> AllEnabled;
  bool AllErrors = false;
};

} // namespace dotasm

#endif // DOTASM_SUPPORT_WARNINGPOLICY_H
