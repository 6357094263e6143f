// The two symbol tables of a loadable object, and the loader's hash tables.

#ifndef DOTASM_CODEOBJECT_SYMBOLTABLES_H
#define DOTASM_CODEOBJECT_SYMBOLTABLES_H

#include "dotasm/CodeObject/ElfFile.h"

#include "llvm/BinaryFormat/ELF.h"

namespace dotasm::codeobject {

/// A symbol table with its strings. It refers to the symbols that it is given,
/// so their values can be filled in once the size of the table is known.
class SymbolTable {
public:
  /// Local symbols must come first.
  void add(const Symbol &Sym, bool IsLocal);
  /// Gives the entries the order that the GNU hash table needs.
  void sortForHashing();

  /// Counts and indices include the null entry.
  uint32_t size() const { return Entries.size() + 1; }
  uint32_t firstGlobal() const { return NumLocals + 1; }
  const Symbol &operator[](uint32_t Index) const {
    return *Entries[Index - 1].Sym;
  }

  uint64_t tableBytes() const { return size() * sizeof(llvm::ELF::Elf64_Sym); }
  uint64_t stringBytes() const { return StringBytes; }
  uint64_t hashBytes() const { return 4 * (2 + 2 * uint64_t(size())); }
  uint64_t gnuHashBytes() const;

  /// Each of these expects zeroed memory.
  void write(uint8_t *Table, uint8_t *Strings) const;
  void writeHash(uint8_t *To) const;
  void writeGnuHash(uint8_t *To) const;

private:
  struct Entry {
    const Symbol *Sym;
    uint32_t NameOffset;
    uint32_t GnuHash = 0;
  };

  uint32_t numBuckets() const { return std::max(NumHashed / 4, 1U); }
  uint32_t numFilterWords() const;

  std::vector<Entry> Entries;
  uint32_t NumLocals = 0, NumHashed = 0;
  uint64_t StringBytes = 1;
};

} // namespace dotasm::codeobject

#endif // DOTASM_CODEOBJECT_SYMBOLTABLES_H
