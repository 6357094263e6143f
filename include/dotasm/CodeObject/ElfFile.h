// A bounds-checked view of an AMDGPU ELF file: sections, symbols, relocations.

#ifndef DOTASM_CODEOBJECT_ELFFILE_H
#define DOTASM_CODEOBJECT_ELFFILE_H

#include "dotasm/ISA/Target.h"

#include <vector>

namespace dotasm::codeobject {

inline constexpr unsigned MinVersion = 4, MaxVersion = 6, DefaultVersion = 6;

/// e_flags and EI_ABIVERSION for a code object version.
uint32_t elfFlags(const isa::Target &Target, unsigned Version);
inline uint8_t elfAbiVersion(unsigned Version) { return Version - 2; }

/// Types, flags, bindings and the like are those of llvm/BinaryFormat/ELF.h.
struct Relocation {
  uint64_t Offset; ///< Into the section that it changes.
  uint32_t Type;
  uint32_t Symbol; ///< Index into Symbols; 0 for none.
  int64_t Addend;
};

struct Section {
  llvm::StringRef Name;
  uint32_t Type = 0;
  uint64_t Flags = 0;
  /// A relocatable object has no addresses, so the reader lays its allocated
  /// sections out one after the other.
  uint64_t Address = 0;
  uint64_t Size = 0, Alignment = 1, EntrySize = 0;
  llvm::ArrayRef<uint8_t> Bytes; ///< Empty for SHT_NOBITS.
  /// By offset, each within the section. In a loadable object these are the
  /// dynamic relocations.
  std::vector<Relocation> Relocations;

  bool isAllocated() const;
  bool isCode() const;
  bool contains(uint64_t At) const { return At - Address < Size; }
};

struct Symbol {
  llvm::StringRef Name;
  /// An address, also in a relocatable object; or an absolute value.
  uint64_t Value = 0;
  uint64_t Size = 0;
  uint32_t SectionIndex = 0; ///< Or SHN_UNDEF, SHN_ABS, SHN_COMMON, ...
  uint8_t Type = 0, Binding = 0, Visibility = 0;

  bool isUndefined() const { return SectionIndex == 0; }
  bool isLocal() const { return Binding == 0; }
};

/// Names and contents point into the bytes that were read.
struct ElfFile {
  llvm::ArrayRef<uint8_t> Bytes;
  isa::Target Target; ///< In wave32: the wave size belongs to each kernel.
  unsigned Version = DefaultVersion;
  bool IsRelocatable = false;
  /// Both by their ELF index, so each starts with a null entry. The symbols
  /// are those of .symtab, or of .dynsym if the file is stripped.
  std::vector<Section> Sections;
  std::vector<Symbol> Symbols;
  /// The allocated sections that are not empty. They do not overlap.
  std::vector<uint32_t> ByAddress;

  /// The error for a damaged or foreign file says what is wrong with it.
  static llvm::Expected<ElfFile> read(llvm::ArrayRef<uint8_t> Bytes);

  const Section *findSection(llvm::StringRef Name) const;
  /// The allocated section that holds Address, or null.
  const Section *sectionAt(uint64_t Address) const;
  /// Null for an undefined, absolute or common symbol.
  const Section *sectionOf(const Symbol &Sym) const;
  const Symbol *findSymbol(llvm::StringRef Name) const;
};

/// "R_AMDGPU_REL32_LO"
llvm::StringRef relocationName(uint32_t Type);
/// The bytes that a relocation changes; 0 for an unknown type.
unsigned relocationSize(uint32_t Type);

} // namespace dotasm::codeobject

#endif // DOTASM_CODEOBJECT_ELFFILE_H
