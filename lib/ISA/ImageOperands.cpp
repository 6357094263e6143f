#include "ImageOperands.h"

#include "llvm/Support/MathExtras.h"

#include <bit>
#include <numeric>

using namespace llvm;

namespace dotasm::isa {

/// The sizes of a ray's parts. With a16 its direction shares three registers
/// with the inverse. td/Formats/Image.td has the bits of the Parameter.
static SmallVector<unsigned, 5> rayParts(const Instruction &I) {
  unsigned Holds = I.form().Parameter;
  SmallVector<unsigned, 5> Parts = {Holds & 3, Holds >> 2 & 3, 3, 3};
  if (!I.modifier(Modifier::HalfAddress))
    Parts.push_back(Holds >> 4);
  return Parts;
}

unsigned addressSize(const Instruction &I) {
  if (I.operation() == Operation::IntersectRay) {
    SmallVector<unsigned, 5> Parts = rayParts(I);
    return std::accumulate(Parts.begin(), Parts.end(), 0U);
  }
  // For each value of dim. A layer or a face has no derivatives.
  static constexpr uint8_t Coordinates[] = {1, 2, 3, 3, 2, 3, 3, 4},
                           Slopes[] = {1, 2, 3, 2, 1, 2, 2, 2};
  unsigned Holds = I.form().Parameter, Dim = I.modifier(Modifier::Dimension);
  unsigned Whole = Holds & 3, HalvesOfSlope = Holds >> 2 & 3;
  unsigned Place = (Holds >> 4 & 1) + (Holds >> 5) * Coordinates[Dim];
  // The derivatives along x and along y each start a register.
  return Whole + 2 * divideCeil(Slopes[Dim] * HalvesOfSlope, 2U) +
         divideCeil(Place, 1U + I.modifier(Modifier::HalfAddress));
}

unsigned channelCount(const Instruction &I, const OperandInfo &Info) {
  unsigned Count = std::max<unsigned>(
      Info.Registers[0],
      std::popcount(unsigned(I.modifier(Modifier::ChannelMask))));
  if (Info.Size == Sizing::ByReturnedChannels)
    Count = !I.returnsOldValue()                      ? 0
            : I.operation() == Operation::CompareSwap ? (Count + 1) / 2
                                                      : Count;
  Count = divideCeil(Count, 1U + I.modifier(Modifier::HalfData));
  return Count ? Count + I.modifier(Modifier::Tfe) : 0;
}

static constexpr unsigned FirstListBit = 64;

unsigned listFields(const Form &F, const OperandInfo &Info) {
  return (F.NumWords - 2) * 4 + (Info.Bits.Low < FirstListBit) +
         (Info.Bits.Width2 != 0);
}

Field listField(const Form &F, const OperandInfo &Info, unsigned Index) {
  if (!Index)
    return {Info.Bits.Low, 8};
  unsigned Low = FirstListBit + 8 * (Index - (Info.Bits.Low < FirstListBit));
  return {uint8_t(Low < F.NumWords * 32U ? Low : Info.Bits.Low2), 8};
}

SmallVector<RegRange, 13> addressList(const Instruction &I,
                                      const OperandInfo &Info) {
  unsigned Fields = listFields(I.form(), Info), Size = addressSize(I);
  SmallVector<unsigned, 13> Counts(std::min(Size, Fields), 1);
  if (Info.Coded == Coding::ScatteredVgprs) {
    if (Size > Fields)
      return {};
  } else if (I.operation() == Operation::IntersectRay) {
    Counts.assign(rayParts(I));
  } else {
    Counts.back() += Size - Counts.size();
  }
  SmallVector<RegRange, 13> List;
  for (unsigned Count : Counts)
    List.push_back(
        {Reg(reg::Vgpr0 + listField(I.form(), Info, List.size()).get(I.Words)),
         uint16_t(Count)});
  return List;
}

} // namespace dotasm::isa
