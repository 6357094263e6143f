// Static checks on the kernels of a code object; docs/findings.md lists them.

#ifndef DOTASM_CHECK_CHECKER_H
#define DOTASM_CHECK_CHECKER_H

#include "dotasm/CodeObject/CodeObject.h"
#include "dotasm/Support/Diagnostic.h"
#include "dotasm/Support/SourceMap.h"
#include "dotasm/Support/WarningPolicy.h"

#include <optional>
#include <string>
#include <vector>

namespace dotasm::check {

struct FindingClass {
  llvm::StringLiteral Name; ///< "wait" for -Wwait.
  bool ByDefault;
  llvm::StringLiteral Summary;
};

llvm::ArrayRef<FindingClass> findingClasses();

struct Options {
  /// Names the input where no line of source can be given.
  std::string FileName;
  /// With a map, findings point at lines. Without, at kernels and offsets.
  const SourceMap *Map = nullptr;
  /// Classes that are off are not looked for.
  WarningPolicy Warnings;
  /// A remark stands for a kernel's further findings of a class, and for those
  /// of an object beyond a hundred times as many. 0 shows all.
  unsigned MaxPerClass = 100;
  /// In the units of the assembler's Limits::Expansion. A remark stands for the
  /// code that it does not cover.
  uint64_t MaxWork = uint64_t(4) << 30;
  /// If given, the object's other kernels and functions are passed over.
  const codeobject::Kernel *Only = nullptr;
};

/// A warning, or an error where the policy says so. A Severity::Remark is no
/// fault: it says that some code could not be checked.
struct Finding : Diagnostic {
  std::string Kernel; ///< Empty if it is about the object as a whole.
  /// Of the instruction, in bytes from the kernel's entry. A function that the
  /// kernel calls may lie before it.
  std::optional<int64_t> Offset;
  /// The same in those findings of a kernel that have one cause. It is not for
  /// people to read.
  std::string Cause;
};

/// The findings as text shows them. Those from one line of source, and many
/// with one cause, become the first of them with a note that counts the rest.
std::vector<Finding> fold(llvm::ArrayRef<Finding> Findings);

/// Object must be loadable. The findings come by kernel, then by address. Any
/// number of threads may call this at once.
std::vector<Finding> checkObject(const codeobject::CodeObject &Object,
                                 const Options &Opts);

/// The objects of an ELF file or a bundle, or the one that runs on Cpu.
/// Relocatable ones are linked, without the symbols that they do not define.
llvm::Expected<std::vector<codeobject::CodeObject>>
readObjects(llvm::ArrayRef<uint8_t> File, const isa::Processor *Cpu = nullptr);

/// Checks each of readObjects(File).
llvm::Expected<std::vector<Finding>> checkFile(llvm::ArrayRef<uint8_t> File,
                                               const Options &Opts);

} // namespace dotasm::check

#endif // DOTASM_CHECK_CHECKER_H
