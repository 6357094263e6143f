// Finds the bytes of a section that hold an address or a distance, so that they
// can be written as expressions that stay right when the source is edited.

#ifndef DOTASM_DISASM_REFERENCES_H
#define DOTASM_DISASM_REFERENCES_H

#include "Outline.h"

namespace dotasm::disasm {

/// Relocations say where they are. Linked code has none left, so it is also
/// searched for the literals that are added to the result of s_getpc_b64.
class ReferenceFinder {
public:
  ReferenceFinder(const codeobject::CodeObject &Object, uint32_t SectionIndex,
                  Labels &Names)
      : Object(Object), Home(Object.Sections[SectionIndex]),
        HomeIndex(SectionIndex), Names(Names) {}

  /// Takes the instructions in order.
  void visit(const isa::Instruction &I, uint64_t Offset) {
    if (I.operation() == isa::Operation::GetPc || Offset < WindowEnd)
      followPc(I, Offset);
    if (I.operation() == isa::Operation::AddPc && I.hasWideLiteral())
      followJump(I, Offset);
  }
  /// Takes the kernels whose descriptors are in the section.
  void visit(const codeobject::Kernel &K);
  llvm::Expected<std::vector<Reference>> finish();

  const codeobject::Relocation *relocationAt(uint64_t Offset) const;

private:
  enum class Use { Low, High, Subtracted, Whole };

  void followPc(const isa::Instruction &I, uint64_t Offset);
  void followJump(const isa::Instruction &I, uint64_t Offset);
  /// The literal at Offset is part of the way from the saved PC to Distance
  /// bytes beyond it. Bias is what the code adds to it besides.
  void addDistance(uint64_t Offset, Use How, int64_t Distance,
                   int64_t Bias = 0);
  /// Whose address a slot holds; empty if source cannot ask for such a slot.
  llvm::StringRef symbolInGot(const codeobject::Section &Got, uint64_t Address);
  void addLinked(uint64_t Offset, Use How, uint64_t Address);
  llvm::Expected<Reference> describe(const codeobject::Relocation &R);
  /// The relocation's target, less Bias. The name is empty for a number.
  llvm::Expected<Labels::Expression> targetOf(const codeobject::Relocation &R,
                                              int64_t Bias);
  std::optional<Labels::Expression> expressionAt(uint64_t Address);
  /// The distance from a saved PC to the literal of the current instruction.
  std::string sincePc(uint64_t PcOffset);

  const codeobject::CodeObject &Object;
  const codeobject::Section &Home;
  uint32_t HomeIndex;
  Labels &Names;
  std::vector<Reference> Found;
  /// For relocated literals, the PC that they are added to.
  llvm::DenseMap<uint64_t, uint64_t> PcOfLiteral;

  // The latest s_getpc_b64.
  uint64_t Pc = 0, WindowEnd = 0;
  isa::Reg PcRegister = 0;
  std::optional<int32_t> LowHalf;
};

} // namespace dotasm::disasm

#endif // DOTASM_DISASM_REFERENCES_H
