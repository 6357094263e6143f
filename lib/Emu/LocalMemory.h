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
  /// Checks the access, counts it and moves the data. May fail W.
  void access(Wave &W, const Transfer *Parts, const LdsAccess &Access);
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
