// A generator's kernel has hundreds of constants and labels that only the
// symbol table mentions. LLVM's writer would sort their names, for an object
// that never leaves memory. So they go round it, straight to the linker.

#ifndef DOTASM_ASM_PLAINLOCALS_H
#define DOTASM_ASM_PLAINLOCALS_H

#include "dotasm/CodeObject/ElfFile.h"

namespace llvm {
class MCELFStreamer;
class MCSymbol;
} // namespace llvm

namespace dotasm::assembler {

class PlainLocals {
public:
  /// After layout, takes them from the symbols that are to be written.
  void withhold(llvm::MCELFStreamer &Object);
  /// Puts them where they would have been in what was Written.
  void restore(llvm::MCELFStreamer &Object, codeobject::ElfFile &Written) const;

private:
  struct Withheld {
    const llvm::MCSymbol *Symbol;
    uint32_t KeptBefore;
  };
  std::vector<Withheld> Symbols;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_PLAINLOCALS_H
