#include "Kernels.h"
#include "dotasm/Emu/Emulator.h"
#include "dotasm/Emu/Npy.h"

#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

using namespace dotasm::emu;
using namespace llvm;

namespace {

template <typename T> MutableArrayRef<uint8_t> bytesOf(T &Value) {
  return {reinterpret_cast<uint8_t *>(&Value), sizeof(Value)};
}

Program load(const std::string &Body) {
  Assembled Code("gfx1100", false,
                 ".arg data, ptr\n.sreg base, 2\n.sreg group\n"
                 "s_load_b64 base, kernarg, data\nworkgroup_id group\nwait\n" +
                     Body);
  return cantFail(Program::load(Code.Object, Code.kernel()));
}

TEST(Launch, AtomicsHaveOneOrderOnAnyNumberOfThreads) {
  // Early workgroups dawdle, then every lane takes a ticket.
  Program Tickets = load(R"(
    s_sub_u32 s20, 40, group
    s_mul_i32 s20, s20, 500
  dawdle:
    s_sub_u32 s20, s20, 1
    s_cbranch_scc0 dawdle
    v_mov_b32 v1, 0
    v_mov_b32 v2, 1
    global_atomic_add_u32 v3, v1, v2, base glc
    v_lshl_add_u32 v0, group, 6, v0
    v_lshlrev_b32 v0, 2, v0
    wait
    global_store_b32 v0, v3, base offset:4)");
  for (unsigned Threads : {1, 2, 7}) {
    std::array<uint32_t, 1 + 40 * 64> Words = {};
    Memory Global;
    uint64_t Address = Global.map(bytesOf(Words), "words");
    Statistics Counts =
        cantFail(Tickets.launch(Global, {.Grid = {40, 1, 1},
                                         .Block = {64, 1, 1},
                                         .Arguments = bytesOf(Address),
                                         .Threads = Threads}));
    EXPECT_EQ(Counts.Waves, 80U);
    EXPECT_EQ(Counts.count(InstructionClass::Branch), 2 * (500 * 820 + 40U));
    for (uint32_t Item = 0; Item < 40 * 64; ++Item)
      ASSERT_EQ(Words[1 + Item], Item) << Threads << " threads";
  }
}

TEST(Launch, TheFaultIsThatOfTheFirstWorkgroupToHaveOne) {
  Program Overrun = load(R"(
    v_lshl_add_u32 v0, group, 5, v0
    global_store_b8 v0, v0, base)");
  std::array<uint8_t, 5 * 32 + 3> Bytes;
  Memory Global;
  uint64_t Address = Global.map(Bytes, "bytes");
  for (unsigned Threads : {1, 8}) {
    Error Failure = Overrun
                        .launch(Global, {.Grid = {64, 1, 1},
                                         .Block = {32, 1, 1},
                                         .Arguments = bytesOf(Address),
                                         .Threads = Threads})
                        .takeError();
    ASSERT_TRUE(Failure.isA<Fault>());
    handleAllErrors(std::move(Failure), [](const Fault &F) {
      EXPECT_EQ(F.Kind, Fault::OutOfBounds);
      EXPECT_EQ(F.Wave.Workgroup[0], 5U);
      EXPECT_EQ(F.Lane, 3U);
    });
  }
}

TEST(Launch, HostMemoryIsOutOfReachUntilItIsMapped) {
  Program Store = load("v_mov_b32 v1, 7\nglobal_store_b32 v0, v1, base");
  uint32_t Word = 0;
  auto Address = reinterpret_cast<uint64_t>(&Word);
  Memory Global;
  auto Run = [&] {
    return toString(
        Store.launch(Global, {.Arguments = bytesOf(Address)}).takeError());
  };
  EXPECT_NE(Run().find("no buffer is there"), std::string::npos);
  cantFail(Global.mapAt({Address, bytesOf(Word).data(), 4, "word", false}));
  EXPECT_NE(Run().find("read-only"), std::string::npos);
  EXPECT_EQ(Word, 0U);

  Buffer Writable = {Address, bytesOf(Word).data(), 4, "again"};
  EXPECT_NE(toString(Global.mapAt(Writable)).find("overlaps word"),
            std::string::npos);
  ASSERT_TRUE(Global.unmap(Address));
  cantFail(Global.mapAt(Writable));
  EXPECT_EQ(Run(), "");
  EXPECT_EQ(Word, 7U);
}

TEST(Npy, EveryTruncationIsRefused) {
  std::string File =
      cantFail(NpyLayout::parse("i16[2,3]")).header() + "abcdefghijkl";
  NpyArray Array = cantFail(readNpy(arrayRefFromStringRef(File)));
  EXPECT_EQ(toStringRef(Array.Elements), "abcdefghijkl");
  EXPECT_EQ(Array.Layout.Shape, (std::vector<uint64_t>{2, 3}));
  for (size_t Size = 0; Size < File.size(); ++Size)
    EXPECT_TRUE(errorToBool(
        readNpy(arrayRefFromStringRef(File).take_front(Size)).takeError()))
        << Size;
}

} // namespace
