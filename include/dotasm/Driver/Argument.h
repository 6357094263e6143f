// One of a kernel's explicit arguments, as the caller gives it.

#ifndef DOTASM_DRIVER_ARGUMENT_H
#define DOTASM_DRIVER_ARGUMENT_H

#include "dotasm/IO/Npy.h"

#include <optional>

namespace dotasm::driver {

struct Argument {
  enum Kinds : uint8_t { Buffer, Lds, Integer, Float, Bits };

  /// Reads what `dotasm run --arg` takes, such as "in:x.npy" or "u32:7".
  static llvm::Expected<Argument> parse(llvm::StringRef Text);
  /// A buffer in the caller's memory, which the kernel changes in place.
  static Argument buffer(llvm::MutableArrayRef<uint8_t> Memory,
                         std::string Text);

  std::string Text; ///< For messages: as it was typed.
  Kinds Kind = Buffer;
  /// What the kernarg segment gets. An address is zero until it is known.
  std::vector<uint8_t> Value;
  unsigned Alignment = 1;

  /// A buffer is either the caller's, or made from its files and layout.
  std::optional<llvm::MutableArrayRef<uint8_t>> Memory;
  std::string Input, Output; ///< A buffer's files, where it has them.
  io::NpyLayout Layout;      ///< Of LDS, or of a buffer without an input.

  // Set when it is bound to a kernel.
  uint64_t Offset = 0;
  std::string Name; ///< "argument 2 'out'"

  /// A store to a buffer that is not is a fault.
  bool IsWritable = true;

  void setAddress(uint64_t Address);
};

} // namespace dotasm::driver

#endif // DOTASM_DRIVER_ARGUMENT_H
