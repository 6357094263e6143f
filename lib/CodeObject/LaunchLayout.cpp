#include "dotasm/CodeObject/LaunchLayout.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::codeobject {

namespace {
struct UserSgpr {
  Field Enable;
  LaunchValue Value;
  uint16_t Count;
};
} // namespace

/// In the order that the hardware packs them.
static constexpr UserSgpr UserSgprs[] = {
    {Field::UserSgprPrivateSegmentBuffer, LaunchValue::PrivateSegmentBuffer, 4},
    {Field::UserSgprDispatchPtr, LaunchValue::DispatchPtr, 2},
    {Field::UserSgprQueuePtr, LaunchValue::QueuePtr, 2},
    {Field::UserSgprKernargSegmentPtr, LaunchValue::KernargSegmentPtr, 2},
    {Field::UserSgprDispatchId, LaunchValue::DispatchId, 2},
    {Field::UserSgprFlatScratchInit, LaunchValue::FlatScratchInit, 2},
    {Field::UserSgprPrivateSegmentSize, LaunchValue::PrivateSegmentSize, 1},
    {Field::KernargPreloadLength, LaunchValue::PreloadedArguments, 1},
};

unsigned KernelDescriptor::enabledUserSgprs() const {
  unsigned Count = 0;
  for (const UserSgpr &User : UserSgprs)
    Count += get(User.Enable) * User.Count;
  return Count;
}

StringRef describe(LaunchValue Value) {
  static constexpr StringLiteral Names[] = {
      "the scratch buffer descriptor",
      "the dispatch pointer",
      "the queue pointer",
      "the kernarg pointer",
      "the dispatch id",
      "the flat scratch base",
      "the scratch size",
      "workgroup id x",
      "workgroup id y",
      "workgroup id z",
      "the workgroup info",
      "the wave's scratch offset",
      "the wave's id in its workgroup",
      "work-item id x",
      "work-item id y",
      "work-item id z",
      "the preloaded arguments",
      "the workgroup's place in its cluster"};
  static_assert(std::size(Names) == unsigned(LaunchValue::PlaceInCluster) + 1);
  return Names[unsigned(Value)];
}

LaunchLayout::LaunchLayout(const Target &Target,
                           const KernelDescriptor &Descriptor) {
  auto AddSgprs = [&](Field Enable, LaunchValue Value, uint16_t Count = 1) {
    Count *= Descriptor.get(Enable);
    if (!Count)
      return;
    Slots.push_back({Value, {Reg(NumSgprs), Count}});
    NumSgprs += Count;
  };
  auto AddBits = [&](LaunchValue Value, unsigned Register, unsigned Shift,
                     uint8_t Bits) {
    Slots.push_back({Value, {Reg(Register), 1}, uint8_t(Shift), Bits});
  };

  // The system SGPRs start at the declared count, whatever is enabled.
  unsigned UserCount = Descriptor.get(Field::UserSgprCount);
  for (const UserSgpr &User : UserSgprs)
    AddSgprs(User.Enable, User.Value, User.Count);
  while (!Slots.empty() && Slots.back().Registers.end() > UserCount)
    Slots.pop_back();
  NumSgprs = UserCount;

  if (Target.has(Feature::WorkgroupIdsInTtmps)) {
    if (Descriptor.get(Field::WorkgroupIdX))
      AddBits(LaunchValue::WorkgroupIdX, reg::Ttmp0 + 9, 0, 32);
    if (Descriptor.get(Field::WorkgroupIdY))
      AddBits(LaunchValue::WorkgroupIdY, reg::Ttmp0 + 7, 0, 16);
    if (Descriptor.get(Field::WorkgroupIdZ))
      AddBits(LaunchValue::WorkgroupIdZ, reg::Ttmp0 + 7, 16, 16);
    AddBits(LaunchValue::WaveIdInGroup, reg::Ttmp0 + 8, 25, 5);
    if (Target.has(Feature::Clusters))
      AddBits(LaunchValue::PlaceInCluster, reg::Ttmp0 + 6, 0, 32);
  } else {
    AddSgprs(Field::WorkgroupIdX, LaunchValue::WorkgroupIdX);
    AddSgprs(Field::WorkgroupIdY, LaunchValue::WorkgroupIdY);
    AddSgprs(Field::WorkgroupIdZ, LaunchValue::WorkgroupIdZ);
  }
  AddSgprs(Field::WorkgroupInfo, LaunchValue::WorkgroupInfo);
  AddSgprs(Field::PrivateSegmentWavefrontOffset,
           LaunchValue::PrivateSegmentWaveOffset);

  bool Packed = Target.has(Feature::PackedWorkItemIds);
  unsigned Dimensions = std::min(Descriptor.get(Field::WorkItemId) + 1, 3U);
  for (unsigned I = 0; I < Dimensions; ++I) {
    auto Value = LaunchValue(unsigned(LaunchValue::WorkItemIdX) + I);
    if (Packed)
      AddBits(Value, reg::Vgpr0, 10 * I, 10);
    else
      AddBits(Value, reg::Vgpr0 + I, 0, 32);
  }
  NumVgprs = Packed ? 1 : Dimensions;
}

const LaunchSlot *LaunchLayout::find(LaunchValue Value) const {
  for (const LaunchSlot &Slot : Slots)
    if (Slot.Value == Value)
      return &Slot;
  return nullptr;
}

} // namespace dotasm::codeobject
