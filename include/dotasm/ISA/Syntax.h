// The names of modifiers and of symbolic values, from td/Symbols.td.

#ifndef DOTASM_ISA_SYNTAX_H
#define DOTASM_ISA_SYNTAX_H

#include "dotasm/ISA/Form.h"

#include <optional>

namespace dotasm::isa {

struct ModifierSyntax {
  llvm::StringLiteral Spelling;
  ModifierStyle Style;
  SymbolGroup Symbols;
  /// If not, the word is a modifier only where the instruction has it.
  bool IsReserved = true;
};
const ModifierSyntax &syntaxOf(Modifier M);

struct Symbol {
  llvm::StringLiteral Name;
  uint16_t Value;
  ProcessorSet Processors;
};
/// Those of every processor.
llvm::ArrayRef<Symbol> symbols(SymbolGroup Group);
std::optional<unsigned> symbolValue(SymbolGroup Group, llvm::StringRef Name,
                                    const Processor &Cpu);
/// Empty if the value has no name.
llvm::StringRef symbolName(SymbolGroup Group, unsigned Value,
                           const Processor &Cpu);

/// The names of `th:` values for a form's kind of access.
SymbolGroup hintsOf(const Form &F);

/// One of the counts that an operand such as s_waitcnt's packs together.
struct Subfield {
  llvm::StringLiteral Name;
  Notation Of;
  SymbolGroup Symbols;
  Field Bits;
  ProcessorSet Processors;

  bool belongsTo(Notation N, const Processor &Cpu) const {
    return Of == N && Cpu.isIn(Processors);
  }
};
llvm::ArrayRef<Subfield> subfields();

/// The parts of other packed operands.
namespace fields {
inline constexpr Field HardwareRegisterId{0, 6}, HardwareRegisterOffset{6, 5},
    HardwareRegisterSizeLess1{11, 5};
/// GFX10's messages; later ones are eight bits of id and nothing else.
inline constexpr Field MessageId{0, 4}, MessageOperation{4, 3},
    MessageStream{8, 2};
/// A swizzle below QuadSwizzle computes ((lane & and) | or) ^ xor.
inline constexpr Field SwizzleAnd{0, 5}, SwizzleOr{5, 5}, SwizzleXor{10, 5};
inline constexpr uint32_t QuadSwizzle = 0x8000, RotateSwizzle = 0xc000,
                          FftSwizzle = 0xe000;
inline constexpr Field RotateLeft{10, 1}, RotateCount{5, 5}, FftPattern{0, 5};
/// An attribute is four times its number plus the index of its channel.
inline constexpr llvm::StringLiteral Channels = "xyzw";
} // namespace fields

/// The names of a GFX10 message's operations; NoSymbols if it takes none.
SymbolGroup operationsOf(unsigned Message, const Processor &Cpu);
/// Whether the three parts make a message that has a name.
bool isNamedMessage(unsigned Message, unsigned Operation, unsigned Stream,
                    const Processor &Cpu);

/// The pattern of a dpp_ctrl code, or null if it has none.
const Symbol *dppPatternOf(unsigned Code);
/// The values that a pattern's argument can have; both 0 if it takes none.
std::pair<unsigned, unsigned> dppArgumentRange(const Symbol &Pattern);

/// The length of a graphics encoding, whatever its opcode.
struct OpaqueEncoding {
  llvm::StringLiteral Kind, MnemonicPrefix;
  Field MarkBits;
  uint32_t Mark;
  uint8_t NumWords;
  Field ExtraWords;
  ProcessorSet Processors;
};
llvm::ArrayRef<OpaqueEncoding> opaqueEncodings();

} // namespace dotasm::isa

#endif // DOTASM_ISA_SYNTAX_H
