#include "dotasm/CodeObject/Linker.h"

#include "LinkPlan.h"
#include "MergePool.h"
#include "OutputFile.h"
#include "SymbolTables.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

using namespace llvm;
using namespace llvm::ELF;

namespace dotasm::codeobject {

/// `.text.name` joins `.text`, and so on.
static StringRef outputNameOf(StringRef Name) {
  for (StringRef Stem : {".text", ".rodata", ".data.rel.ro", ".data",
                         ".bss.rel.ro", ".bss", ".init_array", ".fini_array"})
    if (Name.starts_with(Stem) &&
        (Name.size() == Stem.size() || Name[Stem.size()] == '.'))
      return Stem;
  return Name;
}

namespace {
class Linker {
public:
  Linker(const ElfFile &Input, const LinkOptions &Options)
      : Input(Input), Options(Options), Places(Input.Sections.size()),
        Symbols(Input.Symbols) {}

  Expected<LinkResult> run() {
    if (Error E = placeCommonSymbols())
      return E;
    placeSections();
    planReferences();
    if (!Result.Problems.empty())
      return std::move(Result);
    chooseSymbols();
    addTables();
    if (Output.numSections() + 1 >= SHN_LORESERVE)
      return createStringError("the code object has too many sections");
    uint64_t Size = Output.layOut(*SectionNames);
    if (Size > Options.MaxBytes)
      return createStringError("the code object would take " + Twine(Size) +
                               " bytes; the limit is " +
                               Twine(Options.MaxBytes));

    Result.Bytes.resize(Size);
    assignSymbols();
    writeSections();
    writeReferences();
    writeTables();
    if (!Result.Problems.empty())
      Result.Bytes = {};
    return std::move(Result);
  }

private:
  /// Where an input section, or a common symbol, went.
  struct Place {
    OutputSection *In = nullptr;
    uint64_t Offset = 0;
    MergePool *Pool = nullptr;
    unsigned Member = 0;

    uint64_t addressOf(uint64_t At) const {
      return In->Address + Offset + (Pool ? Pool->offsetOf(Member, At) : At);
    }
  };

  struct Reference {
    uint32_t SectionIndex;
    const Relocation *What;
    Resolution How;
  };

  OutputSection &outputFor(StringRef Name, uint32_t Type, uint64_t Flags,
                           uint64_t EntrySize) {
    Flags &= ~uint64_t(SHF_GROUP | SHF_LINK_ORDER | SHF_INFO_LINK);
    OutputSection *&Out = ByName[Name];
    if (!Out)
      Out = &Output.add({Name, Type, Flags, 1, 0, EntrySize});
    if (Out->Type != Type)
      Out->Type = SHT_PROGBITS;
    if (Out->EntrySize != EntrySize)
      Out->EntrySize = 0;
    Out->Flags |= Flags;
    return *Out;
  }

  void placeSections() {
    DenseMap<OutputSection *, SmallVector<MergePool *, 2>> PoolsOf;
    for (auto [S, P] : zip(Input.Sections, Places)) {
      if (!isKept(S))
        continue;
      P.In = &outputFor(outputNameOf(S.Name), S.Type, S.Flags, S.EntrySize);
      if (!MergePool::canMerge(S))
        continue;
      auto &Candidates = PoolsOf[P.In];
      auto *Found = find_if(Candidates,
                            [&](MergePool *Pool) { return Pool->accepts(S); });
      P.Pool = Found != Candidates.end()
                   ? *Found
                   : Candidates.emplace_back(&Pools.emplace_back());
      P.Member = P.Pool->add(S);
    }

    // A pool takes the place of its first member.
    DenseMap<MergePool *, uint64_t> PoolOffsets;
    for (auto [S, P] : zip(Input.Sections, Places)) {
      if (P.Pool && P.Member == 0) {
        P.Pool->finish();
        PoolOffsets[P.Pool] =
            P.In->reserve(P.Pool->size(), P.Pool->alignment());
      }
      if (P.In)
        P.Offset =
            P.Pool ? PoolOffsets[P.Pool] : P.In->reserve(S.Size, S.Alignment);
    }
  }

