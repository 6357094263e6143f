// The one symbol of libdotasm-gemm-emu.so.

#include "Shared/EmulatorModule.h"

#include "dotasm/GemmEmu/EmulatedDevice.h"
#include "dotasm/Support/Failures.h"

using namespace dotasm::gemm;

/// This module has a copy of LLVM to itself.
static Result<std::shared_ptr<Device>> openContained(std::string_view Name) {
  if (!dotasm::wasLoadedWhole())
    return Status{ErrorCode::OutOfMemory, "out of memory"};
  dotasm::throwOnLLVMFailures();
  return openDevice(Name);
}

extern "C" [[gnu::visibility(
    "default")]] const EmulatorModule DotasmGemmEmulatorModule = {
    EmulatorModule::thisBuild(), openContained};
