// LLVM sets up sixty sections that it knows, most of them for DWARF, which
// takes a twentieth of a small kernel's run. So all but `.text` and `.rodata`
// wait until something may use or name one.

#ifndef DOTASM_ASM_STANDARDSECTIONS_H
#define DOTASM_ASM_STANDARDSECTIONS_H

#include "llvm/MC/MCObjectFileInfo.h"

namespace dotasm::assembler {

class StandardSections final : llvm::MCObjectFileInfo {
public:
  explicit StandardSections(llvm::MCContext &Context);

  /// Context must have been given to the constructor.
  static void need(llvm::MCContext &Context);
  /// Does so if Name may be that of one, which is also a symbol's.
  static void needForName(llvm::StringRef Name, llvm::MCContext &Context);
  /// Does so if Text may hold such a name.
  static void needFor(llvm::StringRef Text, llvm::MCContext &Context);

private:
  bool IsComplete = false;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_STANDARDSECTIONS_H
