// Every form in the tables, with random fields and registers.

#include "Core/SelectAction.h"
#include "Core/Workgroup.h"
#include "Kernels.h"
#include "Simd/Hosts.h"
#include "Stretches/RunMicroOps.h"
#include "dotasm/ISA/Decoder.h"
#include "dotasm/ISA/Effects.h"
#include "dotasm/ISA/Printer.h"

#include "llvm/Support/Regex.h"

#include <gtest/gtest.h>

#include <random>

using namespace dotasm;
using namespace dotasm::emu;
using namespace dotasm::isa;

namespace {

/// Two waves that can be given the same state and different actions.
class Twins {
public:
  Twins(llvm::StringRef Cpu, bool Wave64)
      : Code(Cpu, Wave64, ""), Target(Code.kernel().Target),
        Kernel(Code.Object, Code.kernel(),
               llvm::cantFail(codeobject::loadImage(Code.Object, 0)), {}),
        Owner(Kernel, Global, Request), Group(Owner),
        Fast(Group, 0, Target.waveSize()), Plain(Group, 0, Target.waveSize()) {
    for (Wave *W : {&Fast, &Plain})
      std::ranges::fill(W->Scalars, 0);
    for (auto &Rows : Pool)
      for (Row &Values : Rows)
        for (uint32_t &Value : Values)
          Value = word(&Rows == &Pool[0]);
  }

  std::optional<Instruction> sample(const Form &F) {
    for (unsigned Try = 0; Try < 200; ++Try) {
      uint32_t Words[MaxWords] = {};
      for (unsigned I = 0; I < MaxWords; ++I) {
        uint32_t Set = Random() & Random() & (Try % 2 ? Random() : ~0U);
        Words[I] = I < F.NumWords ? F.Base[I] ^ (F.Free[I] & Set) : word(false);
      }
      for (const OperandInfo &Info : F.operands())
        if (Info.Bits.width() == 9 && Random() % 4)
          Info.Bits.set(Words, 256 + Random() % 128);
      std::optional<Instruction> I = decode(
          Target, {reinterpret_cast<const uint8_t *>(Words), sizeof(Words)});
      if (I && I->Description == &F)
        return I;
    }
    return std::nullopt;
  }

  /// Whether SIMD and the formulas leave the same registers.
  bool agree(const Instruction &I, const RowKernels *Host) {
    randomize(I);
    Fast.Host = Host;
    ActionPtr WithSimd = selectAction(I, Host);
    MicroCodeBuilder Builder;
    WithSimd->appendTo(Builder);
    llvm::BumpPtrAllocator Storage;
    MicroCode Pieces = Builder.finish(Storage);
    if (Random() % 2 || !Pieces.Needs.allow(Fast.Mode))
      WithSimd->run(Fast);
    else if (Target.Wave64)
      runMicroOps<2>(Fast, Pieces, false);
    else
      runMicroOps<1>(Fast, Pieces, false);
    selectAction(I, nullptr)->run(Plain);
    for (const RegisterUse &Use : Effects(I))
      for (unsigned R = Use.Regs.First; isVgpr(R) && R < Use.Regs.end(); ++R)
        for (unsigned Bank = 0; Bank < Fast.numBanks(); ++Bank)
          if (Fast.Banks[Bank][R - reg::Vgpr0] !=
              Plain.Banks[Bank][R - reg::Vgpr0])
            return false;
    return !std::memcmp(Fast.Scalars, Plain.Scalars, sizeof(Fast.Scalars));
  }

  Assembled Code;
  isa::Target Target;

private:
  /// Tame words are finite and of moderate size in every float format.
  uint32_t word(bool Tame) {
    constexpr uint16_t Edges[] = {0,      0,      1,      0x7f,
                                  0x80,   0x3c00, 0x3f80, 0x7c00,
                                  0x7f80, 0x7fff, 0x8000, 0xffff};
    auto Part = [&]() -> uint32_t {
      if (Tame)
        return Random() % 8 ? (Random() & 0x8fff) + 0x3800 : Random() & 0x8000;
      return Random() % 2 ? Edges[Random() % std::size(Edges)]
                          : Random() >> 8 & 0xffff;
    };
    return Part() << 16 | Part();
  }

  void randomize(const Instruction &I) {
    const auto &Rows = Pool[Random() % 2];
    for (const RegisterUse &Use : Effects(I))
      for (unsigned R = Use.Regs.First; R < Use.Regs.end(); ++R)
        if (!isVgpr(R)) {
          Fast.Scalars[R] = Plain.Scalars[R] =
              R == reg::Scc ? Random() % 2 : word(false);
        } else {
          // Mostly the same in both banks, as GFX11's WMMA wants its factors.
          size_t Pick = Random();
          for (unsigned Bank : {0, 1})
            Fast.Banks[Bank][R - reg::Vgpr0] =
                Plain.Banks[Bank][R - reg::Vgpr0] =
                    Rows[(Pick + Bank * (Mixes % 2)) % std::size(Rows)];
        }
    ++Mixes;
    for (Reg R : {reg::ExecLo, reg::ExecHi})
      Fast.Scalars[R] = Plain.Scalars[R] = Random() % 2 ? UINT32_MAX : Random();
    Fast.Mode.Bits = Plain.Mode.Bits =
        Random() % 2 ? 0x3f0 : Random() & (Random() % 4 ? ~15U : ~0U);
  }

