#include "dotasm/Support/Diagnostic.h"

#include "llvm/Support/raw_ostream.h"

#include <algorithm>

using namespace llvm;

namespace dotasm {

/// Generated sources have lines of megabytes; show only the part near the
/// caret.
static constexpr size_t MaxShownColumns = 200;

static void printSourceLine(raw_ostream &OS, const Location &Where) {
  StringRef Text = Where.Text;
  size_t Caret =
      std::min<size_t>(Where.Column ? Where.Column - 1 : 0, Text.size());
  if (Caret >= MaxShownColumns) {
    Text = Text.drop_front(Caret - MaxShownColumns / 2);
    Caret = MaxShownColumns / 2;
  }
  Text = Text.take_front(MaxShownColumns);
  for (unsigned char C : Text)
    OS << (C == '\t' || (C >= ' ' && C != 0x7f) ? char(C) : '?');
  OS << '\n';
  if (!Where.Column)
    return;
  for (unsigned char C : Text.take_front(Caret))
    if ((C & 0xc0) != 0x80) // A UTF-8 continuation byte takes no column.
      OS << (C == '\t' ? '\t' : ' ');
  size_t Length = std::min<size_t>(Where.Length, Text.size() - Caret);
  OS << '^' << std::string(Length ? Length - 1 : 0, '~') << '\n';
}

static void printMessage(raw_ostream &OS, const Location &Where, StringRef Kind,
                         StringRef Message, StringRef Class) {
  OS << (Where.File.empty() ? StringRef("dotasm") : StringRef(Where.File));
  if (Where.Line) {
    OS << ':' << Where.Line;
    if (Where.Column)
      OS << ':' << Where.Column;
  }
  OS << ": " << Kind << ": " << Message;
  if (!Class.empty())
    OS << " [-W" << Class << ']';
  OS << '\n';
  if (!Where.Text.empty())
    printSourceLine(OS, Where);
}

void print(raw_ostream &OS, const Diagnostic &D) {
  static constexpr StringLiteral Kinds[] = {"error", "warning", "remark"};
  printMessage(OS, D.Where, Kinds[unsigned(D.Level)], D.Message, D.Class);
  for (const Note &N : D.Notes)
    printMessage(OS, N.Where, "note", N.Message, "");
}

bool hasErrors(const std::vector<Diagnostic> &Diagnostics) {
  return std::ranges::any_of(Diagnostics, [](const Diagnostic &D) {
    return D.Level == Severity::Error;
  });
}

} // namespace dotasm
