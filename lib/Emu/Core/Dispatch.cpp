#include "Core/Dispatch.h"

#include "Semantics/Source.h"
#include "dotasm/ISA/Occupancy.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using dotasm::isa::MemoryAccess;

namespace dotasm::emu {

static constexpr uint64_t MaxKernargBytes = 1 << 20;

template <typename T> static uint64_t volume(const std::array<T, 3> &Sizes) {
  return SaturatingMultiply<uint64_t>(uint64_t(Sizes[0]) * Sizes[1], Sizes[2]);
}

template <typename T> static std::string spell(const std::array<T, 3> &Sizes) {
  return (Twine(Sizes[0]) + "," + Twine(Sizes[1]) + "," + Twine(Sizes[2]))
      .str();
}

static uint64_t kernargBytes(const LoadedKernel &Kernel,
                             const Launch &Request) {
  uint64_t Bytes =
      std::max<uint64_t>(Request.Arguments.size(),
                         Kernel.Descriptor.get(codeobject::Field::KernargSize));
  if (!Kernel.Meta)
    return Bytes;
  for (const codeobject::Argument &A : Kernel.Meta->Arguments)
    Bytes = std::max(Bytes, SaturatingAdd(A.Offset, A.Size));
  return std::max(Bytes, Kernel.Meta->KernargSegmentSize);
}

static Error validateBlock(const LoadedKernel &Kernel, const Extent &Block) {
  uint64_t Limit = Kernel.Target.limits().MaxWorkgroupSize;
  if (Kernel.Meta && Kernel.Meta->MaxFlatWorkgroupSize)
    Limit = std::min(Limit, Kernel.Meta->MaxFlatWorkgroupSize);
  if (Kernel.Meta && Kernel.Meta->RequiredWorkgroupSize &&
      !equal(*Kernel.Meta->RequiredWorkgroupSize, Block))
    return createStringError("kernel '" + Kernel.Name +
                             "' requires a block of " +
                             spell(*Kernel.Meta->RequiredWorkgroupSize) +
                             " work-items, not " + spell(Block));
  if (!volume(Block) || volume(Block) > Limit)
    return createStringError("a block of " + spell(Block) + " has " +
                             Twine(volume(Block)) + " work-items; kernel '" +
                             Kernel.Name + "' takes 1 to " + Twine(Limit));
  return Error::success();
}

static Error validateVgprs(const LoadedKernel &Kernel, const Extent &Block) {
  const isa::Target &Target = Kernel.Target;
  if (occupancy(Target, Kernel.NumVgprs, 0, volume(Block)).WavesPerSimd)
    return Error::success();
  return createStringError(
      "a workgroup of kernel '" + Kernel.Name +
      "' cannot fit: " + Twine(divideCeil(volume(Block), Target.waveSize())) +
      " waves of " + Twine(Kernel.NumVgprs) + " VGPRs are too much for a " +
      (Target.CuMode ? "CU" : "WGP") + " of " + Target.Cpu->Name +
      "; use a smaller block or fewer VGPRs");
}

Error Dispatch::validate(const LoadedKernel &Kernel, const Launch &Request) {
  if (Error E = validateBlock(Kernel, Request.Block))
    return E;
  if (Error E = validateVgprs(Kernel, Request.Block))
    return E;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    uint64_t Limit = UINT32_MAX / Request.Block[Axis];
    if (Axis && Kernel.Target.has(isa::Feature::WorkgroupIdsInTtmps))
      Limit = 1 << 16;
    if (Request.Grid[Axis] > Limit)
      return createStringError("the grid has " + Twine(Request.Grid[Axis]) +
                               " workgroups in " + Twine("xyz"[Axis]) +
                               "; the limit is " + Twine(Limit));
  }
  uint64_t Lds = uint64_t(Kernel.Descriptor.get(
                     codeobject::Field::GroupSegmentFixedSize)) +
                 Request.DynamicLdsBytes;
  if (uint64_t MaxLdsBytes = Kernel.Target.limits().LdsPerWorkgroup;
      Lds > MaxLdsBytes)
    return createStringError("kernel '" + Kernel.Name + "' would use " +
                             Twine(Lds) + " bytes of LDS; the limit is " +
                             Twine(MaxLdsBytes));
  if (uint64_t Bytes = kernargBytes(Kernel, Request); Bytes > MaxKernargBytes)
    return createStringError(
        "kernel '" + Kernel.Name + "' has " + Twine(Bytes) +
        " bytes of arguments; the limit is " + Twine(MaxKernargBytes));
  for (const Extent &Group : Request.Workgroups)
    if (!std::ranges::equal(Group, Request.Grid, std::less()))
      return createStringError("there is no workgroup " + spell(Group) +
                               " in a grid of " + spell(Request.Grid));
  if (Request.Trace) {
    const auto &[Group, Wave] = Request.Traced;
    uint64_t Waves =
        divideCeil(volume(Request.Block), Kernel.Target.waveSize());
    if (Wave >= Waves || !std::ranges::equal(Group, Request.Grid, std::less()))
      return createStringError(
          "cannot trace wave " + Twine(Wave) + " of workgroup " + spell(Group) +
          ": the grid is " + spell(Request.Grid) + " with waves 0 to " +
          Twine(Waves - 1) + " in each workgroup");
  }
  return Error::success();
}

