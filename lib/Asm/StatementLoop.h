// Reads statement after statement, and hands each to the part that knows it.

#ifndef DOTASM_ASM_STATEMENTLOOP_H
#define DOTASM_ASM_STATEMENTLOOP_H

#include "Directive/DataDirectives.h"
#include "Directive/DirectiveContext.h"
#include "KnownLines.h"
#include "Operand/InstructionScanner.h"
#include "Output/CodeEmitter.h"

namespace dotasm::assembler {

class StatementLoop : DirectiveContext {
public:
  /// Adds `.end`, `.abort` and `.print`.
  StatementLoop(const DirectiveContext &Parts, SourceTree &Sources,
                Conditionals &Conditions, Macros &Expander,
                DataDirectives &Data, CodeEmitter &Code);

  /// Reads until the input is used up, or an error ends the run.
  void run();
  /// The text of the `.print` directives.
  std::string takePrinted() { return std::move(Printed); }

private:
  /// At the end of the text, Known is null and Name is empty.
  struct NextConditional {
    const Meaning *Known = nullptr;
    llvm::StringRef Name;
  };

  void endOfText();
  void statement(Cursor &At);
  bool namedStatement(llvm::StringRef Name, Cursor &At);
  bool definition(llvm::StringRef Name, Cursor &At);
  bool unusualStatement(Cursor &At);
  NextConditional findConditional(Cursor At);
  void skipStatements(Cursor &At);
  void lineMarker(Cursor &At);
  const Meaning *findDirective(llvm::StringRef Name);
  void conditional(const Meaning &Known, llvm::StringRef Name, Cursor &At);
  void directive(const Meaning &Known, llvm::StringRef Name, Cursor &At);
  void unknownDirective(llvm::StringRef Name);
  template <typename AnyBatch>
  void usualInstructions(AnyBatch Batch, llvm::StringRef Name, const char *End,
                         ScannedInstruction &Scanned);
  bool openInstructions(llvm::StringRef Name, const char *End,
                        ScannedInstruction &Scanned);
  bool instruction(llvm::StringRef Name, Cursor &At);
  template <typename AnyBatch>
  void knownInstructions(AnyBatch Batch, KnownLine *Line,
                         ScannedInstruction &Scanned);
  bool refill(KnownLine &Line, ScannedInstruction &Scanned);
  bool knownInstruction(KnownLine &Line);
  bool knownLine(Cursor &At);
  /// Goes on for as long as the text is lasting. False if it has stopped at a
  /// statement that must be read as text, and has paid for its start.
  [[gnu::noinline]] bool knownLines();

  SourceTree &Sources;
  Conditionals &Conditions;
  Macros &Expander;
  DataDirectives &Data;
  CodeEmitter &Code;
  InstructionScanner Instructions;
  KnownLines Lines;
  std::string Printed;
  /// The statements since the pages of large sources were last given back.
  unsigned SinceRelease = 0;
};

[[gnu::always_inline]] inline void
StatementLoop::conditional(const Meaning &Known, llvm::StringRef Name,
                           Cursor &At) {
  if (Known.AsDirective(Name, At))
    Input.expectEnd(At);
  // Those that a repeat leaves open pile up.
  constexpr size_t UsualDepth = 1000;
  Work.spend(Conditions.depth() > UsualDepth
                 ? Budget::Object
                 : Budget::scanning(At.Ptr - Name.data()));
}

} // namespace dotasm::assembler

#endif // DOTASM_ASM_STATEMENTLOOP_H
