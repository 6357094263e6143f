#include "Memory/Transfer.h"

using namespace dotasm::isa;

namespace dotasm::emu {

static_assert(std::endian::native == std::endian::little,
              "the GPU's memory is read as the host's");

template <unsigned Dwords, bool Loads>
static void moveDwords(Row *Registers, uint32_t Lanes, uint8_t *Base,
                       const Row &Offsets) {
  auto Move = [&](unsigned Lane) {
    uint8_t *Place = Base + Offsets[Lane];
#pragma GCC unroll 4
    for (unsigned I = 0; I < Dwords; ++I) {
      if constexpr (Loads)
        std::memcpy(&Registers[I][Lane], Place + 4 * I, 4);
      else
        std::memcpy(Place + 4 * I, &Registers[I][Lane], 4);
    }
  };
  if (!Loads && Lanes == UINT32_MAX) {
#pragma GCC unroll 32
    for (unsigned Lane = 0; Lane < BankLanes; ++Lane)
      Move(Lane);
    return;
  }
  for (unsigned Lane : LanesOf(Lanes))
    Move(Lane);
}

/// Element Index of an operand that holds several of Size registers.
static Operand slice(Operand Whole, unsigned Index, unsigned Size) {
  if (Whole.isRegister())
    Whole.Regs = {Reg(Whole.Regs.First + Index * Size), uint16_t(Size)};
  return Whole;
}

Operand Transfer::resultOf(const Instruction &I) {
  if (I.modifier(Modifier::ToLds))
    return {.Kind = Operand::Register, .Regs = {reg::Vgpr0 + SpareRow, 1}};
  return I.operand(Role::Dst);
}

Transfer Transfer::ofRows(MemoryAccess Access, unsigned Bytes,
                          unsigned FirstRow) {
  constexpr Mover Movers[2][4] = {{moveDwords<1, false>, moveDwords<2, false>,
                                   moveDwords<3, false>, moveDwords<4, false>},
                                  {moveDwords<1, true>, moveDwords<2, true>,
                                   moveDwords<3, true>, moveDwords<4, true>}};
  Transfer T;
  T.Access = Access;
  T.Bytes = Bytes;
  T.FirstRow = FirstRow;
  T.Result = {Destination::Vector, false, T.FirstRow};
  T.Data[0] = {Source::Vector, false, T.FirstRow};
  if (Bytes >= 4)
    T.MoveDwords = Movers[T.reads()][Bytes / 4 - 1];
  return T;
}

std::optional<Transfer> Transfer::of(const Instruction &I, unsigned Part) {
  const Form &F = I.form();
  Transfer T;
  T.Access = F.Access;
  T.Bytes = F.InMemory.bits() / 8;
  T.IsSigned = isSigned(F.InMemory);
  unsigned Size = F.InMemory.registers();
  Operand To = slice(resultOf(I), Part, Size);
  Operand From = I.operand(Part ? Role::Data1 : Role::Data0);
  T.Result = Destination::of(To);
  T.Data[0] = Source::of(slice(From, 0, Size));

  if (F.Access == MemoryAccess::Updates) {
    if (From.Regs.Count > Size)
      T.Data[1] = Source::of(slice(From, 1, Size));
    else if (!F.is(Trait::TwoAddresses))
      T.Data[1] = Source::of(I, Role::Data1);
    T.Update = AtomicUpdate::of(F, F.InMemory);
    if (!T.Update)
      return std::nullopt;
  } else if (T.Bytes >= 4) {
    return ofRows(T.Access, T.Bytes, rowOf((T.reads() ? To : From).Regs));
  }
  return T;
}

Transfer Transfer::doubled() const {
  Transfer T = *this;
  T.MoveDwords = Bytes == 4 ? moveDwords<2, true> : moveDwords<4, true>;
  T.Bytes *= 2;
  return T;
}

Transfer Transfer::ofCounter(const Form &F) {
  Transfer T;
  T.Access = MemoryAccess::Updates;
  T.Bytes = 4;
  T.Result = {Destination::Vector, false, SpareRow};
  T.Data[0] = {Source::Vector, false, SpareRow};
  T.Update = AtomicUpdate::of(F, {ElementKind::Unsigned, 32, 1});
  return T;
}

template <typename Element>
static void loadParts(Row &To, Destination Part, uint32_t Lanes,
                      const uint8_t *Base, const Row &Offsets) {
  for (unsigned Lane : LanesOf(Lanes)) {
    Element Value;
    std::memcpy(&Value, Base + Offsets[Lane], sizeof(Value));
    To[Lane] =
        (To[Lane] & Part.Kept) | (uint32_t(Value) << Part.Shift & ~Part.Kept);
  }
}

template <typename Element>
static void storeParts(const Row &From, unsigned Shift, uint32_t Lanes,
                       uint8_t *Base, const Row &Offsets) {
  for (unsigned Lane : LanesOf(Lanes)) {
    Element Value = From[Lane] >> Shift;
    std::memcpy(Base + Offsets[Lane], &Value, sizeof(Value));
  }
}

void Transfer::applyToParts(Wave &W, unsigned Bank, uint32_t Lanes,
                            uint8_t *Base, const Row &Offsets) const {
  if (Update) {
    for (unsigned InBank : LanesOf(Lanes)) {
      unsigned Lane = Bank * BankLanes + InBank;
      Result.write(W,
                   Update->apply(Base + Offsets[InBank], Data[0].read(W, Lane),
                                 Data[1].read(W, Lane), W.Mode),
                   Lane);
    }
  } else if (reads()) {
    auto *Load = Bytes == 1
                     ? (IsSigned ? loadParts<int8_t> : loadParts<uint8_t>)
                 : IsSigned ? loadParts<int16_t>
                            : loadParts<uint16_t>;
    Load(W.Banks[Bank][Result.Index], Result, Lanes, Base, Offsets);
  } else {
    auto *Store = Bytes == 1 ? storeParts<uint8_t> : storeParts<uint16_t>;
    Store(W.Banks[Bank][Data[0].Index], Data[0].Shift, Lanes, Base, Offsets);
  }
}

void Transfer::apply(Wave &W, unsigned Lane, uint8_t *Place) const {
  static constexpr Row NoOffsets = {};
  apply(W, Lane / BankLanes, 1U << Lane % BankLanes, Place, NoOffsets);
}

} // namespace dotasm::emu