  Error placeCommonSymbols() {
    for (auto [Index, Sym] : enumerate(Input.Symbols)) {
      if (Sym.SectionIndex != SHN_COMMON)
        continue;
      // The value of a common symbol is its alignment.
      if (!isPowerOf2_64(Sym.Value) || !isUInt<32>(Sym.Value | Sym.Size))
        return createStringError("common symbol '" + Sym.Name +
                                 "' has an impossible size or alignment");
      OutputSection &Bss =
          outputFor(".bss", SHT_NOBITS, SHF_ALLOC | SHF_WRITE, 0);
      Commons[Index] = {&Bss, Bss.reserve(Sym.Size, Sym.Value)};
    }
    return Error::success();
  }

  void countForLoader(Resolution How) {
    NumRebased += How == Resolution::Rebased;
    NumLookedUp += How == Resolution::LookedUp;
  }

  void planReferences() {
    for (auto [Index, S] : enumerate(Input.Sections)) {
      if (!Places[Index].In)
        continue;
      for (const Relocation &R : S.Relocations) {
        std::optional<Resolution> How =
            resolve(Input, S, R, Options, Result.Problems);
        if (!How)
          continue;
        References.push_back({uint32_t(Index), &R, *How});
        countForLoader(*How);
        if (How == Resolution::ThroughGot)
          GotSymbols.push_back(R.Symbol);
      }
    }
    sort(GotSymbols, [&](uint32_t A, uint32_t B) { return gotOrder(A, B); });
    GotSymbols.erase(unique(GotSymbols), GotSymbols.end());
    for (uint32_t Index : GotSymbols)
      countForLoader(resolvePointer(Symbols[Index]));
  }

  bool gotOrder(uint32_t A, uint32_t B) const {
    return std::pair(Symbols[A].isLocal(), A) <
           std::pair(Symbols[B].isLocal(), B);
  }

  bool isListed(const Symbol &Sym) const {
    if (Sym.Type == STT_SECTION || (Sym.isLocal() && Sym.isUndefined()))
      return false;
    const Section *Home = Input.sectionOf(Sym);
    return !Home || (Places[Sym.SectionIndex].In &&
                     !(Home->Flags & SHF_MERGE && Sym.isLocal() &&
                       Sym.Name.starts_with(".L")));
  }

  void chooseSymbols() {
    for (const Symbol &Sym : drop_begin(Symbols))
      if (isListed(Sym) && !isExported(Sym))
        Static.add(Sym, /*IsLocal=*/true);
    Static.add(DynamicSymbol, /*IsLocal=*/true);
    for (const Symbol &Sym : drop_begin(Symbols))
      if (isListed(Sym) && isExported(Sym)) {
        Static.add(Sym, /*IsLocal=*/false);
        Exported.add(Sym, /*IsLocal=*/false);
      }
    Exported.sortForHashing();
  }

  void addTables() {
    auto Add = [&](const OutputSection &S) { return &Output.add(S); };
    constexpr uint64_t Writable = SHF_ALLOC | SHF_WRITE;
    DynSym = Add({".dynsym", SHT_DYNSYM, SHF_ALLOC, 8, Exported.tableBytes(),
                  sizeof(Elf64_Sym), nullptr, Exported.firstGlobal()});
    GnuHash = Add({".gnu.hash", SHT_GNU_HASH, SHF_ALLOC, 8,
                   Exported.gnuHashBytes(), 0, DynSym});
    Hash =
        Add({".hash", SHT_HASH, SHF_ALLOC, 4, Exported.hashBytes(), 4, DynSym});
    DynSym->Link = DynStr =
        Add({".dynstr", SHT_STRTAB, SHF_ALLOC, 1, Exported.stringBytes()});
    if (uint64_t Count = NumRebased + NumLookedUp)
      RelaDyn = Add({".rela.dyn", SHT_RELA, SHF_ALLOC, 8,
                     Count * sizeof(Elf64_Rela), sizeof(Elf64_Rela), DynSym});
    Dynamic = Add({".dynamic", SHT_DYNAMIC, Writable, 8,
                   dynamicEntries().size() * sizeof(Elf64_Dyn),
                   sizeof(Elf64_Dyn), DynStr});
    if (!GotSymbols.empty())
      Got = Add({".got", SHT_PROGBITS, Writable, 8, 8 * GotSymbols.size()});
    Add({RelroPaddingName, SHT_NOBITS, Writable});

    SymTab = Add({".symtab", SHT_SYMTAB, 0, 8, Static.tableBytes(),
                  sizeof(Elf64_Sym), nullptr, Static.firstGlobal()});
    SectionNames = Add({".shstrtab", SHT_STRTAB, 0});
    SymTab->Link = Add({".strtab", SHT_STRTAB, 0, 1, Static.stringBytes()});
    SectionNames->Size = Output.sizeOfNames();
  }

