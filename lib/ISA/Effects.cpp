#include "dotasm/ISA/Effects.h"

#include "ImageOperands.h"
#include "OperandCodes.h"

namespace dotasm::isa {

static Part halfOf(bool High) { return High ? Part::HighHalf : Part::LowHalf; }

static Part sdwaPart(const Instruction &I, const OperandInfo &Info) {
  constexpr int32_t Byte2 = 2, Word0 = 4, Word1 = 5, Dword = 6, Preserve = 2;
  int32_t Select = I.modifier(Info.Plays == Role::Src0   ? Modifier::Src0Sel
                              : Info.Plays == Role::Src1 ? Modifier::Src1Sel
                                                         : Modifier::DstSel,
                              Dword);
  if (Select == Dword)
    return Info.Uses == Part::ChosenHalf ? Part::LowHalf : Part::Whole;
  if (Info.IsWritten && I.modifier(Modifier::DstUnused) != Preserve)
    return Part::Whole;
  return halfOf(Select == Word1 || (Select >= Byte2 && Select != Word0));
}

static Part packedPart(const Instruction &I, const OperandInfo &Info) {
  unsigned Index = sourceIndex(Info.Plays);
  bool Low = I.modifier(Modifier::OpSel) >> Index & 1;
  bool High = I.modifier(Modifier::OpSelHi, 7) >> Index & 1;
  if (Info.ValueType.Kind == ElementKind::MixedFloat)
    return High ? halfOf(Low) : Part::Whole;
  return Info.ValueType.Width == 16 && Info.ValueType.Count == 2 && Low == High
             ? halfOf(Low)
             : Part::Whole;
}

static Part partUsed(const Instruction &I, const OperandInfo &Info) {
  const Form &F = I.form();
  if (F.Extended == Extension::Sdwa &&
      Info.ValueType.Kind != ElementKind::LaneMask)
    return sdwaPart(I, Info);
  if (F.Kind == Format::Vop3p && sourceIndex(Info.Plays) != NoBit)
    return packedPart(I, Info);
  if (Info.Plays == Role::Data0 && Info.Uses == Part::Whole &&
      F.Access == MemoryAccess::Stores && F.InMemory.bits() <= 16 &&
      !F.is(Trait::Formatted))
    return Part::LowHalf;
  return Info.Uses == Part::ChosenHalf ? I.operand(Info).Half : Info.Uses;
}

/// Whether op_sel and op_sel_hi each pick one register of a pair.
static bool picksRegisters(const Form &F) {
  return F.Kind == Format::Vop3p && F.HasModifiers.has(Modifier::OpSel) &&
         F.operand(Role::Src0)->ValueType.Width == 32 &&
         F.operand(Role::Src0)->ValueType.Count == 2;
}

/// Where a ray's address is written, that is its origin and direction.
void Effects::addAddress(const Instruction &I, const OperandInfo &Info,
                         uint8_t At) {
  for (RegRange Regs : addressList(I, Info))
    Uses[Count++] = {Regs,  true,        Info.IsWritten && Regs.Count == 3,
                     &Info, Part::Whole, At};
}

void Effects::addOperands(const Instruction &Half, unsigned &Position) {
  for (const OperandInfo &Info : Half.form().operands()) {
    unsigned Code = operandCode(Half, Info);
    uint16_t Registers = Info.Size == Sizing::ByType
                             ? Info.Registers[Half.Wave64]
                             : Half.registerCount(Info);
    uint8_t At =
        Info.Hidden || (Info.Optional && !Registers) ? NoBit : Position++;
    if (isList(Info)) {
      addAddress(Half, Info, At);
      continue;
    }
    if (Code == reg::Vccz || Code == reg::Execz) {
      Code = Code == reg::Vccz ? reg::VccLo : reg::ExecLo;
      Registers = 1 + Half.Wave64;
    } else if (Code == reg::Scc) {
      Registers = 1;
    } else if (Code == reg::Null || Code == code::Off || !Registers ||
               (Code >= code::Zero && Code < reg::Vgpr0)) {
      continue;
    } else if (Info.Plays != Role::Dst && picksRegisters(Half.form())) {
      unsigned Index = sourceIndex(Info.Plays);
      bool Low = Half.modifier(Modifier::OpSel) >> Index & 1;
      if (Low == (Half.modifier(Modifier::OpSelHi) >> Index & 1)) {
        Code += Low;
        Registers = 1;
      }
    }
    Uses[Count++] = {Half.banked({Reg(Code), Registers}, Info),
                     Info.IsRead,
                     Info.IsWritten,
                     &Info,
                     partUsed(Half, Info),
                     At};
  }
}

void Effects::addImplied(const Instruction &I) {
  const Form &F = I.form();
  ImpliedSet Reads = F.ImpliedReads, Writes = F.ImpliedWrites;
  if (I.modifier(Modifier::Gds) || I.modifier(Modifier::ToLds))
    Reads.add(Implied::M0);
  uint16_t MaskSize = 1 + I.Wave64;
  // The scalar instructions on EXEC say in their type how much they touch.
  uint16_t ExecSize = F.is(Trait::SavesExec) || F.is(Trait::CopiesExec)
                          ? F.operand(Role::Dst)->Registers[0]
                          : MaskSize;
  auto Add = [&](Implied Which, RegRange Regs) {
    if (Reads.has(Which) || Writes.has(Which))
      Uses[Count++] = {Regs,    Reads.has(Which), Writes.has(Which),
                       nullptr, Part::Whole,      NoBit};
  };
  Add(Implied::EXEC, {reg::ExecLo, ExecSize});
  Add(Implied::SCC, {reg::Scc, 1});
  Add(Implied::VCC, {reg::VccLo, MaskSize});
  Add(Implied::M0, {reg::M0, 1});
}

Effects::Effects(const Instruction &I) {
  unsigned Position = 0;
  addOperands(I, Position);
  if (I.isDual())
    addOperands(I.second(), Position);
  addImplied(I);
}

} // namespace dotasm::isa
