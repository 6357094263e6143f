#include "MC/PlainLocals.h"

#include "Expr/Arithmetic.h"
#include "MC/Backend.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCELFStreamer.h"
#include "llvm/MC/MCSymbolELF.h"

using namespace llvm;

namespace dotasm::assembler {

static bool isLocalSymbol(const MCSymbol &Symbol) {
  return static_cast<const MCSymbolELF &>(Symbol).getBinding() ==
         ELF::STB_LOCAL;
}

static bool isPlainLocal(const MCSymbol &Any) {
  const auto &Symbol = static_cast<const MCSymbolELF &>(Any);
  return !Symbol.isTemporary() &&
         (Symbol.isVariable()
              ? llvm::isa<MCConstantExpr>(Symbol.getVariableValue())
              : Symbol.isInSection()) &&
         isLocalSymbol(Symbol) && Symbol.getType() == ELF::STT_NOTYPE &&
         !Symbol.getSize() && !Symbol.getVisibility() &&
         !Symbol.isSignature() && !Symbol.isMemtag();
}

static void addNamed(const MCExpr &E, DenseSet<const MCSymbol *> &Named) {
  if (const auto *Use = dyn_cast<MCSymbolRefExpr>(&E))
    if (const MCSymbol &Symbol = Use->getSymbol();
        Named.insert(&Symbol).second && Symbol.isVariable())
      addNamed(*Symbol.getVariableValue(), Named);
  for (const MCExpr *Operand : operandsOf(E))
    addNamed(*Operand, Named);
}

static bool staysInSection(const MCFixup &Fixup, const MCSection &Section) {
  const auto *Use = dyn_cast<MCSymbolRefExpr>(Fixup.getValue());
  return Fixup.getKind() == BranchFixup && Use && !Use->getSpecifier() &&
         !Use->getSymbol().isVariable() && Use->getSymbol().isInSection() &&
         &Use->getSymbol().getSection() == &Section;
}

/// All that a relocation may come to name.
static DenseSet<const MCSymbol *> namedInFixups(const MCAssembler &Asm) {
  DenseSet<const MCSymbol *> Named;
  for (const MCSection &Section : Asm)
    for (const MCFragment &F : Section)
      for (ArrayRef<MCFixup> Fixups : {F.getFixups(), F.getVarFixups()})
        for (const MCFixup &Fixup : Fixups)
          if (!staysInSection(Fixup, Section))
            addNamed(*Fixup.getValue(), Named);
  return Named;
}

void PlainLocals::withhold(MCELFStreamer &Object) {
  // These refer to symbols by their places, or without a fixup.
  ELFObjectWriter &Writer = Object.getWriter();
  if (!Writer.getFileNames().empty() || !Writer.Symvers.empty() ||
      Writer.getEmitAddrsigSection())
    return;
  DenseSet<const MCSymbol *> Named = namedInFixups(Object.getAssembler());
  SmallVectorImpl<const MCSymbol *> &All = Object.getAssembler().getSymbols();
  uint32_t Kept = 0;
  for (const MCSymbol *Symbol : All)
    if (isPlainLocal(*Symbol) && !Named.contains(Symbol))
      Symbols.push_back({Symbol, Kept});
    else
      All[Kept++] = Symbol;
  All.truncate(Kept);
}

static codeobject::Symbol entryOf(const MCSymbol &Symbol,
                                  const MCAssembler &Asm,
                                  const codeobject::ElfFile &Written) {
  if (Symbol.isVariable())
    return {.Name = Symbol.getName(),
            .Value = uint64_t(
                cast<MCConstantExpr>(Symbol.getVariableValue())->getValue()),
            .SectionIndex = ELF::SHN_ABS};
  // The writer has made each section's ordinal its index in the file.
  uint32_t Section = Symbol.getSection().getOrdinal();
  return {.Name = Symbol.getName(),
          .Value =
              Written.Sections[Section].Address + Asm.getSymbolOffset(Symbol),
          .SectionIndex = Section};
}

void PlainLocals::restore(MCELFStreamer &Object,
                          codeobject::ElfFile &Written) const {
  if (Symbols.empty())
    return;
  std::vector<codeobject::Symbol> Old = std::exchange(Written.Symbols, {});
  Written.Symbols.reserve(Old.size() + Symbols.size());
  std::vector<uint32_t> NewIndices;
  auto CopyOldUpTo = [&](size_t Last) {
    while (NewIndices.size() <= Last) {
      Written.Symbols.push_back(Old[NewIndices.size()]);
      NewIndices.push_back(Written.Symbols.size() - 1);
    }
  };

  CopyOldUpTo(0);
  ArrayRef<const MCSymbol *> Kept = Object.getAssembler().getSymbols();
  uint32_t Passed = 0;
  for (auto [Symbol, KeptBefore] : Symbols) {
    // One that was not written has the index 0.
    for (; Passed < KeptBefore; ++Passed)
      if (uint32_t Index = Kept[Passed]->getIndex();
          Index < Old.size() && Old[Index].isLocal())
        CopyOldUpTo(Index);
    Written.Symbols.push_back(entryOf(*Symbol, Object.getAssembler(), Written));
  }
  CopyOldUpTo(Old.size() - 1);

  for (codeobject::Section &Section : Written.Sections)
    for (codeobject::Relocation &R : Section.Relocations)
      R.Symbol = NewIndices[R.Symbol];
}

} // namespace dotasm::assembler
