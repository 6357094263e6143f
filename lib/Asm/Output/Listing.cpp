#include "Output/Listing.h"

#include "MC/ObjectBuilder.h"

#include "dotasm/ISA/Decoder.h"
#include "dotasm/ISA/Printer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace dotasm::assembler {

using enum ScannedInstruction::FixupKind;

void Listing::add(const ScannedInstruction &Scanned,
                  const isa::Target &Target) {
  Lines.push_back(
      {Scanned, Target, Scanned.Fixup == None ? "" : Scanned.FixupText.str()});
}

void Listing::insert(uint32_t Next, const ScannedInstruction &Scanned,
                     const isa::Target &Target, StringRef Why) {
  Insertions.push_back({{Scanned, Target, ""}, Next, Why});
}

void Listing::addToFixup(uint32_t Index, int64_t Added) {
  Lines[Index].FixupText += (Added < 0 ? "" : "+") + std::to_string(Added);
}

void Listing::resolve(ObjectBuilder &Object) {
  for (Line &L : Lines) {
    ScannedInstruction &S = L.Scanned;
    int64_t Value;
    if (S.Fixup == None || !Object.evaluate(*S.FixupValue, Value))
      continue;
    for (unsigned Index = 0; Index < S.openWords(); ++Index)
      S.Words[S.NumWords - S.openWords() + Index] = Value >> 32 * Index;
    if (S.Fixup == Branch)
      S.Words[0] = (S.Words[0] & 0xffff0000) | uint16_t(Value);
    S.Fixup = None;
  }
}

/// The instruction in LLVM's spelling.
static std::string printInstruction(const ScannedInstruction &Scanned,
                                    const isa::Target &Target) {
  uint8_t Bytes[sizeof Scanned.Words];
  for (size_t Index = 0; Index < Scanned.NumWords; ++Index)
    support::endian::write32le(Bytes + Index * 4, Scanned.Words[Index]);
  std::optional<isa::Instruction> I =
      isa::decode(Target, ArrayRef(Bytes, Scanned.NumWords * 4));
  if (!I) {
    std::string Text;
    for (uint32_t Word : ArrayRef(Scanned.Words, Scanned.NumWords))
      Text += (Text.empty() ? ".long 0x" : ", 0x") + utohexstr(Word, true, 8);
    return Text;
  }
  isa::Substitutes Names;
  if (Scanned.Fixup == ScannedInstruction::FixupKind::Branch)
    Names.BranchTarget = Scanned.FixupText;
  else if (Scanned.openWords())
    Names.Literal = Scanned.FixupText;
  std::string Text;
  isa::print(Text, *I, Target, Names);
  return Text;
}

static bool isAwaited(const ScannedInstruction &S, unsigned Byte) {
  return S.Fixup == Branch ? Byte < 2 : Byte / 4 + S.openWords() >= S.NumWords;
}

std::string Listing::textOf(const Line &L) {
  // Where llvm-mc starts the comment.
  constexpr size_t TextWidth = 40;
  ScannedInstruction S = L.Scanned;
  S.FixupText = L.FixupText;
  std::string Text = printInstruction(S, L.Target);
  Text.resize(std::max(Text.size() + 1, TextWidth), ' ');
  Text.insert(0, "\t").append("; encoding: [");
  for (unsigned I = 0; I < 4u * S.NumWords; ++I) {
    uint8_t Byte = S.Words[I / 4] >> I % 4 * 8;
    Text += I ? "," : "";
    Text += isAwaited(S, I) ? "A" : "0x" + toHex(Byte, /*LowerCase=*/true);
  }
  return Text + "]";
}

std::vector<uint8_t> Listing::print() const {
  std::vector<uint8_t> Result;
  auto Added = Insertions.begin();
  for (uint32_t Index = 0; Index <= Lines.size(); ++Index) {
    for (; Added != Insertions.end() && Added->Next == Index; ++Added)
      append_range(Result,
                   textOf(*Added) + " ; inserted: " + Added->Why.str() + "\n");
    if (Index < Lines.size())
      append_range(Result, textOf(Lines[Index]) + "\n");
  }
  return Result;
}

} // namespace dotasm::assembler
