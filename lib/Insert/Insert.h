// Works out the waits, hazard cures and delays that code lacks, by the
// checker's own rules. It changes nothing itself: the assembler puts them in.

#ifndef DOTASM_LIB_INSERT_INSERT_H
#define DOTASM_LIB_INSERT_INSERT_H

#include "Analysis/Code.h"

namespace dotasm::insert {

struct Wanted {
  bool Waits = false, Hazards = false, Delays = false;
};

/// Branch offsets and the literals that lead to code must be filled in.
using Section = analysis::CodeSection;

/// A kernel or a function.
struct Entry {
  uint64_t Address;
  bool Wave64, IsKernel;
  uint64_t Size = 0; ///< 0 if it is not known.
};

struct Region {
  uint64_t Begin, End;
  Wanted What;
};

struct Insertion {
  uint64_t Address; ///< Of an instruction that is there.
  /// It goes right behind that instruction, before any label or alignment.
  /// Otherwise it goes before it and after its labels, so that every path runs
  /// it.
  bool After;
  isa::Instruction Instruction;
  llvm::StringRef Why; ///< A few words, which last as long as the program.
};

/// Sections and Regions are ascending, and nothing is inserted outside of the
/// latter. IsCompiled is as in analysis::Layout. The result is in the order of
/// the code. Throws analysis::TooMuchWork once Allowance is spent.
std::vector<Insertion> plan(const isa::Target &Target,
                            llvm::ArrayRef<Section> Sections,
                            llvm::ArrayRef<Entry> Entries,
                            llvm::ArrayRef<Region> Regions, bool IsCompiled,
                            uint64_t Allowance = UINT64_MAX);

} // namespace dotasm::insert

#endif // DOTASM_LIB_INSERT_INSERT_H
