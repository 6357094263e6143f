#include "KnownLines.h"

using namespace llvm;

namespace dotasm::assembler {

KnownLine &KnownLines::find(const char *Start) {
  KnownLine *&Line = Lines[Start];
  if (Line)
    return *Line;
  Line = new (Arena.Allocate()) KnownLine{Start};
  Cursor At(Start);
  for (;; At.nextLine()) {
    const char *Before = At.Ptr;
    bool IsEmpty = At.atEnd();
    Line->Price += Budget::statement(At.Ptr - Before);
    if (!IsEmpty || !*At.Ptr)
      break;
  }
  Line->Name = At.identifier();
  if (!Line->Name.empty() && !At.startsDefinition()) {
    Line->Known = &Symbols[Line->Name];
    Line->Arguments = At.Ptr;
  }
  return *Line;
}

} // namespace dotasm::assembler
