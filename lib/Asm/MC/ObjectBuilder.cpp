#include "MC/ObjectBuilder.h"

#include "Expr/Arithmetic.h"

#include "dotasm/CodeObject/ElfFile.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCSymbolELF.h"
#include "llvm/MC/MCValue.h"

using namespace llvm;

namespace dotasm::assembler {

static_assert(endianness::native == endianness::little,
              "instruction words are copied as they lie in memory");

/// LLVM keeps these in plain arrays and lists.
static constexpr unsigned MaxSubsection = 8192, MaxDwarfFile = 1 << 16;
/// LLVM writes probes by recursion.
static constexpr unsigned MaxInlineDepth = 256;

ObjectBuilder::ObjectBuilder(MCContext &Context, Anchors &Locs,
                             Reporter &Report, Budget &Work,
                             const Options &Opts)
    : MCELFStreamer(Context, createBackend(*this), createWriter(Stream),
                    createBranchEmitter()),
      Locs(Locs), Report(Report), Work(Work), Opts(Opts) {
  Context.setDiagnosticHandler(
      [this](const SMDiagnostic &Message, auto &&...) { diagnose(Message); });
  Locs.manager().setDiagHandler(
      [](const SMDiagnostic &Message, void *Self) {
        static_cast<ObjectBuilder *>(Self)->diagnose(Message);
      },
      this);
  initSections(/*NoExecStack=*/false, *Context.getSubtargetInfo());
}

Place ObjectBuilder::placeOf(SMLoc Loc) const {
  Place Found = Locs.find(Loc);
  return Found ? Found : Statement;
}

/// LLVM's writer ends the process on a value or size that it cannot evaluate.
static void dropExpressions(const MCSymbol &Registered, MCContext &Context) {
  auto &Symbol =
      const_cast<MCSymbolELF &>(static_cast<const MCSymbolELF &>(Registered));
  Symbol.setSize(nullptr);
  if (Symbol.isVariable())
    Symbol.setVariableValue(MCConstantExpr::create(0, Context));
}

void ObjectBuilder::diagnose(const SMDiagnostic &Message) {
  Place Where = placeOf(Message.getLoc());
  if (Message.getKind() == SourceMgr::DK_Note)
    return Report.note(Where, Message.getMessage());
  if (Message.getKind() != SourceMgr::DK_Error)
    return Report.warning(Where, "directive", Message.getMessage());
  Report.error(Where, Message.getMessage());
  // After an error LLVM may cut layout short, and still write what it has.
  if (!Symbols || IsLaidOut)
    return;
  if (getAssembler().hasLayout())
    dropContents();
  else // It is too early for that, so have layout call mayGoOn().
    MCELFStreamer::emitFill(
        meteredSize(*MCConstantExpr::create(0, getContext()), *this,
                    getContext()),
        0, SMLoc());
  for (const MCSymbol *Symbol : symbolsInUse())
    dropExpressions(*Symbol, getContext());
}

void ObjectBuilder::addUnusualInstruction(const ScannedInstruction &Scanned,
                                          const isa::Target &Target) {
  placeLine();
  using enum ScannedInstruction::FixupKind;
  // Of the branches, only the SOPP format has the fault.
  constexpr uint32_t SoppMask = 0xff800000, Sopp = 0xbf800000;
  if (Scanned.Fixup == Branch && Target.has(isa::Feature::BranchOffset3fBug) &&
      (Scanned.Words[0] & SoppMask) == Sopp) {
    Work.spend(Budget::Object);
    ++NumOpenSizes;
    visitUsedExpr(*Scanned.FixupValue);
    return emitInstToFragment(
        paddedBranch(Scanned.Words[0], *Scanned.FixupValue),
        *getContext().getSubtargetInfo());
  }

  addWords({Scanned.Words, Scanned.NumWords});
  if (Scanned.Fixup == None)
    return;
  visitUsedExpr(*Scanned.FixupValue);
  bool IsBranch = Scanned.Fixup == Branch;
  getCurrentFragment()->addFixup(
      MCFixup::create(getCurFragSize() - 4 * (IsBranch ? Scanned.NumWords
                                                       : Scanned.openWords()),
                      Scanned.FixupValue,
                      IsBranch                   ? BranchFixup
                      : Scanned.Fixup == Literal ? LiteralFixup
                                                 : WideLiteralFixup,
                      IsBranch));
}

Position ObjectBuilder::addRoom() {
  Work.spend(Budget::Object);
  Position Start = position();
  emitInstToFragment(emptyRoom(), *getContext().getSubtargetInfo());
  AfterRoom = position();
  return Start;
}

void ObjectBuilder::placeLine() {
  if (getContext().getDwarfLocSeen())
    MCDwarfLineEntry::make(this, getCurrentSectionOnly());
}

void ObjectBuilder::emitLabel(MCSymbol *Label, SMLoc Loc) {
  AfterRoom = {};
  MCELFStreamer::emitLabel(Label, Loc);
}

/// LLVM makes a fixup of it only after laidOut().
void ObjectBuilder::emitRelocDirective(const MCExpr &Offset, StringRef Name,
                                       const MCExpr *Value, SMLoc Loc) {
  HasLateFixups = true;
  MCELFStreamer::emitRelocDirective(Offset, Name, Value, Loc);
}

void ObjectBuilder::emitIdent(StringRef Text) {
  IsCompiled |= Text.contains("clang");
  MCELFStreamer::emitIdent(Text);
}

bool ObjectBuilder::reserve(uint64_t Size) {
  Reserved = SaturatingAdd(Reserved, Size);
  return Reserved <= Opts.Limit.OutputSize || Report.outputTooLarge(Statement);
}

void ObjectBuilder::align(Align Boundary) {
  if (getCurrentSectionOnly()->isText())
    emitCodeAlignment(Boundary, getContext().getSubtargetInfo());
  else
    emitValueToAlignment(Boundary, 0, 1, 0);
}

bool ObjectBuilder::declareLds(MCSymbol &Symbol, uint64_t Size,
                               Align Boundary) {
  auto &Lds = static_cast<MCSymbolELF &>(Symbol);
  if (Lds.isVariable() || Lds.isDefined() || Lds.declareCommon(Size, Boundary))
    return false;
  Lds.setType(ELF::STT_OBJECT);
  if (!Lds.isBindingSet())
    Lds.setBinding(ELF::STB_GLOBAL);
  Lds.setIndex(ELF::SHN_AMDGPU_LDS);
  Lds.setSize(MCConstantExpr::create(Size, getContext()));
  return true;
}

void ObjectBuilder::changeSection(MCSection *Section, uint32_t Subsection) {
  Work.spend(Section->isRegistered() ? Budget::Object + 4 * Subsection
                                     : 8 * Budget::Object);
  if (Subsection > MaxSubsection)
    Report.fatal(Statement,
                 "subsections are numbered from 0 to " + Twine(MaxSubsection));
  // The writer links these to tables of its own, which they would lack.
  using namespace ELF;
  if (unsigned Type = static_cast<MCSectionELF *>(Section)->getType();
      is_contained({SHT_SYMTAB, SHT_RELA, SHT_DYNAMIC, SHT_REL, SHT_GROUP,
                    SHT_SYMTAB_SHNDX, SHT_CREL},
                   Type))
    Report.fatal(Statement, "sections of type " + Twine(Type) +
                                " are the assembler's and the linker's to "
                                "make; use @progbits");
  MCELFStreamer::changeSection(Section, Subsection);
  // LLVM shows no other subsection than the present one until layout.
  if (auto [Head, Tail] = *Section->curFragList();
      Section->isText() && Head == Tail)
    CodeSubsections.push_back({Subsection, Head});
}

const MCExpr *ObjectBuilder::metered(const MCExpr *Size) {
  if (llvm::isa<MCConstantExpr>(Size))
    return Size;
  ++NumOpenSizes;
  return &meteredSize(*Size, *this, getContext());
}

void ObjectBuilder::emitULEB128Value(const MCExpr *Value) {
  MCELFStreamer::emitULEB128Value(metered(Value));
}

void ObjectBuilder::emitSLEB128Value(const MCExpr *Value) {
  MCELFStreamer::emitSLEB128Value(metered(Value));
}

void ObjectBuilder::emitValueToOffset(const MCExpr *Offset, unsigned char Value,
                                      SMLoc Loc) {
  Work.spend(Budget::Object);
  MCELFStreamer::emitValueToOffset(metered(Offset), Value, Loc);
}

void ObjectBuilder::emitFill(const MCExpr &Count, uint64_t Value, SMLoc Loc) {
  // Each fragment makes the distances across it slower to work out.
  constexpr uint64_t FewBytes = 256;
  if (const auto *Known = dyn_cast<MCConstantExpr>(&Count);
      Known && uint64_t(Known->getValue()) <= FewBytes &&
      !getCurrentSectionOnly()->isBssSection()) {
    Work.spend(Budget::KeptByte * Known->getValue());
    return appendContents(Known->getValue(), Value);
  }
  MCELFStreamer::emitFill(*metered(&Count), Value, Loc);
}

void ObjectBuilder::emitFill(const MCExpr &Count, int64_t Size, int64_t Value,
                             SMLoc Loc) {
  int64_t Known = 0;
  if (Size == 0 ||
      (Count.evaluateAsAbsolute(Known, getAssembler()) && Known > 0 &&
       !reserve(SaturatingMultiply<uint64_t>(Known, Size))))
    return;
  MCELFStreamer::emitFill(*metered(&Count), Size, Value, Loc);
}

void ObjectBuilder::emitValueToAlignment(Align Boundary, int64_t Value,
                                         uint8_t Size, unsigned MaxBytes) {
  // A section's alignment also pads the file.
  if (Boundary > getCurrentSectionOnly()->getAlign() &&
      !reserve(Boundary.value()))
    Boundary = Align(1);
  Work.spend(Budget::Object);
  Paddings[getCurrentFragment()] = Statement;
  MCELFStreamer::emitValueToAlignment(Boundary, Value, Size, MaxBytes);
}

void ObjectBuilder::emitCommonSymbol(MCSymbol *Symbol, uint64_t Size,
                                     Align Boundary) {
  // LLVM's parser does not check the exponent.
  if (Log2(Boundary) > 63)
    Report.error(Statement, "the alignment is an exponent of 2, from 0 to 63");
  else if (Symbol->isVariable() ||
           (Symbol->isCommon() && (Symbol->getCommonSize() != Size ||
                                   Symbol->getCommonAlignment() != Boundary)))
    Report.error(Statement, "redefinition of " + quote(Symbol->getName()));
  else if (reserve(SaturatingAdd(Size, Boundary.value() - 1)))
    MCELFStreamer::emitCommonSymbol(Symbol, Size, Boundary);
}

void ObjectBuilder::emitPseudoProbe(uint64_t Guid, uint64_t Index,
                                    uint64_t Type, uint64_t Attributes,
                                    uint64_t Discriminator,
                                    const MCPseudoProbeInlineStack &Inlined,
                                    MCSymbol *Function) {
  Work.spend(4 * Budget::Object * (Inlined.size() + 1));
  if (!Function || Function->isVariable() || !Function->isInSection() ||
      Inlined.size() > MaxInlineDepth)
    Report.error(Statement, "a probe names the label of a function above it, "
                            "and is inlined at most " +
                                Twine(MaxInlineDepth) + " deep");
  else
    MCELFStreamer::emitPseudoProbe(Guid, Index, Type, Attributes, Discriminator,
                                   Inlined, Function);
}

Expected<unsigned> ObjectBuilder::tryEmitDwarfFileDirective(
    unsigned Number, StringRef Directory, StringRef Name,
    std::optional<MD5::MD5Result> Checksum, std::optional<StringRef> Source,
    unsigned Unit) {
  if (Number > MaxDwarfFile)
    return createStringError("files are numbered from 0 to " +
                             Twine(MaxDwarfFile));
  return MCELFStreamer::tryEmitDwarfFileDirective(Number, Directory, Name,
                                                  Checksum, Source, Unit);
}

void ObjectBuilder::dropContents() {
  IsDropped = true;
  for (MCSection &Section : getAssembler()) {
    MCFragment *Empty = &Section.getDummyFragment();
    *Section.curFragList() = {Empty, Empty};
    Section.setAlignment(Align(1));
  }
}

bool ObjectBuilder::mayGoOn(SMLoc Loc) {
  if (getContext().hadError() && !IsLaidOut && !IsDropped)
    dropContents();
  Work.spend(Budget::Evaluation + Budget::Fragment * FragmentsPerOpenSize);
  return !Work.isSpent() || Report.outOfBudget(placeOf(Loc));
}

Place ObjectBuilder::placeOf(const MCFragment &F) const {
  if (const auto *Fill = dyn_cast<MCFillFragment>(&F))
    return placeOf(Fill->getLoc());
  if (const auto *Org = dyn_cast<MCOrgFragment>(&F))
    return placeOf(Org->getLoc());
  return Paddings.lookup_or(&F, Statement);
}

bool ObjectBuilder::checkSizes() {
  const MCAssembler &Asm = getAssembler();
  uint64_t Total = 0;
  for (const MCSection &Section : Asm)
    for (const MCFragment &F : Section) {
      uint64_t Size = Asm.computeFragmentSize(F);
      Total = SaturatingAdd(Total, Size);
      if (F.getKind() == MCFragment::FT_Align &&
          (Size - F.getFixedSize()) % F.getAlignFillLen())
        return Report.error(Paddings.lookup(&F),
                            "the padding is not a whole number of fill "
                            "values; align to their size first");
      if (Section.isBssSection() &&
          !is_contained({MCFragment::FT_Data, MCFragment::FT_Fill,
                         MCFragment::FT_Align, MCFragment::FT_Org},
                        F.getKind()))
        return Report.error(F.getKind() == MCFragment::FT_LEB
                                ? placeOf(F.getLEBValue().getLoc())
                                : placeOf(F),
                            "section " + quote(Section.getName()) +
                                " takes no room in the file, so it can hold "
                                "only zeros");
      if (Total > Opts.Limit.OutputSize)
        return Report.outputTooLarge(placeOf(F));
      // LLVM gives up in silence on a layout that does not settle.
      if (F.getNext() && !Report.hasErrors() &&
          Asm.getFragmentOffset(F) + Size !=
              Asm.getFragmentOffset(*F.getNext()))
        return Report.error(placeOf(F), "the size of this never settles, "
                                        "because it moves the labels that it "
                                        "depends on");
    }
  constexpr size_t RoomForTables = 4096;
  Stream.reserveExtraSpace(Total + Total / 8 + RoomForTables);
  return true;
}

static bool contains(const MCExpr &Whole, const MCExpr &Part) {
  return &Whole == &Part ||
         any_of(operandsOf(Whole), [&](const MCExpr *Operand) {
           return contains(*Operand, Part);
         });
}

bool ObjectBuilder::reportUndefined(const MCExpr &E) {
  const MCExpr *Use = SymbolTable::findUndefined(E);
  if (!Use)
    return false;
  Place Where = placeOf(E.getLoc()), Named = placeOf(Use->getLoc());
  bool IsIndirect = !contains(E, *Use);
  Report.error(IsIndirect ? Where : Named, Symbols->describeUndefined(*Use));
  if (IsIndirect)
    Report.note(Named, "through this definition");
  return true;
}

bool ObjectBuilder::checkValue(const MCExpr &E, MCValue &Value) {
  if (E.evaluateAsValue(Value, getAssembler()))
    return true;
  if (!reportUndefined(E))
    Report.error(placeOf(E.getLoc()),
                 "this has no value: it must come to a number, or to a label "
                 "plus a number, and must not divide by zero");
  return false;
}

/// A specifier keeps LLVM from looking into a symbol that was set later, and
/// its writer takes that one for a label. False if Symbol's Value is not one
/// and is no number either.
static bool foldSpecifier(const MCSymbol &Symbol, const MCValue &Value,
                          const MCAssembler &Asm) {
  const MCSymbol *Base = Value.getAddSym();
  if (!Value.getSpecifier() || !Base || !Base->isVariable())
    return true;
  MCValue Inner;
  if (!Base->getVariableValue()->evaluateAsValue(Inner, Asm))
    return false;
  if (!Inner.isAbsolute())
    return !Base->isAbsolute();
  std::optional<int64_t> Part =
      partOf(Inner.getConstant() + uint64_t(Value.getConstant()),
             Specifier(Value.getSpecifier()));
  if (!Part || Value.getSubSym())
    return false;
  const_cast<MCSymbol &>(Symbol).setVariableValue(
      MCConstantExpr::create(*Part, Asm.getContext()));
  return true;
}

/// The writer also reads the target of a `.symver` or a `.weakref`, which
/// nothing else may have registered.
std::vector<const MCSymbol *> ObjectBuilder::symbolsInUse() {
  std::vector<const MCSymbol *> All;
  for (const MCSymbol &Symbol : getAssembler().symbols()) {
    All.push_back(&Symbol);
    const auto *Alias =
        Symbol.isVariable()
            ? dyn_cast<MCSymbolRefExpr>(Symbol.getVariableValue())
            : nullptr;
    if (Alias && !Alias->getSymbol().isRegistered())
      All.push_back(&Alias->getSymbol());
  }
  for (const ELFObjectWriter::Symver &Version : getWriter().Symvers)
    if (!Version.Sym->isRegistered())
      All.push_back(Version.Sym);
  return All;
}

void ObjectBuilder::checkSymbols() {
  // These put even a temporary symbol into the table.
  DenseSet<const MCSymbol *> Listed(from_range, getWriter().getAddrsigSyms());
  for (const ELFObjectWriter::Symver &Version : getWriter().Symvers)
    Listed.insert(Version.Sym);

  // LLVM keeps the section that it first worked out for a variable, though its
  // operands may have been defined since. Setting the value makes it forget.
  std::vector<const MCSymbol *> InUse = symbolsInUse();
  for (const MCSymbol *Symbol : InUse)
    if (Symbol->isVariable())
      const_cast<MCSymbol *>(Symbol)->setVariableValue(
          Symbol->getVariableValue());

  for (const MCSymbol *Used : InUse) {
    const auto &Symbol = static_cast<const MCSymbolELF &>(*Used);
    bool IsWritten = !Symbol.isTemporary() || Symbol.isUsedInReloc() ||
                     Symbol.isSignature() || Listed.contains(&Symbol);
    if (MCValue Value; IsWritten && Symbol.isVariable()) {
      const MCExpr &E = *Symbol.getVariableValue();
      if (!checkValue(E, Value)) {
        dropExpressions(Symbol, getContext());
      } else if (!foldSpecifier(Symbol, Value, getAssembler())) {
        Report.error(placeOf(E.getLoc()),
                     quote(Value.getAddSym()->getName()) +
                         " is no label, and this specifier needs one");
        dropExpressions(Symbol, getContext());
      } else if (Symbol.isAbsolute() && !Value.getSpecifier() &&
                 Value.getAddSym() && !Value.getSubSym()) {
        // LLVM takes any difference for a number, and its writer then crashes.
        Report.error(placeOf(E.getLoc()),
                     "write this as one label plus or minus a number");
        dropExpressions(Symbol, getContext());
      }
    }
    // An alias inherits the size of any symbol.
    const MCExpr *Size = Symbol.getSize();
    if (int64_t Value;
        Size && !Size->evaluateKnownAbsolute(Value, getAssembler())) {
      if (!reportUndefined(*Size))
        Report.error(placeOf(Size->getLoc()),
                     "a size must be a number, or the distance between two "
                     "labels of one section");
      dropExpressions(Symbol, getContext());
    }
  }
}

void ObjectBuilder::checkFixups(MutableArrayRef<MCFixup> Fixups) {
  // A listing shows a fixup as letters, as llvm-mc does, so it needs no value.
  bool IsListing = Opts.Output == OutputKind::Listing;
  for (MCFixup &Fixup : Fixups) {
    const MCExpr &E = *Fixup.getValue();
    MCValue Value;
    if (!(IsListing && SymbolTable::findUndefined(E)) && checkValue(E, Value)) {
      // Only a literal or data can be left for another object to define.
      const MCSymbol *Symbol = Value.getAddSym();
      bool MayImport = Symbol && !Symbol->isTemporary() &&
                       Fixup.getKind() != BranchFixup &&
                       !(Value.getSubSym() && Value.getSubSym()->isUndefined());
      if (MayImport || !reportUndefined(E))
        continue;
    }
    Fixup = MCFixup::create(Fixup.getOffset(),
                            MCConstantExpr::create(0, getContext()), FK_NONE);
  }
}

void ObjectBuilder::laidOut() {
  IsLaidOut = true;
  if (IsDropped || Report.hasStopped() || !checkSizes())
    dropContents();
  for (MCSection &Section : getAssembler())
    for (MCFragment &F : Section) {
      checkFixups(F.getFixups());
      checkFixups(F.getVarFixups());
    }
  if (!IsDropped)
    AfterLayout();
  checkSymbols();
  if (Opts.Output != OutputKind::Relocatable && !HasLateFixups &&
      !Report.hasErrors())
    Locals.withhold(*this);
}

Expected<codeobject::ElfFile> ObjectBuilder::read(ArrayRef<uint8_t> Written) {
  Expected<codeobject::ElfFile> File = codeobject::ElfFile::read(Written);
  if (File)
    Locals.restore(*this, *File);
  return File;
}

void ObjectBuilder::relocated(const MCFragment &F, const MCFixup &Fixup) {
  Relocated.push_back({{&F, Fixup.getOffset()}, Fixup.getValue()});
}

std::vector<Relocation> ObjectBuilder::relocations() {
  std::vector<Relocation> All;
  All.reserve(Relocated.size());
  for (auto [At, Value] : Relocated)
    All.push_back({locate(At), Value});
  return All;
}

SectionOffset ObjectBuilder::locate(Position At) {
  // The writer has made each section's ordinal its index in the file.
  return {At.Fragment->getParent()->getOrdinal(),
          getAssembler().getFragmentOffset(*At.Fragment) + At.Offset};
}

bool ObjectBuilder::evaluate(const MCExpr &E, int64_t &Value) {
  return E.evaluateAsAbsolute(Value, getAssembler());
}

ArrayRef<uint8_t> ObjectBuilder::write(SymbolTable &Table,
                                       const isa::Target &Target,
                                       unsigned Version,
                                       function_ref<void()> LaidOut) {
  // With an error of its own behind it, LLVM would not finish the layout.
  if (Report.hasStopped() || getContext().hadError())
    return {};
  Symbols = &Table;
  AfterLayout = LaidOut;
  if (NumOpenSizes) {
    uint64_t Fragments = 0;
    for (const MCSection &Section : getAssembler())
      for ([[maybe_unused]] const MCFragment &F : Section)
        ++Fragments;
    FragmentsPerOpenSize = Fragments / NumOpenSizes;
  }
  getWriter().setELFHeaderEFlags(codeobject::elfFlags(Target, Version));
  getWriter().setOverrideABIVersion(codeobject::elfAbiVersion(Version));
  finish();
  if (IsDropped)
    return {};
  return Stream.bytes();
}

} // namespace dotasm::assembler
