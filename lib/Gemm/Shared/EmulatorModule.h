// What the shared library finds in libdotasm-gemm-emu.so.

#ifndef DOTASM_LIB_GEMM_SHARED_EMULATORMODULE_H
#define DOTASM_LIB_GEMM_SHARED_EMULATORMODULE_H

#include "dotasm/Gemm/Device.h"

#include <functional>

namespace dotasm::gemm {

struct EmulatorModule {
  /// The two libraries hand each other C++ objects and the kernels' numbers, so
  /// they must be of one build.
  size_t Build;
  Result<std::shared_ptr<Device>> (*Open)(std::string_view Name);

  static constexpr const char *File = "libdotasm-gemm-emu.so",
                              *Symbol = "DotasmGemmEmulatorModule";

  static size_t thisBuild() {
    std::string All;
    for (const Kernel &Code : Kernels)
      All += Code.Name;
    for (const Processor &Cpu : processors())
      All += Cpu.Name;
    return std::hash<std::string>()(All);
  }
};

} // namespace dotasm::gemm

#endif // DOTASM_LIB_GEMM_SHARED_EMULATORMODULE_H
