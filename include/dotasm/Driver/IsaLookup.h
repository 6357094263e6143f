// Finds instructions and describes them, as `dotasm isa` does.

#ifndef DOTASM_DRIVER_ISALOOKUP_H
#define DOTASM_DRIVER_ISALOOKUP_H

#include "dotasm/ISA/Target.h"

#include <optional>
#include <string>

namespace dotasm::driver {

struct IsaLookup {
  /// An instruction, which gives its page, or a pattern, which gives a list.
  std::string Wanted = "*";
  /// Words that the instructions must be about.
  std::optional<std::string> Search;
  const isa::Processor *Cpu = nullptr; ///< Null for every processor.
  bool Wave64 = false, AsJson = false;
};

/// It is an error if nothing is found.
llvm::Expected<std::string> lookUp(const IsaLookup &Asked);

} // namespace dotasm::driver

#endif // DOTASM_DRIVER_ISALOOKUP_H
