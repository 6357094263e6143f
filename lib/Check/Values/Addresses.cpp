// The checks that follow known values: constant offsets into the kernel
// arguments and the LDS, and launch values that are taken for others.

#include "Analysis/Dataflow.h"
#include "Analysis/ValueTracker.h"
#include "Checks.h"

#include "dotasm/CodeObject/LaunchLayout.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace dotasm::isa;
using namespace dotasm::codeobject;

namespace dotasm::check {

/// How many instructions are asked whether an LDS address may be negative, and
/// for how many addresses.
static constexpr unsigned MaxAddressSteps = 16, MaxAddressSearches = 256;
/// How far the use of a loaded register is looked for.
static constexpr unsigned MaxStepsToUse = 512;
static constexpr unsigned WorkItemIdBits = 10;

namespace {

class Addresses {
public:
  using State = KnownValues;

  Addresses(const SubjectCode &P, const RegisterSet &LdsAddresses,
            Reporter &Out);

  void step(KnownValues &Known, const Step &S, Visit &V) {
    if (ValueTracker::passesBy(Known, S))
      return;
    if (auto Check = checkFor(S))
      (this->*Check)(Known, S, V);
    Tracker.step(Known, S);
  }
  void leave(KnownValues &Known, Exit How) const { Tracker.leave(Known, How); }
  bool isDoneAt(const KnownValues *, uint32_t Block) const {
    return Block >= CheckedBlocks;
  }

private:
  using Checker = void (Addresses::*)(const KnownValues &, const Step &,
                                      Visit &);
  [[gnu::always_inline]] static Checker checkFor(const Step &S) {
    if (S.Form->Space == MemorySpace::LdsSpace)
      return &Addresses::checkLds;
    if (S.Runs == Unit::ScalarMemory ||
        (S.Form->Space == MemorySpace::GlobalSpace && S.HasScalars))
      return &Addresses::checkBase;
    return S.operation() == Operation::ExtractField ? &Addresses::checkPackedId
                                                    : nullptr;
  }

  void checkLds(const KnownValues &Known, const Step &S, Visit &V);
  void checkLdsAlignment(const Step &S, uint64_t Start, Visit &V);
  bool mayBeNegative(Reg Register, Point At, unsigned &Budget) const;
  void checkBase(const KnownValues &Known, const Step &S, Visit &V);
  void checkScalarOffset(const KnownValues &Known, const Step &S,
                         bool MayBeNegative, Visit &V);
  void checkKernarg(const Step &S, int64_t Start, Visit &V);
  bool isHarmlessExcess(const Step &S, uint32_t Index, unsigned Excess) const;
  void checkPackedId(const KnownValues &Known, const Step &S, Visit &V);

