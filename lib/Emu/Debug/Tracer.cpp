#include "Debug/Tracer.h"

#include "Core/SelectAction.h"
#include "Debug/ValueText.h"
#include "Semantics/Formula.h"
#include "dotasm/ISA/Effects.h"
#include "dotasm/ISA/Printer.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Format.h"

#include <map>

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::emu {

Expected<std::unique_ptr<Tracer>> Tracer::create(const Dispatch &Owner) {
  auto Result = std::make_unique<Tracer>(Owner);
  for (const SourceLines &Lines : Owner.Request.TracedLines)
    if (Error E = LineIndex::find(Owner.Kernel, Lines)
                      .moveInto(Result->Chosen.emplace_back()))
      return E;
  return Result;
}

void Tracer::finish() {
  if (!HasPrinted)
    for (const SourceLines &Lines : Owner.Request.TracedLines)
      sayNeverRan(Lines);
}

/// What one register of a result holds, or one pair. Untyped if it is only
/// bits.
static Type typeInRegister(const RegisterUse &Use) {
  Type T = Use.Info ? Use.Info->ValueType : Type();
  if (!isFloating(T) && !isSigned(T) && T.Kind != ElementKind::Unsigned)
    return {};
  T.Count = std::clamp(32 / T.Width, 1, int(T.Count));
  return T;
}

void Tracer::printResults(const ExecutedInstruction &Event) const {
  const Form &F = Event.Code.form();
  bool IgnoresExec =
      F.Semantics == Operation::WriteLane ||
      (Event.Exec && is_contained({Operation::MatrixAccumulate,
                                   Operation::SparseMatrixAccumulate},
                                  F.Semantics));
  uint64_t Lanes =
      IgnoresExec ? lowBits(Owner.Kernel.Target.waveSize()) : Event.Exec;
  for (const RegisterUse &Use : Effects(Event.Code)) {
    RegRange Regs = Use.Regs;
    if (!Use.IsWritten || (isVgpr(Regs.First) && !Lanes))
      continue;
    if (F.is(Trait::IndexesRegisters) &&
        (isVgpr(Regs.First) || isSgpr(Regs.First)))
      Regs.First += registerIndex(F.Semantics, Use.Info->Plays,
                                  Event.State.read(reg::M0));
    Type T = typeInRegister(Use);
    uint8_t Together = T.Width == 64 ? 2 : 1;
    unsigned Shift = Use.Half == Part::HighHalf && T.bits() <= 16 ? 16 : 0;
    auto Spell = [&](uint64_t Bits) {
      std::string Hex = spellElements(
          Bits, {ElementKind::Untyped, uint8_t(32 * Together), 1});
      return T.Count ? Hex + "(" + spellElements(Bits >> Shift, T) + ")" : Hex;
    };
    for (unsigned R = Regs.First; R < Regs.end(); R += Together)
      printRegisters(OS, Owner.Kernel, Event, {Reg(R), Together}, Lanes, Spell);
  }
}

/// Group has one access for each of its lanes, in their order, and all are
/// alike but for their addresses. Those are shown as a formula if there is a
/// simple one.
void Tracer::printGroup(const ExecutedInstruction &Event,
                        ArrayRef<LaneAccess> Group) const {
  const LaneAccess &First = Group.front();
  const Buffer *B = First.Space == MemorySpace::GlobalSpace
                        ? Owner.find(First.Address)
                        : nullptr;
  uint64_t Base = B ? B->Address : 0, Lanes = 0;
  OS << (First.Kind == MemoryAccess::Loads    ? "    reads "
         : First.Kind == MemoryAccess::Stores ? "    writes "
                                              : "    updates ")
     << unsigned(First.Bytes)
     << (First.Bytes == 1 ? " byte of " : " bytes of ");
  if (B)
    OS << B->Name << " at " << format_hex(Base, 0) << " +";
  else
    OS << (First.Space == MemorySpace::LdsSpace ? "LDS at" : "scratch at");

  int64_t Stride = Group.size() > 1
                       ? int64_t(Group[1].Address - First.Address) /
                             (Group[1].Lane - First.Lane)
                       : 0;
  bool IsRegular = true;
  for (const LaneAccess &A : Group) {
    Lanes |= uint64_t(1) << A.Lane;
    IsRegular &= A.Address == First.Address + Stride * (A.Lane - First.Lane);
  }
  unsigned Size = Owner.Kernel.Target.waveSize();
  if (!IsRegular)
    return printByLane(OS, Lanes, Size, [&](unsigned Lane) {
      return std::to_string(
          Group[std::popcount(Lanes & lowBits(Lane))].Address - Base);
    });
  OS << ' ' << First.Address - Base;
  if (Stride)
    OS << (Stride < 0 ? " - " : " + ") << std::abs(Stride) << " * "
       << (First.Lane ? "(lane - " + std::to_string(First.Lane) + ")" : "lane");
  if (Lanes != lowBits(Size) && Event.Code.form().Kind != Format::Smem)
    OS << " in " << spellLanes(Lanes);
  OS << '\n';
}

/// Joins the pieces of a lane's access that touch.
static std::vector<LaneAccess> joinPieces(ArrayRef<LaneAccess> Accesses) {
  SmallVector<LaneAccess> Pieces(Accesses);
  auto Owner = [](const LaneAccess &A) {
    return std::tuple(A.Kind, A.Space, A.Lane);
  };
  stable_sort(Pieces, [&](const LaneAccess &A, const LaneAccess &B) {
    return std::pair(Owner(A), A.Address) < std::pair(Owner(B), B.Address);
  });
  std::vector<LaneAccess> Joined;
  for (const LaneAccess &A : Pieces) {
    if (!Joined.empty() && Owner(Joined.back()) == Owner(A) &&
        Joined.back().Address + Joined.back().Bytes == A.Address)
      Joined.back().Bytes += A.Bytes;
    else
      Joined.push_back(A);
  }
  return Joined;
}

void Tracer::printAccesses(const ExecutedInstruction &Event) const {
  using Likeness =
      std::tuple<MemoryAccess, MemorySpace, const Buffer *, uint8_t>;
  std::map<std::pair<Likeness, uint8_t>, unsigned> CountsByLane;
  using Key = std::pair<Likeness, unsigned>;
  MapVector<Key, std::vector<LaneAccess>, std::map<Key, unsigned>> Groups;
  const Form &F = Event.Code.form();
  uint64_t Dropped = Event.Exec;
  for (const LaneAccess &A : joinPieces(Event.Accesses)) {
    Likeness Like{A.Kind, A.Space,
                  A.Space == MemorySpace::GlobalSpace ? Owner.find(A.Address)
                                                      : nullptr,
                  A.Bytes};
    Groups[{Like, CountsByLane[{Like, A.Lane}]++}].push_back(A);
    if (A.Kind == F.Access)
      Dropped &= ~(uint64_t(1) << A.Lane);
  }
  for (const std::vector<LaneAccess> &Group : make_second_range(Groups))
    printGroup(Event, Group);

  bool MayDrop =
      F.Space == MemorySpace::BufferSpace || F.Space == MemorySpace::LdsSpace;
  if (!MayDrop || F.Access == MemoryAccess::NoAccess)
    return;
  if (F.Kind == Format::Smem ? Event.Accesses.empty() : Dropped)
    OS << "    dropped"
       << (F.Kind == Format::Smem ? "" : " in " + spellLanes(Dropped)) << '\n';
}

void Tracer::executed(const ExecutedInstruction &Event) {
  if (!Chosen.empty() && none_of(Chosen, [&](const LineIndex &Lines) {
        return Lines.contains(Event.Address);
      }))
    return;
  HasPrinted = true;
  OS << spellPlace(Owner.Kernel, Event.Address) << ": "
     << toString(Event.Code, Owner.Kernel.Target) << '\n';
  printResults(Event);
  printAccesses(Event);
}

} // namespace dotasm::emu
