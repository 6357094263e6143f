// The rules whose breach an inserted instruction can mend: waits and hazards.
// They make no messages, so that the checker and lib/Insert can share them.
//
// Each goes on from a violation as if its cure were there. So one fault gives
// one violation, and the code with all the cures has none.

#ifndef DOTASM_LIB_CHECK_SEARCH_H
#define DOTASM_LIB_CHECK_SEARCH_H

#include "Analysis/Dataflow.h"
#include "Analysis/Program.h"

#include "dotasm/ISA/Cure.h"

#include <functional>

namespace dotasm::check {

using namespace analysis;

struct Violation {
  enum Kinds : uint8_t {
    RegisterInFlight,
    LdsWriteAtBarrier,
    LdsReadAtBarrier,
    LdsBeingLoaded,
    /// The instruction at At ends a block that must leave something finished.
    BlockEnd,
    /// It leads to code that cannot be seen.
    UnknownCode,
    AtFunctionEntry,
    Hazardous,
    /// It overwrites what an export or a replay may yet read.
    SourceInUse,
  };
  /// An operation in flight. Without registers, it writes LDS.
  struct Awaited {
    isa::RegRange Regs;
    uint32_t Index;
  };

  Kinds Kind;
  Point At;
  isa::Cure Remedy; ///< To go right before At.
  const Access *Operand = nullptr;
  isa::RegRange Regs;
  uint32_t Cause = NoIndex; ///< The earlier step, where the rule keeps it.
  isa::Feature Hazard = {};
  bool IsUnconfirmed = false;
  llvm::SmallVector<Awaited, 1> Loads;
};

/// Operations in flight, by what they write.
struct PendingWrites {
  RegisterSet Registers;
  bool LdsWrites = false;

  /// No registers stand for LDS.
  bool has(isa::RegRange Regs) const {
    return Regs.Count ? Registers.overlaps(Regs) : LdsWrites;
  }
  void add(isa::RegRange Regs) {
    Registers.add(Regs);
    LdsWrites |= !Regs.Count;
  }
};

struct SearchOptions {
  isa::FeatureSet Hazards = ~isa::FeatureSet(0);
  /// The addresses at which to look also for what may be harmless: the
  /// unconfirmed rules, and LDS reads that are in flight at a barrier.
  std::function<bool(uint64_t)> IsCautiousAt;
  /// Leave nothing pending for code that cannot be seen.
  bool GuardsUnknownCode = false;
  /// Fill in Search::Prevented.
  bool Probes = false;
  /// What must have finished at the end of a block.
  const llvm::DenseMap<uint32_t, PendingWrites> *Demands = nullptr;
  /// The blocks at whose end all that is in flight is taken to have finished.
  const llvm::BitVector *Assumed = nullptr;
  /// Past this block, the search ends as soon as nothing is pending.
  uint32_t MayEndAfter = NoIndex;
  /// Many blocks are copies; see Passages.h.
  bool Recalls = false;
  /// A rule may fill in Search::Suspects in place of Found.
  bool Screens = false;
  /// Those of such a search on the same paths or more. No other operation needs
  /// to be followed.
  const PendingWrites *Followed = nullptr;
};

struct Search : SearchOptions {
  const Program &P;
  const FlowGraph &Graph;
  std::vector<Violation> Found;
  /// What each instruction would violate without those inserted right before.
  std::vector<Violation> Prevented;
  /// The last block at which something was assumed to have finished.
  std::optional<uint32_t> LastAssumption;
  bool HasEndedEarly = false;
  /// Set by a rule that looks at the blocks around the one that it is in.
  bool HasLookedAround = false;
  /// The operations that some path does not wait for, if there are any.
  std::optional<PendingWrites> Suspects;

  bool isCautious(const Step &S) const {
    return IsCautiousAt && !S.IsInserted && IsCautiousAt(P.Steps.addressOf(S));
  }
  bool looksFor(isa::Feature Hazard) const {
    return Hazards >> unsigned(Hazard) & 1 &&
           isa::hazardOf(Hazard).affects(P.target());
  }
  void add(Violation &&New) {
    P.Steps.effort().spend(Effort::Violation);
    Found.push_back(std::move(New));
  }
  void addHazard(isa::Feature Hazard, Visit &V, const isa::Cure &Remedy,
                 const Access *Operand = nullptr, uint32_t Cause = NoIndex) {
    if (V.flag())
      add({Violation::Hazardous, V, Remedy, Operand,
           Operand ? Operand->Regs : isa::RegRange(), Cause, Hazard});
  }
  /// Compilers take a call and a return to end every hazard.
  bool endsHazards(Exit How) const {
    return How == Exit::Hidden || P.Around.IsCompiled;
  }
  /// Whether control may go from B to code that knows nothing of what is
  /// pending.
  bool leavesSight(const Block &B) const {
    return B.Leaves == Exit::Hidden ||
           (B.Leaves == Exit::Return && B.Successors.empty());
  }
};

using Finder = void (*)(Search &);
void findMissingWaits(Search &Task);
void findMissingOwnWaits(Search &Task);
void findMissingReplayWaits(Search &Task);
/// Whether those two can find anything.
bool hasOtherCounters(const Program &P);
/// Any wait for loads may end the need for one of the later ones.
inline constexpr Finder WaitFinders[] = {findMissingWaits, findMissingOwnWaits,
                                         findMissingReplayWaits};
void findMemoryHazards(Search &Task);
void findVectorHazards(Search &Task);
void findDppToDualHazards(Search &Task);
void findExpertModeHazards(Search &Task);
void findMaskWriteHazards(Search &Task);
void findSgprReadHazards(Search &Task);
void findCoexecutionHazards(Search &Task);
void findScratchBaseHazards(Search &Task);
inline constexpr Finder HazardFinders[] = {
    findVectorHazards,      findDppToDualHazards,  findExpertModeHazards,
    findMemoryHazards,      findMaskWriteHazards,  findSgprReadHazards,
    findCoexecutionHazards, findScratchBaseHazards};

} // namespace dotasm::check

#endif // DOTASM_LIB_CHECK_SEARCH_H
