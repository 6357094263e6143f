// The rules that span operands. They read the words alone, so they hold for
// matched and for decoded instructions alike.

#include "OperandCodes.h"
#include "dotasm/ISA/Matcher.h"
#include "dotasm/ISA/Syntax.h"

#include "llvm/ADT/StringExtras.h"

#include <bit>

using namespace llvm;

namespace dotasm::isa {
namespace {

class Validator {
public:
  Validator(const Instruction &I, const Target &T, Problem *Why)
      : I(I), F(I.form()), T(T), Why(Why) {}

  bool run() {
    if (T.has(Feature::AlignedVgprs) &&
        !(checkAlignment(I) && (!I.isDual() || checkAlignment(I.second()))))
      return false;
    if (F.isVectorAlu())
      return checkVectorAlu();
    if (F.Kind == Format::Sopk)
      return checkWaitRegister();
    return !F.isVectorMemory() || checkVectorMemory();
  }

private:
  template <typename Text>
  [[gnu::cold, gnu::noinline]] bool
  fail(const Instruction &Half, const OperandInfo *Info, Text Message) {
    if (!Why)
      return false;
    Why->Message = Message();
    Why->InSecondHalf = Half.form().Kind == Format::VopdY;
    if (Info && !Info->Hidden)
      Why->Operand = Info - Half.form().operands().data();
    return false;
  }

  template <typename Text> bool fail(Modifier M, Text Message) {
    if (Why)
      Why->Modifier = M;
    return fail(I, nullptr, Message);
  }

  bool checkAlignment(const Instruction &Half) {
    for (const OperandInfo &Info : Half.form().operands()) {
      RegRange Regs = Half.registers(Info);
      if (Regs.Count > 1 && isVgpr(Regs.First) && Regs.First % 2 &&
          !(Info.IsWritten && F.is(Trait::UnalignedResult)))
        return fail(Half, &Info, [&] {
          return registerName(Regs) + " is not aligned: on " +
                 T.Cpu->Name.str() +
                 ", several VGPRs must start at an even number";
        });
    }
    return true;
  }

  bool checkVectorAlu() {
    if (F.is(Trait::SharesRowsOnly) && F.Extended == Extension::Dpp16 &&
        !checkRowShare())
      return false;
    if (F.ImpliedReads.has(Implied::VCC))
      useScalar({reg::VccLo, 2});
    if (F.ImpliedReads.has(Implied::M0))
      useScalar({reg::M0, 1});
    if (!checkSources(I))
      return false;
    if (I.isDual())
      return checkSources(I.second()) && checkBanks();
    return F.Semantics != Operation::SparseMatrixAccumulate ||
           F.HasModifiers.has(Modifier::ReuseA) || checkIndexKey();
  }

  bool checkRowShare() {
    const Symbol *Pattern = dppPatternOf(I.modifier(Modifier::DppControl));
    return (Pattern && Pattern->Name == "row_share") ||
           fail(Modifier::DppControl, [&] {
             return "the only DPP pattern of " + F.name().str() +
                    " is row_share";
           });
  }

  /// Counts a value on the constant bus. A literal counts once for each width
  /// in which it is read, and a read-only source just once.
  void useScalar(RegRange Value) {
    if (!is_contained(ArrayRef(Scalars, NumScalars), Value))
      Scalars[NumScalars++] = Value;
  }

  bool checkSources(const Instruction &Half) {
    unsigned Limit = F.is(Trait::OneScalarSource) ? 1 : 2;
    for (const OperandInfo &Info : Half.form().operands()) {
      if (!Info.IsRead || Info.Coded == Coding::VgprNumber)
        continue;
      unsigned Code = operandCode(Half, Info);
      if (Code >= reg::Vgpr0)
        continue;
      if (!checkScalarSource(Info, Code))
        return false;
      if (Code == reg::Null || Code == reg::LdsDirect ||
          isKind(Code, Accept::AnInline))
        continue;
      useScalar({Reg(Code), isKind(Code, Accept::AStatus)
                                ? uint8_t(1)
                                : Info.Registers[I.Wave64]});
      if (NumScalars > Limit)
        return fail(Half, &Info, [&] {
          return "the constant bus carries only " +
                 (Limit == 1 ? "one scalar value for " + F.name().str()
                             : std::string("two scalar values")) +
                 " (SGPRs, VCC and a literal); move this one to a VGPR";
        });
    }
    return true;
  }

  bool checkScalarSource(const OperandInfo &Info, unsigned Code) {
    bool Dpp = F.Extended == Extension::Dpp16 || F.Extended == Extension::Dpp8;
    if (Dpp && Info.Plays == Role::Src1 && !T.has(Feature::Gfx115Onward))
      return fail(I, &Info, [] {
        return "before gfx1150, the second source of a DPP instruction must be "
               "a VGPR";
      });
    if (F.Kind == Format::Vop3p && Info.ValueType.Count == 2 &&
        Info.ValueType.Width == 32 &&
        (Code < reg::Ttmp0 || isKind(Code, Accept::TheExec) ||
         isKind(Code, Accept::AStatus)) &&
        (I.modifier(Modifier::OpSel) | I.modifier(Modifier::OpSelHi)) >>
                sourceIndex(Info.Plays) &
            1)
      return fail(I, &Info, [] {
        return "of a pair of SGPRs only the first is read, so its op_sel and "
               "op_sel_hi must both be 0";
      });
    if (Code == reg::LdsDirect && F.is(Trait::ReversesSources))
      return fail(I, &Info, [] {
        return "an instruction with reversed sources cannot read lds_direct";
      });
    return true;
  }

