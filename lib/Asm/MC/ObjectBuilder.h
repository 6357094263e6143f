// LLVM's ELF streamer, with guards against what would make it exhaust memory or
// end the process.

#ifndef DOTASM_ASM_OBJECTBUILDER_H
#define DOTASM_ASM_OBJECTBUILDER_H

#include "Expr/SymbolTable.h"
#include "MC/Anchors.h"
#include "MC/Backend.h"
#include "MC/MemoryStream.h"
#include "MC/PlainLocals.h"
#include "MC/Position.h"
#include "Operand/ScannedInstruction.h"

#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFStreamer.h"
#include "llvm/MC/MCExpr.h"

namespace dotasm::assembler {

/// A reference that is left to the linker.
struct Relocation {
  SectionOffset At;
  const llvm::MCExpr *Value;
};

/// The state that the streamer's base class is constructed from.
struct ObjectStorage {
  MemoryStream Stream;
};

class ObjectBuilder final : ObjectStorage,
                            LayoutObserver,
                            public llvm::MCELFStreamer {
public:
  ObjectBuilder(llvm::MCContext &Context, Anchors &Locs, Reporter &Report,
                Budget &Work, const Options &Opts);

  /// Where LLVM's messages go if they bring no location.
  void setStatement(Place Where) { Statement = Where; }
  Place statement() const { return Statement; }

  /// Where the next byte goes.
  Position position() const {
    return {getCurrentFragment(), uint32_t(getCurFragSize())};
  }
  /// Whether Start is in the present code section, and bytes have followed it.
  bool hasCodeSince(Position Start) const {
    const llvm::MCSection *Section = getCurrentSectionOnly();
    return position() != Start && Start.Fragment->getParent() == Section &&
           Section->isText();
  }

  void addInstruction(const ScannedInstruction &Scanned,
                      const isa::Target &Target) {
    if (Scanned.Fixup != ScannedInstruction::FixupKind::None ||
        getContext().getDwarfLocSeen())
      return addUnusualInstruction(Scanned, Target);
    addWords({Scanned.Words, Scanned.NumWords});
  }
  void addWords(llvm::ArrayRef<uint32_t> Words) {
    appendContents(llvm::ArrayRef(reinterpret_cast<const char *>(Words.data()),
                                  Words.size() * sizeof(uint32_t)));
  }
  /// Leaves room here for code that is settled only at the end of the source.
  Position addRoom();
  /// Whether nothing has followed the last room, not even a label.
  bool isAtRoom() const { return AfterRoom == position(); }
  /// Gives the next instruction the line of a `.loc` that has come before it.
  void placeLine();
  /// The first fragment of each subsection of code, in no order and with
  /// repeats.
  struct CodeStart {
    uint32_t Subsection;
    llvm::MCFragment *Head;
  };
  llvm::ArrayRef<CodeStart> codeSubsections() const { return CodeSubsections; }
  /// Whether an `.ident` has named a compiler.
  bool isCompiled() const { return IsCompiled; }

  void emitLabel(llvm::MCSymbol *Label, llvm::SMLoc Loc = {}) override;
  /// Counts Size towards the limit. False after reporting that it is passed.
  bool reserve(uint64_t Size);
  void emitValueToOffset(const llvm::MCExpr *Offset, unsigned char Value,
                         llvm::SMLoc Loc) override;
  /// Pads code with s_nop and data with zeros.
  void align(llvm::Align Boundary);
  /// Leaves the offset of Size bytes of LDS to a linker. False if Symbol means
  /// something else already.
  bool declareLds(llvm::MCSymbol &Symbol, uint64_t Size, llvm::Align Boundary);

  /// Lays the sections out, calls LaidOut, and writes the relocatable object.
  /// The result is empty if errors kept it from being written.
  llvm::ArrayRef<uint8_t> write(SymbolTable &Symbols, const isa::Target &Target,
                                unsigned Version,
                                llvm::function_ref<void()> LaidOut);
  /// Reads what write() returned, for the linker. Unless a relocatable object
  /// was asked for, only this has all the symbols.
  llvm::Expected<codeobject::ElfFile> read(llvm::ArrayRef<uint8_t> Written);
  std::vector<Relocation> relocations();
  /// Valid once the object is written.
  SectionOffset locate(Position At);
  /// False if E is no plain number, as far as layout has come.
  bool evaluate(const llvm::MCExpr &E, int64_t &Value);
  Place placeOf(const llvm::MCExpr &E) const { return Locs.find(E.getLoc()); }
  /// Reports the first symbol without a definition in E, if it has one.
  bool reportUndefined(const llvm::MCExpr &E);

private:
  void addUnusualInstruction(const ScannedInstruction &Scanned,
                             const isa::Target &Target);
  void diagnose(const llvm::SMDiagnostic &Message);
  Place placeOf(llvm::SMLoc Loc) const;

  void changeSection(llvm::MCSection *Section, uint32_t Subsection) override;
  void emitRelocDirective(const llvm::MCExpr &Offset, llvm::StringRef Name,
                          const llvm::MCExpr *Value, llvm::SMLoc Loc) override;
  void emitIdent(llvm::StringRef Text) override;
  const llvm::MCExpr *metered(const llvm::MCExpr *Size);
  void emitULEB128Value(const llvm::MCExpr *Value) override;
  void emitSLEB128Value(const llvm::MCExpr *Value) override;
  using MCELFStreamer::emitFill;
  void emitFill(const llvm::MCExpr &Count, uint64_t Value,
                llvm::SMLoc) override;
  void emitFill(const llvm::MCExpr &Count, int64_t Size, int64_t Value,
                llvm::SMLoc) override;
  void emitValueToAlignment(llvm::Align Boundary, int64_t Value, uint8_t Size,
                            unsigned MaxBytes) override;
  void emitCommonSymbol(llvm::MCSymbol *Symbol, uint64_t Size,
                        llvm::Align Boundary) override;
  void emitPseudoProbe(uint64_t Guid, uint64_t Index, uint64_t Type,
                       uint64_t Attributes, uint64_t Discriminator,
                       const llvm::MCPseudoProbeInlineStack &Inlined,
                       llvm::MCSymbol *Function) override;
  llvm::Expected<unsigned> tryEmitDwarfFileDirective(
      unsigned Number, llvm::StringRef Directory, llvm::StringRef Name,
      std::optional<llvm::MD5::MD5Result> Checksum,
      std::optional<llvm::StringRef> Source, unsigned Unit) override;

  void laidOut() override;
  void relocated(const llvm::MCFragment &F, const llvm::MCFixup &) override;
  bool mayGoOn(llvm::SMLoc Loc) override;

  Place placeOf(const llvm::MCFragment &F) const;
  bool checkSizes();
  std::vector<const llvm::MCSymbol *> symbolsInUse();
  void checkSymbols();
  void checkFixups(llvm::MutableArrayRef<llvm::MCFixup> Fixups);
  bool checkValue(const llvm::MCExpr &E, llvm::MCValue &Value);
  void dropContents();

  Anchors &Locs;
  Reporter &Report;
  Budget &Work;
  const Options &Opts;
  Place Statement;
  uint64_t Reserved = 0;
  Position AfterRoom;
  llvm::SmallVector<CodeStart, 1> CodeSubsections;
  bool IsCompiled = false, HasLateFixups = false;
  /// A round of layout passes every fragment. The open sizes share its price.
  uint64_t NumOpenSizes = 0, FragmentsPerOpenSize = 0;
  /// An alignment's fragment has no location of its own.
  llvm::DenseMap<const llvm::MCFragment *, Place> Paddings;
  std::vector<std::pair<Position, const llvm::MCExpr *>> Relocated;

  // These are set while writing.
  SymbolTable *Symbols = nullptr;
  llvm::function_ref<void()> AfterLayout;
  PlainLocals Locals;
  bool IsLaidOut = false, IsDropped = false;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_OBJECTBUILDER_H
