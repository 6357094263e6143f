// The C result, with the storage behind its pointers.

#ifndef DOTASM_LIB_CAPI_OUTCOME_H
#define DOTASM_LIB_CAPI_OUTCOME_H

#include "dotasm/CAPI/dotasm.h"
#include "dotasm/Driver/Check.h"

namespace dotasm::capi {

class Details;

class Outcome : public dotasm_result {
public:
  Outcome();
  ~Outcome();

  /// Adds to the log as well as to the records.
  void report(const Diagnostic &D);
  /// Reports a kernel's fault or wrong usage as such, and any other error as
  /// one in File.
  void fail(llvm::Error Cause, llvm::StringRef File = {});
  /// Keeps what the assembler said as records. It leaves the log alone.
  void record(const assembler::Result &Built, const std::string &File,
              std::vector<check::Finding> Findings = {});

  /// Fills in the C fields. Nothing may change after this.
  void seal();
  const dotasm_details &details();

  std::string Data, Log;
  std::vector<driver::CheckResult> Results;
  std::vector<std::string> Dependencies;
  bool HasKernelReports = false;
  std::string Report, Trace, Html, Timeline;
  double Cycles = 0, Microseconds = 0;

private:
  std::vector<dotasm_diagnostic> Views;
  /// Made on demand, as few callers want them and they can be large.
  std::unique_ptr<Details> More;
};

} // namespace dotasm::capi

#endif // DOTASM_LIB_CAPI_OUTCOME_H
