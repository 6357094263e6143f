// Expressions in LLVM's grammar. What is known is folded as it is read, and
// only the rest becomes a tree for LLVM's layout to evaluate.

#ifndef DOTASM_ASM_EXPRESSIONPARSER_H
#define DOTASM_ASM_EXPRESSIONPARSER_H

#include "Expr/Calculation.h"
#include "Expr/NumberScanner.h"
#include "Expr/SymbolTable.h"
#include "MC/Anchors.h"

namespace dotasm::assembler {

/// Functions that return bool return false after reporting an error.
class ExpressionParser {
public:
  ExpressionParser(InputStack &Input, Reporter &Report, Budget &Work,
                   const Limits &Limit, SymbolTable &Symbols, Anchors &Locs,
                   llvm::MCObjectStreamer &Streamer);

  /// Leaves At just past the last token. With PrimaryOnly it stops before any
  /// binary operator.
  bool scan(Cursor &At, ExprValue &Value, bool PrimaryOnly = false);
  /// The value must be known by now. The distance between two labels is, unless
  /// something whose size is open lies between them.
  bool scanConstant(Cursor &At, int64_t &Value);
  /// A short cut for `acc + 4*(row % 2)`, whose operands are all known
  /// integers. Nearly every register index and condition is of that kind. It
  /// consumes nothing of any other expression, nor of one with a fault.
  bool takeKnown(const char *&P, int64_t &Value) {
    return Input.top().IsLasting ? recallKnown(P, Value)
                                 : readKnownOnce(P, Value);
  }
  /// What takeKnown() has done at P in a lasting text.
  const Calculation &calculationAt(const char *P) {
    return Calculations[P].Steps;
  }
  /// What scan() makes of a Name that has no Meaning. Null after an error.
  const llvm::MCExpr *referToLabel(llvm::StringRef Name);
  /// Reports why E, which was written as Text, has no value yet.
  bool reportUnknown(const llvm::MCExpr &E, llvm::StringRef Text);

  const llvm::MCExpr *toTree(const ExprValue &Value);

  /// Gives the value of a name in the text, or nothing after an error.
  using Query = std::function<std::optional<int64_t>(llvm::StringRef Subject)>;
  /// Adds the function `Name(SUBJECT)`, whose argument is a word and no symbol.
  /// Name must outlive the run.
  void addQuery(llvm::StringRef Name, Query Answer) {
    Queries.emplace_back(Name, std::move(Answer));
  }

private:
  struct KnownExpression {
    Calculation Steps;
    const char *End = nullptr;
  };

  bool takeKnownInteger(const char *&P, int64_t &Value, Calculation *Steps);
  bool readKnown(const char *&Start, int64_t &Result, Calculation *Steps);
  bool recallKnown(const char *&P, int64_t &Value);
  [[gnu::noinline]] bool readKnownOnce(const char *&P, int64_t &Value);
  [[gnu::noinline]] bool readKnownToKeep(const char *&P, int64_t &Value);
  [[gnu::noinline]] bool scanInGeneral(Cursor &At, ExprValue &Value,
                                       bool PrimaryOnly);
  bool scanWhole(Cursor &At, ExprValue &Value, unsigned Depth);
  bool scanOperators(Cursor &At, ExprValue &Left, unsigned MinPrecedence,
                     unsigned Depth);
  bool scanPrimary(Cursor &At, ExprValue &Value, unsigned Depth);
  bool scanUnusualPrimary(Cursor &At, ExprValue &Value, unsigned Depth);
  bool scanUnary(Cursor &At, ExprValue &Value, unsigned Depth);
  bool scanName(Cursor &At, llvm::StringRef Name, ExprValue &Value,
                unsigned Depth);
  bool scanCall(Cursor &At, llvm::StringRef Name, const FunctionInfo &Callee,
                ExprValue &Value, unsigned Depth);
  bool scanQuery(Cursor &At, const Query &Answer, ExprValue &Value);
  bool scanNumber(Cursor &At, ExprValue &Value);
  bool scanSpecifier(Cursor &At, ExprValue &Value);

  bool combine(llvm::MCBinaryExpr::Opcode Op, llvm::StringRef Text,
               ExprValue &Left, const ExprValue &Right);
  bool combineUnknown(llvm::MCBinaryExpr::Opcode Op, llvm::StringRef Text,
                      ExprValue &Left, ExprValue Right);
  bool combineReals(llvm::MCBinaryExpr::Opcode Op, llvm::StringRef Text,
                    ExprValue &Left, const ExprValue &Right);
  const llvm::MCExpr *createBinary(llvm::MCBinaryExpr::Opcode Op,
                                   const ExprValue &Left,
                                   const ExprValue &Right);
  const llvm::MCExpr *refer(const llvm::MCSymbol &Symbol, llvm::StringRef Text);
  const llvm::MCExpr *withSpecifier(const llvm::MCExpr &E, Specifier Kind);
  bool checkDepth(Cursor &At, unsigned Depth) {
    Work.spend(2 * Budget::Operator);
    return Depth < Limit.ExpressionDepth || tooDeep(At);
  }
  bool tooDeep(Cursor &At);

  InputStack &Input;
  Reporter &Report;
  Budget &Work;
  const Limits &Limit;
  SymbolTable &Symbols;
  Anchors &Locs;
  llvm::MCObjectStreamer &Streamer;
  llvm::MCContext &Context;
  NumberScanner Numbers;
  Memo<KnownExpression> Calculations;
  llvm::SmallVector<std::pair<llvm::StringRef, Query>, 2> Queries;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_EXPRESSIONPARSER_H
