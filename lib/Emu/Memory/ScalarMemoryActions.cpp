// SMEM: loads, and the stores and atomics of GFX10.1.

#include "Core/SelectAction.h"
#include "Core/Workgroup.h"
#include "Memory/BufferResource.h"

using namespace dotasm::isa;

namespace dotasm::emu {

namespace {

class ScalarMemoryAction final : public Action {
public:
  explicit ScalarMemoryAction(const Instruction &I)
      : Base(Source::of(I, Role::ScalarBase)),
        Extra(Source::of(I, Role::ScalarOffset)),
        Offset(I.modifier(Modifier::Offset)), Describes(I.form()),
        Bytes(Describes.InMemory.bits() / 8), To(I.operand(Role::Dst).Regs),
        From(I.operand(Role::Data0).Regs) {
    if (I.modifier(Modifier::ScaleOffset))
      Scale = Bytes;
    if (Describes.Access == MemoryAccess::Updates)
      Update = AtomicUpdate::of(Describes, Describes.InMemory);
  }

  void run(Wave &W) const override;

private:
  /// The bytes that are there.
  struct Span {
    uint64_t Address = 0;
    unsigned Count = 0;
  };
  using AddressPart = std::pair<const char *, uint64_t>;

  static bool checkParts(Wave &W, std::initializer_list<AddressPart> Parts,
                         unsigned Alignment);
  Span inBuffer(Wave &W) const;
  Span byAddress(Wave &W) const;
  unsigned withoutPadding(const Wave &W, uint64_t Address,
                          unsigned Wanted) const;
  void move(Wave &W, uint8_t *Place, unsigned Count) const;

