#include "KnownLines.h"

using namespace llvm;

namespace dotasm::assembler {

KnownLine &KnownLines::find(const char *Place) {
  KnownLine *&Line = Lines[Place];
  if (Line)
    return *Line;
  Line = new (Arena.Allocate()) KnownLine{Place};
  Cursor At(Place);
  for (;; At.nextLine()) {
    const char *Start = At.Ptr;
    bool IsEmpty = At.atEnd();
    Line->Price += Budget::statement(At.Ptr - Start);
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