  std::mt19937 Random;
  unsigned Mixes = 0;
  Row Pool[2][97];
  LoadedKernel Kernel;
  Memory Global;
  Launch Request{.Allowed = Allowances::of({Allowance::WmmaCopies})};
  Dispatch Owner;
  Workgroup Group;
  Wave Fast, Plain;
};

bool isArithmetic(const Form &F) {
  return (F.isVectorAlu() || (F.isScalarAlu() && F.Kind != Format::Sopp)) &&
         F.Semantics != Operation::Unmodelled &&
         F.Semantics < Operation::Exchange && !F.is(Trait::IndexesRegisters);
}

TEST(Forms, SimdGivesWhatTheFormulasGive) {
  const std::vector<const RowKernels *> Hosts = usableKernels();
  for (auto [Cpu, Wave64] : {std::pair{"gfx1012", false},
                             {"gfx1151", true},
                             {"gfx1100", false},
                             {"gfx1201", false},
                             {"gfx1251", false},
                             {"gfx1200", true}}) {
    auto Pair = std::make_unique<Twins>(Cpu, Wave64);
    unsigned Compared = 0;
    for (const Form &F : forms()) {
      if (!isArithmetic(F) || !Pair->Target.Cpu->isIn(F.Processors) ||
          !isEmulated(F))
        continue;
      bool Sums = F.Semantics == Operation::DotAccumulate ||
                  F.Semantics == Operation::MatrixAccumulate;
      for (unsigned Round = 0; Round < (Sums ? 60U : 6U); ++Round) {
        std::optional<Instruction> I = Pair->sample(F);
        if (!I)
          break;
        if (selectAction(*I, nullptr)->Nature == Action::General && !Sums &&
            F.Extended != Extension::Dpp8)
          continue;
        ++Compared;
        for (auto [Index, Host] : llvm::enumerate(Hosts))
          ASSERT_TRUE(Pair->agree(*I, Host))
              << Cpu << ", kernels " << Index << ": "
              << toString(*I, Pair->Target);
      }
    }
    EXPECT_GT(Compared, 5000U) << Cpu;
  }
}

TEST(RowKernels, LoadWhatEachLaneAddresses) {
  std::mt19937 Random;
  std::vector<uint8_t> Bytes(4096 + RowKernels::Window);
  std::ranges::generate(Bytes, std::ref(Random));
  for (const RowKernels *Host : usableKernels())
    for (unsigned Round = 0; Round < 4000; ++Round) {
      unsigned Dwords = 1 + Round % 4, Step = Random() % 4 ? 4 : 1,
               Places = 1 + Random() % 70, Start = Random() % 2000;
      Row Given, Offsets, Loaded[4];
      std::ranges::generate(Given, [&] { return Random() % Places * Step; });
      RowRange Range = Host->Offset(Given.data(), Start, Offsets.data());
      ASSERT_EQ(Range.Lowest, Start + std::ranges::min(Given));
      ASSERT_EQ(Range.Highest, Start + std::ranges::max(Given));
      Host->Load[Dwords - 1](Loaded->data(), Bytes.data(), Offsets.data(),
                             Range);
      for (unsigned Lane = 0; Lane < BankLanes; ++Lane)
        for (unsigned I = 0; I < Dwords; ++I)
          ASSERT_EQ(Loaded[I][Lane],
                    loadWord<uint32_t>(&Bytes[Start + Given[Lane] + 4 * I]));
    }
}

/// What docs/emulator.md lists as not emulated, beside Operation::Unmodelled.
bool isLeftOut(const Form &F) {
  using enum Operation;
  if (F.Space == MemorySpace::ImageSpace || F.Runs == Unit::Graphics)
    return true;
  if (F.Generation != Family::GFX1250)
    return false;
  return llvm::is_contained({CopyAsync, CopyTensor, ConvertScaled,
                             MixedMatrixAccumulate, SparseMatrixAccumulate},
                            F.Semantics) ||
         llvm::Regex("x16x16_|x32_iu4|_load_tr|permlane_|cvt_sr_(pk|.*f16)")
             .match(F.name());
}

TEST(Forms, AllArithmeticAndMemoryIsEmulated) {
  for (const Form &F : forms()) {
    bool IsMemory =
        F.Access != MemoryAccess::NoAccess &&
        F.Semantics != Operation::Unmodelled &&
        !(F.Kind == Format::Smem && F.Space == MemorySpace::ScratchSpace);
    if (isLeftOut(F)) {
      EXPECT_FALSE(isEmulated(F)) << F.name().str();
    } else if (isArithmetic(F) || IsMemory || F.isDualHalf()) {
      EXPECT_TRUE(isEmulated(F)) << F.name().str() << F.suffix().str();
    } else if (F.Semantics == Operation::Unmodelled) {
      EXPECT_FALSE(isEmulated(F)) << F.name().str();
    }
  }
}

} // namespace
