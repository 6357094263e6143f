// The register side of a vector memory instruction: what moves between a lane's
// VGPRs and one place in memory, whichever memory that is.

#ifndef DOTASM_LIB_EMU_TRANSFER_H
#define DOTASM_LIB_EMU_TRANSFER_H

#include "Memory/AtomicUpdate.h"
#include "Semantics/Computation.h"

namespace dotasm::emu {

class Transfer {
public:
  static constexpr unsigned MaxBytes = 16;

  /// Part is 1 for the second address of an instruction that has two.
  static std::optional<Transfer> of(const isa::Instruction &I,
                                    unsigned Part = 0);

  /// A load's registers. One into LDS goes by way of the spare row.
  static isa::Operand resultOf(const isa::Instruction &I);
  /// A plain load or store of rows that no instruction names.
  static Transfer ofRows(isa::MemoryAccess Access, unsigned Bytes,
                         unsigned FirstRow);
  /// Updates a dword with the spare row, which gets the old value.
  static Transfer ofCounter(const isa::Form &F);

  /// For a load of one or two dwords: twice as many.
  Transfer doubled() const;

  isa::MemoryAccess access() const { return Access; }
  unsigned bytes() const { return Bytes; }
  bool reads() const { return Access != isa::MemoryAccess::Stores; }
  /// For a load of whole registers, the first one's row.
  std::optional<unsigned> loadedRows() const {
    return MoveDwords && reads() ? std::optional(FirstRow) : std::nullopt;
  }
  bool writes() const { return Access != isa::MemoryAccess::Loads; }

  /// In the order of the lanes. Range is as RowKernels::Load takes it.
  [[gnu::always_inline]] void
  apply(Wave &W, unsigned Bank, uint32_t Lanes, uint8_t *Base,
        const Row &Offsets, RowRange Range = RowKernels::UnknownRange) const {
    if (MoveDwords && reads() && Lanes == UINT32_MAX)
      return W.Host->Load[Bytes / 4 - 1](W.Banks[Bank][FirstRow].data(), Base,
                                         Offsets.data(), Range);
    if (MoveDwords)
      return MoveDwords(&W.Banks[Bank][FirstRow], Lanes, Base, Offsets);
    applyToParts(W, Bank, Lanes, Base, Offsets);
  }
  void apply(Wave &W, unsigned Lane, uint8_t *Place) const;
  void count(Traffic &Moved, uint32_t Lanes) const {
    unsigned Count = Lanes == UINT32_MAX ? BankLanes : std::popcount(Lanes);
    if (reads())
      Moved.Read += Count * Bytes;
    if (writes())
      Moved.Written += Count * Bytes;
  }

private:
  void applyToParts(Wave &W, unsigned Bank, uint32_t Lanes, uint8_t *Base,
                    const Row &Offsets) const;

  using Mover = void (*)(Row *Registers, uint32_t Lanes, uint8_t *Base,
                         const Row &Offsets);

  isa::MemoryAccess Access = isa::MemoryAccess::Loads;
  uint8_t Bytes = 0;
  bool IsSigned = false;
  /// For a load or store of whole registers from FirstRow on.
  uint16_t FirstRow = 0;
  Mover MoveDwords = nullptr;
  Destination Result;
  Source Data[2];
  std::optional<AtomicUpdate> Update;
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_TRANSFER_H
