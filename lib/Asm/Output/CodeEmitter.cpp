#include "Output/CodeEmitter.h"

using namespace llvm;

namespace dotasm::assembler {

CodeEmitter::CodeEmitter(const DirectiveContext &Parts, const Options &Opts,
                         ObjectBuilder &Object, CodeMap *Map)
    : Input(Parts.Input), Work(Parts.Work), Opts(Opts), Object(Object),
      Map(Map), Auto(Parts, Opts, Object, Map,
                     Opts.Output == OutputKind::Listing ? &Lines : nullptr),
      WantsExtras(Opts.Output == OutputKind::Listing || Opts.DebugLines),
      HasExtras(WantsExtras || Auto.isOn()) {}

void CodeEmitter::addInstruction(const ScannedInstruction &Scanned,
                                 const isa::Target &Target,
                                 StringRef Mnemonic) {
  // The labels of line tables go before whatever is inserted for the line.
  if (Opts.DebugLines) {
    Work.spend(Budget::Object);
    DebugLines.add(Object, Input.innermostFile(), Input.offsetInFile());
  }
  Object.placeLine();
  Place Where = Input.place(Mnemonic);
  bool IsOpen = Auto.keepOpen();
  Position At = IsOpen ? Auto.add(Scanned, Where) : Object.position();
  if (!IsOpen)
    Object.addInstruction(Scanned, Target);

  if (Map) {
    Map->addCode(At, Where, Scanned.Description);
    Map->addUses(Scanned.Names);
  }
  if (Opts.Output == OutputKind::Listing) {
    Work.spend(2 * Budget::Object);
    Lines.add(Scanned, Target);
  }
  if (Scanned.Fixup != ScannedInstruction::FixupKind::None)
    Auto.keepOpen();
  else if (isa::Instruction{Scanned.Description}.hasBranchTarget())
    Auto.addNumericBranch(At, Scanned, Where);
}

void CodeEmitter::endOfSource(ArrayRef<KernelEmitter::Kernel> Kernels) {
  Auto.insert(Kernels);
  DebugLines.finish(Object.getContext());
}

void CodeEmitter::afterLayout() {
  Auto.afterLayout();
  Lines.resolve(Object);
}

} // namespace dotasm::assembler
