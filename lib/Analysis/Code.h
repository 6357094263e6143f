// The decoded instructions that the analyses share.

#ifndef DOTASM_LIB_ANALYSIS_CODE_H
#define DOTASM_LIB_ANALYSIS_CODE_H

#include "Analysis/Effort.h"
#include "Analysis/Patterns.h"
#include "Analysis/RegisterSet.h"

#include "dotasm/ISA/Waits.h"

#include "llvm/ADT/DenseMap.h"

#include <bitset>
#include <functional>
#include <span>
#include <vector>

namespace dotasm::analysis {

/// Instruction words at their address. They need not be linked, nor in a file.
struct CodeSection {
  uint64_t Address = 0;
  llvm::ArrayRef<uint8_t> Bytes;
  /// If given, whoever encoded the words says which instruction starts at an
  /// address. Only those for which it gives null are decoded.
  std::function<const isa::Form *(uint64_t Address)> FormAt;
};

/// The instructions of one section that have been reached so far, in the order
/// of their discovery.
class Code {
public:
  Code(CodeSection Home, const isa::Target &Target, Effort &Work)
      : Home(std::move(Home)), Target(Target), Work(Work) {}

  /// Makes room for that many bytes of instructions.
  void reserve(size_t Bytes);
  /// Appends the instruction at Offset. False if the words there are none.
  bool decodeAt(uint32_t Offset);
  /// Appends up to Most instructions from Offset on, as long as they are quick
  /// to decode, lead only to the next and end by End. Returns where they end.
  uint32_t decodeStraight(uint32_t Offset, uint32_t End, uint32_t Most);
  /// The isa::Instruction::Banks of those that are decoded from now on.
  void useBanks(uint8_t Banks) { NextBanks = Banks; }
  uint8_t banksAt(uint32_t Offset) const {
    return BanksByOffset.empty() ? 0 : BanksByOffset.lookup(Offset);
  }
  /// Those in force after S.
  uint8_t banksAfter(const Step &S) const {
    return S.operation() == isa::Operation::SetVgprBanks ? Home.Bytes[S.Offset]
                                                         : banksAt(S.Offset);
  }

  /// Forgets the steps from Index on.
  void truncate(uint32_t Index);

  /// An instruction that goes before the step at Index or, with IsAfter, right
  /// behind it and in its block.
  struct Insertion {
    uint32_t Index;
    bool IsAfter;
    isa::Instruction Added;
  };
  /// A copy with more instructions, which must come in the order of their
  /// places. The copy cannot decode further.
  Code with(llvm::ArrayRef<Insertion> Insertions) const;

  uint32_t size() const { return Steps.size(); }
  const Step &operator[](uint32_t Index) const { return Steps[Index]; }
  const std::vector<Step> &steps() const { return Steps; }

  /// Whether any instruction has that operation, trait, own counter or memory.
  bool has(isa::Operation Op) const { return Operations[unsigned(Op)]; }
  bool has(isa::Trait T) const { return Traits.has(T); }
  bool has(isa::Counter C) const { return OwnCounters.has(C); }
  bool has(isa::MemorySpace Space) const { return Spaces.has(Space); }
  /// One past the highest register of File that is used, counted from its
  /// first.
  unsigned countUsed(isa::RegRange File) const;

  std::span<const Access> accesses(const Step &S) const {
    return {Accesses.data() + S.FirstAccess, S.NumAccesses};
  }
  /// Null if no register plays that role in the first half.
  const Access *find(const Step &S, isa::Role Plays) const;
  bool reads(const Step &S, isa::RegRange Regs) const;
  bool writes(const Step &S, isa::RegRange Regs) const;

  /// For a step that waitsForCounters(), and one that waitsForAlu().
  const isa::WaitCounts &waitCounts(const Step &S) const {
    return Waits[S.WaitIndex].Counts;
  }
  const isa::AluWait &aluWait(const Step &S) const {
    return Waits[S.WaitIndex].Alu;
  }
  /// How many of the next instructions S makes a clause of; mostly 0.
  unsigned clauseLength(const Step &S) const;
  /// The whole instruction, for its constants and modifiers.
  isa::Instruction instruction(const Step &S) const;

  const CodeSection &section() const { return Home; }
  const isa::Target &target() const { return Target; }
  /// What the analyses of this code spend from.
  Effort &effort() const { return Work; }
  uint64_t addressOf(const Step &S) const { return Home.Address + S.Offset; }

private:
  struct Wait {
    isa::WaitCounts Counts;
    isa::AluWait Alu;
  };

  std::optional<isa::Instruction> decode(uint32_t Offset) const;
  bool appendUnknown(uint32_t Offset);
  FormWords wordsAt(uint32_t Offset) const;
  bool appendLike(const Pattern &Like, const FormWords &Words, uint32_t Offset);
  bool appendByPattern(uint32_t Offset);
  bool appendDecoded(uint32_t Offset);
  void append(const isa::Instruction &I, uint32_t Offset, bool IsInserted);
  void
  appendAccesses(const isa::Instruction &I, Step &S,
                 llvm::SmallVectorImpl<const isa::OperandInfo *> &Operands);
  uint32_t internWait(const isa::Instruction &I);

  CodeSection Home;
  isa::Target Target;
  Effort &Work;
  std::vector<Step> Steps;
  llvm::SmallVector<Access, 0> Accesses;
  std::vector<Wait> Waits;
  llvm::DenseMap<uint32_t, uint32_t> WaitByWord;
  std::vector<isa::Instruction> Inserted;
  std::bitset<isa::NumOperations> Operations;
  isa::TraitSet Traits;
  isa::EnumSet<isa::MemorySpace, uint8_t> Spaces;
  isa::CounterSet OwnCounters;
  uint8_t NextBanks = 0;
  llvm::DenseMap<uint32_t, uint8_t> BanksByOffset; ///< Empty while all are 0.
  Patterns Seen;
};

} // namespace dotasm::analysis

#endif // DOTASM_LIB_ANALYSIS_CODE_H
