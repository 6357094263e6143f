// The 9-bit operand codes: registers as in Register.h, and constants between.

#ifndef DOTASM_ISA_OPERANDCODES_H
#define DOTASM_ISA_OPERANDCODES_H

#include "dotasm/ISA/Instruction.h"

#include "llvm/ADT/STLExtras.h"

#include <array>
#include <optional>

namespace dotasm::isa {

namespace code {
/// 0 to 64, then -1 to -16.
inline constexpr unsigned Zero = 128, SixtyFour = 192, MinusSixteen = 208;
/// 0.5, -0.5, 1, -1, 2, -2, 4, -4 and 1/(2 pi).
inline constexpr unsigned FirstFloat = 240, LastFloat = 248;
inline constexpr unsigned Literal = 255;
/// In a field that accepts one. operandCode() gives Literal for it too.
inline constexpr unsigned WideLiteral = 254;
/// No operand code: `off`, or a result that is not there.
inline constexpr unsigned Off = reg::CodeEnd;
} // namespace code

/// The kind of operand that each code is, as a one-member AcceptSet; empty for
/// the codes that mean nothing.
inline constexpr auto KindOfCode = [] {
  std::array<uint16_t, code::Off + 1> Kinds = {};
  auto Fill = [&](unsigned First, unsigned Last, Accept Kind) {
    for (unsigned Code = First; Code <= Last; ++Code)
      Kinds[Code] = AcceptSet::of({Kind}).Bits;
  };
  Fill(reg::Sgpr0, reg::Null - 1, Accept::AnSgpr);
  Fill(reg::Null, reg::Null, Accept::TheNull);
  Fill(reg::M0, reg::M0, Accept::TheM0);
  Fill(reg::ExecLo, reg::ExecHi, Accept::TheExec);
  Fill(code::Zero, code::MinusSixteen, Accept::AnInline);
  Fill(reg::FlatScratchBaseLo, reg::FlatScratchBaseHi, Accept::AStatus);
  Fill(reg::SharedBase, reg::PopsExitingWaveId, Accept::AStatus);
  Fill(code::FirstFloat, code::LastFloat, Accept::AnInline);
  Fill(reg::Vccz, reg::Scc, Accept::AStatus);
  Fill(reg::LdsDirect, reg::LdsDirect, Accept::LdsDirect);
  Fill(code::Literal, code::Literal, Accept::ALiteral);
  Fill(reg::Vgpr0, reg::CodeEnd - 1, Accept::AVgpr);
  Fill(code::Off, code::Off, Accept::TheWordOff);
  return Kinds;
}();

inline bool isKind(unsigned Code, Accept Kind) {
  return AcceptSet{KindOfCode[Code]}.has(Kind);
}
inline bool isRegisterCode(unsigned Code) {
  constexpr AcceptSet Others =
      AcceptSet::of({Accept::AnInline, Accept::ALiteral, Accept::TheWordOff});
  return KindOfCode[Code] & ~Others.Bits;
}

/// Between our numbering and GFX10's, where null and m0 are the other way
/// round.
inline unsigned swapForFamily(unsigned Code, Family F) {
  return Code ^ (F == Family::GFX10 && (Code | 1) == reg::M0);
}

/// GFX10's scalar base for a scratch access with neither address.
inline constexpr unsigned NoScratchAddress = 0x7f;

inline bool testBit(const uint32_t *Words, uint8_t Bit) {
  return Bit != NoBit && Words[Bit / 32] >> Bit % 32 & 1;
}

/// Whether the operand's half is picked by the top bit of its VGPR's number.
inline bool hasHalfInNumber(const OperandInfo &Info) {
  return Info.HighBit == Info.Bits.Low + 7;
}

/// The code of any operand but a PlainNumber.
[[gnu::always_inline]] inline unsigned operandCode(const Instruction &I,
                                                   const OperandInfo &Info) {
  unsigned Value = Info.Bits.get(I.Words);
  Family F = I.form().Generation;
  switch (Info.Coded) {
  case Coding::VgprNumber:
    return reg::Vgpr0 + (hasHalfInNumber(Info) ? Value & 0x7f : Value);
  case Coding::SourceCode:
    if (Value >= reg::Vgpr0)
      return hasHalfInNumber(Info) ? Value & ~0x80U : Value;
    Value = swapForFamily(Value, F);
    if (Value == code::WideLiteral && Info.Accepts.has(Accept::AWideLiteral))
      return code::Literal;
    if (Info.Accepts.has(Accept::TheWordOff) &&
        (Value == reg::Null ||
         (F == Family::GFX10 && Value == NoScratchAddress)))
      return code::Off;
    return Value;
  case Coding::ScatteredVgprs:
  case Coding::GroupedVgprs:
    return reg::Vgpr0 + (Value & 0xff);
  case Coding::EnabledVgpr:
  case Coding::RepeatedVgpr:
    return Value >= reg::Vgpr0 ? Value : code::Off;
  case Coding::SgprPair:
    // Only the even one of null and m0 can be named, and m0 is no pair.
    return Value * 2;
  case Coding::SgprQuad:
    return Value * 4;
  case Coding::SdwaSource:
    return swapForFamily(Value ^ reg::Vgpr0, F);
  case Coding::SdwaMask:
    return Value & 0x80 ? swapForFamily(Value & 0x7f, F) : reg::VccLo;
  case Coding::OtherParity:
    return reg::Vgpr0 + Value * 2 + (~I.Words[1] >> 24 & 1);
  case Coding::ImpliedVcc:
    return reg::VccLo;
  case Coding::LiteralWord:
    return code::Literal;
  case Coding::PlainNumber:
    break;
  }
  return code::Off;
}

/// For an operand whose code is Literal.
inline bool isWideLiteral(const Instruction &I, const OperandInfo &Info) {
  return Info.Accepts.has(Accept::AWideLiteral) &&
         Info.Bits.get(I.Words) != code::Literal;
}
inline uint64_t wideLiteral(const Instruction &I) {
  return I.literal() | uint64_t(I.Words[I.form().NumWords + 1]) << 32;
}
/// Whether the form has a constant of two words whatever its value, which any
/// other literal must share.
inline bool hasWideConstant(const Form &F) {
  return llvm::any_of(F.operands(), [](const OperandInfo &Info) {
    return Info.Coded == Coding::LiteralWord &&
           Info.Accepts.has(Accept::AWideLiteral);
  });
}

inline bool isList(const OperandInfo &Info) {
  return Info.Coded == Coding::ScatteredVgprs ||
         Info.Coded == Coding::GroupedVgprs;
}

/// Whether Count registers from that code exist together and, if they are
/// scalar, are aligned. VGPRs may run on into the next bank.
inline bool isRegisterRange(unsigned Code, unsigned Count, const Form &F) {
  if (Code >= reg::Vgpr0)
    return Code + Count <= reg::CodeEnd || F.has(Feature::VgprBanks);
  if (Count == 1 || Code == reg::Null)
    return true;
  if (Code >= code::Zero)
    return Count == 2 && Code != reg::LdsDirect;
  if (Code % (Count == 2 ? 2 : 4))
    return false;
  if (Code < reg::NumSgprs)
    return Code + Count <= reg::NumSgprs;
  return Code >= reg::Ttmp0 && Code < reg::Null ? Code + Count <= reg::Null
                                                : Count == 2;
}

/// The bits that an inline constant supplies.
uint64_t inlineValue(unsigned Code, ConstantKind Kind);
/// The inline constant that supplies Bits, which are as wide as the operand.
std::optional<unsigned> inlineCode(uint64_t Bits, ConstantKind Kind);
/// The width of the values that inlineValue and inlineCode deal in.
unsigned constantWidth(ConstantKind Kind);

} // namespace dotasm::isa

#endif // DOTASM_ISA_OPERANDCODES_H