  const SubjectCode &P;
  const Code &Steps;
  const Kernel &K;
  Reporter &Out;
  ValueTracker Tracker;
  uint64_t KernargSize;            ///< 0 if it is not given.
  std::optional<uint64_t> LdsSize; ///< Nothing if the launch adds to it.
  unsigned AddressSearches = 0;
  /// The later blocks have nothing to check, and an epilogue can be long.
  uint32_t CheckedBlocks;
};

} // namespace

Addresses::Addresses(const SubjectCode &P, const RegisterSet &LdsAddresses,
                     Reporter &Out)
    : P(P), Steps(P.Steps), K(*P.Root.Kernel), Out(Out),
      Tracker(P.Around, P.Steps, LdsAddresses),
      KernargSize(K.Descriptor.get(Field::KernargSize)),
      LdsSize(K.Descriptor.get(Field::GroupSegmentFixedSize)),
      CheckedBlocks(P.graph().size()) {
  auto IsIdle = [&](const Block &B) {
    return none_of(ArrayRef(&Steps[B.First], B.End - B.First), checkFor);
  };
  while (CheckedBlocks && IsIdle(P.graph()[CheckedBlocks - 1]))
    --CheckedBlocks;
  if (!K.Meta)
    return;
  // Where the two disagree, that is the finding.
  KernargSize = std::max(KernargSize, K.Meta->KernargSegmentSize);
  LdsSize = std::max(*LdsSize, K.Meta->GroupSegmentFixedSize);
  for (const Argument &Arg : K.Meta->Arguments)
    if (Arg.ValueKind == "dynamic_shared_pointer" ||
        Arg.ValueKind == "hidden_dynamic_lds_size")
      LdsSize.reset();
  // HIP's `extern __shared__` may leave no trace. OpenCL, which has no such
  // thing, is known by its type names.
  if (P.Around.IsCompiled && all_of(K.Meta->Arguments, [](const Argument &Arg) {
        return Arg.TypeName.empty();
      }))
    LdsSize.reset();
}

/// An LDS address wraps, so `tile[N - i]` may be minus i with an offset of N.
bool Addresses::mayBeNegative(Reg Register, Point At, unsigned &Budget) const {
  std::optional<Point> Writer = P.graph().findEarlier(At, [&](uint32_t Index) {
    return Steps.writes(Steps[Index], {Register, 1});
  });
  if (!Writer)
    return false;
  if (!Budget)
    return true;
  --Budget;
  const Step &S = Steps[Writer->Index];
  if (!S.isAlu())
    return false;
  Instruction I = Steps.instruction(S);
  if (I.isDual() && I.operand(Role::Dst).Regs.First != Register)
    I = I.second();
  if (is_contained({Operation::Subtract, Operation::SubtractReversed,
                    Operation::Not, Operation::Xnor},
                   I.operation()))
    return true;
  for (Role R : {Role::Src0, Role::Src1, Role::Src2}) {
    Operand Source = I.operand(R);
    if (I.operation() == Operation::And && Source && !Source.isRegister())
      if (int32_t(Source.Value) >= 0)
        return false;
  }
  return any_of(std::array{Role::Src0, Role::Src1, Role::Src2}, [&](Role R) {
    Operand Source = I.operand(R);
    if (Source.isRegister())
      return mayBeNegative(Source.Regs.First, *Writer, Budget);
    return Source && I.operation() != Operation::And &&
           int32_t(Source.Value) < 0;
  });
}

void Addresses::checkLdsAlignment(const Step &S, uint64_t Start, Visit &V) {
  uint64_t Alignment = PowerOf2Ceil(S.Form->InMemory.bits() / 8);
  if (Alignment > 4 && Start % Alignment && V.flag())
    Out.inCode(Class::Unconfirmed, P.site(S),
               "in WGP mode, " + K.Target.Cpu->Name +
                   " needs this access to LDS aligned to " + Twine(Alignment) +
                   " bytes, and its constant part is " + Twine(Start));
}

void Addresses::checkLds(const KnownValues &Known, const Step &S, Visit &V) {
  if (S.Events.has(WaitEvent::GdsEvent))
    return;
  const Form &F = *S.Form;
  Instruction I = Steps.instruction(S);
  uint32_t Size = F.InMemory.bits() / 8, Offset = I.modifier(Modifier::Offset);
  if (F.is(Trait::TwoAddresses))
    Offset =
        std::max(I.modifier(Modifier::Offset0), I.modifier(Modifier::Offset1)) *
        Size * (F.is(Trait::Stride64) ? 64 : 1);
  const Access *Address = Steps.find(S, Role::VectorAddress);
  Value Base = Address ? Known.get(Address->Regs.First) : Value();
  bool IsExact = Base.Kind == Value::Constant;
  uint64_t Start = uint32_t(Offset + (IsExact ? Base.Number : 0));

  if (K.Target.has(Feature::LdsMisalignedBug) && !K.Target.CuMode &&
      Out.wants(Class::Unconfirmed))
    checkLdsAlignment(S, Start, V);
  if (!LdsSize || Start + Size <= *LdsSize ||
      F.Semantics == Operation::Unmodelled || !V.flag() ||
      !Out.wants(Class::Bounds))
    return;
  unsigned Budget = MaxAddressSteps;
  if (*LdsSize && !IsExact && Address) {
    ++AddressSearches;
    if (AddressSearches > MaxAddressSearches ||
        mayBeNegative(Address->Regs.First, V, Budget))
      return;
  }
  Out.inCode(Class::Bounds, P.site(S),
             (IsExact ? "this accesses bytes " : "this offset reaches bytes ") +
                 Twine(Start) + " to " + Twine(Start + Size - 1) +
                 " of the LDS, but the kernel has " + Twine(*LdsSize) +
                 " bytes; correct the offset, or declare more with "
                 ".amdhsa_group_segment_fixed_size");
}

/// Compilers widen a load to a power of two, and leave the rest unused.
bool Addresses::isHarmlessExcess(const Step &S, uint32_t Index,
                                 unsigned Excess) const {
  const Access *Result = Steps.find(S, Role::Dst);
  if (!Result || Excess >= Result->Regs.Count)
    return false;
  RegRange Unused = {Reg(Result->Regs.end() - Excess), uint16_t(Excess)};
  uint32_t End = std::min(Index + MaxStepsToUse, Steps.size());
  for (++Index; Index < End && Steps[Index].Form->Flows == Flow::FallsThrough;
       ++Index) {
    const Step &Later = Steps[Index];
    // Copies and spills take whole tuples along.
    if (Steps.reads(Later, Unused) &&
        !(Later.Runs == Unit::ScalarAlu &&
          Later.operation() == Operation::Move) &&
        Later.operation() != Operation::WriteLane &&
        !(Later.isAlu() && any_of(Steps.accesses(Later), [&](const Access &A) {
            return A.Regs.Count > 1 && A.Regs.overlaps(Unused);
          })))
      return false;
    if (Steps.writes(Later, Unused))
      break;
  }
  return true;
}

void Addresses::checkKernarg(const Step &S, int64_t Start, Visit &V) {
  int64_t End = Start + S.Form->InMemory.bits() / 8,
          Limit = alignTo(std::min<uint64_t>(KernargSize, UINT32_MAX), 4);
  if (!KernargSize || (Start >= 0 && End <= Limit) || !V.flag() ||
      !Out.wants(Class::Bounds) ||
      (Start >= 0 && isHarmlessExcess(S, V.Index, divideCeil(End - Limit, 4))))
    return;
  Out.inCode(Class::Bounds, P.site(S),
             "this reads bytes " + Twine(Start) + " to " + Twine(End - 1) +
                 " of the kernel arguments, but there are " +
                 Twine(KernargSize) +
                 " bytes of them; correct the offset, or the kernarg size");
}

void Addresses::checkScalarOffset(const KnownValues &Known, const Step &S,
                                  bool MayBeNegative, Visit &V) {
  Instruction I = Steps.instruction(S);
  int64_t Offset = I.modifier(Modifier::Offset);
  Value Added = Known.get(I.operand(Role::ScalarOffset));
  bool IsKnown = Added.Kind == Value::Constant;
  int64_t Alignment = std::min(S.Form->InMemory.bits() / 8, 4U),
          Odd = Offset % Alignment ? Offset
                : IsKnown          ? Added.Number
                                   : 0;
  if (Odd % Alignment && V.flag())
    Out.inCode(
        Class::Restriction, P.site(S),
        "each part of a scalar address is rounded down to a multiple of " +
            Twine(Alignment) + " by itself, so the offset " + Twine(Odd) +
            " counts as " + Twine(Odd & -Alignment) +
            "; add it to the base first, or use a vector load");
  else if (IsKnown && Offset + Added.Number < 0 && !MayBeNegative && V.flag())
    // Compilers did this up to LLVM 18, and ROCm ships such kernels.
    Out.inCode(
        P.Around.IsCompiled ? Class::Unconfirmed : Class::Restriction,
        P.site(S),
        "the offsets of this scalar access add up to " +
            Twine(Offset + Added.Number) +
            ", and a sum below 0 is undefined; subtract from the base instead");
}

void Addresses::checkBase(const KnownValues &Known, const Step &S, Visit &V) {
  const Access *Base = Steps.find(S, Role::ScalarBase);
  if (!Base || S.Form->Access == MemoryAccess::NoAccess)
    return;
  Value Pointer = Known.get(Base->Regs.First);
  // A load from before the arguments is reported as that.
  if (S.Runs == Unit::ScalarMemory)
    checkScalarOffset(Known, S, Pointer == Value{Value::Kernarg} && KernargSize,
                      V);
  if (S.Form->Space != MemorySpace::GlobalSpace)
    return;
  if (Pointer.Kind == Value::Kernarg) {
    Instruction I = Steps.instruction(S);
    int64_t Start =
        int64_t(int32_t(Pointer.Number)) + I.modifier(Modifier::Offset);
    if (Value Added = Known.get(I.operand(Role::ScalarOffset));
        Added.Kind == Value::Constant)
      Start += Added.Number;
    checkKernarg(S, Start, V);
  } else if (Pointer.Kind == Value::WorkgroupId &&
             Known.get(Base->Regs.First + 1).Kind == Value::WorkgroupId &&
             V.flag()) {
    Site Where = P.site(S, Base);
    Out.inCode(Class::Uninitialized, Where,
               Out.name(Where, Base->Regs) +
                   " is used as a pointer, but holds workgroup ids; " +
                   explainLaunchState(K, Base->Regs.First, /*IsPointer=*/true));
  }
}

void Addresses::checkPackedId(const KnownValues &Known, const Step &S,
                              Visit &V) {
  const Access *Source = Steps.find(S, Role::Src0);
  if (!Source || Known.get(Source->Regs.First).Kind != Value::PackedWorkItemIds)
    return;
  Instruction I = Steps.instruction(S);
  Value Shift = Known.get(I.operand(Role::Src1));
  unsigned Dimension = Shift.Number / WorkItemIdBits;
  if (Shift.Kind != Value::Constant || Shift.Number % WorkItemIdBits ||
      !Dimension || Dimension > 2)
    return;
  bool IsPacked = K.Target.has(Feature::PackedWorkItemIds);
  if ((IsPacked && Dimension <= K.Descriptor.get(Field::WorkItemId)) ||
      !V.flag())
    return;
  Site Where = P.site(S, Source);
  Out.inCode(Class::Uninitialized, Where,
             "nothing has set these bits of " + Out.name(Where, Source->Regs) +
                 "; " +
                 (IsPacked ? explainLaunchState(K, reg::Vgpr0 + Dimension,
                                                /*IsPointer=*/false)
                           : ("on " + K.Target.Cpu->Name +
                              " work-item ids y and z are in v1 and v2")
                                 .str()));
}

static KnownValues valuesAtLaunch(const Kernel &K) {
  KnownValues Known;
  for (const LaunchSlot &Slot : LaunchLayout(K.Target, K.Descriptor).Slots) {
    Reg Register = Slot.Registers.First;
    if (Slot.Value == LaunchValue::KernargSegmentPtr)
      Known.set(Register, {Value::Kernarg});
    else if (Slot.Value == LaunchValue::WorkItemIdX)
      Known.set(Register, {Value::PackedWorkItemIds});
    else if (is_contained({LaunchValue::WorkgroupIdX, LaunchValue::WorkgroupIdY,
                           LaunchValue::WorkgroupIdZ},
                          Slot.Value) &&
             isSgpr(Register))
      Known.set(Register, {Value::WorkgroupId});
  }
  return Known;
}

void checkAddresses(const SubjectCode &P, Reporter &Out) {
  if (!P.Root.Kernel ||
      !(Out.wants(Class::Bounds) || Out.wants(Class::Uninitialized) ||
        Out.wants(Class::Restriction) || Out.wants(Class::Unconfirmed)))
    return;
  RegisterSet LdsAddresses;
  for (const Step &S : P.Steps.steps())
    if (S.Runs == Unit::Lds)
      if (const Access *Address = P.Steps.find(S, Role::VectorAddress))
        LdsAddresses.add(Address->Regs);
  Addresses Rules(P, LdsAddresses, Out);
  solve(P.Steps, P.graph(), Rules, valuesAtLaunch(*P.Root.Kernel));
}

} // namespace dotasm::check
