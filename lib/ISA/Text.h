// The pieces that the printer is made of. They append to a string, which is
// several times faster than a stream.

#ifndef DOTASM_ISA_TEXT_H
#define DOTASM_ISA_TEXT_H

#include "dotasm/ISA/Instruction.h"

namespace dotasm::isa {

void appendNumber(std::string &Out, int64_t Value, int Base = 10);
void appendRegister(std::string &Out, RegRange Range);

inline void appendHex(std::string &Out, int64_t Value) {
  Out += Value < 0 ? "-0x" : "0x";
  appendNumber(Out, Value < 0 ? -Value : Value, 16);
}

/// A number in an operand's or a modifier's notation.
void appendInNotation(std::string &Out, int64_t Value, Notation Written,
                      const Processor &Cpu);

/// The modifiers that are not at their defaults, each after a space.
void appendModifiers(std::string &Out, const Instruction &I,
                     const Processor &Cpu, ModifierSet Skipped);

} // namespace dotasm::isa

#endif // DOTASM_ISA_TEXT_H
