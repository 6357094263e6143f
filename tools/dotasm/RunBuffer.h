// The memory behind one buffer argument of `dotasm run`, and its files.

#ifndef DOTASM_TOOLS_DOTASM_RUNBUFFER_H
#define DOTASM_TOOLS_DOTASM_RUNBUFFER_H

#include "RunArguments.h"

#include <cstdlib>

namespace dotasm::cli {

/// Holds the elements once, behind the header that the output file needs.
class RunBuffer {
public:
  static llvm::Expected<RunBuffer> create(const RunArgument &From);

  llvm::MutableArrayRef<uint8_t> elements();
  /// The whole output file.
  std::string_view contents();

private:
  llvm::Error read(const RunArgument &From);
  llvm::Error allocate(const RunArgument &From);
  char *start() { return Zeroed ? Zeroed.get() : Loaded.data(); }

  std::string Loaded;
  /// From calloc, whose pages cost nothing until the kernel touches them.
  std::unique_ptr<char, void (*)(void *)> Zeroed{nullptr, std::free};
  size_t HeaderBytes = 0, ElementBytes = 0;
};

} // namespace dotasm::cli

#endif // DOTASM_TOOLS_DOTASM_RUNBUFFER_H
