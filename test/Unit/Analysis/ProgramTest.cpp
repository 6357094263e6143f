// A program made straight from matched instructions, with no object around it.

#include "Analysis/Program.h"
#include "Analysis/LoopForest.h"

#include "dotasm/ISA/Cure.h"
#include "dotasm/ISA/Matcher.h"

#include "gtest/gtest.h"

using namespace dotasm;
using namespace dotasm::analysis;

namespace {

struct Listing {
  isa::Target Target = {.Cpu = isa::findProcessor("gfx1100")};
  std::vector<uint32_t> Words;
  llvm::DenseMap<uint64_t, const isa::Form *> Forms;

  void add(const char *Name,
           std::initializer_list<isa::WrittenOperand> Operands) {
    isa::Statement S;
    S.Name = isa::findMnemonic(Name);
    for (const isa::WrittenOperand &Op : Operands)
      S.Operands[S.NumOperands++] = Op;
    std::vector<isa::Problem> Problems;
    isa::Instruction I = isa::match(S, nullptr, Target, Problems).value();
    Forms[4 * Words.size()] = I.Description;
    Words.insert(Words.end(), I.Words, I.Words + I.NumWords);
  }
  Program::Entry entry() const {
    return {
        {0,
         {reinterpret_cast<const uint8_t *>(Words.data()), 4 * Words.size()},
         [this](uint64_t Address) { return Forms.lookup(Address); }},
        0,
        Target,
        true};
  }
};

TEST(Program, TakesInstructionsAsTheyWereMatched) {
  isa::WrittenOperand V1 = {.Regs = {isa::reg::Vgpr0 + 1, 1}};
  Listing Loop;
  Loop.add("v_mov_b32",
           {V1, {.Kind = isa::WrittenOperand::Integer, .Value = 1000}});
  Loop.add("v_dot4_i32_i8", {V1, V1, V1, V1});
  Loop.add("s_cbranch_scc0",
           {{.Kind = isa::WrittenOperand::Integer, .Value = -3}});
  Loop.add("s_endpgm", {});
  Layout Around;
  Effort Work;
  Program P(Around, Loop.entry(), Work);
  ASSERT_EQ(P.Steps.size(), 4U);
  // Decoding would have found the instruction that this one is an alias of.
  EXPECT_EQ(P.Steps[1].Form->name(), "v_dot4_i32_i8");
  EXPECT_EQ(P.Steps[1].Offset, 8U);
  EXPECT_EQ(LoopForest(P.graph()).Loops.size(), 1U);

  isa::Instruction Wait =
      isa::Cure::wait(isa::Queue::Lds, 2).instructions(Loop.Target)[0];
  Program Edited(P, {{0, true, Wait}, {1, false, Wait}});
  EXPECT_EQ(Edited.graph()[0].End, 2U);
  EXPECT_EQ(Edited.graph()[1].End, 5U);
  EXPECT_EQ(
      Edited.Steps.waitCounts(Edited.Steps[2])[unsigned(isa::Counter::Lds)], 2);
  EXPECT_EQ(Edited.Steps[3].Form, P.Steps[1].Form);
}

} // namespace
