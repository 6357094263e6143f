// Where an instruction gets a value from, with its modifiers.

#ifndef DOTASM_LIB_EMU_SOURCE_H
#define DOTASM_LIB_EMU_SOURCE_H

#include "Core/Wave.h"

namespace dotasm::emu {

/// Flat addresses with these upper halves are in LDS and in scratch.
inline constexpr uint32_t SharedAperture = 1 << 16, PrivateAperture = 2 << 16;

/// With ScratchInFlatMemory, flat addresses whose top six bits are those of
/// this are in scratch. The six below them have the lane.
inline constexpr uint64_t FlatScratchBase = uint64_t(1) << 58;

struct Source {
  enum Kinds : uint8_t { Constant, Scalar, Vector, MaskIsZero };
  enum Selections : uint8_t {
    Everything,
    Field,  ///< Width bits from Shift on.
    Halves, ///< The low half from Shift on, the high one from HighShift.
  };

  Kinds Kind = Constant;
  bool IsWide = false;
  uint16_t Index = 0; ///< An isa::Reg, or a row.
  Selections Selects = Everything;
  uint8_t Shift = 0, HighShift = 0, Width = 0;
  bool ExtendsSign = false;
  uint64_t Value = 0;
  uint64_t Cleared = 0, Flipped = 0; ///< By |x| and -x.

  /// With its half, but no other modifier. An absent operand is 0.
  static Source of(const isa::Operand &From);
  static Source of(const isa::Instruction &I, isa::Role R) {
    return of(I.operand(R));
  }
  static Source scalar(isa::Reg R, bool IsWide = false) {
    return {Scalar, IsWide, R};
  }

  void selectField(unsigned From, unsigned Bits, bool Signed = false) {
    Selects = Field;
    Shift = From;
    Width = Bits;
    ExtendsSign = Signed;
  }
  bool isModified() const {
    return Selects != Everything || Cleared || Flipped;
  }

  uint64_t read(Wave &W, unsigned Lane = 0) const {
    uint64_t Bits = fetch(W, Lane);
    if (Selects == Field)
      Bits = extend(Bits >> Shift, Width, ExtendsSign);
    else if (Selects == Halves)
      Bits = (Bits >> Shift & 0xffff) | (Bits >> HighShift & 0xffff) << 16;
    return (Bits & ~Cleared) ^ Flipped;
  }

  /// Without the modifiers.
  uint64_t fetch(Wave &W, unsigned Lane = 0) const {
    switch (Kind) {
    case Scalar:
      return IsWide ? W.scalarPair(Index) : W.Scalars[Index];
    case Vector:
      return W.vgpr(Index, Lane) |
             (IsWide ? uint64_t(W.vgpr(Index + 1, Lane)) << 32 : 0);
    case MaskIsZero:
      return !W.mask(Index);
    default:
      return Value;
    }
  }
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_SOURCE_H
