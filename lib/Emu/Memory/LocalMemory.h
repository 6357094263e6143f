// The LDS of one workgroup.

#ifndef DOTASM_LIB_EMU_LOCALMEMORY_H
#define DOTASM_LIB_EMU_LOCALMEMORY_H

#include "Memory/Transfer.h"
#include "Observers/ArrivingLoads.h"
#include "Observers/BankConflicts.h"
#include "Observers/RaceDetector.h"
#include "Observers/Tally.h"
#include "Observers/UnwrittenBytes.h"

namespace dotasm::emu {

class Dispatch;

class LocalMemory {
public:
  LocalMemory(const Dispatch &Owner, Tally &Counts);

  llvm::ArrayRef<uint8_t> bytes() const {
    return {reinterpret_cast<const uint8_t *>(Dwords.data()), Size};
  }
  /// For a new workgroup.
  void reset();
  /// To be filled in for access().
  LdsAccess &next() { return Races.next(); }
  /// Checks Access, which is next(), moves the data and counts it. Without a
  /// second transfer, the first serves all parts. May fail W.
  [[gnu::always_inline]] void access(Wave &W, const LdsAccess &Access,
                                     const Transfer &First,
                                     const Transfer *Second) {
    int64_t Begin = int64_t(Access.Lowest) + std::min(Access.Gap, 0);
    int64_t End =
        int64_t(Access.Highest) + std::max(Access.Gap, 0) + Access.Bytes;
    if (Begin < 0 || End > Size || IsWary ||
        Access.Kind == isa::MemoryAccess::Updates) [[unlikely]]
      return accessWarily(W, First, Second);
    move(W, Access, First, Second);
    observe(W, Access, Begin, End);
  }
  /// Runs and issues the instructions of a MicroOp. May fail W.
  void load(Wave &W, llvm::ArrayRef<LdsLoad> Loads, const RowLoad *Plans,
            unsigned Dwords);
  /// The same as access() for one whose extremes are not known.
  void access(Wave &W, const Transfer &T, const LdsAccess &Access);
  /// The same for the write of a load into LDS, which a wait must prove
  /// complete.
  void receive(Wave &W, const Transfer &T, const LdsAccess &Access);
  void passBarrier(llvm::ArrayRef<std::unique_ptr<Wave>> Waves);

private:
  uint8_t *data() { return reinterpret_cast<uint8_t *>(Dwords.data()); }

  [[gnu::always_inline]] void move(Wave &W, const LdsAccess &Access,
                                   const Transfer &First,
                                   const Transfer *Second) {
    First.count(Counts.Lds, Access.Lanes);
    First.apply(W, Access.Bank, Access.Lanes, data(), Access.Addresses,
                {Access.Lowest, Access.Highest});
    if (Second) {
      Second->count(Counts.Lds, Access.Lanes);
      Second->apply(W, Access.Bank, Access.Lanes, data() + Access.Gap,
                    Access.Addresses, {Access.Lowest, Access.Highest});
    }
  }

  /// Access is next(), and lies from Begin to End.
  [[gnu::always_inline]] void observe(Wave &W, const LdsAccess &Access,
                                      uint32_t Begin, uint32_t End) {
    uint64_t Regions = RegionsOf(Begin, End - 1);
    inspect(W, Access, Regions);
    if (FindsRaces && !W.Current->IsAtomicLoad)
      Races.record(W, Regions);
  }
  [[gnu::always_inline]] void inspect(Wave &W, const LdsAccess &Access,
                                      uint64_t Regions) {
    if (CountsConflicts || W.Recording) [[unlikely]]
      countPasses(W, Access);
    if (Unwritten.concerns(Access, Regions))
      noteWritten(W, Access, Regions);
  }
  void loadOneByOne(Wave &W, llvm::ArrayRef<LdsLoad> Loads) const;
  void observeCopy(Wave &W, const LdsAccess &Access);
  void countPasses(Wave &W, const LdsAccess &Access);
  void noteWritten(Wave &W, const LdsAccess &Access, uint64_t Regions);

  void accessWarily(Wave &W, const Transfer &First, const Transfer *Second);
  uint32_t lanesBeyond(Wave &W, const LdsAccess &Access) const;
  bool accessAcrossEnd(Wave &W, const LdsAccess &Access, const Transfer &T,
                       unsigned Part);
  void updateWariness() {
    IsWary = RequiresAlignment || DropsBeyond || !Arriving.empty();
  }

  Tally &Counts;
  bool NotesLoads, FindsRaces, FindsWaits, FindsUnwritten, RequiresAlignment,
      DropsBeyond, CountsConflicts;
  /// Whether even an access within bounds needs a closer look.
  bool IsWary = false;
  uint32_t Size;
  RegionFinder RegionsOf;
  std::vector<uint32_t> Dwords;
  UnwrittenBytes Unwritten;
  ArrivingLoads Arriving;
  RaceDetector Races;
  BankConflicts Conflicts;
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_LOCALMEMORY_H
