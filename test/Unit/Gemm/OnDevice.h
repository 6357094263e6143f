// The fixture of the tests that hold whole products to the host's. They run on
// the emulator with its fault checks on, or on the device that
// DOTASM_GEMM_TEST_DEVICE names.

#ifndef DOTASM_TEST_UNIT_GEMM_ONDEVICE_H
#define DOTASM_TEST_UNIT_GEMM_ONDEVICE_H

#include "Testing.h"

#include "dotasm/Gemm/Trial.h"
#include "dotasm/GemmEmu/EmulatedDevice.h"

#include <algorithm>
#include <random>

namespace dotasm::gemm {

inline std::vector<std::string> devices(std::vector<std::string> Emulated) {
  if (const char *Name = std::getenv("DOTASM_GEMM_TEST_DEVICE"))
    return {Name};
  return Emulated;
}

inline std::vector<std::string> oneOfEachKind() {
  return devices({"emu:gfx1012", "emu:gfx1031", "emu:gfx1103", "emu:gfx1151",
                  "emu:gfx1201"});
}

inline std::string testName(const testing::TestParamInfo<std::string> &Info) {
  std::string Name = Info.param;
  std::erase_if(Name, [](char C) { return !std::isalnum(C); });
  return Name;
}

inline Status check(const Context &Ctx, const Trial &T, const Choice &Forced) {
  auto After = must(StagedTrial::upload(Ctx, T)).run(Forced);
  Status Outcome = After.ok() ? T.verify(*After).status() : After.status();
  const Problem &P = T.Size;
  if (!Outcome.ok())
    Outcome.Message +=
        (testing::Message()
         << "\n"
         << name(P.Elements) << ' ' << transName(P) << ' ' << P.M << 'x' << P.N
         << 'x' << P.K << " batch " << P.Batch << " layout " << int(P.Order)
         << " alpha " << T.Alpha << " beta " << T.Beta << ' '
         << (Forced.Code ? Forced.Code->Name : "") << " split "
         << Forced.Split.value_or(0) << " slices " << Forced.Slices.value_or(0))
            .GetString();
  return Outcome;
}

class OnDevice : public testing::TestWithParam<std::string> {
protected:
  bool has(Type T) const {
    return checkSupport(T, *Ctx.device()->info().Cpu).ok();
  }

  /// Complex and quantised types have tests of their own.
  std::vector<const Kernel *>
  kernels(bool (*IsWanted)(Type) = isPackable) const {
    std::vector<const Kernel *> Found;
    for (const Kernel &K : Kernels)
      if (K.multiplies() && IsWanted(K.Elements) &&
          findBuild(K, *Ctx.device()->info().Cpu))
        Found.push_back(&K);
    return Found;
  }

  void expectRight(const Trial &T, const Choice &Forced = {}) const {
    EXPECT_EQ(check(Ctx, T, Forced).Message, "");
  }

  template <class T> T pick(std::initializer_list<T> Values) {
    return Values.begin()[Random() % Values.size()];
  }

  Placement place(bool MayShare) {
    if (Random() % 3 == 0)
      return {};
    return {pick({0, 1, 2, 3, 16}), pick({0, 1, 2, 5, 16}), pick({0, 1, 7, 16}),
            MayShare && Random() % 4 == 0};
  }

  /// Any of the three may also be an array of pointers.
  std::array<Placement, 3> anyPlaces() {
    std::array Places = {place(true), place(true), place(false)};
    for (Placement &Each : Places)
      Each.ByPointers = Random() % 3 == 0;
    return Places;
  }

  /// About a tile's side, but not so much that a narrow kernel needs many.
  int64_t side(int64_t Tile) {
    return std::clamp<int64_t>(
        pick<int64_t>({1, 2, 13, 36, Tile - 1, Tile, Tile + 1}), 1, 5 * Tile);
  }

  Context Ctx = Context::create(must(openDevice(GetParam())), {});
  std::mt19937 Random{uint32_t(Ctx.device()->info().Cpu->Index)};
};

} // namespace dotasm::gemm

#endif // DOTASM_TEST_UNIT_GEMM_ONDEVICE_H
