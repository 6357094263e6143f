// Values that nothing has set.
//
// A register is unset if on every path it holds either what it held at launch,
// or something computed from that. Compilers copy such registers, pack them
// beside real data and store them as padding, so moving one is no fault: only
// computing with it, addressing by it, or storing nothing else.

#include "Analysis/Dataflow.h"
#include "Checks.h"

#include "dotasm/CodeObject/LaunchLayout.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::check {
namespace {

struct UnsetRegisters {
  RegisterSet Unset;
  /// Whether a vector write may leave the value in some lanes as it was.
  bool MayDiverge = false;

  bool merge(const UnsetRegisters &Other) {
    bool Changed = Other.MayDiverge && !MayDiverge;
    MayDiverge |= Other.MayDiverge;
    return Unset.intersect(Other.Unset) || Changed;
  }
};

/// What an instruction does with an unset operand.
enum class Effect : uint8_t {
  Harmless,
  Copies, ///< Each unset register makes the same one of the result unset.
  Taints, ///< The whole result is unset.
  Faults,
};

/// Judges single reads.
class UnsetReads {
public:
  explicit UnsetReads(const SubjectCode &P) : P(P) {}

  Effect effectOf(const RegisterSet &Unset, const Step &S, const Instruction &I,
                  const Access &A) const;

private:
  Effect effectOnMemory(const Step &S, const Access &A,
                        bool IsWhollyUnset) const;
  bool isSpill(const Step &S) const;
  bool setsUpUnusedScratch(const Instruction &I, const Access &A) const;

  const SubjectCode &P;
};

class UnsetValues {
public:
  using State = UnsetRegisters;

  UnsetValues(const SubjectCode &P, Reporter &Out)
      : P(P), Steps(P.Steps), Out(Out) {}

  void step(UnsetRegisters &Now, const Step &S, Visit &V) {
    if (S.IsPlainVector && !Now.Unset.hasAny(S.Vgprs))
      return;
    bool Matters = S.Form->is(Trait::IndexesRegisters);
    for (const Access &A : Steps.accesses(S)) {
      bool IsUnset = Now.Unset.overlaps(A.Regs);
      if (IsUnset && A.IsRead)
        return stepWithUnsetSource(Now, S, V);
      Matters |= IsUnset | A.isExec();
    }
    if (Matters)
      define(Now, S);
  }
  /// A callee saves registers and is passed arguments that it never uses.
  void leave(UnsetRegisters &Now, Exit) const { Now.Unset.clear(); }

private:
  /// The read that an unset value first came from.
  struct Origin {
    const Step *Reader = nullptr;
    const Access *Operand = nullptr;
    Reg Register = 0;
  };

  void define(UnsetRegisters &Now, const Step &S) const;
  void stepWithUnsetSource(UnsetRegisters &Now, const Step &S, Visit &V);
  Origin originOf(const Step &S, const Access &A, Reg Register) const;
  void report(const Step &S, const Access &A, const RegisterSet &Unset);
  bool readsWideVcc(const UnsetRegisters &Now, const Step &S) const;

  const SubjectCode &P;
  const Code &Steps;
  Reporter &Out;
  /// Kept during the final walk only, which goes by address.
  DenseMap<unsigned, Origin> Origins;
  RegisterSet Reported;
};

} // namespace

void UnsetValues::define(UnsetRegisters &Now, const Step &S) const {
  for (const Access &A : Steps.accesses(S))
    if (A.IsWritten) {
      Now.Unset.remove(A.Regs);
      Now.MayDiverge |= A.isExec();
    }
  if (S.Form->is(Trait::IndexesRegisters) &&
      S.operation() != Operation::MoveFromIndexed) [[unlikely]]
    Now.Unset.clear();
}

static bool isConstant(const Instruction &I, Role R, uint64_t Value) {
  Operand Op = I.operand(R);
  return Op && !Op.isRegister() && Op.Value == Value;
}

