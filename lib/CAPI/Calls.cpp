// The functions of dotasm.h.

#include "Request.h"

#include "dotasm/Check/Checker.h"
#include "dotasm/Disasm/Disassembler.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace dotasm::capi {
namespace {

/// The C result with the storage behind its pointers.
struct Outcome : dotasm_result {
  std::string Data, Log;
  std::vector<check::Finding> Findings;
  std::vector<dotasm_diagnostic> Views;

  void fail(dotasm_status Why, StringRef File, Error Cause) {
    status = Why;
    Findings.push_back(
        {{Severity::Error, {File.str()}, toString(std::move(Cause))}});
  }

  /// Fills in the C fields. Nothing may change after this.
  void seal() {
    static_assert(int(Severity::Warning) == DOTASM_WARNING &&
                  int(Severity::Remark) == DOTASM_REMARK);
    raw_string_ostream OS(Log);
    for (const check::Finding &F : Findings) {
      print(OS, F);
      Views.push_back({dotasm_severity(F.Level), F.Where.Line, F.Where.Column,
                       F.Where.File.c_str(), F.Message.c_str(), F.Class.c_str(),
                       F.Kernel.c_str()});
      if (F.Level == Severity::Error && status == DOTASM_OK)
        status = DOTASM_INPUT_FAULT;
    }
    if (status != DOTASM_OK)
      Data.clear();
    data = Data.c_str();
    size = Data.size();
    log = Log.c_str();
    diagnostics = Views.data();
    num_diagnostics = Views.size();
  }
};

} // namespace

static Error checkBinary(const Request &In, ArrayRef<uint8_t> File,
                         const SourceMap *Map, Outcome &Out) {
  auto Objects = check::readObjects(File, Map ? nullptr : In.processor());
  if (!Objects)
    return Objects.takeError();
  check::Options Opts = {In.Name, Map, In.Assembly.Warnings};
  for (const codeobject::CodeObject &Object : *Objects)
    append_range(Out.Findings, check::checkObject(Object, Opts));
  return Error::success();
}

/// The error says why what was assembled could not be checked.
static Error assembleAndCheck(const Request &In, Outcome &Out) {
  assembler::Result Built = assembler::assemble(In.Input, In.Name, In.Assembly);
  for (const Diagnostic &D : Built.Diagnostics)
    Out.Findings.push_back({D});
  Out.Log = std::move(Built.Printed);
  Out.Data = toStringRef(Built.Bytes);
  if (!Built.succeeded() || !Built.Map)
    return Error::success();
  return checkBinary(In, Built.loadable(), Built.Map.get(), Out);
}

static void assemble(Request &In, Outcome &Out) {
  In.Assembly.WantSourceMap = !In.has(DOTASM_NO_CHECK | DOTASM_SHOW_ENCODING);
  if (Error E = assembleAndCheck(In, Out)) {
    Diagnostic Skipped = {Severity::Remark,
                          {In.Name},
                          "not checked: " + toString(std::move(E)),
                          "unchecked"};
    if (In.Assembly.Warnings.admit(Skipped))
      Out.Findings.push_back({Skipped});
  }
}

static void disassemble(Request &In, Outcome &Out) {
  ArrayRef<uint8_t> File = arrayRefFromStringRef(In.Input);
  disasm::Options Opts = {In.processor(), In.has(DOTASM_WAVE64),
                          In.has(DOTASM_SHOW_ENCODING)};
  if (!In.has(DOTASM_RAW)) {
    if (Error E = disasm::disassemble(File, Opts).moveInto(Out.Data))
      Out.fail(DOTASM_INPUT_FAULT, In.Name, std::move(E));
  } else if (std::optional<isa::Target> &Target = In.Assembly.Target) {
    Target->Wave64 = Opts.Wave64;
    Out.Data = disasm::disassembleRaw(File, *Target, Opts.ShowEncoding);
  } else {
    Out.fail(DOTASM_WRONG_USAGE, "",
             createStringError("DOTASM_RAW needs a target, since bare code "
                               "does not say what it is for"));
  }
}

static void checkAnything(Request &In, Outcome &Out) {
  ArrayRef<uint8_t> File = arrayRefFromStringRef(In.Input);
  In.Assembly.Output = assembler::OutputKind::CodeObject;
  In.Assembly.WantSourceMap = true;
  if (Error E = codeobject::isBinaryFile(File)
                    ? checkBinary(In, File, nullptr, Out)
                    : assembleAndCheck(In, Out))
    Out.fail(DOTASM_INPUT_FAULT, In.Name, std::move(E));
  Out.Data.clear();
  if (any_of(Out.Findings,
             [](const Diagnostic &D) { return D.Level != Severity::Remark; }))
    Out.status = DOTASM_INPUT_FAULT;
}

static dotasm_result *serve(void (&Work)(Request &, Outcome &),
                            const void *Input, size_t Size,
                            const dotasm_options *Given) try {
  auto Out = std::make_unique<Outcome>();
  if (auto In = Request::read(Input, Size, Given ? *Given : dotasm_options()))
    Work(*In, *Out);
  else
    Out->fail(DOTASM_WRONG_USAGE, "", In.takeError());
  Out->seal();
  return Out.release();
} catch (const std::bad_alloc &) {
  return nullptr;
}

} // namespace dotasm::capi

using namespace dotasm;

// NOLINTBEGIN(readability-identifier-naming)

dotasm_result *dotasm_assemble(const char *source, size_t size,
                               const dotasm_options *options) {
  return capi::serve(capi::assemble, source, size, options);
}

dotasm_result *dotasm_disassemble(const void *file, size_t size,
                                  const dotasm_options *options) {
  return capi::serve(capi::disassemble, file, size, options);
}

dotasm_result *dotasm_check(const void *input, size_t size,
                            const dotasm_options *options) {
  return capi::serve(capi::checkAnything, input, size, options);
}

void dotasm_free(dotasm_result *result) {
  delete static_cast<capi::Outcome *>(result);
}

const char *dotasm_version() { return DOTASM_VERSION; }

// NOLINTEND(readability-identifier-naming)
