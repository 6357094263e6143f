#include "Kernel/Allocator.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace dotasm::assembler {

std::optional<unsigned> Allocator::findRoom(unsigned Count, unsigned Alignment,
                                            unsigned Remainder) {
  uint64_t &First =
      Searched.try_emplace({Count, Alignment, Remainder}, Remainder)
          .first->second;
  for (auto Next = Holders.upper_bound(First);
       Next != Holders.end() && First + Count > Next->second.First; ++Next) {
    Work.spend(Budget::Operator);
    First = alignTo(Next->first, Alignment, Remainder);
  }
  if (First + Count > Capacity)
    return std::nullopt;
  return First;
}

const Allocator::Holder *Allocator::findOverlap(unsigned First,
                                                unsigned Count) const {
  auto Next = Holders.upper_bound(First);
  return Next != Holders.end() && Next->second.First < First + Count
             ? &Next->second
             : nullptr;
}

void Allocator::take(StringRef Name, unsigned First, unsigned Count) {
  Holders.emplace(First + Count, Holder{Name.str(), First, Count});
  EndsByName[Name].push_back(First + Count);
  Peak = std::max(Peak, First + Count);
}

void Allocator::release(StringRef Name) {
  for (unsigned End : EndsByName.lookup(Name))
    Holders.erase(End);
  EndsByName.erase(Name);
  Searched.clear();
}

unsigned Allocator::available() const {
  unsigned Free = Capacity;
  for (const Holder &H : holders())
    Free -= H.Count;
  return Free;
}

} // namespace dotasm::assembler
