// A wave that nobody watches runs whole stretches, with their work reordered
// and their waits folded. It must end as one that goes step by step does.

#include "Kernels.h"
#include "dotasm/Emu/Emulator.h"

#include "llvm/Support/FormatVariadic.h"

#include <gtest/gtest.h>

#include <deque>
#include <random>

using namespace dotasm;
using namespace dotasm::emu;
using namespace llvm;

namespace {

constexpr unsigned NumValues = 24, WorkItems = 128;

/// Computes on v1 to v24 and stores them. Now and then it leaves out a wait,
/// races, or reads beyond its LDS or where nothing was written.
class RandomKernel {
public:
  RandomKernel(unsigned Seed, bool Wave64)
      : Random(Seed), Vcc(Wave64 ? "vcc" : "vcc_lo"),
        Exec(Wave64 ? "b64 exec" : "b32 exec_lo") {
    add(R"(.arg data, ptr
      .sreg base, 2
      .sreg number
      .lds table, 8192
      s_load_b64 base, kernarg, data
      s_mov_b32 number, 77
      s_mov_{0}, -1
      v_cmp_lt_u32 {1}, 9, v0
      v_lshlrev_b32 v25, 4, v0
      v_and_b32 v26, 0xf0, v25
      v_and_b32 v27, 0x70, v0
      v_xor_b32 v28, 0x70, v27
      v_mul_u32_u24 v29, 148, v0
      v_and_b32 v29, 0x3fc, v29
      v_lshlrev_b32 v30, 2, v0)",
        Exec, Vcc);
    for (unsigned V = 1; V <= NumValues; ++V)
      add("v_mad_u32_u24 v{0}, v0, {1}, v25", V, Random() >> 8);
    add("ds_store_b128 v25, v[1:4]\nds_store_b128 v25, v[5:8] offset:2048\n"
        "wait\ns_barrier");
    for (unsigned Lines = 20 + Random() % 300; Lines; --Lines)
      addLine();
    add("wait\ns_mov_{0}, -1", Exec);
    for (unsigned V = 1; V <= NumValues; ++V)
      add("v_add_nc_u32 v31, {1}, v30\nglobal_store_b32 v31, v{0}, base", V,
          (V - 1) * WorkItems * 4);
  }

  std::string Text;

private:
  struct Load {
    unsigned First, Count;
  };

  template <typename... Types> void add(const char *Format, Types... Values) {
    Text += formatv(Format, Values...).str() + "\n";
  }
  bool oneIn(unsigned Count) { return Random() % Count == 0; }

  /// Mostly waits until no load is pending for those that it picks.
  unsigned pick(unsigned Count = 1) {
    unsigned First = 1 + Random() % (NumValues + 1 - Count);
    auto Overlaps = [&](const Load &L) {
      return L.First < First + Count && First < L.First + L.Count;
    };
    if (any_of(FromLds, Overlaps) && !oneIn(400)) {
      while (any_of(FromLds, Overlaps))
        FromLds.pop_front();
      add("s_waitcnt lgkmcnt({0})", std::min<size_t>(FromLds.size(), 63));
    }
    if (any_of(FromMemory, Overlaps) && !oneIn(400)) {
      FromMemory.clear();
      add("s_waitcnt vmcnt(0)");
    }
    return First;
  }

  std::string source() {
    if (oneIn(8))
      return oneIn(2) ? "number" : std::to_string(Random() % 2000);
    if (!Shared || oneIn(2))
      Shared = pick();
    return "v" + std::to_string(Shared);
  }

  void addLdsLoad() {
    unsigned Dwords = 1 + Random() % 4, To = pick(Dwords),
             Address = 25 + Random() % 6, Offset = Random() % 100 * 16;
    if (oneIn(500))
      Offset = 4096 + Random() % 3 * 2000;
    if (Dwords % 2 == 0 && oneIn(2))
      add("ds_load_2addr_b{0} v[{1}:{2}], v{3} offset0:{4} offset1:{5}",
          16 * Dwords, To, To + Dwords - 1, Address, Offset % 200,
          Offset % 200 + (oneIn(2) ? 1 : Random() % 50));
    else
      add("ds_load_b{0} v[{1}:{2}], v{3} offset:{4}", 32 * Dwords, To,
          To + Dwords - 1, Address, Offset);
    FromLds.push_back({To, Dwords});
    Shared = 0;
  }

