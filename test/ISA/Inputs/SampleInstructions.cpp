// Prints seeded instructions for differential.py, one "RECORD<tab>TEXT<tab>HEX"
// a line.
//
//   sample-instructions forms|words CPU WAVE SEED COUNT
//
// `forms` draws operands and modifiers from the tables, COUNT times for every
// form, and encodes them. `words` decodes COUNT damaged copies of each of
// those.

#include "dotasm/ISA/Decoder.h"
#include "dotasm/ISA/Matcher.h"
#include "dotasm/ISA/Printer.h"
#include "dotasm/ISA/Syntax.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <bit>
#include <random>

using namespace llvm;
using namespace dotasm::isa;

namespace {

class Sampler {
public:
  Sampler(const Target &T, unsigned Seed) : T(T), Random(Seed) {}

  /// Many draws break a rule that spans operands, so it takes several. A Plain
  /// sample has no needless modifiers.
  std::optional<Instruction> sample(const Form &F, bool Plain) {
    if (F.Space == MemorySpace::ImageSpace || F.Kind == Format::Exp)
      return sampleWords(F);
    for (unsigned Try = 0; Try < 2000; ++Try) {
      Statement Own = statement(F, Plain && Try < 100), Other;
      if (F.isDualHalf())
        Other = statement(partnerOf(F), Plain);
      bool Second = F.Kind == Format::VopdY;
      std::vector<Problem> Problems;
      std::optional<Instruction> I = match(
          Second ? Other : Own,
          F.isDualHalf() ? (Second ? &Own : &Other) : nullptr, T, Problems);
      if (I && (Second ? I->Partner : I->Description) == &F)
        return I;
    }
    return std::nullopt;
  }

  std::optional<Instruction> damage(Instruction I) {
    for (unsigned Flips = 1 + below(3); Flips--;)
      I.Words[below(I.NumWords)] ^= 1U << below(32);
    std::optional<Instruction> Read = decode(T, bytesOf(I, MaxWords));
    return Read && isCanonical(*Read, T) ? Read : std::nullopt;
  }

  static ArrayRef<uint8_t> bytesOf(const Instruction &I, size_t Words) {
    return {reinterpret_cast<const uint8_t *>(I.Words), Words * 4};
  }

private:
  /// For forms whose modifiers decide the number and size of their operands.
  std::optional<Instruction> sampleWords(const Form &F) {
    for (unsigned Try = 0; Try < 1000; ++Try) {
      Instruction I;
      for (unsigned Word = 0; Word < F.NumWords; ++Word) {
        // The bytes after an address's last must be 0.
        uint32_t Used = Word && Word + 1 == F.NumWords
                            ? UINT32_MAX >> 8 * below(4)
                            : UINT32_MAX;
        I.Words[Word] = F.Base[Word] ^ ((F.Free[Word] & Used & Random()) &
                                        (Word < 2 ? Random() : Used));
      }
      std::optional<Instruction> Read = decode(T, bytesOf(I, MaxWords));
      if (Read && Read->Description == &F && isCanonical(*Read, T))
        return Read;
    }
    return std::nullopt;
  }

  uint64_t below(uint64_t Limit) { return Random() % Limit; }
  /// The ends of a range are where mistakes are.
  int64_t between(int64_t Min, int64_t Max) {
    return below(4)   ? Min + int64_t(below(Max - Min + 1))
           : below(2) ? Min
                      : Max;
  }

  const Form &partnerOf(const Form &F) {
    while (true) {
      const Form &Other = forms()[below(forms().size())];
      if (Other.isDualHalf() && Other.Kind != F.Kind &&
          T.Cpu->isIn(Other.Processors))
        return Other;
    }
  }

  static Suffix suffixOf(const Form &F) {
    bool Long = F.Kind == Format::Vop3 || F.Kind == Format::Vop3p;
    if (F.Extended == Extension::NoExtension)
      return Long ? Suffix::E64 : Suffix::None;
    if (F.Extended == Extension::Sdwa)
      return Suffix::Sdwa;
    return Long ? Suffix::E64Dpp : Suffix::Dpp;
  }

  Statement statement(const Form &F, bool Plain) {
    Statement S;
    S.Name = findMnemonic(F.name());
    S.Wanted = suffixOf(F);
    bool OmitOptional = below(2);
    for (const OperandInfo &Info : F.operands())
      if (!Info.Hidden && !(Info.Optional && OmitOptional))
        S.Operands[S.NumOperands++] = operand(Info, F);
    for (const ModifierInfo &Info : F.modifiers()) {
      if (!Info.Required && (Plain || below(2)))
        continue;
      int64_t Value = between(Info.Min, Info.Max);
      if (Info.Sets == Modifier::DppControl)
        while (!dppPatternOf(Value))
          Value = between(Info.Min, Info.Max);
      if (Info.Sets == Modifier::Gds)
        Value |= Info.Required;
      bool IsList = syntaxOf(Info.Sets).Style == ModifierStyle::AsList;
      S.set(Info.Sets, Value, IsList ? Info.Bits.width() : 0);
    }
    return S;
  }

