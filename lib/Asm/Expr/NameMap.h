// A StringMap behind a small cache. Names are looked up several times for each
// instruction, and a few of them over and over.

#ifndef DOTASM_ASM_NAMEMAP_H
#define DOTASM_ASM_NAMEMAP_H

#include "dotasm/Support/Hashing.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"

#include <array>

namespace dotasm::assembler {

/// Values keep their addresses, and are never removed.
template <typename T> class NameMap {
public:
  [[gnu::always_inline]] T *find(llvm::StringRef Name) {
    Key Wanted(Name);
    Slot &S = Cache[Wanted.slot(SlotBits)];
    if (S.Holds == Wanted && (Wanted.isWhole() || S.Entry->first() == Name))
      return &S.Entry->second;
    return findAndRemember(Name);
  }

  T &operator[](llvm::StringRef Name) {
    T *Found = find(Name);
    return Found ? *Found : Map[Name];
  }

  const auto &all() const { return Map; }

private:
  using Key = NameKey<3>;
  struct Slot {
    Key Holds;
    llvm::StringMapEntry<T> *Entry = nullptr;
  };

  static constexpr unsigned SlotBits = 10;

  [[gnu::noinline]] T *findAndRemember(llvm::StringRef Name) {
    auto Found = Map.find(Name);
    if (Found == Map.end())
      return nullptr;
    Cache[Key(Name).slot(SlotBits)] = {Key(Name), &*Found};
    return &Found->second;
  }

  llvm::StringMap<T, llvm::BumpPtrAllocator> Map{512};
  std::array<Slot, 1 << SlotBits> Cache;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_NAMEMAP_H
