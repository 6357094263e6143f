#include "Auto/Inserter.h"

#include "Auto/Planner.h"
#include "MC/Edits.h"

using namespace llvm;

namespace dotasm::assembler {

Inserter::Inserter(const DirectiveContext &Parts, const Options &Opts,
                   ObjectBuilder &Object, CodeMap *Map, Listing *Lines)
    : DirectiveContext(Parts), Opts(Opts), Object(Object), Map(Map),
      Lines(Lines), Stated(Code, Object), Far(Code, Object, Target.current()) {
  setKinds(Opts.Auto);
  Symbols.addDirective(".auto", [this](StringRef, Cursor &Args) {
    return parseDirective(Args);
  });
}

bool Inserter::parseDirective(Cursor &Args) {
  AutoKinds Wanted = Kinds;
  do {
    if (!Wanted.apply(Args.token()))
      return Input.expected(Args, AutoKinds::Words);
    Args.identifier();
  } while (Args.consume(',') || !Args.atEnd());
  setKinds(Wanted);
  return true;
}

bool Inserter::keepOpen() {
  if (!IsOn || !Object.getCurrentSectionOnly()->isText())
    return false;
  bool Wave64 = Target.current().Wave64;
  uint32_t Statement = Map ? Map->size() : 0, Line = Lines ? Lines->size() : 0;
  if (Object.isAtRoom()) {
    // The room's items must follow each other in the map and the listing too.
    const OpenCode::Room &R = Code.lastRoom();
    uint32_t Items = R.Last - R.First;
    if (R.Kinds == Kinds && R.Wave64 == Wave64 &&
        (!Map || R.Statement + Items == Statement) &&
        (!Lines || R.Line + Items == Line))
      return true;
  }
  Code.open(Object, Kinds, Wave64, Statement, Line);
  return true;
}

Position Inserter::add(const ScannedInstruction &Scanned, Place Where) {
  if (Scanned.Fixup == ScannedInstruction::FixupKind::None)
    return addPlain(Scanned, Where);
  addItem(Scanned, Where);
  OpenCode::Room &R = Code.lastRoom();
  Object.addInstruction(Scanned, Target.current());
  R.Fixup = Scanned.FixupValue;
  R.Next = fixupHomeOf(R.Next, Object);
  return R.Next;
}

/// The most that Bytes of code can become, if each word is an instruction with
/// the largest group of Additions before it and after it.
static uint64_t mostAfter(ArrayRef<OpenCode::Addition> Additions,
                          uint64_t Bytes) {
  uint64_t Largest = 0, Group = 0;
  for (uint32_t Gap = 0; const OpenCode::Addition &A : Additions) {
    Group = (std::exchange(Gap, A.Gap) == A.Gap ? Group : 0) + A.Added.size();
    Largest = std::max(Largest, Group);
  }
  return Bytes + (Bytes / 4 + 1) * 2 * Largest;
}

void Inserter::insert(ArrayRef<KernelEmitter::Kernel> Kernels) {
  if (Code.empty())
    return;
  Code.settle({});
  // What a faulty source needs would only add misleading errors.
  if (Report.hasErrors())
    return;
  std::optional<Sketch> Layout(std::in_place, Object, Sketch::Padding::Exact);
  if (Layout->size() > Opts.Limit.OutputSize)
    return;
  std::optional<Gaps> Open(std::in_place, Code, *Layout);
  Stated.measure(*Layout, *Open);

  bool MayHop =
      any_of(Code.rooms(), [](const auto &R) { return R.Kinds.Branches; });
  auto Settle = [&](std::vector<OpenCode::Addition> Additions) {
    if (MayHop)
      Far.settle(std::move(Additions));
    else
      Code.settle(std::move(Additions));
  };
  auto Correct = [&] {
    Layout.emplace(Object, Sketch::Padding::Exact);
    Stated.correctLiterals(*Layout);
  };
  // The analysis must see where every branch and call leads.
  if ((MayHop && Stated.longestBranch() >= FarBranches::Reach) ||
      Stated.hasLiterals()) {
    Settle({});
    Correct();
    Far.aimHops([&](Position At) { return Layout->addressOf(At); });
    Open.emplace(Code, *Layout);
  }
  auto Plan = planAdditions(Code, *Layout, *Open, Target.current(), Kernels,
                            Object.isCompiled(), Work.allowance());
  if (!Plan) {
    Report.error(FirstOpen, "the code around here is too large for '.auto'; "
                            "split the source, or raise --max-expansion");
    return;
  }
  // That spares code with only short branches another layout.
  MayHop &= mostAfter(*Plan, Stated.longestBranch()) + Layout->slack() >=
            FarBranches::Reach;
  Settle(std::move(*Plan));
  if (!Stated.isEmpty()) {
    Correct();
    Stated.check(*Layout, Report);
  }
  if (Map)
    updateMap();
}

void Inserter::afterLayout() {
  Far.aimHops([&](Position At) { return Object.locate(At).Offset; });
  if (Lines)
    updateListing();
}

void Inserter::updateMap() {
  const OpenCode::Addition *Next = Code.additions().begin();
  Map->expectInserted(Code.additions().size());
  for (const OpenCode::Room &R : Code.rooms()) {
    auto StatementOf = [&](uint32_t Item) {
      return R.Statement + Item - R.First;
    };
    if (Next == Code.additions().end() || Next->Gap > R.Last)
      continue;
    for (uint32_t Item = Next->Gap; Item < R.Last; ++Item)
      Map->moveCode(StatementOf(Item), R.Start.Offset + Code[Item].Offset);
    for (; Next != Code.additions().end() && Next->Gap <= R.Last; ++Next)
      Map->addInserted(OpenCode::positionIn(R, Next->Offset),
                       StatementOf(Next->Gap) -
                           (Next->Order == OpenCode::Rank::AfterPrevious),
                       Next->Why);
  }
}

void Inserter::updateListing() {
  Stated.forEachCorrection([&](const OpenCode::Room &R, int64_t Added) {
    Lines->addToFixup(R.Line + R.Last - R.First, Added);
  });
  for (const OpenCode::Addition &A : Code.additions()) {
    const OpenCode::Room &R = Code.roomOf(A.Gap);
    isa::Target Mode = Target.current();
    Mode.Wave64 = R.Wave64;
    ScannedInstruction Added;
    copy(A.Added.Words, Added.Words);
    Added.NumWords = A.Added.NumWords;
    Added.Words[0] |= uint16_t(Far.offsetOf(A).value_or(0));
    Lines->insert(R.Line + A.Gap - R.First, Added, Mode, A.Why);
  }
}

} // namespace dotasm::assembler
