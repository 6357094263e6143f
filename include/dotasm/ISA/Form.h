// The generated tables: one Form for each encoding of each instruction on each
// family. td/ says what the enumerations mean.

#ifndef DOTASM_ISA_FORM_H
#define DOTASM_ISA_FORM_H

#include "dotasm/ISA/Target.h"

#include <initializer_list>

namespace dotasm::isa {

/// A set of the members of one enumeration.
template <typename Enum, typename Word> struct EnumSet {
  Word Bits = 0;

  static constexpr EnumSet of(std::initializer_list<Enum> Members) {
    EnumSet Set;
    for (Enum Member : Members)
      Set.add(Member);
    return Set;
  }
  constexpr bool has(Enum Member) const { return Bits >> unsigned(Member) & 1; }
  constexpr void add(Enum Member) { Bits |= Word(1) << unsigned(Member); }
  constexpr void remove(Enum Member) { Bits &= ~(Word(1) << unsigned(Member)); }
  constexpr bool overlaps(EnumSet Other) const { return Bits & Other.Bits; }
  constexpr bool empty() const { return !Bits; }
};
using AcceptSet = EnumSet<Accept, uint16_t>;
using ImpliedSet = EnumSet<Implied, uint8_t>;
using EventSet = EnumSet<WaitEvent, uint8_t>;
using CounterSet = EnumSet<Counter, uint16_t>;
using TraitSet = EnumSet<Trait, uint32_t>;
using ModifierSet = EnumSet<Modifier, uint64_t>;
static_assert(NumAccepts <= 16 && NumTraits <= 32 && NumModifiers <= 64);

inline constexpr unsigned MaxWords = 5;
inline constexpr uint8_t NoBit = 0xff;

/// Up to two runs of bits; the second holds the upper bits of the value.
struct Field {
  uint8_t Low = 0, Width = 0, Low2 = 0, Width2 = 0;

  unsigned width() const { return Width + Width2; }
  uint32_t max() const { return mask(width()); }
  uint32_t get(const uint32_t *Words) const {
    uint32_t Value = Words[Low / 32] >> Low % 32 & mask(Width);
    if (Width2)
      Value |= (Words[Low2 / 32] >> Low2 % 32 & mask(Width2)) << Width;
    return Value;
  }
  void set(uint32_t *Words, uint32_t Value) const {
    setRun(Words, Low, Width, Value);
    if (Width2)
      setRun(Words, Low2, Width2, Value >> Width);
  }

private:
  static uint32_t mask(unsigned Bits) { return (uint64_t(1) << Bits) - 1; }
  static void setRun(uint32_t *Words, unsigned At, unsigned Bits,
                     uint32_t Value) {
    uint32_t &Word = Words[At / 32];
    Word = (Word & ~(mask(Bits) << At % 32)) | (Value & mask(Bits)) << At % 32;
  }
};

/// Count elements of Width bits, the first in the lowest bits.
struct Type {
  ElementKind Kind = ElementKind::Untyped;
  uint8_t Width = 0;
  uint8_t Count = 0;

  unsigned bits() const { return Width * Count; }
  unsigned registers() const { return (bits() + 31) / 32; }
  bool isFloat() const {
    return Kind == ElementKind::Float || Kind == ElementKind::BFloat ||
           Kind == ElementKind::MixedFloat;
  }
  bool operator==(const Type &) const = default;
};

constexpr bool shareBits(Part A, Part B) {
  return A == B || A == Part::Whole || B == Part::Whole;
}

/// 0, 1 or 2 for a source, as its bit in op_sel and the like; else NoBit.
constexpr unsigned sourceIndex(Role R) {
  return R == Role::Src0   ? 0
         : R == Role::Src1 ? 1
         : R == Role::Src2 ? 2
                           : NoBit;
}

struct OperandInfo {
  Role Plays;
  Coding Coded;
  Notation Written;
  Sizing Size;
  Part Uses;
  ConstantKind Constants;
  Type ValueType;
  uint8_t Registers[2]; ///< In wave32 and wave64, before modifiers have a say.
  /// How many VGPRs go into the field as they are, whatever else is written;
  /// NoBit if that depends on anything.
  uint8_t PlainVgprs;
  bool IsRead : 1, IsWritten : 1, Hidden : 1, Optional : 1;
  AcceptSet Accepts;
  Field Bits;
  uint8_t NegBit, AbsBit, SextBit, HighBit;
  /// Where its two bits are in Instruction::Banks; 8 if it has none.
  uint8_t BankShift = 8;

