#include "Analysis/Code.h"

#include "gtest/gtest.h"

#include <random>

using namespace dotasm;
using namespace dotasm::analysis;

namespace {

constexpr unsigned SlotBytes = 4 * isa::MaxWords;

/// Each form with random operands, and then with one bit changed at a time.
std::vector<uint32_t> similarInstructions(const isa::Target &T) {
  std::mt19937 Random(T.Cpu->Index);
  std::vector<uint32_t> Slots;
  for (const isa::Form &F : isa::forms()) {
    if (!T.Cpu->isIn(F.Processors))
      continue;
    std::array<uint32_t, isa::MaxWords> Words = {};
    for (unsigned Word = 0; Word < F.NumWords; ++Word)
      Words[Word] = F.Base[Word] ^ (Random() & F.Free[Word]);
    for (unsigned Round = 0; Round < 24; ++Round) {
      Slots.insert(Slots.end(), Words.begin(), Words.end());
      unsigned Word = Random() % F.NumWords;
      Words[Word] ^= 1U << Random() % 32 & (Round < 20 ? F.Free[Word] : ~0U);
    }
  }
  return Slots;
}

bool areAlike(const Code &A, const Step &InA, const Code &B, const Step &InB) {
  auto OfStep = [](const Step &S) {
    return std::tuple(S.Form, S.end(), S.Events.Bits, +S.UsesExecMask,
                      +S.IsDual, +S.HasScalars);
  };
  auto AreAlike = [](const Access &X, const Access &Y) {
    return X.Regs == Y.Regs && X.Half == Y.Half && X.Plays == Y.Plays &&
           X.Position == Y.Position && X.IsRead == Y.IsRead;
  };
  return OfStep(InA) == OfStep(InB) &&
         std::ranges::equal(A.accesses(InA), B.accesses(InB), AreAlike) &&
         (!InA.waitsForCounters() || A.waitCounts(InA) == B.waitCounts(InB));
}

TEST(Patterns, GiveWhatDecodingGives) {
  for (const char *Cpu : {"gfx1012", "gfx1100", "gfx1200"})
    for (bool Wave64 : {false, true}) {
      isa::Target T = {.Cpu = isa::findProcessor(Cpu), .Wave64 = Wave64};
      std::vector<uint32_t> Words = similarInstructions(T);
      CodeSection Text;
      Text.Bytes = {reinterpret_cast<uint8_t *>(Words.data()),
                    4 * Words.size()};
      Effort Work;
      Code Learning(Text, T, Work);
      for (uint32_t At = 0; At < Text.Bytes.size(); At += SlotBytes) {
        Code Fresh(Text, T, Work);
        bool IsInstruction = Fresh.decodeAt(At);
        ASSERT_EQ(Learning.decodeAt(At), IsInstruction)
            << Cpu << std::hex << ' ' << Words[At / 4] << ' '
            << Words[At / 4 + 1];
        ASSERT_TRUE(
            !IsInstruction ||
            areAlike(Learning, Learning.steps().back(), Fresh, Fresh[0]))
            << Cpu << std::hex << ' ' << Words[At / 4] << ' '
            << Words[At / 4 + 1];
      }
      EXPECT_GT(Learning.size(), 10000U);
    }
}

} // namespace
