// The body of a macro or a repeat, cut once at the places where it varies.

#ifndef DOTASM_ASM_TEMPLATE_H
#define DOTASM_ASM_TEMPLATE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <cstring>
#include <string>

namespace dotasm::assembler {

/// Returns the end of the copy. Most arguments are a few characters, for which
/// calling memcpy costs more than copying.
[[gnu::always_inline]] inline char *copyShort(llvm::StringRef Text, char *Out) {
  size_t Size = Text.size();
  auto CopyBothEnds = [&](size_t Width) {
    std::memcpy(Out, Text.data(), Width);
    std::memcpy(Out + Size - Width, Text.end() - Width, Width);
  };
  if (Size > 16)
    std::memcpy(Out, Text.data(), Size);
  else if (Size >= 8)
    CopyBothEnds(8);
  else if (Size >= 4)
    CopyBothEnds(4);
  else if (Size >= 2)
    CopyBothEnds(2);
  else if (Size)
    *Out = Text[0];
  return Out + Size;
}

/// What one expansion puts into a template.
struct Substitutions {
  llvm::ArrayRef<llvm::StringRef> Arguments;
  uint32_t Serial = 0; ///< `\@`: the macro calls so far.
  uint32_t Count = 0;  ///< `\+`: the expansions of this body so far.
};

class Template {
public:
  struct Syntax {
    bool AltMacro = false;  ///< Parameters need no backslash, and `&` joins.
    bool HasSerial = false; ///< `.rept` leaves `\@` alone.
  };

  void compile(llvm::StringRef Body, llvm::ArrayRef<llvm::StringRef> Parameters,
               Syntax Rules);

  /// Whether every expansion is the same.
  bool isConstant() const { return Holes.empty(); }
  /// Whether the same arguments may give another expansion.
  bool hasCounters() const { return HasCounters; }
  size_t numHoles() const { return Holes.size(); }
  /// At least the size of the expansion, and close to it.
  uint64_t sizeBound(const Substitutions &With) const;
  /// Writes at most sizeBound() characters, and returns the expansion's end.
  char *expand(const Substitutions &With, char *Out) const;

  /// The piece of the body that a piece of the expansion came from.
  std::pair<uint32_t, uint32_t>
  sourceOf(const Substitutions &With, uint32_t Offset, uint32_t Length) const;

private:
  /// Anything else is the index of a parameter.
  enum : uint32_t { Nothing = ~0u, Serial = ~1u, Count = ~2u };
  struct Hole {
    uint32_t Begin, End; ///< In the body.
    uint32_t Filling;
  };
  using Digits = char[10];

  static llvm::StringRef fill(Hole H, const Substitutions &With,
                              Digits &Buffer);

  /// Short pieces of the body are copied as one block of this size.
  static constexpr size_t Block = 32;

  size_t BodySize = 0;
  bool HasCounters = false;
  llvm::SmallVector<char, 0> Padded; ///< The body, and a block more.
  llvm::SmallVector<Hole, 0> Holes;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_TEMPLATE_H
