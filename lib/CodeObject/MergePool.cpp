#include "MergePool.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace llvm::ELF;

namespace dotasm::codeobject {

static bool isZero(StringRef Bytes) { return Bytes.ltrim('\0').empty(); }

bool MergePool::canMerge(const Section &S) {
  if ((S.Flags & (SHF_MERGE | SHF_WRITE | SHF_EXECINSTR)) != SHF_MERGE ||
      S.Bytes.empty() || !S.EntrySize || S.Size % S.EntrySize ||
      !S.Relocations.empty())
    return false;
  return !(S.Flags & SHF_STRINGS) ||
         isZero(toStringRef(S.Bytes).take_back(S.EntrySize));
}

bool MergePool::accepts(const Section &S) const {
  return (S.Flags & ~uint64_t(SHF_GROUP)) == Flags &&
         S.EntrySize == EntrySize &&
         (S.Alignment == Alignment || !(Flags & SHF_STRINGS));
}

unsigned MergePool::add(const Section &S) {
  Flags = S.Flags & ~uint64_t(SHF_GROUP);
  EntrySize = S.EntrySize;
  Alignment = std::max(Alignment, S.Alignment);

  std::vector<Piece> &Pieces = Members.emplace_back();
  StringRef Bytes = toStringRef(S.Bytes);
  bool AreStrings = Flags & SHF_STRINGS;
  for (uint64_t Start = 0, End; Start < Bytes.size(); Start = End) {
    End = Start + EntrySize;
    while (AreStrings && !isZero(Bytes.slice(End - EntrySize, End)))
      End += EntrySize;
    StringRef Content = Bytes.slice(Start, End);
    // ld.lld sorts pieces into 32 shards by the top bits of this hash.
    uint32_t Hash = xxh3_64bits(Content.drop_back(AreStrings ? EntrySize : 0));
    Pieces.push_back({Content, Start, 0, Hash >> 27});
  }
  return Members.size() - 1;
}

void MergePool::finish() {
  std::vector<Piece *> Order;
  for (std::vector<Piece> &Pieces : Members)
    append_range(Order, make_pointer_range(Pieces));
  stable_sort(Order, [](Piece *A, Piece *B) { return A->Shard < B->Shard; });

  DenseMap<StringRef, uint64_t> Placed;
  for (Piece *P : Order) {
    auto [Found, IsNew] =
        Placed.try_emplace(P->Bytes, alignTo(Size, Alignment));
    P->OutputOffset = Found->second;
    if (IsNew)
      Size = P->OutputOffset + P->Bytes.size();
  }
}

uint64_t MergePool::offsetOf(unsigned Member, uint64_t InputOffset) const {
  const Piece &Holder = partition_point(Members[Member], [&](const Piece &P) {
    return P.InputOffset <= InputOffset;
  })[-1];
  return Holder.OutputOffset + (InputOffset - Holder.InputOffset);
}

void MergePool::write(uint8_t *To) const {
  for (const std::vector<Piece> &Pieces : Members)
    for (const Piece &P : Pieces)
      copy(P.Bytes, To + P.OutputOffset);
}

} // namespace dotasm::codeobject
