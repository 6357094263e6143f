// One encoded instruction, and what its bits say.

#ifndef DOTASM_ISA_INSTRUCTION_H
#define DOTASM_ISA_INSTRUCTION_H

#include "dotasm/ISA/Form.h"
#include "dotasm/ISA/Register.h"

namespace dotasm::isa {

struct Operand {
  enum Kinds : uint8_t {
    Absent, ///< No such operand, `off`, or a result that is not returned.
    Register,
    Inline,
    Literal,
    Number, ///< A field of the instruction, sign-extended if its type is
            ///< signed.
  };

  Kinds Kind = Absent;
  /// Whole, LowHalf or HighHalf. Writing a half keeps the other one. SDWA's
  /// selects and VOP3P's op_sel are modifiers, and are not reflected here.
  Part Half = Part::Whole;
  bool Neg = false, Abs = false, Sext = false;
  Type ValueType;
  RegRange Regs;
  /// The bits that a constant supplies, as wide as the operand.
  uint64_t Value = 0;

  explicit operator bool() const { return Kind != Absent; }
  bool isRegister() const { return Kind == Register; }
  bool isVgpr() const { return Kind == Register && isa::isVgpr(Regs.First); }
};

/// An instruction is its words plus the form that explains them, so it is cheap
/// to copy and there is nothing to keep in step.
struct Instruction {
  const Form *Description = nullptr;
  /// A dual instruction's second half; the accessors describe the first.
  const Form *Partner = nullptr;
  uint32_t Words[MaxWords] = {};
  uint8_t NumWords = 0; ///< With any literal.
  bool Wave64 = false;
  /// The low byte of the s_set_vgpr_msb that is in force. The words do not say;
  /// whoever knows sets it, and the operands then have their whole numbers.
  uint8_t Banks = 0;

  const Form &form() const { return *Description; }
  Operation operation() const { return Description->Semantics; }
  unsigned size() const { return NumWords * 4; }

  bool isDual() const { return Partner; }
  /// The second half as an instruction of its own, with the same words.
  Instruction second() const {
    Instruction Half = *this;
    Half.Description = Partner;
    Half.Partner = nullptr;
    return Half;
  }

  Operand operand(const OperandInfo &Info) const;
  /// Accumulating instructions have their destination as a source too.
  Operand operand(Role R) const {
    const OperandInfo *Info = Description->operand(R);
    return Info ? operand(*Info) : Operand();
  }
  /// The operand's registers; Count is 0 if it is anything else. Faster than
  /// operand().
  RegRange registers(const OperandInfo &Info) const;
  /// How many registers the operand has, given the modifiers.
  unsigned registerCount(const OperandInfo &Info) const;

  /// Regs, as the operand's field names them, in their bank.
  RegRange banked(RegRange Regs, const OperandInfo &Info) const {
    if (!Banks || !isVgpr(Regs.First))
      return Regs;
    Reg First = Regs.First + (Banks >> Info.BankShift & 3) * reg::NumVgprs;
    return {First, std::min<uint16_t>(Regs.Count, reg::End - First)};
  }

  int32_t modifier(const ModifierInfo &Info) const;
  /// Otherwise, where the form has no such modifier.
  int32_t modifier(Modifier M, int32_t Otherwise = 0) const {
    const ModifierInfo *Info = Description->modifier(M);
    return Info ? modifier(*Info) : Otherwise;
  }

  bool hasLiteral() const { return NumWords > Description->NumWords; }
  bool hasWideLiteral() const { return NumWords > Description->NumWords + 1; }
  /// The low word of a wide one.
  uint32_t literal() const { return Words[Description->NumWords]; }

  /// Whether an atomic returns the value that memory held.
  bool returnsOldValue() const;
  /// What the wait counters count for it.
  EventSet events() const;

  /// How many instructions the clause has that it starts, or 0.
  unsigned clauseLength() const {
    constexpr unsigned LengthLessOne = 0x3f;
    return operation() == Operation::StartClause
               ? (Words[0] & LengthLessOne) + 1
               : 0;
  }

  /// Whether it holds a branch offset, and where that leads from Address.
  bool hasBranchTarget() const {
    Flow F = Description->Flows;
    return F == Flow::Jumps || F == Flow::Branches || F == Flow::Calls;
  }
  uint64_t branchTarget(uint64_t Address) const {
    return Address + size() + int64_t(int16_t(Words[0])) * 4;
  }
};

/// A dual instruction is a Dot if either half is one.
inline InstructionClass classify(const Instruction &I) {
  return I.isDual() && I.Partner->Class == InstructionClass::Dot
             ? InstructionClass::Dot
             : I.form().Class;
}

} // namespace dotasm::isa

#endif // DOTASM_ISA_INSTRUCTION_H
