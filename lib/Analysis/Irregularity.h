// A place where control goes astray, or where it cannot be followed.

#ifndef DOTASM_LIB_ANALYSIS_IRREGULARITY_H
#define DOTASM_LIB_ANALYSIS_IRREGULARITY_H

#include <cstdint>

namespace dotasm::analysis {

struct Irregularity {
  enum Kinds : uint8_t {
    EntryRunsOffEnd,
    BranchRunsOffEnd,
    RunsOffEnd,
    EntryIsData,
    RunsIntoData,     ///< At Other.
    BranchIntoMiddle, ///< Of the instruction at Other.
    /// Of words at Other that nothing reaches, and that may be mere data.
    BranchIntoSkipped,
    BranchOutOfCode,
    CallOutOfCode,
    OpaqueInstruction,
    UnknownCall,
    UnknownJump,
    TooManyCalls,
    /// It leads to Other with VGPR banks that differ from another path's.
    BanksDisagree,
  };

  Kinds Kind;
  uint64_t Address; ///< Of the instruction to blame.
  uint64_t Other = 0;
};

} // namespace dotasm::analysis

#endif // DOTASM_LIB_ANALYSIS_IRREGULARITY_H
