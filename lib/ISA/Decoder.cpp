#include "dotasm/ISA/Decoder.h"

#include "DecoderIndex.h"
#include "ImageOperands.h"
#include "OperandCodes.h"
#include "dotasm/ISA/Syntax.h"

#include "llvm/Support/Endian.h"

using namespace llvm;

namespace dotasm::isa {

namespace {

/// What the operands have shown so far.
struct Seen {
  uint8_t LiteralWords = 0;
  void note(unsigned /*Code*/, unsigned /*Count*/) {}
};

struct SeenRegisters {
  uint8_t LiteralWords = 0;
  RegisterEnds Ends;

  void note(unsigned Code, unsigned Count) {
    if (Code >= reg::Vgpr0 && Count)
      Ends.Vgprs = std::max(Ends.Vgprs, Code + Count - reg::Vgpr0);
    else if (Code < reg::NumSgprs && Count)
      Ends.Sgprs = std::max(Ends.Sgprs, Code + Count);
  }
};

} // namespace

template <typename Tally>
[[gnu::cold]] static bool hasValidList(const Instruction &I,
                                       const OperandInfo &Info, Tally &Found) {
  auto List = addressList(I, Info);
  for (RegRange Regs : List)
    Found.note(Regs.First, Regs.Count);
  return !List.empty() && all_of(List, [&](RegRange Regs) {
    return isRegisterRange(Regs.First, Regs.Count, I.form());
  });
}

/// Whether every operand is something that it may be.
template <typename Tally>
[[gnu::always_inline]] static inline bool hasValidOperands(const Instruction &I,
                                                           Tally &Found) {
  for (const OperandInfo &Info : I.form().operands()) {
    if (Info.Coded == Coding::PlainNumber)
      continue;
    unsigned Code = operandCode(I, Info);
    if (!(KindOfCode[Code] & Info.Accepts.Bits))
      return false;
    if (Code == code::Literal)
      Found.LiteralWords =
          std::max<uint8_t>(Found.LiteralWords, 1 + isWideLiteral(I, Info));
    unsigned Count = Info.Registers[I.Wave64];
    if (Info.Size != Sizing::ByType) {
      if (isList(Info) && !hasValidList(I, Info, Found))
        return false;
      Count = I.registerCount(Info);
    }
    if (Count > 1 && isRegisterCode(Code) &&
        !isRegisterRange(Code, Count, I.form()))
      return false;
    if (Code != code::Off)
      Found.note(Code, Count);
  }
  return true;
}

/// Reserved selectors and patterns have no meaning that we could give them.
static bool hasValidExtension(const Instruction &I) {
  for (const ModifierInfo &Info : I.form().modifiers()) {
    int32_t Value = I.modifier(Info);
    if (Info.Sets == Modifier::DppControl
            ? !dppPatternOf(Value)
            : syntaxOf(Info.Sets).Style != ModifierStyle::AsList &&
                  (Value < Info.Min || Value > Info.Max))
      return false;
  }
  return true;
}

/// Sets I's form to the first that explains its words.
template <typename Tally>
static bool findForm(Instruction &I, const Target &T, bool SecondHalf,
                     size_t Available, Tally &Found) {
  for (uint16_t Index : candidateForms(T.family(), SecondHalf, I.Words[0])) {
    const Form &F = tables::Forms[Index];
    if ((I.Words[0] ^ F.Base[0]) & F.Identity[0] ||
        (I.Words[1] ^ F.Base[1]) & F.Identity[1] ||
        (I.Words[2] ^ F.Base[2]) & F.Identity[2] || F.NumWords > Available ||
        !T.Cpu->isIn(F.Processors))
      continue;
    I.Description = &F;
    Tally Tried = Found;
    if (hasValidOperands(I, Tried) &&
        (F.Extended == Extension::NoExtension || hasValidExtension(I))) {
      Found = Tried;
      return true;
    }
  }
  return false;
}

/// The most words that an instruction at the start of Bytes can have.
[[gnu::always_inline]] static inline Instruction
leadingWords(const Target &T, ArrayRef<uint8_t> Bytes) {
  Instruction I;
  I.Wave64 = T.Wave64;
  I.NumWords = std::min<size_t>(Bytes.size() / 4, MaxWords);
  for (size_t Index = 0; Index < MaxWords; ++Index)
    if (Index < I.NumWords)
      I.Words[Index] = support::endian::read32le(&Bytes[Index * 4]);
  return I;
}

static std::optional<Instruction> cutToLength(Instruction &I,
                                              unsigned LiteralWords) {
  if (I.form().NumWords + LiteralWords > I.NumWords)
    return std::nullopt;
  I.NumWords = I.form().NumWords + LiteralWords;
  for (size_t Index = 1; Index < MaxWords; ++Index)
    if (Index >= I.NumWords)
      I.Words[Index] = 0;
  return I;
}

template <typename Tally>
static std::optional<Instruction>
decodeWith(const Target &T, ArrayRef<uint8_t> Bytes, Tally &Found) {
  Instruction I = leadingWords(T, Bytes);
  size_t Available = I.NumWords;
  if (!findForm(I, T, false, Available, Found))
    return std::nullopt;
  if (I.form().Kind == Format::VopdX) {
    Instruction Second = I;
    if (!findForm(Second, T, true, Available, Found))
      return std::nullopt;
    I.Partner = Second.Description;
  }
  return cutToLength(I, Found.LiteralWords);
}

std::optional<Instruction> decode(const Target &T, ArrayRef<uint8_t> Bytes) {
  Seen Found;
  return decodeWith(T, Bytes, Found);
}

std::optional<Instruction> decode(const Target &T, ArrayRef<uint8_t> Bytes,
                                  RegisterEnds &Ends) {
  SeenRegisters Found;
  std::optional<Instruction> Decoded = decodeWith(T, Bytes, Found);
  Ends = Decoded ? Found.Ends : RegisterEnds();
  return Decoded;
}

std::optional<Instruction> readAs(const Form &F, const Form *Partner,
                                  const Target &T, ArrayRef<uint8_t> Bytes) {
  Instruction I = leadingWords(T, Bytes);
  I.Description = &F;
  I.Partner = Partner;
  Seen Found;
  if (!hasValidOperands(I, Found) ||
      (Partner && !hasValidOperands(I.second(), Found)))
    return std::nullopt;
  return cutToLength(I, Found.LiteralWords);
}

/// The length of a word's format, judged by any form with the same leading
/// bits, so that an unknown opcode does not make us read its second word as an
/// instruction.
static unsigned wordsOfFormat(const Target &T, uint32_t Word) {
  constexpr unsigned LeadingShift = 26, FirstLongFormat = 0b110000;
  if (Word >> LeadingShift < FirstLongFormat)
    return 1;
  for (const Form &F : forms())
    if (F.Generation == T.family() && F.Extended == Extension::NoExtension &&
        (F.Base[0] ^ Word) >> LeadingShift == 0)
      return F.NumWords;
  return 1;
}

UndecodedWords skipUndecoded(const Target &T, ArrayRef<uint8_t> Bytes) {
  if (Bytes.size() < 4)
    return {unsigned(Bytes.size()), {}};
  uint32_t Word = support::endian::read32le(Bytes.data());
  auto Step = [&](size_t Words) -> unsigned {
    return std::min(Words, Bytes.size() / 4) * 4;
  };
  for (const OpaqueEncoding &E : opaqueEncodings())
    if (T.Cpu->isIn(E.Processors) && E.MarkBits.get(&Word) == E.Mark)
      return {Step(E.NumWords + E.ExtraWords.get(&Word)), E.Kind};
  return {Step(wordsOfFormat(T, Word)), {}};
}

StringRef graphicsKind(StringRef Mnemonic) {
  for (const OpaqueEncoding &E : opaqueEncodings())
    if (E.MnemonicPrefix.back() == '_' ? Mnemonic.starts_with(E.MnemonicPrefix)
                                       : Mnemonic == E.MnemonicPrefix)
      return E.Kind;
  return {};
}

} // namespace dotasm::isa
