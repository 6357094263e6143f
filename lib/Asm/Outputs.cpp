// From the last statement to the bytes that the caller asked for.

#include "Frontend.h"

#include "dotasm/CodeObject/Linker.h"

#include "llvm/MC/MCAssembler.h"

using namespace llvm;

namespace dotasm::assembler {

void Frontend::finish(Result &Out) {
  ArrayRef<uint8_t> Relocatable;
  if (!Report.hasStopped() && Target.finish()) {
    Symbols.finish();
    Kernels->endOfSource();
    Generic.finish();
    DebugLines.finish(MC.context());
    Sources->releasePages();
    Relocatable =
        Object.write(Symbols, Target.current(), Target.version(), [&] {
          Kernels->afterLayout(Object.getAssembler());
          Lines.resolve(Object.getAssembler());
        });
  }

  if (Opts.Output == OutputKind::Listing) {
    Out.Bytes = Lines.print();
    return;
  }
  // Linking goes ahead after errors too, so that one run reports them all.
  bool IsRelocatable = Opts.Output == OutputKind::Relocatable;
  if (!Relocatable.empty() && (!IsRelocatable || Map))
    link(Relocatable, Out);
  if (Report.hasErrors())
    Out = Result();
  else if (IsRelocatable)
    Out.Bytes.assign(Relocatable.begin(), Relocatable.end());
}

static Expected<std::vector<uint8_t>> bareCode(ArrayRef<uint8_t> Loadable) {
  Expected<codeobject::ElfFile> File = codeobject::ElfFile::read(Loadable);
  if (!File)
    return File.takeError();
  std::vector<uint8_t> Code;
  for (const codeobject::Section &Section : File->Sections)
    if (Section.isCode())
      append_range(Code, Section.Bytes);
  return Code;
}

void Frontend::link(ArrayRef<uint8_t> Relocatable, Result &Out) {
  // A relocatable object is linked only for the source map's sake.
  bool MustLink = Opts.Output != OutputKind::Relocatable;
  auto Fail = [&](Error Failure) {
    std::string Message = toString(std::move(Failure));
    if (MustLink && !Report.hasErrors())
      Report.error(Place(), Message);
  };
  Expected<codeobject::LinkResult> Linked = codeobject::link(
      Relocatable,
      {.AllowImports = !MustLink,
       .AllowHoles = !MustLink,
       .MaxBytes = SaturatingMultiply<uint64_t>(
           std::max<uint64_t>(Opts.Limit.OutputSize, 1 << 20), 2)});
  if (!Linked)
    return Fail(Linked.takeError());

  if (!Linked->Problems.empty()) {
    if (!MustLink)
      return;
    // The writer has made each section's ordinal its index in the file.
    DenseMap<std::pair<uint32_t, uint64_t>, const MCExpr *> Values;
    for (const Relocation &R : Object.relocations())
      Values[{R.Section->getOrdinal(), R.Offset}] = R.Value;
    for (const codeobject::LinkProblem &Problem : Linked->Problems) {
      const MCExpr *Value =
          Values.lookup({Problem.SectionIndex, Problem.Offset});
      if (Problem.Cause != codeobject::LinkProblem::Kind::Undefined || !Value ||
          !Object.reportUndefined(*Value))
        Report.error(Value ? Locs.find(Value->getLoc()) : Place(),
                     Problem.Message);
    }
    return;
  }

  if (Map) {
    DenseMap<uint32_t, uint64_t> Addresses;
    for (const codeobject::LinkResult::Placement &P : Linked->Placements)
      Addresses[P.SectionIndex] = P.Address;
    Map->setAddresses([&](const MCFragment &F) -> std::optional<uint64_t> {
      auto Found = Addresses.find(F.getParent()->getOrdinal());
      if (Found == Addresses.end())
        return std::nullopt;
      return Found->second + Object.getAssembler().getFragmentOffset(F);
    });
    Out.Map = Map;
  }
  if (Opts.Output == OutputKind::Code)
    if (Error Failure = bareCode(Linked->Bytes).moveInto(Out.Bytes))
      return Fail(std::move(Failure));
  if (Opts.Output == OutputKind::CodeObject)
    Out.Bytes = std::move(Linked->Bytes);
  else if (Map)
    Out.Linked = std::move(Linked->Bytes);
}

} // namespace dotasm::assembler
