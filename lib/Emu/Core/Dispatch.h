// One launch: its shape, its arguments and the memory that it can reach.

#ifndef DOTASM_LIB_EMU_DISPATCH_H
#define DOTASM_LIB_EMU_DISPATCH_H

#include "Core/LoadedKernel.h"
#include "Core/Schedule.h"

namespace dotasm::emu {

/// "4-byte read"
std::string describeAccess(isa::MemoryAccess Access, unsigned Bytes);

class Dispatch {
public:
  /// The request must have passed validate().
  Dispatch(const LoadedKernel &Kernel, const Memory &Global,
           const Launch &Request);
  static llvm::Error validate(const LoadedKernel &Kernel,
                              const Launch &Request);

  /// Of the workgroup that the schedule hands out as Index.
  Extent position(uint64_t Index) const;
  const Buffer *find(uint64_t Address) const;
  /// Fails W and returns null unless one buffer allows the whole access.
  uint8_t *locate(Wave &W, uint64_t Address, unsigned Bytes,
                  isa::MemoryAccess Access, std::optional<unsigned> Lane) const;

  const LoadedKernel &Kernel;
  const Launch &Request;
  const uint32_t LdsBytes, WorkItems;
  Schedule Order;
  llvm::ArrayRef<uint8_t> kernargs() const { return Kernargs; }

private:
  uint64_t hiddenArgument(llvm::StringRef Kind) const;
  unsigned dimensions() const;
  void fillKernargs();
  void fillPacket();
  std::string describeMiss(uint64_t Address) const;

  const Memory &Global;
  std::vector<uint8_t> Kernargs;
  std::array<uint8_t, 64> Packet = {};
  std::array<uint8_t, 256> Queue = {};
  std::vector<Buffer> Own;
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_DISPATCH_H
