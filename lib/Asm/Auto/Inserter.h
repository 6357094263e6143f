// `.auto`: keeps the code open while the source is read, and at its end inserts
// what the code needs.

#ifndef DOTASM_ASM_INSERTER_H
#define DOTASM_ASM_INSERTER_H

#include "Auto/Distances.h"
#include "Auto/FarBranches.h"
#include "Directive/DirectiveContext.h"
#include "MC/KernelEmitter.h"
#include "Output/CodeMap.h"
#include "Output/Listing.h"

namespace dotasm::assembler {

class Inserter : DirectiveContext {
public:
  /// Adds the directive. Map and Lines are null where they are not wanted.
  Inserter(const DirectiveContext &Parts, const Options &Opts,
           ObjectBuilder &Object, CodeMap *Map, Listing *Lines);

  AutoKinds kinds() const { return Kinds; }
  void setKinds(AutoKinds Wanted) {
    Kinds = Wanted;
    IsOn = Kinds.any();
  }
  bool isOn() const { return IsOn; }

  /// Makes sure that instructions can be inserted right here. False if this is
  /// no section of code, or insertion is off.
  bool keepOpen();
  /// After keepOpen(): emits an instruction, and returns where it is for now.
  Position add(const ScannedInstruction &Scanned, Place Where);
  /// The same for one without a fixup.
  [[gnu::always_inline]] Position addPlain(const ScannedInstruction &Scanned,
                                           Place Where) {
    Position At = addItem(Scanned, Where);
    Code.enclose();
    return At;
  }
  /// A directive has emitted something right after the last room.
  void addData() { Code.lastRoom().PrecedesData = true; }
  /// Any branch with a number for its offset, also where insertion is off.
  void addNumericBranch(Position At, const ScannedInstruction &Scanned,
                        Place Where) {
    Stated.addBranch(At, Scanned.Words[0], Where);
  }

  /// Must come after all other code has been emitted.
  void insert(llvm::ArrayRef<KernelEmitter::Kernel> Kernels);
  /// Every label has its offset, and no bytes have been written yet.
  void afterLayout();

private:
  [[gnu::always_inline]] Position addItem(const ScannedInstruction &Scanned,
                                          Place Where) {
    if (!FirstOpen)
      FirstOpen = Where;
    if (Scanned.Description->Semantics == isa::Operation::GetPc)
      Stated.addGetPc(Code.size() - 1, Where);
    return Code.add(Scanned);
  }
  bool parseDirective(Cursor &Args);
  void updateMap();
  void updateListing();

  const Options &Opts;
  ObjectBuilder &Object;
  CodeMap *Map;
  Listing *Lines;
  AutoKinds Kinds;
  bool IsOn = false;
  Place FirstOpen;
  OpenCode Code;
  Distances Stated;
  FarBranches Far;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_INSERTER_H
