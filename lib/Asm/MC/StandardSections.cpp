#include "MC/StandardSections.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSectionELF.h"

using namespace llvm;

namespace dotasm::assembler {

StandardSections::StandardSections(MCContext &Context) {
  using namespace ELF;
  TextSection =
      Context.getELFSection(".text", SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR);
  ReadOnlySection = Context.getELFSection(".rodata", SHT_PROGBITS, SHF_ALLOC);
  Context.setObjectFileInfo(this);
}

void StandardSections::need(MCContext &Context) {
  auto &Own = const_cast<StandardSections &>(
      static_cast<const StandardSections &>(*Context.getObjectFileInfo()));
  if (!std::exchange(Own.IsComplete, true))
    Own.initMCObjectFileInfo(Context, /*PIC=*/false);
}

void StandardSections::needFor(StringRef Text, MCContext &Context) {
  for (size_t At = 0; At + 1 < Text.size(); ++At) {
    if (Text[At] != '.' || !isLower(Text[At + 1]))
      continue;
    StringRef Word = Text.drop_front(At + 1).take_while(isLower);
    if (Word != "text" && Word != "rodata")
      return need(Context);
  }
}

} // namespace dotasm::assembler
