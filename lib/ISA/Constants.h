// From a number in the source to an inline constant or a literal.

#ifndef DOTASM_ISA_CONSTANTS_H
#define DOTASM_ISA_CONSTANTS_H

#include "dotasm/ISA/Matcher.h"

namespace dotasm::isa {

struct EncodedConstant {
  enum Faults : uint8_t {
    None,
    TooWide,      ///< An integer with more bits than a literal supplies.
    OutOfRange,   ///< A real that overflows or underflows the operand's type.
    NotAnInteger, ///< A real that an integer operand cannot hold.
  };
  enum Doubts : uint8_t {
    Exact,
    LowHalfLost,  ///< A double whose low word is not zero.
    ZeroExtended, ///< A negative number in an unsigned 64-bit operand.
  };

  Faults Fault = None;
  Doubts Doubt = Exact;
  uint16_t Code = 0; ///< An inline constant's, or code::Literal.
  uint64_t Literal = 0;
  bool IsWide = false;
};

/// How many bits an integer may have to become a literal.
unsigned integerWidth(ConstantKind Kind);

/// When a literal has two words, in an operand that accepts such a one.
enum class Widening : uint8_t { IfAsked, IfNeeded, Always };
Widening wideningIn(const Form &F, const OperandInfo &Info);

/// With FoldSigns, the operand's Neg and Abs are applied to the value.
EncodedConstant encodeConstant(const WrittenOperand &Written,
                               const OperandInfo &Info, bool FoldSigns,
                               Widening Widens);

/// The integer that encodes as the operand's literal, if any does, with the
/// `lit` or `lit64` that it needs.
std::optional<WrittenOperand> spellLiteral(const Instruction &I,
                                           const OperandInfo &Info);

} // namespace dotasm::isa

#endif // DOTASM_ISA_CONSTANTS_H
