// The shared library's way to the emulator. It loads it only on request, so a
// program for GPUs carries no LLVM.

#include "Runtime/CInterface.h"
#include "Runtime/Text.h"
#include "Shared/EmulatorModule.h"

#include "dotasm/Support/Failures.h"

#include <filesystem>

#include <dlfcn.h>

using namespace dotasm::gemm;

static std::filesystem::path findOwnFolder() {
  Dl_info Own = {};
  // The path's memory must be there, as nothing could catch an exception.
  if (!dotasm::prepareToThrow() ||
      !dladdr(reinterpret_cast<void *>(&findOwnFolder), &Own))
    return {};
  std::error_code Ignored;
  return std::filesystem::canonical(Own.dli_fname, Ignored).parent_path();
}

/// Found as the library is loaded, since its path may be relative to a working
/// directory that the program then leaves.
static const std::filesystem::path OwnFolder = findOwnFolder();

static Result<std::shared_ptr<Device>> openInModule(const char *Processor) {
  if (!Processor)
    return invalid("processor is a null pointer");
  if (OwnFolder.empty())
    return Status{
        ErrorCode::NoDevice,
        "cannot load the emulator: the library could not find its own folder"};
  std::string Path = OwnFolder / EmulatorModule::File;
  // It is never closed: devices and their threads run its code.
  void *Library = dlopen(Path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!Library)
    return Status{ErrorCode::NoDevice,
                  concat("cannot load the emulator: ", dlerror())};
  const auto *Module = static_cast<const EmulatorModule *>(
      dlsym(Library, EmulatorModule::Symbol));
  if (!Module || Module->Build != EmulatorModule::thisBuild())
    return Status{ErrorCode::NoDevice,
                  concat("cannot load the emulator: ", Path,
                         " is of another build than libdotasm-gemm.so")};
  return Module->Open(concat("emu:", Processor));
}

dotasm_gemm_status dotasm_gemm_open_emulator(const char *Processor,
                                             const char *TuningFile,
                                             dotasm_gemm_context **Context) {
  return openContext([Processor] { return openInModule(Processor); },
                     TuningFile, Context);
}
