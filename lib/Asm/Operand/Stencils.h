// Unrolled code says the same few lines over and over, with other numbers. A
// stencil is such a line with holes where its numbers are, and the words that
// it encodes to. Filling one takes a fifth of the time of scanning and
// matching.
//
// The texts form a tree: each edge is a piece of text and the hole after it.
// A leaf has a list of encodings, since `v_mov_b32 v0, 1` and `v_mov_b32 v0,
// 99` read alike but are encoded differently.

#ifndef DOTASM_ASM_STENCILS_H
#define DOTASM_ASM_STENCILS_H

#include "Operand/Holes.h"
#include "Operand/ScannedInstruction.h"
#include "Operand/WrittenStatement.h"

#include "dotasm/ISA/Leeway.h"

namespace dotasm::assembler {

class Stencils {
  /// Into Edges or Encodings, where the first is unused and stands for none.
  using Link = uint16_t;

public:
  explicit Stencils(HoleReader Reader) : Reader(Reader) {}

  /// Encodes the statement that starts with Mnemonic in Text, and returns its
  /// end. Null if no stencil fits. A branch gets all but its FixupValue.
  const char *fill(llvm::StringRef Mnemonic, const InputStack::Frame &Text,
                   const isa::Target &Target, ScannedInstruction &Result);

  /// How a statement in a lasting text has filled a stencil.
  struct Filling {
    const char *End = nullptr; ///< Null until it has.
    Calculation Numbers;
    uint32_t Stamp = 0;
    Link FirstEncoding = 0;
    uint8_t NumNumbers = 0, Failures = 0;
  };
  /// Like fill(), but it reads the text only if Before will not do. It takes no
  /// branch to a label.
  bool refill(llvm::StringRef Mnemonic, const InputStack::Frame &Text,
              const isa::Target &Target, Filling &Before,
              ScannedInstruction &Result);

  /// A statement that drew no message, and whose text and holes alone have
  /// decided its words.
  struct Example {
    llvm::StringRef Text;
    llvm::ArrayRef<Hole> Holes;
    const WrittenStatement &First;
    const WrittenStatement *Second;
    const isa::Instruction &Encoded;
    const ScannedInstruction &Scanned;
  };
  void learn(const Example &Line, const isa::Target &Target);

private:
  static constexpr unsigned BucketBits = 9;

  struct Edge {
    static constexpr size_t MaxLength = BlockSize;
    enum Ends : uint8_t { InHole, InMoreText, InStatementEnd };

    uint64_t Text[2], Mask[2];
    uint8_t Length;
    Ends End;
    Hole::Kinds Kind; ///< At the statement's end, that of the last hole.
    /// The first edge that follows, or the first encoding.
    Link Next;
    /// Longer texts come first.
    Link Sibling;
    LastBase Base;
  };

  /// What the number in a hole may be, and what it does.
  struct Rule {
    isa::Leeway Values;
    /// All ones for the end of a range of registers, which counts from its
    /// start.
    uint32_t RelativeMask = 0;
    /// With the number, this many registers of that file are used.
    enum Files : uint8_t { NoFile, Vgprs, Sgprs } File = NoFile;
    uint8_t Count = 0;
  };

  struct Encoding {
    isa::Instruction Model; ///< With every number at its Min.
    /// The registers that no rule counts.
    uint16_t VgprsUsed, SgprsUsed;
    uint32_t FirstRule;
    Link Sibling;
    bool NeedsValidation;
  };

  static unsigned bucketOf(llvm::StringRef Mnemonic, const isa::Target &Target);
  uint32_t stamp(const isa::Target &Target) const {
    return 4 * Generation + 2 * Reader.hasNamedRegisters() + Target.Wave64;
  }
  const char *walk(llvm::StringRef Mnemonic, const InputStack::Frame &Text,
                   const isa::Target &Target, ScannedInstruction &Result,
                   Filling *Notes);
  [[gnu::noinline]] bool fillAndNote(llvm::StringRef Mnemonic,
                                     const InputStack::Frame &Text,
                                     const isa::Target &Target, Filling &Notes,
                                     ScannedInstruction &Result);
  bool encodeSomehow(Link First, llvm::ArrayRef<int64_t> Numbers,
                     const isa::Target &Target,
                     ScannedInstruction &Result) const;
  bool encode(const Encoding &Way, llvm::ArrayRef<int64_t> Numbers,
              const isa::Target &Target, ScannedInstruction &Result) const;
  Link *addText(Link *From, llvm::StringRef Text, Edge::Ends End,
                Hole::Kinds Kind);
  Link *addEdge(Link *From, llvm::StringRef Text, Edge::Ends End,
                Hole::Kinds Kind);
  Encoding makeEncoding(const Example &Line, const isa::Target &Target);
  static bool describeRegisters(isa::RegRange Regs, llvm::ArrayRef<Hole> Holes,
                                Rule *Rules);

  HoleReader Reader;
  std::array<Link, 1 << BucketBits> Buckets = {};
  std::vector<Edge> Edges{1};
  std::vector<Encoding> Encodings{1};
  std::vector<Rule> Rules;
  /// How often they have been emptied, plus one.
  uint32_t Generation = 1;
};

} // namespace dotasm::assembler

#endif // DOTASM_ASM_STENCILS_H
