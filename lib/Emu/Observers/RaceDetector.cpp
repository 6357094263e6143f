#include "Observers/RaceDetector.h"

#include "Core/Workgroup.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::emu {

static constexpr unsigned MaxWaves = 32, MaxLog = 4096;

/// Every mark has four bits set, so none is part of another: a byte that has
/// collected marks by OR has bits outside a wave's own if any other wave came.
static constexpr auto Marks = [] {
  std::array<uint8_t, MaxWaves> Result = {};
  unsigned Count = 0;
  for (unsigned Bits = 0; Count < MaxWaves; ++Bits)
    if (std::popcount(Bits) == 4)
      Result[Count++] = Bits;
  return Result;
}();

void RaceDetector::eraseMarks() {
  auto Erase = [&](std::vector<uint8_t> &Plane, uint64_t Regions) {
    // Each run of regions in one go.
    for (uint64_t Rest; Regions; Regions = Rest) {
      Rest = Regions & (Regions + (Regions & -Regions));
      std::fill_n(&Plane[std::countr_zero(Regions) << RegionShift],
                  std::popcount(Regions ^ Rest) << RegionShift, 0);
    }
  };
  Erase(Readers, ReadRegions);
  Erase(Writers, ChangedRegions);
  Erase(Updaters, UpdatedRegions);
  ReadRegions = ChangedRegions = UpdatedRegions = UnmarkedRegions = 0;
}

void RaceDetector::reset(ArrayRef<uint8_t> Contents) {
  eraseMarks();
  Lds = Contents.data();
  RegionShift = regionShift(Contents.size());
  for (std::vector<uint8_t> *Plane : {&Readers, &Writers, &Updaters, &Values})
    Plane->resize(64 << RegionShift);
  Next = Log.data();
  HasArrivals = false;
}

/// The common cases: a read of what no other wave wrote, and a write to bytes
/// that no wave wrote and no other read. Returns false for any other.
bool RaceDetector::markWords(const Record &R) {
  uint64_t Own = Marks[R.WaveIndex] * 0x0101010101010101;
  uint8_t *Read = Readers.data(), *Written = Writers.data();
  if (R.Access.Kind == MemoryAccess::Loads)
    return !R.Access.anyWord([=]<typename Word>(size_t At, Word Zero) {
      Word Mark = Zero | Own, By = loadWord<Word>(Written + At);
      storeWord<Word>(Read + At, loadWord<Word>(Read + At) | (Mark & ~By));
      return By & ~Mark;
    });
  if (R.Access.anyWord([=]<typename Word>(size_t At, Word) {
        return loadWord<Word>(Written + At);
      }) ||
      (R.Regions & ReadRegions &&
       R.Access.anyWord([=]<typename Word>(size_t At, Word) {
         return loadWord<Word>(Read + At) & ~Own;
       })))
    return false;
  R.Access.anyWord(
      [=, From = Lds, To = Values.data()]<typename Word>(size_t At, Word Zero) {
        storeWord<Word>(Written + At, Zero | Own);
        storeWord(To + At, loadWord<Word>(From + At));
        return Zero;
      });
  return true;
}

/// Returns what another wave did that conflicts, or NoAccess.
MemoryAccess RaceDetector::markByte(const Record &R, uint32_t At) {
  uint8_t Own = Marks[R.WaveIndex], Written = Writers[At];
  MemoryAccess Kind = R.Access.Kind;
  if (Kind != MemoryAccess::Loads && Readers[At] & ~Own)
    return MemoryAccess::Loads;
  if (Kind != MemoryAccess::Updates && Updaters[At] & ~Own)
    return MemoryAccess::Updates;

  bool IsForeign = Written & ~Own, IsShared = std::popcount(Written) > 4;
  if (Kind == MemoryAccess::Loads) {
    Readers[At] |= Own & ~Written;
    IsForeign &= !IsShared || !(Sharers[At] >> R.WaveIndex & 1);
  } else if (Kind == MemoryAccess::Updates) {
    Updaters[At] |= Own;
  } else if (Written && Values[At] != Lds[At]) {
    Readers[At] |= Own;
    ReadRegions |= R.Regions;
  } else if (std::exchange(IsForeign, false)) {
    Sharers.resize(Writers.size());
    if (!IsShared)
      Sharers[At] = 1U << (find(Marks, Written) - Marks.begin());
    Sharers[At] |= 1U << R.WaveIndex;
  }
  if (Kind == MemoryAccess::Stores) {
    Writers[At] |= Own;
    Values[At] = Lds[At];
  }
  return IsForeign ? MemoryAccess::Stores : MemoryAccess::NoAccess;
}

