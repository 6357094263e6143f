#include "OutputFile.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

using namespace llvm;
using namespace llvm::ELF;

namespace dotasm::codeobject {

static constexpr uint64_t PageSize = 4096;

uint64_t OutputSection::reserve(uint64_t Bytes, uint64_t Align) {
  Alignment = std::max(Alignment, Align);
  uint64_t Start = alignTo(Size, Align);
  Size = Start + Bytes;
  return Start;
}

bool OutputSection::isReadOnlyAfterLoading() const {
  constexpr StringRef Names[] = {".data.rel.ro",  ".bss.rel.ro", ".dynamic",
                                 ".got",          ".ctors",      ".dtors",
                                 RelroPaddingName};
  return (Flags & (SHF_ALLOC | SHF_WRITE | SHF_EXECINSTR)) ==
             (SHF_ALLOC | SHF_WRITE) &&
         (Type == SHT_INIT_ARRAY || Type == SHT_FINI_ARRAY ||
          is_contained(Names, Name));
}

/// Notes, loader tables, constants, code, data, and what is not loaded.
static unsigned rankOf(const OutputSection &S) {
  if (!(S.Flags & SHF_ALLOC))
    return 10;
  if (S.Flags & SHF_EXECINSTR)
    return S.Flags & SHF_WRITE ? 4 : 3;
  if (S.Flags & SHF_WRITE)
    return (S.isReadOnlyAfterLoading() ? 5 : 7) + (S.Type == SHT_NOBITS);
  return S.Type == SHT_NOTE ? 0 : S.Type == SHT_PROGBITS ? 2 : 1;
}

static uint32_t permissionsOf(const OutputSection &S) {
  return PF_R | (S.Flags & SHF_WRITE ? unsigned(PF_W) : 0) |
         (S.Flags & SHF_EXECINSTR ? unsigned(PF_X) : 0);
}

void OutputFile::planSegments() {
  Segments = {{PT_PHDR, PF_R, nullptr, nullptr, 8},
              {PT_LOAD, PF_R, nullptr, nullptr, PageSize}};
  Segment Dynamic{PT_DYNAMIC, PF_R | PF_W}, Relro{PT_GNU_RELRO, PF_R};
  std::vector<Segment> Notes;
  auto Extend = [](Segment &S, const OutputSection *With) {
    S.First = S.First ? S.First : With;
    S.Last = With;
    S.Alignment = std::max(S.Alignment, With->Alignment);
  };

  for (const OutputSection *S : Order) {
    if (!(S->Flags & SHF_ALLOC))
      break;
    const OutputSection *Previous = Segments.back().Last;
    if (permissionsOf(*S) != Segments.back().Flags ||
        (Previous && Previous->Type == SHT_NOBITS &&
         (S->Type != SHT_NOBITS || Previous->Name == RelroPaddingName)))
      Segments.push_back(
          {PT_LOAD, permissionsOf(*S), nullptr, nullptr, PageSize});
    Extend(Segments.back(), S);
    if (S->isReadOnlyAfterLoading())
      Extend(Relro, S);
    if (S->Type == SHT_DYNAMIC)
      Extend(Dynamic, S);
    if (S->Type != SHT_NOTE)
      continue;
    if (Notes.empty() || Notes.back().Last != Previous ||
        Previous->Alignment != S->Alignment)
      Notes.push_back({PT_NOTE, PF_R});
    Extend(Notes.back(), S);
  }
  Relro.Alignment = 1;
  append_values(Segments, Dynamic, Relro,
                Segment{PT_GNU_STACK, PF_R | PF_W, nullptr, nullptr, 0});
  append_range(Segments, Notes);
}

static uint64_t headersSize(size_t NumSegments) {
  return sizeof(Elf64_Ehdr) + NumSegments * sizeof(Elf64_Phdr);
}

/// Returns the end of the last section in the file.
uint64_t OutputFile::assignAddresses() {
  HeadersEnd = headersSize(Segments.size());
  uint64_t Address = HeadersEnd, End = HeadersEnd;
  uint64_t Shift = 0; // Address minus offset, which is fixed in a segment.
  const Segment *NextLoad = &Segments[2];
  for (OutputSection *S : Order) {
    if (!(S->Flags & SHF_ALLOC)) {
      S->Offset = alignTo(End, S->Alignment);
    } else {
      // A segment starts on a new page in memory but not in the file.
      bool StartsSegment = NextLoad->Type == PT_LOAD && NextLoad->First == S;
      if (StartsSegment)
        Address = alignTo(Address, PageSize) + Address % PageSize;
      S->Address = alignTo(Address, S->Alignment);
      if (StartsSegment)
        Shift = S->Address - alignTo(End, NextLoad++->Alignment, S->Address);
      S->Offset =
          S->Type == SHT_NOBITS && !StartsSegment ? End : S->Address - Shift;
      Address = S->Address + S->Size;
      if (S->Name == RelroPaddingName && S->Type == SHT_NOBITS)
        S->Size = alignTo(Address, PageSize) - S->Address;
    }
    End = S->Offset + (S->Type == SHT_NOBITS ? 0 : S->Size);
  }
  return End;
}

uint64_t OutputFile::sizeOfNames() const {
  uint64_t Size = 1;
  for (const OutputSection &S : Sections)
    Size += S.Name.size() + 1;
  return Size;
}

uint64_t OutputFile::layOut(const OutputSection &SectionNames) {
  Names = &SectionNames;
  std::vector<std::pair<unsigned, size_t>> Ranks;
  for (auto [Position, S] : enumerate(Sections))
    Ranks.emplace_back(rankOf(S), Position);
  sort(Ranks);
  uint32_t NameOffset = 1;
  for (auto [Rank, Position] : Ranks) {
    OutputSection &S = Sections[Position];
    Order.push_back(&S);
    S.Index = Order.size();
    S.NameOffset = NameOffset;
    NameOffset += S.Name.size() + 1;
  }
  planSegments();
  // ROCm's loader takes the file to end with the section headers.
  SectionHeadersAt = alignTo(assignAddresses(), 8);
  erase_if(Segments, [&](const Segment &S) {
    return S.Type == PT_LOAD && !describe(S).p_memsz;
  });
  return SectionHeadersAt + (Order.size() + 1) * sizeof(Elf64_Shdr);
}

Elf64_Phdr OutputFile::describe(const Segment &S) const {
  Elf64_Phdr Header = {S.Type, S.Flags};
  Header.p_align = S.Alignment;
  bool HoldsHeaders = S.Type == PT_LOAD && S.First == Order.front();
  if (S.Type == PT_PHDR) {
    Header.p_offset = Header.p_vaddr = sizeof(Elf64_Ehdr);
    Header.p_filesz = Header.p_memsz = HeadersEnd - sizeof(Elf64_Ehdr);
  } else if (S.First && !HoldsHeaders) {
    Header.p_offset = S.First->Offset;
    Header.p_vaddr = S.First->Address;
  }
  if (S.Last) {
    Header.p_filesz = S.Last->Offset - Header.p_offset +
                      (S.Last->Type == SHT_NOBITS ? 0 : S.Last->Size);
    Header.p_memsz = S.Last->Address + S.Last->Size - Header.p_vaddr;
  }
  Header.p_paddr = Header.p_vaddr;
  return Header;
}

void OutputFile::writeHeaders(uint8_t *File, uint32_t Flags,
                              uint8_t AbiVersion) const {
  Elf64_Ehdr Header = {{0x7f, 'E', 'L', 'F', ELFCLASS64, ELFDATA2LSB,
                        EV_CURRENT, ELFOSABI_AMDGPU_HSA, AbiVersion},
                       ET_DYN,
                       EM_AMDGPU,
                       EV_CURRENT};
  Header.e_phoff = Header.e_ehsize = sizeof(Header);
  Header.e_shoff = SectionHeadersAt;
  Header.e_flags = Flags;
  Header.e_phentsize = sizeof(Elf64_Phdr);
  Header.e_phnum = Segments.size();
  Header.e_shentsize = sizeof(Elf64_Shdr);
  Header.e_shnum = Order.size() + 1;
  Header.e_shstrndx = Names->Index;
  std::memcpy(File, &Header, sizeof(Header));

  for (auto [Index, S] : enumerate(Segments)) {
    Elf64_Phdr Record = describe(S);
    std::memcpy(File + headersSize(Index), &Record, sizeof(Record));
  }
  for (const OutputSection *S : Order) {
    Elf64_Shdr Record = {S->NameOffset,
                         S->Type,
                         S->Flags,
                         S->Address,
                         S->Offset,
                         S->Size,
                         S->Link ? S->Link->Index : 0,
                         S->Info,
                         S->Alignment,
                         S->EntrySize};
    std::memcpy(File + SectionHeadersAt + S->Index * sizeof(Record), &Record,
                sizeof(Record));
    copy(S->Name, File + Names->Offset + S->NameOffset);
  }
}

} // namespace dotasm::codeobject
