// Macros and repeats expand to the same text again and again, since their
// arguments are mostly names. Such a text gets one copy that lasts for the run.
// An address in it then stands for the text from there on, so whoever reads it
// can keep what they found in a Memo.

#ifndef DOTASM_ASM_LASTINGTEXTS_H
#define DOTASM_ASM_LASTINGTEXTS_H

#include "llvm/ADT/CachedHashString.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Allocator.h"

#include <vector>

namespace dotasm::assembler {

class LastingTexts {
public:
  /// How often a text must be read to repay its memos.
  static constexpr unsigned Often = 3;

  /// Text is about to be read so many Times. Returns its lasting copy, followed
  /// by Padding NULs, or null if it has none yet.
  const char *offer(llvm::StringRef Text, uint64_t Times, size_t Padding);

private:
  struct Sighting {
    uint32_t Hash = 0, Times = 0;
  };

  llvm::DenseSet<llvm::CachedHashStringRef> Kept;
  std::vector<Sighting> Recent;
  llvm::BumpPtrAllocator Arena;
};

/// What has been worked out at places in lasting texts.
template <typename T> class Memo {
public:
  /// Makes an entry if there is none. It moves when the next is made.
  T &operator[](const char *Where) { return Known[uintptr_t(Where)]; }
  T *find(const char *Where) {
    auto Found = Known.find(uintptr_t(Where));
    return Found == Known.end() ? nullptr : &Found->second;
  }

private:
  // LLVM's hash of a pointer drops its low bits.
  llvm::DenseMap<uintptr_t, T> Known;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_LASTINGTEXTS_H
