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

void StandardSections::needForName(StringRef Name, MCContext &Context) {
  if (!Name.consume_front("."))
    return;
  StringRef Word = Name.take_while(isLower);
  if (!Word.empty() && Word != "text" && Word != "rodata")
    need(Context);
}

void StandardSections::needFor(StringRef Text, MCContext &Context) {
  for (size_t At = 0; At < Text.size(); ++At)
    needForName(Text.drop_front(At), Context);
}

} // namespace dotasm::assembler
