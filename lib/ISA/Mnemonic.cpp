// Mnemonics as people write them, and what to say of one that is not there.

#include "dotasm/ISA/Matcher.h"
#include "dotasm/Support/Spelling.h"

using namespace llvm;

namespace dotasm::isa {

[[gnu::always_inline]] static inline Suffix takeSuffix(StringRef &Name) {
  if (Name.consume_back("_e32"))
    return Suffix::E32;
  if (Name.consume_back("_e64"))
    return Suffix::E64;
  if (Name.consume_back("_dpp"))
    return Name.consume_back("_e64") ? Suffix::E64Dpp : Suffix::Dpp;
  return Name.consume_back("_sdwa") ? Suffix::Sdwa : Suffix::None;
}

[[gnu::cold]] static const Mnemonic *readInLowerCase(StringRef Text,
                                                     Suffix &Wanted) {
  std::string Lower = Text.lower();
  return Lower == Text ? nullptr : readMnemonic(Lower, Wanted);
}

const Mnemonic *readMnemonic(StringRef Text, Suffix &Wanted) {
  StringRef Bare = Text;
  Wanted = takeSuffix(Bare);
  const Mnemonic *M = findMnemonic(Bare);
  return M ? M : readInLowerCase(Text, Wanted);
}

std::string explainUnknown(StringRef Text, const Processor *Cpu) {
  std::string Lower = Text.lower();
  StringRef Bare = Lower;
  takeSuffix(Bare);
  NearestName Nearest(Bare);
  for (const Mnemonic &M : mnemonics())
    if (!Cpu || Cpu->isIn(M.processors()))
      Nearest.consider(M.name());
  return "unknown instruction '" + Text.str() + "'" + Nearest.suggestion();
}

std::string explainAbsence(const Mnemonic &Name, const Processor &Cpu) {
  ProcessorSet Others = Name.processors();
  std::string Message = Cpu.Name.str() + " has no " + Name.name().str() + "; " +
                        describe(Others) + " do";
  // The same record may be here under an older name.
  for (unsigned Other = 0; Other < NumFamilies; ++Other)
    for (const Form &Elsewhere : Name.forms(Family(Other)).take_front())
      for (const Form &F : forms())
        if (F.Record == Elsewhere.Record && Cpu.isIn(F.Processors))
          return Message + "; here it is called " + F.name().str();
  return Message;
}

} // namespace dotasm::isa