  /// Whether modifiers or other operands decide how many registers it has.
  bool hasVariableSize() const {
    return Size != Sizing::ByType && Size != Sizing::ByWaveSize;
  }
};

struct ModifierInfo {
  Modifier Sets;
  Notation Written;
  uint8_t Bias;
  bool Shown : 1, Required : 1, IsSigned : 1, IsRotated : 1;
  Field Bits;                ///< For a list, a bit for each element.
  int32_t Default, Min, Max; ///< For a list, Max has the bits that may be set.
};

namespace tables {
extern const char Strings[];
extern const OperandInfo Operands[];
extern const ModifierInfo Modifiers[];
} // namespace tables

struct Form {
  ModifierSet HasModifiers, NeedsModifiers;
  ProcessorSet Processors;
  uint32_t Base[MaxWords]; ///< The words with every modifier at its default.
  uint32_t Identity[3]; ///< The bits of Base that tell this form from others.
  uint32_t Free[MaxWords]; ///< The bits that operands and modifiers may change.
  uint32_t NameAt, SuffixAt;
  TraitSet Traits;
  uint16_t Record; ///< Shared by all the forms of one record in td/.
  uint16_t Opcode;
  uint16_t OperandsAt, ModifiersAt;
  Field OpcodeBits;
  uint8_t NameLength, NumOperands, NumModifiers;
  uint8_t NumWritten, NumOptional; ///< Operands in the text.
  uint8_t NumWords;                ///< Without a literal.
  uint8_t OperandOf[NumRoles];     ///< Index of the operand, or NoBit.
  Family Generation;
  Format Kind;
  Extension Extended;
  Unit Runs;
  InstructionClass Class; ///< classify() allows for dual instructions.

  Operation Semantics;
  Flow Flows;
  Predicate Condition;
  uint8_t Parameter;
  ImpliedSet ImpliedReads, ImpliedWrites;
  EventSet Events; ///< Instruction::events() allows for modifiers.
  MemorySpace Space;
  MemoryAccess Access;
  Type InMemory; ///< What is moved at one address.
  /// The counters outside the WaitModel that count it. Where the family lacks
  /// one, Events does the job.
  CounterSet OwnCounters = {};

  /// The family's own spelling, without a suffix.
  llvm::StringRef name() const {
    return {tables::Strings + NameAt, NameLength};
  }
  llvm::StringRef suffix() const { return tables::Strings + SuffixAt; }
  llvm::ArrayRef<OperandInfo> operands() const {
    return {tables::Operands + OperandsAt, NumOperands};
  }
  llvm::ArrayRef<ModifierInfo> modifiers() const {
    return {tables::Modifiers + ModifiersAt, NumModifiers};
  }
  const OperandInfo *operand(Role R) const {
    uint8_t Index = OperandOf[unsigned(R)];
    return Index == NoBit ? nullptr : &tables::Operands[OperandsAt + Index];
  }
  const ModifierInfo *modifier(Modifier M) const {
    if (!HasModifiers.has(M))
      return nullptr;
    const ModifierInfo *Info = tables::Modifiers + ModifiersAt;
    while (Info->Sets != M)
      ++Info;
    return Info;
  }
  bool is(Trait T) const { return Traits.has(T); }
  /// Whether its whole family has the feature.
  bool has(Feature F) const { return isa::has(Generation, F); }

  /// SOP1, SOP2, SOPC, SOPK and SOPP.
  bool isScalarAlu() const { return Runs == Unit::ScalarAlu; }
  bool isVectorAlu() const { return Runs == Unit::VectorAlu; }
  /// FLAT with its segments, MUBUF, MTBUF, images and tensors.
  bool isVectorMemory() const { return Runs == Unit::VectorMemory; }
  bool isDualHalf() const {
    return Kind == Format::VopdX || Kind == Format::VopdY;
  }
};

namespace tables {
extern const Form Forms[];
} // namespace tables

/// Every form. Those of one record and family are adjacent.
llvm::ArrayRef<Form> forms();

/// One way to spell an instruction, and what it means on each family.
struct Mnemonic {
  uint32_t NameAt;
  uint16_t First[NumFamilies];
  uint8_t Count[NumFamilies];
  uint8_t NameLength;

  llvm::StringRef name() const {
    return {tables::Strings + NameAt, NameLength};
  }
  /// In the order that the matcher tries them.
  llvm::ArrayRef<Form> forms(Family F) const {
    return {tables::Forms + First[unsigned(F)], Count[unsigned(F)]};
  }
  ProcessorSet processors() const;
};

/// In alphabetical order.
llvm::ArrayRef<Mnemonic> mnemonics();
/// Name is in lower case and has no suffix.
const Mnemonic *findMnemonic(llvm::StringRef Name);

} // namespace dotasm::isa

#endif // DOTASM_ISA_FORM_H
