// How far the numbers of a statement may vary, with match() choosing the same
// form, drawing no message, and changing nothing but their fields. A caller
// that meets the statement again with other numbers can so skip the matching.

#ifndef DOTASM_ISA_LEEWAY_H
#define DOTASM_ISA_LEEWAY_H

#include "dotasm/ISA/Matcher.h"

#include <bit>

namespace dotasm::isa {

/// The values from Min on, for so many Steps of 1 << StepBits.
struct Leeway {
  int64_t Min = 0;
  uint32_t Steps = 0;
  /// What each step adds to the instruction's word of that index.
  uint32_t Unit = 0;
  uint8_t Word = 0;
  uint8_t StepBits = 0;

  /// More than Steps for any other value.
  uint64_t stepsTo(int64_t Value) const {
    return std::rotr(uint64_t(Value) - Min, StepBits);
  }
};

class Leeways {
public:
  /// I is what match() made of the statements, without a Problem.
  Leeways(const Statement &First, const Statement *Second, const Instruction &I,
          const Target &T);

  /// Of an integer, or of the number of an operand's first VGPR or SGPR.
  /// Nothing if it must stay as it is.
  std::optional<Leeway> ofOperand(bool InSecondHalf, unsigned Index) const;
  /// Of a modifier that the first statement has.
  std::optional<Leeway> ofModifier(Modifier M) const;
  /// Whether the numbers constrain each other, so that the instruction stands
  /// only if validate() passes it.
  bool needValidation() const { return I.isDual() || NumSgprSources > 1; }

private:
  std::optional<Leeway> ofRegisters(const OperandInfo &Info,
                                    RegRange Regs) const;
  std::optional<Leeway> ofInteger(const Instruction &Half,
                                  const OperandInfo &Info, int64_t Value) const;

  const Statement &First;
  const Statement *Second;
  const Instruction &I;
  const Target &T;
  unsigned NumSgprSources = 0, NumLiterals = 0;
  /// Whether one of the mnemonic's forms takes only v0 to v127.
  bool HasNarrowForm = false;
  bool IsRigid;
};

} // namespace dotasm::isa

#endif // DOTASM_ISA_LEEWAY_H