/// The two sources that the instruction merely takes bits or lanes from, if it
/// is of that kind.
static std::optional<std::pair<Role, Role>> mixedSources(const Instruction &I) {
  using enum Role;
  switch (I.operation()) {
  case Operation::SelectByScc:
  case Operation::SelectByMask:
  case Operation::PackHalves:
  case Operation::PermuteBytes:
  case Operation::AlignBits:
  case Operation::AlignBytes:
    return {{Src0, Src1}};
  case Operation::InsertField:
    return {{Src1, Src2}};
  case Operation::AndOr:
  case Operation::ConvertIntoByte:
    return {{Src0, Src2}};
  case Operation::ShiftLeftOr:
    if (isConstant(I, Src1, 16))
      return {{Src0, Src2}};
    return std::nullopt;
  case Operation::Convert:
  case Operation::ConvertTowardZero:
  case Operation::ConvertNormalized:
    if (I.form().operand(Src1))
      return {{Src0, Src1}};
    return std::nullopt;
  default:
    return std::nullopt;
  }
}

static bool onlyMoves(const Instruction &I) {
  switch (I.operation()) {
  case Operation::Move:
  case Operation::ReadFirstLane:
  case Operation::ReadLane:
  case Operation::PermuteInRows:
  case Operation::PermuteAcrossRows:
  case Operation::SwapWaveHalves:
    return true;
  case Operation::ShiftLeft:
    return isConstant(I, Role::Src1, 16);
  case Operation::ShiftLeftReversed:
    return isConstant(I, Role::Src0, 16);
  default:
    return false;
  }
}

/// The idioms that make a constant of anything, such as `x ^ x` and `x & 0`.
static bool ignoresSources(const Instruction &I) {
  Operand First = I.operand(Role::Src0), Second = I.operand(Role::Src1);
  if (!First || First.ValueType.isFloat() || I.form().operand(Role::Src2))
    return false;
  switch (I.operation()) {
  case Operation::Xor:
  case Operation::Xnor:
  case Operation::AndNot1:
  case Operation::OrNot1:
  case Operation::Subtract:
  case Operation::SubtractReversed:
  case Operation::Compare:
    return First.isRegister() && Second.isRegister() &&
           First.Regs == Second.Regs;
  case Operation::And:
  case Operation::Multiply:
    return isConstant(I, Role::Src0, 0) || isConstant(I, Role::Src1, 0);
  default:
    return false;
  }
}

/// In these the low half of a 64-bit result does not depend on the high half of
/// a source, and the high half does.
static bool carriesUpwards(const Instruction &I) {
  switch (I.operation()) {
  case Operation::Add:
  case Operation::Subtract:
  case Operation::Multiply:
  case Operation::MultiplyAdd:
    return true;
  case Operation::ShiftLeft:
  case Operation::ShiftLeftReversed: {
    Operand By = I.operand(I.operation() == Operation::ShiftLeft ? Role::Src1
                                                                 : Role::Src0);
    return !By.isRegister() && By.Value < 32;
  }
  default:
    return false;
  }
}

bool UnsetReads::isSpill(const Step &S) const {
  if (S.Form->Space == MemorySpace::ScratchSpace)
    return true;
  const codeobject::KernelDescriptor &Descriptor = P.Root.Kernel->Descriptor;
  return S.Form->Space == MemorySpace::BufferSpace &&
         Descriptor.get(Field::UserSgprPrivateSegmentBuffer) &&
         Descriptor.get(Field::PrivateSegmentFixedSize);
}

/// On GFX10, a compiled kernel that calls adds the wave's scratch offset to its
/// scratch base, even if it has no scratch and so is given no offset.
bool UnsetReads::setsUpUnusedScratch(const Instruction &I,
                                     const Access &A) const {
  using codeobject::LaunchValue;
  const codeobject::Kernel &K = *P.Root.Kernel;
  if (I.operation() != Operation::Add || !I.form().isScalarAlu() ||
      A.Plays != Role::Src1 || K.Descriptor.get(Field::PrivateSegmentFixedSize))
    return false;
  Operand Base = I.operand(Role::Src0);
  return Base.isRegister() &&
         any_of(codeobject::LaunchLayout(K.Target, K.Descriptor).Slots,
                [&](const codeobject::LaunchSlot &Slot) {
                  return Slot.Registers.First == Base.Regs.First &&
                         (Slot.Value == LaunchValue::PrivateSegmentBuffer ||
                          Slot.Value == LaunchValue::FlatScratchInit);
                });
}

