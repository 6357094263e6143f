// The one symbol of libdotasm-gemm-emu.so.

#include "Shared/EmulatorModule.h"

#include "dotasm/GemmEmu/EmulatedDevice.h"

using namespace dotasm::gemm;

extern "C" [[gnu::visibility(
    "default")]] const EmulatorModule DotasmGemmEmulatorModule = {
    EmulatorModule::thisBuild(), openDevice};
