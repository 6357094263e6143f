#include "Operand/InstructionScanner.h"

#include "Operand/StatementScanner.h"

#include "dotasm/ISA/StrayBits.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dotasm::assembler {

[[gnu::cold]] static bool refuseStrayBits(const WrittenStatement &S,
                                          const isa::Form &F,
                                          ScanContext &Context) {
  uint64_t Unused = isa::unusedBits(F);
  auto [Start, End] = S.StrayBitsText;
  Context.error({Start, size_t(End - Start)},
                "this form of " + F.name() + " can have " +
                    (Unused ? "only the stray bits 0x" + utohexstr(Unused, true)
                            : "no stray bits") +
                    "; drop the modifier");
  return false;
}

static bool addStrayBits(const WrittenStatement &S, isa::Instruction &I,
                         ScanContext &Context) {
  if (!S.StrayBits)
    return true;
  isa::flipBits(I, S.StrayBits);
  return !(S.StrayBits & ~isa::unusedBits(I.form())) ||
         refuseStrayBits(S, I.form(), Context);
}

bool InstructionScanner::finish(const WrittenStatement &First,
                                const WrittenStatement *Second, const char *End,
                                const isa::Target &Target, ScanContext &Context,
                                ScannedInstruction &Result) {
  std::vector<isa::Problem> Problems;
  std::optional<isa::Instruction> I =
      isa::matchPresent(First, Second, Target, Problems);
  for (const isa::Problem &P : Problems) {
    StringRef Where = (P.InSecondHalf && Second ? *Second : First).textOf(P);
    if (P.Class.empty())
      Context.error(Where, P.Message);
    else
      Context.warning(Where, P.Class, P.Message);
  }
  if (!I || !addStrayBits(First, *I, Context) ||
      (Second && !addStrayBits(*Second, *I, Context)))
    return false;
  bool HadBanks = Banks.isAnySet();
  if (Target.has(isa::Feature::VgprBanks) &&
      !Banks.follow(*I, First, Second, Result, Context))
    return false;
  std::ranges::copy(I->Words, Result.Words);
  Result.NumWords = I->NumWords;
  Result.Description = I->Description;
  if (Result.FixupValue)
    Result.Fixup = I->hasBranchTarget() ? ScannedInstruction::FixupKind::Branch
                   : I->hasWideLiteral()
                       ? ScannedInstruction::FixupKind::WideLiteral
                       : ScannedInstruction::FixupKind::Literal;

  const char *Start = First.MnemonicText.Start;
  if (Context.isSelfContained() && !HadBanks && !Banks.isAnySet())
    Known.learn({StringRef(Start, End - Start), Context.holes(), First, Second,
                 *I, Result},
                Target);
  return true;
}

bool InstructionScanner::scanHalves(StringRef Mnemonic, Cursor &C,
                                    const isa::Target &Target,
                                    ScannedInstruction &Result) {
  ScanContext Context(Outside, Mnemonic);
  StatementScanner First(C, Target, Context, Result);
  if (!First.scan(Mnemonic))
    return false;
  if (*C.Ptr != ':')
    return finish(First.statement(), nullptr, C.Ptr, Target, Context, Result);
  C.Ptr += 2;
  StatementScanner Second(C, Target, Context, Result);
  Second.follow(First);
  if (!Second.scan(C.identifier()))
    return false;
  if (*C.Ptr != ':')
    return finish(First.statement(), &Second.statement(), C.Ptr, Target,
                  Context, Result);
  Context.error({C.Ptr, 2}, "a dual instruction has only two halves");
  return false;
}

bool InstructionScanner::scan(StringRef Mnemonic, Cursor &At,
                              const isa::Target &Target,
                              ScannedInstruction &Result) {
  if (scanHalves(Mnemonic, At, Target, Result))
    return true;
  At.Ptr = Mnemonic.data();
  return false;
}

} // namespace dotasm::assembler
