// Fits a statement into one form.

#ifndef DOTASM_ISA_FORMMATCHER_H
#define DOTASM_ISA_FORMMATCHER_H

#include "dotasm/ISA/Matcher.h"

#include "llvm/ADT/Twine.h"

namespace dotasm::isa {

/// The value that all the literals of an instruction share.
struct SharedLiteral {
  bool Used = false, Deferred = false, IsWide = false;
  int64_t Value = 0;
};

class FormMatcher {
public:
  /// Most statements are right, and most that are right fail in some form, so
  /// messages are composed only where Problems is given.
  FormMatcher(const Statement &S, const Form &F, const Target &T,
              SharedLiteral &Literal, std::vector<Problem> *Problems)
      : S(S), F(F), T(T), Literal(Literal), Problems(Problems) {}

  /// Sets all of I but its literal.
  bool match(Instruction &I);

  /// How far a failed match came; the farthest gives the best error.
  unsigned progress() const { return Progress; }
  /// Whether every operand was a plain VGPR, which no rule of validate() is
  /// about but those on modifiers and dual instructions.
  bool hasOnlyVgprs() const { return OnlyVgprs; }
  /// Whether a match that was given Problems would have had warnings.
  bool hasDoubts() const { return Doubts; }

private:
  bool placeModifiers();
  bool placeModifier(const ModifierInfo &Info);
  bool placeList(const ModifierInfo &Info, int64_t Value);
  bool placeOperands();
  bool placeOperand(const OperandInfo &Info, const WrittenOperand &W);
  bool placeRegister(const OperandInfo &Info, const WrittenOperand &W);
  bool checkStatusSource(const WrittenOperand &W);
  bool placeHalf(const OperandInfo &Info, const WrittenOperand &W);
  bool placeConstant(const OperandInfo &Info, const WrittenOperand &W);
  bool placeLiteral(const OperandInfo &Info, int64_t Value, bool Deferred,
                    bool IsWide);
  bool placeAddressList(const OperandInfo &Info, const WrittenOperand &W);
  bool placeRepetition(const OperandInfo &Info, const WrittenOperand &W);
  bool placeNumber(const OperandInfo &Info, const WrittenOperand &W);
  bool placeScalarOffset(const OperandInfo &Info, const WrittenOperand *W);
  bool placeSigns(const OperandInfo &Info, const WrittenOperand &W);
  void placeCode(const OperandInfo &Info, unsigned Code);
  bool hasNullBase() const;
  bool checkSizes(bool OmitsOptional);
  std::string explainSize(const OperandInfo &Info) const;

  bool wrongKind(const OperandInfo &Info);
  template <typename Text>
  [[gnu::cold, gnu::noinline]] bool fail(Text Message) {
    if (Problems)
      report(Message(), {});
    return false;
  }
  template <typename Text>
  [[gnu::cold, gnu::noinline]] void warn(llvm::StringRef Class, Text Message) {
    Doubts = true;
    if (Problems)
      report(Message(), Class);
  }
  void report(std::string Message, llvm::StringRef Class);

  const Statement &S;
  const Form &F;
  const Target &T;
  SharedLiteral &Literal;
  std::vector<Problem> *Problems;
  Instruction *I = nullptr;

  /// What is being placed, for a Problem.
  std::optional<uint8_t> AtOperand;
  std::optional<Modifier> AtModifier;
  unsigned Progress = 0;
  bool Doubts = false, OnlyVgprs = true, HasSizedOperand = false;
  /// Whether the 16-bit VGPRs so far had `.l` or `.h`.
  std::optional<bool> NamesHalves;
};

/// How a modifier is called in a message.
std::string quoted(Modifier M);

} // namespace dotasm::isa

#endif // DOTASM_ISA_FORMMATCHER_H
