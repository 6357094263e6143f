// The embedded kernels, and the processors that they are built for.

#ifndef DOTASM_GEMM_KERNELS_H
#define DOTASM_GEMM_KERNELS_H

#include "dotasm/Gemm/Problem.h"

#include <span>
#include <vector>

namespace dotasm::gemm {

struct Processor {
  std::string_view Name;   ///< "gfx1031"
  std::string_view Family; ///< "gfx10-3"
  unsigned Index;          ///< In processors().

  /// A typical product, as the timing model knows it.
  unsigned Wgps = 1, ClockMhz = 1, GigabytesPerSecond = 1, LastCacheKiB = 0;
  /// If not, those figures and its family are the previous processor's.
  bool IsModelled = true;

  bool isGeneric() const { return Name.ends_with("-generic"); }
};

std::span<const Processor> processors();
/// Also takes a target id such as "amdgcn-amd-amdhsa--gfx1012:xnack-", in any
/// case. The error lists the processors.
Result<const Processor *> findProcessor(std::string_view Name);

enum class KernelKind : uint8_t {
  Direct, ///< Multiplies matrices in any layout.
  Tiled,  ///< Multiplies matrices that are packed.
  Pack,
  Blocked, ///< Multiplies matrices in any transposition, if they are aligned.
  Skinny,  ///< Multiplies a few rows by a matrix, both running along k.
  Tiny,    ///< Multiplies many small matrices, in any layout, to a workgroup.
  Reduce,  ///< Adds up the slices of k.
};
std::string_view name(KernelKind Kind);

struct Kernel {
  unsigned Index; ///< In Kernels.
  std::string_view Name;
  Type Elements;
  KernelKind Kind;
  /// The part of row-major C that a workgroup computes.
  int TileM, TileN;
  int Pass = 64;    ///< The bytes of A that it goes along k at a time.
  int Products = 1; ///< The matrices of a batch that a workgroup takes.
  /// Where n is less than m it computes C's transpose, so TileM runs along n.
  bool Turns = false;
  bool OnOneCu = false; ///< A workgroup has half of a WGP.
  Type ElementsB = Elements;
  ResultType Sum = ResultType::F32, Output = Sum;
  /// Of td/Features.td, with spaces between. "no-" is before one that rules a
  /// processor out.
  std::string_view Features = {};
  /// Two workgroups share a CU, and one multiplies while the other stores C.
  bool IsPaired = false;

  constexpr bool multiplies() const {
    return Kind != KernelKind::Pack && Kind != KernelKind::Reduce;
  }
};

inline constexpr Kernel Kernels[] = {
#include "dotasm/Gemm/Kernels.def"
};

/// Every kernel has this many work-items in a workgroup. The direct and tiled
/// ones go along k in passes of this many bytes, to which packing pads a row.
inline constexpr unsigned WorkgroupSize = 256, PassBytes = 64;
/// The most tiles in one matrix: HIP counts a grid's work-items in 32 bits.
inline constexpr int64_t MaxTiles = UINT32_MAX / WorkgroupSize;

inline int64_t passElements(Type T) { return 8 * PassBytes / elementBits(T); }
inline int64_t passElements(const Kernel &K) {
  return 8 * K.Pass / elementBits(K.Elements);
}

/// Null if there is none.
const Kernel *findKernel(std::string_view Name);
/// Whether the type has tiled and pack kernels. The others' kernels take any
/// operand as it lies.
constexpr bool isPackable(Type T) { return !isComplex(T) && !isQuantised(T); }
/// The type whose reduce kernel adds up the slices of T.
constexpr Type reducedAs(Type T) { return isQuantised(T) ? Type::F32 : T; }
/// The first of that kind, of which T must have one.
const Kernel &firstKernel(Type T, KernelKind Kind);
/// The multiplying kernels of a type, as a list for messages.
std::string multiplyingKernelNames(Type T);

/// What the build read from a kernel's code object.
struct KernelBuild {
  uint32_t FirstBlock, Bytes;
  uint32_t LdsBytes;
  uint16_t Vgprs, WavesPerSimd;
};

/// Null where the processor lacks the kernel's instructions.
const KernelBuild *findBuild(const Kernel &K, const Processor &Cpu);
/// The error names the types that Cpu has, and the processors that have T.
Status checkSupport(Type T, const Processor &Cpu);
/// The error names the kernels that Cpu has for K's type.
Status checkSupport(const Kernel &K, const Processor &Cpu);

/// A loadable code object that holds only this kernel.
Result<std::vector<uint8_t>> codeObject(const Kernel &K, const Processor &Cpu);

} // namespace dotasm::gemm

#endif // DOTASM_GEMM_KERNELS_H