  SmallVector<Elf64_Dyn, 16> dynamicEntries() const {
    SmallVector<Elf64_Dyn, 16> Entries;
    auto Add = [&](int64_t Tag, uint64_t Value) {
      Entries.push_back({Tag, {Value}});
    };
    auto AddExtent = [&](const OutputSection *S, int64_t At, int64_t Size) {
      if (S) {
        Add(At, S->Address);
        Add(Size, S->Size);
      }
    };
    AddExtent(RelaDyn, DT_RELA, DT_RELASZ);
    if (RelaDyn)
      Add(DT_RELAENT, sizeof(Elf64_Rela));
    if (NumRebased)
      Add(DT_RELACOUNT, NumRebased);
    Add(DT_SYMTAB, DynSym->Address);
    Add(DT_SYMENT, sizeof(Elf64_Sym));
    AddExtent(DynStr, DT_STRTAB, DT_STRSZ);
    Add(DT_GNU_HASH, GnuHash->Address);
    Add(DT_HASH, Hash->Address);
    AddExtent(ByName.lookup(".init_array"), DT_INIT_ARRAY, DT_INIT_ARRAYSZ);
    AddExtent(ByName.lookup(".fini_array"), DT_FINI_ARRAY, DT_FINI_ARRAYSZ);
    Add(DT_NULL, 0);
    return Entries;
  }

  void assignSymbols() {
    auto Assign = [](Symbol &Sym, const Place &P, uint64_t Offset) {
      Sym.Value = P.In ? P.addressOf(Offset) : 0;
      Sym.SectionIndex = P.In ? P.In->Index : 0;
    };
    for (Symbol &Sym : Symbols)
      if (const Section *Home = Input.sectionOf(Sym))
        Assign(Sym, Places[Sym.SectionIndex], Sym.Value - Home->Address);
    for (auto &[Index, P] : Commons)
      Assign(Symbols[Index], P, 0);
    Assign(DynamicSymbol, {Dynamic}, 0);
  }

  uint8_t *bytesOf(const OutputSection *S) {
    return Result.Bytes.data() + S->Offset;
  }

  void writeSections() {
    for (auto [Index, S, P] : enumerate(Input.Sections, Places)) {
      if (!P.In)
        continue;
      if (!P.Pool && !S.Bytes.empty())
        copy(S.Bytes, bytesOf(P.In) + P.Offset);
      else if (P.Pool && P.Member == 0)
        P.Pool->write(bytesOf(P.In) + P.Offset);
      if (S.isAllocated())
        Result.Placements.push_back(
            {S.Name.str(), uint32_t(Index), P.In->Address + P.Offset, S.Size});
    }
  }

  uint64_t targetOf(const Relocation &R) const {
    // The addend to a section says which piece of a pool is meant.
    const Symbol &Sym = Input.Symbols[R.Symbol];
    if (Sym.Type == STT_SECTION && Input.sectionOf(Sym))
      if (const Place &P = Places[Sym.SectionIndex]; P.Pool)
        return P.addressOf(R.Addend);
    return Symbols[R.Symbol].Value + R.Addend;
  }

