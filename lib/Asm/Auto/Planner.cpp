#include "Auto/Planner.h"

#include "Insert/Insert.h"

using namespace llvm;

namespace dotasm::assembler {

using Rank = OpenCode::Rank;

/// All the open code but its islands.
static std::vector<insert::Region> regionsOf(const OpenCode &Code,
                                             const Gaps &Open) {
  std::vector<insert::Region> Regions;
  AutoKinds LastKinds;
  for (const Gaps::Span &S : Open.spans()) {
    AutoKinds Kinds = S.Of->Kinds;
    auto Add = [&](uint64_t Begin, uint64_t End) {
      if (Begin >= End)
        return;
      if (!Regions.empty() && Regions.back().End >= Begin && Kinds == LastKinds)
        Regions.back().End = End;
      else
        Regions.push_back(
            {Begin, End, {Kinds.Waits, Kinds.Hazards, Kinds.Delays}});
      LastKinds = Kinds;
    };
    uint64_t Begin = S.Begin;
    for (const auto *A = partition_point(Code.additions(),
                                         [&](const OpenCode::Addition &Each) {
                                           return Each.Gap < S.Of->First;
                                         });
         A != Code.additions().end() && A->Gap <= S.Of->Last; ++A) {
      Add(Begin, S.Begin + A->Offset);
      Begin = S.Begin + A->Offset + A->Added.size();
    }
    Add(Begin, S.End);
  }
  return Regions;
}

static std::vector<insert::Entry>
entriesOf(const Sketch &Layout, const Gaps &Open, const isa::Target &Target,
          ArrayRef<KernelEmitter::Kernel> Kernels) {
  std::map<uint64_t, insert::Entry> Entries;
  // As in the checker, a function has the wave size of the kernels.
  bool Agree = !Kernels.empty() && all_of(Kernels, [&](const auto &K) {
    return K.Wave64 == Kernels.front().Wave64;
  });
  auto EntryAt = [&](uint64_t Address) -> insert::Entry & {
    const Gaps::Span *S = Open.spanAt(Address);
    auto [Found, IsNew] = Entries.try_emplace(Address);
    if (IsNew) {
      Found->second.Address = Address;
      Found->second.Wave64 = Agree ? Kernels.front().Wave64
                             : S   ? S->Of->Wave64
                                   : Target.Wave64;
    }
    return Found->second;
  };
  for (auto [Label, Size] : Layout.functions())
    EntryAt(Layout.addressOf(*Layout.positionOf(*Label))).Size = Size;
  for (auto [Label, Wave64] : Kernels)
    if (std::optional<Position> At = Layout.positionOf(*Label)) {
      insert::Entry &E = EntryAt(Layout.addressOf(*At));
      E.IsKernel = true;
      E.Wave64 = Wave64;
    }
  // Bare instructions are taken for a kernel.
  for (const Sketch::Section &Code : Layout.sections())
    if (Kernels.empty() && Code.Size && !Entries.contains(Code.Address))
      EntryAt(Code.Address).IsKernel = true;
  std::vector<insert::Entry> Sorted;
  append_range(Sorted, make_second_range(Entries));
  return Sorted;
}

std::optional<std::vector<OpenCode::Addition>>
planAdditions(const OpenCode &Code, const Sketch &Layout, const Gaps &Open,
              const isa::Target &Target,
              ArrayRef<KernelEmitter::Kernel> Kernels, bool IsCompiled,
              uint64_t Allowance) {
  auto FormAt = [&](uint64_t Address) {
    std::optional<uint32_t> Index = Open.itemAt(Address);
    return Index ? Code[*Index].Description : nullptr;
  };
  std::vector<std::vector<uint8_t>> Bytes;
  std::vector<insert::Section> Sections;
  for (const Sketch::Section &S : Layout.sections())
    Sections.push_back(
        {S.Address, Bytes.emplace_back(Layout.bytesOf(S)), FormAt});

  std::vector<insert::Insertion> Plan;
  try {
    Plan =
        insert::plan(Target, Sections, entriesOf(Layout, Open, Target, Kernels),
                     regionsOf(Code, Open), IsCompiled, Allowance);
  } catch (const analysis::TooMuchWork &) {
    return std::nullopt;
  }
  std::vector<OpenCode::Addition> Additions;
  Additions.reserve(Plan.size());
  for (const insert::Insertion &I : Plan)
    if (std::optional<uint32_t> Gap =
            I.After ? Open.after(I.Address) : Open.before(I.Address))
      Additions.push_back({*Gap,
                           I.After ? Rank::AfterPrevious : Rank::BeforeNext,
                           I.Instruction, I.Why});
  return Additions;
}

} // namespace dotasm::assembler
