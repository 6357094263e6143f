#include "Request.h"

#include "dotasm/Driver/Header.h"
#include "dotasm/Driver/Targets.h"
#include "dotasm/Driver/UsageError.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::capi {

Error readSized(const void *Given, size_t FirstSize, MutableArrayRef<char> To,
                StringRef Name) {
  size_t Size = *static_cast<const size_t *>(Given);
  constexpr size_t Absurd = 4096;
  if (Size < FirstSize || Size > Absurd)
    return createStringError("set `size` to sizeof(" + Name + "), not to " +
                             Twine(Size));
  StringRef Bytes(static_cast<const char *>(Given), Size);
  if (!Bytes.substr(To.size()).trim('\0').empty())
    return createStringError("this " + Name +
                             " sets fields of a later version of dotasm");
  copy(Bytes.take_front(To.size()), To.begin());
  return Error::success();
}

static Error readFlags(uint32_t Flags, assembler::Options &To) {
  using assembler::OutputKind;
  if (Flags >= 2 * DOTASM_JSON)
    return createStringError("unknown bits in the flags 0x" + utohexstr(Flags));
  if (Flags & DOTASM_RAW && Flags & DOTASM_RELOCATABLE)
    return createStringError(
        "DOTASM_RAW and DOTASM_RELOCATABLE exclude each other");
  if (Flags & DOTASM_WAVE64)
    To.Wave64 = true;
  if (Flags & DOTASM_CUMODE)
    To.CuMode = true;
  To.DebugLines = Flags & DOTASM_DEBUG_LINES;
  To.Auto = {bool(Flags & DOTASM_AUTO_WAITS), bool(Flags & DOTASM_AUTO_HAZARDS),
             bool(Flags & DOTASM_AUTO_DELAYS),
             bool(Flags & DOTASM_AUTO_BRANCHES)};
  To.ReadFiles = !(Flags & DOTASM_NO_FILES);
  To.Output = Flags & DOTASM_SHOW_ENCODING ? OutputKind::Listing
              : Flags & DOTASM_RAW         ? OutputKind::Code
              : Flags & DOTASM_RELOCATABLE ? OutputKind::Relocatable
                                           : OutputKind::CodeObject;
  return Error::success();
}

static Error readWarnings(StringRef Flags, WarningPolicy &To) {
  std::vector<StringRef> Known = driver::warningClasses();
  SmallVector<StringRef> Words;
  SplitString(Flags, Words);
  for (StringRef Word : Words) {
    if (!Word.consume_front("-W"))
      return createStringError("a warning flag starts with -W, unlike '" +
                               Word + "'");
    if (Error E = To.addFlag(Word, Known))
      return E;
  }
  return Error::success();
}

static Error readLists(const dotasm_options &Given, assembler::Options &To) {
  for (size_t I = 0; I < Given.num_symbols; ++I) {
    if (!Given.symbols || StringRef(Given.symbols[I].name).empty())
      return createStringError("symbol " + Twine(I) + " has no name");
    To.Symbols.emplace_back(Given.symbols[I].name, Given.symbols[I].value);
  }
  for (size_t I = 0; I < Given.num_include_dirs; ++I) {
    if (!Given.include_dirs || !Given.include_dirs[I])
      return createStringError("include directory " + Twine(I) + " is null");
    To.IncludeDirs.emplace_back(Given.include_dirs[I]);
  }
  return Error::success();
}

static Error readNumbers(const dotasm_options &Given, assembler::Options &To) {
  auto Override = [](auto &Value, uint64_t With) {
    if (With)
      Value = With;
  };
  Override(To.CodeObjectVersion, Given.code_object_version);
  Override(To.Limit.MacroDepth, Given.max_macro_depth);
  Override(To.Limit.IncludeDepth, Given.max_include_depth);
  Override(To.Limit.ExpressionDepth, Given.max_expression_depth);
  Override(To.Limit.Expansion, Given.max_expansion);
  Override(To.Limit.OutputSize, Given.max_output_size);
  if (To.CodeObjectVersion < codeobject::MinVersion ||
      To.CodeObjectVersion > codeobject::MaxVersion)
    return createStringError("the code object version must be 4, 5 or 6, not " +
                             Twine(To.CodeObjectVersion));
  return Error::success();
}

static Error readExtras(const dotasm_options_ex &Given, Request &To) {
  auto Limit = [](unsigned &Value, uint32_t With) {
    if (With)
      Value = With == DOTASM_NO_LIMIT ? 0 : With;
  };
  Limit(To.MaxPerClass, Given.max_findings);
  Limit(To.Assembly.ErrorLimit, Given.max_errors);
  To.WantsReport = To.has(DOTASM_REPORT);
  To.Kernel = StringRef(Given.kernel);
  if (Given.has_bundle)
    To.Bundle = Given.bundle;
  To.HeaderName = Given.header_name;
  if (Given.header_name && To.HeaderName != driver::toIdentifier(To.HeaderName))
    return createStringError("header_name must be a C identifier, not '" +
                             To.HeaderName + "'");
  return Error::success();
}

Expected<Request> Request::read(const void *Input, size_t Size,
                                const dotasm_options_ex *Options) {
  if (!Input && Size)
    return createStringError("the input is null");
  dotasm_options_ex All = {};
  if (Options)
    if (Error E = readSized(*Options, All, &dotasm_options_ex::header_name,
                            "dotasm_options_ex"))
      return E;
  const dotasm_options &Given = All.base;
  Request Read = {{},
                  {{Input ? static_cast<const char *>(Input) : "", Size},
                   Given.name ? Given.name : "<input>"},
                  Given.flags};
  assembler::Options &To = Read.Assembly;
  if (Given.target) {
    if (Error E = driver::addTargets(Given.target, Read.Targets))
      return E;
    To.Target = Read.Targets.front();
  }
  if (Error E = readFlags(Given.flags, To))
    return E;
  if (Error E = readWarnings(Given.warnings, To.Warnings))
    return E;
  if (Error E = readLists(Given, To))
    return E;
  if (Error E = readNumbers(Given, To))
    return E;
  if (Error E = readExtras(All, Read))
    return E;
  return Read;
}

Error Request::requireOneTarget() const {
  if (Targets.size() < 2)
    return Error::success();
  return make_error<driver::UsageError>(
      "this takes one processor; only a loadable object, a listing and a "
      "check can be for several");
}

} // namespace dotasm::capi
