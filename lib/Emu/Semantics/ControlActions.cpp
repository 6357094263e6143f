// Branches, waits, barriers and the wave's own state.

#include "Core/SelectAction.h"
#include "Core/Workgroup.h"
#include "Semantics/Computation.h"

using namespace dotasm::isa;

namespace dotasm::emu {

static ActionPtr nothing() {
  return makeAction([](Wave &) {}, Action::Idle);
}

template <typename Function>
static ActionPtr branchOn(const Instruction &I, Function Condition) {
  return makeAction([Condition, Wanted = bool(I.form().Parameter)](Wave &W) {
    if (bool(Condition(W)) == Wanted)
      W.Next = W.Current->Target;
  });
}

static uint64_t returnAddress(const Wave &W) {
  return ImageAddress + W.Current->Address + W.Current->Code.size();
}

static ActionPtr flowAction(const Instruction &I) {
  Source From = Source::of(I, Role::Src0);
  Destination Link = Destination::of(I, Role::Dst);
  switch (I.operation()) {
  case Operation::Jump:
  case Operation::Call:
    return makeAction([Link](Wave &W) {
      Link.write(W, returnAddress(W));
      W.Next = W.Current->Target;
    });
  case Operation::BranchOnScc:
    return branchOn(I, [](Wave &W) { return W.scc(); });
  case Operation::BranchOnVcc:
    return branchOn(I, [](Wave &W) { return W.mask(reg::VccLo); });
  case Operation::BranchOnExec:
    return branchOn(I, [](Wave &W) { return W.exec(); });
  case Operation::GetPc:
    return makeAction([Link](Wave &W) { Link.write(W, returnAddress(W)); });
  case Operation::SetPc:
  case Operation::SwapPc:
    return makeAction([From, Link](Wave &W) {
      uint64_t Address = From.read(W);
      Link.write(W, returnAddress(W));
      W.Group.jump(W, Address);
    });
  case Operation::AddPc:
    return makeAction(
        [From](Wave &W) { W.Group.jump(W, returnAddress(W) + From.read(W)); });
  case Operation::EndProgram:
    return makeAction([](Wave &W) { W.State = Wave::Ended; });
  case Operation::Illegal:
    return failingAction(Fault::BadCode,
                         ("the wave reached " + I.form().name() +
                          ", which cannot run; is s_endpgm missing?")
                             .str());
  case Operation::Trap:
    return failingAction(Fault::Trap,
                         "the kernel raised trap " +
                             std::to_string(I.operand(Role::Immediate).Value));
  default:
    return nullptr;
  }
}

static ActionPtr waitAction(const Instruction &I) {
  WaitCounts Counts = waitCounts(I);
  WaitModel Model(I.form().Generation);
  Source Extra = Source::of(I, Role::Src0);
  if (Extra.Kind == Source::Constant)
    return makeAction(
        [Left = Model.leftAfter(Counts)](Wave &W) { W.Pending.wait(Left); },
        Action::Waits);

  // On GFX10 a register may add to the count.
  return makeAction([=, Which = unsigned(*soleCounter(I.operation())),
                     Count = I.operand(Role::Immediate).Value](Wave &W) {
    WaitCounts Sums = Counts;
    Sums[Which] = std::min<uint64_t>(Count + Extra.read(W), NoWait);
    W.Pending.wait(Model.leftAfter(Sums));
  });
}

static ActionPtr barrierAction(const Instruction &I) {
  constexpr int16_t WorkgroupBarrier = -1;
  Operation Op = I.operation();
  Operand Id =
      I.operand(Op == Operation::BarrierWait ? Role::Immediate : Role::Src0);
  if (Id && (Id.isRegister() || int16_t(Id.Value) != WorkgroupBarrier))
    return refuseFeature(I, "a barrier other than -1");
  return makeAction(
      [Op, TellsIfFirst = I.form().ImpliedWrites.has(Implied::SCC)](Wave &W) {
        if (TellsIfFirst)
          W.scc() = !W.Group.isBarrierSignalled();
        if (Op != Operation::BarrierWait)
          W.Group.signalBarrier(W);
        if (Op != Operation::BarrierSignal)
          W.Group.awaitBarrier(W);
      });
}

/// The clocks count the wave's instructions, so that runs repeat.
static ActionPtr messageAction(const Instruction &I) {
  constexpr unsigned DeallocateVgprs = 3, GetRealTime = 131;
  uint64_t Message = I.operand(Role::Immediate).Value;
  if (Message == DeallocateVgprs && I.form().has(Feature::VgprDeallocation))
    return nothing();
  if (Message != GetRealTime)
    return refuseFeature(I, "message " + std::to_string(Message));
  return makeAction([To = Destination::of(I, Role::Dst)](Wave &W) {
    To.write(W, W.Executed);
  });
}

namespace {
/// The operand of s_getreg and s_setreg.
struct HardwareField {
  enum Registers : uint8_t {
    Mode = 1,
    MemoryBases = 15,
    FlatScratchLow = 20,
    FlatScratchHigh = 21,
    SchedulingMode = 26,
    SecondStatus = 28,
    CyclesLow = 29,
    CyclesHigh = 30,
  };

