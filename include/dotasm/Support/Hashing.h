// Hashes for the tables that every instruction goes through. LLVM's own cost
// more than the rest of such a look-up.

#ifndef DOTASM_SUPPORT_HASHING_H
#define DOTASM_SUPPORT_HASHING_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Endian.h"

namespace dotasm {

/// 2^64 over the golden ratio. A product's high bits depend on all of the other
/// factor.
inline constexpr uint64_t GoldenRatio = 0x9e3779b97f4a7c15;

/// A slot for Value in a table of 2^Bits.
inline uint32_t hashToBits(uint64_t Value, unsigned Bits) {
  return Value * GoldenRatio >> (64 - Bits);
}

/// A hash of Mixed of which any bits will do.
inline uint32_t finishHash(uint64_t Mixed) {
  return hashToBits(Mixed ^ Mixed >> 32, 32);
}

/// The length and the two ends of a name, and with three Words its middle too.
/// It is made without a loop or a call.
template <unsigned Words> class NameKey {
public:
  /// Equal to the key of no name.
  NameKey() = default;

  explicit NameKey(llvm::StringRef Name) : Size(Name.size()) {
    using namespace llvm::support::endian;
    if (Size >= 8) {
      Head = read64le(Name.begin());
      Tail = read64le(Name.end() - 8);
      if (HasMiddle)
        Middle = read64le(Name.begin() + Size / 2 - 4);
    } else if (Size >= 4) {
      Head = read32le(Name.begin());
      Tail = read32le(Name.end() - 4);
    } else if (Size >= 2) {
      Head = read16le(Name.begin());
      Tail = read16le(Name.end() - 2);
    } else if (Size) {
      Head = uint8_t(Name[0]);
    }
  }

  uint64_t size() const { return Size; }
  /// Whether no other name has this key.
  bool isWhole() const { return Size <= 8 * Words; }
  /// For a cache of 2^Bits, which a collision costs little.
  uint32_t slot(unsigned Bits) const {
    return hashToBits(Head * 31 + Middle + Tail + Size, Bits);
  }
  uint32_t hash() const {
    return finishHash((Head * GoldenRatio + Middle) * GoldenRatio + Tail);
  }
  bool operator==(const NameKey &Other) const {
    return Size == Other.Size && Head == Other.Head && Tail == Other.Tail &&
           (!HasMiddle || Middle == Other.Middle);
  }

private:
  static_assert(Words == 2 || Words == 3);
  static constexpr bool HasMiddle = Words == 3;

  uint64_t Size = UINT64_MAX, Head = 0, Middle = 0, Tail = 0;
};

/// dotasm-tblgen fills the table of mnemonics by this key's hash.
using MnemonicKey = NameKey<3>;

} // namespace dotasm

#endif // DOTASM_SUPPORT_HASHING_H
