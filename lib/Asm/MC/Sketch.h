// A first layout of the code sections, made before LLVM's, which happens only
// once. It holds until a room changes its size.

#ifndef DOTASM_ASM_SKETCH_H
#define DOTASM_ASM_SKETCH_H

#include "Expr/Arithmetic.h"
#include "MC/ObjectBuilder.h"

namespace dotasm::assembler {

class Sketch {
public:
  enum class Padding {
    Exact,
    Most, ///< No distance is longer in the final layout than here.
  };
  struct Section {
    uint64_t Address, Size;
    uint32_t First, End; ///< Fragments.
  };
  /// A number, or an address in the sketch.
  struct Value {
    int64_t Number = 0;
    /// The symbol that Number is counted from. It may have no place in the
    /// code.
    const llvm::MCSymbol *Base = nullptr;
    int64_t Addend = 0;
    Specifier Kind = Specifier::None;
    /// Whether it depends on where any label is.
    bool HasLabels = false;
  };
  /// An instruction's fixup.
  struct Reference {
    Position At;
    bool IsBranch;
    const llvm::MCExpr *Written;
  };

  Sketch(ObjectBuilder &Object, Padding Rule);

  /// In ascending order, and far enough apart that no branch leads across.
  llvm::ArrayRef<Section> sections() const { return Sections; }
  /// Of all the sections together.
  uint64_t size() const { return Total; }
  /// How much longer all the padding together may become.
  uint64_t slack() const { return Slack; }
  /// If so, exact padding gives the addresses that LLVM will.
  bool variesOnlyByAlignment() const { return !HasOtherSlack; }
  bool contains(Position At) const {
    unsigned Index = At.Fragment->getLayoutOrder();
    return Index < Placed.size() && Placed[Index].Fragment == At.Fragment;
  }
  uint64_t addressOf(Position At) const {
    return (contains(At) ? Placed[At.Fragment->getLayoutOrder()].Address : 0) +
           At.Offset;
  }
  std::optional<Position> positionAt(uint64_t Address) const;
  /// How many s_nop bytes an alignment puts at At, the start of a fragment.
  /// Nothing if there is no alignment of code.
  std::optional<uint64_t> paddingAt(Position At) const;

  std::optional<Value> evaluate(const llvm::MCExpr &E) const;
  /// Nothing for a symbol that is no label in the code.
  std::optional<Position> positionOf(const llvm::MCSymbol &Label) const;
  /// The labels with the type of a function, and their sizes or 0.
  std::vector<std::pair<const llvm::MCSymbol *, uint64_t>> functions() const;
  static bool isFunction(const llvm::MCSymbol &Symbol);
  void
  forEachReference(llvm::function_ref<void(const Reference &)> Visit) const;
  /// With branches and literals filled in, as far as they are known.
  std::vector<uint8_t> bytesOf(const Section &Code) const;

private:
  struct Placement {
    const llvm::MCFragment *Fragment;
    uint64_t Address;
  };

  llvm::ArrayRef<Placement> fragmentsOf(const Section &Code) const {
    return llvm::ArrayRef(Placed).slice(Code.First, Code.End - Code.First);
  }
  uint64_t sizeOf(const llvm::MCFragment &F, uint64_t Address) const;
  std::optional<Value> evaluateSymbol(const llvm::MCSymbolRefExpr &Use) const;
  std::optional<Value> evaluateBinary(const llvm::MCBinaryExpr &E) const;
  void resolve(const Reference &R, uint8_t *Word) const;

  ObjectBuilder &Object;
  Padding Rule;
  std::vector<Section> Sections;
  /// The fragments are numbered afresh, so that their order is their index.
  std::vector<Placement> Placed;
  uint64_t Total = 0, Slack = 0;
  bool HasOtherSlack = false;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_SKETCH_H
