// All that the scanning of one instruction can learn from outside its own text,
// or tell anybody.

#ifndef DOTASM_ASM_SCANCONTEXT_H
#define DOTASM_ASM_SCANCONTEXT_H

#include "Operand/Holes.h"

namespace dotasm::assembler {

class ScanContext {
public:
  struct Surroundings {
    InputStack &Input;
    Reporter &Report;
    Budget &Work;
    SymbolTable &Symbols;
    ExpressionParser &Expressions;
  };

  /// For the instruction that begins with Mnemonic.
  ScanContext(const Surroundings &Outside, llvm::StringRef Mnemonic)
      : Outside(Outside), Reader(Outside.Symbols, Outside.Expressions),
        Text(Outside.Input.top()), Mnemonic(Mnemonic) {}

  /// Whether the text, the numbers in its holes and the target alone have
  /// decided the result so far.
  bool isSelfContained() const { return !Outside.wasReached(); }

  /// Reads a hole of that kind, if one is at Cur.
  bool scanHole(Hole::Kinds Kind, const char *&Cur, int64_t &Number);
  /// The value of a Hole::Label. Null after an error.
  const llvm::MCExpr *referToHole(llvm::StringRef Label) {
    return Reader.referTo(Label);
  }
  llvm::ArrayRef<Hole> holes() const { return {Holes, NumHoles}; }

  /// Reads the expression at Cur and leaves Cur just past its last token. With
  /// PrimaryOnly it stops before any binary operator, as inside `|x|`. Returns
  /// false after reporting an error.
  bool scanExpression(const char *&Cur, bool PrimaryOnly, ExprValue &Value);

  /// The registers that a kernel block calls Name; Count is 0 if there are
  /// none. The scanner reads and checks any slice that follows.
  isa::RegRange namedRegisters(llvm::StringRef Name);

  /// See SymbolTable::soleArgumentIn().
  uint32_t soleArgumentIn(llvm::StringRef Expression) {
    return Outside->Symbols.soleArgumentIn(Expression);
  }

  /// Whether Name is a symbol that has a definition by now.
  bool isSymbol(llvm::StringRef Name);

  /// Where is a piece of the buffer being scanned.
  void error(llvm::StringRef Where, const llvm::Twine &Message);
  void warning(llvm::StringRef Where, llvm::StringRef Class,
               const llvm::Twine &Message);

private:
  /// The only way to the surroundings, so that no use of them goes unnoticed.
  class Gate {
  public:
    explicit Gate(const Surroundings &Behind) : Behind(Behind) {}
    const Surroundings *operator->() {
      WasReached = true;
      return &Behind;
    }
    bool wasReached() const { return WasReached; }

  private:
    const Surroundings &Behind;
    bool WasReached = false;
  };

  Gate Outside;
  HoleReader Reader;
  const InputStack::Frame &Text;
  Hole Holes[Hole::MaxPerLine];
  unsigned NumHoles = 0;
  /// For adding "did you mean" to errors.
  llvm::StringRef Mnemonic, LastUnknownText;
  const llvm::MCExpr *LastUnknown = nullptr;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_SCANCONTEXT_H
