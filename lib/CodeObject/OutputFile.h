// The sections of a loadable object, and their order, addresses and segments.

#ifndef DOTASM_CODEOBJECT_OUTPUTFILE_H
#define DOTASM_CODEOBJECT_OUTPUTFILE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/BinaryFormat/ELF.h"

#include <deque>
#include <string>
#include <vector>

namespace dotasm::codeobject {

struct OutputSection {
  llvm::StringRef Name;
  uint32_t Type;
  uint64_t Flags;
  uint64_t Alignment = 1, Size = 0, EntrySize = 0;
  const OutputSection *Link = nullptr;
  uint32_t Info = 0;

  // Set by OutputFile::layOut.
  uint32_t Index = 0, NameOffset = 0;
  uint64_t Address = 0, Offset = 0;

  /// Makes room at the end, and returns where.
  uint64_t reserve(uint64_t Bytes, uint64_t Align);
  /// Whether only the loader writes it.
  bool isReadOnlyAfterLoading() const;
};

class OutputFile {
public:
  /// Sections of the same rank stay in the order that they were added.
  OutputSection &add(const OutputSection &Section) {
    return Sections.emplace_back(Section);
  }
  size_t numSections() const { return Sections.size(); }

  /// Once every section has its size. Returns the size of the file.
  uint64_t layOut(const OutputSection &SectionNames);
  /// The size of the table of section names, once every section is added.
  uint64_t sizeOfNames() const;

  /// Writes the file, program and section headers, and the section names.
  void writeHeaders(uint8_t *File, uint32_t Flags, uint8_t AbiVersion) const;

private:
  struct Segment {
    uint32_t Type, Flags;
    const OutputSection *First = nullptr, *Last = nullptr;
    uint64_t Alignment = 1;
  };

  void planSegments();
  uint64_t assignAddresses();
  llvm::ELF::Elf64_Phdr describe(const Segment &S) const;

  std::deque<OutputSection> Sections;
  std::vector<OutputSection *> Order;
  std::vector<Segment> Segments;
  const OutputSection *Names = nullptr;
  uint64_t HeadersEnd = 0, SectionHeadersAt = 0;
};

/// Pads the sections that are read-only after loading to the end of a page.
inline constexpr llvm::StringLiteral RelroPaddingName = ".relro_padding";

} // namespace dotasm::codeobject

#endif // DOTASM_CODEOBJECT_OUTPUTFILE_H
