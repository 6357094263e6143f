// The functions of dotasm.h, and the boundary that no failure crosses.

#include "Launch.h"
#include "Translate.h"

#include "dotasm/Driver/IsaLookup.h"
#include "dotasm/Driver/UsageError.h"
#include "dotasm/Support/Failures.h"
#include "dotasm/Support/Threads.h"

#include <functional>

using namespace llvm;

namespace dotasm::capi {

/// False if memory ran out, or if even the report of a failure has failed.
static bool contain(function_ref<void()> Work) {
  // The assembler asks for what its own recursion needs.
  constexpr size_t StackBytes = 512 << 10;
  if (!wasLoadedWhole() || !prepareToThrow())
    return false;
  throwOnLLVMFailures();
  try {
    return !runWithStack(StackBytes, Work);
  } catch (const std::exception &) {
    return false;
  }
}

using Call = function_ref<Error(Request &, Outcome &)>;

static dotasm_result *serve(Call Work, const void *Input, size_t Size,
                            const dotasm_options_ex *Options) {
  std::unique_ptr<Outcome> Out;
  bool IsWhole = contain([&] {
    Out = std::make_unique<Outcome>();
    try {
      Expected<Request> Asked = Request::read(Input, Size, Options);
      Out->fail(
          Asked ? Work(*Asked, *Out)
                : make_error<driver::UsageError>(toString(Asked.takeError())));
    } catch (const std::bad_alloc &) {
      throw;
    } catch (const std::exception &Other) {
      Out->fail(createStringError(Twine("internal error: ") + Other.what()));
    }
    Out->seal();
  });
  return IsWhole ? Out.release() : nullptr;
}

static dotasm_result *serve(Call Work, const void *Input, size_t Size,
                            const dotasm_options *Options) {
  dotasm_options_ex All = {sizeof All, Options ? *Options : dotasm_options()};
  return serve(Work, Input, Size, &All);
}

static Error lookUp(const char *Pattern, const char *Words, Request &Asked,
                    Outcome &Out) {
  if (Error E = Asked.requireOneTarget())
    return E;
  driver::IsaLookup Query = {.Cpu = Asked.processor(),
                             .Wave64 = Asked.has(DOTASM_WAVE64),
                             .AsJson = Asked.has(DOTASM_JSON)};
  if (Pattern)
    Query.Wanted = Pattern;
  if (Words)
    Query.Search = Words;
  return driver::lookUp(Query).moveInto(Out.Data);
}

} // namespace dotasm::capi

using namespace dotasm;

// NOLINTBEGIN(readability-identifier-naming)

dotasm_result *dotasm_assemble(const char *source, size_t size,
                               const dotasm_options *options) {
  return capi::serve(capi::assemble, source, size, options);
}

dotasm_result *dotasm_assemble_ex(const char *source, size_t size,
                                  const dotasm_options_ex *options) {
  return capi::serve(capi::assemble, source, size, options);
}

dotasm_result *dotasm_disassemble(const void *file, size_t size,
                                  const dotasm_options *options) {
  return capi::serve(capi::disassemble, file, size, options);
}

dotasm_result *dotasm_disassemble_ex(const void *file, size_t size,
                                     const dotasm_options_ex *options) {
  return capi::serve(capi::disassemble, file, size, options);
}

dotasm_result *dotasm_check(const void *input, size_t size,
                            const dotasm_options *options) {
  return capi::serve(capi::checkBriefly, input, size, options);
}

dotasm_result *dotasm_check_ex(const void *input, size_t size,
                               const dotasm_options_ex *options) {
  return capi::serve(capi::checkAnything, input, size, options);
}

dotasm_result *dotasm_run(const void *input, size_t size,
                          const dotasm_options_ex *options,
                          const dotasm_launch *launch) {
  return capi::serve(std::bind_front(capi::run, launch), input, size, options);
}

dotasm_result *dotasm_profile(const void *input, size_t size,
                              const dotasm_options_ex *options,
                              const dotasm_launch *launch) {
  return capi::serve(std::bind_front(capi::profile, launch), input, size,
                     options);
}

dotasm_result *dotasm_isa(const char *pattern, const char *words,
                          const dotasm_options_ex *options) {
  return capi::serve(std::bind_front(capi::lookUp, pattern, words), nullptr, 0,
                     options);
}

const dotasm_details *dotasm_get_details(dotasm_result *result) {
  const dotasm_details *Made = nullptr;
  if (result)
    capi::contain(
        [&] { Made = &static_cast<capi::Outcome *>(result)->details(); });
  return Made;
}

void dotasm_free(dotasm_result *result) {
  delete static_cast<capi::Outcome *>(result);
}

const char *dotasm_version() { return DOTASM_VERSION; }

// NOLINTEND(readability-identifier-naming)
