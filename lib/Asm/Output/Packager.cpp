#include "Output/Packager.h"

#include "dotasm/CodeObject/Linker.h"

using namespace llvm;

namespace dotasm::assembler {

Result Packager::package(ArrayRef<uint8_t> Relocatable) {
  Result Out;
  // Linking goes ahead after errors too, so that one run reports them all.
  bool IsRelocatable = Opts.Output == OutputKind::Relocatable;
  if (!Relocatable.empty() && (!IsRelocatable || Map))
    link(Relocatable, Out);
  if (Report.hasErrors())
    return {};
  if (IsRelocatable)
    Out.Bytes.assign(Relocatable.begin(), Relocatable.end());
  return Out;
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

void Packager::link(ArrayRef<uint8_t> Relocatable, Result &Out) {
  // A relocatable object is linked only for the source map's sake.
  bool MustLink = Opts.Output != OutputKind::Relocatable;
  auto Fail = [&](Error Failure) {
    std::string Message = toString(std::move(Failure));
    if (MustLink && !Report.hasErrors())
      Report.error(Place(), Message);
  };
  Expected<codeobject::ElfFile> File = Object.read(Relocatable);
  if (!File)
    return Fail(File.takeError());
  Expected<codeobject::LinkResult> Linked = codeobject::link(
      *File, {.AllowImports = !MustLink,
              .AllowHoles = !MustLink,
              .MaxBytes = SaturatingMultiply<uint64_t>(
                  std::max<uint64_t>(Opts.Limit.OutputSize, 1 << 20), 2)});
  if (!Linked)
    return Fail(Linked.takeError());

  if (!Linked->Problems.empty()) {
    if (!MustLink)
      return;
    DenseMap<std::pair<uint32_t, uint64_t>, const MCExpr *> Values;
    for (const Relocation &R : Object.relocations())
      Values[{R.At.Section, R.At.Offset}] = R.Value;
    for (const codeobject::LinkProblem &Problem : Linked->Problems) {
      const MCExpr *Value =
          Values.lookup({Problem.SectionIndex, Problem.Offset});
      if (Problem.Cause != codeobject::LinkProblem::Kind::Undefined || !Value ||
          !Object.reportUndefined(*Value))
        Report.error(Value ? Object.placeOf(*Value) : Place(), Problem.Message);
    }
    return;
  }

  if (Map) {
    DenseMap<uint32_t, uint64_t> Addresses;
    for (const codeobject::LinkResult::Placement &P : Linked->Placements)
      Addresses[P.SectionIndex] = P.Address;
    Map->setAddresses([&](const MCFragment &F) -> std::optional<uint64_t> {
      SectionOffset Start = Object.locate({&F, 0});
      auto Found = Addresses.find(Start.Section);
      if (Found == Addresses.end())
        return std::nullopt;
      return Found->second + Start.Offset;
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
