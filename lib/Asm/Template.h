// The body of a macro or a repeat, cut once at the places where it varies.

#ifndef DOTASM_ASM_TEMPLATE_H
#define DOTASM_ASM_TEMPLATE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace dotasm::assembler {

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

  /// Body must outlive the expansions.
  void compile(llvm::StringRef Body, llvm::ArrayRef<llvm::StringRef> Parameters,
               Syntax Rules);

  /// Whether every expansion is the same.
  bool isConstant() const { return Holes.empty(); }
  size_t numHoles() const { return Holes.size(); }
  /// At least the size of the expansion, and close to it.
  uint64_t sizeBound(const Substitutions &With) const;
  /// Writes at most sizeBound() characters and returns their end.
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

  static llvm::StringRef fill(const Hole &H, const Substitutions &With,
                              Digits &Buffer);

  llvm::StringRef Body;
  llvm::SmallVector<Hole, 0> Holes;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_TEMPLATE_H
