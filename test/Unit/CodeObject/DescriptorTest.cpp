#include "dotasm/CodeObject/LaunchLayout.h"

#include "llvm/Support/Endian.h"

#include <gtest/gtest.h>

using namespace dotasm;
using namespace dotasm::codeobject;

namespace {

isa::Target target(llvm::StringRef Name) {
  return llvm::cantFail(isa::Target::parse(Name));
}

uint32_t wordAt(const KernelDescriptor &D, unsigned Offset) {
  return llvm::support::endian::read32le(&D.bytes()[Offset]);
}

/// "s[4:5]", "v0 19:10" or "none".
std::string placeOf(const LaunchLayout &Layout, LaunchValue Value) {
  const LaunchSlot *Slot = Layout.find(Value);
  if (!Slot)
    return "none";
  std::string Name = isa::registerName(Slot->Registers);
  if (Slot->Bits == 32)
    return Name;
  return Name + " " + std::to_string(Slot->Shift + Slot->Bits - 1) + ":" +
         std::to_string(Slot->Shift);
}

LaunchLayout layoutWithAllIds(llvm::StringRef Cpu, unsigned UserSgprs) {
  KernelDescriptor D = KernelDescriptor::defaults(target(Cpu));
  for (Field F :
       {Field::UserSgprPrivateSegmentBuffer, Field::UserSgprKernargSegmentPtr,
        Field::WorkgroupIdY, Field::WorkgroupIdZ})
    D.set(F, 1);
  D.set(Field::WorkItemId, 2);
  D.set(Field::UserSgprCount, UserSgprs);
  return {target(Cpu), D};
}

TEST(Descriptor, DefaultsDifferByFamily) {
  EXPECT_EQ(wordAt(KernelDescriptor::defaults(target("gfx1010")), 48),
            0xe0ac0000);
  KernelDescriptor D = KernelDescriptor::defaults(target("gfx1200"));
  EXPECT_EQ(wordAt(D, 48), 0xe00c0000);
  EXPECT_EQ(wordAt(D, 52), 0x80U);
  EXPECT_EQ(wordAt(D, 56), 0x400U);
}

TEST(Descriptor, NoTwoFieldsOfAFamilyShareABit) {
  for (auto Family :
       {isa::Family::GFX10, isa::Family::GFX11, isa::Family::GFX12})
    for (const FieldInfo &Set : descriptorFields()) {
      KernelDescriptor Empty(Family, {}), D = Empty;
      D.set(Set.Id, Set.maximum(Family));
      for (const FieldInfo &Got : descriptorFields()) {
        bool IsSet =
            Got.Id == Set.Id && Set.existsOn(Family) && Set.width(Family);
        if (Set.Id != Field::WavefrontSize32 || Got.Id != Field::NextFreeVgpr) {
          EXPECT_EQ(D.get(Got.Id),
                    IsSet ? Set.maximum(Family) : Empty.get(Got.Id))
              << Set.Directive.data() << " changes " << Got.Directive.data();
        }
      }
    }
}

TEST(Descriptor, VgprsAreCountedInBlocksOfTheWaveSize) {
  KernelDescriptor D = KernelDescriptor::defaults(target("gfx1030"));
  D.set(Field::NextFreeVgpr, 9);
  EXPECT_EQ(D.get(Field::NextFreeVgpr), 16U);
  D.set(Field::WavefrontSize32, 0);
  D.set(Field::NextFreeVgpr, 9);
  EXPECT_EQ(D.get(Field::NextFreeVgpr), 12U);
  D.set(Field::NextFreeVgpr, 0);
  EXPECT_EQ(D.get(Field::NextFreeVgpr), 4U);
}

TEST(Descriptor, ReservedBitsAndIllegalValuesAreNotExpressible) {
  KernelDescriptor D = KernelDescriptor::defaults(target("gfx1100"));
  D.setEntryOffset(-4096);
  EXPECT_TRUE(D.isExpressible());
  std::vector<uint8_t> Bytes = D.bytes().vec();
  Bytes[30] = 1;
  EXPECT_FALSE(KernelDescriptor(D.family(), Bytes).isExpressible());
  D.set(Field::UserSgprDispatchPtr, 1);
  EXPECT_FALSE(D.isExpressible());
  D.set(Field::UserSgprCount, 2);
  EXPECT_TRUE(D.isExpressible());
}

TEST(Launch, Gfx10HasARegisterForEachId) {
  LaunchLayout L = layoutWithAllIds("gfx1030", 6);
  EXPECT_EQ(placeOf(L, LaunchValue::KernargSegmentPtr), "s[4:5]");
  EXPECT_EQ(placeOf(L, LaunchValue::WorkgroupIdZ), "s8");
  EXPECT_EQ(placeOf(L, LaunchValue::WorkItemIdY), "v1");
  EXPECT_EQ(placeOf(L, LaunchValue::DispatchPtr), "none");
  EXPECT_EQ(L.NumSgprs, 9U);
  EXPECT_EQ(L.NumVgprs, 3U);
}

TEST(Launch, PaddedUserSgprsMoveTheWorkgroupIds) {
  LaunchLayout L = layoutWithAllIds("gfx1100", 13);
  EXPECT_EQ(placeOf(L, LaunchValue::KernargSegmentPtr), "s[0:1]");
  EXPECT_EQ(placeOf(L, LaunchValue::WorkgroupIdX), "s13");
  EXPECT_EQ(placeOf(L, LaunchValue::WorkItemIdY), "v0 19:10");
  EXPECT_EQ(L.NumVgprs, 1U);
}

TEST(Launch, Gfx12HasWorkgroupIdsInTrapRegisters) {
  LaunchLayout L = layoutWithAllIds("gfx1201", 2);
  EXPECT_EQ(placeOf(L, LaunchValue::WorkgroupIdX), "ttmp9");
  EXPECT_EQ(placeOf(L, LaunchValue::WorkgroupIdY), "ttmp7 15:0");
  EXPECT_EQ(placeOf(L, LaunchValue::WorkgroupIdZ), "ttmp7 31:16");
  EXPECT_EQ(L.NumSgprs, 2U);
}

TEST(Launch, AUserSgprBeyondTheCountIsNotSet) {
  EXPECT_EQ(
      placeOf(layoutWithAllIds("gfx1030", 4), LaunchValue::KernargSegmentPtr),
      "none");
}

} // namespace
