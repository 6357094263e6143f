#include "Tune/HostMemory.h"

#include "dotasm/Gemm/Trial.h"

namespace dotasm::gemm {

static Matrix<void *> onDevice(const HostMatrix &X, const Buffer &Memory) {
  void *Data =
      Memory.data() ? static_cast<char *>(Memory.data()) + X.Offset : nullptr;
  return {Data, X.Shape.Ld, X.Shape.Stride};
}

static Matrix<const void *> asInput(const Matrix<void *> &X) {
  return {X.Data, X.Ld, X.Stride, X.Pointers};
}

/// Replaces the strides of those matrices that ask for it by arrays of
/// pointers, and returns the memory of the arrays.
static Result<Buffer> pointTo(const std::shared_ptr<Device> &On,
                              const Trial &Source,
                              std::array<Matrix<void *>, 3> &Places,
                              unsigned &Alignment) {
  const HostMatrix *Hosts[] = {&Source.A, &Source.B, &Source.C};
  std::vector<uint64_t> Addresses;
  size_t Starts[3] = {};
  uint64_t Bits = 256;
  for (size_t I = 0; I < Places.size(); ++I) {
    const Storage &S = Hosts[I]->Shape;
    Starts[I] = Addresses.size();
    for (int64_t Item = 0; Hosts[I]->ByPointers && S.bytes() && Item < S.Count;
         ++Item) {
      Addresses.push_back(uintptr_t(Places[I].Data) +
                          S.bytesOf(Item * S.Stride));
      Bits |= Role(I) == Role::C ? 0 : Addresses.back();
    }
  }
  Alignment = Bits & -Bits;
  Result<Buffer> Arrays =
      Buffer::upload(On, Addresses.data(), Addresses.size() * sizeof(uint64_t));
  for (size_t I = 0; Arrays.ok() && I < Places.size(); ++I)
    if (Hosts[I]->ByPointers && Hosts[I]->Shape.bytes())
      Places[I] = {.Ld = Places[I].Ld,
                   .Pointers =
                       static_cast<void **>(Arrays->data()) + Starts[I]};
  return Arrays;
}

Result<StagedTrial> StagedTrial::upload(const Context &Ctx,
                                        const Trial &Source) {
  StagedTrial New(Ctx, Source);
  for (auto [Memory, Bytes] : {std::pair{&New.A, &Source.A.Bytes},
                               {&New.B, &Source.B.Bytes},
                               {&New.C, &Source.C.Bytes},
                               {&New.Bias, &Source.Bias}}) {
    Result<Buffer> Copy =
        Buffer::upload(Ctx.device(), Bytes->data(), Bytes->size());
    if (!Copy.ok())
      return Copy.status();
    *Memory = std::move(*Copy);
  }
  std::array Places = {onDevice(Source.A, New.A), onDevice(Source.B, New.B),
                       onDevice(Source.C, New.C)};
  unsigned Alignment = 0;
  Result<Buffer> Arrays = pointTo(Ctx.device(), Source, Places, Alignment);
  if (!Arrays.ok())
    return Arrays.status();
  New.Pointers = std::move(*Arrays);
  New.Args = {asInput(Places[0]), asInput(Places[1]), Places[2],
              Source.Alpha,       Source.Beta,        Source.AlphaImag,
              Source.BetaImag,    New.Bias.data(),    Alignment};
  return New;
}

Result<std::vector<uint8_t>> StagedTrial::run(const Choice &Forced) {
  Result<size_t> Needed = Ctx.workspaceBytes(Source->Size, Args, Forced);
  if (!Needed.ok())
    return Needed.status();
  if (Status Bad = checkRoom("the packed operands", *Needed); !Bad.ok())
    return Bad;
  Workspace = {};
  Result<Buffer> Fresh = Buffer::allocate(Ctx.device(), *Needed);
  if (!Fresh.ok())
    return Fresh.status();
  Workspace = std::move(*Fresh);
  Opts = {nullptr, Workspace.data(), Workspace.size(), Forced};

  Device &On = *Ctx.device();
  std::vector<uint8_t> Bytes = Source->C.Bytes;
  Status Last;
  // Zeros left over would hide padding that was never written.
  if (*Needed)
    Last = On.upload(Workspace.data(),
                     std::vector<uint8_t>(*Needed, 0xff).data(), *Needed);
  if (Last.ok() && C.size())
    Last = On.upload(C.data(), Bytes.data(), C.size());
  if (Last.ok())
    Last = repeat();
  if (Last.ok())
    Last = On.synchronize(Opts.Stream);
  if (Last.ok() && C.size())
    Last = On.download(Bytes.data(), C.data(), C.size());
  if (!Last.ok())
    return Last;
  return Bytes;
}

Status StagedTrial::repeat() const {
  return Ctx.gemm(Source->Size, Args, Opts);
}

} // namespace dotasm::gemm