Effect UnsetReads::effectOnMemory(const Step &S, const Access &A,
                                  bool IsWhollyUnset) const {
  if (S.operation() == Operation::CacheControl)
    return Effect::Harmless;
  if (A.IsImplied || (A.Plays != Role::Data0 && A.Plays != Role::Data1))
    return S.operation() == Operation::SwizzleLanes ? Effect::Copies
                                                    : Effect::Faults;
  if (S.Form->Access == MemoryAccess::NoAccess)
    return Effect::Copies;
  if (S.Form->Access == MemoryAccess::Updates)
    return Effect::Faults;
  // One of two addresses may get the padding of a vector.
  bool IsPadding = !IsWhollyUnset || (A.Plays == Role::Data1);
  return IsPadding || isSpill(S) ? Effect::Harmless : Effect::Faults;
}

Effect UnsetReads::effectOf(const RegisterSet &Unset, const Step &S,
                            const Instruction &I, const Access &A) const {
  bool IsWhollyUnset = Unset.covers(A.Regs);
  if (!S.isAlu())
    return effectOnMemory(S, A, IsWhollyUnset);
  if (A.IsImplied)
    return IsWhollyUnset && !A.isExec() ? Effect::Faults : Effect::Harmless;
  auto IsUnset = [&](Role R) {
    Operand Op = I.operand(R);
    return Op.isRegister() && Unset.covers(Op.Regs);
  };

  Operation Op = I.operation();
  if (S.Form->is(Trait::IndexesRegisters) || Op == Operation::WriteLane ||
      Op == Operation::Swap || Op == Operation::MoveIfScc ||
      Op == Operation::NoOperation || setsUpUnusedScratch(I, A) ||
      ignoresSources(I) || (Op == Operation::AssignBit && A.Plays == Role::Dst))
    return Effect::Harmless;
  if (onlyMoves(I) &&
      (A.Plays == Role::Src0 || Op == Operation::ShiftLeftReversed))
    return Effect::Copies;
  if (auto Mixed = mixedSources(I);
      Mixed && (A.Plays == Mixed->first || A.Plays == Mixed->second))
    return IsUnset(Mixed->first) && IsUnset(Mixed->second) ? Effect::Taints
                                                           : Effect::Harmless;
  // A lane mask is built up from one that starts as nothing.
  if (S.Runs == Unit::ScalarAlu && S.Form->is(Trait::BitwiseLogic)) {
    Role Other = A.Plays == Role::Src0 ? Role::Src1 : Role::Src0;
    bool HasSetSource = S.Form->ImpliedReads.has(Implied::EXEC) ||
                        (I.operand(Other).isRegister() && !IsUnset(Other));
    return HasSetSource || !IsWhollyUnset ? Effect::Harmless : Effect::Taints;
  }

  if (IsWhollyUnset || S.isMatrixProduct() ||
      S.Form->Flows != Flow::FallsThrough ||
      I.form().operand(A.Plays)->ValueType.isFloat())
    return Effect::Faults;
  return carriesUpwards(I) && !Unset.contains(A.Regs.First) ? Effect::Copies
                                                            : Effect::Harmless;
}

bool isHarmlessIfUnset(const SubjectCode &P, const Step &S, const Access &A,
                       const RegisterSet &Unset) {
  Instruction I = P.Steps.instruction(S);
  return UnsetReads(P).effectOf(Unset, S, A.OfSecondHalf ? I.second() : I, A) ==
         Effect::Harmless;
}

UnsetValues::Origin UnsetValues::originOf(const Step &S, const Access &A,
                                          Reg Register) const {
  Origin Copied = Origins.lookup(Register);
  return Copied.Reader ? Copied : Origin{&S, &A, Register};
}

