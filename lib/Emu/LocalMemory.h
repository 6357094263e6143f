// The LDS of one workgroup.

#ifndef DOTASM_LIB_EMU_LOCALMEMORY_H
#define DOTASM_LIB_EMU_LOCALMEMORY_H

#include "RaceDetector.h"
#include "Transfer.h"

namespace dotasm::emu {

class LocalMemory {
public:
  LocalMemory(uint32_t Size, const Launch &Request, bool HasSeveralWaves);

  /// For a new workgroup.
  void reset();
  /// To be filled in for access().
  LdsAccess &next() { return Races.next(); }
  /// Checks the next access, counts it and moves the data, with one transfer
  /// for each part or one for both. May fail W.
  void access(Wave &W, llvm::ArrayRef<Transfer> Parts);
  /// The same for an access whose extremes are not known.
  void access(Wave &W, const Transfer &T, const LdsAccess &Access);
  void passBarrier(llvm::ArrayRef<std::unique_ptr<Wave>> Waves);

private:
  bool checkEachLane(Wave &W, const LdsAccess &Access) const;

  uint32_t Size;
  std::vector<uint32_t> Dwords;
  bool FindsRaces, RequiresAlignment, CountsConflicts;
  RaceDetector Races;
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_LOCALMEMORY_H