  explicit HardwareField(uint64_t Code)
      : Register(Code & 63), Shift(Code >> 6 & 31),
        Mask(lowBits((Code >> 11 & 31) + 1) << Shift) {}

  /// Null for a register that cannot be set.
  uint32_t *storage(Wave &W) const {
    if (Register == FlatScratchLow || Register == FlatScratchHigh)
      return &W.FlatScratch[Register - FlatScratchLow];
    // There is no pipeline here for the scheduling mode to act on.
    if (Register == SchedulingMode &&
        W.Group.kernel().Target.has(Feature::ExpertModeHazard))
      return &W.SchedulingMode;
    return Register == Mode ? &W.Mode.Bits : nullptr;
  }

  std::optional<uint32_t> read(Wave &W) const {
    if (Register == MemoryBases)
      return SharedAperture | PrivateAperture >> 16;
    // It has the workgroup's cluster, and no launch here has clusters.
    if (Register == SecondStatus &&
        W.Group.kernel().Target.has(Feature::Clusters))
      return 0;
    if (Register == CyclesLow || Register == CyclesHigh)
      return W.Executed >> 32 * (Register - CyclesLow);
    if (const uint32_t *Stored = storage(W))
      return *Stored;
    return std::nullopt;
  }

  void refuse(Wave &W) const {
    W.fail(Fault::NotEmulated, W.Current->Code.form().name() +
                                   " with hardware register " +
                                   llvm::Twine(Register) + " is not emulated");
  }

  unsigned Register, Shift;
  uint32_t Mask;
};
} // namespace

static ActionPtr stateAction(const Instruction &I) {
  uint64_t Immediate = I.operand(Role::Immediate).Value;
  HardwareField Field(Immediate);
  auto SetFourBits = [Value = uint32_t(Immediate & 15)](unsigned At) {
    return makeAction([=](Wave &W) {
      W.Mode.Bits = (W.Mode.Bits & ~(15U << At)) | Value << At;
    });
  };
  switch (I.operation()) {
  case Operation::SetRoundMode:
    return SetFourBits(FloatMode::RoundingAt);
  case Operation::SetDenormMode:
    return SetFourBits(FloatMode::DenormalsAt);
  case Operation::GetHardwareRegister:
    if (!I.form().operand(Role::Immediate))
      return makeAction([To = Destination::of(I, Role::Dst),
                         WantsIndex = I.form().Parameter](Wave &W) {
        To.write(W, WantsIndex ? W.Index : W.Executed);
      });
    return makeAction([Field, To = Destination::of(I, Role::Dst)](Wave &W) {
      if (std::optional<uint32_t> Value = Field.read(W))
        To.write(W, (*Value & Field.Mask) >> Field.Shift);
      else
        Field.refuse(W);
    });
  case Operation::SetHardwareRegister:
    return makeAction([Field, From = Source::of(I, Role::Src0)](Wave &W) {
      if (uint32_t *Stored = Field.storage(W))
        *Stored = (*Stored & ~Field.Mask) |
                  (From.read(W) << Field.Shift & Field.Mask);
      else
        Field.refuse(W);
    });
  default:
    return nullptr;
  }
}

ActionPtr controlAction(const Instruction &I) {
  if (waitsForCounters(I))
    return waitAction(I);
  switch (I.operation()) {
  // There are no caches and no pipeline for these to act on.
  case Operation::NoOperation:
  case Operation::IdleCycles:
  case Operation::CacheControl:
  case Operation::StartClause:
  case Operation::PrefetchCode:
  case Operation::WaitAlu:
  // Decoding has given the instructions after it their registers.
  case Operation::SetVgprBanks:
    return nothing();
  case Operation::Barrier:
  case Operation::BarrierSignal:
  case Operation::BarrierWait:
    return barrierAction(I);
  case Operation::SendMessage:
    return messageAction(I);
  default:
    if (ActionPtr Found = flowAction(I))
      return Found;
    return stateAction(I);
  }
}

} // namespace dotasm::emu
