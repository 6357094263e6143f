// A StringMap behind a small cache. Names are looked up several times for each
// instruction, and a few of them over and over.

#ifndef DOTASM_ASM_NAMEMAP_H
#define DOTASM_ASM_NAMEMAP_H

#include "dotasm/Support/Hashing.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"

#include <vector>

namespace dotasm::assembler {

/// Values keep their addresses, and are never removed.
template <typename T> class NameMap {
public:
  [[gnu::always_inline]] T *find(llvm::StringRef Name) {
    T *Found = findCached(Name);
    return Found ? Found : findInMap(Name);
  }

  T &operator[](llvm::StringRef Name) {
    T *Found = findCached(Name);
    return Found ? *Found : remember(*Map.try_emplace(Name).first);
  }

  const auto &all() const { return Map; }

private:
  using Key = NameKey<3>;
  struct Slot {
    Key Holds;
    llvm::StringMapEntry<T> *Entry = nullptr;
  };

  [[gnu::always_inline]] T *findCached(llvm::StringRef Name) {
    Key Wanted(Name);
    Slot &S = Cache[Wanted.slot(SlotBits)];
    return S.Holds == Wanted && (Wanted.isWhole() || S.Entry->first() == Name)
               ? &S.Entry->second
               : nullptr;
  }

  [[gnu::noinline]] T *findInMap(llvm::StringRef Name) {
    auto Found = Map.find(Name);
    return Found == Map.end() ? nullptr : &remember(*Found);
  }

  [[gnu::noinline]] T &remember(llvm::StringMapEntry<T> &Entry) {
    // A small kernel is done before a large cache would pay for its memory.
    constexpr unsigned ManyMisses = 512, LargeSlotBits = 10;
    if (++Misses == ManyMisses)
      Cache.assign(1 << (SlotBits = LargeSlotBits), {});
    Key Name(Entry.first());
    Cache[Name.slot(SlotBits)] = {Name, &Entry};
    return Entry.second;
  }

  llvm::StringMap<T, llvm::BumpPtrAllocator> Map{180};
  unsigned SlotBits = 5;
  uint64_t Misses = 0;
  std::vector<Slot> Cache{size_t(1) << SlotBits};
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_NAMEMAP_H
