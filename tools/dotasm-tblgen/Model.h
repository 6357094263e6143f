// The descriptions, crossed into forms and checked.

#ifndef DOTASM_TBLGEN_MODEL_H
#define DOTASM_TBLGEN_MODEL_H

#include "llvm/TableGen/Record.h"

#include <array>

namespace dotasm::tblgen {

inline constexpr int None = -1;

/// A bit for each processor, in the order that they are written.
using ProcessorSet = uint64_t;

/// The defs of a class in the order that they are written.
std::vector<const llvm::Record *> defsInOrder(const llvm::RecordKeeper &Records,
                                              llvm::StringRef Class);

/// Whether the list in a field of R has the def of that name.
bool lists(const llvm::Record *R, llvm::StringRef Field, llvm::StringRef Name);

/// The bits of an instruction without its literal.
struct Words {
  static constexpr unsigned Most = 5, Identifying = 3;
  std::array<uint32_t, Most> Word = {};

  bool test(int Bit) const { return Word[Bit / 32] >> Bit % 32 & 1; }
  void set(int Bit, bool Value = true) {
    Word[Bit / 32] &= ~(1U << Bit % 32);
    Word[Bit / 32] |= uint32_t(Value) << Bit % 32;
  }
  bool operator==(const Words &) const = default;
};

/// The position of each bit of a value, lowest first.
using BitList = llvm::SmallVector<int, 24>;
BitList bitsOf(const llvm::Record *Field);

struct OperandModel {
  const llvm::Record *Operand, *Slot, *Role;
  std::vector<const llvm::Record *> Accepts;
  int NegBit = None, AbsBit = None, SextBit = None, HighBit = None;
  int Bank = None;

  /// Whether the text may leave it out, as it may a VCC that has no field.
  bool isOptional() const;
};

struct ModifierModel {
  const llvm::Record *Setting;
  BitList Bits;
  int64_t Default, Min, Max;
};

struct FormModel {
  const llvm::Record *Instruction, *Encoding;
  unsigned RecordIndex;
  const llvm::Record *Family;
  int64_t Opcode;
  ProcessorSet Processors;
  Words Base, Identity, Free;
  std::vector<OperandModel> Operands;
  std::vector<ModifierModel> Modifiers;

  /// The spelling that its family prints.
  llvm::StringRef name() const;
  /// The others that its family accepts.
  std::vector<llvm::StringRef> otherNames() const;
  bool is(llvm::StringRef Trait) const;
  bool isSecondHalf() const;
  bool has(llvm::StringRef Feature) const;
};

/// A bit for each processor of Family that has what an Available record needs.
ProcessorSet processorsWith(const llvm::Record *Available,
                            const llvm::Record *Family);

/// Stops with a located error at overlapping fields, oversized opcodes and
/// words that two forms could claim.
std::vector<FormModel> buildForms(const llvm::RecordKeeper &Records);

} // namespace dotasm::tblgen

#endif // DOTASM_TBLGEN_MODEL_H
