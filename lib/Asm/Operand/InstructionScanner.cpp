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

[[gnu::always_inline]] static inline bool
addStrayBits(const WrittenStatement &S, isa::Instruction &I,
             ScanContext &Context) {
  if (!S.StrayBits)
    return true;
  isa::flipBits(I, S.StrayBits);
  return !(S.StrayBits & ~isa::unusedBits(I.form())) ||
         refuseStrayBits(S, I.form(), Context);
}

[[gnu::always_inline]] static inline bool
finish(const StatementScanner &First, const StatementScanner *Second,
       const isa::Target &Target, ScanContext &Context, VgprBanks &Banks,
       ScannedInstruction &Result) {
  std::vector<isa::Problem> Problems;
  std::optional<isa::Instruction> I = isa::matchPresent(
      First.statement(), Second ? &Second->statement() : nullptr, Target,
      Problems);
  for (const isa::Problem &P : Problems) {
    StringRef Where =
        (P.InSecondHalf && Second ? *Second : First).statement().textOf(P);
    if (P.Class.empty())
      Context.error(Where, P.Message);
    else
      Context.warning(Where, P.Class, P.Message);
  }
  if (!I || !addStrayBits(First.statement(), *I, Context) ||
      (Second && !addStrayBits(Second->statement(), *I, Context)))
    return false;
  if (Target.has(isa::Feature::VgprBanks) &&
      !Banks.follow(*I, First.statement(),
                    Second ? &Second->statement() : nullptr, Result, Context))
    return false;
  std::ranges::copy(I->Words, Result.Words);
  Result.NumWords = I->NumWords;
  Result.Description = I->Description;
  if (Result.FixupValue)
    Result.Fixup = I->hasBranchTarget() ? ScannedInstruction::FixupKind::Branch
                   : I->hasWideLiteral()
                       ? ScannedInstruction::FixupKind::WideLiteral
                       : ScannedInstruction::FixupKind::Literal;
  return true;
}

[[gnu::always_inline]] static inline bool
scanHalves(StringRef Mnemonic, Cursor &C, const isa::Target &Target,
           ScanContext &Context, VgprBanks &Banks, ScannedInstruction &Result) {
  StatementScanner First(C, Target, Context, Result);
  if (!First.scan(Mnemonic))
    return false;
  if (*C.Ptr != ':')
    return finish(First, nullptr, Target, Context, Banks, Result);
  C.Ptr += 2;
  StatementScanner Second(C, Target, Context, Result);
  Second.follow(First);
  if (!Second.scan(C.identifier()))
    return false;
  if (*C.Ptr != ':')
    return finish(First, &Second, Target, Context, Banks, Result);
  Context.error({C.Ptr, 2}, "a dual instruction has only two halves");
  return false;
}

bool InstructionScanner::scanText(StringRef Mnemonic, Cursor &At,
                                  const isa::Target &Target,
                                  ScannedInstruction &Result) {
  ScanContext Context(Outside, Mnemonic);
  Result = {};
  if (!scanHalves(Mnemonic, At, Target, Context, Banks, Result)) {
    At.Ptr = Mnemonic.data();
    return false;
  }
  if (Context.isSelfContained() && !Banks.isAnySet())
    Repeats.remember(Result, At.Ptr, Target.Wave64);
  return true;
}

} // namespace dotasm::assembler
