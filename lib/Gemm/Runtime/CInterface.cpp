#include "Runtime/CInterface.h"

#include "Runtime/Request.h"
#include "Runtime/Text.h"

#include "dotasm/Support/Failures.h"

#include <pthread.h>

using namespace dotasm::gemm;

// NOLINTBEGIN(readability-identifier-naming)
struct dotasm_gemm_context {
  Context Ctx;
  std::string TuningText;
};
// NOLINTEND(readability-identifier-naming)

static_assert(DOTASM_GEMM_DEVICE_FAILURE == int(ErrorCode::DeviceFailure));

namespace {

struct ThreadTexts {
  std::string LastError, Reason;
};

ThreadTexts &threadTexts() {
  thread_local ThreadTexts Texts;
  return Texts;
}

std::string &lastError() { return threadTexts().LastError; }

/// The first use of a thread's own variables allocates, and aborts if it
/// cannot. A key tells whether that is behind us without using one.
bool prepareThread() {
  static pthread_key_t Key;
  static const bool HasKey = !pthread_key_create(&Key, nullptr);
  if (HasKey && pthread_getspecific(Key))
    return true;
  if (!dotasm::prepareToThrow())
    return false;
  const ThreadTexts *Made = &threadTexts();
  if (HasKey)
    pthread_setspecific(Key, Made);
  return true;
}

struct NamedPointer {
  const char *Name;
  const void *Pointer;
};

/// Runs Body if none of the pointers is null. No exception gets out.
template <class Function>
dotasm_gemm_status guard(std::initializer_list<NamedPointer> Required,
                         const Function &Body) {
  if (!prepareThread())
    return DOTASM_GEMM_OUT_OF_MEMORY;
  try {
    Status Outcome;
    for (const NamedPointer &Each : Required)
      if (Outcome.ok() && !Each.Pointer)
        Outcome = invalid(Each.Name, " is a null pointer");
    if (Outcome.ok())
      Outcome = Body();
    if (!Outcome.ok())
      lastError() = std::move(Outcome.Message);
    return dotasm_gemm_status(Outcome.Code);
  } catch (const std::bad_alloc &) {
    lastError() = "out of memory"; // Short enough to need no allocation.
    return DOTASM_GEMM_OUT_OF_MEMORY;
  } catch (const std::exception &Other) {
    lastError() = Other.what();
    return DOTASM_GEMM_DEVICE_FAILURE;
  }
}

template <class CallStruct, class Function>
dotasm_gemm_status withRequest(const dotasm_gemm_context *Handle,
                               const CallStruct *Call, const Function &Body) {
  return guard({{"context", Handle}, {"call", Call}}, [&] {
    Result<Request> R = Request::of(*Call);
    return R.ok() ? Body(Handle->Ctx, *R) : R.status();
  });
}

/// Stores the value, if there is one.
template <class T> Status deliver(const Result<T> &Value, T *To) {
  if (Value.ok())
    *To = *Value;
  return Value.status();
}

Status multiply(const Context &Ctx, const Request &R) {
  return Ctx.gemm(R.Size, R.Args, R.Opts);
}

auto sizeWorkspace(size_t *Bytes) {
  return [Bytes](const Context &Ctx, const Request &R) {
    if (!Bytes)
      return invalid("bytes is a null pointer");
    return deliver(Ctx.workspaceBytes(R.Size, R.Args, R.Opts.Forced), Bytes);
  };
}

auto explain(const char **Name, const char **Reason) {
  return [Name, Reason](const Context &Ctx, const Request &R) {
    const Selector &Chooser = Ctx.selector();
    Result<Selection> Chosen = R.hasOperands()
                                   ? Ctx.select(R.Size, R.Args, R.Opts)
                                   : Chooser.select(R.Size, R.Opts.Forced);
    if (Chosen.ok() && Name)
      *Name = Chosen->Code->Name.data(); // A literal, so it ends in a zero.
    if (Chosen.ok() && Reason) {
      std::string &Text = threadTexts().Reason;
      Text = Chooser.explain(R.Size, R.Opts.Forced, *Chosen);
      *Reason = Text.c_str();
    }
    return Chosen.status();
  };
}

} // namespace

