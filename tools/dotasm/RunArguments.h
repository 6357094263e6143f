// The values of `dotasm run --arg`, and their places among a kernel's
// arguments.

#ifndef DOTASM_TOOLS_DOTASM_RUNARGUMENTS_H
#define DOTASM_TOOLS_DOTASM_RUNARGUMENTS_H

#include "dotasm/CodeObject/CodeObject.h"
#include "dotasm/Emu/Npy.h"

namespace dotasm::cli {

struct RunArgument {
  enum Kinds : uint8_t { Buffer, Lds, Integer, Float, Bits };

  static llvm::Expected<RunArgument> parse(llvm::StringRef Text);

  std::string Text; ///< As it was typed.
  Kinds Kind = Buffer;
  /// What the kernarg segment gets. An address is zero until it is known.
  std::vector<uint8_t> Value;
  unsigned Alignment = 1;

  std::string Input, Output; ///< A buffer's files, where it has them.
  emu::NpyLayout Layout;     ///< Of LDS, or of a buffer without an input.

  // Set by placeArguments().
  uint64_t Offset = 0;
  std::string Name; ///< "argument 2 'out'"

  void setAddress(uint64_t Address);
};

/// Gives each argument its offset: by the metadata, or else packed as C packs
/// them. LDS arguments get their addresses. Returns the dynamic LDS that they
/// need, or an error that shows the kernel's signature.
llvm::Expected<uint32_t>
placeArguments(const codeobject::Kernel &Kernel,
               llvm::MutableArrayRef<RunArgument> Arguments);

std::vector<uint8_t> packArguments(llvm::ArrayRef<RunArgument> Arguments);

} // namespace dotasm::cli

#endif // DOTASM_TOOLS_DOTASM_RUNARGUMENTS_H
