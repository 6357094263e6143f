// The DS instructions that touch LDS.

#include "Core/SelectAction.h"
#include "Core/Workgroup.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::emu {

namespace {
class LdsAction final : public Action {
public:
  LdsAction(const Instruction &I, ArrayRef<Transfer> Each)
      : Offset(I.modifier(Modifier::Offset)),
        AddressRow(rowOf(I.operand(Role::VectorAddress).Regs)),
        NumParts(Each.size()), Bytes(Each.front().bytes()),
        ByLane(I.form().is(Trait::AddsLaneOffset)), Parts(Each) {
    if (ByLane)
      AddressRow = SpareRow;
    if (!I.form().is(Trait::TwoAddresses))
      return;
    int Unit = Bytes * (I.form().is(Trait::Stride64) ? 64 : 1);
    Offset = I.modifier(Modifier::Offset0) * Unit;
    Gap = I.modifier(Modifier::Offset1) * Unit - Offset;
    if (Gap == Bytes && Parts.front().access() == MemoryAccess::Loads)
      Parts = {Parts.front().doubled()};
  }

  void run(Wave &W) const override {
    if (ByLane) [[unlikely]]
      for (unsigned Lane = 0; Lane < W.Size; ++Lane)
        W.vgpr(SpareRow, Lane) = uint16_t(W.Scalars[reg::M0]) + 4 * Lane;
    runBank(W, 0);
    if (W.Size > BankLanes && !W.hasFailed())
      runBank(W, 1);
  }

  void appendAccess(MicroCodeBuilder &Code,
                    const DecodedInstruction &Of) const override {
    std::optional<unsigned> To = Parts.front().loadedRows();
    if (!To || Parts.size() > 1 || ByLane || Of.IsAtomicLoad)
      return Action::appendAccess(Code, Of);
    for (uint8_t Bank = 0; Bank <= uint8_t(Of.Code.Wave64); ++Bank)
      Code.addLdsLoad({&Of, Gap, Bank, NumParts, Bytes},
                      {(Bank * NumRows + *To) * BankLanes,
                       (Bank * NumRows + AddressRow) * BankLanes,
                       uint32_t(Offset)});
  }

private:
  [[gnu::always_inline]] void runBank(Wave &W, unsigned Bank) const {
    LdsAccess &Access = W.Group.lds().next();
    Access.Lanes = W.Scalars[reg::ExecLo + Bank];
    if (!Access.Lanes)
      return;
    Access.Gap = Gap;
    Access.Bank = Bank;
    Access.NumParts = NumParts;
    Access.Bytes = Bytes;
    Access.Kind = Parts.front().access();
    auto [Lowest, Highest] = W.Host->Offset(W.Banks[Bank][AddressRow].data(),
                                            Offset, Access.Addresses.data());
    Access.Lowest = Lowest;
    Access.Highest = Highest;
    if (Access.Lanes != UINT32_MAX)
      Access.findExtremes();
    W.Group.lds().access(W, Access, Parts[0],
                         Parts.size() > 1 ? &Parts[1] : nullptr);
  }

  int32_t Offset, Gap = 0;
  uint16_t AddressRow;
  uint8_t NumParts, Bytes;
  bool ByLane;
  SmallVector<Transfer, 1> Parts;
};
} // namespace

ActionPtr ldsAction(const Instruction &I) {
  SmallVector<Transfer, 2> Parts;
  while (Parts.size() <= I.form().is(Trait::TwoAddresses)) {
    std::optional<Transfer> T = Transfer::of(I, Parts.size());
    if (!T)
      return nullptr;
    Parts.push_back(*T);
  }
  // Equal offsets make one address, which gets the first value.
  if (Parts.size() > 1 && Parts.front().writes() &&
      I.modifier(Modifier::Offset0) == I.modifier(Modifier::Offset1)) {
    if (Parts.front().reads())
      return refuseFeature(I, "equal offsets");
    Parts.pop_back();
  }
  return std::make_unique<LdsAction>(I, Parts);
}

ActionPtr ldsCounterAction(const Instruction &I) {
  if (I.form().Kind != Format::Ds)
    return nullptr;
  return makeAction([T = Transfer::ofCounter(I.form()),
                     Offset = uint32_t(I.modifier(Modifier::Offset)),
                     To = Destination::of(I, Role::Dst)](Wave &W) {
    if (!W.exec())
      return;
    W.vgpr(SpareRow, 0) = std::popcount(W.exec());
    W.Group.lds().access(W, T,
                         {.Addresses = {uint16_t(W.Scalars[reg::M0]) + Offset},
                          .Lanes = 1,
                          .NumParts = 1,
                          .Bytes = 4,
                          .Kind = T.access()});
    for (unsigned Lane : LanesOf(W.exec()))
      To.write(W, W.vgpr(SpareRow, 0), Lane);
  });
}

} // namespace dotasm::emu