Dispatch::Dispatch(const LoadedKernel &Kernel, const Memory &Global,
                   const Launch &Request)
    : Kernel(Kernel), Request(Request),
      LdsBytes(Kernel.Descriptor.get(codeobject::Field::GroupSegmentFixedSize) +
               Request.DynamicLdsBytes),
      WorkItems(volume(Request.Block)),
      Order(Request.Workgroups.empty() ? volume(Request.Grid)
                                       : Request.Workgroups.size(),
            Request),
      Global(Global) {
  fillKernargs();
  fillPacket();
  Own = {{KernargAddress, Kernargs.data(), Kernargs.size(),
          "the kernarg segment", false},
         {PacketAddress, Packet.data(), Packet.size(), "the dispatch packet",
          false},
         {QueueAddress, Queue.data(), Queue.size(), "the queue", false}};
  append_range(Own, Kernel.Sections);
}

Extent Dispatch::position(uint64_t Index) const {
  if (!Request.Workgroups.empty())
    return Request.Workgroups[Index];
  return {uint32_t(Index % Request.Grid[0]),
          uint32_t(Index / Request.Grid[0] % Request.Grid[1]),
          uint32_t(Index / Request.Grid[0] / Request.Grid[1])};
}

static void put(MutableArrayRef<uint8_t> To, uint64_t At, uint64_t Bytes,
                uint64_t Value) {
  std::memcpy(To.data() + At, &Value, std::min<uint64_t>(Bytes, sizeof(Value)));
}

unsigned Dispatch::dimensions() const {
  unsigned Count = 3;
  while (Count > 1 && Request.Grid[Count - 1] == 1 &&
         Request.Block[Count - 1] == 1)
    --Count;
  return Count;
}

/// Offsets and remainders are 0, and so are the pointers to a host's services.
uint64_t Dispatch::hiddenArgument(StringRef Kind) const {
  unsigned Axis = Kind.back() - 'x';
  if (Kind.drop_back() == "hidden_block_count_" && Axis < 3)
    return Request.Grid[Axis];
  if (Kind.drop_back() == "hidden_group_size_" && Axis < 3)
    return Request.Block[Axis];
  const std::pair<StringRef, uint64_t> Others[] = {
      {"hidden_grid_dims", dimensions()},
      {"hidden_dynamic_lds_size", Request.DynamicLdsBytes},
      {"hidden_private_base", PrivateAperture},
      {"hidden_shared_base", SharedAperture},
      {"hidden_queue_ptr", QueueAddress}};
  for (const auto &[Name, Value] : Others)
    if (Name == Kind)
      return Value;
  return 0;
}

