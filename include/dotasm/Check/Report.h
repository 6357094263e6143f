// What a kernel takes of the GPU, and what its loops are made of.

#ifndef DOTASM_CHECK_REPORT_H
#define DOTASM_CHECK_REPORT_H

#include "dotasm/Check/Checker.h"
#include "dotasm/Check/Occupancy.h"
#include "dotasm/CodeObject/CodeObject.h"
#include "dotasm/Support/SourceMap.h"

#include <array>

namespace dotasm::check {

/// The members of isa::InstructionClass, in the order of a report.
enum class InstructionKind : uint8_t {
  Dot,
  Matrix,
  Transcendental,
  VectorAlu, ///< Those that are none of the above.
  ScalarAlu,
  Lds,
  VectorMemory,
  ScalarMemory,
  Wait,
  Barrier,
  Branch,
  Other,
};
inline constexpr unsigned NumInstructionKinds =
    unsigned(InstructionKind::Other) + 1;

/// "valu", "lds".
llvm::StringRef describe(InstructionKind Kind);

/// Counts of instructions in the code, not of their executions.
struct InstructionMix {
  unsigned Total = 0;
  /// A dual instruction counts once, as a dot product if either half is one.
  unsigned Dual = 0;
  std::array<unsigned, NumInstructionKinds> ByKind = {};

  InstructionMix &operator+=(const InstructionMix &Other);
};

struct LoopReport {
  int64_t Offset = 0; ///< Of its first instruction, from the kernel's entry.
  Location Where;     ///< Empty without a source map.
  unsigned Depth = 1;
  InstructionMix Mix; ///< With its inner loops, without what it calls.
};

struct KernelReport {
  std::string Name;
  isa::Target Target;
  /// One past the highest that the kernel and the functions that it calls use.
  unsigned Vgprs = 0, Sgprs = 0;
  uint64_t LdsBytes = 0, ScratchBytes = 0;
  unsigned WorkgroupSize = 0; ///< The largest that it may be launched with.
  Occupancy Waves;
  InstructionMix Mix;
  std::vector<LoopReport> Loops; ///< Each before the loops that it holds.
};

/// Object must be loadable. Map may be null. Code that MaxWork does not cover,
/// as in Options, is left uncounted.
std::vector<KernelReport> reportKernels(const codeobject::CodeObject &Object,
                                        const SourceMap *Map = nullptr,
                                        uint64_t MaxWork = Options().MaxWork);

} // namespace dotasm::check

#endif // DOTASM_CHECK_REPORT_H
