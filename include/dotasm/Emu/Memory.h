// The global memory of an emulated device: host buffers at device addresses.

#ifndef DOTASM_EMU_MEMORY_H
#define DOTASM_EMU_MEMORY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace dotasm::emu {

struct Buffer {
  uint64_t Address = 0; ///< On the device.
  uint8_t *Bytes = nullptr;
  uint64_t Size = 0;
  std::string Name; ///< For messages, such as "argument 2 (out.bin)".
  bool IsWritable = true;

  bool contains(uint64_t At, uint64_t Count = 1) const {
    return At - Address < Size && Count <= Size - (At - Address);
  }
};

/// A kernel reaches these buffers and nothing else of the host. They stay the
/// caller's, and the set must not change during a launch.
class Memory {
public:
  /// The emulator keeps the kernel's code, arguments and scratch here, where no
  /// host puts a program's memory.
  static constexpr uint64_t ReservedBegin = uint64_t(0x1000) << 32,
                            ReservedEnd = uint64_t(0x1100) << 32;
  /// Addresses have 48 bits.
  static constexpr uint64_t End = uint64_t(1) << 48;

  /// Places Bytes far from any other buffer and returns its device address.
  uint64_t map(llvm::MutableArrayRef<uint8_t> Bytes, std::string Name,
               bool IsWritable = true);
  /// Places a buffer at the address that it gives, which may be its host
  /// address. Several small ones can stand for a matrix of many GiB. One access
  /// of one lane cannot span two buffers.
  llvm::Error mapAt(Buffer New);
  /// Returns whether a buffer began at Address.
  bool unmap(uint64_t Address);

  /// The buffer that holds Address, or null.
  const Buffer *find(uint64_t Address) const;
  /// By address.
  llvm::ArrayRef<Buffer> buffers() const { return Buffers; }

private:
  std::vector<Buffer> Buffers;
};

} // namespace dotasm::emu

#endif // DOTASM_EMU_MEMORY_H