void Dispatch::fillKernargs() {
  // One wide load may well fetch the arguments and what follows them.
  constexpr unsigned WidestLoad = 64;
  Kernargs.resize(alignTo(kernargBytes(Kernel, Request), WidestLoad));
  copy(Request.Arguments, Kernargs.begin());
  if (Kernel.Meta)
    for (const codeobject::Argument &A : Kernel.Meta->Arguments)
      if (A.isHidden() && A.Size)
        put(Kernargs, A.Offset, A.Size, hiddenArgument(A.ValueKind));
}

/// HSA's kernel dispatch packet, and the two apertures in AMD's queue.
void Dispatch::fillPacket() {
  constexpr unsigned KernelDispatch = 2;
  put(Packet, 0, 2, KernelDispatch);
  put(Packet, 2, 2, dimensions());
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    put(Packet, 4 + 2 * Axis, 2, Request.Block[Axis]);
    put(Packet, 12 + 4 * Axis, 4, Request.Grid[Axis] * Request.Block[Axis]);
  }
  put(Packet, 24, 4, Kernel.ScratchBytes);
  put(Packet, 28, 4, LdsBytes);
  put(Packet, 32, 8, ImageAddress + Kernel.DescriptorAddress);
  put(Packet, 40, 8, KernargAddress);
  put(Queue, 64, 4, SharedAperture);
  put(Queue, 68, 4, PrivateAperture);
}

const Buffer *Dispatch::find(uint64_t Address) const {
  if (Address < Memory::ReservedBegin || Address >= Memory::ReservedEnd)
    return Global.find(Address);
  for (const Buffer &B : Own)
    if (B.contains(Address))
      return &B;
  return nullptr;
}

std::string describeAccess(MemoryAccess Access, unsigned Bytes) {
  const char *Noun = Access == MemoryAccess::Loads    ? "read"
                     : Access == MemoryAccess::Stores ? "write"
                                                      : "atomic";
  return (Twine(Bytes) + "-byte " + Noun).str();
}

/// Relative to the buffer that was most likely meant.
std::string Dispatch::describeMiss(uint64_t Address) const {
  const Buffer *Nearest = nullptr;
  uint64_t Least = ReservedStride / 2;
  for (const Buffer &B : concat<const Buffer>(Global.buffers(), Own)) {
    uint64_t Distance = Address < B.Address
                            ? B.Address - Address
                            : std::max(Address - B.Address, B.Size) - B.Size;
    if (Distance < Least) {
      Least = Distance;
      Nearest = &B;
    }
  }
  if (!Nearest)
    return ("address 0x" + Twine::utohexstr(Address) +
            " is out of bounds: no buffer is there")
        .str();
  return ("offset " + Twine(int64_t(Address - Nearest->Address)) + " of " +
          Nearest->Name + " is out of bounds: it has " + Twine(Nearest->Size) +
          " bytes")
      .str();
}

uint8_t *Dispatch::locate(Wave &W, uint64_t Address, unsigned Bytes,
                          MemoryAccess Access,
                          std::optional<unsigned> Lane) const {
  auto Refuse = [&](Fault::Kinds Kind, const Twine &Rest) {
    W.fail(Kind, describeAccess(Access, Bytes) + Rest, Lane);
    return nullptr;
  };
  const Buffer *B = find(Address);
  if (!B || !B->contains(Address, Bytes))
    return Refuse(Fault::OutOfBounds, " at " + describeMiss(Address));
  uint64_t Offset = Address - B->Address;
  if (Access != MemoryAccess::Loads && !B->IsWritable)
    return Refuse(Fault::OutOfBounds, " at offset " + Twine(Offset) + " of " +
                                          B->Name + ", which is read-only");
  if (Access == MemoryAccess::Updates && Address % Bytes)
    return Refuse(Fault::Misaligned, " at offset " + Twine(Offset) + " of " +
                                         B->Name + " is not aligned to " +
                                         Twine(Bytes) + " bytes");
  return B->Bytes + Offset;
}

} // namespace dotasm::emu
