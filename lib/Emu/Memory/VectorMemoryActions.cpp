// Puts together the action of a global, scratch, flat or buffer instruction.

#include "Core/SelectAction.h"
#include "Core/Workgroup.h"
#include "Memory/FormattedAction.h"
#include "Memory/SegmentAction.h"

using namespace dotasm::isa;

namespace dotasm::emu {

/// The lane whose read gives a transposing load's Element to Lane. For bytes,
/// the middle two of each four quads trade places.
static unsigned transposedLane(unsigned Lane, unsigned Element,
                               unsigned Width) {
  if (Width != 8)
    return Lane / 8 * 8 + Element;
  return Lane / 16 * 16 + Element / 4 * 8 + Lane / 8 % 2 * 4 + Element % 4;
}

/// Lanes 0 to 31 each read eight elements, and groups of eight lanes then
/// transpose theirs. In wave64 the upper lanes get the later half of the
/// registers.
static ActionPtr transposingAction(const Instruction &I) {
  constexpr unsigned Side = 8;
  unsigned Bytes = I.form().InMemory.bits() / 8, Width = 8 * Bytes / Side;
  return makeAction(
      [=,
       Read = SegmentAction(
           I, Transfer::ofRows(MemoryAccess::Loads, Bytes, StagingRows)),
       To = I.operand(Role::Dst).Regs](Wave &W) {
        if (!W.exec())
          return;
        if (W.exec() != W.AllLanes) {
          W.fail(Fault::BadCode,
                 "a transposing load is undefined unless all lanes are active",
                 std::countr_one(W.exec()));
          return;
        }
        Read.runBank(W, 0);
        for (unsigned Lane = 0; Lane < BankLanes && !W.hasFailed(); ++Lane) {
          unsigned From = Lane % Side * Width;
          uint32_t Words[4] = {};
          for (unsigned Element = 0; Element < Side; ++Element) {
            uint32_t Word = W.vgpr(StagingRows + From / 32,
                                   transposedLane(Lane, Element, Width));
            Words[Element * Width / 32] |= (Word >> From % 32 & lowBits(Width))
                                           << Element * Width % 32;
          }
          for (unsigned Index = 0; Index < Bytes / 4; ++Index)
            W.vgpr(rowOf(To) + Index % To.Count,
                   Lane + Index / To.Count * BankLanes) = Words[Index];
        }
      });
}

/// Read leaves a dword for each lane in the spare row. They go side by side to
/// M0 plus the instruction's offset.
static ActionPtr intoLdsAction(const Instruction &I, ActionPtr Read) {
  return makeAction(
      [Read = std::move(Read),
       Write = Transfer::ofRows(MemoryAccess::Stores, 4, SpareRow),
       Offset = I.modifier(Modifier::Offset)](Wave &W) {
        Read->run(W);
        for (uint8_t Bank = 0; Bank < W.numBanks() && !W.hasFailed(); ++Bank) {
          LdsAccess Access{.Lanes = W.Scalars[reg::ExecLo + Bank],
                           .Bank = Bank,
                           .NumParts = 1,
                           .Bytes = 4,
                           .Kind = MemoryAccess::Stores};
          for (unsigned Lane = 0; Lane < BankLanes; ++Lane)
            Access.Addresses[Lane] = uint16_t(W.Scalars[reg::M0]) + Offset +
                                     4 * (Bank * BankLanes + Lane);
          if (Access.Lanes)
            W.Group.lds().receive(W, Write, Access);
        }
      });
}

static ActionPtr plainAction(const Instruction &I) {
  const Form &F = I.form();
  if (F.is(Trait::Formatted))
    return std::make_unique<FormattedAction>(I, F.Access == MemoryAccess::Loads
                                                    ? Transfer::resultOf(I)
                                                    : I.operand(Role::Data0));
  std::optional<Transfer> T = Transfer::of(I);
  if (!T)
    return nullptr;
  if (F.Space == MemorySpace::BufferSpace)
    return std::make_unique<BufferAction>(I, *T);
  return std::make_unique<SegmentAction>(I, *T);
}

ActionPtr vectorMemoryAction(const Instruction &I) {
  if (I.form().is(Trait::CrossesLanes))
    return I.form().has(Feature::WideMatrixProducts) ? nullptr
                                                     : transposingAction(I);
  if (I.modifier(Modifier::IndexEnable) &&
      I.form().has(Feature::WideBufferResource))
    return refuseFeature(I, "idxen");
  ActionPtr Plain = plainAction(I);
  if (Plain && I.modifier(Modifier::ToLds))
    return intoLdsAction(I, std::move(Plain));
  return Plain;
}

} // namespace dotasm::emu
