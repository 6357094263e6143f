#include "dotasm/CodeObject/ElfFile.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::ELF;

namespace dotasm::codeobject {

using object::ELF64LE;

uint32_t elfFlags(const isa::Target &Target, unsigned Version) {
  uint32_t Flags = Target.Cpu->ElfMachine | unsigned(Target.XnackMode) << 8;
  if (Target.has(isa::Feature::ReplaysAlways))
    Flags |= EF_AMDGPU_FEATURE_XNACK_ANY_V4 | EF_AMDGPU_FEATURE_SRAMECC_ANY_V4;
  if (Target.Cpu->isGeneric() && Version >= 6)
    Flags |= 1 << EF_AMDGPU_GENERIC_VERSION_OFFSET;
  return Flags;
}

StringRef relocationName(uint32_t Type) {
  StringRef Name = object::getELFRelocationTypeName(EM_AMDGPU, Type);
  return Name.starts_with("R_") ? Name : "unknown relocation";
}

unsigned relocationSize(uint32_t Type) {
  switch (Type) {
  case R_AMDGPU_REL16:
    return 2;
  case R_AMDGPU_ABS64:
  case R_AMDGPU_REL64:
  case R_AMDGPU_RELATIVE64:
    return 8;
  default:
    return Type >= R_AMDGPU_ABS32_LO && Type <= R_AMDGPU_REL32_HI ? 4 : 0;
  }
}

bool Section::isAllocated() const { return Flags & SHF_ALLOC; }
bool Section::isCode() const { return Flags & SHF_EXECINSTR && !Bytes.empty(); }

const Section *ElfFile::findSection(StringRef Name) const {
  for (const Section &S : drop_begin(Sections))
    if (S.Name == Name)
      return &S;
  return nullptr;
}

const Section *ElfFile::sectionAt(uint64_t Address) const {
  auto After = partition_point(
      ByAddress, [&](uint32_t I) { return Sections[I].Address <= Address; });
  if (After == ByAddress.begin() || !Sections[After[-1]].contains(Address))
    return nullptr;
  return &Sections[After[-1]];
}

const Section *ElfFile::sectionOf(const Symbol &Sym) const {
  return Sym.isUndefined() || Sym.SectionIndex >= Sections.size()
             ? nullptr
             : &Sections[Sym.SectionIndex];
}

const Symbol *ElfFile::findSymbol(StringRef Name) const {
  for (const Symbol &Sym : drop_begin(Symbols))
    if (Sym.Name == Name)
      return &Sym;
  return nullptr;
}

namespace {
/// LLVM finds the tables and checks their bounds. This adds what a code object
/// needs beyond being ELF.
class ElfReader {
public:
  explicit ElfReader(ArrayRef<uint8_t> Bytes)
      : Bytes(Bytes), NameBudget(64 * Bytes.size()) {
    File.Bytes = Bytes;
  }

  Expected<ElfFile> read() {
    for (auto Step : {&ElfReader::readHeader, &ElfReader::readTarget,
                      &ElfReader::checkSegments, &ElfReader::readSections,
                      &ElfReader::placeSections, &ElfReader::readSymbols,
                      &ElfReader::readRelocations})
      if (Error E = (this->*Step)())
        return E;
    return std::move(File);
  }

private:
  /// Far above any real object, and low enough that sums cannot overflow.
  static constexpr uint64_t AddressLimit = uint64_t(1) << 46;

  static Error damaged(const Twine &Why) {
    return createStringError("the ELF file is damaged: " + Why);
  }

  Error checkRange(uint64_t Offset, uint64_t Size, const Twine &What) const {
    if (Offset <= Bytes.size() && Size <= Bytes.size() - Offset)
      return Error::success();
    return createStringError("the ELF file is truncated or damaged: " + What +
                             " (" + Twine(Size) + " bytes at offset " +
                             Twine(Offset) + ") does not fit in its " +
                             Twine(Bytes.size()) + " bytes");
  }

  template <typename T>
  static Error take(Expected<T> Read, const Twine &What, T &Value) {
    if (Error Why = std::move(Read).moveInto(Value))
      return createStringError("the ELF file is truncated or damaged: " + What +
                               ": " + toString(std::move(Why)));
    return Error::success();
  }

