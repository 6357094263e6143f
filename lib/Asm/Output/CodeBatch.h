// Instructions in a row that need no more than their bytes and their places in
// the map. They go to the object together, since a call into LLVM for each
// would cost a tenth of its line's time.

#ifndef DOTASM_ASM_CODEBATCH_H
#define DOTASM_ASM_CODEBATCH_H

#include "Auto/Inserter.h"
#include "MC/ObjectBuilder.h"
#include "Output/CodeMap.h"

namespace dotasm::assembler {

class CodeBatch {
public:
  static bool takes(const ScannedInstruction &Scanned) {
    return Scanned.Description->Flows == isa::Flow::FallsThrough;
  }

  /// Map may be null. Nothing else may be emitted until finish().
  CodeBatch(ObjectBuilder &Object, CodeMap *Map)
      : Object(Object), Map(Map), Start(Object.position()) {}

  bool isFull() const { return Size > std::size(Words) - isa::MaxWords; }
  [[gnu::always_inline]] void add(const ScannedInstruction &Scanned,
                                  Place Where) {
    if (Map)
      Map->addCode({Start.Fragment, Start.Offset + 4 * Size}, Where,
                   Scanned.Description);
    std::memcpy(Words + Size, Scanned.Words, sizeof Scanned.Words);
    Size += Scanned.NumWords;
  }
  void finish() {
    if (Size)
      Object.addWords({Words, Size});
  }

private:
  ObjectBuilder &Object;
  CodeMap *Map;
  Position Start;
  uint32_t Size = 0;
  uint32_t Words[64];
};

/// The same for the room that `.auto` has just kept open.
class OpenBatch {
public:
  OpenBatch(Inserter &Auto, CodeMap *Map) : Auto(Auto), Map(Map) {}

  bool isFull() const { return Count == 64; }
  [[gnu::always_inline]] void add(const ScannedInstruction &Scanned,
                                  Place Where) {
    Position At = Auto.addPlain(Scanned, Where);
    if (Map)
      Map->addCode(At, Where, Scanned.Description);
    ++Count;
  }
  void finish() {}

private:
  Inserter &Auto;
  CodeMap *Map;
  unsigned Count = 0;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_CODEBATCH_H
