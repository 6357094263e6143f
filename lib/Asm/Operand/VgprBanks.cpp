#include "Operand/VgprBanks.h"

#include "dotasm/ISA/Effects.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::assembler {

namespace {

/// The banks that an instruction's registers are in.
struct Demand {
  unsigned Banks = 0, Mask = 0;
  /// The first operand that the banks in force do not give, and one that
  /// contradicts another.
  StringRef Unmet, Contradicting;
};

} // namespace

/// As in LLVM, a number below 256 is only what goes into the field, and says
/// nothing of the bank. A name means its own registers.
static void addDemands(const isa::Form &F, const WrittenStatement &S,
                       unsigned Named, unsigned InForce, Demand &All) {
  for (uint8_t At = 0; At < S.NumOperands; ++At) {
    const isa::WrittenOperand &W = S.Operands[At];
    if (W.Kind != isa::WrittenOperand::Register || !isa::isVgpr(W.Regs.First))
      continue;
    unsigned Bank = (W.Regs.First - isa::reg::Vgpr0) / isa::reg::NumVgprs;
    if (!Bank && !(Named >> At & 1))
      continue;
    unsigned Shift = isa::describeWritten(F, S, At).BankShift;
    unsigned Mask = uint8_t(3U << Shift), Bits = Bank << Shift;
    if ((All.Banks ^ Bits) & All.Mask & Mask)
      All.Contradicting = S.textOf({.Operand = At});
    if ((InForce ^ Bits) & Mask && All.Unmet.empty())
      All.Unmet = S.textOf({.Operand = At});
    All.Banks |= Bits;
    All.Mask |= Mask;
  }
}

bool VgprBanks::follow(const isa::Instruction &I, const WrittenStatement &First,
                       const WrittenStatement *Second,
                       ScannedInstruction &Scanned, ScanContext &Context) {
  if (I.operation() == isa::Operation::SetVgprBanks)
    InForce = I.Words[0];
  else if (I.form().Flows == isa::Flow::EndsWave)
    InForce = 0;

  if (InForce) {
    isa::Instruction Banked = I;
    Banked.Banks = InForce;
    for (const isa::RegisterUse &Use : isa::Effects(Banked))
      if (isa::isVgpr(Use.Regs.First))
        Scanned.VgprsUsed = std::max<unsigned>(
            Scanned.VgprsUsed, Use.Regs.end() - isa::reg::Vgpr0);
  }

  Demand All;
  addDemands(I.form(), First, Scanned.Names.Registers, InForce, All);
  if (Second)
    addDemands(*I.Partner, *Second,
               Scanned.Names.Registers >> First.NumOperands, InForce, All);
  if (!All.Contradicting.empty())
    Context.error(All.Contradicting,
                  "the halves of a dual instruction share their banks of 256 "
                  "VGPRs, and this is in another than the first half's");
  else if (!All.Unmet.empty())
    Context.error(All.Unmet,
                  "this is not in the bank of 256 VGPRs that its place has "
                  "here; put 's_set_vgpr_msb 0x" +
                      utohexstr((InForce & ~All.Mask) | All.Banks, true) +
                      "' before this line");
  return All.Contradicting.empty() && All.Unmet.empty();
}

} // namespace dotasm::assembler