  unsigned Scale = 1; ///< Of the offset in a register.
  Source Base, Extra;
  int64_t Offset;
  const Form &Describes;
  unsigned Bytes;
  RegRange To, From;
  std::optional<AtomicUpdate> Update;
};

/// Compilers widen a load of bytes to their dword, and one of three dwords to
/// an aligned four. What that adds may lie beyond the buffer.
unsigned ScalarMemoryAction::withoutPadding(const Wave &W, uint64_t Address,
                                            unsigned Wanted) const {
  const Buffer *B = W.Group.dispatch().find(Address);
  if (!B || Describes.Access != MemoryAccess::Loads || Wanted < 4)
    return Wanted;
  uint64_t Left = B->Address + B->Size - Address;
  bool IsPadding = llvm::alignTo(Left, 4) == Wanted ||
                   (Left == 12 && Wanted == 16 && Address % 16 == 0);
  return IsPadding ? Left : Wanted;
}

/// Only Count bytes are there; the rest read as 0.
void ScalarMemoryAction::move(Wave &W, uint8_t *Place, unsigned Count) const {
  constexpr unsigned MaxDwords = 16;
  uint32_t Data[MaxDwords] = {}, Loaded[MaxDwords] = {};
  if (From.First != reg::Null)
    std::copy_n(&W.Scalars[From.First], From.Count, Data);

  if (Count && Update) {
    uint64_t Values[2] = {};
    std::memcpy(&Values[0], Data, Bytes);
    std::memcpy(&Values[1], Data + Bytes / 4, Bytes);
    uint64_t Old = Update->apply(Place, Values[0], Values[1], W.Mode);
    std::memcpy(Loaded, &Old, Bytes);
  } else if (Count && Describes.Access == MemoryAccess::Stores) {
    std::memcpy(Place, Data, Count);
  } else if (Count) {
    std::memcpy(Loaded, Place, Count);
    if (Bytes < 4)
      Loaded[0] = elementOf(Loaded[0], Describes.InMemory, 0);
  }
  if (To.First != reg::Null)
    std::copy_n(Loaded, To.Count, &W.Scalars[To.First]);

  Traffic &Moved = W.Group.tally().Scalar;
  Moved.Read += Describes.Access != MemoryAccess::Stores ? Count : 0;
  Moved.Written += Describes.Access != MemoryAccess::Loads ? Count : 0;
}

/// The hardware drops the low bits of the parts of an address before it adds
/// them.
bool ScalarMemoryAction::checkParts(Wave &W,
                                    std::initializer_list<AddressPart> Parts,
                                    unsigned Alignment) {
  for (const auto &[Name, Value] : Parts)
    if (Value % Alignment && !W.isAllowed(Allowance::ScalarOffset)) {
      W.fail(Allowance::ScalarOffset,
             llvm::Twine("the ") + Name + " 0x" +
                 llvm::Twine::utohexstr(Value) + " is no multiple of " +
                 llvm::Twine(Alignment) +
                 ", and a scalar access ignores its low bits");
      return false;
    }
  return true;
}

ScalarMemoryAction::Span ScalarMemoryAction::inBuffer(Wave &W) const {
  uint64_t Alignment = std::min(Bytes, 4U), At = Extra.read(W) + Offset;
  const uint32_t *Words = &W.Scalars[Base.Index];
  // Of the fourth word, nothing counts but the end of a wide count of records.
  uint32_t Last =
      Describes.has(Feature::WideBufferResource) ? Words[3] & 63 : 0;
  BufferResource R(std::array{Words[0], Words[1], Words[2], Last}.data(),
                   Describes.Generation);
  if (!checkParts(W, {{"base address", R.Base}, {"offset", At}}, Alignment))
    return {};
  uint64_t Size = R.Records * std::max(R.Stride, 1U);
  At &= -Alignment;
  unsigned Count =
      At < Size ? std::min<uint64_t>(Bytes, (Size - At) & -Alignment) : 0;
  if (Update && Count < Bytes)
    Count = 0;
  W.Group.tally().Outcomes[W.Current->Id].add(Count ? Outcome::Landed
                                                    : Outcome::OutOfRange);
  return {(R.Base & -Alignment) + At, Count};
}

ScalarMemoryAction::Span ScalarMemoryAction::byAddress(Wave &W) const {
  uint64_t Start = Base.read(W), Register = Extra.read(W) * Scale;
  if (int64_t Sum = int64_t(Register) + Offset;
      Sum < 0 && !W.isAllowed(Allowance::ScalarOffset)) {
    W.fail(Allowance::ScalarOffset,
           "the offsets of a scalar access add up to " + llvm::Twine(Sum) +
               ", and below 0 the result is undefined; subtract from the base "
               "instead");
    return {};
  }
  if (Bytes < 4) {
    uint64_t Address = Start + Register + Offset;
    if (!checkParts(W, {{"address", Address}}, Bytes))
      return {};
    return {Address & -uint64_t(Bytes), Bytes};
  }
  if (!checkParts(W,
                  {{"base address", Start},
                   {"register offset", Register},
                   {"offset", Offset}},
                  4))
    return {};
  uint64_t Address = (Start & ~3ULL) + (Register & ~3ULL) + (Offset & ~3LL);
  return {Address, withoutPadding(W, Address, Bytes)};
}

void ScalarMemoryAction::run(Wave &W) const {
  if (W.Current->TakesTurn)
    W.Group.awaitTurn();
  auto [Address, Count] =
      Describes.Space == MemorySpace::BufferSpace ? inBuffer(W) : byAddress(W);
  if (W.Recording && Count)
    W.Recording->note(
        {Address, MemorySpace::GlobalSpace, Describes.Access, uint8_t(Count)});
  uint8_t *Place =
      Count ? W.Group.dispatch().locate(W, Address, Count, Describes.Access,
                                        std::nullopt)
            : nullptr;
  if (!W.hasFailed())
    move(W, Place, Count);
}

} // namespace

ActionPtr scalarMemoryAction(const Instruction &I) {
  if (I.form().Space == MemorySpace::ScratchSpace)
    return nullptr;
  return std::make_unique<ScalarMemoryAction>(I);
}

} // namespace dotasm::emu
