// What is done to whole rows beside computing, and the table of it all.

#include "Kernel.h"
#include "Loads.h"

namespace dotasm::emu::DOTASM_HOST {

static RowRange offsetRow(const uint32_t *From, uint32_t Offset, uint32_t *To) {
  // The first and the last lane are mostly the extremes, and a guess that the
  // host's branch predictor learns is there long before a reduction is.
  RowRange Guess = {From[0] + Offset, From[RowWords - 1] + Offset};
  Words Least = ~Words{}, Most = {};
#pragma GCC unroll 8
  for (unsigned At = 0; At < RowWords; At += Span) {
    Words Sum = load(From + At) + Offset;
    store(To + At, Sum);
    Least = lesserOf(Least, Sum);
    Most = greaterOf(Most, Sum);
  }
  if (!gather((Least < Guess.Lowest) | (Most > Guess.Highest)))
    return Guess;
  return {reduce<lesserOf<Words>>(Least), reduce<greaterOf<Words>>(Most)};
}

static void editRow(const uint32_t *From, const RowEdit &Given, uint32_t *To) {
  const RowEdit Edit = Given;
  for (unsigned At = 0; At < RowWords; At += Span) {
    Words Whole = load(From + At);
    if (Edit.NarrowsSingle)
      Whole = narrowSingles(Whole);
    Words Value = extend(Whole >> Edit.Shift, Edit.Width, Edit.ExtendsSign);
    if (Edit.JoinsHalves)
      Value |= Whole >> Edit.HighShift << 16;
    Value = extend((Value & ~Edit.Cleared) ^ Edit.Flipped, Edit.TypeWidth,
                   Edit.TypeIsSigned);
    if (Edit.WidensHalf)
      Value = widenHalves(Value);
    store(To + At, Value);
  }
}

static void fillRow(uint32_t Low, uint32_t High, uint32_t *To) {
#pragma GCC unroll 8
  for (unsigned At = 0; At < RowWords; At += Span)
    store(To + At, Words{} + (At < RowWords / 2 ? Low : High));
}

static void mergeRow(const uint32_t *From, unsigned Shift, uint32_t Kept,
                     uint32_t Lanes, uint32_t *To) {
  for (unsigned At = 0; At < RowWords; At += Span) {
    Words Old = load(To + At);
    store(To + At,
          spread(Lanes, At) ? (Old & Kept) | load(From + At) << Shift : Old);
  }
}

const RowKernels Kernels = {
    integerKernel,    wideIntegerKernel,
    singleKernel,     doubleKernel,
    halfFmaKernel,    toSingleKernel,
    fromSingleKernel, integerDotKernel,
    floatDotKernel,   offsetRow,
    editRow,          fillRow,
    mergeRow,         {loadRows<1>, loadRows<2>, loadRows<3>, loadRows<4>}};

} // namespace dotasm::emu::DOTASM_HOST
