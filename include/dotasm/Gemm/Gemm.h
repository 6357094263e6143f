// The GEMM call. docs/gemm.md has a complete program.

#ifndef DOTASM_GEMM_GEMM_H
#define DOTASM_GEMM_GEMM_H

#include "dotasm/Gemm/Selector.h"

namespace dotasm::gemm {

struct Options {
  void *Stream = nullptr; ///< A hipStream_t.
  /// Device memory, aligned to 16 bytes, that nothing else uses until the
  /// call's kernels end; workspaceBytes() says how much the best kernel takes.
  /// Without any, the call uses what the context holds for its stream, or else
  /// the best kernel that needs none. It never allocates or waits.
  void *Workspace = nullptr;
  size_t WorkspaceBytes = 0;
  Choice Forced = {};
};

/// What Context::create holds for calls in the null stream.
inline constexpr size_t DefaultWorkspaceBytes = 16 << 20;

/// A device and its tuning. Immutable: threads may share it, and copies are
/// cheap.
class Context {
public:
  /// With the overlay in the file that DOTASM_GEMM_TUNING names, if any. It
  /// holds the default workspace, if the device has room for it.
  static Result<Context> create(std::shared_ptr<Device> On);
  static Context create(std::shared_ptr<Device> On, const TuningTable &Overlay);
  /// Holds no workspace.
  Context(std::shared_ptr<Device> On, const TuningTable &Overlay);

  /// A copy that holds a workspace for those calls in Stream that bring none.
  /// The stream keeps them apart, so a graph that was captured from it must not
  /// run beside it. With Bytes = 0 the copy holds none for Stream.
  Result<Context> holdingWorkspace(size_t Bytes, void *Stream = nullptr) const;

  /// Queues C = activation(alpha * op(A) * op(B) + beta * C + bias). A bad
  /// argument is refused before anything is launched.
  Status gemm(const Problem &P, const Operands &Args,
              const Options &Opts = {}) const;

  /// What gemm() would choose for the same arguments.
  Result<Selection> select(const Problem &P, const Operands &Args,
                           const Options &Opts = {}) const;

  /// What the best kernel needs for the same arguments. A null pointer stands
  /// for any, so the default gives an upper bound.
  Result<size_t> workspaceBytes(const Problem &P, const Operands &Args = {},
                                const Choice &Forced = {}) const;

  const std::shared_ptr<Device> &device() const { return On; }
  const Selector &selector() const { return *Chooser; }

private:
  struct HeldWorkspace;
  HeldWorkspace *heldFor(const Options &Opts) const;
  Result<Selection> select(const Product &Call, const Options &Opts) const;

  std::shared_ptr<Device> On;
  std::shared_ptr<const Selector> Chooser;
  std::vector<std::shared_ptr<HeldWorkspace>> Held;
};

/// The file that DOTASM_GEMM_TUNING names; empty if it is not set.
Result<TuningTable> overlayFromEnvironment();

} // namespace dotasm::gemm

#endif // DOTASM_GEMM_GEMM_H
