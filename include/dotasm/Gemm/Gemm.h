// The GEMM call. docs/gemm.md has a complete program.

#ifndef DOTASM_GEMM_GEMM_H
#define DOTASM_GEMM_GEMM_H

#include "dotasm/Gemm/Selector.h"

namespace dotasm::gemm {

struct Options {
  void *Stream = nullptr; ///< A hipStream_t.
  /// Device memory of at least workspaceBytes(), aligned to 16 bytes, that
  /// nothing else uses until the call's kernels end. If a call needs some and
  /// has none, it allocates its own and waits for the stream before it returns.
  void *Workspace = nullptr;
  size_t WorkspaceBytes = 0;
  Choice Forced = {};
};

/// A device and its tuning. Immutable: threads may share it, and copies are
/// cheap.
class Context {
public:
  /// With the overlay in the file that DOTASM_GEMM_TUNING names, if any.
  static Result<Context> create(std::shared_ptr<Device> On);
  Context(std::shared_ptr<Device> On, const TuningTable &Overlay);

  /// Queues C = alpha * op(A) * op(B) + beta * C. A bad argument is refused
  /// before anything is launched.
  Status gemm(const Problem &P, const Operands &Args,
              const Options &Opts = {}) const;

  /// What gemm() needs for the same arguments. An operand whose pointer is null
  /// counts as one that has to be packed, so the default gives an upper bound.
  Result<size_t> workspaceBytes(const Problem &P, const Operands &Args = {},
                                const Choice &Forced = {}) const;

  const std::shared_ptr<Device> &device() const { return On; }
  const Selector &selector() const { return *Chooser; }

private:
  std::shared_ptr<Device> On;
  std::shared_ptr<const Selector> Chooser;
};

/// The file that DOTASM_GEMM_TUNING names; empty if it is not set.
Result<TuningTable> overlayFromEnvironment();

} // namespace dotasm::gemm

#endif // DOTASM_GEMM_GEMM_H
