// What is done to whole rows beside computing, and the table of it all.

#include "Kernel.h"
#include "Loads.h"

namespace dotasm::emu::DOTASM_HOST {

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

[[gnu::flatten]] static void fillEach(const RowFill *Fills, unsigned Count,
                                      uint32_t *Rows, const uint32_t *Scalars) {
  for (const RowFill *Fill = Fills; Fill != Fills + Count; ++Fill) {
    uint32_t Value = Fill->IsScalar ? Scalars[Fill->Value] : Fill->Value;
    fillRow(Value, Value, Rows + size_t(Fill->Row) * RowWords);
  }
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
    integerKernel,
    addConstantKernel,
    wideIntegerKernel,
    singleKernel,
    doubleKernel,
    halfFmaKernel,
    toSingleKernel,
    fromSingleKernel,
    integerDotKernel,
    floatDotKernel,
    offsetRow,
    editRow,
    fillRow,
    fillEach,
    mergeRow,
    {loadRows<1>, loadRows<2>, loadRows<3>, loadRows<4>},
    {loadEach<1>, loadEach<2>, loadEach<3>, loadEach<4>}};

} // namespace dotasm::emu::DOTASM_HOST