void UnsetValues::report(const Step &S, const Access &A,
                         const RegisterSet &Unset) {
  Origin From = originOf(S, A, Unset.firstIn(A.Regs));
  if (Reported.contains(From.Register))
    return;
  RegRange Regs = {From.Register, 1};
  if (From.Operand == &A && Unset.covers(A.Regs))
    Regs = A.Regs;
  Reported.add(Regs);

  Site Where = P.site(*From.Reader, From.Operand);
  std::string Why = explainLaunchState(*P.Root.Kernel, From.Register,
                                       S.Runs == Unit::ScalarMemory &&
                                           A.Plays == Role::ScalarBase);
  SmallVector<SiteNote, 1> Notes;
  if (From.Reader != &S)
    Notes.push_back({P.site(S, &A), "its value is used here"});
  Out.inCode(Class::Uninitialized, Where,
             Out.name(Where, Regs) + " is read, but nothing has set it" +
                 (Why.empty() ? "" : "; " + Why),
             Notes);
}

/// In wave32 a comparison sets the low half of VCC alone. A 64-bit read of it
/// is for checkMaskWidths() to judge.
bool UnsetValues::readsWideVcc(const UnsetRegisters &Now, const Step &S) const {
  constexpr RegRange Vcc = {reg::VccLo, 2};
  return !P.target().Wave64 && S.Runs == Unit::ScalarAlu &&
         S.Form->Flows == Flow::FallsThrough &&
         S.operation() != Operation::Move && !Now.Unset.contains(reg::VccLo) &&
         Now.Unset.contains(reg::VccHi) &&
         any_of(Steps.accesses(S),
                [&](const Access &A) { return A.IsRead && A.Regs == Vcc; });
}

void UnsetValues::stepWithUnsetSource(UnsetRegisters &Now, const Step &S,
                                      Visit &V) {
  if (readsWideVcc(Now, S))
    return define(Now, S);
  bool IsFinal = V.flag();
  const UnsetRegisters Before = Now;
  define(Now, S);
  Instruction First = Steps.instruction(S);
  for (const Access &A : Steps.accesses(S)) {
    if (!A.IsRead || !Before.Unset.overlaps(A.Regs))
      continue;
    Effect Does = UnsetReads(P).effectOf(
        Before.Unset, S, A.OfSecondHalf ? First.second() : First, A);
    if (Does == Effect::Faults && IsFinal)
      report(S, A, Before.Unset);
    if (Does == Effect::Harmless || (Does == Effect::Faults && !S.isAlu()))
      continue;
    // The result of a fault is unset too, or an accumulator would seem to be
    // set by the round before.
    for (const Access &Result : Steps.accesses(S)) {
      if (!Result.IsWritten || Result.IsImplied || Result.Plays != Role::Dst ||
          Result.OfSecondHalf != A.OfSecondHalf || Result.isExec())
        continue;
      bool KeepsOldBits =
          Result.isVgpr() && (Before.MayDiverge || Result.Half != Part::Whole ||
                              S.Form->Extended != Extension::NoExtension);
      for (unsigned Index = 0; Index < Result.Regs.Count; ++Index) {
        Reg To = Result.Regs.First + Index;
        Reg From = Does == Effect::Copies ? A.Regs.First + Index
                                          : Before.Unset.firstIn(A.Regs);
        if (!A.Regs.contains(From) || !Before.Unset.contains(From) ||
            (KeepsOldBits && !Before.Unset.contains(To)))
          continue;
        Now.Unset.add({To, 1});
        if (IsFinal)
          Origins[To] = originOf(S, A, From);
      }
    }
  }
}

void checkUnsetValues(const SubjectCode &P, Reporter &Out) {
  const codeobject::Kernel *K = P.Root.Kernel;
  if (!K || !Out.wants(Class::Uninitialized))
    return;
  UnsetRegisters AtLaunch;
  AtLaunch.Unset.fill();
  AtLaunch.Unset.remove({reg::ExecLo, 2});
  for (const codeobject::LaunchSlot &Slot :
       codeobject::LaunchLayout(K->Target, K->Descriptor).Slots)
    AtLaunch.Unset.remove(Slot.Registers);
  UnsetValues Rules(P, Out);
  solve(P.Steps, P.graph(), Rules, AtLaunch);
}

} // namespace dotasm::check
