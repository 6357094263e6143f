#include "Analysis/Patterns.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::analysis {

static constexpr size_t MaxPatterns = 2048;

/// Finds the bits that can change A's register but not what kind it is, nor its
/// alignment.
static AccessPattern patternOf(const Instruction &I, const Access &A,
                               const OperandInfo *Info) {
  AccessPattern Result = {A, A.Regs.First};
  if (!Info || (!A.isVgpr() && !isSgpr(A.Regs.First)))
    return Result;
  // The field leaves out the number's lowest Omitted bits.
  unsigned Omitted = 0;
  switch (Info->Coded) {
  case Coding::SgprQuad:
    Omitted = 2;
    break;
  case Coding::SgprPair:
  case Coding::OtherParity:
    Omitted = 1;
    break;
  case Coding::SourceCode:
  case Coding::VgprNumber:
  case Coding::EnabledVgpr:
    break;
  default:
    return Result;
  }
  unsigned Low = Info->Bits.Low, Kept = Omitted;
  bool HasHalfInNumber = Info->HighBit == Low + 7;
  unsigned Width = std::min(A.isVgpr() && !HasHalfInNumber ? 8U : 7U,
                            Info->Bits.Width + Omitted);
  if (!A.isVgpr() && A.Regs.Count > 1)
    Kept = std::max(Kept, A.Regs.Count == 2 ? 1U : 2U);
  // The parity of a dual instruction's first result is that of its second too.
  if (I.isDual() && I.form().NumWords == 2 && A.isVgpr() &&
      Low == I.form().operand(Role::Dst)->Bits.Low)
    Kept = 1;

  Result.Word = Low / 32;
  Result.Rotation = (Low - Omitted) % 32;
  Result.Mask = (1U << Width) - (1U << Kept);
  Result.Model.Regs.First &= ~Result.Mask;
  Result.LastFirst = (A.isVgpr() ? reg::CodeEnd : reg::NumSgprs) - A.Regs.Count;
  return Result;
}

/// Numbers are no part of a step, but for those of a wait.
static void freeNumbers(const Instruction &I, const Step &S, FormWords &Fixed) {
  if (S.waitsForCounters() || S.waitsForAlu())
    return;
  // The inline constants 0 to 63.
  constexpr unsigned SmallWidth = 6, SmallCodes = 2;
  for (const OperandInfo &Info : I.form().operands()) {
    if (Info.Coded == Coding::PlainNumber)
      Info.Bits.set(Fixed.data(), 0);
    else if (Info.Coded == Coding::SourceCode &&
             Info.Bits.get(I.Words) >> SmallWidth == SmallCodes)
      Field{Info.Bits.Low, SmallWidth}.set(Fixed.data(), 0);
  }
  for (Modifier M : {Modifier::Offset, Modifier::Offset0, Modifier::Offset1})
    if (const ModifierInfo *Info = I.form().modifier(M))
      Info->Bits.set(Fixed.data(), 0);
}

void Patterns::learn(const Instruction &I, const Step &S,
                     std::span<const Access> Accesses,
                     ArrayRef<const OperandInfo *> Operands) {
  // An image has many registers in one operand, and a scaled product its last
  // in a fourth word.
  if (I.form().Space == MemorySpace::ImageSpace || I.form().NumWords > 3 ||
      I.form().Kind == Format::Exp)
    return;
  // op_sel can pick the second register of a pair.
  for (auto [A, Info] : zip(Accesses, Operands))
    if (Info && I.form().Kind == Format::Vop3p &&
        A.Regs.Count < Info->Registers[I.Wave64])
      return;
  if (Known.empty() || Known.size() == MaxPatterns) {
    Known.clear();
    FreeInGroup.resize(1 << LeadingBits);
    Buckets.assign(1 << BucketBits, {});
  }
  Pattern &New = Known.emplace_back();
  New.Model = S;
  New.IsStraight = I.form().Flows == Flow::FallsThrough &&
                   I.operation() != Operation::SetVgprBanks;
  std::copy_n(I.Words, New.Bits.size(), New.Bits.begin());
  for (auto [Word, Fixed] : enumerate(New.Fixed))
    Fixed = Word < I.form().NumWords ? UINT32_MAX : 0;
  for (auto [A, Info] : zip_equal(Accesses, Operands)) {
    const AccessPattern &Added =
        New.Accesses.emplace_back(patternOf(I, A, Info));
    New.Fixed[Added.Word] &= ~Added.bits();
  }
  // An atomic's data and result share a field, and may differ in alignment.
  for (auto [A, Info] : zip_equal(New.Accesses, Operands))
    if (A.Mask)
      New.Fixed[A.Word] |= (A.bits() & -A.bits()) - (1U << Info->Bits.Low % 32);
  while (S.IsPlainVector && New.Accesses.size() < S.Vgprs.size())
    New.Accesses.push_back(New.Accesses.back());
  freeNumbers(I, S, New.Fixed);
  for (auto [Fixed, Identity] : zip(New.Fixed, I.form().Identity))
    Fixed |= Identity;

  FreeInGroup[groupOf(New.Bits)] |= ~firstTwo(New.Fixed);
  auto &Bucket = Buckets[bucketOf(New.Bits)];
  std::shift_right(Bucket.begin(), Bucket.end(), 1);
  Bucket.front() = Known.size() - 1;
}

} // namespace dotasm::analysis
