// The words of one instruction, and what is left open in them.

#ifndef DOTASM_ASM_SCANNEDINSTRUCTION_H
#define DOTASM_ASM_SCANNEDINSTRUCTION_H

#include "Expr/ExprValue.h"

#include "dotasm/ISA/Form.h"
#include "dotasm/Support/BlockNames.h"

#include "llvm/ADT/StringRef.h"

namespace dotasm::assembler {

struct ScannedInstruction {
  enum class FixupKind : uint8_t {
    None,
    Branch,  ///< The signed count of words in the low half of the first word.
    Literal, ///< The last word.
    WideLiteral, ///< The last two.
  };

  const isa::Form *Description = nullptr; ///< Of the first half.
  uint32_t Words[isa::MaxWords];
  uint8_t NumWords = 0;
  FixupKind Fixup = FixupKind::None;
  /// One past the highest of the VGPRs and of s0-s105 written out in the text.
  uint16_t VgprsUsed = 0, SgprsUsed = 0;
  BlockNames::Uses Names;
  const llvm::MCExpr *FixupValue = nullptr;
  llvm::StringRef FixupText;

  /// How many of the last words are a literal that is not known yet.
  unsigned openWords() const {
    return Fixup == FixupKind::WideLiteral ? 2 : Fixup == FixupKind::Literal;
  }
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_SCANNEDINSTRUCTION_H
