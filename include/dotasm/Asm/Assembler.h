// The assembler as a library call: source in, bytes and diagnostics out.

#ifndef DOTASM_ASM_ASSEMBLER_H
#define DOTASM_ASM_ASSEMBLER_H

#include "dotasm/ISA/Target.h"
#include "dotasm/Support/Diagnostic.h"
#include "dotasm/Support/SourceMap.h"
#include "dotasm/Support/WarningPolicy.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace dotasm::assembler {

enum class OutputKind : uint8_t {
  CodeObject,  ///< Loadable, as llvm-mc and ld.lld would make it together.
  Relocatable, ///< For ld.lld.
  Code,        ///< The bare bytes of the code.
  Listing,     ///< Text: each instruction with its encoding.
};

/// Bounds on runaway input. Passing one is a located error that ends the run.
struct Limits {
  uint64_t MacroDepth = 256;
  uint64_t IncludeDepth = 64;
  uint64_t ExpressionDepth = 2000;
  static constexpr uint64_t MaxExpressionDepth = 250000;
  /// Bytes of text that macros, repeats and includes may produce in all. Each
  /// statement, symbol and the like counts as some bytes more.
  uint64_t Expansion = uint64_t(4) << 30;
  /// Bytes in all sections together.
  uint64_t OutputSize = uint64_t(128) << 20;

  /// Expansion, and some more for each byte of the input: a long one is not a
  /// runaway.
  uint64_t allowanceFor(uint64_t InputSize) const {
    constexpr uint64_t Unlimited = uint64_t(1) << 62, PerByte = 96;
    return std::min(Expansion, Unlimited) + PerByte * InputSize;
  }
};

/// What the assembler may insert. By default it inserts nothing.
struct AutoKinds {
  bool Waits = false, Hazards = false, Delays = false, Branches = false;

  /// The words that apply() takes, for a message.
  static constexpr llvm::StringLiteral Words =
      "waits, hazards, delays, branches, all or none";
  /// Turns on the kind that Word names, or all or none. False if it is no such
  /// word.
  bool apply(llvm::StringRef Word);
  bool any() const { return Waits || Hazards || Delays || Branches; }
  bool operator==(const AutoKinds &) const = default;
};

struct Options {
  /// May be left out where the source has `.amdgcn_target`.
  std::optional<isa::Target> Target;
  /// These override Target's modes, and also hold for a target that the source
  /// names.
  std::optional<bool> Wave64, CuMode;
  /// 4, 5 or 6. The source's `.amdhsa_code_object_version` wins.
  unsigned CodeObjectVersion = 6;
  OutputKind Output = OutputKind::CodeObject;
  std::vector<std::string> IncludeDirs;
  /// Symbols that are set before the first line.
  std::vector<std::pair<std::string, int64_t>> Symbols;
  /// Whether `.include` and `.incbin` may read files.
  bool ReadFiles = true;
  /// Whether to add DWARF line numbers, unless the source has `.file` lines.
  bool DebugLines = false;
  /// Whether to fill in Result::Map.
  bool WantSourceMap = false;
  WarningPolicy Warnings;
  /// The run stops after this many errors; 0 means never.
  unsigned ErrorLimit = 20;
  Limits Limit;
  /// As a `.auto` before the first line.
  AutoKinds Auto;
};

struct Result {
  /// Empty after an error, except that a listing keeps the lines that worked.
  std::vector<uint8_t> Bytes;
  std::vector<Diagnostic> Diagnostics;
  /// What the source was assembled for, in the modes that it ended in.
  std::optional<isa::Target> Target;
  /// The files that were included, each once, in the order of first use.
  std::vector<std::string> Dependencies;
  /// The text of the `.print` directives.
  std::string Printed;
  /// If it was asked for. It describes loadable().
  std::shared_ptr<const SourceMap> Map;
  /// With a source map, the loadable object where Bytes is something else. A
  /// relocatable object that needs others to be linked has neither.
  std::vector<uint8_t> Linked;
  /// Limits::allowanceFor() the main file, for whoever checks the result.
  uint64_t Allowance = 0;

  const std::vector<uint8_t> &loadable() const {
    return Linked.empty() ? Bytes : Linked;
  }
  bool succeeded() const { return !hasErrors(Diagnostics); }
};

/// Assembles Source. Name appears in diagnostics, and includes are also looked
/// for beside it. Keeps no state, so any number of threads may call it at once;
/// never prints and never ends the process.
Result assemble(llvm::StringRef Source, llvm::StringRef Name,
                const Options &Opts);

/// The same for a file, which is mapped rather than copied. "-" is stdin.
Result assembleFile(llvm::StringRef Path, const Options &Opts);

/// The classes of the assembler's own warnings.
llvm::ArrayRef<llvm::StringLiteral> warningClasses();

} // namespace dotasm::assembler

#endif // DOTASM_ASM_ASSEMBLER_H
