// The register side of a vector memory instruction: what moves between a lane's
// VGPRs and one place in memory, whichever memory that is.

#ifndef DOTASM_LIB_EMU_TRANSFER_H
#define DOTASM_LIB_EMU_TRANSFER_H

#include "Operands.h"

namespace dotasm::emu {

/// Where each lane of a bank finds its bytes.
using HostPlaces = std::array<uint8_t *, BankLanes>;

/// A read-modify-write by the instruction's operation.
class AtomicUpdate {
public:
  static std::optional<AtomicUpdate> of(const isa::Form &F);
  /// Returns the old value.
  uint64_t apply(uint8_t *Place, uint64_t Data0, uint64_t Data1,
                 FloatMode Mode) const;

private:
  Formula Combines;
};

class Transfer {
public:
  static constexpr unsigned MaxBytes = 16;

  /// Part is 1 for the second address of an instruction that has two.
  static std::optional<Transfer> of(const isa::Instruction &I,
                                    unsigned Part = 0);

  isa::MemoryAccess access() const { return Access; }
  unsigned bytes() const { return Bytes; }
  bool reads() const { return Access != isa::MemoryAccess::Stores; }
  bool writes() const { return Access != isa::MemoryAccess::Loads; }

  /// In the order of the lanes.
  void apply(Wave &W, unsigned Bank, uint32_t Lanes,
             const HostPlaces &Places) const;
  void apply(Wave &W, unsigned Lane, uint8_t *Place) const;
  void count(Traffic &Moved, unsigned Lanes) const {
    Moved.Read += reads() * Lanes * Bytes;
    Moved.Written += writes() * Lanes * Bytes;
  }

private:
  using Mover = void (*)(Row *Registers, uint32_t Lanes, const HostPlaces &);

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
