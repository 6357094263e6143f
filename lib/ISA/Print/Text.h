// The pieces that the printer is made of. They append to a string, which is
// several times faster than a stream.

#ifndef DOTASM_ISA_TEXT_H
#define DOTASM_ISA_TEXT_H

#include "dotasm/ISA/Instruction.h"

namespace dotasm::isa {

void appendNumber(std::string &Out, int64_t Value, int Base = 10);
void appendRegister(std::string &Out, RegRange Range);

/// The same into a buffer with room for MaxRegisterText. Returns the end.
char *writeRegister(char *To, RegRange Range);
inline constexpr unsigned MaxRegisterText = 32;

inline void appendHex(std::string &Out, int64_t Value) {
  Out += Value < 0 ? "-0x" : "0x";
  appendNumber(Out, Value < 0 ? -Value : Value, 16);
}

/// A number in an operand's or a modifier's notation.
void appendInNotation(std::string &Out, int64_t Value, Notation Written,
                      const Processor &Cpu);

/// Whether the modifier's bits are those of its default. Faster than its value.
inline bool hasDefault(const Instruction &I, const ModifierInfo &Info) {
  return Info.Bits.get(I.Words) == uint32_t(Info.Default + Info.Bias);
}

/// The modifiers that are not at their defaults, each after a space.
void appendModifiers(std::string &Out, const Instruction &I,
                     const Processor &Cpu, ModifierSet Skipped);

} // namespace dotasm::isa

#endif // DOTASM_ISA_TEXT_H
