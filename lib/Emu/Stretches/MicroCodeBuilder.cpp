#include "Stretches/MicroCodeBuilder.h"

#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace dotasm::emu {

static bool areAlike(const MicroOp &A, const MicroOp &B) {
  if (A.Kind != B.Kind)
    return false;
  if (A.Kind == MicroOp::Rows)
    return A.Kernel == B.Kernel;
  return A.Kind == MicroOp::Fills || A.Dwords == B.Dwords;
}

/// Counts one more element of the first operation that is Like, from Earliest
/// on, and that no other use of those rows must come after.
MicroCodeBuilder::Place MicroCodeBuilder::join(const MicroOp &Like,
                                               Place Earliest,
                                               ArrayRef<Rows> Read,
                                               Rows Written) {
  auto Each = [](Rows Some) {
    return seq(Some.First, Some.First + Some.Count);
  };
  Place At = std::max(Earliest, Open);
  for (Rows Some : Read)
    for (unsigned Row : Each(Some))
      At = std::max(At, LastWritten[Row]);
  for (unsigned Row : Each(Written))
    At = std::max({At, LastRead[Row], LastWritten[Row]});
  while (At < Ops.size() && !areAlike(Ops[At], Like))
    ++At;
  if (At == Ops.size())
    Ops.push_back(Like);

  for (Rows Some : Read)
    for (unsigned Row : Each(Some))
      LastRead[Row] = std::max(LastRead[Row], At);
  for (unsigned Row : Each(Written))
    LastWritten[Row] = At;
  ++Ops[At].Count;
  return At;
}

void MicroCodeBuilder::add(const MicroOp &Op) {
  Ops.push_back(Op);
  Open = Ops.size();
}

unsigned MicroCodeBuilder::addFill(uint32_t Value, bool IsScalar) {
  uint16_t Row = FilledRows + Fills.size() % NumFilledRows;
  bool NeedsFlags =
      IsScalar && Value < FlagsWritten.size() && FlagsWritten[Value];
  Fills.push_back(
      {join({MicroOp::Fills}, NeedsFlags ? LastFlags : 0, {}, {Row, 1}),
       {Value, Row, IsScalar}});
  return Row;
}

MicroCodeBuilder::Place MicroCodeBuilder::addPlan(const MicroOp &Like,
                                                  Place Earliest,
                                                  const RowPlan &Plan,
                                                  bool IsWide,
                                                  const Action *Owner) {
  auto At = [&](unsigned Word) { return Rows{Word / BankLanes, 1U + IsWide}; };
  Place Joined =
      join(Like, Earliest, {At(Plan.In[0]), At(Plan.In[1]), At(Plan.In[2])},
           At(Plan.Out));
  Plans.emplace_back(Joined, Plan);
  Owners.emplace_back(Joined, Owner);
  return Joined;
}

void MicroCodeBuilder::addRows(RowKernel Kernel, const RowPlan &Plan,
                               bool IsWide, const Action &Owner,
                               ModeNeeds Needed) {
  // A lane that the kernel declines reads its scalars itself.
  addPlan({.Kind = MicroOp::Rows, .Kernel = Kernel}, LastFlags, Plan, IsWide,
          &Owner);
  Needs.add(Needed);
}

void MicroCodeBuilder::addRowsWithFlags(RowKernel Kernel, const RowPlan &Plan,
                                        bool IsWide, isa::Reg In,
                                        isa::Reg Out) {
  LastFlags = addPlan(
      {.Kind = MicroOp::RowsWithFlags, .Kernel = Kernel, .Flags = {In, Out}},
      Ops.size(), Plan, IsWide, nullptr);
  if (Out >= isa::reg::ExecLo)
    Open = Ops.size();
  else
    FlagsWritten[Out] = FlagsWritten[Out + 1] = true;
}

void MicroCodeBuilder::addLdsLoad(const LdsLoad &Load, const RowLoad &Plan) {
  unsigned Dwords = Load.NumParts * Load.Bytes / 4;
  // The second bank's rows go with the first's.
  if (Load.Bank)
    ++Ops[LastLoad].Count;
  else
    LastLoad =
        join({.Kind = MicroOp::LoadsFromLds, .Dwords = Dwords}, LastLoad,
             Rows{Plan.From / BankLanes, 1}, {Plan.To / BankLanes, Dwords});
  LdsLoads.emplace_back(LastLoad, Load);
  LoadPlans.emplace_back(LastLoad, Plan);
}

/// Puts each operation's elements together, and tells it where they start.
template <typename T>
const T *MicroCodeBuilder::layOut(const Placed<T> &Elements,
                                  BumpPtrAllocator &Storage) {
  Placed<T> Sorted = Elements;
  stable_sort(Sorted, less_first());
  T *Array = Storage.Allocate<T>(Sorted.size());
  for (size_t Index = Sorted.size(); Index--;) {
    std::construct_at(Array + Index, Sorted[Index].second);
    Ops[Sorted[Index].first].First = Index;
  }
  return Array;
}

MicroCode MicroCodeBuilder::finish(BumpPtrAllocator &Storage) {
  MicroCode Code = {.Fills = layOut(Fills, Storage),
                    .Plans = layOut(Plans, Storage),
                    .Owners = layOut(Owners, Storage),
                    .LdsLoads = layOut(LdsLoads, Storage),
                    .LoadPlans = layOut(LoadPlans, Storage),
                    .Needs = Needs};
  Code.Ops = ArrayRef(Ops).copy(Storage);
  return Code;
}

} // namespace dotasm::emu
