#include "Kernel.h"

namespace dotasm::emu::DOTASM_HOST {

namespace {

template <typename Vector, typename Function> RowKernel common(Function) {
  return plain([](Args X) {
    const auto Values = Typed<Vector>::of(X);
    return Function()(Values);
  });
}

Pairs multiplyWide(Words A, Words B) {
  return {(Longs(A) & UINT32_MAX) * (Longs(B) & UINT32_MAX),
          (Longs(A) >> 32) * (Longs(B) >> 32)};
}
template <bool IsSigned> Words multiplyHigh(Words A, Words B) {
  Words High = multiplyWide(A, B).high();
  return IsSigned ? High - (Ints(A) < 0 ? B : 0) - (Ints(B) < 0 ? A : 0) : High;
}

Results addCarrying(Words A, Words B, Ints Carry) {
  Words Sum = A + B - Words(Carry);
  return {Sum, (Sum < A) | (Carry & (Sum == A))};
}
Results subtractBorrowing(Words A, Words B, Ints Borrow) {
  return {A - B + Words(Borrow), (A < B) | (Borrow & (A == B))};
}

Results permuteBytes(Args X) {
  Results R;
  for (unsigned At = 0; At < 32; At += 8) {
    Words Selector = X.C >> At & 0xff;
    Words Byte =
        shiftRight(X.B, Selector * 8) | shiftRight(X.A, Selector * 8 - 32);
    R.Value |= ((Byte & 0xff) | (Words(Selector > 12) & 0xff)) << At;
    R.Declined |= (Selector & ~3U) == 8;
  }
  return R;
}

RowKernel carryKernel(Operation Op) {
  switch (Op) {
  case Operation::Add:
    return kernel([](Args X) { return addCarrying(X.A, X.B, Ints{}); });
  case Operation::AddCarry:
    return kernel([](Args X) { return addCarrying(X.A, X.B, X.flag()); });
  case Operation::Subtract:
    return kernel([](Args X) { return subtractBorrowing(X.A, X.B, Ints{}); });
  case Operation::SubtractBorrow:
    return kernel([](Args X) { return subtractBorrowing(X.A, X.B, X.flag()); });
  default:
    return nullptr;
  }
}

RowKernel signlessKernel(Operation Op) {
  switch (Op) {
  case Operation::AlignBits:
    return plain([](Args X) {
      return X.B >> (X.C & 31) | shiftLeft(X.A, 32 - (X.C & 31));
    });
  case Operation::PermuteBytes:
    return kernel([](Args X) { return permuteBytes(X); });
  case Operation::MultiplyAdd:
    return plain([](Args X) { return X.A * X.B + X.C; });
  default:
    auto Make = [](auto F) { return common<Words>(F); };
    auto Found = bitsFormula<RowKernel>(Op, Make);
    return Found ? Found : sumFormula<RowKernel>(Op, Make);
  }
}

template <typename Vector, bool IsSigned> RowKernel signKernel(Operation Op) {
  switch (Op) {
  case Operation::ExtractField:
    return plain([](Args X) {
      Words Spare = 32 - (X.C & 31);
      auto Field = Words(shiftRight(Vector(X.A), X.B & 31));
      return shiftRight(Vector(shiftLeft(Field, Spare)), Spare);
    });
  case Operation::MultiplyHigh:
    return plain([](Args X) { return multiplyHigh<IsSigned>(X.A, X.B); });
  case Operation::Min:
    return plain([](Args X) {
      return lesserOf(lesserOf(Vector(X.A), Vector(X.B)), Vector(X.C));
    });
  case Operation::Max:
    return plain([](Args X) {
      return greaterOf(greaterOf(Vector(X.A), Vector(X.B)), Vector(X.C));
    });
  case Operation::Compare:
    return kernel([](Args X) { return Results{{}, compare<Vector>(X)}; });
  default:
    auto Found =
        signedFormula<RowKernel>(Op, [](auto F) { return common<Vector>(F); });
    return Found ? Found : signlessKernel(Op);
  }
}

template <bool IsSigned> Results multiplyAddWide(Args X) {
  Words Upper = multiplyHigh<IsSigned>(X.A, X.B);
  Results Low = addCarrying(multiplyWide(X.A, X.B).low(), X.C, Ints{});
  Results High = addCarrying(Upper, X.word(2, 1), Low.Flag);
  // The flag is bit 64 of the exact sum.
  if (IsSigned)
    High.Flag ^= Ints(Upper ^ X.word(2, 1)) < 0;
  return {Low.Value, High.Flag, Ints{}, High.Value};
}

template <typename Vector, bool IsSigned> RowKernel wideKernel(Operation Op) {
  switch (Op) {
  case Operation::MultiplyAdd:
    return kernel<true>([](Args X) { return multiplyAddWide<IsSigned>(X); });
  case Operation::ShiftLeftReversed:
    return kernel<true>([](Args X) {
      Words Count = X.A & 63;
      return Results{.Value = shiftLeft(X.B, Count),
                     .High = shiftLeft(X.word(1, 1), Count) |
                             shiftRight(X.B, 32 - Count) |
                             shiftLeft(X.B, Count - 32)};
    });
  case Operation::ShiftRightReversed:
    return kernel<true>([](Args X) {
      Words Count = X.A & 63, High = X.word(1, 1);
      Words Near = shiftRight(X.B, Count) | shiftLeft(High, 32 - Count);
      auto Far = Words(shiftRight(Vector(High), Count - 32));
      return Results{.Value = Count < 32 ? Near : Far,
                     .High = Words(shiftRight(Vector(High), Count))};
    });
  case Operation::Compare:
    return kernel([](Args X) {
      auto A = Vector(X.word(0, 1)), B = Vector(X.word(1, 1));
      Ints Less = A == B ? X.A < X.B : A < B, Equal = (A == B) & (X.A == X.B);
      return Results{{}, holds(X, Less, Equal, ~(Less | Equal))};
    });
  default:
    return nullptr;
  }
}

} // namespace

RowKernel integerKernel(Operation Op, bool IsSigned, bool SetsFlag) {
  if (SetsFlag && Op != Operation::Compare)
    return carryKernel(Op);
  return IsSigned ? signKernel<Ints, true>(Op) : signKernel<Words, false>(Op);
}

RowKernel addConstantKernel() {
  return plain([](Args X) { return X.B + X.Plan.Addend; });
}

RowKernel wideIntegerKernel(Operation Op, bool IsSigned) {
  return IsSigned ? wideKernel<Ints, true>(Op) : wideKernel<Words, false>(Op);
}

} // namespace dotasm::emu::DOTASM_HOST
