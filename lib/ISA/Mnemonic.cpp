// Mnemonics as people write them, and what to say of one that is not there.

#include "dotasm/ISA/Decoder.h"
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

static std::string explainGraphics(StringRef Name) {
  return "dotasm does not support " + graphicsKind(Name).str() +
         " instructions such as " + Name.str() + "; write its words with .long";
}

std::string explainUnknown(StringRef Text, const Processor *Cpu) {
  std::string Lower = Text.lower();
  if (!graphicsKind(Lower).empty())
    return explainGraphics(Lower);
  StringRef Bare = Lower;
  takeSuffix(Bare);
  NearestName Nearest(Bare);
  for (const Mnemonic &M : mnemonics())
    if (!Cpu || Cpu->isIn(M.processors()))
      Nearest.consider(M.name());
  return "unknown instruction '" + Text.str() + "'" + Nearest.suggestion();
}

std::string explainAbsence(const Mnemonic &Name, const Processor &Cpu) {
  // GFX10 has interpolation among its compute opcodes; the others may have it
  // too.
  if (!graphicsKind(Name.name()).empty())
    return explainGraphics(Name.name());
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
