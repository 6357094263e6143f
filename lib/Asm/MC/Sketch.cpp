#include "MC/Sketch.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCSymbolELF.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace dotasm::assembler {

using namespace support::endian;

/// Between two sections, and before the first.
static constexpr uint64_t Spacing = 1 << 20;
/// Where every symbol outside the code is.
static constexpr uint64_t Elsewhere = Spacing / 2;

static uint64_t slackOf(const MCFragment &F) {
  const auto *Fill = dyn_cast<MCFillFragment>(&F);
  if (Fill ? !llvm::isa<MCConstantExpr>(Fill->getNumValues())
           : llvm::isa<MCOrgFragment>(F))
    return UINT32_MAX;
  if (F.getKind() == MCFragment::FT_Align)
    return F.getAlignment().value();
  // A branch that is a fragment's tail may be given an s_nop.
  return F.getVarFixups().empty() ? 0 : 4;
}

Sketch::Sketch(ObjectBuilder &Object, Padding Rule)
    : Object(Object), Rule(Rule) {
  MapVector<const MCSection *, std::map<uint32_t, MCFragment *>> Heads;
  for (auto [Subsection, Head] : Object.codeSubsections())
    Heads[Head->getParent()][Subsection] = Head;

  uint64_t Address = 0;
  for (const auto &[Home, Parts] : Heads) {
    Address = alignTo(Address + Spacing, Home->getAlign());
    Section &Code =
        Sections.emplace_back(Section{Address, 0, uint32_t(Placed.size()), 0});
    for (auto [Subsection, Head] : Parts)
      for (MCFragment *F = Head; F; F = F->getNext()) {
        F->setLayoutOrder(Placed.size());
        Placed.push_back({F, Address});
        // A size beyond every limit must not wrap round.
        uint64_t Size = std::min<uint64_t>(sizeOf(*F, Address), UINT32_MAX);
        Address += Size;
        Total += Size;
        uint64_t More = slackOf(*F);
        Slack += More;
        HasOtherSlack |= More && F->getKind() != MCFragment::FT_Align;
      }
    Code.Size = Address - Code.Address;
    Code.End = Placed.size();
  }
}

uint64_t Sketch::sizeOf(const MCFragment &F, uint64_t Address) const {
  auto NumberOf = [&](const MCExpr &E) {
    return evaluate(*unmetered(&E)).value_or(Value());
  };
  uint64_t Fixed = F.getFixedSize();
  if (const auto *Fill = dyn_cast<MCFillFragment>(&F))
    return SaturatingMultiply<uint64_t>(
        std::max<int64_t>(NumberOf(Fill->getNumValues()).Number, 0),
        Fill->getValueSize());
  if (const auto *Org = dyn_cast<MCOrgFragment>(&F)) {
    Value End = NumberOf(Org->getOffset());
    return std::max<int64_t>(
        End.Number + (End.Base ? 0 : Sections.back().Address) - Address, 0);
  }
  if (F.getKind() == MCFragment::FT_Align) {
    uint64_t Most = F.getAlignMaxBytesToEmit();
    uint64_t Needed = offsetToAlignment(Address + Fixed, F.getAlignment());
    if (Rule == Padding::Most)
      return Fixed +
             alignDown(std::min(Most, F.getAlignment().value() - 1), 4) +
             Needed % 4;
    return Fixed + (Needed > Most ? 0 : Needed);
  }
  return F.getSize() + (Rule == Padding::Most ? slackOf(F) : 0);
}

std::optional<Position> Sketch::positionAt(uint64_t Address) const {
  auto Code = partition_point(
      Sections, [&](const Section &S) { return S.Address + S.Size < Address; });
  if (Code == Sections.end() || Address < Code->Address)
    return std::nullopt;
  auto [F, Start] =
      *std::prev(partition_point(fragmentsOf(*Code), [&](const Placement &P) {
        return P.Address <= Address;
      }));
  return Position{F, uint32_t(Address - Start)};
}

std::optional<uint64_t> Sketch::paddingAt(Position At) const {
  const MCFragment &F = *At.Fragment;
  if (F.getKind() != MCFragment::FT_Align || F.getFixedSize())
    return std::nullopt;
  return F.hasAlignEmitNops() ? sizeOf(F, addressOf(At)) : 0;
}

std::optional<Position> Sketch::positionOf(const MCSymbol &Label) const {
  if (Label.isVariable() || !Label.isInSection() ||
      !contains({Label.getFragment()}))
    return std::nullopt;
  return Position{Label.getFragment(), uint32_t(Label.getOffset())};
}

std::optional<Sketch::Value>
Sketch::evaluateSymbol(const MCSymbolRefExpr &Use) const {
  const MCSymbol &Symbol = Use.getSymbol();
  std::optional<Value> Result = Value{Elsewhere, &Symbol};
  if (Symbol.isVariable()) {
    Result = evaluate(*Symbol.getVariableValue());
  } else if (std::optional<Position> At = positionOf(Symbol)) {
    Result->Number = addressOf(*At);
    Result->HasLabels = true;
  }
  if (Result && Use.getSpecifier())
    Result->Kind = Specifier(Use.getSpecifier());
  return Result;
}

std::optional<Sketch::Value>
Sketch::evaluateBinary(const MCBinaryExpr &E) const {
  std::optional<Value> L = evaluate(*E.getLHS()), R = evaluate(*E.getRHS());
  if (!L || !R)
    return std::nullopt;
  MCBinaryExpr::Opcode Op = E.getOpcode();
  if (Op == MCBinaryExpr::Add && R->Base)
    std::swap(L, R);
  Value Result = {apply(Op, L->Number, R->Number)};
  Result.HasLabels = L->HasLabels || R->HasLabels;
  Result.Kind = L->Kind;
  if (L->Base && !R->Base &&
      (Op == MCBinaryExpr::Add || Op == MCBinaryExpr::Sub)) {
    Result.Base = L->Base;
    Result.Addend = apply(Op, L->Addend, R->Number);
  }
  return Result;
}