  /// Each source port reads one of four banks, but the third one of two. GFX12
  /// can read one register for both halves, and has a second way for a move.
  /// With three words, the third port too has four banks.
  bool checkBanks() {
    Instruction Y = I.second();
    if (T.Wave64)
      return fail(I, nullptr, [] { return "dual instructions need wave32"; });
    bool IsLong = F.NumWords == 3;
    if (const OperandInfo *Result = Y.form().operand(Role::Dst);
        IsLong && Y.registers(*Result).overlaps(I.operand(Role::Dst).Regs))
      return fail(Y, Result, [] {
        return "the two results of a dual instruction must not overlap";
      });
    bool SharesSources = T.has(Feature::DualSharesSources);
    if (SharesSources && F.Semantics == Operation::Move &&
        Y.operation() == Operation::Move)
      return true;
    for (Role R : {Role::Src0, Role::Src1, Role::Src2}) {
      const OperandInfo *InX = F.operand(R), *InY = Y.form().operand(R);
      if (!InX || !InY)
        continue;
      Reg A = operandCode(I, *InX), B = operandCode(Y, *InY);
      unsigned Banks = R == Role::Src2 && !IsLong ? 2 : 4;
      // Only the first half can read a pair.
      unsigned Count = InX->Registers[0];
      if (!isVgpr(A) || !isVgpr(B) || unsigned(B - A) % Banks >= Count ||
          (SharesSources && A == B && Count == 1))
        continue;
      return fail(Y, InY, [&] {
        return registerName({A, uint16_t(Count)}) + " and " +
               registerName({B, 1}) + " are in the same bank; the " +
               StringRef(nameOf(R)).lower() +
               " VGPRs of a dual instruction must be in different banks "
               "(register number mod " +
               utostr(Banks) + ")" +
               (A == B && !SharesSources
                    ? "; only GFX12 lets both halves read one register"
                    : "");
      });
    }
    return true;
  }

  /// The description gives the keys of wave64; wave32 has half as many.
  bool checkIndexKey() {
    const ModifierInfo &Key = *F.modifier(Modifier::IndexKey);
    bool OneRegister = F.operand(Role::Src0)->Registers[0] == 1;
    int32_t Max = T.Wave64 || OneRegister ? Key.Max : Key.Max / 2;
    return I.modifier(Key) <= Max || fail(Modifier::IndexKey, [&] {
             return "in wave32, index_key must be from 0 to " + itostr(Max);
           });
  }

  bool checkWaitRegister() {
    if (!F.is(Trait::WaitsForCounters) || T.has(Feature::WaitsAddRegister))
      return true;
    const OperandInfo *Added = F.operand(Role::Src0);
    return operandCode(I, *Added) == reg::Null || fail(I, Added, [] {
             return "from GFX11 on, this operand must be null";
           });
  }

  bool checkVectorMemory() {
    if (I.modifier(Modifier::ToLds) && I.modifier(Modifier::Tfe))
      return fail(Modifier::Tfe, [] {
        return "a load with 'lds' has no register for tfe's status";
      });
    if (I.modifier(Modifier::ScaleOffset) &&
        I.registers(*F.operand(Role::VectorAddress)).Count != 1)
      return fail(Modifier::ScaleOffset, [] {
        return "scale_offset needs an offset of one VGPR to scale";
      });
    return !F.HasModifiers.has(Modifier::ChannelMask) || checkImage();
  }

  bool checkImage() {
    constexpr int32_t FirstMultisampled = 6;
    unsigned Mask = I.modifier(Modifier::ChannelMask);
    if (F.is(Trait::Multisampled) &&
        I.modifier(Modifier::Dimension) < FirstMultisampled)
      return fail(Modifier::Dimension, [&] {
        return F.name().str() + " needs dim:2D_MSAA or dim:2D_MSAA_ARRAY";
      });
    if (F.is(Trait::GathersTexels) && !std::has_single_bit(Mask))
      return fail(Modifier::ChannelMask, [] {
        return "this reads one channel of four texels or samples, so dmask "
               "must be 1, 2, 4 or 8";
      });
    if (F.Access != MemoryAccess::Updates)
      return true;
    bool IsPair = F.Semantics == Operation::CompareSwap;
    return Mask == 3 || Mask == (IsPair ? 15 : 1) ||
           fail(Modifier::ChannelMask, [&] {
             return IsPair ? "dmask must be 3 for 32 bits, or 0xf for 64"
                           : "dmask must be 1 for 32 bits, or 3 for 64";
           });
  }

  const Instruction &I;
  const Form &F;
  const Target &T;
  Problem *Why;
  RegRange Scalars[6];
  unsigned NumScalars = 0;
};

} // namespace

bool validate(const Instruction &I, const Target &T, Problem *Why) {
  return Validator(I, T, Why).run();
}

} // namespace dotasm::isa
