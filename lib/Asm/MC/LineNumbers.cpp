#include "MC/LineNumbers.h"

#include "MC/StandardSections.h"

#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCObjectStreamer.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace dotasm::assembler {

void LineNumbers::add(MCObjectStreamer &Streamer, const SourceFile &File,
                      uint32_t Offset) {
  MCSymbol *Label = Streamer.getContext().createTempSymbol();
  Streamer.emitLabel(Label);
  Entries.push_back({Label, &File, Offset});
}

void LineNumbers::finish(MCContext &Context) const {
  if (Entries.empty() || !Context.getMCDwarfLineTables().empty())
    return;
  if (SmallString<128> Folder; !sys::fs::current_path(Folder))
    Context.setCompilationDir(Folder);
  StandardSections::need(Context);
  Context.setGenDwarfForAssembly(true);

  MCDwarfLineTable &Table = Context.getMCDwarfLineTable(0);
  for (const Entry &E : Entries) {
    auto [Path, Line] = E.File->lineAt(E.Offset);
    StringRef Folder;
    unsigned File = Table.getFile(Folder, Path, std::nullopt, std::nullopt,
                                  Context.getDwarfVersion());
    MCSection &Section = E.Label->getSection();
    Section.setHasInstructions(true);
    Context.addGenDwarfSection(&Section);
    Context.setCurrentDwarfLoc(File, Line, 0, DWARF2_FLAG_IS_STMT, 0, 0);
    Table.getMCLineSections().addLineEntry(
        MCDwarfLineEntry(E.Label, Context.getCurrentDwarfLoc()), &Section);
  }
  Context.clearDwarfLocSeen();
}

} // namespace dotasm::assembler
