#include "Simd/Hosts.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace dotasm::emu {

std::vector<const RowKernels *> usableKernels() {
  std::vector<const RowKernels *> Usable = {&baseline::Kernels};
#ifdef __x86_64__
  unsigned Unused = 0, Features = 0;
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
      !__get_cpuid(1, &Unused, &Unused, &Features, &Unused) ||
      !(Features & bit_F16C))
    return Usable;
  Usable.push_back(&avx2::Kernels);
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
    Usable.push_back(&avx512::Kernels);
#endif
  return Usable;
}

} // namespace dotasm::emu
