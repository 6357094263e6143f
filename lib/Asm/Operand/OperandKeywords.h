// The words that mean something among an instruction's operands.

#ifndef DOTASM_ASM_OPERANDKEYWORDS_H
#define DOTASM_ASM_OPERANDKEYWORDS_H

#include "dotasm/ISA/Register.h"
#include "dotasm/ISA/Syntax.h"

namespace dotasm::assembler {

struct Keyword {
  enum Kinds : uint8_t {
    Register,
    Off,
    Flag,   ///< glc, noglc, row_mirror: sets Sets to Value.
    Keyed,  ///< offset:..., and for a DPP pattern Value is its first code.
    Divide, ///< div:2, the other key of OutputScale.
    Neg,
    Abs,
    Sext,
    Lit, ///< Value is 1 for lit64.
  };

  llvm::StringRef Name;
  Kinds Kind;
  isa::Modifier Sets = {};
  uint16_t Value = 0;
  isa::RegRange Regs = {};
  /// If not, it is a keyword only in the instructions that have its modifier.
  bool IsReserved = true;

  /// Whether it is a whole operand or modifier by itself.
  bool standsAlone() const {
    return Kind == Register || Kind == Off || Kind == Flag;
  }
  /// Whether it takes an operand in parentheses.
  bool wraps() const {
    return Kind == Neg || Kind == Abs || Kind == Sext || Kind == Lit;
  }
};

/// Finds a keyword in any mix of cases.
const Keyword *findKeyword(llvm::StringRef Name);

/// Whether an operand spelt Name would be read as a register, `off` or a
/// modifier, so that a kernel block cannot give that name to anything else.
bool isReservedName(llvm::StringRef Name);

/// "; did you mean ...?" for a misspelt modifier.
std::string suggestModifier(llvm::StringRef Name);

} // namespace dotasm::assembler

#endif // DOTASM_ASM_OPERANDKEYWORDS_H