std::optional<RaceDetector::Clash> RaceDetector::mark(Record &R) {
  R.IsMarked = true;
  (R.Access.Kind == MemoryAccess::Loads ? ReadRegions : ChangedRegions) |=
      R.Regions;
  if (R.Access.Kind == MemoryAccess::Updates)
    UpdatedRegions |= R.Regions;
  if (!(R.Regions & UpdatedRegions) && markWords(R))
    return std::nullopt;
  MemoryAccess With = MemoryAccess::NoAccess;
  std::optional<LdsAccess::Byte> Found = R.Access.findByte([&](uint32_t At) {
    With = markByte(R, At);
    return With != MemoryAccess::NoAccess;
  });
  return Found ? std::optional(Clash{*Found, With}) : std::nullopt;
}

void RaceDetector::markReads(uint64_t Regions) {
  UnmarkedRegions = 0;
  for (Record &R : records()) {
    if (!R.IsMarked && R.Regions & Regions)
      mark(R);
    UnmarkedRegions |= R.IsMarked ? 0 : R.Regions;
  }
}

void RaceDetector::makeRoom(size_t Count) {
  static_assert(2 * Stretch::MaxLength < MaxLog / 2);
  size_t Kept = records().size();
  if (Kept + Count < MaxLog) {
    Log.resize(std::bit_ceil(Kept + Count + 1));
  } else {
    markReads(UnmarkedRegions);
    std::copy(Next - MaxLog / 2, Next, Log.data());
    Kept = MaxLog / 2;
  }
  Next = &Log[Kept];
}

std::optional<RaceDetector::Clash> RaceDetector::admit(Record &R) {
  if (R.Access.Kind != MemoryAccess::Loads && R.Regions & UnmarkedRegions)
    markReads(R.Regions);
  return mark(R);
}

void RaceDetector::admitOrFail(Wave &W, Record &R) {
  if (std::optional<Clash> Found = admit(R)) [[unlikely]]
    report(W, R.Access.Kind, *Found);
}

void RaceDetector::admitLoads(Wave &W, size_t Count) {
  for (; Count && !W.hasFailed(); --Count, ++Next) {
    W.Current = Next->By;
    if (!defer(*Next))
      admitOrFail(W, *Next);
  }
}

// A barrier waits for no memory, so a read or a write that its wave did not
// wait for may happen after it. What a wave did between its signal and its wait
// is not ordered by the barrier either.
void RaceDetector::passBarrier(ArrayRef<std::unique_ptr<Wave>> Waves) {
  eraseMarks();
  Record *Before = std::exchange(Next, Log.data());
  if (!HasArrivals && all_of(Waves, [](const std::unique_ptr<Wave> &W) {
        return W->Pending.next(Queue::Lds) ==
               W->UnfinishedAtSignal[unsigned(Queue::Lds)];
      }))
    return;
  for (Record &R : MutableArrayRef(Log.data(), Before)) {
    const Wave &W = *Waves[R.WaveIndex];
    R.CrossedBarrier = R.Signals < W.Signals;
    if (W.State == Wave::Ended ||
        (R.CrossedBarrier &&
         R.Operation < W.UnfinishedAtSignal[unsigned(R.By->ldsQueue())]))
      continue;
    if (Record &Kept = *Next = R; !defer(Kept))
      admit(Kept);
    ++Next;
  }
}

static const char *participle(MemoryAccess Kind) {
  return Kind == MemoryAccess::Loads    ? "read"
         : Kind == MemoryAccess::Stores ? "written"
                                        : "updated atomically";
}

void RaceDetector::report(Wave &W, MemoryAccess Kind,
                          const Clash &Found) const {
  auto [Address, Lane] = Found.At;
  auto Latest = [&](MemoryAccess Wanted) {
    return std::find_if(
        Log.rend() - (Next - Log.data()), Log.rend(), [&](auto &R) {
          return R.WaveIndex != W.Index && R.Access.Kind == Wanted &&
                 R.Access.findByte(
                     [&](uint32_t At) { return At == Found.At.Address; });
        });
  };
  auto Other = Latest(Found.With);
  if (Other == Log.rend() && Found.With == MemoryAccess::Loads)
    Other = Latest(MemoryAccess::Stores);

  std::string Race = ("LDS race: byte " + Twine(Address) + " is " +
                      participle(Kind) + " here and ")
                         .str();
  if (Other == Log.rend()) {
    W.fail(Allowance::Race,
           Race + "used by another wave with no barrier between", Lane);
    return;
  }
  std::string Theirs = (participle(Other->Access.Kind) + Twine(" by wave ") +
                        Twine(unsigned(Other->WaveIndex)))
                           .str();
  std::string Wait =
      W.Group.kernel().spellWait(*Other->By, Other->By->ldsQueue(), 0);
  if (Other->CrossedBarrier)
    W.fail(Allowance::Race,
           Race + Theirs + ", which did not wait for that before the barrier",
           Lane)
        .Notes.push_back({Other->By, Theirs + " here; " + Wait +
                                         " before the barrier would cover it"});
  else
    W.fail(Allowance::Race, Race + Theirs + " with no barrier between", Lane)
        .Notes.push_back({Other->By, Theirs + " here; put " + Wait +
                                         " and a barrier between the two"});
}

} // namespace dotasm::emu