std::optional<Sketch::Value> Sketch::evaluate(const MCExpr &E) const {
  if (const auto *Constant = dyn_cast<MCConstantExpr>(&E))
    return Value{Constant->getValue()};
  if (const auto *Use = dyn_cast<MCSymbolRefExpr>(&E))
    return evaluateSymbol(*Use);
  if (const auto *Binary = dyn_cast<MCBinaryExpr>(&E))
    return evaluateBinary(*Binary);

  const auto *Unary = dyn_cast<MCUnaryExpr>(&E);
  if (Unary && Unary->getOpcode() == MCUnaryExpr::Plus)
    return evaluate(*Unary->getSubExpr());
  Value Result;
  SmallVector<int64_t, 2> Numbers;
  for (const MCExpr *Operand : operandsOf(E)) {
    std::optional<Value> Part = evaluate(*Operand);
    if (!Part)
      return std::nullopt;
    Numbers.push_back(Part->Number);
    Result.HasLabels |= Part->HasLabels;
  }
  uint64_t First = Numbers.front();
  std::optional<int64_t> Number =
      !Unary                                     ? apply(calleeOf(E), Numbers)
      : Unary->getOpcode() == MCUnaryExpr::Minus ? -First
      : Unary->getOpcode() == MCUnaryExpr::Not   ? ~First
                                                 : !First;
  if (!Number)
    return std::nullopt;
  Result.Number = *Number;
  return Result;
}

bool Sketch::isFunction(const MCSymbol &Symbol) {
  return static_cast<const MCSymbolELF &>(Symbol).getType() == ELF::STT_FUNC;
}

std::vector<std::pair<const MCSymbol *, uint64_t>> Sketch::functions() const {
  std::vector<std::pair<const MCSymbol *, uint64_t>> Found;
  for (const MCSymbol &Symbol : Object.getAssembler().symbols()) {
    if (!isFunction(Symbol) || !positionOf(Symbol))
      continue;
    const MCExpr *Size = static_cast<const MCSymbolELF &>(Symbol).getSize();
    std::optional<Value> Bytes = Size ? evaluate(*Size) : std::nullopt;
    Found.emplace_back(&Symbol, Bytes && !Bytes->Base
                                    ? std::max<int64_t>(Bytes->Number, 0)
                                    : 0);
  }
  return Found;
}

template <typename Visitor>
static void visitReferences(const MCFragment &F, Visitor Visit) {
  for (ArrayRef<MCFixup> Fixups : {F.getFixups(), F.getVarFixups()})
    for (const MCFixup &Fixup : Fixups)
      if (Fixup.getKind() == BranchFixup || Fixup.getKind() == LiteralFixup ||
          Fixup.getKind() == WideLiteralFixup)
        Visit(Sketch::Reference{{&F, Fixup.getOffset()},
                                Fixup.getKind() == BranchFixup,
                                Fixup.getValue()});
}

void Sketch::forEachReference(
    function_ref<void(const Reference &)> Visit) const {
  for (const Placement &P : Placed)
    visitReferences(*P.Fragment, Visit);
}

void Sketch::resolve(const Reference &R, uint8_t *Word) const {
  Value V = evaluate(*R.Written).value_or(Value());
  int64_t Distance = V.Number - addressOf(R.At);
  if (R.IsBranch) {
    int64_t Words = V.Base ? Distance / 4 - 1 : V.Number;
    return write16le(Word, isInt<16>(Words) || !V.Base ? Words : 0);
  }
  using enum Specifier;
  if (is_contained({GotPcRel, GotPcRel32Lo, GotPcRel32Hi}, V.Kind))
    Distance = Elsewhere - addressOf(R.At);
  bool IsRelative = V.Base && isRelative(V.Kind);
  bool IsHigh = is_contained({Rel32Hi, GotPcRel32Hi, Abs32Hi}, V.Kind);
  write32le(Word, (IsRelative ? Distance : V.Number) >> (IsHigh ? 32 : 0));
}

std::vector<uint8_t> Sketch::bytesOf(const Section &Code) const {
  std::vector<uint8_t> Bytes(Code.Size);
  for (auto [F, Address] : fragmentsOf(Code)) {
    uint64_t Size = sizeOf(*F, Address);
    Size = std::min(Size, Code.Address + Code.Size - Address);
    uint8_t *Start = Bytes.data() + (Address - Code.Address), *Out = Start;
    auto Repeat = [&](uint64_t Pattern, unsigned Length) {
      for (unsigned I = 0; Out < Start + Size && Length; ++I)
        *Out++ = Pattern >> I % Length * 8;
    };
    if (const auto *Fill = dyn_cast<MCFillFragment>(F)) {
      Repeat(Fill->getValue(), Fill->getValueSize());
    } else if (!llvm::isa<MCOrgFragment>(F)) {
      Out = copy(F->getVarContents(), copy(F->getContents(), Out));
      if (F->getKind() == MCFragment::FT_Align)
        F->hasAlignEmitNops() ? Repeat(NopWord, sizeof NopWord)
                              : Repeat(F->getAlignFill(), F->getAlignFillLen());
      visitReferences(
          *F, [&](const Reference &R) { resolve(R, Start + R.At.Offset); });
    }
  }
  return Bytes;
}

} // namespace dotasm::assembler