  Error readHeader() {
    if (Bytes.empty())
      return createStringError("the file is empty");
    if (!toStringRef(Bytes).starts_with(ElfMagic))
      return createStringError(
          "not a code object: it is neither an ELF file nor an offload bundle");
    if (Error E = checkRange(0, sizeof(Header), "the header"))
      return E;
    Elf = cantFail(object::ELF64LEFile::create(toStringRef(Bytes)));
    Header = Elf->getHeader();
    if (Header.e_machine != EM_AMDGPU)
      return createStringError("not an AMDGPU code object: this ELF file is "
                               "for machine " +
                               Twine(unsigned(Header.e_machine)) + " (" +
                               convertEMachineToArchName(Header.e_machine) +
                               ")");
    if (Header.getFileClass() != ELFCLASS64 ||
        Header.getDataEncoding() != ELFDATA2LSB)
      return createStringError(
          "not an AMDGPU code object: it is not 64-bit little-endian ELF");
    if (Header.e_type != ET_REL && Header.e_type != ET_DYN)
      return createStringError("ELF type " + Twine(unsigned(Header.e_type)) +
                               " is neither a loadable (3) nor a relocatable "
                               "(1) code object");
    File.IsRelocatable = Header.e_type == ET_REL;
    return Error::success();
  }

  Error readTarget() {
    isa::Target &Target = File.Target;
    unsigned Machine = Header.e_flags & EF_AMDGPU_MACH;
    Target.Cpu = isa::findProcessorByMachine(Machine);
    if (!Target.Cpu)
      return createStringError("the code object is for " + describe(Machine) +
                               "; dotasm knows " + isa::describe(~0U) +
                               " (GFX10 to GFX12)");

    Target.CuMode = Target.has(isa::Feature::OnlyCuMode);

    // An object that is not for HSA has no version, but its code can be read.
    bool IsHsa = Header.e_ident[EI_OSABI] == ELFOSABI_AMDGPU_HSA;
    if (IsHsa)
      File.Version = Header.e_ident[EI_ABIVERSION] + 2;
    else if (!File.IsRelocatable)
      return createStringError("not an HSA code object: its OS ABI is " +
                               Twine(unsigned(Header.e_ident[EI_OSABI])) +
                               ", not 64");
    if (File.Version < 3 || File.Version > MaxVersion)
      return createStringError("code object version " + Twine(File.Version) +
                               " is not supported; dotasm reads 3 to " +
                               Twine(MaxVersion));

    if (!Target.has(isa::Feature::XnackReplay))
      return Error::success();
    unsigned Xnack = Header.e_flags >> 8 & 3;
    if (IsHsa && File.Version == 3)
      Target.XnackMode = Xnack & 1 ? isa::Xnack::On : isa::Xnack::Off;
    else
      Target.XnackMode = IsHsa && Xnack ? isa::Xnack(Xnack) : isa::Xnack::Any;
    return Error::success();
  }

  static std::string describe(unsigned Machine) {
    constexpr std::pair<unsigned, const char *> Common[] = {
        {EF_AMDGPU_MACH_AMDGCN_GFX803, "gfx803"},
        {EF_AMDGPU_MACH_AMDGCN_GFX900, "gfx900"},
        {EF_AMDGPU_MACH_AMDGCN_GFX906, "gfx906"},
        {EF_AMDGPU_MACH_AMDGCN_GFX908, "gfx908"},
        {EF_AMDGPU_MACH_AMDGCN_GFX90A, "gfx90a"},
        {EF_AMDGPU_MACH_AMDGCN_GFX942, "gfx942"},
        {EF_AMDGPU_MACH_AMDGCN_GFX950, "gfx950"},
        {EF_AMDGPU_MACH_AMDGCN_GFX1250, "gfx1250"}};
    for (auto [Number, Name] : Common)
      if (Number == Machine)
        return Name;
    return "an unknown processor (0x" + utohexstr(Machine, true) + ")";
  }

  Error checkSegments() {
    if (File.IsRelocatable)
      return Error::success();
    ELF64LE::PhdrRange Segments;
    if (Error E =
            take(Elf->program_headers(), "the program header table", Segments))
      return E;
    bool Loads = false;
    for (auto [I, Segment] : enumerate(Segments)) {
      if (Segment.p_type != PT_LOAD)
        continue;
      Loads = true;
      if (Error E = checkRange(Segment.p_offset, Segment.p_filesz,
                               "segment " + Twine(I)))
        return E;
    }
    return Loads ? Error::success() : damaged("it has no segment to load");
  }

