#include "Operand/Stencils.h"

using namespace llvm;

namespace dotasm::assembler {

/// A line that fits no stencil pays for each that it is tried on.
static constexpr unsigned MaxSiblings = 32;
static constexpr size_t MaxLineLength = 400, FirstEdges = 128, MaxEdges = 16384,
                        MaxEncodings = 4096;

[[gnu::always_inline]] inline unsigned
Stencils::bucketOf(StringRef Mnemonic, const isa::Target &Target) {
  return 2 * NameKey<2>(Mnemonic).slot(BucketBits - 1) + Target.Wave64;
}

[[gnu::always_inline]] inline bool
Stencils::encode(const Encoding &Way, ArrayRef<int64_t> Numbers,
                 const isa::Target &Target, ScannedInstruction &Result) const {
  std::memcpy(Result.Words, Way.Model.Words, sizeof Result.Words);
  unsigned Used[] = {0, Way.VgprsUsed, Way.SgprsUsed};
  const Rule *R = Rules.data() + Way.FirstRule;
  uint64_t Before = 0;
  for (int64_t Number : Numbers) {
    uint64_t Steps = R->Values.stepsTo(Number - (Before & R->RelativeMask));
    if (Steps > R->Values.Steps)
      return false;
    Result.Words[R->Values.Word] += Steps * R->Values.Unit;
    Used[R->File] = std::max(Used[R->File], unsigned(Number) + R->Count);
    Before = Number;
    ++R;
  }
  Result.Description = Way.Model.Description;
  Result.NumWords = Way.Model.NumWords;
  Result.VgprsUsed = Used[Rule::Vgprs];
  Result.SgprsUsed = Used[Rule::Sgprs];
  if (!Way.NeedsValidation)
    return true;
  isa::Instruction Filled = Way.Model;
  std::ranges::copy(Result.Words, Filled.Words);
  return isa::validate(Filled, Target);
}

[[gnu::always_inline]] inline bool
Stencils::encodeSomehow(Link First, ArrayRef<int64_t> Numbers,
                        const isa::Target &Target,
                        ScannedInstruction &Result) const {
  for (Link Way = First; Way; Way = Encodings[Way].Sibling)
    if (encode(Encodings[Way], Numbers, Target, Result))
      return true;
  return false;
}

static StringRef nameBefore(const char *End) {
  const char *Start = End;
  while (isNameChar(Start[-1]))
    --Start;
  return {Start, size_t(End - Start)};
}

/// Notes may be null.
[[gnu::always_inline]] inline const char *
Stencils::walk(StringRef Mnemonic, const InputStack::Frame &Text,
               const isa::Target &Target, ScannedInstruction &Result,
               Filling *Notes) {
  int64_t Numbers[Hole::MaxPerLine + 1], *Number = Numbers;
  const char *P = Mnemonic.data();
  Edge *All = Edges.data();
  for (Link At = Buckets[bucketOf(Mnemonic, Target)];
       At && Text.hasBlockAt(P);) {
    Edge &E = All[At];
    At = E.Sibling;
    uint64_t Block[2];
    std::memcpy(Block, P, sizeof Block);
    if (((Block[0] ^ E.Text[0]) & E.Mask[0]) |
        ((Block[1] ^ E.Text[1]) & E.Mask[1]))
      continue;

    const char *After = P + E.Length;
    if (E.End == Edge::InStatementEnd) {
      Cursor Rest(After);
      if (*After != '\n') {
        Rest.Ptr = Text.skipSpaces(After);
        if (!isStatementEnd(Rest.Ptr) && !Rest.atEnd())
          continue;
      }
      if ((Notes && E.Kind == Hole::Label) ||
          !encodeSomehow(E.Next, {Numbers, Number}, Target, Result))
        return nullptr;
      if (Notes) {
        Notes->FirstEncoding = E.Next;
        Notes->NumNumbers = Number - Numbers;
      }
      if (E.Kind == Hole::Label) {
        Result.Fixup = ScannedInstruction::FixupKind::Branch;
        Result.FixupText = nameBefore(P);
      }
      return Rest.Ptr;
    }
    if (E.End == Edge::InHole) {
      if (!Reader.read(E.Kind, Text, After, *Number, E.Base))
        continue;
      if (Notes)
        Reader.describe(E.Kind, P + E.Length, *Number, Notes->Numbers);
      ++Number;
    }
    P = After;
    At = E.Next;
  }
  return nullptr;
}

const char *Stencils::fill(StringRef Mnemonic, const InputStack::Frame &Text,
                           const isa::Target &Target,
                           ScannedInstruction &Result) {
  return walk(Mnemonic, Text, Target, Result, nullptr);
}

bool Stencils::fillAndNote(StringRef Mnemonic, const InputStack::Frame &Text,
                           const isa::Target &Target, Filling &Notes,
                           ScannedInstruction &Result) {
  // Some statements never fit.
  constexpr unsigned MaxFailures = 8;
  if (Notes.Failures == MaxFailures)
    return false;
  Notes.Numbers.clear();
  Notes.End = walk(Mnemonic, Text, Target, Result, &Notes);
  Notes.Stamp = Notes.End ? stamp(Target) : 0;
  Notes.Failures = Notes.End ? 0 : Notes.Failures + 1;
  return Notes.End;
}

bool Stencils::refill(StringRef Mnemonic, const InputStack::Frame &Text,
                      const isa::Target &Target, Filling &Before,
                      ScannedInstruction &Result) {
  int64_t Stack[1 + Hole::MaxPerLine + Calculation::MaxDepth + 1];
  return (Before.Stamp == stamp(Target) && Before.Numbers.run(Stack) &&
          encodeSomehow(Before.FirstEncoding, {Stack + 1, Before.NumNumbers},
                        Target, Result)) ||
         fillAndNote(Mnemonic, Text, Target, Before, Result);
}

/// Returns where the links from the edge's end start; null if it has no room.
Stencils::Link *Stencils::addEdge(Link *From, StringRef Text, Edge::Ends End,
                                  Hole::Kinds Kind) {
  Edge New = {.Length = uint8_t(Text.size()), .End = End, .Kind = Kind};
  std::memcpy(New.Text, Text.data(), Text.size());
  std::memset(New.Mask, 0xff, Text.size());

  unsigned Siblings = 0;
  for (Link At = *From; At; At = Edges[At].Sibling, ++Siblings) {
    Edge &E = Edges[At];
    if (E.Text[0] == New.Text[0] && E.Text[1] == New.Text[1] && E.End == End &&
        E.Kind == Kind)
      return &E.Next;
    if (E.Length >= New.Length)
      From = &E.Sibling;
  }
  if (Siblings == MaxSiblings)
    return nullptr;
  New.Sibling = std::exchange(*From, Edges.size());
  return &Edges.emplace_back(New).Next;
}

Stencils::Link *Stencils::addText(Link *From, StringRef Text, Edge::Ends End,
                                  Hole::Kinds Kind) {
  for (; From && Text.size() > Edge::MaxLength;
       Text = Text.drop_front(Edge::MaxLength))
    From =
        addEdge(From, Text.take_front(Edge::MaxLength), Edge::InMoreText, {});
  return From ? addEdge(From, Text, End, Kind) : nullptr;
}

static ArrayRef<Hole> holesIn(WrittenStatement::Span Text,
                              ArrayRef<Hole> Holes) {
  return Holes.drop_while([&](const Hole &H) { return H.Start < Text.Start; })
      .take_while([&](const Hole &H) { return H.End <= Text.End; });
}

static unsigned numberOf(isa::Reg Register) {
  return Register - (isa::isVgpr(Register) ? isa::reg::Vgpr0 : isa::reg::Sgpr0);
}

/// False unless the holes are the registers' number, or their first and last.
bool Stencils::describeRegisters(isa::RegRange Regs, ArrayRef<Hole> Holes,
                                 Rule *Rules) {
  bool IsRange =
      Holes.size() == 2 &&
      StringRef(Holes[0].End, Holes[1].Start - Holes[0].End).trim() == ":";
  if ((!IsRange && (Holes.size() != 1 || Regs.Count != 1)) ||
      Holes[0].Number != numberOf(Regs.First))
    return false;
  Rules[0].File = isa::isVgpr(Regs.First) ? Rule::Vgprs : Rule::Sgprs;
  Rules[0].Count = Regs.Count;
  if (IsRange)
    Rules[1] = {.Values = {Regs.Count - 1}, .RelativeMask = UINT32_MAX};
  return true;
}

/// Adds its rules. A number about which nothing is known must come again.
Stencils::Encoding Stencils::makeEncoding(const Example &Line,
                                          const isa::Target &Target) {
  isa::Leeways Leeways(Line.First, Line.Second, Line.Encoded, Target);
  Encoding Way = {.Model = Line.Encoded,
                  .FirstRule = uint32_t(Rules.size()),
                  .NeedsValidation = Leeways.needValidation()};
  auto AddFixedRules = [&] {
    Rules.resize(Way.FirstRule);
    for (const Hole &H : Line.Holes)
      Rules.push_back({{H.Number}});
  };
  AddFixedRules();
  auto RuleOf = [&](const Hole &H) {
    return &Rules[Way.FirstRule + (&H - Line.Holes.data())];
  };
  auto Free = [&](const Hole &H, std::optional<isa::Leeway> Values) {
    if (!Values)
      return;
    RuleOf(H)->Values = *Values;
    Way.Model.Words[Values->Word] -= Values->stepsTo(H.Number) * Values->Unit;
  };

  for (const WrittenStatement *S : {&Line.First, Line.Second})
    for (unsigned Index = 0; S && Index < S->NumOperands; ++Index) {
      const isa::WrittenOperand &W = S->Operands[Index];
      ArrayRef<Hole> Own = holesIn(S->OperandText[Index], Line.Holes);
      bool IsNumbered =
          W.Kind == isa::WrittenOperand::Register &&
          (isa::isVgpr(W.Regs.First) || isa::isSgpr(W.Regs.First));
      if (W.Kind == isa::WrittenOperand::List ||
          (IsNumbered &&
           (Own.empty() || !describeRegisters(W.Regs, Own, RuleOf(Own[0]))))) {
        AddFixedRules();
        return {Line.Encoded, Line.Scanned.VgprsUsed, Line.Scanned.SgprsUsed,
                Way.FirstRule};
      }
      if (IsNumbered || (Own.size() == 1 && Own[0].Kind == Hole::Operand))
        Free(Own[0], Leeways.ofOperand(S == Line.Second, Index));
    }

  for (uint64_t Left = Line.First.Modifiers.Bits; Left; Left &= Left - 1) {
    unsigned Index = countr_zero(Left);
    WrittenStatement::Span Text = Line.First.ModifierText[Index];
    if (ArrayRef<Hole> Own = holesIn(Text, Line.Holes);
        Own.size() == 1 && Own[0].End == Text.End)
      Free(Own[0], Leeways.ofModifier(isa::Modifier(Index)));
  }
  return Way;
}

void Stencils::learn(const Example &Line, const isa::Target &Target) {
  // A comment after the statement is no part of it.
  StringRef Text = Line.Text.take_front(Line.Text.find("/*")).rtrim();
  if (Text.size() > MaxLineLength || !Cursor(Text.end()).atEnd())
    return;
  if (Edges.size() > MaxEdges || Encodings.size() > MaxEncodings) {
    Buckets = {};
    Edges.resize(1);
    Encodings.resize(1);
    Rules.clear();
    ++Generation;
  }
  // The links that are followed below must not move.
  size_t MostEdges =
      Edges.size() + Line.Holes.size() + Text.size() / Edge::MaxLength + 1;
  if (MostEdges > Edges.capacity())
    Edges.reserve(std::max(2 * MostEdges, FirstEdges));

  auto [NameStart, NameEnd] = Line.First.MnemonicText;
  Link *From =
      &Buckets[bucketOf({NameStart, size_t(NameEnd - NameStart)}, Target)];
  const char *Copied = Text.begin();
  for (const Hole &H : Line.Holes) {
    From =
        addText(From, {Copied, size_t(H.Start - Copied)}, Edge::InHole, H.Kind);
    Copied = H.End;
  }
  From =
      addText(From, {Copied, size_t(Text.end() - Copied)}, Edge::InStatementEnd,
              Line.Holes.empty() ? Hole::Kinds() : Line.Holes.back().Kind);
  if (!From)
    return;

  unsigned Siblings = 0;
  Link Last = 0;
  for (Link At = *From; At; At = Encodings[At].Sibling, ++Siblings)
    Last = At;
  if (Siblings == MaxSiblings)
    return;
  Encodings.push_back(makeEncoding(Line, Target));
  (Last ? Encodings[Last].Sibling : *From) = Encodings.size() - 1;
}

} // namespace dotasm::assembler
