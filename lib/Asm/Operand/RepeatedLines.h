// Unrolled code says the same lines over and over. This remembers the words of
// recent ones whose text alone decides them.

#ifndef DOTASM_ASM_REPEATEDLINES_H
#define DOTASM_ASM_REPEATEDLINES_H

#include "Operand/ScannedInstruction.h"

#include "dotasm/Support/Hashing.h"

#include "llvm/Support/Endian.h"

#include <bit>
#include <cstring>
#include <utility>
#include <vector>

namespace dotasm::assembler {

class RepeatedLines {
public:
  static constexpr size_t MinLength = 8, MaxLength = 80;

  struct Entry {
    uint32_t Hash = 0;
    uint8_t Length = 0; ///< Of the line, with any comment.
    uint8_t StatementLength = 0;
    bool Wave64 = false;
    char Text[MaxLength];
    ScannedInstruction Scanned;
  };

  /// The entry for the line at Start, if it is there. Otherwise null, and
  /// remember() may follow. Readable is the text from Start on.
  const Entry *find(llvm::StringRef Readable, bool Wave64) {
    Pending = nullptr;
    if (!--LinesLeft) [[unlikely]]
      reconsider();
    if (!IsOn)
      return nullptr;
    size_t Length = Readable.take_front(MaxLength).find('\n');
    if (Length < MinLength || Length > MaxLength)
      return nullptr;
    Line = Readable.take_front(Length);
    Hash = hashOf(Line);
    Entry &E = Entries[Hash % NumEntries];
    if (E.Hash == Hash && E.Wave64 == Wave64 &&
        llvm::StringRef(E.Text, E.Length) == Line) {
      ++Hits;
      return &E;
    }
    Pending = &E;
    return nullptr;
  }

  /// For a line that needed no symbol and drew no message. End is where its
  /// statement ended.
  void remember(const ScannedInstruction &Scanned, const char *End,
                bool Wave64) {
    if (!Pending || End > Line.end())
      return;
    // Most lines come only once, so the first sighting leaves just the hash.
    Pending->Length = 0;
    if (std::exchange(Pending->Hash, Hash) != Hash)
      return;
    Pending->Length = Line.size();
    Pending->StatementLength = End - Line.begin();
    Pending->Wave64 = Wave64;
    std::memcpy(Pending->Text, Line.data(), Line.size());
    Pending->Scanned = Scanned;
  }

private:
  static constexpr size_t NumEntries = 512;

  static constexpr unsigned Trial = 2 * NumEntries, Rest = 16 * Trial;

  /// Looking a line up costs an eighth of scanning it, so the table rests after
  /// a trial with fewer hits than that.
  void reconsider() {
    IsOn = !IsOn || Hits >= Trial / 8;
    LinesLeft = IsOn ? Trial : Rest;
    Hits = 0;
    Entries.resize(NumEntries);
  }

  static uint32_t hashOf(llvm::StringRef Text) {
    using llvm::support::endian::read64le;
    uint64_t Mixed = read64le(Text.end() - 8);
    for (const char *P = Text.begin(); P < Text.end() - 8; P += 8)
      Mixed = std::rotl(Mixed * GoldenRatio, 23) + read64le(P);
    return finishHash(Mixed);
  }

  std::vector<Entry> Entries;
  /// A small kernel is done before the table would pay for its memory.
  bool IsOn = false;
  unsigned LinesLeft = Trial, Hits = 0;
  /// Of the last find().
  Entry *Pending = nullptr;
  llvm::StringRef Line;
  uint32_t Hash = 0;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_REPEATEDLINES_H
