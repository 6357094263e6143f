#include "Source/LastingTexts.h"

#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace dotasm::assembler {

const char *LastingTexts::offer(StringRef Text, uint64_t Times,
                                size_t Padding) {
  // The memos of a text can take a hundred times its size, and are not charged
  // to the budget.
  constexpr size_t MaxSize = 16 << 10, MaxTotal = 512 << 10, NumRecent = 512;
  if (Text.size() > MaxSize)
    return nullptr;
  uint32_t Hash = xxh3_64bits(Text);
  if (auto Found = Kept.find({Text, Hash}); Found != Kept.end())
    return Found->data();
  if (Arena.getBytesAllocated() > MaxTotal)
    return nullptr;

  Recent.resize(NumRecent);
  Sighting &Seen = Recent[Hash % NumRecent];
  if (Seen.Hash != Hash)
    Seen = {Hash};
  Seen.Times += std::min<uint64_t>(Times, Often);
  if (Seen.Times < Often)
    return nullptr;
  char *Copy = Arena.Allocate<char>(Text.size() + Padding);
  std::fill_n(copy(Text, Copy), Padding, '\0');
  Kept.insert({StringRef(Copy, Text.size()), Hash});
  return Copy;
}

} // namespace dotasm::assembler
