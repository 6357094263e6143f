// The library without any text: statements in, words and effects out.

#include "dotasm/ISA/Decoder.h"
#include "dotasm/ISA/Effects.h"
#include "dotasm/ISA/Matcher.h"
#include "dotasm/ISA/Printer.h"
#include "dotasm/ISA/Waits.h"

#include <gtest/gtest.h>

#include <random>

using namespace dotasm::isa;
using llvm::ArrayRef;

namespace {

Target target(llvm::StringRef Id) { return llvm::cantFail(Target::parse(Id)); }

ArrayRef<uint8_t> bytesOf(ArrayRef<uint32_t> Words) {
  return {reinterpret_cast<const uint8_t *>(Words.data()), Words.size() * 4};
}

Instruction decoded(llvm::StringRef Cpu, ArrayRef<uint32_t> Words) {
  return decode(target(Cpu), bytesOf(Words)).value();
}

std::string effectsOf(const Instruction &I) {
  std::string Text;
  for (const RegisterUse &Use : Effects(I))
    Text += registerName(Use.Regs) + (Use.IsRead ? ":r" : ":") +
            (Use.IsWritten ? "w " : " ");
  return Text;
}

Statement dotOfVgprs() {
  Statement S;
  S.Name = findMnemonic("v_dot8_u32_u4");
  for (; S.NumOperands < 4; ++S.NumOperands)
    S.Operands[S.NumOperands].Regs = {Reg(reg::Vgpr0 + S.NumOperands), 1};
  return S;
}

TEST(Target, ReadsIdsAndListsProcessorsForOthers) {
  Target T = target("amdgcn-amd-amdhsa--gfx1012:xnack-");
  EXPECT_EQ(T.id(), "gfx1012:xnack-");
  EXPECT_EQ(T.family(), Family::GFX10);
  EXPECT_TRUE(target("gfx11-generic").Cpu->isGeneric());
  EXPECT_NE(toString(Target::parse("gfx90a").takeError()).find("gfx1201"),
            std::string::npos);
  EXPECT_NE(toString(Target::parse("gfx1030:xnack+").takeError()).find("xnack"),
            std::string::npos);
}

TEST(Matcher, EncodesAStatement) {
  Statement S = dotOfVgprs();
  S.set(Modifier::Clamp, 1);
  std::vector<Problem> Problems;
  Instruction I = match(S, nullptr, target("gfx1030"), Problems).value();
  EXPECT_TRUE(Problems.empty());
  EXPECT_EQ(I.NumWords, 2);
  EXPECT_EQ(I.Words[0], 0xcc19c000);
  EXPECT_EQ(I.Words[1], 0x1c0e0501U);
}

TEST(Matcher, NamesTheOperandAtFault) {
  Statement S = dotOfVgprs();
  S.Operands[2].Regs.Count = 2;
  std::vector<Problem> Problems;
  EXPECT_FALSE(match(S, nullptr, target("gfx1030"), Problems));
  ASSERT_EQ(Problems.size(), 1U);
  EXPECT_EQ(Problems[0].Operand, 2);
}

TEST(Decoder, NeedsTheWholeInstruction) {
  const uint32_t Words[] = {0x7e0002ff, 0x12345678};
  EXPECT_EQ(toString(decoded("gfx1100", Words), target("gfx1100")),
            "v_mov_b32_e32 v0, 0x12345678");
  for (size_t Size = 0; Size < 8; ++Size)
    EXPECT_FALSE(decode(target("gfx1100"), bytesOf(Words).take_front(Size)));
}

TEST(Decoder, GivesInlineConstantsInTheOperandsType) {
  auto Source = [](llvm::StringRef Cpu, uint32_t Word) {
    return decoded(Cpu, Word).operand(Role::Src0).Value;
  };
  EXPECT_EQ(Source("gfx1030", 0x060002f2), 0x3f800000U); // v_add_f32 1.0
  EXPECT_EQ(Source("gfx1030", 0x640002f2), 0x3c00U);     // v_add_f16 1.0
  EXPECT_EQ(Source("gfx1030", 0x780002f2), 0x3c00U);     // v_pk_fmac_f16 1.0
  EXPECT_EQ(Source("gfx1100", 0x780002f2), 0x3c003c00U);
}

TEST(Decoder, KeepsRandomWordsWithinTheRegisterFile) {
  std::mt19937 Random(1);
  for (const char *Cpu : {"gfx1012", "gfx1100", "gfx1201"}) {
    Target T = target(Cpu);
    unsigned Decoded = 0;
    for (unsigned Round = 0; Round < 50000; ++Round) {
      uint32_t Words[MaxWords];
      for (uint32_t &Word : Words)
        Word = Random();
      std::optional<Instruction> I = decode(T, bytesOf(Words));
      if (!I)
        continue;
      ++Decoded;
      for (const RegisterUse &Use : Effects(*I))
        ASSERT_LE(Use.Regs.end(), reg::End) << toString(*I, T);
    }
    EXPECT_GT(Decoded, 10000U);
  }
}

TEST(Effects, IncludeWhatTheTextLeavesOut) {
  // v_fmac_f32 v0, v1, v2
  EXPECT_EQ(effectsOf(decoded("gfx1030", 0x56000501)),
            "v0:w v1:r v2:r v0:r exec_lo:r ");
  // s_addc_u32 s0, s1, s2
  EXPECT_EQ(effectsOf(decoded("gfx1030", 0x82000201)),
            "s0:w s1:r s2:r src_scc:rw ");
}

TEST(Waits, ReadEachFamilysFields) {
  // s_waitcnt vmcnt(1) lgkmcnt(2)
  for (const Instruction &I :
       {decoded("gfx1030", 0xbf8c0271), decoded("gfx1100", 0xbf890427)}) {
    WaitCounts Counts = waitCounts(I);
    EXPECT_EQ(Counts[unsigned(Counter::Load)], 1);
    EXPECT_EQ(Counts[unsigned(Counter::Lds)], 2);
    EXPECT_EQ(Counts[unsigned(Counter::Store)], NoWait);
  }
  EXPECT_EQ(spellWait(Counter::Lds, 2, Family::GFX12), "s_wait_dscnt 2");
}

} // namespace
