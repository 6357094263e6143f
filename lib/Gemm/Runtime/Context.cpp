#include "dotasm/Gemm/Gemm.h"

#include "Runtime/Plan.h"
#include "Runtime/Text.h"

#include <cstdlib>
#include <mutex>

namespace dotasm::gemm {

Result<TuningTable> overlayFromEnvironment() {
  const char *Path = std::getenv("DOTASM_GEMM_TUNING");
  if (!Path || !*Path)
    return TuningTable();
  Result<TuningTable> Overlay = readTuning(Path);
  if (Overlay.ok())
    return Overlay;
  return Status{Overlay.status().Code,
                Overlay.status().Message +
                    " (DOTASM_GEMM_TUNING names this file)"};
}

Result<Context> Context::create(std::shared_ptr<Device> On) {
  if (!On)
    return invalid("device is a null pointer");
  Result<TuningTable> Overlay = overlayFromEnvironment();
  if (!Overlay.ok())
    return Overlay.status();
  return create(std::move(On), *Overlay);
}

Context Context::create(std::shared_ptr<Device> On,
                        const TuningTable &Overlay) {
  Context Bare(std::move(On), Overlay);
  Result<Context> Holding = Bare.holdingWorkspace(DefaultWorkspaceBytes);
  return Holding.ok() ? *Holding : Bare;
}

Context::Context(std::shared_ptr<Device> Target, const TuningTable &Overlay)
    : On(std::move(Target)),
      Chooser(std::make_shared<Selector>(On->info(), Overlay)) {}

struct Context::HeldWorkspace {
  void *Stream = nullptr;
  Buffer Memory;
  /// The launches of one call must not have another thread's between them.
  std::mutex Queueing;
};

Result<Context> Context::holdingWorkspace(size_t Bytes, void *Stream) const {
  constexpr uintptr_t HipStreamPerThread = 2;
  if (uintptr_t(Stream) == HipStreamPerThread)
    return invalid("stream is hipStreamPerThread, which is another stream in "
                   "each thread; give those calls a workspace each");
  Result<Buffer> Memory = Buffer::allocate(On, Bytes);
  if (!Memory.ok())
    return Memory.status();
  Context Copy = *this;
  std::erase_if(Copy.Held,
                [Stream](const auto &Old) { return Old->Stream == Stream; });
  HeldWorkspace &New =
      *Copy.Held.emplace_back(std::make_shared<HeldWorkspace>());
  New.Stream = Stream;
  New.Memory = std::move(*Memory);
  return Copy;
}

Context::HeldWorkspace *Context::heldFor(const Options &Opts) const {
  if (!Opts.Workspace)
    for (const std::shared_ptr<HeldWorkspace> &Each : Held)
      if (Each->Stream == Opts.Stream)
        return Each.get();
  return nullptr;
}

Result<Selection> Context::select(const Product &Call,
                                  const Options &Opts) const {
  const Choice &Forced = Opts.Forced;
  const HeldWorkspace *Own = heldFor(Opts);
  uint64_t Room = Own ? Own->Memory.size() : 0;
  // A caller who gives both a workspace and a choice hears if they disagree.
  if (Opts.Workspace)
    Room = Forced.Code || Forced.Route || Forced.Slices ? UINT64_MAX
                                                        : Opts.WorkspaceBytes;
  return Chooser->select(Call, Forced, Room);
}

Result<Selection> Context::select(const Problem &P, const Operands &Args,
                                  const Options &Opts) const {
  Result<CheckedCall> Call = CheckedCall::check(P, Args);
  if (!Call.ok())
    return Call.status();
  return select(Product(*Call), Opts);
}

Result<size_t> Context::workspaceBytes(const Problem &P, const Operands &Args,
                                       const Choice &Forced) const {
  Result<CheckedCall> Given = CheckedCall::check(P, Args);
  if (!Given.ok())
    return Given.status();
  // Each null pointer may turn out aligned or not, which changes the choice.
  size_t Most = 0;
  for (unsigned Aligned = 0; Aligned < 4; ++Aligned) {
    if (Aligned &
        (unsigned(bool(Given->Addresses[0])) | 2 * bool(Given->Addresses[1])))
      continue;
    CheckedCall Case = *Given;
    for (unsigned Which : {0, 1})
      if (Aligned >> Which & 1)
        Case.Addresses[Which] = AlignedAddress;
    Product Call(Case);
    Result<Selection> Chosen = Chooser->select(Call, Forced, UINT64_MAX);
    if (!Chosen.ok())
      return Chosen.status();
    Result<Plan> Launches = Plan::make(Call, *Chosen, 0);
    if (!Launches.ok())
      return Launches.status();
    Most = std::max(Most, Launches->WorkspaceBytes);
  }
  return Most;
}

static Status execute(Device &On, const Plan &Launches, void *Stream) {
  for (const PlannedLaunch &Each : Launches.Steps) {
    auto Arguments = std::as_bytes(std::span(&Each.Arguments, 1));
    if (Status Bad = On.launch({Each.Code, Each.Grid, Arguments, Stream});
        !Bad.ok())
      return Bad;
  }
  return {};
}

Status Context::gemm(const Problem &P, const Operands &Args,
                     const Options &Opts) const {
  Result<CheckedCall> Call = CheckedCall::check(P, Args);
  if (!Call.ok())
    return Call.status();
  Product Whole(*Call);
  Result<Selection> Chosen = select(Whole, Opts);
  if (!Chosen.ok())
    return Chosen.status();
  if (Status Bad = Call->checkPointers(); !Bad.ok() || Call->IsEmpty)
    return Bad;
  if (!Opts.Workspace && Opts.WorkspaceBytes)
    return invalid("workspace is a null pointer, but its size is ",
                   Opts.WorkspaceBytes);
  HeldWorkspace *Own = heldFor(Opts);
  auto Workspace = uintptr_t(Own ? Own->Memory.data() : Opts.Workspace);
  Result<Plan> Launches = Plan::make(Whole, *Chosen, Workspace);
  if (!Launches.ok())
    return Launches.status();

  std::unique_lock<std::mutex> Guard;
  if (size_t Needed = Launches->WorkspaceBytes; Needed && Own)
    Guard = std::unique_lock(Own->Queueing);
  else if (Opts.WorkspaceBytes < Needed)
    return invalid("workspace has ", Opts.WorkspaceBytes,
                   " bytes, but this call needs ", Needed);
  else if (Needed && Workspace % TiledAlignment)
    return invalid("workspace is not aligned to ", TiledAlignment, " bytes");
  return execute(*On, *Launches, Opts.Stream);
}

} // namespace dotasm::gemm
