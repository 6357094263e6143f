// The state of one wave.

#ifndef DOTASM_LIB_EMU_WAVE_H
#define DOTASM_LIB_EMU_WAVE_H

#include "Core/Lanes.h"
#include "Core/Problem.h"
#include "Observers/PendingLoads.h"
#include "Semantics/Numbers.h"

#include <cstring>

namespace dotasm::emu {

class Recorder;
class Workgroup;

struct Wave {
  enum States : uint8_t { Running, AtBarrier, Ended, Failed };

  Wave(Workgroup &Group, unsigned Index, unsigned Size)
      : Group(Group), AllLanes(lowBits(Size)), Index(Index), Size(Size) {
    for (auto &Bank : Banks)
      std::fill_n(&Bank[ZeroRows], 2, Row{});
  }

  Workgroup &Group;
  const RowKernels *Host = &baseline::Kernels;
  const DecodedInstruction *Current = nullptr, *Next = nullptr;
  uint64_t Executed = 0; ///< Instructions.
  const uint64_t AllLanes;
  /// Lanes that DPP has switched off for the current instruction.
  uint64_t Suppressed = 0;
  /// The lanes of the last flat access that went to LDS.
  uint64_t FlatLdsLanes = 0;
  /// Null unless the wave is observed.
  Recorder *Recording = nullptr;
  FloatMode Mode;
  const uint8_t Index, Size;
  States State = Running;

  /// Barriers that it has signalled, and that it has passed.
  uint64_t Signals = 0, Passed = 0;
  /// The first operation of each queue that was not complete at the last
  /// signal.
  std::array<uint64_t, isa::NumQueues> UnfinishedAtSignal = {};
  uint32_t FlatScratch[2] = {}, SchedulingMode = 0;
  /// Interleaved by dwords, as the hardware has it. Grows as it is used.
  std::vector<uint32_t> Scratch;

  /// By isa::Reg. SCC is 0 or 1.
  uint32_t Scalars[isa::reg::Vgpr0];
  PendingLoads Pending;
  alignas(64) Row Banks[2][NumRows];

  unsigned numBanks() const { return Size / BankLanes; }
  uint32_t &vgpr(unsigned Number, unsigned Lane) {
    return Banks[Lane / BankLanes][Number][Lane % BankLanes];
  }
  uint64_t scalarPair(isa::Reg R) const {
    return Scalars[R] | uint64_t(Scalars[R + 1]) << 32;
  }
  uint64_t mask(isa::Reg R) const { return scalarPair(R) & AllLanes; }
  uint64_t exec() const { return mask(isa::reg::ExecLo); }
  uint64_t activeLanes() const { return exec() & ~Suppressed; }
  uint32_t &scc() { return Scalars[isa::reg::Scc]; }

  /// Stops the wave at its current instruction. The caller may add to the
  /// result.
  Problem &fail(Fault::Kinds Kind, const llvm::Twine &Message,
                std::optional<unsigned> Lane = std::nullopt);
  /// The same for a fault that the launch could have allowed.
  Problem &fail(Allowance Class, const llvm::Twine &Message,
                std::optional<unsigned> Lane = std::nullopt);
  bool isAllowed(Allowance Class) const;
  bool hasFailed() const { return State == Failed; }
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_WAVE_H
