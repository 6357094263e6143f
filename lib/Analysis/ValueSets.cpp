#include "Analysis/ValueSets.h"

#include "llvm/ADT/STLExtras.h"

namespace dotasm::analysis {

/// A loop's counter takes a round of the analysis for each member of its set.
static constexpr size_t MaxNumbers = 4, MaxAddresses = 64;

Value ValueSets::make(Value::Kinds Kind, std::vector<uint32_t> Numbers) {
  llvm::sort(Numbers);
  Numbers.erase(llvm::unique(Numbers), Numbers.end());
  if (Numbers.size() == 1)
    return {Kind, Numbers[0]};
  if (Numbers.size() > (Kind == Value::Address ? MaxAddresses : MaxNumbers))
    return {};
  auto [Found, IsNew] = Names.try_emplace(std::move(Numbers), Sets.size());
  if (IsNew)
    Sets.push_back(&Found->first);
  return {Kind, Found->second, true};
}

} // namespace dotasm::analysis
