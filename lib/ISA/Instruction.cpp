#include "ImageOperands.h"
#include "OperandCodes.h"

#include "llvm/Support/MathExtras.h"

#include <bit>

using namespace llvm;

namespace dotasm::isa {

int32_t Instruction::modifier(const ModifierInfo &Info) const {
  uint32_t Value = Info.Bits.get(Words);
  if (Info.IsRotated)
    return std::rotr(uint8_t(Value), 2);
  return Info.IsSigned ? SignExtend32(Value, Info.Bits.width())
                       : int32_t(Value) - Info.Bias;
}

bool Instruction::returnsOldValue() const {
  if (form().Access != MemoryAccess::Updates)
    return false;
  if (form().Kind == Format::Ds)
    return form().operand(Role::Dst);
  return (modifier(Modifier::Glc) | modifier(Modifier::TemporalHint)) & 1;
}

EventSet Instruction::events() const {
  EventSet Events = form().Events;
  if (Events.has(WaitEvent::VmemStoreEvent) && returnsOldValue()) {
    Events.remove(WaitEvent::VmemStoreEvent);
    Events.add(WaitEvent::VmemLoadEvent);
  }
  return modifier(Modifier::Gds) ? EventSet::of({WaitEvent::GdsEvent}) : Events;
}

unsigned Instruction::registerCount(const OperandInfo &Info) const {
  unsigned Count = Info.Registers[Wave64];
  switch (Info.Size) {
  case Sizing::ByType:
  case Sizing::ByWaveSize:
    break;
  case Sizing::ByScalarBase:
    return operandCode(*this, *form().operand(Role::ScalarBase)) == code::Off
               ? 2
               : 1;
  case Sizing::UnlessBase:
    if (Info.Coded == Coding::EnabledVgpr)
      return operandCode(*this, Info) != code::Off;
    return swapForFamily(form().operand(Role::ScalarBase)->Bits.get(Words),
                         form().Generation) == reg::Null;
  case Sizing::ByIndexing:
    return modifier(Modifier::IndexEnable) + modifier(Modifier::OffsetEnable);
  case Sizing::ByDestination:
    return modifier(Modifier::ToLds) ? 0 : Count + modifier(Modifier::Tfe);
  case Sizing::IfReturning:
    return returnsOldValue() ? Count : 0;
  case Sizing::ByMatrixFormat: {
    // Two formats of 8 bits come first, then two of 6 and one of 4.
    int32_t Format = modifier(Info.Plays == Role::Src0 ? Modifier::FormatOfA
                                                       : Modifier::FormatOfB);
    return Count * (4 - std::min(Format / 2, 2)) / 4;
  }
  case Sizing::ByDimension:
    if (!isList(Info))
      return addressSize(*this);
    // A list is taken for its first element; Effects has them all.
    if (auto List = addressList(*this, Info); !List.empty())
      return List.front().Count;
    return 0;
  case Sizing::ByChannels:
  case Sizing::ByReturnedChannels:
    return channelCount(*this, Info);
  }
  return Count;
}

RegRange Instruction::registers(const OperandInfo &Info) const {
  unsigned Code = operandCode(*this, Info);
  if (!isRegisterCode(Code))
    return {};
  return banked({Reg(Code), uint16_t(registerCount(Info))}, Info);
}

static uint64_t literalValue(uint32_t Word, const OperandInfo &Info) {
  if (Info.Constants == ConstantKind::ConstF64)
    return uint64_t(Word) << 32;
  if (Info.Constants == ConstantKind::ConstI64 &&
      Info.ValueType.Kind == ElementKind::Signed)
    return SignExtend64<32>(Word);
  return Word;
}

Operand Instruction::operand(const OperandInfo &Info) const {
  Operand Result;
  Result.ValueType = Info.ValueType;
  if (Info.Coded == Coding::PlainNumber) {
    Result.Kind = Operand::Number;
    Result.Value = Info.Bits.get(Words);
    if (Info.ValueType.Kind == ElementKind::Signed)
      Result.Value = SignExtend64(Result.Value, Info.Bits.width());
    return Result;
  }

  unsigned Code = operandCode(*this, Info);
  if (Code == code::Literal) {
    Result.Kind = Operand::Literal;
    Result.Value = isWideLiteral(*this, Info) ? wideLiteral(*this)
                                              : literalValue(literal(), Info);
  } else if (isKind(Code, Accept::AnInline)) {
    Result.Kind = Operand::Inline;
    Result.Value = inlineValue(Code, Info.Constants);
  } else if (unsigned Count = Code == code::Off ? 0 : registerCount(Info)) {
    Result.Kind = Operand::Register;
    Result.Regs = banked({Reg(Code), uint16_t(Count)}, Info);
  }
  Result.Neg = testBit(Words, Info.NegBit);
  Result.Abs = testBit(Words, Info.AbsBit);
  Result.Sext = testBit(Words, Info.SextBit);
  Result.Half = Info.Uses;
  if (Info.Uses == Part::ChosenHalf) {
    bool High = testBit(Words, Info.HighBit) &&
                (Result.isVgpr() || !hasHalfInNumber(Info));
    Result.Half = High ? Part::HighHalf : Part::LowHalf;
  }
  return Result;
}

} // namespace dotasm::isa
