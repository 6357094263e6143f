// Makes the pieces of Runtime/Embedded.h.

#ifndef DOTASM_LIB_GEMM_EMBED_PACKER_H
#define DOTASM_LIB_GEMM_EMBED_PACKER_H

#include "../Runtime/Embedded.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringRef.h"

namespace dotasm::gemm::embedded {

class Packer {
public:
  /// Returns where the object starts in the stream.
  uint32_t add(llvm::StringRef Object);

  /// Whether the pieces give back all that was added.
  bool isFaithful() const;
  llvm::StringRef literals() const { return New; }
  std::span<const Piece> pieces() const { return Made; }

private:
  struct Match {
    uint32_t From = 0, Bytes = 0;
  };

  Match longestMatch(uint32_t At) const;
  uint64_t keyAt(uint32_t At) const;
  void remember(uint32_t At);

  std::string Stream, New;
  std::vector<Piece> Made = {{0, 0, true}};
  std::vector<uint32_t> Starts;
  /// Where the bytes with each hash came first, and where last.
  llvm::DenseMap<uint64_t, std::array<uint32_t, 2>> Seen;
  uint32_t LastDistance = 0;
};

} // namespace dotasm::gemm::embedded

#endif // DOTASM_LIB_GEMM_EMBED_PACKER_H
