#include "Analysis/ValueTracker.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::analysis {

static Value negate(Value V) {
  return V.Kind == Value::Constant && !V.IsSeveral ? Value{V.Kind, -V.Number}
                                                   : Value();
}

static std::optional<uint8_t> laneOf(const KnownValues &Known,
                                     const Instruction &I) {
  Value Lane = Known.get(I.operand(Role::Src1));
  if (Lane.Kind != Value::Constant || Lane.IsSeveral)
    return std::nullopt;
  return Lane.Number % (I.Wave64 ? 64 : 32);
}

/// A call through the global offset table reads what the loader puts there.
Value ValueTracker::loadPointer(uint64_t Address) const {
  auto Found = Around.Pointers.find(Address);
  return Found == Around.Pointers.end()
             ? Value()
             : Value{Value::Address, uint32_t(Found->second)};
}

/// A quick test, as nearly all instructions yield nothing.
bool ValueTracker::mayYieldValue(const KnownValues &Known,
                                 const Step &S) const {
  auto Reads = [&](const Access &A) { return A.IsRead && !A.IsImplied; };
  auto KnowsSources = [&] {
    return all_of(Steps.accesses(S), [&](const Access &A) {
      return !Reads(A) || Known.mayKnow(A.Regs);
    });
  };
  switch (S.operation()) {
  case Operation::GetPc:
    return true;
  case Operation::ReadLane:
    return KnowsSources();
  case Operation::Add:
  case Operation::Subtract:
  case Operation::SelectByScc:
  case Operation::MoveIfScc:
    return S.Runs == Unit::ScalarAlu && KnowsSources();
  case Operation::Move:
    if (S.Runs == Unit::ScalarAlu || S.Runs == Unit::ScalarMemory)
      return KnowsSources();
    break;
  default:
    if (!S.IsDual)
      return false;
  }
  return S.Runs == Unit::VectorAlu &&
         S.Form->Extended == Extension::NoExtension &&
         any_of(Steps.accesses(S), [&](const Access &A) {
           return A.IsWritten && Watched.overlaps(A.Regs);
         });
}

void ValueTracker::evaluate(const KnownValues &Known, const Step &S,
                            const Instruction &I, Results &Out) const {
  Operand Result = I.operand(Role::Dst), First = I.operand(Role::Src0);
  if (!Result.isRegister())
    return;
  Reg Register = Result.Regs.First;
  auto Yield = [&](Value V) { Out.push_back({Register, V}); };

  if (S.Runs == Unit::ScalarMemory) {
    Value From = Known.sum(Known.get(I.operand(Role::ScalarBase)),
                           Known.get(I.operand(Role::ScalarOffset)));
    if (From.Kind == Value::Address && !From.IsSeveral)
      Yield(loadPointer(From.Number + I.modifier(Modifier::Offset)));
    return;
  }
  if (I.operation() == Operation::GetPc)
    return Yield({Value::Address, uint32_t(Steps.addressOf(S) + I.size())});
  if (Result.ValueType.isFloat() ||
      (First.isRegister() && First.ValueType.Width < 32))
    return;
  switch (I.operation()) {
  case Operation::Move:
    if (Result.ValueType.Width < 32)
      break;
    Yield(Known.get(First));
    if (Result.Regs.Count == 2 && First.isRegister())
      Out.push_back({Reg(Register + 1), Known.get(First.Regs.First + 1)});
    break;
  case Operation::Add:
    // A zero in a literal is a reference to a symbol of another object.
    if (I.hasLiteral() && !I.literal())
      break;
    Yield(Known.sum(Known.get(First), Known.get(I.operand(Role::Src1))));
    break;
  case Operation::Subtract:
    Yield(
        Known.sum(Known.get(First), negate(Known.get(I.operand(Role::Src1)))));
    break;
  case Operation::SelectByScc:
    Yield(Known.either(Known.get(First), Known.get(I.operand(Role::Src1))));
    break;
  case Operation::MoveIfScc:
    Yield(Known.either(Known.get(First), Known.get(Register)));
    break;
  case Operation::ReadLane:
    if (std::optional<uint8_t> Lane = laneOf(Known, I))
      Yield(Known.get(First.Regs.First, *Lane));
    break;
  default:
    break;
  }
}

/// Compilers keep SGPRs in the lanes of a VGPR while they have no room.
void ValueTracker::writeLane(KnownValues &Known, const Step &S) const {
  Instruction I = Steps.instruction(S);
  RegRange Regs = I.operand(Role::Dst).Regs;
  std::optional<uint8_t> Lane = laneOf(Known, I);
  if (!Lane)
    return Known.forget(Regs);
  Value Kept = Known.get(I.operand(Role::Src0));
  Known.forgetLane(Regs.First, *Lane);
  if (Kept.Kind != Value::Constant)
    Known.set(Regs.First, Kept, *Lane);
}

void ValueTracker::forgetWritten(KnownValues &Known, const Step &S) const {
  if (S.Form->is(Trait::IndexesRegisters) &&
      S.operation() != Operation::MoveFromIndexed)
    Known.forgetFile(S.Runs == Unit::VectorAlu);
  forgetResults(Known, S);
}

void ValueTracker::follow(KnownValues &Known, const Step &S) const {
  if (S.operation() == Operation::WriteLane)
    return writeLane(Known, S);
  if (!mayYieldValue(Known, S))
    return forgetWritten(Known, S);
  Results Out;
  Instruction I = Steps.instruction(S);
  evaluate(Known, S, I, Out);
  if (I.isDual())
    evaluate(Known, S, I.second(), Out);
  forgetWritten(Known, S);
  for (const Result &R : Out)
    Known.set(R.Register, R.Holds);
}

/// Code that calls through a register after a call, without setting it again,
/// knows that the callee kept it.
void ValueTracker::leave(KnownValues &Known, Exit How) const {
  if (How != Exit::Return)
    Known.forgetAllButAddresses();
}

} // namespace dotasm::analysis
