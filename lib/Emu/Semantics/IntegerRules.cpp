// Moves, bit operations and integer arithmetic.

#include "Semantics/CommonFormulas.h"
#include "Semantics/Formula.h"

#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <bit>

namespace dotasm::emu {

namespace {

/// Holds the exact result of any sum or product that is not 64 by 64 bits.
using Exact = __int128;

/// The sources, each extended by its type.
struct Integers {
  Integers(const Formula &F, const LaneInputs &In)
      : F(F), In(In), A(source(0)), B(source(1)), C(source(2)),
        Width(F.Result.Width) {}

  const Formula &F;
  const LaneInputs &In;
  Exact A, B, C;
  unsigned Width;

  bool hasC() const { return F.NumSources == 3; }
  /// The hardware reads no more of a count than the result's width needs.
  unsigned count(Exact Value) const { return unsigned(Value) & (Width - 1); }
  Exact choose(Exact Set, Exact Clear) const { return In.Flag ? Set : Clear; }
  Exact carry() const { return In.Flag; }
  unsigned widthOfA() const { return F.Sources[0].Width; }
  uint64_t bitsOfA() const { return In.Values[0] & lowBits(widthOfA()); }

private:
  Exact source(unsigned Index) const {
    isa::Type T = F.Sources[Index];
    if (!T.Width)
      return 0;
    int64_t Value = elementOf(In.Values[Index], T, 0);
    return isSigned(T) ? Exact(Value) : Exact(uint64_t(Value));
  }
};

/// A rule that gives both the value and the flag.
template <typename Function> Rule flagged(Function) {
  return [](const Formula &F, const LaneInputs &In) -> LaneResult {
    const Integers X(F, In);
    return Function()(X);
  };
}

/// The result is cut to its width, and the flag says that it is not zero.
template <typename Function> Rule bits(Function) {
  return flagged([](const Integers &X) {
    uint64_t Value = uint64_t(Function()(X)) & lowBits(X.F.Result.bits());
    return LaneResult{Value, Value != 0};
  });
}

/// Among the values of one element of T.
Exact nearest(isa::Type T, Exact Value) {
  Exact Max = lowBits(T.Width - isSigned(T));
  return std::clamp(Value, isSigned(T) ? ~Max : 0, Max);
}

LaneResult wrapOrClamp(const Formula &F, Exact Value) {
  Exact Nearest = nearest(F.Result, Value);
  return {uint64_t(F.Clamp ? Nearest : Value) & lowBits(F.Result.Width),
          Nearest != Value};
}

/// The result wraps or is clamped, and the flag says that it did not fit.
template <typename Function> Rule exact(Function) {
  return flagged(
      [](const Integers &X) { return wrapOrClamp(X.F, Function()(X)); });
}

template <typename Function> Rule test(Function) {
  return flagged(
      [](const Integers &X) { return LaneResult{0, Function()(X)}; });
}

uint64_t extractField(const Integers &X, unsigned Width) {
  return Width ? extend(X.A >> X.count(X.B), std::min(Width, X.Width),
                        isSigned(X.F.Result))
               : 0;
}

int lowestBit(uint64_t Bits) { return Bits ? std::countr_zero(Bits) : -1; }

int zerosAbove(uint64_t Bits, unsigned Width) {
  return Bits ? int(Width - std::bit_width(Bits)) : -1;
}

uint64_t permuteBytes(uint64_t Bytes, uint32_t Selectors) {
  uint64_t Result = 0;
  for (unsigned At = 0; At < 32; At += 8) {
    unsigned Selector = Selectors >> At & 0xff;
    uint64_t Byte = 0xff;
    if (Selector < 8)
      Byte &= Bytes >> 8 * Selector;
    else if (Selector < 12) // The sign of a 16-bit part.
      Byte *= Bytes >> (16 * (Selector - 8) + 15) & 1;
    else if (Selector == 12)
      Byte = 0;
    Result |= Byte << At;
  }
  return Result;
}

/// Each group of From bits becomes To ones if any of its bits is set.
uint64_t regroup(uint64_t Bits, unsigned From, unsigned To) {
  uint64_t Result = 0;
  for (unsigned At = 0; Bits; Bits >>= From, At += To)
    if (Bits & lowBits(From))
      Result |= lowBits(To) << At;
  return Result;
}

/// Over the elements of 32 bits. A masked sum skips those where B has a zero.
uint64_t sumOfDifferences(uint64_t A, uint64_t B, unsigned Width, bool Masked) {
  uint64_t Sum = 0;
  for (unsigned At = 0; At < 32; At += Width) {
    uint64_t X = A >> At & lowBits(Width), Y = B >> At & lowBits(Width);
    if (Y || !Masked)
      Sum += std::max(X, Y) - std::min(X, Y);
  }
  return Sum;
}

uint64_t quadSumOfDifferences(const Integers &X) {
  uint64_t Result = 0;
  for (unsigned I = 0; I < X.F.Result.Count; ++I) {
    Exact Sum = sumOfDifferences(X.A >> 8 * I, X.B, 8, X.F.Parameter) +
                elementOf(X.In.Values[2], X.F.Result, I);
    Result |= wrapOrClamp(X.F, Sum).Value << I * X.Width;
  }
  return Result;
}

uint64_t averageBytes(const LaneInputs &In) {
  uint64_t Result = 0;
  for (unsigned At = 0; At < 32; At += 8) {
    uint64_t Sum = (In.Values[0] >> At & 0xff) + (In.Values[1] >> At & 0xff) +
                   (In.Values[2] >> At & 1);
    Result |= Sum / 2 << At;
  }
  return Result;
}

using Args = const Integers &;

Rule laneRule(Operation Op) {
  switch (Op) {
  case Operation::CountLanesLow:
    return bits([](Args X) {
      return X.B + std::popcount(X.bitsOfA() & lowBits(X.In.Lane));
    });
  case Operation::CountLanesHigh:
    return bits([](Args X) {
      return X.B + std::popcount(X.bitsOfA() & lowBits(X.In.Lane) >> 32);
    });
  default:
    return nullptr;
  }
}

Rule logicRule(Operation Op) {
  switch (Op) {
  case Operation::TruthTable:
    return bits([](Args X) {
      Exact Result = 0;
      for (unsigned Row = 0; Row < 8; ++Row)
        if (X.F.Parameter >> Row & 1)
          Result |= (Row & 4 ? X.A : ~X.A) & (Row & 2 ? X.B : ~X.B) &
                    (Row & 1 ? X.C : ~X.C);
      return Result;
    });
  case Operation::Nand:
    return bits([](Args X) { return ~(X.A & X.B); });
  case Operation::Nor:
    return bits([](Args X) { return ~(X.A | X.B); });
  case Operation::AndNot0:
    return bits([](Args X) { return ~X.A & X.B; });
  case Operation::OrNot0:
    return bits([](Args X) { return ~X.A | X.B; });
  case Operation::OrNot1:
    return bits([](Args X) { return X.A | ~X.B; });
  default:
    return nullptr;
  }
}

Rule fieldRule(Operation Op) {
  switch (Op) {
  case Operation::ExtractField:
    return bits([](Args X) { return extractField(X, X.count(X.C)); });
  case Operation::ExtractPackedField:
    return bits([](Args X) { return extractField(X, X.B >> 16 & 0x7f); });
  case Operation::FieldMask:
    return bits([](Args X) { return lowBits(X.count(X.A)) << X.count(X.B); });
  case Operation::AlignBits:
    return bits([](Args X) { return (X.A << 32 | X.B) >> X.count(X.C); });
  case Operation::AlignBytes:
    return bits([](Args X) { return (X.A << 32 | X.B) >> X.count(X.C * 8); });
  case Operation::PermuteBytes:
    return bits([](Args X) { return permuteBytes(X.A << 32 | X.B, X.C); });
  case Operation::ReverseBits:
    return bits([](Args X) {
      return llvm::reverseBits(X.bitsOfA()) >> (64 - X.Width);
    });
  case Operation::ReplicateBits:
    return bits([](Args X) { return regroup(X.A, 1, 2); });
  case Operation::WholeQuads:
    return bits([](Args X) { return regroup(X.A, 4, 4); });
  case Operation::QuadMask:
    return bits([](Args X) { return regroup(X.A, 4, 1); });
  case Operation::CountZeros:
    return bits(
        [](Args X) { return X.widthOfA() - std::popcount(X.bitsOfA()); });
  case Operation::CountOnes:
    return bits([](Args X) { return std::popcount(X.bitsOfA()) + X.B; });
  case Operation::FindFirstZero:
    return bits([](Args X) { return lowestBit(~X.A & lowBits(X.widthOfA())); });
  case Operation::CountTrailingZeros:
    return bits([](Args X) { return lowestBit(X.A); });
  case Operation::CountLeadingZeros:
    return bits([](Args X) { return zerosAbove(X.A, X.widthOfA()); });
  case Operation::CountLeadingSigns:
    return bits(
        [](Args X) { return zerosAbove(X.A < 0 ? ~X.A : X.A, X.widthOfA()); });
  case Operation::AssignBit:
    return bits([](Args X) {
      Exact Bit = Exact(1) << X.count(X.A);
      return X.F.Parameter ? X.B | Bit : X.B & ~Bit;
    });
  case Operation::TestBit:
    return test([](Args X) {
      return (X.A >> (X.B & (X.widthOfA() - 1)) & 1) == X.F.Parameter;
    });
  default:
    return nullptr;
  }
}

Rule arithmeticRule(const Formula &F) {
  switch (F.Op) {
  case Operation::ScaledAdd:
    return exact([](Args X) { return (X.A << X.F.Parameter) + X.B; });
  case Operation::Absolute:
  case Operation::AbsoluteDifference:
    // The difference wraps before its sign is looked at.
    return bits([](Args X) { return std::abs(int64_t(int32_t(X.A - X.B))); });
  case Operation::Multiply:
    if (F.Result.Width == 64)
      return bits([](Args X) { return uint64_t(X.A) * uint64_t(X.B); });
    return nullptr;
  case Operation::MultiplyHigh:
    return bits([](Args X) { return X.A * X.B >> 32; });
  case Operation::MultiplyAdd:
    // The carry is the next bit of the result, also of a signed one.
    return flagged([](Args X) {
      Exact Sum = X.A * X.B + X.C;
      return LaneResult{wrapOrClamp(X.F, Sum).Value, bool(Sum >> X.Width & 1)};
    });
  case Operation::AverageBytes:
    return bits([](Args X) { return averageBytes(X.In); });
  case Operation::SumOfDifferences:
  case Operation::MaskedSumOfDifferences:
    return exact([](Args X) {
      uint64_t Sum =
          sumOfDifferences(X.In.Values[0], X.In.Values[1], X.widthOfA(),
                           X.F.Op == Operation::MaskedSumOfDifferences);
      return X.C + (Sum << X.F.Parameter);
    });
  case Operation::QuadSumOfDifferences:
    if (F.Result.bits() > 64)
      return nullptr;
    return bits([](Args X) { return quadSumOfDifferences(X); });
  default:
    return nullptr;
  }
}

Rule orderRule(const Formula &F) {
  switch (F.Op) {
  case Operation::Min:
    return flagged([](Args X) {
      Exact Least = std::min({X.A, X.B, X.hasC() ? X.C : X.B});
      return LaneResult{uint64_t(Least) & lowBits(X.Width), X.A < X.B};
    });
  case Operation::Max:
    // GFX11 changed which of two equal values counts as chosen.
    return flagged([](Args X) {
      Exact Most = std::max({X.A, X.B, X.hasC() ? X.C : X.B});
      bool Tie =
          X.A == X.B && has(X.F.Generation, isa::Feature::MaxChoosesFirst);
      return LaneResult{uint64_t(Most) & lowBits(X.Width), X.A > X.B || Tie};
    });
  case Operation::AddThenMin:
    return bits(
        [](Args X) { return std::min(nearest(X.F.Result, X.A + X.B), X.C); });
  case Operation::AddThenMax:
    return bits(
        [](Args X) { return std::max(nearest(X.F.Result, X.A + X.B), X.C); });
  case Operation::ShiftRightAndPack:
    return bits([](Args X) {
      auto Byte = [&](Exact Value) {
        return nearest(X.F.Result, Value >> (X.C & 31)) & 0xff;
      };
      return Byte(X.A) | Byte(X.B) << 8;
    });
  case Operation::Compare:
    return test([](Args X) {
      unsigned Outcome = X.A < X.B ? 1 : X.A == X.B ? 2 : 4;
      return bool(unsigned(X.F.Condition) & Outcome);
    });
  default:
    return nullptr;
  }
}

/// A is what memory holds.
Rule atomicRule(Operation Op) {
  switch (Op) {
  case Operation::Exchange:
    return bits([](Args X) { return X.B; });
  case Operation::CompareSwap:
    return bits([](Args X) { return X.A == X.C ? X.B : X.A; });
  case Operation::CompareSwapReversed:
    return bits([](Args X) { return X.A == X.B ? X.C : X.A; });
  case Operation::IncrementWrapping:
    return bits([](Args X) { return X.A >= X.B ? 0 : X.A + 1; });
  case Operation::DecrementWrapping:
    return bits([](Args X) { return !X.A || X.A > X.B ? X.B : X.A - 1; });
  case Operation::SubtractSaturating:
    return bits([](Args X) { return X.A >= X.B ? X.A - X.B : 0; });
  case Operation::SubtractIfEnough:
  case Operation::SubtractOrAdd:
    return bits([](Args X) { return X.A >= X.B ? X.A - X.B : X.A + X.C; });
  case Operation::MaskOr:
    return bits([](Args X) { return (X.A & ~X.B) | X.C; });
  default:
    return nullptr;
  }
}

} // namespace

Rule integerRule(const Formula &F) {
  auto Bits = [](auto Value) { return bits(Value); };
  for (Rule Found :
       {laneRule(F.Op), logicRule(F.Op), fieldRule(F.Op), arithmeticRule(F),
        orderRule(F), atomicRule(F.Op), bitsFormula<Rule>(F.Op, Bits),
        signedFormula<Rule>(F.Op, Bits),
        sumFormula<Rule>(F.Op, [](auto Value) { return exact(Value); })})
    if (Found)
      return Found;
  return nullptr;
}

} // namespace dotasm::emu
