#include "Reporter.h"

#include "dotasm/ISA/Decoder.h"
#include "dotasm/ISA/Printer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"

using namespace llvm;

namespace dotasm::check {

// clang-format off
static constexpr FindingClass Classes[] = {
  {"wait",            true,  "a register used while a load into it may be in flight; a barrier with an LDS write in flight"},
  {"hazard",          true,  "a sequence that the hardware does not interlock"},
  {"restriction",     true,  "an instruction that this processor gets wrong or does not allow"},
  {"register-count",  true,  "a VGPR beyond the declared count"},
  {"control-flow",    true,  "a path that leaves the code or enters the middle of an instruction"},
  {"bounds",          true,  "a constant offset beyond the kernel arguments, the LDS or the scratch"},
  {"lane-mask",       true,  "a lane mask of the other wave size that changes a result"},
  {"uninitialized",   true,  "a value that nothing has set"},
  {"metadata",        true,  "metadata that is missing or disagrees with the descriptor"},
  {"descriptor",      true,  "a kernel that is not global or not aligned, cannot fit, or lacks its scratch"},
  {"unchecked",       true,  "a remark on code that the checker cannot see"},
  {"vopd-parity",     false, "a dual instruction whose sources may lose their interlock"},
  {"unconfirmed",     false, "rules that are reported of the hardware but not confirmed"},
  {"user-sgpr-count", false, "fewer than 16 launch SGPRs on gfx1100 and gfx1102"},
  {"redundant-wait",  false, "a wait that does nothing"},
  {"strong-wait",     false, "a wait for more than is needed"},
  {"legacy-wait",     false, "the old s_waitcnt on GFX12"},
  {"barrier-read",    false, "a barrier with an LDS read or a flat access in flight"},
  {"wide-mask",       false, "a 64-bit lane mask in wave32 whose upper half changes nothing"},
  {"sgpr-count",      false, "an SGPR beyond the declared count, which the hardware ignores"},
  {"names",           true,  "a kernel block's name whose value is overwritten; an argument's offset used as its value"},
};
// clang-format on
static_assert(std::size(Classes) == NumClasses);

ArrayRef<FindingClass> findingClasses() { return Classes; }

std::string hex(uint64_t Value) {
  return "0x" + utohexstr(Value, /*LowerCase=*/true);
}

Reporter::Reporter(const codeobject::CodeObject &Object, const Options &Opts)
    : Object(Object), Opts(Opts) {
  for (auto [Index, Info] : enumerate(Classes))
    IsEnabled[Index] = Opts.Warnings.isEnabled(Info.Name, Info.ByDefault);
  IsWanted = IsEnabled;
}

bool Reporter::hasHadTotal(unsigned Index) const {
  constexpr uint64_t FullKernels = 100;
  return Totals[Index] >= FullKernels * Opts.MaxPerClass;
}

void Reporter::endSubject() {
  auto Key = [](const Finding &F) {
    return std::tie(F.Offset, F.Where.Line, F.Where.Column, F.Message);
  };
  llvm::sort(
      drop_begin(Findings, FirstOfSubject),
      [&](const Finding &A, const Finding &B) { return Key(A) < Key(B); });
  for (auto [Index, Info] : enumerate(Classes)) {
    if (!IsEnabled[Index] || IsWanted[Index])
      continue;
    bool IsLast = hasHadTotal(Index);
    Findings.push_back(
        {{Severity::Remark,
          {Opts.FileName},
          ("more than " + Twine(IsLast ? Totals[Index] : Opts.MaxPerClass) +
           " findings of -W" + Info.Name + (IsLast ? " up to '" : " in '") +
           Current.Name + "'; the rest are not shown")
              .str()},
         Current.Name.str()});
    IsEnabled[Index] = !IsLast;
  }
  FirstOfSubject = Findings.size();
  IsWanted = IsEnabled;
  Counts = {};
}

void Reporter::begin(const Subject &Next) {
  endSubject();
  Current = Next;
}

std::vector<Finding> Reporter::finish() {
  endSubject();
  return std::move(Findings);
}

/// "gemm+0x1c", or "helper+0x8 (from gemm)" in a function that it calls.
std::string Reporter::placeOf(uint64_t Address) const {
  if (!Current.Kernel ||
      Address - Current.Address >= Current.Kernel->Code.size())
    for (const codeobject::Symbol &Sym : Object.Symbols)
      if (Sym.Type == ELF::STT_FUNC && Address - Sym.Value < Sym.Size &&
          Sym.Value != Current.Address)
        return (Sym.Name + "+" + hex(Address - Sym.Value) + " (from " +
                Current.Name + ")")
            .str();
  return Address < Current.Address
             ? (Current.Name + "-" + hex(Current.Address - Address)).str()
             : (Current.Name + "+" + hex(Address - Current.Address)).str();
}

/// Without a line of source, the place goes in front of Message and the
/// disassembly stands in for the line.
Reporter::Origin Reporter::locate(Site Where, std::string &Message) const {
  std::optional<unsigned> Operand;
  if (Where.Position != isa::NoBit)
    Operand = Where.Position;
  if (Opts.Map)
    if (std::optional<Origin> Found =
            Opts.Map->instruction(Where.Address, Operand))
      return std::move(*Found);

  Message = placeOf(Where.Address) + ": " + Message;
  Origin Result = {{Opts.FileName}};
  if (const codeobject::Section *Home = Object.sectionAt(Where.Address))
    if (std::optional<isa::Instruction> I = isa::decode(
            Current.Target,
            Home->Bytes.drop_front(std::min<uint64_t>(
                Where.Address - Home->Address, Home->Bytes.size()))))
      Result.Where.Text = "  " + isa::toString(*I, Current.Target);
  return Result;
}

void Reporter::add(Class C, const std::optional<Origin> &From,
                   std::string Message, std::optional<int64_t> Offset,
                   ArrayRef<SiteNote> Notes, std::string Cause) {
  const FindingClass &Info = Classes[unsigned(C)];
  Finding F = {{C == Class::Unchecked ? Severity::Remark : Severity::Warning,
                From ? From->Where : Location{Opts.FileName},
                std::move(Message), Info.Name.str()},
               Current.Name.str(),
               Offset,
               std::move(Cause)};
  if (From)
    F.Notes = From->Calls;
  if (!wants(C) || !Opts.Warnings.admit(F, F.Notes, Info.ByDefault))
    return;
  if (Opts.MaxPerClass &&
      (++Counts[unsigned(C)] > Opts.MaxPerClass || hasHadTotal(unsigned(C)))) {
    IsWanted[unsigned(C)] = false;
    return;
  }
  ++Totals[unsigned(C)];
  for (const SiteNote &N : Notes) {
    std::string Text = N.Message;
    Origin At = locate(N.Where, Text);
    F.Notes.push_back({std::move(At.Where), std::move(Text)});
    append_range(F.Notes, At.Calls);
  }
  Findings.push_back(std::move(F));
}

void Reporter::inCode(Class C, Site Where, const Twine &Message,
                      ArrayRef<SiteNote> Notes, std::string Cause) {
  std::string Text = Message.str();
  if (!wants(C) || !Seen.insert(hex(Where.Address) + " " + Text).second)
    return;
  if (Cause.empty())
    copy_if(Text, std::back_inserter(Cause), std::not_fn(isDigit));
  Origin From = locate(Where, Text);
  add(C, From, std::move(Text), int64_t(Where.Address - Current.Address), Notes,
      std::move(Cause));
}

void Reporter::inDescriptor(Class C, StringRef Directive,
                            const Twine &Message) {
  // Finding a line takes a pass over its file.
  if (wants(C))
    add(C,
        Opts.Map ? Opts.Map->descriptor(Current.Name, Directive) : std::nullopt,
        Message.str());
}

void Reporter::inMetadata(StringRef Kernel, StringRef Key, const Twine &Message,
                          Class C) {
  if (wants(C))
    add(C, Opts.Map ? Opts.Map->metadata(Kernel, Key) : std::nullopt,
        Message.str());
}

/// "acc[2:3]" from "acc[2]" and "acc[3]"; empty unless they share their name.
static std::string nameOfRange(StringRef First, StringRef Last) {
  auto [Name, Index] = Last.rsplit('[');
  return First.rsplit('[').first == Name && !Index.empty()
             ? (First.drop_back() + ":" + Index).str()
             : "";
}

std::string Reporter::name(Site Where, isa::RegRange Regs) const {
  if (Regs.First == isa::reg::Scc)
    return "scc";
  std::string Plain = isa::registerName(Regs), Given;
  if (Opts.Map)
    Given = Opts.Map->registerName(Where.Address, Regs.First);
  if (!Given.empty() && Regs.Count > 1)
    Given = nameOfRange(Given,
                        Opts.Map->registerName(Where.Address, Regs.end() - 1));
  // A block holds the ids' registers under names that no operand can have.
  bool IsId =
      Given.starts_with("workitem_id") || Given.starts_with("workgroup_id");
  return Given.empty() || IsId ? Plain : Given + " (" + Plain + ")";
}

std::string Reporter::advise(Site Where, const isa::Cure &Remedy) const {
  return Remedy.spell(Current.Target, isInBlock(Where));
}

std::optional<uint64_t> Reporter::declared(codeobject::Field Field) const {
  if (!Opts.Map)
    return std::nullopt;
  return Opts.Map->descriptorValue(Current.Name,
                                   codeobject::fieldInfo(Field).Directive);
}

bool Reporter::isWrittenInstruction(uint64_t Address) const {
  std::optional<Origin> Found =
      Opts.Map ? Opts.Map->instruction(Address) : std::nullopt;
  return Found && !StringRef(Found->Where.Text)
                       .substr(Found->Where.Column - 1)
                       .starts_with(".");
}

} // namespace dotasm::check
