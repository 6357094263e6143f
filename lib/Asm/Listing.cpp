#include "Listing.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCExpr.h"

using namespace llvm;

namespace dotasm::assembler {

using enum ScannedInstruction::FixupKind;

void Listing::add(const ScannedInstruction &Scanned,
                  const isa::Target &Target) {
  Lines.push_back(
      {Scanned, Target, Scanned.Fixup == None ? "" : Scanned.FixupText.str()});
}

void Listing::resolve(const MCAssembler &Asm) {
  for (Line &L : Lines) {
    ScannedInstruction &S = L.Scanned;
    int64_t Value;
    if (S.Fixup == None || !S.FixupValue->evaluateAsAbsolute(Value, Asm))
      continue;
    if (S.Fixup == Literal)
      S.Words[S.NumWords - 1] = Value;
    else
      S.Words[0] = (S.Words[0] & 0xffff0000) | uint16_t(Value);
    S.Fixup = None;
  }
}

static bool isAwaited(const ScannedInstruction &S, unsigned Byte) {
  return S.Fixup == Branch ? Byte < 2
                           : S.Fixup == Literal && Byte / 4 + 1 == S.NumWords;
}

std::vector<uint8_t> Listing::print() const {
  // Where llvm-mc starts the comment.
  constexpr size_t TextWidth = 40;
  std::vector<uint8_t> Result;
  for (const Line &L : Lines) {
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
    Text += "]\n";
    Result.insert(Result.end(), Text.begin(), Text.end());
  }
  return Result;
}

} // namespace dotasm::assembler
