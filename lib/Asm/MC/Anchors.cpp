#include "MC/Anchors.h"

#include "Source/Cursor.h"

#include "dotasm/Support/Failures.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dotasm::assembler {

void Anchors::addChunk(size_t AtLeast) {
  // Chunks double, because finding a location goes through them one by one.
  constexpr size_t FirstSize = 2048, LastSize = 4 << 20;
  size_t Size = std::max(
      AtLeast,
      Chunks.empty() ? FirstSize : std::min(2 * Chunks.back().Size, LastSize));
  auto Buffer = allocated(WritableMemoryBuffer::getNewMemBuffer(Size));
  Chunks.push_back({Buffer->getBufferStart(), 0, Size, {}});
  Manager.AddNewSourceBuffer(std::move(Buffer), SMLoc());
}

MutableArrayRef<char> Anchors::copy(StringRef Text, Place Where) {
  size_t Size = Text.size() + 2;
  if (Chunks.back().Size - Chunks.back().Used < Size)
    addChunk(Size);
  Chunk &Last = Chunks.back();
  char *Copy = Last.Begin + Last.Used;
  *llvm::copy(Text, Copy) = '\n';
  Last.Copies.emplace_back(Last.Used, Where);
  Last.Used += Size;
  return {Copy, Size - 1};
}

Place Anchors::find(SMLoc Loc) const {
  const char *Ptr = Loc.getPointer();
  for (const Chunk &C : Chunks) {
    if (Ptr < C.Begin || Ptr >= C.Begin + C.Used)
      continue;
    uint32_t Offset = Ptr - C.Begin;
    const auto &[Start, Where] = *std::prev(partition_point(
        C.Copies, [&](const auto &Copy) { return Copy.first <= Offset; }));
    if (C.Begin[Start] == '\n')
      return Where;
    return Where.slice(std::min(Offset - Start, Where.Length),
                       Token::at(Ptr).Text.size());
  }
  return {};
}

} // namespace dotasm::assembler
