// From an instruction as it was written to its words. No text is read here, so
// a program can build a Statement itself.

#ifndef DOTASM_ISA_MATCHER_H
#define DOTASM_ISA_MATCHER_H

#include "dotasm/ISA/Instruction.h"

#include <optional>
#include <vector>

namespace dotasm::isa {

struct WrittenOperand {
  enum Kinds : uint8_t {
    Register,
    Integer,
    Real,     ///< Value holds the bits of a double.
    Deferred, ///< Known later. Equal Values stand for the same expression.
    Off,
    List, ///< An image's address, in Statement::Listed.
  };

  Kinds Kind = Register;
  Part Half = Part::Whole; ///< `.l` and `.h`.
  bool Neg : 1 = false, Abs : 1 = false, Sext : 1 = false;
  bool ForceLiteral : 1 = false;
  bool ForceWide : 1 = false; ///< `lit64(x)`, which also forces a literal.
  RegRange Regs; ///< Count is 0 for `null` and the read-only sources.
  int64_t Value = 0;
};

/// What the end of a mnemonic asks for.
enum class Suffix : uint8_t { None, E32, E64, Sdwa, Dpp, E64Dpp };

struct Statement {
  static constexpr unsigned MaxOperands = 6, MaxListed = 13;

  const Mnemonic *Name = nullptr;
  Suffix Wanted = Suffix::None;
  uint8_t NumOperands = 0;
  ModifierSet Modifiers;
  WrittenOperand Operands[MaxOperands];
  /// Meaningful only for the members of Modifiers.
  int64_t Values[NumModifiers];
  uint8_t ListLengths[NumModifiers];
  /// The elements of a List, as many as its Value says.
  struct {
    Reg First;
    uint16_t Count;
  } Listed[MaxListed];

  void set(Modifier M, int64_t Value, unsigned ListLength = 0) {
    Modifiers.add(M);
    Values[unsigned(M)] = Value;
    ListLengths[unsigned(M)] = ListLength;
  }
};

/// Something wrong or doubtful, and the part of the statement that it is about.
struct Problem {
  std::string Message;
  llvm::StringRef Class; ///< Of a warning; empty for an error.
  bool InSecondHalf = false;
  std::optional<uint8_t> Operand;
  std::optional<isa::Modifier> Modifier;
};

/// Encodes First, or `First :: Second`, in the shortest form that can hold it.
/// A Deferred operand is encoded as 0, and a VGPR without its bank. On failure
/// Problems has the one error that best explains it; on success it may have
/// warnings.
std::optional<Instruction> match(const Statement &First,
                                 const Statement *Second, const Target &T,
                                 std::vector<Problem> &Problems);

/// The first of a mnemonic's forms on T; null if the processor lacks it.
inline const Form *firstForm(const Mnemonic &Name, const Target &T) {
  llvm::ArrayRef<Form> Forms = Name.forms(T.family());
  return !Forms.empty() && T.Cpu->isIn(Forms[0].Processors) ? Forms.data()
                                                            : nullptr;
}

/// match(), for a caller that has found a firstForm() of each statement.
std::optional<Instruction> matchPresent(const Statement &First,
                                        const Statement *Second,
                                        const Target &T,
                                        std::vector<Problem> &Problems);

/// What F calls the operand that S, which fits it, has at Index.
const OperandInfo &describeWritten(const Form &F, const Statement &S,
                                   unsigned Index);

/// Checks the rules that span operands: the constant bus, VOPD's banks and the
/// like. Why, if given, receives the first that is broken.
bool validate(const Instruction &I, const Target &T, Problem *Why = nullptr);

/// Finds a mnemonic in any mix of cases and with any suffix; null if it is
/// none.
const Mnemonic *readMnemonic(llvm::StringRef Text, Suffix &Wanted);
/// For text that is no mnemonic: the nearest that Cpu, or any processor, has.
std::string explainUnknown(llvm::StringRef Text, const Processor *Cpu);
/// For a mnemonic that Cpu lacks: which processors have it.
std::string explainAbsence(const Mnemonic &Name, const Processor &Cpu);

/// What an operand may be, in words: "a VGPR, an SGPR or a constant".
std::string describeOperand(const OperandInfo &Info, bool Wave64);
/// The values of a PlainNumber operand.
std::pair<int64_t, int64_t> numberRange(const OperandInfo &Info);

} // namespace dotasm::isa

#endif // DOTASM_ISA_MATCHER_H
