// The text of each instruction that reads the same wherever it stands.

#ifndef DOTASM_DISASM_LINECACHE_H
#define DOTASM_DISASM_LINECACHE_H

#include "dotasm/ISA/Instruction.h"

#include "llvm/ADT/DenseMap.h"

namespace dotasm::disasm {

/// Code is walked twice, for its labels and for its text, and unrolled code
/// repeats itself. With this, most instructions are decoded only once.
class LineCache {
public:
  struct Line {
    uint32_t Start;
    uint16_t Length;
    uint16_t Size; ///< Of the instruction, in bytes.
  };

  /// The instruction that Code begins with, if it was added.
  const Line *find(llvm::ArrayRef<uint8_t> Code, bool Wave64) const;
  llvm::StringRef text(const Line &L) const {
    return {Text.data() + L.Start, L.Length};
  }
  /// Keeps I unless it may refer to a place or must be printed as data.
  void add(const isa::Instruction &I, const isa::Target &Target);
  void reserve(size_t CodeBytes);

private:
  /// By wave size, then by the instruction's one or two words.
  llvm::DenseMap<uint64_t, Line> Lines[2];
  std::string Text;
};

} // namespace dotasm::disasm

#endif // DOTASM_DISASM_LINECACHE_H