  /// Owner and Index are for the message.
  Error readName(uint32_t Table, uint32_t Offset, const char *Owner,
                 size_t Index, StringRef &Name) {
    if (Table >= Headers.size() || Headers[Table].sh_type != SHT_STRTAB)
      return damaged("the string table of " + Twine(Owner) + Twine(Index) +
                     " is missing");
    StringRef Strings = toStringRef(File.Sections[Table].Bytes);
    size_t End = Strings.find('\0', Offset);
    if (End == StringRef::npos)
      return damaged("the name of " + Twine(Owner) + Twine(Index) +
                     " lies outside its string table");
    Name = Strings.slice(Offset, End);
    // Names may overlap, so a small file could otherwise hold gigabytes.
    if (Name.size() > NameBudget)
      return damaged("its names are far longer than the file");
    NameBudget -= Name.size();
    return Error::success();
  }

  Error readSections() {
    if (!Header.e_shnum || !Header.e_shoff || Header.e_shnum >= SHN_LORESERVE)
      return createStringError(Header.e_shoff
                                   ? "the ELF file has too many sections"
                                   : "the ELF file has no section headers, "
                                     "which ROCm needs to find kernels");
    if (Error E = take(Elf->sections(), "the section header table", Headers))
      return E;

    File.Sections.resize(Headers.size());
    uint64_t Total = 0;
    for (unsigned I = 1; I < Headers.size(); ++I) {
      const ELF64LE::Shdr &From = Headers[I];
      Section &To = File.Sections[I];
      To = {{},
            From.sh_type,
            From.sh_flags,
            From.sh_addr,
            From.sh_size,
            std::max<uint64_t>(From.sh_addralign, 1),
            From.sh_entsize};
      if (!isPowerOf2_64(To.Alignment) || To.Alignment > UINT32_MAX)
        return damaged("section " + Twine(I) + " has the alignment " +
                       Twine(To.Alignment));
      if (To.Type == SHT_NOBITS)
        continue;
      if (Error E = take(Elf->getSectionContents(From), "section " + Twine(I),
                         To.Bytes))
        return E;
      Total += To.Size;
      if (Total > Bytes.size())
        return damaged("its sections overlap");
    }
    for (unsigned I = 1; I < Headers.size(); ++I)
      if (Error E = readName(Header.e_shstrndx, Headers[I].sh_name, "section ",
                             I, File.Sections[I].Name))
        return E;
    return Error::success();
  }

  Error placeSections() {
    uint64_t Next = 0;
    for (auto [Index, S] : enumerate(File.Sections)) {
      if (!S.isAllocated())
        S.Address = 0;
      else if (File.IsRelocatable)
        S.Address = alignTo(Next, std::max<uint64_t>(S.Alignment, 4));
      if (S.Address > AddressLimit || S.Size > AddressLimit)
        return damaged("section '" + S.Name +
                       "' has an absurd size or address");
      if (!S.isAllocated() || !S.Size)
        continue;
      Next = S.Address + S.Size;
      File.ByAddress.push_back(Index);
    }
    sort(File.ByAddress, [&](uint32_t A, uint32_t B) {
      return File.Sections[A].Address < File.Sections[B].Address;
    });
    Next = 0;
    for (uint32_t Index : File.ByAddress) {
      const Section &S = File.Sections[Index];
      if (S.Address < Next)
        return damaged("section '" + S.Name + "' overlaps another in memory");
      Next = S.Address + S.Size;
    }
    return Error::success();
  }

  uint32_t findByType(uint32_t Type) const {
    for (unsigned I = 1; I < Headers.size(); ++I)
      if (Headers[I].sh_type == Type)
        return I;
    return 0;
  }

  Error findSymbols(uint32_t Table, ELF64LE::SymRange &Records) const {
    return take(Elf->symbols(&Headers[Table]), "a symbol table", Records);
  }

  Error readSymbol(uint32_t Table, ELF64LE::SymRange Records, size_t Index,
                   Symbol &To) {
    if (Index >= Records.size())
      return damaged("a relocation names symbol " + Twine(Index) +
                     ", which does not exist");
    const ELF64LE::Sym &From = Records[Index];
    To = {{},
          From.st_value,
          From.st_size,
          From.st_shndx,
          From.getType(),
          From.getBinding(),
          From.getVisibility()};
    if (Error E = readName(Headers[Table].sh_link, From.st_name, "symbol ",
                           Index, To.Name))
      return E;
    if (To.SectionIndex >= Headers.size() && To.SectionIndex < SHN_LORESERVE)
      return damaged("symbol '" + To.Name + "' is in section " +
                     Twine(To.SectionIndex) + ", which does not exist");
    if (const Section *Home = File.sectionOf(To); Home && File.IsRelocatable)
      To.Value += Home->Address;
    return Error::success();
  }

