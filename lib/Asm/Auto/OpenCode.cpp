#include "Auto/OpenCode.h"

#include "MC/Edits.h"

#include "dotasm/Support/Sorting.h"

using namespace llvm;

namespace dotasm::assembler {

void OpenCode::open(ObjectBuilder &Object, AutoKinds Kinds, bool Wave64,
                    uint32_t Statement, uint32_t Line) {
  Position Start = Object.addRoom();
  uint32_t First = Items.size();
  Rooms.push_back(
      {Start, Object.position(), First, First, Statement, Line, Kinds, Wave64});
  Items.push_back({nullptr, uint32_t(Words.size())});
}

void OpenCode::settle(std::vector<Addition> All) {
  Additions = std::move(All);
  sortBy(Additions,
         [](const Addition &A) { return std::pair(A.Gap, A.Order); });

  auto Next = Additions.begin();
  SmallVector<uint32_t> Contents;
  for (const Room &R : Rooms) {
    Contents.clear();
    uint32_t Copied = Items[R.First].FirstWord;
    auto CopyUpTo = [&](uint32_t End) {
      Contents.append(Words.data() + Copied, Words.data() + End);
      Copied = End;
    };
    for (uint32_t Index = R.First; Index <= R.Last; ++Index) {
      Item &I = Items[Index];
      I.Lead = 0;
      for (; Next != Additions.end() && Next->Gap == Index; ++Next) {
        CopyUpTo(I.FirstWord);
        Next->Offset = 4 * Contents.size();
        append_range(Contents,
                     ArrayRef(Next->Added.Words, Next->Added.NumWords));
        if (Next->Order == Rank::BeforeNext)
          I.Lead += Next->Added.size();
      }
      I.Offset = 4 * (Contents.size() + I.FirstWord - Copied);
    }
    CopyUpTo(Items[R.Last].FirstWord);
    fillRoom(R.Start, Contents);
  }
}

const OpenCode::Room &OpenCode::roomOf(uint32_t Index) const {
  return *partition_point(Rooms, [&](const Room &R) { return R.Last < Index; });
}

isa::Instruction OpenCode::instruction(uint32_t Index) const {
  const Item &I = Items[Index];
  isa::Instruction Result{I.Description};
  std::copy_n(Words.data() + I.FirstWord, I.NumWords, Result.Words);
  Result.NumWords = I.NumWords;
  Result.Wave64 = roomOf(Index).Wave64;
  return Result;
}

} // namespace dotasm::assembler
