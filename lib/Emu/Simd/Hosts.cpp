#include "Simd/Hosts.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/TargetParser/Host.h"

namespace dotasm::emu {

std::vector<const RowKernels *> usableKernels() {
  std::vector<const RowKernels *> Usable = {&baseline::Kernels};
#ifdef __x86_64__
  // __builtin_cpu_supports would ask the processor at every start of the
  // program, and in a virtual machine each question is a trap.
  llvm::StringMap<bool> Features = llvm::sys::getHostCPUFeatures();
  auto Has = [&](auto... Names) { return (Features.lookup(Names) && ...); };
  if (!Has("avx2", "fma", "f16c"))
    return Usable;
  Usable.push_back(&avx2::Kernels);
  if (Has("avx512f", "avx512bw", "avx512dq", "avx512vl"))
    Usable.push_back(&avx512::Kernels);
#endif
  return Usable;
}

} // namespace dotasm::emu
