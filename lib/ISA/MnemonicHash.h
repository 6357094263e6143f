// The hash of the mnemonic table, shared with dotasm-tblgen, which fills it.

#ifndef DOTASM_ISA_MNEMONICHASH_H
#define DOTASM_ISA_MNEMONICHASH_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Endian.h"

namespace dotasm::isa {

/// The two ends and the middle of a name, which are all of one of up to 24
/// characters. Every line pays for this, so it has no loop and no call.
struct MnemonicKey {
  static constexpr size_t MinLength = 4, MaxWholeLength = 24;
  uint64_t Head, Middle, Tail;

  /// Name has at least MinLength characters.
  explicit MnemonicKey(llvm::StringRef Name) {
    using namespace llvm::support::endian;
    bool IsShort = Name.size() < 8;
    Head = IsShort ? read32le(Name.begin()) : read64le(Name.begin());
    Middle = IsShort ? 0 : read64le(Name.begin() + Name.size() / 2 - 4);
    Tail = IsShort ? read32le(Name.end() - 4) : read64le(Name.end() - 8);
  }

  uint32_t hash() const {
    constexpr uint64_t Golden = 0x9e3779b97f4a7c15;
    uint64_t Mixed = (Head * Golden + Middle) * Golden + Tail;
    return (Mixed ^ Mixed >> 32) * Golden >> 32;
  }
  bool operator==(const MnemonicKey &) const = default;
};

} // namespace dotasm::isa

#endif // DOTASM_ISA_MNEMONICHASH_H