  void writeReferences() {
    std::vector<uint32_t> LoaderIndex(NumLookedUp ? Symbols.size() : 0);
    for (uint32_t I = 1; NumLookedUp && I < Exported.size(); ++I)
      LoaderIndex[&Exported[I] - Symbols.data()] = I;
    std::vector<Elf64_Rela> ForLoader;
    auto Defer = [&](Resolution How, uint64_t At, const Relocation &R) {
      Elf64_Rela &Record = ForLoader.emplace_back(Elf64_Rela{At, 0, R.Addend});
      if (How == Resolution::LookedUp)
        return Record.setSymbolAndType(LoaderIndex[R.Symbol], R_AMDGPU_ABS64);
      Record.setType(R_AMDGPU_RELATIVE64);
      Record.r_addend = targetOf(R);
    };

    for (auto [Slot, Index] : enumerate(GotSymbols)) {
      Resolution How = resolvePointer(Input.Symbols[Index]);
      if (How == Resolution::Absolute)
        support::endian::write64le(bytesOf(Got) + 8 * Slot,
                                   Symbols[Index].Value);
      else
        Defer(How, Got->Address + 8 * Slot, {0, R_AMDGPU_ABS64, Index, 0});
    }

    for (const auto &[Index, R, How] : References) {
      const Place &P = Places[Index];
      uint64_t At = P.addressOf(R->Offset), Value = targetOf(*R);
      if (How == Resolution::Rebased || How == Resolution::LookedUp) {
        Defer(How, At, *R);
        continue;
      }
      if (How == Resolution::ThroughGot)
        Value = gotAddressOf(R->Symbol) + R->Addend;
      applyRelocation(Input, Input.Sections[Index], *R,
                      How == Resolution::Absolute ? Value : Value - At,
                      bytesOf(P.In) + P.Offset + R->Offset, Result.Problems);
    }

    sort(ForLoader, [](const Elf64_Rela &A, const Elf64_Rela &B) {
      return std::tuple(A.getSymbol(), A.r_offset, A.r_addend) <
             std::tuple(B.getSymbol(), B.r_offset, B.r_addend);
    });
    if (RelaDyn)
      std::memcpy(bytesOf(RelaDyn), ForLoader.data(), RelaDyn->Size);
  }

  uint64_t gotAddressOf(uint32_t Index) const {
    auto Slot = partition_point(
        GotSymbols, [&](uint32_t Other) { return gotOrder(Other, Index); });
    return Got->Address + 8 * (Slot - GotSymbols.begin());
  }

  void writeTables() {
    Static.write(bytesOf(SymTab), bytesOf(SymTab->Link));
    Exported.write(bytesOf(DynSym), bytesOf(DynStr));
    Exported.writeHash(bytesOf(Hash));
    Exported.writeGnuHash(bytesOf(GnuHash));
    std::memcpy(bytesOf(Dynamic), dynamicEntries().data(), Dynamic->Size);
    unsigned Version = std::max(Input.Version, MinVersion);
    Output.writeHeaders(Result.Bytes.data(), elfFlags(Input.Target, Version),
                        elfAbiVersion(Version));
  }

  const ElfFile &Input;
  const LinkOptions &Options;
  LinkResult Result;

  OutputFile Output;
  DenseMap<StringRef, OutputSection *> ByName;
  std::vector<Place> Places;
  DenseMap<uint32_t, Place> Commons;
  std::deque<MergePool> Pools;

  /// The input's symbols, which assignSymbols moves to their output sections.
  std::vector<Symbol> Symbols;
  Symbol DynamicSymbol = {.Name = "_DYNAMIC", .Visibility = STV_HIDDEN};
  SymbolTable Static, Exported;

  std::vector<Reference> References;
  std::vector<uint32_t> GotSymbols;
  uint64_t NumRebased = 0, NumLookedUp = 0;

  OutputSection *DynSym = nullptr, *DynStr = nullptr, *GnuHash = nullptr,
                *Hash = nullptr, *RelaDyn = nullptr, *Dynamic = nullptr,
                *Got = nullptr, *SymTab = nullptr, *SectionNames = nullptr;
};
} // namespace

std::optional<uint64_t> LinkResult::addressOf(StringRef InputSection) const {
  for (const Placement &P : Placements)
    if (P.Name == InputSection)
      return P.Address;
  return std::nullopt;
}

Expected<LinkResult> link(const ElfFile &Relocatable,
                          const LinkOptions &Options) {
  if (!Relocatable.IsRelocatable)
    return createStringError("the code object is already linked");
  return Linker(Relocatable, Options).run();
}

Expected<LinkResult> link(ArrayRef<uint8_t> Relocatable,
                          const LinkOptions &Options) {
  Expected<ElfFile> Input = ElfFile::read(Relocatable);
  if (!Input)
    return Input.takeError();
  return link(*Input, Options);
}

} // namespace dotasm::codeobject