  void addArithmetic() {
    const char *const Operations[] = {
        "v_dot4_u32_u8 v{0}, {1}, v{2}, v{3}",
        "v_dot4_i32_iu8 v{0}, {1}, v{2}, v{3} neg_lo:[1,0,0]",
        "v_dot8_u32_u4 v{0}, {1}, v{2}, v{3}",
        "v_add3_u32 v{0}, {1}, v{2}, v{3}",
        "v_fma_f32 v{0}, {1}, v{2}, v{3}",
        "v_add_nc_u32 v{0}, {1}, v{2}\nv_xor_b32 v{3}, v{0}, v{3}"};
    const char *Operation = Operations[Random() % std::size(Operations)];
    for (unsigned Times = 1 + Random() % 4; Times; --Times) {
      std::string First = source();
      unsigned To = pick(), Second = pick(), Third = pick();
      add(Operation, To, First, Second, Third);
    }
  }

  void addLine() {
    unsigned Kind = Random() % 32;
    if (Kind < 10)
      return addLdsLoad();
    if (Kind < 24)
      return addArithmetic();
    unsigned A = pick(2), B = pick(2);
    if (Kind == 24) {
      add("v_add_co_u32 v{0}, {2}, v{0}, v{1}\n"
          "v_add_co_ci_u32 v{1}, {2}, 3, v{1}, {2}",
          A, B, Vcc);
    } else if (Kind == 25) {
      add("v_cndmask_b32 v{0}, 5, v{1}, {2}", A, B, Vcc);
    } else if (Kind == 26) {
      add("v_lshlrev_b64 v[{0}:{0}+1], number, v[{1}:{1}+1]", A, B);
    } else if (Kind == 27) {
      add("s_mul_i32 number, number, {0}", Random() | 1);
    } else if (Kind == 28) {
      add("s_mov_{0}, {1}", Exec, oneIn(4) ? Vcc : "-1");
    } else if (Kind == 29) {
      add("global_load_b32 v{0}, v{1}, base", A, 25 + Random() % 6);
      FromMemory.push_back({A, 1});
      Shared = 0;
    } else {
      add("ds_store_b32 v30, v{0} offset:{1}", A, oneIn(60) ? 512 : 7000);
      FromLds.push_back({});
    }
  }

  std::mt19937 Random;
  const char *Vcc, *Exec;
  std::deque<Load> FromLds, FromMemory;
  /// An outer product has the same first source several times running.
  unsigned Shared = 0;
};

struct Idle final : Observer {
  void executed(const ExecutedInstruction &) override {}
};

struct Ending {
  std::string Fault, Warnings;
  std::vector<uint8_t> Bytes;
  std::vector<uint64_t> Counts;
};

Ending launch(const Program &Kernel, std::vector<Observer *> Observers) {
  Ending End;
  End.Bytes.resize(size_t(4) * NumValues * WorkItems);
  std::ranges::generate(End.Bytes, std::mt19937());
  Memory Global;
  uint64_t Address = Global.map(End.Bytes, "data");
  Expected<Statistics> Counts = Kernel.launch(
      Global,
      {.Block = {WorkItems, 1, 1},
       .Arguments = {reinterpret_cast<uint8_t *>(&Address), sizeof Address},
       .CountBankConflicts = true,
       .Observers = std::move(Observers),
       .Warn = [&](const Diagnostic &D) { End.Warnings += D.Message; }});
  if (!Counts)
    return {toString(Counts.takeError())};
  End.Counts = {Counts->WaveInstructions, Counts->Lds.Read, Counts->Lds.Written,
                Counts->Global.Read, Counts->LdsBankConflicts};
  return End;
}

TEST(Stretches, EndAsSingleStepsDo) {
  constexpr unsigned NumKernels = 400;
  std::string AllFaults;
  unsigned Finished = 0, Warned = 0;
  for (unsigned Seed = 0; Seed < NumKernels; ++Seed) {
    SCOPED_TRACE(Seed);
    bool Wave64 = Seed % 2;
    Assembled Code("gfx1100", Wave64, RandomKernel(Seed, Wave64).Text);
    Program Kernel = cantFail(
        Program::load(Code.Object, Code.kernel(), {.Portable = Seed % 3 == 0}));
    Idle Watcher;
    Ending Fast = launch(Kernel, {}), Slow = launch(Kernel, {&Watcher});
    ASSERT_EQ(Fast.Fault, Slow.Fault);
    ASSERT_EQ(Fast.Warnings, Slow.Warnings);
    ASSERT_EQ(Fast.Counts, Slow.Counts);
    ASSERT_TRUE(Fast.Bytes == Slow.Bytes);
    AllFaults += Slow.Fault;
    Finished += Slow.Fault.empty();
    Warned += !Slow.Warnings.empty();
  }
  EXPECT_GT(Finished, NumKernels / 3);
  EXPECT_GT(Warned, 0U);
  for (StringRef Kind : {"wait", "race", "out of bounds"})
    EXPECT_TRUE(StringRef(AllFaults).contains(Kind)) << Kind.str();
}

} // namespace
