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
  /// Of an access by W's current instruction.
  struct Origin {
    Origin(const Wave &W, uint64_t Operation)
        : By(W.Current), Operation(Operation), Signals(W.Signals),
          WaveIndex(W.Index) {}

    const DecodedInstruction *By;
    uint64_t Operation; ///< Its number in its wave's queue.
    uint64_t Signals;   ///< The barriers that the wave had signalled.
    uint8_t WaveIndex;
  };
  struct alignas(64) Record {
    LdsAccess Access;
    const DecodedInstruction *By;
    uint64_t Operation, Signals;
    uint64_t Regions;
    uint8_t WaveIndex;
    bool IsMarked = false;
    bool CrossedBarrier = false; ///< It was under way when its wave signalled.

    void describe(const Origin &From) {
      By = From.By;
      Operation = From.Operation;
      Signals = From.Signals;
      WaveIndex = From.WaveIndex;
      IsMarked = CrossedBarrier = false;
    }
  };

  RaceDetector() = default;
  RaceDetector(const RaceDetector &) = delete;

  /// Forgets everything. Contents is the LDS that the waves will use.
  void reset(llvm::ArrayRef<uint8_t> Contents);
  /// The place for the next access, which saves copying it to the log.
  LdsAccess &next() { return Next->Access; }
  /// Takes next() after it has been made. Regions has a bit for each 64th of
  /// LDS that it may touch. Fails W on a race.
  [[gnu::always_inline]] void record(Wave &W, uint64_t Regions) {
    isa::Queue In = W.Current->ldsQueue();
    HasArrivals |= In != isa::Queue::Lds;
    Next->describe({W, W.Pending.next(In)});
    Next->Regions = Regions;
    if (!defer(*Next))
      admitOrFail(W, *Next);
    if (++Next == std::to_address(Log.end())) [[unlikely]]
      makeRoom(0);
  }
  /// The places of so many accesses, from next() on.
  llvm::MutableArrayRef<Record> reserve(size_t Count) {
    if (size_t(std::to_address(Log.end()) - Next) <= Count) [[unlikely]]
      makeRoom(Count);
    return {Next, Count};
  }
  /// Takes so many loads that have been made and described there, and that
  /// together touch Regions. Fails W at the one that races.
  void recordLoads(Wave &W, size_t Count, uint64_t Regions) {
    if (Regions & ChangedRegions) [[unlikely]]
      return admitLoads(W, Count);
    UnmarkedRegions |= Regions;
    Next += Count;
  }
  /// Forgets what the barrier that has just completed puts in the past.
  void passBarrier(llvm::ArrayRef<std::unique_ptr<Wave>> Waves);

private:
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
  void admitLoads(Wave &W, size_t Count);
  std::optional<Clash> mark(Record &R);
  bool markWords(const Record &R);
  isa::MemoryAccess markByte(const Record &R, uint32_t At);
  void markReads(uint64_t Regions);
  void eraseMarks();
  void makeRoom(size_t Count);
  llvm::MutableArrayRef<Record> records() { return {Log.data(), Next}; }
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
  Record *Next = Log.data();
  /// Whether a load into LDS may be in the log.
  bool HasArrivals = false;
};

} // namespace dotasm::emu

#endif // DOTASM_LIB_EMU_RACEDETECTOR_H