  Error readSymbols() {
    SymbolTable = findByType(SHT_SYMTAB);
    if (!SymbolTable)
      SymbolTable = findByType(SHT_DYNSYM);
    size_t Count = File.Sections[SymbolTable].Size / sizeof(ELF64LE::Sym);
    File.Symbols.resize(std::max<size_t>(Count, 1));
    if (Count < 2)
      return Error::success();
    ELF64LE::SymRange Records;
    if (Error E = findSymbols(SymbolTable, Records))
      return E;
    for (size_t I = 1; I < Count; ++I)
      if (Error E = readSymbol(SymbolTable, Records, I, File.Symbols[I]))
        return E;
    return Error::success();
  }

  /// The index in File.Symbols of a symbol of any table.
  Expected<uint32_t> resolve(uint32_t Table, uint32_t Index) {
    if (!Index || (Table == SymbolTable && Index < File.Symbols.size()))
      return Index;
    if (Table >= Headers.size())
      return damaged("a relocation section has no symbol table");
    ELF64LE::SymRange Records;
    if (Error E = findSymbols(Table, Records))
      return E;
    Symbol Wanted;
    if (Error E = readSymbol(Table, Records, Index, Wanted))
      return E;
    if (Globals.empty())
      for (auto [I, Sym] : enumerate(File.Symbols))
        if (!Sym.isLocal())
          Globals[Sym.Name] = I;
    auto [Found, IsNew] = Globals.try_emplace(Wanted.Name, File.Symbols.size());
    if (IsNew)
      File.Symbols.push_back(Wanted);
    return Found->second;
  }

  Error readRelocation(const ELF64LE::Shdr &Table, const ELF64LE::Rela &From) {
    uint32_t Type = From.getType(/*isMips64EL=*/false);
    if (Type == R_AMDGPU_NONE)
      return Error::success();
    const Section *Home = File.IsRelocatable ? &File.Sections[Table.sh_info]
                                             : File.sectionAt(From.r_offset);
    if (!Home)
      return damaged("a relocation points outside every section");
    uint64_t Offset = From.r_offset - (File.IsRelocatable ? 0 : Home->Address);
    if (Offset >= Home->Bytes.size() ||
        relocationSize(Type) > Home->Bytes.size() - Offset)
      return damaged("a relocation points outside section '" + Home->Name +
                     "'");
    Expected<uint32_t> Sym =
        resolve(Table.sh_link, From.getSymbol(/*isMips64EL=*/false));
    if (!Sym)
      return Sym.takeError();
    File.Sections[Home - File.Sections.data()].Relocations.push_back(
        {Offset, Type, *Sym, From.r_addend});
    return Error::success();
  }

  Error readRelocations() {
    for (auto [Table, S] : zip(Headers, File.Sections)) {
      // These only name the symbols of `.cg_profile`, a hint to a linker.
      if (S.Type == SHT_REL && Table.sh_info < Headers.size() &&
          Headers[Table.sh_info].sh_type == SHT_LLVM_CALL_GRAPH_PROFILE)
        continue;
      if (S.Type == SHT_REL || S.Type == SHT_CREL || S.Type == SHT_RELR)
        return createStringError("section '" + S.Name +
                                 "' holds relocations in a form that HSA code "
                                 "objects do not use");
      // `ld.lld --emit-relocs` keeps relocations that it has already applied.
      if (S.Type != SHT_RELA || (!File.IsRelocatable && !S.isAllocated()))
        continue;
      if (File.IsRelocatable) {
        if (Table.sh_info >= Headers.size())
          return damaged("'" + S.Name + "' relocates a missing section");
        if (Headers[Table.sh_info].sh_flags & SHF_COMPRESSED)
          continue;
      }
      ELF64LE::RelaRange Records;
      if (Error E =
              take(Elf->relas(Table), "section '" + S.Name + "'", Records))
        return E;
      for (const ELF64LE::Rela &From : Records)
        if (Error E = readRelocation(Table, From))
          return E;
    }
    for (Section &S : File.Sections)
      stable_sort(S.Relocations, [](const Relocation &A, const Relocation &B) {
        return A.Offset < B.Offset;
      });
    return Error::success();
  }

  ArrayRef<uint8_t> Bytes;
  uint64_t NameBudget;
  ElfFile File;
  std::optional<object::ELF64LEFile> Elf;
  ELF64LE::Ehdr Header = {};
  ELF64LE::ShdrRange Headers;
  uint32_t SymbolTable = 0;
  DenseMap<StringRef, uint32_t> Globals;
};
} // namespace

Expected<ElfFile> ElfFile::read(ArrayRef<uint8_t> Bytes) {
  return ElfReader(Bytes).read();
}

} // namespace dotasm::codeobject
