// The way back from assembled code to the lines that a person wrote.

#ifndef DOTASM_SUPPORT_SOURCEMAP_H
#define DOTASM_SUPPORT_SOURCEMAP_H

#include "dotasm/Support/BlockNames.h"
#include "dotasm/Support/Diagnostic.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace dotasm {

namespace isa {
struct Form;
} // namespace isa

/// Addresses are those of the loadable code object that came with the map.
/// Queries may be slow; they are for reporting. Safe to call from many threads.
class SourceMap {
public:
  struct Origin {
    Location Where;          ///< In a macro, the line of its body.
    std::vector<Note> Calls; ///< Macro calls and includes, innermost first.
  };

  virtual ~SourceMap() = default;

  /// Where the instruction at Address was written: its mnemonic, or the
  /// operand with that index among those written (both halves of a dual
  /// instruction count in turn).
  virtual std::optional<Origin>
  instruction(uint64_t Address,
              std::optional<unsigned> Operand = std::nullopt) const = 0;

  /// Where Kernel's descriptor begins, or its line for a directive such as
  /// ".amdhsa_next_free_vgpr" if it has one.
  virtual std::optional<Origin>
  descriptor(std::string_view Kernel,
             std::string_view Directive = {}) const = 0;

  /// What the source gave a directive of Kernel's descriptor. The descriptor
  /// itself rounds the count of VGPRs, and does not hold that of SGPRs.
  virtual std::optional<uint64_t>
  descriptorValue(std::string_view Kernel,
                  std::string_view Directive) const = 0;

  /// Where the metadata block begins, or the line of one key of one kernel.
  virtual std::optional<Origin> metadata(std::string_view Kernel = {},
                                         std::string_view Key = {}) const = 0;

  /// The kernel block's name for an isa::Reg at Address, such as "acc[3]".
  /// Empty if it has none.
  virtual std::string registerName(uint64_t Address, unsigned Reg) const = 0;

  /// Whether the instruction at Address was written in a kernel block.
  virtual bool inKernelBlock(uint64_t /*Address*/) const { return false; }

  /// The names of that block. Unlike the other queries, this one is quick.
  virtual std::optional<BlockNames> blockNames(uint64_t /*Address*/) const {
    return std::nullopt;
  }

  /// Why the assembler put in the instruction at Address. Empty if the source
  /// has it.
  virtual std::string whyInserted(uint64_t /*Address*/) const { return {}; }

  /// Registers, numbered as isa::Reg, or bytes of LDS.
  struct Storage {
    bool IsLds;
    unsigned First, Count;
  };
  /// What a kernel block's name stands for at Address.
  virtual std::optional<Storage> findName(uint64_t /*Address*/,
                                          std::string_view /*Name*/) const {
    return std::nullopt;
  }

  /// The text of a file that a Location names. Empty if it was not read.
  virtual std::string fileText(std::string_view /*File*/) const { return {}; }

  /// What the instruction that was written for Address was encoded as; for a
  /// dual one, its first half. Null for anything else. This one is quick too.
  virtual const isa::Form *formAt(uint64_t /*Address*/) const {
    return nullptr;
  }
};

} // namespace dotasm

#endif // DOTASM_SUPPORT_SOURCEMAP_H
