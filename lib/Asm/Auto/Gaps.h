// The way from an address in a sketch to the gaps of the open code.

#ifndef DOTASM_ASM_GAPS_H
#define DOTASM_ASM_GAPS_H

#include "Auto/OpenCode.h"

namespace dotasm::assembler {

class Gaps {
public:
  /// A room, and as much of what follows as its last gap serves.
  struct Span {
    const OpenCode::Room *Of;
    uint64_t Begin, RoomEnd, End;
    bool IsPadded;
  };

  Gaps(const OpenCode &Code, const Sketch &Layout);

  /// In the order of their addresses.
  llvm::ArrayRef<Span> spans() const { return Spans; }
  /// The last span that begins at or before Address and reaches it.
  const Span *spanAt(uint64_t Address) const;
  /// The item that starts at Address.
  std::optional<uint32_t> itemAt(uint64_t Address) const;
  /// The gap before the instruction at Address and after its labels.
  std::optional<uint32_t> before(uint64_t Address) const;
  /// The gap after that instruction, and before the next labels.
  std::optional<uint32_t> after(uint64_t Address) const;

private:
  const OpenCode &Code;
  std::vector<Span> Spans;
  mutable size_t Latest = 0; ///< The span that was found last.
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_GAPS_H
