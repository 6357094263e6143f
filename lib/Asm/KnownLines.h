// The statements of lasting texts, each taken apart once. A macro's body is
// then run from these, and its text is read again only by directives.

#ifndef DOTASM_ASM_KNOWNLINES_H
#define DOTASM_ASM_KNOWNLINES_H

#include "Macro/Macros.h"
#include "Operand/Stencils.h"

namespace dotasm::assembler {

/// What follows a place in a lasting text, beyond any empty lines.
struct KnownLine {
  const char *Start;
  /// Where the statement starts, or the text ends. Empty if no name is there.
  llvm::StringRef Name;
  /// Null unless it is a directive, a call or an instruction.
  const Meaning *Known = nullptr;
  const char *Arguments = nullptr;
  uint64_t Price = 0;

  /// The next conditional or the end of the text, once it has been skipped to.
  KnownLine *Skip = nullptr;
  Macros::KnownCall AsCall;
  Stencils::Filling AsInstruction;
  /// The line that was asked for after this one the last time.
  KnownLine *Follower = nullptr;
};

class KnownLines {
public:
  explicit KnownLines(SymbolTable &Symbols) : Symbols(Symbols) {}

  /// A line keeps its address.
  [[gnu::always_inline]] KnownLine &at(const char *Start) {
    if (!guess(Start))
      *LastFollower = &find(Start);
    KnownLine &Line = **LastFollower;
    resumeAt(Line);
    return Line;
  }
  /// Null unless that line has followed the present one before.
  KnownLine *guess(const char *Start) const {
    KnownLine *Line = *LastFollower;
    return Line && Line->Start == Start ? Line : nullptr;
  }
  void resumeAt(KnownLine &Line) { LastFollower = &Line.Follower; }

private:
  [[gnu::noinline]] KnownLine &find(const char *Start);

  SymbolTable &Symbols;
  llvm::SpecificBumpPtrAllocator<KnownLine> Arena;
  Memo<KnownLine *> Lines;
  KnownLine *First = nullptr, **LastFollower = &First;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_KNOWNLINES_H
