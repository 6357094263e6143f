// Finds accesses of two waves to one byte of LDS that no barrier separates.

#ifndef DOTASM_LIB_EMU_RACEDETECTOR_H
#define DOTASM_LIB_EMU_RACEDETECTOR_H

#include "Core/Wave.h"
#include "Memory/LdsAccess.h"

namespace dotasm::emu {

/// Remembers for every byte which waves have touched it since the last barrier,
/// so the order in which the waves ran makes no difference. Waves that all
/// write one value do not race, and each of them may read it back.
class RaceDetector {
public:
  /// Forgets everything. Contents is the LDS that the waves will use.
  void reset(llvm::ArrayRef<uint8_t> Contents);
  /// The place for the next access, which saves copying it to the log.
  LdsAccess &next() { return Log[Logged].Access; }
  /// Takes next() after it has been made. Regions has a bit for each 64th of
  /// LDS that it may touch. Fails W on a race.
  [[gnu::always_inline]] void record(Wave &W, uint64_t Regions) {
    Record &R = Log[Logged];
    isa::Queue In = W.Current->ldsQueue();
    R.By = W.Current;
    R.Operation = W.Pending.next(In);
    HasArrivals |= In != isa::Queue::Lds;
    R.Signals = W.Signals;
    R.Regions = Regions;
    R.WaveIndex = W.Index;
    R.CrossedBarrier = false;
    if (!defer(R))
      admitOrFail(W, R);
    if (++Logged == Log.size()) [[unlikely]]
      makeRoom();
  }
  /// Forgets what the barrier that has just completed puts in the past.
  void passBarrier(llvm::ArrayRef<std::unique_ptr<Wave>> Waves);

private:
  struct alignas(64) Record {
    LdsAccess Access;
    const DecodedInstruction *By;
    uint64_t Operation; ///< Its number in its wave's queue.
    uint64_t Signals;   ///< The barriers that the wave had signalled.
    uint64_t Regions;
    uint8_t WaveIndex;
    bool IsMarked = false;
    bool CrossedBarrier = false; ///< It was under way when its wave signalled.
  };
  struct Clash {
    LdsAccess::Byte At;
    isa::MemoryAccess With; ///< What the other wave did.
  };

  /// Whether R is a read whose marks can be left for later.
  bool defer(Record &R) {
    R.IsMarked = false;
    if (R.Access.Kind != isa::MemoryAccess::Loads || R.Regions & ChangedRegions)
      return false;
    UnmarkedRegions |= R.Regions;
    return true;
  }
  /// Marks any other, after the reads that it may clash with.
  std::optional<Clash> admit(Record &R);
  void admitOrFail(Wave &W, Record &R);
  std::optional<Clash> mark(Record &R);
  bool markWords(const Record &R);
  isa::MemoryAccess markByte(const Record &R, uint32_t At);
  void markReads(uint64_t Regions);
  void eraseMarks();
  void makeRoom();
  llvm::MutableArrayRef<Record> records() { return {Log.data(), Logged}; }
  void report(Wave &W, isa::MemoryAccess Kind, const Clash &Found) const;

  const uint8_t *Lds = nullptr;
  /// For each byte, the marks of the waves that read, wrote or updated it. A
  /// wave that reads its own write leaves no mark. One that writes a second
  /// value counts as a reader, since no other write can then be harmless.
  std::vector<uint8_t> Readers, Writers, Updaters;
  /// What the writers wrote.
  std::vector<uint8_t> Values;
  /// A bit for each wave, for the bytes that have several writers.
  std::vector<uint32_t> Sharers;
  /// Most reads are far from any write since the barrier. They wait in the log
  /// and get their marks only if a write comes near.
  uint64_t ReadRegions = 0, ChangedRegions = 0, UpdatedRegions = 0,
           UnmarkedRegions = 0;
  unsigned RegionShift = 0;
  /// To name the other access of a race. Without one it is still found.
  std::vector<Record> Log{1};
  size_t Logged = 0;
  /// Whether a load into LDS may be in the log.
  bool HasArrivals = false;
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_RACEDETECTOR_H
