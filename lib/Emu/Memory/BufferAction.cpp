#include "Memory/BufferAction.h"

#include "Core/Workgroup.h"
#include "Memory/Pieces.h"
#include "Memory/Scratch.h"

using namespace llvm;
using namespace dotasm::isa;

namespace dotasm::emu {

BufferAction::BufferAction(const Instruction &I, const Transfer &T)
    : Moves(T), ScalarOffset(Source::of(I, Role::ScalarOffset)),
      Resource(I.operand(Role::ScalarBase).Regs.First),
      Offset(I.modifier(Modifier::Offset)), Generation(I.form().Generation),
      IsFormatted(I.form().is(Trait::Formatted)),
      IsTyped(I.form().Kind == Format::Mtbuf) {
  Source Next = Source::of(I, Role::VectorAddress);
  Next.IsWide = false;
  if (I.modifier(Modifier::IndexEnable)) {
    LaneIndex = Next;
    ++Next.Index;
    IgnoresLane = I.form().has(Feature::IndexReplacesLane);
  }
  if (I.modifier(Modifier::OffsetEnable))
    LaneOffset = Next;
}

static bool isScratch(const BufferResource &R) {
  return R.Base >> 32 == ScratchAddress >> 32;
}

static void dropAccess(Wave &W, const Transfer &T, unsigned Lane) {
  uint8_t Zeros[Transfer::MaxBytes] = {};
  T.apply(W, Lane, Zeros);
}

/// The common case, a raw buffer with an offset for each lane. Returns the
/// lanes that are in range.
uint32_t BufferAction::addressRaw(Wave &W, const BufferResource &R,
                                  const Transfer &T, unsigned Bank,
                                  uint32_t Extra, Addresses &Where) const {
  if (R.Checks != BufferResource::Raw || R.Stride || R.SwizzleBytes ||
      LaneOffset.Kind != Source::Vector || IsFormatted || isScratch(R))
    return 0;
  const Row &Offsets = W.Banks[Bank][LaneOffset.Index];
  int64_t Last =
      int64_t(std::min<uint64_t>(R.Records, UINT32_MAX)) - Extra - T.bytes();
  uint64_t Start = R.Base + Extra;
  uint32_t InRange = 0;
  for (unsigned Lane = 0; Lane < BankLanes; ++Lane) {
    uint32_t At = Offsets[Lane] + Offset;
    Where[Lane] = Start + At;
    InRange |= uint32_t(At <= Last) << Lane;
  }
  return InRange;
}

/// An atomic or a formatted access is in range as a whole, and any other a
/// dword at a time. Returns whether some of it was.
bool BufferAction::moveApart(Wave &W, const BufferResource &R,
                             const Transfer &T, unsigned Lane, Place At) const {
  bool IsWhole = IsFormatted || T.access() == MemoryAccess::Updates;
  if (IsWhole &&
      !R.isInRange(At.Index, At.Offset, At.ScalarOffset, T.bytes())) {
    dropAccess(W, T, Lane);
    return false;
  }
  if (unsigned Alignment = std::min(T.bytes(), 4U);
      IsFormatted &&
      R.address(At.Index, At.Offset, At.ScalarOffset) % Alignment) {
    W.fail(Fault::Misaligned,
           "a formatted " + describeAccess(T.access(), T.bytes()) +
               " is not aligned to " + Twine(Alignment) + " bytes",
           Lane);
    return false;
  }

  unsigned Piece =
      R.SwizzleBytes ? pieceBytes(T, At.Offset) : std::min(T.bytes(), 4U);
  Traffic &Moved =
      isScratch(R) ? W.Group.tally().Scratch : W.Group.tally().Global;
  bool Landed = false;
  accessInPieces(W, T, Lane, Piece, [&](unsigned Within) -> uint8_t * {
    if (!IsWhole &&
        !R.isInRange(At.Index, At.Offset + Within, At.ScalarOffset, Piece))
      return nullptr;
    Landed = true;
    Moved.Read += T.reads() * Piece;
    Moved.Written += T.writes() * Piece;
    uint64_t Address = R.address(At.Index, At.Offset + Within, At.ScalarOffset);
    if (isScratch(R))
      return locateInScratch(W, T, Lane, Address - ScratchAddress, Piece);
    if (W.Recording)
      W.Recording->note({Address, MemorySpace::GlobalSpace, T.access(),
                         uint8_t(Piece), uint8_t(Lane)});
    return W.Group.dispatch().locate(W, Address, Piece, T.access(), Lane);
  });
  return Landed;
}

/// Returns whether any lane was in range.
bool BufferAction::moveBank(Wave &W, const BufferResource &R, const Transfer &T,
                            unsigned Bank) const {
  uint32_t Extra = ScalarOffset.read(W), Lanes = W.Scalars[reg::ExecLo + Bank];
  Addresses Where;
  uint32_t Contiguous = Lanes & addressRaw(W, R, T, Bank, Extra, Where);
  bool IsLinear = !R.SwizzleBytes && !isScratch(R) && !IsFormatted,
       Landed = false;
  unsigned LastDword = (T.bytes() - 1) & ~3U;
  for (unsigned InBank : LanesOf(Lanes & ~Contiguous)) {
    unsigned Lane = Bank * BankLanes + InBank;
    Place At{uint32_t(LaneIndex.read(W, Lane) +
                      (R.AddsLane && !IgnoresLane ? Lane : 0)),
             uint32_t(LaneOffset.read(W, Lane) + Offset), Extra};
    if (IsLinear && R.isInRange(At.Index, At.Offset + LastDword, Extra,
                                T.bytes() - LastDword)) {
      Where[InBank] = R.address(At.Index, At.Offset, Extra);
      Contiguous |= 1U << InBank;
    } else if (!W.hasFailed()) {
      Landed |= moveApart(W, R, T, Lane, At);
    }
  }
  accessGlobal(W, T, Bank, Contiguous, Where);
  return Landed || Contiguous;
}

void BufferAction::move(Wave &W, const BufferResource &R,
                        const Transfer &T) const {
  if (!W.exec())
    return;
  if (W.Current->TakesTurn)
    W.Group.awaitTurn();
  Outcome Result = Outcome::OutOfRange;
  if (!R.IsBuffer) {
    Result = Outcome::NoBuffer;
  } else if (!R.isBound(IsTyped)) {
    Result = Outcome::Unbound;
    for (unsigned Lane : LanesOf(W.exec()))
      dropAccess(W, T, Lane);
  } else {
    for (unsigned Bank = 0; Bank < W.numBanks(); ++Bank)
      if (moveBank(W, R, T, Bank))
        Result = Outcome::Landed;
  }
  W.Group.tally().Outcomes[W.Current->Id].add(Result);
}

} // namespace dotasm::emu
