// Turns one relocatable object into a loadable one, laid out as
// `ld.lld -shared` does it.

#ifndef DOTASM_CODEOBJECT_LINKER_H
#define DOTASM_CODEOBJECT_LINKER_H

#include "dotasm/CodeObject/ElfFile.h"

#include <optional>
#include <string>

namespace dotasm::codeobject {

/// A reference that cannot be resolved.
struct LinkProblem {
  enum class Kind : uint8_t {
    Undefined,
    /// An absolute address that would need patching at load time where the
    /// loader cannot do it.
    NeedsRelocation,
    OutOfRange,
    Unsupported,
  };

  Kind Cause;
  std::string Symbol; ///< Empty for a reference to a section.
  /// The input section and the offset of the bytes to be filled in: a fixup's.
  std::string Section;
  uint32_t SectionIndex;
  uint64_t Offset;
  std::string Message; ///< Cause and cure, without the place.
};

struct LinkOptions {
  /// Leave undefined symbols that the loader can supply (through the GOT, or
  /// a pointer in writable data) to the loader, as ld.lld does.
  bool AllowImports = false;
  /// Leave the other references to undefined symbols unfilled, for an object
  /// that is only to be read.
  bool AllowHoles = false;
  uint64_t MaxBytes = uint64_t(1) << 30; ///< Of the output file.
};

struct LinkResult {
  std::vector<uint8_t> Bytes;        ///< Empty if there are problems.
  std::vector<LinkProblem> Problems; ///< One for each reference.

  struct Placement {
    std::string Name; ///< Of an allocated input section.
    uint32_t SectionIndex;
    uint64_t Address, Size;
  };
  /// Offset N of an input section has the address Address + N.
  std::vector<Placement> Placements;

  /// The address of the first input section with that name.
  std::optional<uint64_t> addressOf(llvm::StringRef InputSection) const;
};

/// An Error is for a damaged input or an output above the limit.
llvm::Expected<LinkResult> link(const ElfFile &Relocatable,
                                const LinkOptions &Options = {});
llvm::Expected<LinkResult> link(llvm::ArrayRef<uint8_t> Relocatable,
                                const LinkOptions &Options = {});

} // namespace dotasm::codeobject

#endif // DOTASM_CODEOBJECT_LINKER_H
