#include "Labels.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"

using namespace llvm;
using namespace llvm::ELF;
using namespace dotasm::codeobject;

namespace dotasm::disasm {

bool isPrinted(const ElfFile &File, const Section &S) {
  constexpr uint32_t Types[] = {SHT_PROGBITS, SHT_NOBITS, SHT_NOTE,
                                SHT_INIT_ARRAY, SHT_FINI_ARRAY};
  return S.isAllocated() && is_contained(Types, S.Type) &&
         (File.IsRelocatable ||
          (S.Name != ".got" && S.Name != ".relro_padding"));
}

static bool isIdentifier(StringRef Name) {
  // `.5` is a number.
  StringRef Start = Name.drop_front(Name.starts_with("."));
  return !Start.empty() && (isAlpha(Start[0]) || Start[0] == '_') &&
         all_of(Name, [](char C) {
           return isAlnum(C) || C == '_' || C == '.' || C == '$';
         });
}

static bool isUnprintable(char C) { return uint8_t(C) < ' ' && C != '\t'; }

std::string spell(StringRef Name) {
  if (isIdentifier(Name))
    return Name.str();
  std::string Quoted = "\"";
  for (char C : Name) {
    if (C == '"' || C == '\\')
      Quoted += '\\';
    Quoted += isUnprintable(C) ? '_' : C;
  }
  return Quoted + '"';
}

/// Whether a string that holds Name as it is would end after it, and no sooner.
static bool fitsVerbatim(StringRef Name) {
  bool IsEscaped = false;
  for (char C : Name) {
    if (isUnprintable(C) || (C == '"' && !IsEscaped))
      return false;
    IsEscaped = C == '\\' && !IsEscaped;
  }
  return !IsEscaped;
}

std::string spellVerbatim(StringRef Name) {
  return isIdentifier(Name) || !fitsVerbatim(Name) ? spell(Name)
                                                   : '"' + Name.str() + '"';
}

std::string signedTerm(int64_t Value) {
  return Value > 0 ? "+" + itostr(Value) : Value ? itostr(Value) : "";
}

/// Whether an operand spelt Name is sure to be read as a symbol. A symbol may
/// be called `v1` or `glc`, and any doubt only costs a label beside it.
static bool isSafeOperand(StringRef Name) {
  if (!isIdentifier(Name) || Name.size() > 256)
    return false;
  std::string Lower = Name.lower();
  StringRef Stem = StringRef(Lower).split('.').first.rtrim("0123456789");
  if (Stem.ends_with("_lo") || Stem.ends_with("_hi"))
    Stem = Stem.drop_back(3);
  constexpr StringRef Reserved[] = {
      "a",     "acc",   "abs",          "clamp", "dlc",
      "exec",  "execz", "flat_scratch", "gds",   "glc",
      "idxen", "lds",   "lit",          "m",     "neg",
      "null",  "off",   "offen",        "s",     "scc",
      "sext",  "slc",   "tba",          "tfe",   "tma",
      "ttmp",  "v",     "vcc",          "vccz",  "xnack_mask"};
  return !is_contained(Reserved, Stem) &&
         none_of(ArrayRef<StringRef>{"src_", "shared_", "private_", "pops_",
                                     "lds_direct"},
                 [&](StringRef Prefix) { return Stem.starts_with(Prefix); });
}

static bool precedes(const Mark &A, const Mark &B) {
  return std::pair(A.Offset, !A.IsEnd) < std::pair(B.Offset, !B.IsEnd);
}

Labels::Labels(const CodeObject &Object)
    : Object(Object), SymbolNames(Object.Symbols.size()),
      Marks(Object.Sections.size()), Variables(Object.Sections.size()) {
  // Objects that were linked together may share local names; globals keep
  // theirs.
  for (bool Locals : {false, true})
    for (auto [Index, Sym] : enumerate(Object.Symbols))
      if (Index && Sym.isLocal() == Locals)
        addSymbol(Index);
  for (const Kernel &K : Object.Kernels)
    addEntry(K);
  for (std::vector<Mark> &List : Variables)
    stable_sort(List, precedes);
}

StringRef Labels::claim(std::string Name) {
  for (size_t Length = Name.size();;) {
    auto [Entry, IsNew] = Taken.try_emplace(spell(Name), nullptr);
    if (IsNew)
      return Entry->getKey();
    Name.resize(Length);
    Name += "." + utostr(++NumRenamed);
  }
}

void Labels::addSymbol(uint32_t Index) {
  const Symbol &Sym = Object.Symbols[Index];
  const Section *Home = Object.sectionOf(Sym);
  if (Sym.Name.empty() || Sym.Type == STT_SECTION || Sym.Type == STT_FILE ||
      (Home && !isPrinted(Object, *Home)) ||
      (Sym.SectionIndex == SHN_ABS && Sym.isLocal()))
    return;
  StringRef Name = SymbolNames[Index] = claim(Sym.Name.str());
  Taken[Name] = &Sym;
  if (!Home)
    return;

  uint64_t Offset = Sym.Value - Home->Address;
  Mark Start = {int64_t(Offset), /*IsEnd=*/false, Name, &Sym};
  Marks[Sym.SectionIndex].push_back(Start);
  if (Offset > Home->Size)
    return;
  // The linker may bind such a symbol to a definition in another object.
  bool IsReplaceable = Sym.Binding == STB_WEAK ||
                       (!Sym.isLocal() && Sym.Visibility == STV_DEFAULT);
  if (IsReplaceable || !isSafeOperand(Name))
    return;
  ByPlace.try_emplace({Sym.SectionIndex, Offset}, Name);
  if (Sym.Type == STT_OBJECT)
    Variables[Sym.SectionIndex].push_back(Start);
}

void Labels::addEntry(const Kernel &K) {
  std::string Spelt = spell(K.Name);
  if (K.Name.empty() || !fitsVerbatim(K.Name) ||
      nameOf(K.DescriptorSymbol) != spell((K.Name + ".kd").str()))
    return;
  if (auto Found = Taken.find(Spelt); Found != Taken.end()) {
    const Symbol *Sym = Found->second;
    if (Sym && K.CodeSection && Sym->SectionIndex == K.CodeSection &&
        Sym->Value == K.CodeAddress)
      Entries[&K] = Found->getKey();
  } else if (K.CodeSection &&
             isPrinted(Object, Object.Sections[K.CodeSection])) {
    // A stripped object may name only the descriptor.
    int64_t Offset = K.CodeAddress - Object.Sections[K.CodeSection].Address;
    Marks[K.CodeSection].push_back(
        {Offset, false, claim(K.Name.str()), nullptr});
  }
}

StringRef Labels::labelAt(uint32_t Section, uint64_t Offset) {
  StringRef &Name = ByPlace[{Section, Offset}];
  if (Name.empty()) {
    Name = claim(".L" + utohexstr(Object.Sections[Section].Address + Offset,
                                  /*LowerCase=*/true));
    Marks[Section].push_back({int64_t(Offset), false, Name, nullptr});
  }
  return Name;
}

Labels::Expression Labels::expressionFor(uint32_t Section, int64_t Offset) {
  int64_t Inside =
      std::clamp<int64_t>(Offset, 0, Object.Sections[Section].Size);
  ArrayRef<Mark> List = Variables[Section];
  const Mark *After =
      partition_point(List, [&](const Mark &M) { return M.Offset <= Inside; });
  if (After != List.begin() &&
      uint64_t(Offset) - After[-1].Offset < After[-1].Sym->Size)
    return {After[-1].Name, int64_t(uint64_t(Offset) - After[-1].Offset)};
  return {labelAt(Section, Inside), Offset - Inside};
}

std::vector<Mark> Labels::marksOf(uint32_t Section) const {
  std::vector<Mark> Result = Marks[Section];
  for (const Mark &M : Marks[Section])
    if (endsInSection(M, Object.Sections[Section]))
      Result.push_back({int64_t(M.Offset + M.Sym->Size), true, M.Name, M.Sym});
  stable_sort(Result, precedes);
  return Result;
}

bool endsInSection(const Mark &M, const Section &S) {
  return M.Sym && M.Sym->Size && S.isCode() && uint64_t(M.Offset) < S.Size &&
         M.Sym->Size <= S.Size - M.Offset;
}

} // namespace dotasm::disasm
