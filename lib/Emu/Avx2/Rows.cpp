#include "Lanes.h"

namespace dotasm::emu::avx2 {

void editRow(const uint32_t *From, const RowEdit &Given, uint32_t *To) {
  const RowEdit Edit = Given;
  for (unsigned At = 0; At < RowWords; At += Span) {
    Words Whole = load(From + At);
    Words Value = extend(Whole >> Edit.Shift, Edit.Width, Edit.ExtendsSign);
    if (Edit.JoinsHalves)
      Value |= Whole >> Edit.HighShift << 16;
    Value = extend((Value & ~Edit.Cleared) ^ Edit.Flipped, Edit.TypeWidth,
                   Edit.TypeIsSigned);
    if (Edit.WidensHalf)
      Value = Words(_mm256_cvtph_ps(
          _mm_packus_epi32(_mm256_castsi256_si128(__m256i(Value)),
                           _mm256_extracti128_si256(__m256i(Value), 1))));
    store(To + At, Value);
  }
}

void fillRow(uint32_t Low, uint32_t High, uint32_t *To) {
#pragma GCC unroll 4
  for (unsigned At = 0; At < RowWords; At += Span)
    store(To + At, Words{} + (At < RowWords / 2 ? Low : High));
}

void mergeRow(const uint32_t *From, unsigned Shift, uint32_t Kept,
              uint32_t Lanes, uint32_t *To) {
  for (unsigned At = 0; At < RowWords; At += Span) {
    Words Old = load(To + At);
    store(To + At,
          spread(Lanes, At) ? (Old & Kept) | load(From + At) << Shift : Old);
  }
}

} // namespace dotasm::emu::avx2
