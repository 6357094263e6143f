// Hands out ranges of registers or of LDS to the names of a kernel block.

#ifndef DOTASM_ASM_ALLOCATOR_H
#define DOTASM_ASM_ALLOCATOR_H

#include "Budget.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"

#include <map>
#include <optional>
#include <string>

namespace dotasm::assembler {

class Allocator {
public:
  struct Holder {
    std::string Name;
    unsigned First, Count;

    unsigned end() const { return First + Count; }
  };

  Allocator(unsigned Capacity, Budget &Work) : Capacity(Capacity), Work(Work) {}

  /// The lowest free range that starts at Remainder, modulo Alignment.
  std::optional<unsigned> findRoom(unsigned Count, unsigned Alignment,
                                   unsigned Remainder = 0);
  /// Whoever holds a part of the range, or null.
  const Holder *findOverlap(unsigned First, unsigned Count) const;
  /// The range must be free.
  void take(llvm::StringRef Name, unsigned First, unsigned Count);
  /// Frees every range that Name holds.
  void release(llvm::StringRef Name);

  /// In ascending order.
  auto holders() const { return llvm::make_second_range(Holders); }
  unsigned capacity() const { return Capacity; }
  unsigned available() const;
  /// One past the highest unit that was ever held.
  unsigned peak() const { return Peak; }

private:
  std::map<unsigned, Holder> Holders; ///< By their ends.
  llvm::StringMap<llvm::SmallVector<unsigned, 1>> EndsByName;
  /// For each kind of request since the last release: no room starts below.
  std::map<std::tuple<unsigned, unsigned, unsigned>, uint64_t> Searched;
  unsigned Capacity, Peak = 0;
  Budget &Work;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_ALLOCATOR_H
