#include "dotasm/Emu/MatrixLayout.h"

#include <algorithm>

using namespace dotasm::isa;

namespace dotasm::emu {

static MatrixLayout::Place at(unsigned Bit, unsigned Lane) {
  return {uint8_t(Bit / 32), uint8_t(Lane), uint8_t(Bit % 32)};
}

MatrixLayout::MatrixLayout(const Instruction &I)
    : A(I.form().operand(Role::Src0)->ValueType),
      B(I.form().operand(Role::Src1)->ValueType),
      Sums(I.form().operand(Role::Dst)->ValueType),
      Addends(I.form().operand(Role::Src2)->ValueType),
      Depth(I.form().Parameter), IndexKey(I.modifier(Modifier::IndexKey)),
      Wave64(I.Wave64), Repeats(I.form().has(Feature::WmmaRepeatsFactors)),
      IsSparse(I.operation() == Operation::SparseMatrixAccumulate) {
  if (I.form().has(Feature::WideMatrixProducts))
    LongestRun = 8 * A.Width;
  // A 16-bit sum then has one half of a register to itself.
  if (Repeats && Sums.Width == 16 && I.modifier(Modifier::OpSel) & 4)
    SumShift = 16;
}

bool MatrixLayout::isKnown(const Form &F) {
  if (F.has(Feature::WideMatrixProducts))
    return F.Semantics == Operation::MatrixAccumulate &&
           F.HasModifiers.has(Modifier::ReuseA);
  return F.Class == InstructionClass::Matrix;
}

unsigned MatrixLayout::length(Role Of) const {
  return Of == Role::Src0 ? Depth >> IsSparse : Of == Role::Src1 ? Depth : Side;
}

/// Of an element of A. The two halves of the lanes take turns, with up to two
/// registers each, or with WideMatrixProducts up to eight elements.
MatrixLayout::Place MatrixLayout::inWave32(unsigned Line, unsigned K) const {
  unsigned Bit = K * A.Width, Run = std::min(A.bits(), LongestRun);
  return at(Bit / (2 * Run) * Run + Bit % Run, Side * (Bit / Run % 2) + Line);
}

/// Wave64 has the later half of wave32's registers in its upper lanes.
MatrixLayout::Place MatrixLayout::inWave(Place InWave32, Type Of) const {
  if (unsigned Half = Of.registers() / 2;
      Wave64 && Half && InWave32.Register >= Half) {
    InWave32.Register -= Half;
    InWave32.Lane += 32;
  }
  return InWave32;
}

MatrixLayout::Place MatrixLayout::place(Role Of, unsigned Line,
                                        unsigned Position) const {
  if (Of != Role::Src0 && Of != Role::Src1) {
    if (unsigned Rows = Wave64 ? 4 : 2; Repeats)
      return at(Line / Rows * 32 + SumShift, Side * (Line % Rows) + Position);
    Type T = Of == Role::Src2 && !IsSparse ? Addends : Sums;
    return inWave(at(Line % 8 * T.Width, Side * (Line / 8) + Position), T);
  }
  if (Repeats)
    return at(Position * A.Width, Line);
  if (Of == Role::Src0 || !IsSparse)
    return inWave(inWave32(Line, Position), A);
  // Four elements of B lie as their two of A do, in twice the room.
  Place Pair = inWave32(Line, Position / 4 * 2);
  return inWave(
      at(2 * (32 * Pair.Register + Pair.Shift) + Position % 4 * B.Width,
         Pair.Lane),
      B);
}

MatrixLayout::Place MatrixLayout::selector(unsigned Row,
                                           unsigned Position) const {
  Place Element = place(Role::Src0, Row, Position);
  unsigned PerLane = std::max(A.registers() >> Wave64, 1U) * 32 / A.Width;
  unsigned Index =
      IndexKey * PerLane + (32 * Element.Register + Element.Shift) / A.Width;
  return at(2 * Index % 32, Element.Lane);
}

} // namespace dotasm::emu
