// Where code goes once it is scanned: into the object, and into the source map,
// the listing and the line table where those are wanted.

#ifndef DOTASM_ASM_CODEEMITTER_H
#define DOTASM_ASM_CODEEMITTER_H

#include "Auto/Inserter.h"
#include "MC/LineNumbers.h"
#include "Output/CodeBatch.h"
#include "Output/Listing.h"

namespace dotasm::assembler {

class CodeEmitter {
public:
  /// Map may be null.
  CodeEmitter(const DirectiveContext &Parts, const Options &Opts,
              ObjectBuilder &Object, CodeMap *Map);

  /// Mnemonic lies in the text that is being read.
  void addInstruction(const ScannedInstruction &Scanned,
                      const isa::Target &Target, llvm::StringRef Mnemonic);

  bool takesBatch() const {
    return !HasExtras && !Object.getContext().getDwarfLocSeen();
  }
  CodeBatch startBatch() { return {Object, Map}; }
  /// Where takesBatch() is false, this kind may still do.
  std::optional<OpenBatch> startOpenBatch() {
    if (WantsExtras || Object.getContext().getDwarfLocSeen() ||
        !Auto.keepOpen())
      return std::nullopt;
    return OpenBatch(Auto, Map);
  }

  /// Calls Run for the directive at Where. No room is left for insertions
  /// around mere data, so that the distances across it stay known.
  template <typename Handler>
  void addDirective(Place Where, bool MayEmitCode, Handler Run) {
    Object.setStatement(Where);
    bool IsOpen =
        Auto.isOn() && (MayEmitCode ? Auto.keepOpen() : Object.isAtRoom());
    Position Before = Object.position();
    Run();
    if ((Map || IsOpen) && Object.hasCodeSince(Before)) {
      if (Map)
        Map->addCode(Before, Where);
      if (IsOpen)
        Auto.addData();
      if (MayEmitCode)
        Auto.keepOpen();
    }
    HasExtras = Auto.isOn() || WantsExtras;
  }

  Inserter &inserter() { return Auto; }
  /// Every symbol has its last value, and all other code has been emitted.
  void endOfSource(llvm::ArrayRef<KernelEmitter::Kernel> Kernels);
  /// Every label has its offset, and no bytes have been written yet.
  void afterLayout();
  const Listing &listing() const { return Lines; }

private:
  InputStack &Input;
  Budget &Work;
  const Options &Opts;
  ObjectBuilder &Object;
  CodeMap *Map;
  Listing Lines;
  LineNumbers DebugLines;
  Inserter Auto;
  /// Whether an instruction needs more than its bytes and its place in the map:
  /// for the options, and at this line.
  bool WantsExtras, HasExtras;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_CODEEMITTER_H
