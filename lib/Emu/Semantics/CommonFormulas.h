// The common operations, each written once for every type that computes it: one
// lane's exact numbers, a scalar register, and the host's vectors.

#ifndef DOTASM_LIB_EMU_COMMONFORMULAS_H
#define DOTASM_LIB_EMU_COMMONFORMULAS_H

#include "dotasm/ISA/Enums.h"

namespace dotasm::emu {

// Each function passes Op's formula to Make and returns the outcome, or returns
// an empty Result. A formula takes X, which has the sources A, B and C, and
// whichever of these it names:
//
//   count(V)        as much of a shift's count as the width needs;
//   choose(P, Q)    P where the flag is set, and otherwise Q;
//   carry()         the flag, as 0 or 1;
//   fma()           A * B + C, rounded once.

/// Integers whose result is cut to its width. A missing source is zero.
template <typename Result, typename Maker>
Result bitsFormula(isa::Operation Op, Maker Make) {
  switch (Op) {
    using enum isa::Operation;
  case Move:
    return Make([](auto &X) { return X.A; });
  case MoveIfScc:
  case SelectByScc:
    return Make([](auto &X) { return X.choose(X.A, X.B); });
  case SelectByMask:
    return Make([](auto &X) { return X.choose(X.B, X.A); });
  case Not:
    return Make([](auto &X) { return ~X.A; });
  case And:
  case AndOr:
    return Make([](auto &X) { return (X.A & X.B) | X.C; });
  case Or:
    return Make([](auto &X) { return X.A | X.B | X.C; });
  case Xor:
    return Make([](auto &X) { return X.A ^ X.B ^ X.C; });
  case Xnor:
    return Make([](auto &X) { return ~(X.A ^ X.B); });
  case AndNot1:
    return Make([](auto &X) { return X.A & ~X.B; });
  case InsertField:
    return Make([](auto &X) { return (X.A & X.B) | (~X.A & X.C); });
  case ShiftLeft:
  case ShiftLeftOr:
    return Make([](auto &X) { return X.A << X.count(X.B) | X.C; });
  case ShiftLeftReversed:
    return Make([](auto &X) { return X.B << X.count(X.A); });
  case ShiftLeftAdd:
    return Make([](auto &X) { return (X.A << X.count(X.B)) + X.C; });
  case AddShiftLeft:
    return Make([](auto &X) { return (X.A + X.B) << X.count(X.C); });
  case XorAdd:
    return Make([](auto &X) { return (X.A ^ X.B) + X.C; });
  default:
    return {};
  }
}

template <typename Number> Number lesserOf(Number P, Number Q) {
  return P < Q ? P : Q;
}
template <typename Number> Number greaterOf(Number P, Number Q) {
  return P < Q ? Q : P;
}

/// The same for those that depend on the sources' sign.
template <typename Result, typename Maker>
Result signedFormula(isa::Operation Op, Maker Make) {
  switch (Op) {
    using enum isa::Operation;
  case ShiftRight:
    return Make([](auto &X) { return X.A >> X.count(X.B); });
  case ShiftRightReversed:
    return Make([](auto &X) { return X.B >> X.count(X.A); });
  case Median:
    return Make([](auto &X) {
      return greaterOf(lesserOf(X.A, X.B), lesserOf(greaterOf(X.A, X.B), X.C));
    });
  case MinThenMax:
    return Make([](auto &X) { return greaterOf(lesserOf(X.A, X.B), X.C); });
  case MaxThenMin:
    return Make([](auto &X) { return lesserOf(greaterOf(X.A, X.B), X.C); });
  default:
    return {};
  }
}

/// Integers whose exact result decides a flag, or is clamped.
template <typename Result, typename Maker>
Result sumFormula(isa::Operation Op, Maker Make) {
  switch (Op) {
    using enum isa::Operation;
  case Add:
    return Make([](auto &X) { return X.A + X.B + X.C; });
  case Subtract:
    return Make([](auto &X) { return X.A - X.B; });
  case SubtractReversed:
    return Make([](auto &X) { return X.B - X.A; });
  case AddCarry:
    return Make([](auto &X) { return X.A + X.B + X.carry(); });
  case SubtractBorrow:
    return Make([](auto &X) { return X.A - X.B - X.carry(); });
  case SubtractBorrowReversed:
    return Make([](auto &X) { return X.B - X.A - X.carry(); });
  case Multiply:
    return Make([](auto &X) { return X.A * X.B; });
  default:
    return {};
  }
}

/// Floats, with one rounding.
template <typename Result, typename Maker>
Result floatFormula(isa::Operation Op, Maker Make) {
  switch (Op) {
    using enum isa::Operation;
  case Add:
    return Make([](auto &X) { return X.A + X.B; });
  case Subtract:
    return Make([](auto &X) { return X.A - X.B; });
  case SubtractReversed:
    return Make([](auto &X) { return X.B - X.A; });
  case Multiply:
    return Make([](auto &X) { return X.A * X.B; });
  case FusedMultiplyAdd:
    return Make([](auto &X) { return X.fma(); });
  default:
    return {};
  }
}

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_COMMONFORMULAS_H
