#include "Auto/Gaps.h"

#include "dotasm/Support/Sorting.h"

using namespace llvm;

namespace dotasm::assembler {

Gaps::Gaps(const OpenCode &Code, const Sketch &Layout) : Code(Code) {
  Spans.reserve(Code.rooms().size());
  for (const OpenCode::Room &R : Code.rooms()) {
    uint64_t Begin = Layout.addressOf(R.Start),
             End = Begin + Code[R.Last].Offset;
    std::optional<uint64_t> Padding = Layout.paddingAt(R.Next);
    // Of data, only the first instruction has a gap before it.
    uint64_t Served =
        !R.PrecedesData ? 4 * Code[R.Last].NumWords : Padding.value_or(4);
    Spans.push_back({&R, Begin, End, End + Served, R.PrecedesData && Padding});
  }
  sortBy(Spans, &Span::Begin);
}

const Gaps::Span *Gaps::spanAt(uint64_t Address) const {
  // Questions mostly come in the order of the code.
  constexpr size_t Near = 16;
  ArrayRef<Span> Among = ArrayRef(Spans).drop_front(Latest).take_front(Near);
  if (Among.empty() || Address < Among.front().Begin ||
      Address >= Among.back().Begin)
    Among = Spans;
  const Span *Next =
      partition_point(Among, [&](const Span &S) { return S.Begin <= Address; });
  if (Next == Spans.data())
    return nullptr;
  Latest = Next - 1 - Spans.data();
  return Address <= Next[-1].End ? &Next[-1] : nullptr;
}

std::optional<uint32_t> Gaps::itemAt(uint64_t Address) const {
  const Span *S = spanAt(Address);
  if (!S || Address > S->RoomEnd)
    return std::nullopt;
  const OpenCode::Item *First = &Code[S->Of->First];
  const OpenCode::Item *Found = std::partition_point(
      First, &Code[S->Of->Last],
      [&](const OpenCode::Item &I) { return S->Begin + I.Offset < Address; });
  if (S->Begin + Found->Offset != Address)
    return std::nullopt;
  return S->Of->First + (Found - First);
}

std::optional<uint32_t> Gaps::before(uint64_t Address) const {
  // Padding changes with what is added, so nothing goes inside it.
  if (const Span *S = spanAt(Address);
      S && S->IsPadded && Address >= S->RoomEnd)
    return S->Of->Last;
  return itemAt(Address);
}

std::optional<uint32_t> Gaps::after(uint64_t Address) const {
  std::optional<uint32_t> Index = before(Address);
  const Span *S = spanAt(Address);
  if (!Index || (*Index == S->Of->Last && S->IsPadded))
    return Index;
  if (*Index != S->Of->Last)
    return *Index + 1;
  if (S == &Spans.back() || S[1].Begin > Address + 4 * isa::MaxWords)
    return std::nullopt;
  return S[1].Of->First;
}

} // namespace dotasm::assembler
