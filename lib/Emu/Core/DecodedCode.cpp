#include "Core/DecodedCode.h"

#include "Core/SelectAction.h"
#include "Stretches/StretchFinder.h"
#include "dotasm/ISA/Decoder.h"
#include "dotasm/ISA/Effects.h"
#include "dotasm/ISA/WaitModel.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::emu {

ArrayRef<uint8_t> DecodedCode::bytesAt(uint64_t Address) const {
  for (const Section &S : Sections)
    if (Address - S.Address < S.Bytes.size() && Address % 4 == 0)
      return S.Bytes.drop_front(Address - S.Address);
  return {};
}

static uint64_t keyOf(uint64_t Address, uint8_t Banks) {
  return Address << 8 | Banks;
}

DecodedInstruction &DecodedCode::reserve(uint64_t Address, uint8_t Banks) {
  DecodedInstruction &S = Instructions.emplace_back();
  S.Id = Instructions.size() - 1;
  S.Address = Address;
  S.Code.Banks = Banks;
  return S;
}

/// A wave that leaves the code is reported at the instruction that let it.
const DecodedInstruction *DecodedCode::successor(const DecodedInstruction &From,
                                                 uint64_t Address) {
  if (!holds(Address)) {
    DecodedInstruction &Beyond = reserve(From.Address);
    Beyond.Does = keep(failingAction(
        Fault::BadCode,
        Address == From.Address + From.Code.size()
            ? "the wave ran off the end of the code; is s_endpgm missing?"
            : "the branch leads out of the code"));
    return &Beyond;
  }
  uint8_t Banks = From.Code.operation() == Operation::SetVgprBanks
                      ? From.Code.Words[0]
                      : From.Code.Banks;
  DecodedInstruction *&Known = ByAddress[keyOf(Address, Banks)];
  if (!Known)
    Known = &reserve(Address, Banks);
  return Known;
}

ActionPtr DecodedCode::actionFor(const Instruction &I) const {
  for (const RegisterUse &Use : Effects(I))
    if (isVgpr(Use.Regs.First) && Use.Regs.end() > reg::Vgpr0 + NumVgprs)
      return failingAction(Fault::BadCode,
                           registerName(Use.Regs) + " is beyond the wave's " +
                               std::to_string(NumVgprs) +
                               " VGPRs; raise .amdhsa_next_free_vgpr");
  if (ActionPtr Found = selectAction(I, &Host))
    return Found;
  return failingAction(Fault::NotEmulated,
                       (I.form().name() + " is not emulated").str());
}

const Action *DecodedCode::sharedActionFor(const DecodedInstruction &S) {
  auto WordsOf = [](const Instruction &I) {
    return ArrayRef(I.Words, I.NumWords);
  };
  const DecodedInstruction *Like = std::exchange(
      Recent[size_t(hash_value(WordsOf(S.Code))) % Recent.size()], &S);
  return Like && WordsOf(Like->Code) == WordsOf(S.Code) &&
                 Like->Code.Banks == S.Code.Banks
             ? Like->Does
             : keep(actionFor(S.Code));
}

/// Whether it asks for what other workgroups may have written since the launch.
static bool isCoherentLoad(const Instruction &I) {
  constexpr int DeviceScope = 2;
  return I.form().Access == MemoryAccess::Loads &&
         (I.modifier(Modifier::Glc) ||
          I.modifier(Modifier::Scope) >= DeviceScope);
}

void DecodedCode::decode(DecodedInstruction &S) {
  ArrayRef<uint8_t> Bytes = bytesAt(S.Address);
  std::optional<Instruction> I = isa::decode(Target, Bytes);
  if (!I) {
    StringRef Kind = Bytes.empty() ? "" : skipUndecoded(Target, Bytes).Kind;
    S.Does = keep(
        Kind.empty()
            ? failingAction(Fault::BadCode,
                            "the wave reached bytes that are no instruction "
                            "of " +
                                Target.Cpu->Name.str())
            : failingAction(Fault::NotEmulated,
                            (Kind + " instructions are not emulated").str()));
    return;
  }

  const Form &F = I->form();
  I->Banks = S.Code.Banks;
  S.Code = *I;
  S.Does = sharedActionFor(S);
  S.Events = I->events();
  for (Queue Q : AllQueues)
    if (joins(S.Events, Q))
      S.Queues.add(Q);
  S.TakesTurn = F.Space != MemorySpace::ScratchSpace &&
                (F.Access == MemoryAccess::Updates || isCoherentLoad(*I));
  for (const RegisterUse &Use : Effects(*I)) {
    if (!RegisterSet::canHold(Use.Regs.First) || Use.Regs.end() > reg::End)
      continue;
    for (unsigned R = Use.Regs.First; R < Use.Regs.end(); ++R)
      S.Uses.add(R);
    if (Use.IsWritten && !S.Events.empty()) {
      S.Loaded = Use.Regs;
      S.LoadedRun = RegisterSet::runOf(Use.Regs);
      S.LoadedHalf = Use.Half;
    }
  }

  if (F.Flows == Flow::FallsThrough || F.Flows == Flow::Branches)
    S.Next = successor(S, S.Address + I->size());
  if (I->hasBranchTarget())
    S.Target = successor(S, I->branchTarget(S.Address));
}

/// Whether the next access to the same memory, before any barrier, is a
/// compare-and-swap. That is how compilers make the atomics that hardware
/// lacks.
static bool seedsAtomic(const DecodedInstruction &Load) {
  constexpr unsigned MaxDistance = 256;
  MemorySpace Space = Load.Code.form().Space;
  const DecodedInstruction *S = Load.Next;
  for (unsigned Distance = 0;
       S && S->Code.Description && Distance < MaxDistance;
       ++Distance, S = S->Next ? S->Next : S->Target) {
    const Form &F = S->Code.form();
    if (F.Semantics == Operation::Barrier ||
        F.Semantics == Operation::BarrierWait)
      return false;
    if (F.Space == Space && F.Access != MemoryAccess::NoAccess &&
        F.Kind != Format::Smem)
      return F.Semantics == Operation::CompareSwap ||
             F.Semantics == Operation::CompareSwapReversed;
  }
  return false;
}

const DecodedInstruction &DecodedCode::at(uint64_t Address, uint8_t Banks) {
  std::lock_guard Guard(Lock);
  DecodedInstruction *&Known = ByAddress[keyOf(Address, Banks)];
  if (Known)
    return *Known;
  size_t First = Instructions.size();
  Known = &reserve(Address, Banks);
  for (size_t Id = First; Id < Instructions.size(); ++Id)
    if (!Instructions[Id].Does)
      decode(Instructions[Id]);
  for (size_t Id = First; Id < Instructions.size(); ++Id) {
    DecodedInstruction &S = Instructions[Id];
    if (S.Code.Description && S.Code.form().Access == MemoryAccess::Loads &&
        !S.Code.modifier(Modifier::ToLds) &&
        (isCoherentLoad(S.Code) || seedsAtomic(S)))
      S.IsAtomicLoad = S.TakesTurn = true;
  }
  findStretches(Instructions, First, Stretches);
  return Instructions[First];
}

size_t DecodedCode::size() {
  std::lock_guard Guard(Lock);
  return Instructions.size();
}

const DecodedInstruction &DecodedCode::operator[](size_t Id) {
  std::lock_guard Guard(Lock);
  return Instructions[Id];
}

} // namespace dotasm::emu