  WrittenOperand operand(const OperandInfo &Info, const Form &F) {
    WrittenOperand W;
    if (Info.Coded == Coding::PlainNumber) {
      auto [Min, Max] = numberRange(Info);
      W.Kind = WrittenOperand::Integer;
      W.Value = between(Min, below(2) ? Max : std::min<int64_t>(Max, 0x3ff));
      return W;
    }
    Accept Kind = Accept(below(NumAccepts));
    while (!Info.Accepts.has(Kind))
      Kind = Accept(below(NumAccepts));
    uint16_t Count = Info.Registers[T.Wave64];
    if (Info.Size > Sizing::ByWaveSize)
      Count += below(2);
    if (Info.Size == Sizing::ByMatrixFormat)
      Count = 8 + 4 * below(3);
    choose(Info.Coded == Coding::ImpliedVcc ? std::nullopt
                                            : std::optional(Kind),
           Count, W);
    if (Info.HighBit != NoBit && Kind == Accept::AVgpr &&
        F.Generation != Family::GFX10)
      W.Half = below(2) ? Part::LowHalf : Part::HighHalf;
    W.Neg = Info.NegBit != NoBit && !below(3);
    W.Abs = Info.AbsBit != NoBit && !below(3);
    W.Sext = Info.SextBit != NoBit && !below(3);
    return W;
  }

  void choose(std::optional<Accept> Kind, uint16_t Count, WrittenOperand &W) {
    static constexpr double Reals[] = {0.5, -0.5, 1.0, -2.0, 4.0, 1.5, -300.0};
    auto Register = [&](int64_t First) { W.Regs = {Reg(First), Count}; };
    if (!Kind)
      return Register(reg::VccLo);
    switch (*Kind) {
    case Accept::AVgpr:
      return Register(between(reg::Vgpr0, reg::CodeEnd - Count) &
                      ~int64_t(Count > 1 && T.has(Feature::AlignedVgprs)));
    case Accept::AnSgpr:
      return Register(between(0, reg::Null - 1) & (Count > 2 ? ~3 : -Count));
    case Accept::TheNull:
      return Register(reg::Null);
    case Accept::TheM0:
      return Register(reg::M0);
    case Accept::TheExec:
      return Register(between(reg::ExecLo, reg::ExecHi));
    case Accept::AStatus:
      return Register(below(2) ? reg::Scc
                               : between(reg::SharedBase, reg::PrivateLimit));
    case Accept::LdsDirect:
      return Register(reg::LdsDirect);
    case Accept::TheWordOff:
      W.Kind = WrittenOperand::Off;
      return;
    case Accept::AWideLiteral:
      W.Kind = WrittenOperand::Integer;
      W.Value = int64_t(Random());
      return;
    case Accept::AnInline:
    case Accept::ALiteral:
      break;
    }
    W.Kind = below(3) ? WrittenOperand::Integer : WrittenOperand::Real;
    W.Value = W.Kind == WrittenOperand::Real
                  ? std::bit_cast<int64_t>(Reals[below(std::size(Reals))])
              : Kind == Accept::AnInline
                  ? between(-16, 64)
                  : between(0, below(2) ? UINT16_MAX : UINT32_MAX);
  }

  Target T;
  std::mt19937_64 Random;
};

} // namespace

int main(int Argc, char **Argv) {
  if (Argc != 6)
    return 2;
  ExitOnError Exit;
  bool Damaged = StringRef(Argv[1]) == "words";
  Target T = Exit(Target::parse(Argv[2]));
  T.Wave64 = StringRef(Argv[3]) == "64";
  Sampler Source(T, std::stoul(Argv[4]));

  for (const Form &F : forms()) {
    if (!T.Cpu->isIn(F.Processors) || F.is(Trait::AliasOnly) ||
        (F.isDualHalf() && T.Wave64))
      continue;
    for (unsigned Count = std::stoul(Argv[5]); Count--;) {
      std::optional<Instruction> I = Source.sample(F, Count < 2);
      // Most images have too few coordinates for the longest lists.
      if (!I && F.Space == MemorySpace::ImageSpace && F.NumWords > 2)
        break;
      if (!I) {
        errs() << "no statement matches " << F.name() << F.suffix() << '\n';
        return 1;
      }
      if (Damaged)
        I = Source.damage(*I);
      if (!I)
        continue;
      outs() << I->form().name() << '\t' << toString(*I, T) << '\t'
             << toHex(Sampler::bytesOf(*I, I->NumWords), true) << '\n';
    }
  }
  return 0;
}
