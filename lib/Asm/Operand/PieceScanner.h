// The smallest pieces of an instruction: names, numbers and punctuation. The
// scanners of the larger parts build on it.

#ifndef DOTASM_ASM_PIECESCANNER_H
#define DOTASM_ASM_PIECESCANNER_H

#include "Operand/ScanContext.h"
#include "Operand/ScannedInstruction.h"

#include "dotasm/ISA/Matcher.h"
#include "dotasm/ISA/Syntax.h"

namespace dotasm::assembler {

/// Of a part that need not be there. A failure has been reported.
enum class Outcome : uint8_t { Absent, Found, Failed };

/// Every function that returns a bool has reported an error if it is false.
/// Copies share their place in the text.
class PieceScanner {
public:
  PieceScanner(Cursor &C, const isa::Target &Target, ScanContext &Context,
               ScannedInstruction &Result)
      : C(C), Target(Target), Context(Context), Result(Result) {}

protected:
  static Outcome outcome(bool Ok) {
    return Ok ? Outcome::Found : Outcome::Failed;
  }

  /// When a stencil leaves an integer open. It may only where every name is
  /// taken for a symbol.
  enum class Open : uint8_t { Never, IfComputed, Always };

  bool scanInteger(int64_t &Value, Open Is = Open::Never);
  bool scanInteger(int64_t &Value, int64_t Min, int64_t Max,
                   llvm::StringRef What, Open Is = Open::Never);
  Outcome scanReal(isa::WrittenOperand &W);
  bool scanSymbol(isa::SymbolGroup Group, int64_t &Value);
  bool scanSymbolOrInteger(isa::SymbolGroup Group, int64_t &Value, int64_t Max,
                           llvm::StringRef What);
  /// The name at the cursor, which is not consumed.
  llvm::StringRef peekName() {
    if (!isNameStart(C.peek()))
      return {C.Ptr, 0};
    return {C.Ptr, size_t(skipNameChars(C.Ptr + 1) - C.Ptr)};
  }
  /// The first character after Name and any spaces.
  static char charAfter(llvm::StringRef Name) {
    return Cursor(Name.end()).peek();
  }
  /// Whether Name, which is not in lower case, is the user's and not ours.
  bool isShadowed(llvm::StringRef Name, llvm::StringRef Ours);
  /// Records it if Expression, which has been read, is an argument's offset.
  void noteArgument(llvm::StringRef Expression);
  bool expect(char Wanted);
  llvm::StringRef since(const char *Start) const {
    return {Start, size_t(C.Ptr - Start)};
  }
  [[gnu::cold]] bool fail(llvm::StringRef Where, const llvm::Twine &Message);
  [[gnu::cold]] bool failHere(const llvm::Twine &Message);

  Cursor &C;
  const isa::Target &Target;
  ScanContext &Context;
  ScannedInstruction &Result;
  /// The index of the operand being read, counted through both halves.
  uint8_t Operand = 0;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_PIECESCANNER_H
