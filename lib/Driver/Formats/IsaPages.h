// What `dotasm isa` prints.

#ifndef DOTASM_DRIVER_ISAPAGES_H
#define DOTASM_DRIVER_ISAPAGES_H

#include "dotasm/ISA/Form.h"

namespace dotasm::driver {

/// What the reader asked about.
struct IsaQuery {
  std::vector<const isa::Mnemonic *> Names;
  /// Null for every processor.
  const isa::Processor *Cpu = nullptr;
  bool Wave64 = false;
};

/// Whether each of Words starts a word of the name, of what it does, or of the
/// synonyms of that.
bool isAbout(const isa::Mnemonic &Name, const IsaQuery &Query,
             llvm::StringRef Words);

/// Everything about each instruction.
std::string formatIsaPages(const IsaQuery &Query);
/// A line for each.
std::string formatIsaList(const IsaQuery &Query);
/// A line for each, with what it does.
std::string formatIsaMeanings(const IsaQuery &Query);
std::string formatIsaJson(const IsaQuery &Query);

} // namespace dotasm::driver

#endif // DOTASM_DRIVER_ISAPAGES_H