dotasm_gemm_status dotasm::gemm::openContext(const DeviceOpener &Open,
                                             const char *TuningFile,
                                             dotasm_gemm_context **Handle) {
  return guard({{"context", static_cast<const void *>(Handle)}}, [&] {
    *Handle = nullptr;
    Result<TuningTable> Overlay =
        TuningFile ? readTuning(TuningFile) : overlayFromEnvironment();
    if (!Overlay.ok())
      return Overlay.status();
    Result<std::shared_ptr<Device>> On = Open();
    if (!On.ok())
      return On.status();
    Context Ctx = Context::create(*On, *Overlay);
    *Handle = new dotasm_gemm_context{
        Ctx, printTuning(Ctx.selector().rowsInForce(), /*WithOrigins=*/true)};
    return Status();
  });
}

const char *dotasm_gemm_last_error() {
  return prepareThread() ? lastError().c_str() : "out of memory";
}

dotasm_gemm_status dotasm_gemm_open_hip(int Index, const char *TuningFile,
                                        dotasm_gemm_context **Handle) {
  return openContext([Index] { return openHip(Index); }, TuningFile, Handle);
}

void dotasm_gemm_close(dotasm_gemm_context *Handle) { delete Handle; }

dotasm_gemm_status dotasm_gemm(const dotasm_gemm_context *Handle,
                               const dotasm_gemm_call *Call) {
  return withRequest(Handle, Call, multiply);
}

dotasm_gemm_status dotasm_gemm_ex(const dotasm_gemm_context *Handle,
                                  const dotasm_gemm_call_ex *Call) {
  return withRequest(Handle, Call, multiply);
}

dotasm_gemm_status
dotasm_gemm_workspace_bytes(const dotasm_gemm_context *Handle,
                            const dotasm_gemm_call *Call, size_t *Bytes) {
  return withRequest(Handle, Call, sizeWorkspace(Bytes));
}

dotasm_gemm_status
dotasm_gemm_workspace_bytes_ex(const dotasm_gemm_context *Handle,
                               const dotasm_gemm_call_ex *Call, size_t *Bytes) {
  return withRequest(Handle, Call, sizeWorkspace(Bytes));
}

dotasm_gemm_status dotasm_gemm_hold_workspace(dotasm_gemm_context *Handle,
                                              size_t Bytes, void *Stream) {
  return guard({{"context", Handle}}, [&] {
    return deliver(Handle->Ctx.holdingWorkspace(Bytes, Stream), &Handle->Ctx);
  });
}

dotasm_gemm_status dotasm_gemm_select(const dotasm_gemm_context *Handle,
                                      const dotasm_gemm_call *Call,
                                      const char **Name, const char **Reason) {
  return withRequest(Handle, Call, explain(Name, Reason));
}

dotasm_gemm_status dotasm_gemm_select_ex(const dotasm_gemm_context *Handle,
                                         const dotasm_gemm_call_ex *Call,
                                         const char **Name,
                                         const char **Reason) {
  return withRequest(Handle, Call, explain(Name, Reason));
}

const char *dotasm_gemm_tuning(const dotasm_gemm_context *Handle) {
  return Handle ? Handle->TuningText.c_str() : "";
}

dotasm_gemm_status dotasm_gemm_allocate(const dotasm_gemm_context *Handle,
                                        size_t Bytes, void **Memory) {
  return guard(
      {{"context", Handle}, {"memory", static_cast<const void *>(Memory)}},
      [&] {
        *Memory = nullptr;
        return Bytes ? deliver(Handle->Ctx.device()->allocate(Bytes), Memory)
                     : Status();
      });
}

void dotasm_gemm_release(const dotasm_gemm_context *Handle, void *Memory) {
  if (Handle && Memory)
    Handle->Ctx.device()->release(Memory);
}

dotasm_gemm_status dotasm_gemm_upload(const dotasm_gemm_context *Handle,
                                      void *To, const void *From,
                                      size_t Bytes) {
  if (!Bytes)
    return DOTASM_GEMM_OK;
  return guard({{"context", Handle}, {"to", To}, {"from", From}},
               [&] { return Handle->Ctx.device()->upload(To, From, Bytes); });
}

dotasm_gemm_status dotasm_gemm_download(const dotasm_gemm_context *Handle,
                                        void *To, const void *From,
                                        size_t Bytes) {
  if (!Bytes)
    return DOTASM_GEMM_OK;
  return guard({{"context", Handle}, {"to", To}, {"from", From}},
               [&] { return Handle->Ctx.device()->download(To, From, Bytes); });
}

dotasm_gemm_status dotasm_gemm_synchronize(const dotasm_gemm_context *Handle,
                                           void *Stream) {
  return guard({{"context", Handle}},
               [&] { return Handle->Ctx.device()->synchronize(Stream); });
}
