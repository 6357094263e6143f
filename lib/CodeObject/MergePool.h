// Strings and constants that may be stored once (SHF_MERGE).

#ifndef DOTASM_CODEOBJECT_MERGEPOOL_H
#define DOTASM_CODEOBJECT_MERGEPOOL_H

#include "dotasm/CodeObject/ElfFile.h"

namespace dotasm::codeobject {

/// The pieces of one or more input sections, in the order that ld.lld gives
/// them, so that both linkers write the same bytes.
class MergePool {
public:
  /// Whether S divides into whole pieces that no relocation changes.
  static bool canMerge(const Section &S);

  bool accepts(const Section &S) const;
  /// Returns the number that offsetOf knows S by.
  unsigned add(const Section &S);
  /// Places the pieces, once all sections are added.
  void finish();

  uint64_t size() const { return Size; }
  uint64_t alignment() const { return Alignment; }
  uint64_t offsetOf(unsigned Member, uint64_t InputOffset) const;
  void write(uint8_t *To) const;

private:
  struct Piece {
    llvm::StringRef Bytes;
    uint64_t InputOffset, OutputOffset;
    unsigned Shard;
  };

  std::vector<std::vector<Piece>> Members;
  uint64_t Flags = 0, EntrySize = 0, Alignment = 1, Size = 0;
};

} // namespace dotasm::codeobject

#endif // DOTASM_CODEOBJECT_MERGEPOOL_H
