// The code under `.auto`, kept so that instructions can be put between its own.
//
// Each run of instructions without a label, a fixup or data in it is held in a
// room of the object, whose size LLVM takes for unknown. So labels, symbols,
// alignment and line tables follow whatever the rooms hold in the end.

#ifndef DOTASM_ASM_OPENCODE_H
#define DOTASM_ASM_OPENCODE_H

#include "MC/Sketch.h"

#include "dotasm/ISA/Instruction.h"

namespace dotasm::assembler {

class OpenCode {
public:
  /// An instruction, with the gap before it. A room's last item is whatever
  /// follows the room, and has a Description if that is an instruction.
  struct Item {
    const isa::Form *Description = nullptr;
    uint32_t FirstWord;
    uint32_t Offset = 0; ///< In the room, behind all that is added in the gap.
    uint32_t Lead = 0;   ///< How much of that is added for this item's sake.
    uint8_t NumWords = 0;
  };
  struct Room {
    Position Start;
    Position Next;        ///< Of what follows it.
    uint32_t First, Last; ///< Items.
    /// The first item's place in the source map and in the listing.
    uint32_t Statement, Line;
    AutoKinds Kinds;
    bool Wave64;
    /// Whether it is followed by a directive's bytes.
    bool PrecedesData = false;
    /// The value of the fixup of its last item, as it was written.
    const llvm::MCExpr *Fixup = nullptr;
  };
  /// The order of the instructions that are added in one gap.
  enum class Rank : uint8_t { AfterPrevious, Island, BeforeNext };
  struct Addition {
    uint32_t Gap; ///< The item after it.
    Rank Order;
    isa::Instruction Added;
    llvm::StringRef Why;
    uint32_t Offset = 0; ///< In the room.
  };

  // Filling.

  /// Starts a room at the end of the object.
  void open(ObjectBuilder &Object, AutoKinds Kinds, bool Wave64,
            uint32_t Statement, uint32_t Line);
  Room &lastRoom() { return Rooms.back(); }
  /// Makes Scanned the last item. Returns where it is while nothing is added.
  [[gnu::always_inline]] Position add(const ScannedInstruction &Scanned) {
    Item &Last = Items.back();
    Last.Description = Scanned.Description;
    Last.NumWords = Scanned.NumWords;
    // A copy of a fixed length needs no loop.
    Words.append(std::begin(Scanned.Words), std::end(Scanned.Words));
    Words.truncate(Last.FirstWord + Last.NumWords);
    return positionIn(Rooms.back(), Last.Offset);
  }
  /// Takes the last item into the room.
  [[gnu::always_inline]] void enclose() {
    uint32_t End = Items.back().Offset + 4 * Items.back().NumWords;
    Items.push_back({nullptr, uint32_t(Words.size()), End});
    ++Rooms.back().Last;
  }

  // Editing.

  /// Writes the rooms into the object, with these between their instructions.
  /// Those of one gap and rank keep their order.
  void settle(std::vector<Addition> All);
  llvm::ArrayRef<Addition> additions() const { return Additions; }

  bool empty() const { return Rooms.empty(); }
  llvm::ArrayRef<Room> rooms() const { return Rooms; }
  const Item &operator[](uint32_t Index) const { return Items[Index]; }
  uint32_t size() const { return Items.size(); }
  const Room &roomOf(uint32_t Index) const;
  /// The first half of an item that has a Description.
  isa::Instruction instruction(uint32_t Index) const;
  static Position positionIn(const Room &R, uint32_t Offset) {
    return {R.Start.Fragment, R.Start.Offset + Offset};
  }
  Position positionOf(uint32_t Index) const {
    return positionIn(roomOf(Index), Items[Index].Offset);
  }

private:
  // These grow by realloc(), which mostly needs no copy.
  llvm::SmallVector<Room, 0> Rooms;
  llvm::SmallVector<Item, 0> Items;
  llvm::SmallVector<uint32_t, 0> Words;
  std::vector<Addition> Additions;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_OPENCODE_H
