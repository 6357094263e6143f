// The names in the source: the object's symbols, and labels made for places
// that have none.

#ifndef DOTASM_DISASM_LABELS_H
#define DOTASM_DISASM_LABELS_H

#include "dotasm/CodeObject/CodeObject.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

namespace dotasm::disasm {

/// Whether the source has the section's contents. The linker makes its own
/// tables again, and debug information would not survive an edit.
bool isPrinted(const codeobject::ElfFile &File, const codeobject::Section &S);

/// Name as it must be written where it is defined: in quotes if need be.
std::string spell(llvm::StringRef Name);
/// The same for a section or a descriptor's kernel. As in llvm-mc, their names
/// keep any backslashes that they are written with.
std::string spellVerbatim(llvm::StringRef Name);

/// "+4", "-4" or nothing.
std::string signedTerm(int64_t Value);

/// A name's definition, or the end of a function.
struct Mark {
  int64_t Offset; ///< May lie outside the section.
  bool IsEnd;
  llvm::StringRef Name;          ///< As it is written.
  const codeobject::Symbol *Sym; ///< Null for a label that we made.
};

/// Whether the symbol that M defines has a mark at its end, so that its size
/// follows edits.
bool endsInSection(const Mark &M, const codeobject::Section &S);

class Labels {
public:
  explicit Labels(const codeobject::CodeObject &Object);

  /// How a symbol is written; empty if the source does not have it.
  llvm::StringRef nameOf(uint32_t SymbolIndex) const {
    return SymbolNames[SymbolIndex];
  }
  /// The name that a `.amdhsa_kernel` block would take for K's code, or empty
  /// if that name is somewhere else.
  llvm::StringRef entryOf(const codeobject::Kernel &K) const {
    return Entries.lookup(&K);
  }

  /// A name for the place that always means this object's own copy.
  llvm::StringRef labelAt(uint32_t Section, uint64_t Offset);
  /// The same, or empty if none has been made.
  llvm::StringRef find(uint32_t Section, uint64_t Offset) const {
    return ByPlace.lookup({Section, Offset});
  }
  /// An expression for the place: a label, or a variable and an offset.
  struct Expression {
    llvm::StringRef Name;
    int64_t Addend;
  };
  Expression expressionFor(uint32_t Section, int64_t Offset);

  /// In no order, and without the ends of functions.
  llvm::ArrayRef<Mark> definitionsIn(uint32_t Section) const {
    return Marks[Section];
  }
  /// In the order of the source. Labels made later are left out.
  std::vector<Mark> marksOf(uint32_t Section) const;

private:
  void addSymbol(uint32_t Index);
  void addEntry(const codeobject::Kernel &K);
  llvm::StringRef claim(std::string Name);

  const codeobject::CodeObject &Object;
  llvm::StringMap<const codeobject::Symbol *> Taken;
  unsigned NumRenamed = 0;
  std::vector<llvm::StringRef> SymbolNames;
  std::vector<std::vector<Mark>> Marks;
  /// For each section, the data symbols that expressions may use, in order.
  std::vector<std::vector<Mark>> Variables;
  llvm::DenseMap<std::pair<uint32_t, uint64_t>, llvm::StringRef> ByPlace;
  llvm::DenseMap<const codeobject::Kernel *, llvm::StringRef> Entries;
};

} // namespace dotasm::disasm

#endif // DOTASM_DISASM_LABELS_H
